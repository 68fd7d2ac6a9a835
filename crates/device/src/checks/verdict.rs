//! Holds a drawn picture against the model's.

use crate::Exhibit;
use crate::exhibit::data_url;
use glam::Vec4;
use retro_gles::{Grid, Texels, picture};

use super::model::Pixel;
use super::script::{Encoding, Note, Step};

const CHANNELS: [&str; 4] = ["red", "green", "blue", "alpha"];

/// The first channel of `drawn` that is not allowed.
fn wrong_channel(expected: &Pixel, drawn: [u8; 4]) -> Option<usize> {
    let [least, most] = expected.colour.levels();
    (0..4).find(|&channel| !(least[channel]..=most[channel]).contains(&drawn[channel]))
}

fn middle(expected: &Pixel) -> [u8; 4] {
    let [least, most] = expected.colour.levels();
    [0, 1, 2, 3].map(|channel| least[channel].midpoint(most[channel]))
}

/// What is wrong, in words, if anything is.
pub fn mismatch(steps: &[Step], expected: &Grid<Pixel>, drawn: &Texels) -> Option<String> {
    let wrong = |at| Some((at, wrong_channel(&expected[at], drawn[at])?));
    let wrong = Vec::from_iter(drawn.size().positions().filter_map(wrong));
    let &(at @ (x, y), channel) = wrong.first()?;
    let (pixel, found) = (&expected[at], drawn[at]);
    let count = format!("{} of {} pixels are wrong", wrong.len(), drawn.size().area());
    let note = pixel.note.and_then(|index| match &steps[index] {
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
    let [least, most] = pixel.colour.levels().map(|end| end[channel]);
    Some(format!(
        "{}at ({x}, {y}) expected RGBA {:?}, with {} from {least} to {most}, but drew {found:?}; {count}",
        note.map_or(String::new(), |note| format!("{}: ", note.text)),
        middle(pixel),
        CHANNELS[channel],
    ))
}

/// Both pictures, each with its alpha beside it as grey, and which pixels are wrong.
pub fn exhibit(expected: &Grid<Pixel>, drawn: &Texels) -> Exhibit {
    let size = drawn.size();
    let shown = |colour: &dyn Fn((u32, u32), bool) -> [u8; 4]| {
        let wide = retro_gles::Size::new(2 * size.width, size.height);
        let texels = Grid::from_fn(wide, |x, y| colour((x % size.width, y), x >= size.width));
        data_url(&picture::from_texels(&texels))
    };
    let part = |colour: [u8; 4], is_alpha| if is_alpha { [colour[3]; 4] } else { colour };
    let mask = |at, _| match wrong_channel(&expected[at], drawn[at]) {
        Some(_) => [255, 0, 0, 255],
        None if expected[at].colour.levels() == [[0; 4], [255; 4]] => [0, 0, 160, 255],
        None => [0, 0, 0, 255],
    };
    Exhibit {
        original: shown(&|at, is_alpha| part(middle(&expected[at]), is_alpha)),
        ours: shown(&|at, is_alpha| part(drawn[at], is_alpha)),
        mask: shown(&mask),
    }
}
