//! Rings around the sheets' edges, where the picture is too sharp for a coarse grid.

use std::f32::consts::FRAC_PI_2;

use crate::Result;
use crate::gl::{Gpu, Mesh};

/// Straight pieces to a rounded corner.
const PIECES: u16 = 5;

/// A ring for each half side, from `inner` to `outer` beyond its square. A vertex is its place
/// before the sheet turns, and the sheet's number.
pub fn rings(gpu: &Gpu, half_sides: &[f32], [inner, outer]: [f32; 2]) -> Result<Mesh> {
    let piece = FRAC_PI_2 / f32::from(PIECES);
    // The middle of a piece lies nearer than its ends.
    let outer = outer / (piece / 2.0).cos();
    let (mut vertices, mut indices, count) = (Vec::new(), Vec::new(), 8 * (PIECES + 1));
    for (sheet, &half_side) in (0u16..).zip(half_sides) {
        for (corner, [x, y]) in (0u16..).zip([[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]]) {
            for end in 0..=PIECES {
                let (sine, cosine) = (f32::from(corner * PIECES + end) * piece).sin_cos();
                for away in [inner, outer] {
                    vertices.extend([
                        x * half_side + away * cosine,
                        y * half_side + away * sine,
                        sheet.into(),
                    ]);
                }
            }
        }
        let pairs = (0..count)
            .step_by(2)
            .flat_map(|first| [0, 1, 2, 2, 1, 3].map(|at| (first + at) % count));
        indices.extend(pairs.map(|at| sheet * count + at));
    }
    Mesh::new(gpu, &[3], &vertices, &indices)
}
