//! What textures and renderbuffers hold.

use glam::{BVec4A, Vec4};
use retro_gles::{Grid, Size};

use super::Model;
use crate::gl::enums::*;
use crate::gl::{Level, Name, Rect};

/// Every colour that is allowed: each channel from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: Vec4,
    pub high: Vec4,
}

impl From<Vec4> for Range {
    fn from(colour: Vec4) -> Self {
        Self { low: colour, high: colour }
    }
}

impl Range {
    pub const ANY: Self = Self { low: Vec4::ZERO, high: Vec4::ONE };

    /// Wider on each side by this many levels of 255.
    pub fn loosened(self, levels: Vec4) -> Self {
        Self { low: self.low - levels / 255.0, high: self.high + levels / 255.0 }
    }

    /// The least range that holds both.
    pub fn or(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Both ends through a function that never falls.
    pub fn map(self, change: impl Fn(Vec4) -> Vec4) -> Self {
        Self { low: change(self.low), high: change(self.high) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { low: self.low + other.low, high: self.high + other.high }
    }

    /// This range in the chosen channels, and `other` in the rest.
    pub fn in_channels(self, chosen: [bool; 4], other: Self) -> Self {
        let select = |ours, theirs| Vec4::select(BVec4A::from(chosen), ours, theirs);
        Self { low: select(self.low, other.low), high: select(self.high, other.high) }
    }

    /// The least and the most that each channel may be read back as.
    pub fn levels(self) -> [[u8; 4]; 2] {
        [self.low, self.high].map(|end| (255.0 * end).round().to_array().map(|level| level as u8))
    }
}

/// A pixel of any kind of buffer. A depth or a stencil value that is not known is None.
#[derive(Clone, Copy)]
pub struct Pixel {
    pub colour: Range,
    /// With how far a driver's may be from it.
    pub depth: Option<(f32, f32)>,
    pub stencil: Option<u8>,
    /// The step that describes the last draw to reach it.
    pub note: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Texture(Name, Level),
    Renderbuffer(Name),
}

#[derive(Clone)]
pub struct Image {
    pub format: Enum,
    /// The least that a driver keeps of each channel.
    bits: [u8; 4],
    pub pixels: Grid<Pixel>,
}

pub fn size_of([_, _, width, height]: Rect) -> Size {
    Size::new(width as u32, height as u32)
}

impl Image {
    /// With undefined contents.
    pub fn new(size: Size, format: Enum, ty: Enum) -> Self {
        let bits = match (format, ty) {
            (RGBA4, _) | (_, UNSIGNED_SHORT_4_4_4_4) => [4; 4],
            (RGB5_A1, _) | (_, UNSIGNED_SHORT_5_5_5_1) => [5, 5, 5, 1],
            (RGB565, _) | (_, UNSIGNED_SHORT_5_6_5) => [5, 6, 5, 8],
            _ => [8; 4],
        };
        let unknown = Pixel { colour: Range::ANY, depth: None, stencil: None, note: None };
        Self { format, bits, pixels: Grid::filled(size, unknown) }
    }

    /// A colour as it reads once this format has dropped the channels that it lacks.
    fn kept(&self, colour: Range) -> Range {
        colour.map(|colour| match self.format {
            ALPHA => Vec4::W * colour,
            LUMINANCE => Vec4::splat(colour.x).with_w(1.0),
            LUMINANCE_ALPHA => Vec4::splat(colour.x).with_w(colour.w),
            RGB | RGB565 | RGB8_OES => colour.with_w(1.0),
            _ => colour,
        })
    }

    /// A colour as it reads after a draw or a clear: clamped, and rounded up or down.
    pub fn stored(&self, colour: Range) -> Range {
        let steps = Vec4::from(self.bits.map(|bits| ((1 << bits) - 1) as f32));
        // Half a level for the arithmetic before it, which may be in half floats.
        let Range { low, high } = colour.loosened(Vec4::splat(0.5)).map(Vec4::saturate);
        let rounded =
            Range { low: (low * steps).floor() / steps, high: (high * steps).ceil() / steps };
        // Fewer bits are widened to a byte again by repeating them, or by dividing.
        let widening = Vec4::from(self.bits.map(|bits| f32::from(bits < 8)));
        self.kept(rounded.loosened(widening).map(Vec4::saturate))
    }

    /// Replaces the rectangle whose bottom left is `corner`.
    pub fn write(&mut self, corner: [i32; 2], texels: &Grid<Range>) {
        for (x, y) in texels.size().positions() {
            let at = (x + corner[0] as u32, y + corner[1] as u32);
            self.pixels[at].colour = self.kept(texels[(x, y)]);
        }
    }
}

impl Model {
    /// Where a level of the bound texture is.
    pub(super) fn place(&self, level: Level) -> Place {
        let target = if level.0 == TEXTURE_2D { TEXTURE_2D } else { TEXTURE_CUBE_MAP };
        Place::Texture(self.bound(target, self.active_texture), level)
    }

    pub(super) fn image(&mut self, place: Place) -> &mut Image {
        self.images.get_mut(&place).expect("a script defines an image before it changes it")
    }

    /// What the bound framebuffer has at an attachment point.
    pub(super) fn attached(&self, point: Enum) -> Option<Place> {
        let place = self.attachments.get(&(self.framebuffer, point));
        place.copied().filter(|place| self.images.contains_key(place))
    }

    pub(super) fn target(&self) -> &Image {
        &self.images[&self.attached(COLOR_ATTACHMENT0).expect("a framebuffer has a colour image")]
    }

    pub(super) fn read(&self, rect: Rect) -> Grid<Pixel> {
        let pixels = &self.target().pixels;
        Grid::from_fn(size_of(rect), |x, y| pixels[(x + rect[0] as u32, y + rect[1] as u32)])
    }

    /// No filter is prescribed, so a texel may be anything between the four that it stands for.
    pub(super) fn generate_mipmap(&mut self, target: Enum) {
        let faces: &[Enum] = if target == TEXTURE_2D { &[TEXTURE_2D] } else { &CUBE_FACES };
        for &face in faces {
            let mut image = self.images[&self.place((face, 0))].clone();
            for level in 1..=image.pixels.size().longest().ilog2() {
                let (larger, size) = (image.pixels.clone(), image.pixels.size());
                image.pixels = Grid::from_fn(size.map(|side| (side / 2).max(1)), |x, y| {
                    let [x, y] = [x, y].map(|at| 2 * i64::from(at));
                    let four = [(0, 0), (1, 0), (0, 1), (1, 1)]
                        .map(|(dx, dy)| larger.wrapped(x + dx, y + dy).colour);
                    let colour = four.into_iter().fold(four[0], Range::or).loosened(Vec4::ONE);
                    Pixel { colour, ..larger[(0, 0)] }
                });
                self.images.insert(self.place((face, level as i32)), image.clone());
            }
        }
    }
}
