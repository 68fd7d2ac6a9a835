//! Brings a frame down to a GIF's 256 colours.

use std::collections::HashMap;

use color_quant::NeuQuant;

use crate::Texels;

const COLOURS: usize = 256;
/// The pixels that a palette is fitted to, however large the frame.
const SAMPLES: usize = 8192;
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

/// Each pixel's error is passed on to those after it, so that a gradient shows no bands.
fn dithered(texels: &Texels) -> (Vec<u8>, Vec<u8>) {
    let (all, width) = (texels.values(), texels.size().width as usize);
    let mut random = fastrand::Rng::with_seed(0);
    let samples = (0..SAMPLES).map(|_| all[random.u32(..all.len() as u32) as usize]);
    let samples = Vec::from_iter(samples.flat_map(|[red, green, blue, _]| [red, green, blue, 255]));
    let fitted = NeuQuant::new(1, COLOURS, &samples);
    let palette = fitted.color_map_rgb();
    let entries =
        Vec::from_iter(palette.as_chunks::<3>().0.iter().map(|entry| entry.map(i16::from)));

    let mut nearest = vec![None; 1 << (3 * BITS)];
    let (mut indices, mut from_above) = (Vec::with_capacity(all.len()), vec![[0i16; 3]; width]);
    for row in rows(texels) {
        let mut from_left = [0; 3];
        for (texel, above) in row.iter().zip(&mut from_above) {
            let wanted = [0, 1, 2]
                .map(|at| (i16::from(texel[at]) + above[at] + from_left[at]).clamp(0, 255));
            let key =
                wanted.iter().fold(0, |key, &level| key << BITS | level as usize >> (8 - BITS));
            let index = *nearest[key].get_or_insert_with(|| {
                let [red, green, blue] = wanted.map(|level| level as u8);
                fitted.index_of(&[red, green, blue, 255]) as u8
            });
            let error = [0, 1, 2].map(|at| wanted[at] - entries[usize::from(index)][at]);
            *above = error.map(|error| error / 2);
            from_left = [0, 1, 2].map(|at| error[at] - above[at]);
            indices.push(index);
        }
    }
    (palette, indices)
}
