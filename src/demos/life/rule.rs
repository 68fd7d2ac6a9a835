//! The rule on the CPU, to find where a device leaves it.

use crate::{Grid, Size, Texels};

/// What an ember loses in a frame: 0.05 of full red, once it is stored as a byte.
pub const EMBER_LEVELS: u8 = 13;

/// A cell in the frame of its birth.
pub const NEWBORN: [u8; 4] = [255; 4];

pub fn next(cells: &Texels) -> Texels {
    let Size { width, height } = cells.size();
    // A cell with the one on either side of it, on the torus.
    let three = |at: u32, side: u32| {
        [if at == 0 { side } else { at } - 1, at, if at + 1 == side { 0 } else { at + 1 }]
    };
    let alive = cells.map(|cell| u8::from(cell[1] > 127));
    let in_row: Grid<u8> =
        Grid::from_fn(cells.size(), |x, y| three(x, width).iter().map(|&x| alive[(x, y)]).sum());
    Grid::from_fn(cells.size(), |x, y| {
        let in_box: u8 = three(y, height).iter().map(|&y| in_row[(x, y)]).sum();
        let [ember, green, born, alpha] = cells[(x, y)];
        match (green > 127, in_box - alive[(x, y)]) {
            (false, 3) => [255, 255, 255, alpha],
            (true, ..2 | 4..) => [255, 0, born, alpha],
            _ => [ember.saturating_sub(EMBER_LEVELS), green, born, alpha],
        }
    })
}
