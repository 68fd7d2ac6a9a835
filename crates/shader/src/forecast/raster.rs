//! From the rectangle's four corners to the varyings at a pixel.

use glsl::execute::Number;
use retro_gles::Size;

use crate::pass::TRIANGLES;

/// How much of each corner's varyings a pixel gets.
pub type Weights = [f64; 4];

pub struct Raster {
    /// Each corner in pixels, with its `w`.
    corners: [[f64; 3]; 4],
}

impl Raster {
    /// `position` is what the vertex shader made of the corners.
    pub fn new(position: &[Number], size: Size) -> Self {
        let corner = |at: usize| {
            let [x, y, w] = [0, 1, 3].map(|lane| position[lane].at(at));
            let pixel = |clip: f64, side: u32| (clip / w * 0.5 + 0.5) * f64::from(side);
            [pixel(x, size.width), pixel(y, size.height), w]
        };
        Self { corners: [0, 1, 2, 3].map(corner) }
    }

    /// Also whether the rectangle covers the pixel. One that it does not may still be a neighbour
    /// of one that it does. A triangle that reaches behind the eye covers nothing.
    pub fn weights(&self, (x, y): (u32, u32)) -> (Weights, bool) {
        let (x, y) = (f64::from(x) + 0.5, f64::from(y) + 0.5);
        let mut found = ([0.0; 4], false);
        for triangle in TRIANGLES.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|corner| self.corners[usize::from(corner)]);
            let area = |p: [f64; 3], q: [f64; 3]| (p[0] - x) * (q[1] - y) - (q[0] - x) * (p[1] - y);
            let areas = [area(b, c), area(c, a), area(a, b)];
            let is_inside = areas.iter().all(|it| it / areas.iter().sum::<f64>() >= -1e-9);
            let shares = [areas[0] / a[2], areas[1] / b[2], areas[2] / c[2]];
            found = ([0.0; 4], is_inside && [a, b, c].iter().all(|it| it[2] > 0.0));
            for (&corner, share) in triangle.iter().zip(shares) {
                found.0[usize::from(corner)] = share / shares.iter().sum::<f64>();
            }
            if found.1 {
                break;
            }
        }
        found
    }
}

/// One component of a varying, for each pixel.
pub fn interpolated(corners: &Number, weights: &[(Weights, bool)]) -> Number {
    let at = |weights: &Weights| (0..4).map(|at| weights[at] * corners.at(at)).sum::<f64>() as f32;
    weights.iter().map(|(weights, _)| at(weights)).collect()
}
