//! From uploaded bytes to colours.

use glam::{Vec3, Vec4};
use retro_gles::{Grid, Size};

use super::image::Range;
use super::vertices::number;
use crate::gl::enums::*;
use crate::gl::{Bytes, Rect};

/// The texels of one call, as it gave them.
#[derive(Clone)]
pub struct Upload {
    pub rect: Rect,
    pub format: Enum,
    pub ty: Enum,
    pub alignment: usize,
    pub bytes: Bytes,
}

impl Upload {
    /// None outside its rectangle.
    pub fn texel(&self, (x, y): (u32, u32)) -> Option<Range> {
        let &Self { rect: [left, bottom, width, height], format, ty, alignment, ref bytes } = self;
        let (x, y) = (x as i32 - left, y as i32 - bottom);
        if !(0..width).contains(&x) || !(0..height).contains(&y) {
            return None;
        }
        let texel_size = texel_size(format, ty);
        let row = (width as usize * texel_size).next_multiple_of(alignment);
        let bytes = &bytes.0[y as usize * row + x as usize * texel_size..][..texel_size];
        let short = || u16::from_ne_bytes([bytes[0], bytes[1]]);
        let at = |index: usize| number(ty, true, &bytes[index * type_size(ty)..]);
        Some(match (format, ty) {
            (_, UNSIGNED_SHORT_4_4_4_4) => packed(short(), [4; 4]),
            (_, UNSIGNED_SHORT_5_5_5_1) => packed(short(), [5, 5, 5, 1]),
            (_, UNSIGNED_SHORT_5_6_5) => packed(short(), [5, 6, 5, 0]),
            (RGBA, _) => Vec4::new(at(0), at(1), at(2), at(3)).into(),
            (BGRA_EXT, _) => Vec4::new(at(2), at(1), at(0), at(3)).into(),
            (RGB, _) => Vec4::new(at(0), at(1), at(2), 1.0).into(),
            (LUMINANCE_ALPHA, _) => Vec4::splat(at(0)).with_w(at(1)).into(),
            _ => Vec4::splat(at(0)).into(),
        })
    }
}

/// Red has the highest bits. A driver may widen each channel to a byte first.
fn packed(texel: u16, bits: [u32; 4]) -> Range {
    let mut below = 16;
    let channels = bits.map(|bits| {
        below -= bits;
        let most = (1 << bits) - 1;
        if bits == 0 { 1.0 } else { f32::from(texel >> below & most) / f32::from(most) }
    });
    Range::from(Vec4::from(channels)).loosened(Vec4::ONE)
}

/// Both formats keep each 4×4 block in eight bytes.
pub fn decompress(format: Enum, size: Size, bytes: &[u8]) -> Grid<Range> {
    let (blocks, _) = bytes.as_chunks::<8>();
    Grid::from_fn(size, |x, y| {
        let block = blocks[(y / 4 * size.width.div_ceil(4) + x / 4) as usize];
        match format {
            ETC1_RGB8_OES => etc1(u64::from_be_bytes(block), x % 4, y % 4),
            _ => dxt1(u64::from_le_bytes(block), x % 4, y % 4),
        }
    })
}

fn etc1(block: u64, x: u32, y: u32) -> Range {
    const MODIFIERS: [[i32; 2]; 8] =
        [[2, 8], [5, 17], [9, 29], [13, 42], [18, 60], [24, 80], [33, 106], [47, 183]];
    let field = |lowest: u32, bits: u32| (block >> lowest & ((1 << bits) - 1)) as i32;
    let (is_differential, is_flipped) = (field(33, 1) == 1, field(32, 1) == 1);
    let in_second_half = if is_flipped { y >= 2 } else { x >= 2 };
    let base = [56, 48, 40].map(|byte| {
        if !is_differential {
            return 17 * field(if in_second_half { byte } else { byte + 4 }, 4);
        }
        let difference = field(byte, 3) - 8 * field(byte + 2, 1);
        let five_bits = field(byte + 3, 5) + if in_second_half { difference } else { 0 };
        five_bits << 3 | five_bits >> 2
    });
    let (table, texel) = (field(if in_second_half { 34 } else { 37 }, 3), 4 * x + y);
    let modifier =
        MODIFIERS[table as usize][field(texel, 1) as usize] * (1 - 2 * field(texel + 16, 1));
    (Vec3::from(base.map(|level| (level + modifier) as f32)) / 255.0).extend(1.0).saturate().into()
}

fn dxt1(block: u64, x: u32, y: u32) -> Range {
    let ends = [block as u16, (block >> 16) as u16];
    let weights = match (block >> (32 + 2 * (4 * y + x)) & 3, ends[0] > ends[1]) {
        (0, _) => [1.0, 0.0],
        (1, _) => [0.0, 1.0],
        (2, true) => [2.0 / 3.0, 1.0 / 3.0],
        (_, true) => [1.0 / 3.0, 2.0 / 3.0],
        (2, false) => [0.5; 2],
        (_, false) => [0.0; 2],
    };
    let [first, second] =
        [0, 1].map(|at| packed(ends[at], [5, 6, 5, 0]).map(|end| end * weights[at]));
    // Decoders mix the two ends at as little as their own five bits.
    first.plus(second).loosened(Vec4::splat(8.0))
}
