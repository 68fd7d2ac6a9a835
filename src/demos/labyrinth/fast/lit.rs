//! Where a scene with no green can be anything but black: around its start, a cell farther for each
//! step. Clearing the rest costs less than drawing it.

use crate::Size;
use crate::demos::labyrinth::plan::Green;
use crate::demos::labyrinth::world::World;

#[derive(Clone, Copy)]
pub struct Lit {
    /// The first and the last cell, along x and along y.
    spans: [[u32; 2]; 2],
}

impl Lit {
    /// None for a scene that has green.
    pub fn at_start(world: &World) -> Option<Self> {
        if world.plan.green != Green::Nowhere {
            return None;
        }
        let span = |axis: usize| {
            let along = world.start.iter().map(|&(x, y)| [x, y][axis]);
            Some([along.clone().min()?, along.max()?])
        };
        Some(Self { spans: [span(0)?, span(1)?] })
    }

    pub fn grown(self, Size { width, height }: Size) -> Self {
        // Across the seam it comes in from the other side.
        let grow = |[first, last]: [u32; 2], side: u32| {
            if first == 0 || last + 1 == side { [0, side - 1] } else { [first - 1, last + 1] }
        };
        Self { spans: [grow(self.spans[0], width), grow(self.spans[1], height)] }
    }

    /// The bottom left and the size of its pixels, in a picture of `pixels` with cells of `cell`.
    pub fn pixels(self, cell: [f32; 2], pixels: Size) -> ((u32, u32), Size) {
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
