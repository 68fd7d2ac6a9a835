//! Few triangles that draw the sheet, for a software renderer, which spends most of a frame on
//! their edges. Hidden ones are left out, and four become one where that keeps their grey.
//!
//! Three vertices in four lie halfway along an edge of a sheet half as fine. To drop one, its
//! triangles use that edge's first end in its place, so no crack can open.

use glam::Mat3;

use super::horizon::{self, Facet};
use super::rows::{ROW, Rows};
use super::sheet::Triangle;
use crate::Size;

/// In a picture with a shorter side, how the rasteriser rounds each corner decides what shows.
pub const LEAST_SIDE: u32 = 64;
/// The most that dropping a vertex may change the grey, which is the sheet's height.
const GREY_ERROR: f32 = 0.9 / 255.0;
/// The share of a triangle's rise by which its corner may move on the screen: too little to turn
/// it over, so outlines stay where they are.
const SLIDE: f32 = 0.45;
/// The steps from a vertex's index to three of its neighbours'. Three more lie opposite.
const ALONG_X: usize = 1;
const ALONG_Y: usize = ROW;
const DIAGONAL: usize = ROW - 1;
const TRIANGLES_AROUND: i8 = 6;

pub struct Sparse {
    vertices: Vec<[f32; 3]>,
    /// For each vertex, the most that the sheet's height changes if it is dropped.
    bends: Vec<f32>,
}

impl Sparse {
    pub fn new(vertices: Vec<[f32; 3]>) -> Self {
        let bends = (0..vertices.len()).map(|index| bend(&vertices, index)).collect();
        Self { vertices, bends }
    }

    /// From the back to the front, so that they need no depth buffer.
    pub fn triangles(&self, view: Mat3, pixels: Size) -> Vec<Triangle> {
        let rows = Rows::new(&self.vertices, view, pixels);
        let facets = horizon::visible_facets(&rows);
        let stand_ins = stand_ins(&self.spare_vertices(&rows, &facets));
        let merge = |facet: &Facet| facet.corners.map(|corner| stand_ins[usize::from(corner)]);
        facets.iter().rev().map(merge).filter(|[a, b, c]| a != b && b != c && c != a).collect()
    }

    /// For each vertex, whether all of its triangles show, and would look the same without it.
    fn spare_vertices(&self, rows: &Rows, facets: &[Facet]) -> Vec<bool> {
        // The more a line of sight grazes a triangle, the farther a bend moves where they meet.
        let bend_a_rise = (GREY_ERROR / rows.level_rise.abs()).min(SLIDE / rows.up[2].abs());
        // Undersides count against tops: where they meet is an outline.
        let mut flat_triangles = vec![0; self.vertices.len()];
        for &Facet { corners, rise } in facets {
            let (allowed, side) = (bend_a_rise * rise.abs(), if rise < 0.0 { -1 } else { 1 });
            for corner in corners.map(usize::from) {
                flat_triangles[corner] += side * i8::from(self.bends[corner] < allowed);
            }
        }
        flat_triangles.into_iter().map(|count| count.abs() == TRIANGLES_AROUND).collect()
    }
}

/// The step to a vertex from the first end of the edge that it halves, or 0 if it halves none.
fn half_edge(index: usize) -> usize {
    [[0, ALONG_X], [ALONG_Y, DIAGONAL]][index / ROW % 2][index % 2]
}

fn bend(vertices: &[[f32; 3]], index: usize) -> f32 {
    if [index % ROW, index / ROW].iter().any(|at| [0, ROW - 1].contains(at)) {
        return f32::INFINITY;
    }
    let step = half_edge(index);
    // The two neighbours that it shares with the edge's first end.
    let beside = match step {
        ALONG_X => [index + DIAGONAL, index - ALONG_Y],
        ALONG_Y => [index - ALONG_X, index - DIAGONAL],
        _ => [index + ALONG_X, index - ALONG_Y],
    };
    // Each new edge is farthest from the sheet halfway along, where it crosses an old one.
    let height = |index: usize| vertices[index][2];
    let gap = |old: usize| height(index - step) + height(old + step) - height(index) - height(old);
    [index, beside[0], beside[1]].into_iter().map(|old| 0.5 * gap(old).abs()).fold(0.0, f32::max)
}

/// For each vertex, the index to use for it: its own, unless it is dropped.
fn stand_ins(spare: &[bool]) -> Vec<u16> {
    let stand_in = |index: usize| {
        let step = half_edge(index);
        // If one of those two stayed, a straight edge would cut past it.
        let is_free = || step != ALONG_Y || spare[index - ALONG_X] && spare[index - DIAGONAL];
        if spare[index] && is_free() { index - step } else { index }
    };
    (0..spare.len()).map(|index| stand_in(index) as u16).collect()
}

#[cfg(test)]
mod tests {
    use super::super::{TILT, sheet};
    use super::*;

    #[test]
    fn under_two_fifths_of_the_triangles_are_left_at_the_originals_tilt() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let draws: [f64; sheet::LATTICE * sheet::LATTICE] =
                std::array::from_fn(|_| random.f64());
            let view = TILT * Mat3::from_rotation_z(7.0 * random.f32());
            let left = Sparse::new(sheet::vertices(&draws)).triangles(view, Size::new(1024, 768));
            let share = left.len() as f32 / (2 * (ROW - 1) * (ROW - 1)) as f32;
            assert!((0.1..0.4).contains(&share), "{share}");
        }
    }
}
