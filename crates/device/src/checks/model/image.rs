//! What textures and renderbuffers hold.

use std::rc::Rc;

use glam::{BVec4A, Vec4};
use retro_gles::{Grid, Size};

use super::Model;
use super::texels::Upload;
use crate::gl::enums::*;
use crate::gl::{Level, Name, Rect};

/// The side of the squares in which an image keeps the pixels that have been drawn to.
const TILE: u32 = 8;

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
    pub note: Option<u32>,
}

/// What a pixel may be read back as.
#[derive(Clone, Copy, PartialEq)]
pub struct Allowed {
    pub least: [u8; 4],
    pub most: [u8; 4],
    pub note: Option<u32>,
}

impl Allowed {
    pub fn is_judged(&self) -> bool {
        (self.least, self.most) != ([0; 4], [255; 4])
    }
}

impl From<Pixel> for Allowed {
    fn from(Pixel { colour, note, .. }: Pixel) -> Self {
        let [least, most] = if colour == Range::ANY { [[0; 4], [255; 4]] } else { colour.levels() };
        Self { least, most, note }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Place {
    Texture(Name, Level),
    Renderbuffer(Name),
    /// The colours, depths and stencil values of an EGL surface.
    Surface(Name),
}

/// A large one costs little: uploads are decoded only where they are looked at.
#[derive(Clone)]
pub struct Image {
    pub format: Enum,
    /// The least that a driver keeps of each channel.
    bits: [u8; 4],
    pub size: Size,
    tiles: Grid<Option<Box<[Pixel]>>>,
    /// Oldest first. They give the pixels that no tile holds.
    uploads: Vec<Upload>,
    /// If there are any, draws and clears are worked out only here, and the rest stays unknown.
    pub watched: Option<Rc<[(u32, u32)]>>,
    pub was_drawn_to: bool,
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
        let tiles = Grid::from_fn(size.map(|side| side.div_ceil(TILE)), |_, _| None);
        Self { format, bits, size, tiles, uploads: Vec::new(), watched: None, was_drawn_to: false }
    }

    pub fn get(&self, (x, y): (u32, u32)) -> Pixel {
        if let Some(tile) = &self.tiles[(x / TILE, y / TILE)] {
            return tile[(y % TILE * TILE + x % TILE) as usize];
        }
        let uploaded = self.uploads.iter().rev().find_map(|upload| upload.texel((x, y)));
        let colour = uploaded.map_or(Range::ANY, |colour| self.kept(colour));
        Pixel { colour, depth: None, stencil: None, note: None }
    }

    pub fn at(&mut self, (x, y): (u32, u32)) -> &mut Pixel {
        let place = (x / TILE, y / TILE);
        if self.tiles[place].is_none() {
            let within = Size::new(TILE, TILE).positions();
            let pixels = within.map(|(x, y)| self.get((place.0 * TILE + x, place.1 * TILE + y)));
            self.tiles[place] = Some(pixels.collect());
        }
        &mut self.tiles[place].get_or_insert_default()[(y % TILE * TILE + x % TILE) as usize]
    }

    /// Those of its pixels in `rect` that are worked out.
    pub fn pixels_in(&self, [left, bottom, width, height]: Rect) -> Vec<(u32, u32)> {
        let span = |from: i32, length: i32, side: u32| {
            from.max(0) as u32..(from.saturating_add(length).max(0) as u32).min(side)
        };
        let (across, up) =
            (span(left, width, self.size.width), span(bottom, height, self.size.height));
        match &self.watched {
            Some(watched) => watched
                .iter()
                .copied()
                .filter(|(x, y)| across.contains(x) && up.contains(y))
                .collect(),
            None => up.flat_map(|y| across.clone().map(move |x| (x, y))).collect(),
        }
    }

    pub fn upload(&mut self, upload: Upload) {
        let held = self.tiles.size().positions().filter(|&tile| self.tiles[tile].is_some());
        for (column, row) in Vec::from_iter(held) {
            for (x, y) in Size::new(TILE, TILE).positions() {
                let at = (column * TILE + x, row * TILE + y);
                if let Some(colour) = upload.texel(at) {
                    self.at(at).colour = self.kept(colour);
                }
            }
        }
        self.uploads.push(upload);
    }

    /// Makes every pixel unknown.
    pub fn forget(&mut self) {
        self.tiles = Grid::from_fn(self.tiles.size(), |_, _| None);
        self.uploads.clear();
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
            self.at(at).colour = self.kept(texels[(x, y)]);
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

    pub(super) fn target_mut(&mut self) -> &mut Image {
        self.image(self.attached(COLOR_ATTACHMENT0).expect("a framebuffer has a colour image"))
    }

    pub(super) fn read<T>(&self, rect: Rect, each: impl Fn(Pixel) -> T) -> Grid<T> {
        let target = self.target();
        Grid::from_fn(size_of(rect), |x, y| {
            each(target.get((x + rect[0] as u32, y + rect[1] as u32)))
        })
    }

    /// No filter is prescribed, so a texel may be anything between the four that it stands for.
    pub(super) fn generate_mipmap(&mut self, target: Enum) {
        let faces: &[Enum] = if target == TEXTURE_2D { &[TEXTURE_2D] } else { &CUBE_FACES };
        for &face in faces {
            let mut image = self.images[&self.place((face, 0))].clone();
            for level in 1..=image.size.longest().ilog2() {
                let size = image.size.map(|side| (side / 2).max(1));
                let texels = Grid::from_fn(size, |x, y| {
                    let four = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| {
                        let Size { width, height } = image.size;
                        image.get(((2 * x + dx) % width, (2 * y + dy) % height)).colour
                    });
                    four.into_iter().fold(four[0], Range::or).loosened(Vec4::ONE)
                });
                image = Image { bits: image.bits, ..Image::new(size, image.format, UNSIGNED_BYTE) };
                image.write([0, 0], &texels);
                self.images.insert(self.place((face, level as i32)), image.clone());
            }
        }
    }
}
