//! The sheet as the eye meets it: rows of vertices from the front to the back, each from left to
//! right. They run along whichever of the sheet's axes lies more nearly across the picture.

use glam::Mat3;

use super::sheet::SIDE;
use crate::Size;

/// Vertices in a row, and rows in the sheet.
pub const ROW: usize = SIDE as usize;

pub struct Rows<'a> {
    vertices: &'a [[f32; 3]],
    /// The index of the front row's left end, and the steps to the next row and the next vertex.
    first: i32,
    row_step: i32,
    edge_step: i32,
    /// From a vertex to its height on the screen, in pixels.
    pub up: [f32; 3],
    /// The pixels that an edge along a row spans across the screen.
    pub edge_width: f32,
    /// How many such widths each row lies right of the one before, from -1 to 1.
    pub shift: f32,
    /// The pixels that a level sheet would climb in a screen column, from one row to the next.
    pub level_rise: f32,
    /// Which diagonal cuts each square in two.
    pub cut_from_near_left: bool,
}

impl<'a> Rows<'a> {
    /// `view` has no roll.
    pub fn new(vertices: &'a [[f32; 3]], view: Mat3, pixels: Size) -> Self {
        let [width, height] = pixels.floats();
        let [across, up, away] = [(0, 0.5 * width), (1, 0.5 * height), (2, 1.0)]
            .map(|(axis, scale)| (scale * view.row(axis)).to_array());
        let along = usize::from(across[1].abs() > across[0].abs());
        let back = 1 - along;
        let (rightwards, backwards) = (across[along].signum(), away[back].signum());
        let step = |axis: usize, sign: f32| sign as i32 * [1, ROW as i32][axis];
        let (row_step, edge_step) = (step(back, backwards), step(along, rightwards));
        let shift = backwards * across[back] / across[along].abs();
        Self {
            vertices,
            first: (1 - ROW as i32) * (row_step.min(0) + edge_step.min(0)),
            row_step,
            edge_step,
            up,
            edge_width: across[along].abs() / ROW as f32,
            shift,
            level_rise: (backwards * up[back] - shift * rightwards * up[along]) / ROW as f32,
            cut_from_near_left: rightwards != backwards,
        }
    }

    /// The height on the screen of each vertex in a row.
    pub fn heights(&self, row: usize) -> [f32; ROW] {
        std::array::from_fn(|nth| {
            let [x, y, z] = self.vertices[self.index(row, nth) as usize];
            self.up[0] * x + self.up[1] * y + self.up[2] * z
        })
    }

    /// Where a row starts, in edge widths from the sheet's leftmost corner.
    pub fn left_end(&self, row: usize) -> f32 {
        self.shift.abs() * if self.shift < 0.0 { ROW - 1 - row } else { row } as f32
    }

    /// The squares of a row, so that none can hide an earlier one.
    pub fn squares_from_front(&self) -> impl Iterator<Item = usize> {
        let from_right = self.shift > 0.0;
        (0..ROW - 1).map(move |nth| if from_right { ROW - 2 - nth } else { nth })
    }

    /// The indices of a square's near left, near right, far left and far right corners.
    pub fn corners(&self, row: usize, nth: usize) -> [u16; 4] {
        let first = self.index(row, nth);
        [0, self.edge_step, self.row_step, self.row_step + self.edge_step]
            .map(|step| (first + step) as u16)
    }

    fn index(&self, row: usize, nth: usize) -> i32 {
        self.first + row as i32 * self.row_step + nth as i32 * self.edge_step
    }
}
