//! Holds a drawn picture against the model's.

use crate::Exhibit;
use crate::exhibit::data_url;
use glam::Vec4;
use retro_gles::{Grid, Texels, picture};

use super::model::Allowed;
use super::script::{Encoding, Note, Step};

const CHANNELS: [&str; 4] = ["red", "green", "blue", "alpha"];

/// The first channel of `drawn` that is not allowed.
fn wrong_channel(Allowed { least, most, .. }: &Allowed, drawn: [u8; 4]) -> Option<usize> {
    (0..4).find(|&channel| !(least[channel]..=most[channel]).contains(&drawn[channel]))
}

fn middle(Allowed { least, most, .. }: &Allowed) -> [u8; 4] {
    [0, 1, 2, 3].map(|channel| least[channel].midpoint(most[channel]))
}

/// The first wrong picture's number, and what is wrong with it in words.
pub fn first_mismatch(
    steps: &[Step],
    expected: &[Grid<Allowed>],
    drawn: &[Texels],
) -> Option<(usize, String)> {
    let of_picture = |at: usize| Some((at, mismatch(steps, &expected[at], &drawn[at])?));
    let (at, words) = (0..drawn.len()).find_map(of_picture)?;
    if drawn.len() == 1 {
        return Some((at, words));
    }
    let pixels =
        expected.iter().zip(drawn).flat_map(|(one, other)| one.values().iter().zip(other.values()));
    let count = pixels.filter(|&(allowed, &found)| wrong_channel(allowed, found).is_some()).count();
    Some((at, format!("in read {} of {}, {words}, and {count} in all reads", at + 1, drawn.len())))
}

fn mismatch(steps: &[Step], expected: &Grid<Allowed>, drawn: &Texels) -> Option<String> {
    let wrong = |at| Some((at, wrong_channel(&expected[at], drawn[at])?));
    let wrong = Vec::from_iter(drawn.size().positions().filter_map(wrong));
    let &(at @ (x, y), channel) = wrong.first()?;
    let (pixel, found) = (&expected[at], drawn[at]);
    let count = format!("{} of {} pixels are wrong", wrong.len(), drawn.size().area());
    let note = pixel.note.and_then(|index| match &steps[index as usize] {
        Step::Note(note) => Some(note),
        _ => None,
    });
    if let Some(Note { text, encoding: Some(Encoding { right, level, gains }) }) = note {
        let miss = (Vec4::from(found.map(f32::from)) / 255.0 - *level) / gains[y as usize % 2];
        let (number, stage) = ((*right + miss)[channel], ["vertex", "fragment"][x as usize % 2]);
        let bound = match found[channel] {
            0 => "or less",
            255 => "or more",
            _ => "or so",
        };
        let component = ["x", "y", "z", "w"][channel];
        return Some(format!(
            "{text}, but in the {stage} shader its {component} is {number:.3} {bound}; {count}"
        ));
    }
    let [least, most] = [pixel.least, pixel.most].map(|end| end[channel]);
    Some(format!(
        "{}at ({x}, {y}) expected RGBA {:?}, with {} from {least} to {most}, but drew {found:?}; {count}",
        note.map_or(String::new(), |note| format!("{}: ", note.text)),
        middle(pixel),
        CHANNELS[channel],
    ))
}

/// Both pictures, each with its alpha beside it as grey, and which pixels are wrong.
pub fn exhibit(expected: &Grid<Allowed>, drawn: &Texels) -> Exhibit {
    const MOST_SIDE: u32 = 128;
    // Of a large picture, the part around the first wrong pixel.
    let is_wrong = |&at: &(u32, u32)| wrong_channel(&expected[at], drawn[at]).is_some();
    let (whole, first) =
        (drawn.size(), drawn.size().positions().find(is_wrong).unwrap_or_default());
    let size = whole.map(|side| side.min(MOST_SIDE));
    let left = first.0.saturating_sub(size.width / 2).min(whole.width - size.width);
    let bottom = first.1.saturating_sub(size.height / 2).min(whole.height - size.height);
    let shown = |colour: &dyn Fn((u32, u32), bool) -> [u8; 4]| {
        let wide = retro_gles::Size::new(2 * size.width, size.height);
        let texels = Grid::from_fn(wide, |x, y| {
            colour((left + x % size.width, bottom + y), x >= size.width)
        });
        data_url(&picture::from_texels(&texels))
    };
    let part = |colour: [u8; 4], is_alpha| if is_alpha { [colour[3]; 4] } else { colour };
    let mask = |at, _| match wrong_channel(&expected[at], drawn[at]) {
        Some(_) => [255, 0, 0, 255],
        None if !expected[at].is_judged() => [0, 0, 160, 255],
        None => [0, 0, 0, 255],
    };
    Exhibit {
        original: shown(&|at, is_alpha| part(middle(&expected[at]), is_alpha)),
        ours: shown(&|at, is_alpha| part(drawn[at], is_alpha)),
        mask: shown(&mask),
    }
}
