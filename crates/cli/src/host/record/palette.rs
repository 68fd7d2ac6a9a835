//! Brings a frame down to a GIF's 256 colours.

use std::array;
use std::collections::HashMap;

use quantizr::{Image, Options, Palette, QuantizeResult};
use retro_gles::Texels;

/// The pixels that are looked at for a palette, however large the frame.
const SAMPLES: usize = 16384;
/// An error that no entry can make up for would otherwise grow into a streak.
const MOST_ERROR: i16 = 12;
/// Colours that agree in this many bits of each channel share their nearest entry.
const BITS: u32 = 6;

/// The palette as red, green and blue, and each pixel's index from the top left.
pub fn indexed(texels: &Texels) -> (Vec<u8>, Vec<u8>) {
    exactly(texels).unwrap_or_else(|| dithered(texels))
}

fn rows(texels: &Texels) -> impl Iterator<Item = &[[u8; 4]]> {
    texels.values().chunks(texels.size().width as usize).rev()
}

/// None if there are too many colours.
fn exactly(texels: &Texels) -> Option<(Vec<u8>, Vec<u8>)> {
    let (mut palette, mut indices) = (Vec::new(), Vec::with_capacity(texels.values().len()));
    let mut known = HashMap::new();
    for run in rows(texels).flat_map(|row| row.chunk_by(|one, next| one == next)) {
        let ([red, green, blue, _], count) = (run[0], known.len());
        let index = *known.entry(u32::from_le_bytes([red, green, blue, 0])).or_insert_with(|| {
            palette.extend([red, green, blue]);
            count
        });
        indices.extend(std::iter::repeat_n(u8::try_from(index).ok()?, run.len()));
    }
    Some((palette, indices))
}

fn cell_of(colour: [i16; 3]) -> usize {
    colour.iter().fold(0, |cell, &level| cell << BITS | level as usize >> (8 - BITS))
}

fn fitted_to(texels: &[[u8; 4]]) -> Vec<[i16; 3]> {
    let mut random = fastrand::Rng::with_seed(0);
    let picked = (0..SAMPLES).map(|_| texels[random.u32(..texels.len() as u32) as usize]);
    let bytes = Vec::from_iter(picked.flat_map(|[red, green, blue, _]| [red, green, blue, 255]));
    let row = Image::new(&bytes, SAMPLES, 1).expect("it has as many pixels as it says");
    let fitted = QuantizeResult::quantize(&row, &Options::default());
    let Palette { count, entries } = fitted.get_palette();
    entries[..*count as usize].iter().map(|it| [it.r, it.g, it.b].map(i16::from)).collect()
}

/// The nearest entry's colour, and then its index.
fn nearest_to(colour: [i16; 3], palette: &[[i16; 3]]) -> [u8; 4] {
    let distance =
        |entry: &[i16; 3]| (0..3).map(|at| i32::from(entry[at] - colour[at]).pow(2)).sum::<i32>();
    let ranks = palette.iter().zip(0..).map(|(entry, index)| distance(entry) << 8 | index);
    let index = ranks.min().unwrap_or(0) as u8;
    let [red, green, blue] = palette[usize::from(index)].map(|level| level as u8);
    [red, green, blue, index]
}

/// Each pixel's error is passed on, so that a gradient shows no bands: half to the right, and a
/// quarter each below and below on the left.
fn dithered(texels: &Texels) -> (Vec<u8>, Vec<u8>) {
    let palette = fitted_to(texels.values());
    // For each cell, once it has been met: an entry's colour, and then its index.
    let mut nearest = vec![[0u8; 4]; 1 << (3 * BITS)];
    let mut indices = Vec::with_capacity(texels.values().len());
    // Of the row above from this column on, and of this row before it.
    let mut errors = vec![[0i16; 3]; texels.size().width as usize + 1];
    for row in rows(texels) {
        let mut last = [0; 3];
        indices.extend(row.iter().enumerate().map(|(x, texel)| {
            let wanted = array::from_fn(|at| {
                let passed = (2 * last[at] + errors[x][at] + errors[x + 1][at] + 2) >> 2;
                (i16::from(texel[at]) + passed.clamp(-MOST_ERROR, MOST_ERROR)).clamp(0, 255)
            });
            let entry = &mut nearest[cell_of(wanted)];
            if *entry == [0; 4] {
                *entry = nearest_to(wanted, &palette);
            }
            last = array::from_fn(|at| wanted[at] - i16::from(entry[at]));
            errors[x] = last;
            entry[3]
        }));
    }
    (palette.as_flattened().iter().map(|&level| level as u8).collect(), indices)
}
