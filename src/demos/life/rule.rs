//! The rule on the CPU, to find where a device leaves it.

use crate::{Grid, Texels};

/// What an ember loses in a frame: 0.05 of full red, once it is stored as a byte.
pub const EMBER_LEVELS: u8 = 13;

/// A cell in the frame of its birth.
pub const NEWBORN: [u8; 4] = [255; 4];

pub fn next(cells: &Texels) -> Texels {
    const AROUND: [(i64, i64); 8] =
        [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
    Grid::from_fn(cells.size(), |x, y| {
        let alive_at =
            |&&(dx, dy): &&(i64, i64)| cells.wrapped(x as i64 + dx, y as i64 + dy)[1] > 127;
        let [ember, green, born, alpha] = cells[(x, y)];
        match (green > 127, AROUND.iter().filter(alive_at).count()) {
            (false, 3) => [255, 255, 255, alpha],
            (true, ..2 | 4..) => [255, 0, born, alpha],
            _ => [ember.saturating_sub(EMBER_LEVELS), green, born, alpha],
        }
    })
}
