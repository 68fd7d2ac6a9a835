//! From primitives to shaded fragments.

use std::collections::HashSet;

use glam::{Mat3, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::Model;
use super::image::Range;
use super::vertices::Vertex;
use crate::checks::Flaw;
use crate::checks::shader::Shading;
use crate::gl::enums::*;

/// How far a driver may move a vertex, in pixels: ES 2.0 promises four subpixel bits.
const SNAP: f32 = 1.0 / 16.0;
/// Keeps a pixel's centre off an edge that two triangles share, so that one of them gets it.
const TIE_BREAK: Vec2 = Vec2::new(0.0037, 0.0013);
const DIAGONALS: [Vec2; 4] =
    [Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0), Vec2::new(1.0, 1.0)];
/// One step of a 16-bit depth buffer.
const DEPTH_STEP: f32 = 1.0 / 65535.0;

/// What a check's fragment shader is given.
#[derive(Clone, Copy)]
pub struct Fragment<'a> {
    pub(super) model: &'a Model,
    vertex: usize,
    /// The varying, and how it changes to the next pixel.
    pub value: Vec4,
    pub along_x: Vec4,
    pub along_y: Vec4,
    pub frag_coord: Vec4,
    pub front_facing: bool,
    pub point_coord: Vec2,
}

impl Fragment<'_> {
    /// The first four numbers of a uniform, with zeros for any that it lacks.
    pub fn uniform(&self, name: &str) -> Vec4 {
        self.uniform_from(name, 0)
    }

    pub fn uniform_from(&self, name: &str, first: usize) -> Vec4 {
        let numbers = self.model.uniform(name);
        Vec4::from([0, 1, 2, 3].map(|at| numbers.get(first + at).copied().unwrap_or(0.0)))
    }

    /// A column of an attribute that is the same all over the primitive.
    pub fn attribute(&self, name: &str, column: u32) -> Vec4 {
        self.model.fetch(name, column, self.vertex)
    }

    /// Whether the model is playing a driver with this fault.
    pub fn has(&self, flaw: Flaw) -> bool {
        self.model.has(flaw)
    }

    pub fn depth_range(&self) -> [f32; 2] {
        self.model.depth_range
    }
}

/// A fragment on its way to the framebuffer.
pub struct Shaded {
    pub at: (u32, u32),
    /// None where a driver may make this fragment or not.
    pub colour: Option<Range>,
    /// With how far a driver's may be from it.
    pub depth: (f32, f32),
    pub front_facing: bool,
}

pub struct Rasteriser<'a> {
    model: &'a Model,
    shading: &'a Shading,
    /// Only on a faulty driver, and only for points and lines.
    pub may_face_back: bool,
    pub shaded: Vec<Shaded>,
}

struct Triangle {
    corners: [Vertex; 3],
    /// From a pixel's (x, y, 1) to each corner's weight over w. Working with these needs no
    /// clipping, even of a triangle that reaches behind the eye.
    weights: Mat3,
    front_facing: bool,
}

impl<'a> Rasteriser<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            shading: &model.shadings[&model.in_use],
            may_face_back: false,
            shaded: Vec::new(),
        }
    }

    pub fn triangles(&mut self, all: impl Iterator<Item = [Vertex; 3]>) {
        let triangles = Vec::from_iter(all.filter_map(|corners| self.set_up(corners)));
        // Whatever its rule for ties, a driver draws a pixel on a shared edge once.
        let edge = |triangle: &Triangle, opposite: usize| {
            let mut ends = [1, 2].map(|step| {
                let Vertex { position, value, .. } = triangle.corners[(opposite + step) % 3];
                [position, value].map(|vector| vector.to_array().map(f32::to_bits))
            });
            ends.rotate_left(usize::from(triangle.front_facing));
            ends
        };
        let edges: HashSet<_> =
            triangles.iter().flat_map(|triangle| [0, 1, 2].map(|at| edge(triangle, at))).collect();
        for triangle in &triangles {
            let is_shared = [0, 1, 2].map(|opposite| {
                let [from, to] = edge(triangle, opposite);
                edges.contains(&[to, from])
            });
            self.triangle(triangle, is_shared);
        }
    }

    /// None for a triangle that is culled, or has no area.
    fn set_up(&self, corners: [Vertex; 3]) -> Option<Triangle> {
        let [a, b, c] =
            corners.map(|Vertex { position, .. }| self.scaled(position).extend(position.w));
        let matrix = Mat3::from_cols(a, b, c);
        let area = if a == b || b == c || c == a { 0.0 } else { matrix.determinant() };
        let front_facing = (area > 0.0) == (self.model.front_face == CCW);
        let spared = if front_facing { BACK } else { FRONT };
        let is_culled = self.model.is_on(CULL_FACE) && self.model.cull_face != spared;
        (area.abs() > 1e-3 && !is_culled).then(|| Triangle {
            corners,
            weights: matrix.inverse(),
            front_facing,
        })
    }

    fn triangle(&mut self, triangle: &Triangle, is_shared: [bool; 3]) {
        let &Triangle { corners, weights, front_facing } = triangle;
        let (blank, origin) = (Fragment { front_facing, ..self.blank(corners[0]) }, self.origin());
        let model = self.model;
        let weights_at = |place: Vec2| weights * (place - origin).extend(1.0);
        // From the first corner, so that what is the same at all three comes out exactly.
        let mixed =
            |shares: Vec3, [a, b, c]: [Vec4; 3]| a + shares.y * (b - a) + shares.z * (c - a);
        let value_at = |place| {
            let weights = weights_at(place);
            mixed(weights / weights.element_sum(), corners.map(|corner| corner.value))
        };
        let z_at = |place| {
            let weights = weights_at(place);
            let clip =
                mixed(weights / weights.element_sum(), corners.map(|corner| corner.position));
            clip.z / clip.w
        };
        let fragment_at = |place: Vec2| Fragment {
            value: value_at(place),
            along_x: value_at(place + Vec2::X) - value_at(place),
            along_y: value_at(place + Vec2::Y) - value_at(place),
            frag_coord: Vec4::new(
                0.0,
                0.0,
                depth(model, z_at(place)),
                weights_at(place).element_sum(),
            ),
            ..blank
        };
        // Most triangles are the same all over, and need shading only once in each pixel.
        let state = |Vertex { position, value, .. }: Vertex| (position.zw(), value);
        let is_flat = corners.iter().all(|&corner| state(corner) == state(corners[0]));
        let is_offset = model.is_on(POLYGON_OFFSET_FILL);
        for (at, centre) in self.pixels_near(&corners, 1.0) {
            // For each way that the driver may round: whether it is within each edge, and the planes.
            let within = DIAGONALS.map(|way| {
                let place = centre + 2.0 * SNAP * way;
                let weights = weights_at(place);
                // An edge that runs along the tie break leaves the tie unbroken, and the pixel unsure.
                let tied = weights_at(centre + TIE_BREAK + 0.0003 * way);
                let [a, b, c] = [0, 1, 2]
                    .map(|edge| (if is_shared[edge] { tied } else { weights })[edge] > 0.0);
                [a, b, c, z_at(place).abs() <= 1.0]
            });
            // Edge by edge, since a sharp corner can lie between the four.
            if (0..4).any(|edge| within.iter().all(|it| !it[edge])) {
                continue;
            }
            let here = depth(model, z_at(centre));
            let rise = [Vec2::X, Vec2::Y].map(|way| depth(model, z_at(centre + way)) - here);
            let (slope, [factor, units]) = (rise.map(f32::abs), model.polygon_offset);
            // The steepest slope may be taken along an axis or across both.
            let (least, most) = (slope[0].max(slope[1]), slope[0].hypot(slope[1]));
            let (offset, mut doubt) = match is_offset {
                true => (factor * least + units * DEPTH_STEP, factor.abs() * (most - least)),
                false => (0.0, 0.0),
            };
            if is_offset && model.has(Flaw::OffsetUnits) {
                doubt += 2.0 * units.abs() * DEPTH_STEP;
            }
            if rise[0] < -DEPTH_STEP && model.has(Flaw::FallingDepth) {
                doubt = 1.0;
            }
            let depth =
                ((here + offset).clamp(0.0, 1.0), doubt + 2.0 * SNAP * (slope[0] + slope[1]));
            let is_sure = !within.as_flattened().contains(&false);
            if is_flat {
                self.shade(at, &[blank], is_sure, depth);
                continue;
            }
            let [a, b, c, d] = DIAGONALS;
            let places = [Vec2::ZERO, a, b, c, d].map(|way| fragment_at(centre + SNAP * way));
            self.shade(at, &places, is_sure, depth);
        }
    }

    /// For lines that run along an axis or a diagonal, at a w of 1. Their ends are not judged.
    pub fn line(&mut self, from: Vertex, to: Vertex) {
        let [start, end] = [from, to].map(|vertex| self.origin() + self.scaled(vertex.position));
        let (way, half_width) = (end - start, 0.5 * self.model.line_width.round());
        if way == Vec2::ZERO {
            return;
        }
        let (major, minor) = if way.x.abs() >= way.y.abs() { (0, 1) } else { (1, 0) };
        let (blank, pixel) = (self.blank(from), 1.0 / way[major].abs());
        for (at, centre) in self.pixels_near(&[from, to], 2.0 + half_width) {
            let along = (centre - start)[major] / way[major];
            let aside = (centre - start - along * way)[minor].abs();
            let past_end = ((along - 0.5).abs() - 0.5) / pixel;
            if aside < half_width + 0.25 && past_end < 1.25 {
                let places = [along - pixel, along + pixel]
                    .map(|along| Fragment { value: from.value.lerp(to.value, along), ..blank });
                let is_sure = aside < half_width - 0.25 && past_end < -1.25;
                self.shade(at, &places, is_sure, (blank.frag_coord.z, 0.0));
            }
        }
    }

    /// Its size is the uniform `size` times the varying's first component.
    pub fn point(&mut self, vertex: Vertex) {
        let (blank, position) = (self.blank(vertex), vertex.position);
        let size = (blank.uniform("size").x * vertex.value.x).max(1.0);
        let middle = self.origin() + self.scaled(position) / position.w;
        for (at, centre) in self.pixels_near(&[vertex], size) {
            let outside = (centre - middle).abs().max_element() - 0.5 * size;
            if outside < 2.0 * SNAP && position.z.abs() <= position.w {
                let places = DIAGONALS.map(|way| Fragment {
                    point_coord: 0.5 + (centre + SNAP * way - middle) / Vec2::new(size, -size),
                    ..blank
                });
                self.shade(at, &places, outside < -2.0 * SNAP, (blank.frag_coord.z, 0.0));
            }
        }
    }

    /// Runs the shader at each of `places`, between which a driver's own lies.
    fn shade(&mut self, at: (u32, u32), places: &[Fragment<'a>], is_sure: bool, depth: (f32, f32)) {
        let (mut colour, mut is_sure) = (None, is_sure);
        let (model, facings) = (self.model, 1 + usize::from(self.may_face_back));

        is_sure &= !model.has(Flaw::MultisampledScissorLeaks) || self.is_within_scissor(at);
        let either_way = |it: &Fragment<'a>| {
            [*it, Fragment { front_facing: false, ..*it }].into_iter().take(facings)
        };
        for fragment in places.iter().flat_map(either_way) {
            let frag_coord =
                fragment.frag_coord.with_x(at.0 as f32 + 0.5).with_y(at.1 as f32 + 0.5);
            match (self.shading)(&Fragment { frag_coord, ..fragment }) {
                Some(found) => colour = Some(colour.map_or(found, |others| found.or(others))),
                None => is_sure = false,
            }
        }
        // With none at all, it was discarded.
        if let Some(colour) = colour {
            let colour = is_sure.then(|| colour.loosened(self.model.allowance));
            let depth = (depth.0, depth.1 + self.model.depth_allowance);
            self.shaded.push(Shaded { at, colour, depth, front_facing: places[0].front_facing });
        }
    }

    fn is_within_scissor(&self, (x, y): (u32, u32)) -> bool {
        let [left, bottom, width, height] = self.model.scissor;
        !self.model.is_on(SCISSOR_TEST)
            || (left..left + width).contains(&(x as i32))
                && (bottom..bottom + height).contains(&(y as i32))
    }

    fn blank(&self, Vertex { index, position, value }: Vertex) -> Fragment<'a> {
        Fragment {
            model: self.model,
            vertex: index,
            value,
            along_x: Vec4::ZERO,
            along_y: Vec4::ZERO,
            frag_coord: Vec4::new(
                0.0,
                0.0,
                depth(self.model, position.z / position.w),
                1.0 / position.w,
            ),
            front_facing: true,
            point_coord: Vec2::ZERO,
        }
    }

    /// The middle of the viewport.
    fn origin(&self) -> Vec2 {
        let viewport = Vec4::from(self.model.viewport.map(|number| number as f32));
        viewport.xy() + 0.5 * viewport.zw()
    }

    /// In pixels from the middle of the viewport, times w.
    fn scaled(&self, position: Vec4) -> Vec2 {
        let [.., width, height] = self.model.viewport;
        position.xy() * 0.5 * Vec2::new(width as f32, height as f32)
    }

    /// The pixels of the viewport and the scissor within `margin` of the box around `vertices`, with their centres.
    fn pixels_near(&self, vertices: &[Vertex], margin: f32) -> Vec<((u32, u32), Vec2)> {
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        for Vertex { position, .. } in vertices {
            let place = self.origin() + self.scaled(*position) / position.w;
            (low, high) = match position.w > 0.0 {
                true => (low.min(place - margin), high.max(place + margin)),
                false => (Vec2::MIN, Vec2::MAX),
            };
        }
        let ([x, y, width, height], leak) =
            (self.model.scissor, i32::from(self.model.has(Flaw::MultisampledScissorLeaks)));
        let scissor = self.model.is_on(SCISSOR_TEST).then_some([x, y, width + leak, height + leak]);
        for [left, bottom, width, height] in scissor.into_iter().chain([self.model.viewport]) {
            low = low.max(Vec2::new(left as f32, bottom as f32));
            high = high.min(Vec2::new((left + width) as f32, (bottom + height) as f32));
        }
        let (low, high) = (low.floor(), high.floor());
        let rect = [low.x, low.y, high.x - low.x, high.y - low.y].map(|number| number as i32);
        let pixel = |(x, y)| ((x, y), Vec2::new(x as f32, y as f32) + 0.5);
        self.model.target().pixels_in(rect).into_iter().map(pixel).collect()
    }
}

fn depth(model: &Model, z: f32) -> f32 {
    let [near, far] = model.depth_range;
    near + (far - near) * 0.5 * (z + 1.0)
}
