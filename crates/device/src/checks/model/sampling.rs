//! Texture lookups.

use glam::{Vec2, Vec3, Vec4};

use super::Model;
use super::image::{Image, Place, Range};
use super::raster::Fragment;
use crate::checks::Flaw;
use crate::gl::Name;
use crate::gl::enums::*;

/// How far a driver's level of detail may be from the exact one: its logarithm is a rough one.
const LOD_DOUBT: f32 = 0.2;
/// How far the weights of a linear filter may be off: some GPUs keep only four bits of them.
const WEIGHT_DOUBT: f32 = 1.0 / 24.0;

/// How a lookup finds its level of detail.
#[derive(Clone, Copy)]
pub enum Lod {
    /// From how fast the coordinates change, plus this.
    Bias(f32),
    Explicit(f32),
}

impl Fragment<'_> {
    /// `coordinates` are worked out from the varying, so that their derivatives can be too.
    pub fn texture_2d(&self, sampler: &str, coordinates: impl Fn(Vec4) -> Vec2, lod: Lod) -> Range {
        self.lookup(sampler, TEXTURE_2D, |value| (TEXTURE_2D, coordinates(value)), lod)
    }

    /// In the direction of the varying.
    pub fn texture_cube(&self, sampler: &str, lod: Lod) -> Range {
        let at =
            |lod| self.lookup(sampler, TEXTURE_CUBE_MAP, |value| on_face(value.truncate()), lod);
        match lod {
            _ if self.has(Flaw::CubePartsLost) => Range::ANY,
            Lod::Bias(bias) if self.has(Flaw::CubeLodGrows) => {
                at(lod).or(at(Lod::Bias(bias + self.value.truncate().abs().max_element().log2())))
            }
            _ => at(lod),
        }
    }

    fn lookup(
        &self,
        sampler: &str,
        target: Enum,
        locate: impl Fn(Vec4) -> (Enum, Vec2),
        lod: Lod,
    ) -> Range {
        let name = self.model.bound(target, self.uniform(sampler).x as u32);
        let ((face, place), texture) = (locate(self.value), Texture { model: self.model, name });
        let Some(levels) = texture.complete_levels(target, face) else { return Vec4::W.into() };
        let texels = Vec2::from(levels[0].size.floats());
        // The checks change one coordinate along one axis, where all allowed formulas agree.
        let speed = |change: Vec4| ((locate(self.value + change).1 - place) * texels).length();
        let lod = match lod {
            Lod::Bias(bias) => speed(self.along_x).max(speed(self.along_y)).log2() + bias,
            Lod::Explicit(lod) => lod,
        };
        let at = |lod| texture.filtered(&levels, place, lod);
        at(lod).or(at(lod - LOD_DOUBT)).or(at(lod + LOD_DOUBT))
    }
}

/// Table 3.21 of the specification.
fn on_face(Vec3 { x, y, z }: Vec3) -> (Enum, Vec2) {
    let major = x.abs().max(y.abs()).max(z.abs());
    let (face, s, t) = match major {
        _ if major == x => (0, -z, -y),
        _ if major == -x => (1, z, -y),
        _ if major == y => (2, x, z),
        _ if major == -y => (3, x, -z),
        _ if major == z => (4, x, -y),
        _ => (5, -x, -y),
    };
    (CUBE_FACES[face], 0.5 * (Vec2::new(s, t) / major + 1.0))
}

struct Texture<'a> {
    model: &'a Model,
    name: Name,
}

impl<'a> Texture<'a> {
    fn parameter(&self, parameter: Enum) -> Enum {
        let initial = match parameter {
            TEXTURE_MIN_FILTER => NEAREST_MIPMAP_LINEAR,
            TEXTURE_MAG_FILTER => LINEAR,
            _ => REPEAT,
        };
        self.model.texture_parameters.get(&(self.name, parameter)).copied().unwrap_or(initial)
    }

    /// The levels of `face` that its filter uses, or None if the texture is incomplete.
    fn complete_levels(&self, target: Enum, face: Enum) -> Option<Vec<&'a Image>> {
        let image = |face, level| self.model.images.get(&Place::Texture(self.name, (face, level)));
        if target == TEXTURE_CUBE_MAP && CUBE_FACES.iter().any(|&face| image(face, 0).is_none()) {
            return None;
        }
        let size = Some(image(face, 0)?.size).filter(|size| size.area() > 0)?;
        let has_mipmaps = !matches!(self.parameter(TEXTURE_MIN_FILTER), NEAREST | LINEAR);
        let fitting = |level: u32| {
            let size = size.map(|side| (side >> level).max(1));
            image(face, level as i32).filter(|image| image.size == size)
        };
        (0..=if has_mipmaps { size.longest().ilog2() } else { 0 }).map(fitting).collect()
    }

    fn filtered(&self, levels: &[&Image], place: Vec2, lod: f32) -> Range {
        let filter =
            self.parameter(if lod > 0.0 { TEXTURE_MIN_FILTER } else { TEXTURE_MAG_FILTER });
        let is_linear = matches!(filter, LINEAR | LINEAR_MIPMAP_NEAREST | LINEAR_MIPMAP_LINEAR);
        let in_level = |level: f32| {
            self.in_level(levels[(level as usize).min(levels.len() - 1)], place, is_linear)
        };
        match filter {
            NEAREST | LINEAR => in_level(0.0),
            NEAREST_MIPMAP_NEAREST | LINEAR_MIPMAP_NEAREST => in_level(lod.round()),
            _ => mixed(in_level(lod), in_level(lod + 1.0), lod.fract()),
        }
    }

    fn in_level(&self, image: &Image, place: Vec2, is_linear: bool) -> Range {
        let size = image.size;
        let wrapped = |index: f32, side: u32, parameter| {
            let (index, side) = (index.floor() as i32, side as i32);
            (match self.parameter(parameter) {
                REPEAT => index.rem_euclid(side),
                MIRRORED_REPEAT => {
                    index.rem_euclid(2 * side).min((-1 - index).rem_euclid(2 * side))
                }
                _ => index.clamp(0, side - 1),
            }) as u32
        };
        let texel = |at: Vec2| {
            let x = wrapped(at.x, size.width, TEXTURE_WRAP_S);
            let pixel = image.get((x, wrapped(at.y, size.height, TEXTURE_WRAP_T)));
            match (image.format, pixel.depth) {
                // ES 2.0 repeats a depth in green and blue, and ES 3.0 need not.
                (DEPTH_COMPONENT, Some((depth, _))) => Range::from(Vec4::splat(depth))
                    .in_channels([true, false, false, false], Range::ANY),
                _ => pixel.colour,
            }
        };
        let place = place * Vec2::from(size.floats());
        if !is_linear {
            return texel(place);
        }
        let (corner, weights) = ((place - 0.5).floor(), (place - 0.5).fract_gl());
        let row =
            |above: Vec2| mixed(texel(corner + above), texel(corner + above + Vec2::X), weights.x);
        mixed(row(Vec2::ZERO), row(Vec2::Y), weights.y)
    }
}

fn mixed(first: Range, second: Range, weight: f32) -> Range {
    let at = |weight: f32| {
        let weight = weight.clamp(0.0, 1.0);
        first.map(|end| end * (1.0 - weight)).plus(second.map(|end| end * weight))
    };
    at(weight - WEIGHT_DOUBT).or(at(weight + WEIGHT_DOUBT)).loosened(Vec4::splat(0.5))
}
