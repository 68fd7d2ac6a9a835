//! Where there can be walls: around the start, a cell farther for each step. Elsewhere a step
//! changes nothing, and a scene with no green is black.

use crate::Size;
use crate::demos::labyrinth::world::World;
use crate::gl::Part;

#[derive(Clone, Copy)]
pub struct Reach {
    /// The first and the last cell, along x and along y.
    spans: [[u32; 2]; 2],
}

impl Reach {
    /// None for a world with no start.
    pub fn at_start(world: &World) -> Option<Self> {
        let span = |axis: usize| {
            let along = world.start.iter().map(|&(x, y)| [x, y][axis]);
            Some([along.clone().min()?, along.max()?])
        };
        Some(Self { spans: [span(0)?, span(1)?] })
    }

    pub fn grown(self, by: u32, Size { width, height }: Size) -> Self {
        // Across the seam it comes in from the other side.
        let grow = |[first, last]: [u32; 2], side: u32| {
            if first < by || last + by >= side { [0, side - 1] } else { [first - by, last + by] }
        };
        Self { spans: [grow(self.spans[0], width), grow(self.spans[1], height)] }
    }

    pub fn cells(self) -> Part {
        let [[left, right], [bottom, top]] = self.spans;
        ((left, bottom), Size::new(right + 1 - left, top + 1 - bottom))
    }

    /// In a picture of `pixels`, with cells of `cell`.
    pub fn pixels(self, cell: [f32; 2], pixels: Size) -> Part {
        let [(left, width), (bottom, height)] =
            [(0, pixels.width), (1, pixels.height)].map(|(axis, side)| {
                let [first, last] = self.spans[axis].map(|at| at as f32 * cell[axis]);
                // With a pixel to spare, whichever way an edge rounds.
                let (first, end) =
                    (((first - 1.0) as u32).min(side - 1), (last + cell[axis] + 2.0) as u32);
                (first, end.min(side) - first)
            });
        ((left, bottom), Size::new(width, height))
    }
}
