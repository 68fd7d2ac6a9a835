//! The noise's hash on the CPU, where no compiler fuses its multiplies.

use crate::gl::{Gpu, Sampling, Texture, Wrap};
use crate::{Grid, Result, Size};

/// The window of the lattice that is computed. It tiles beyond that.
pub const SIDE: i32 = 512;
/// The window's first point: the camera looks towards +y.
const FIRST: [i32; 2] = [-256, -128];

#[allow(clippy::approx_constant, reason = "the hash depends on these very digits")]
const HASH_STRIDE: f32 = 0.3183099;

/// A texel holds the two 16-bit numbers that `texel` makes of its point's hash and that of the
/// point to its right.
pub fn texture(gpu: &Gpu, texel: impl Fn(u16, u16) -> [u16; 2]) -> Result<Texture> {
    let scattered = |first: i32| -> Vec<f32> {
        let in_window = |index: i32| (index - first).rem_euclid(SIDE) + first;
        (0..=SIDE).map(|index| 50.0 * fract(in_window(index) as f32 * HASH_STRIDE)).collect()
    };
    let [columns, rows] = FIRST.map(scattered);
    let hash = |x: u32, y: u32| {
        let (x, y) = (columns[x as usize], rows[y as usize]);
        // Not negative, so `as` finds the whole part, and faster than `floor` does.
        let product = x * y * (x + y);
        ((product - product as u32 as f32) * 65535.0 + 0.5) as u16
    };
    let size = Size::new(SIDE as u32, SIDE as u32);
    let texels = Grid::from_fn(size, |x, y| {
        bytemuck::cast(texel(hash(x, y), hash(x + 1, y)).map(u16::to_be_bytes))
    });
    let texture = Texture::new(gpu, &texels)?;
    texture.set_sampling(Sampling { wrap: Wrap::Repeat, ..Sampling::default() });
    Ok(texture)
}

fn fract(number: f32) -> f32 {
    number - number.floor()
}
