//! The rule's fractions as byte tables, so that a half float gets the 32-bit result exactly.
//!
//! A cell's green is its level with no wall nearby, less a drop that depends on the count of walls
//! and on how its own fraction rounds. Cells that round alike for every count share a row of drops.

use std::collections::HashMap;

use crate::demos::labyrinth::world::World;
use crate::{Grid, Size, Texels};

/// No random value is below a half.
pub const LEAST_GREEN: i32 = 128;
/// What two channels add up to: enough to darken any cell.
const FULL_DROP: i32 = 510;

pub struct Shades {
    /// For each cell: its level above [`LEAST_GREEN`], then its row's high and low byte.
    pub appeal: Texels,
    /// For each count of walls (x) and row (y): the drop as red plus green, and the blue.
    pub table: Texels,
}

impl Shades {
    pub fn new(world: &World) -> Self {
        // Past a drop that darkens the greenest cell, rounding no longer matters.
        let greenest = world.noise.values().iter().copied().max().unwrap_or(0);
        let counts =
            (0..=world.box_area()).take_while(|&walls| world.green_level(greenest, walls) >= 0);
        let counts = 0..counts.count() as u32;

        // Row 0 is for the cells that are never green.
        let mut rows = HashMap::from([(Vec::new(), 0)]);
        let mut known = HashMap::new();
        let appeal = Grid::from_fn(world.size(), |x, y| {
            if !world.is_green((x, y)) {
                return [0; 4];
            }
            *known.entry(world.noise[(x, y)]).or_insert_with_key(|&noise| {
                let clear = world.green_level(noise, 0);
                let drops = counts.clone().map(|walls| clear - world.green_level(noise, walls));
                let unused = rows.len() as u16;
                let [high, low] = rows.entry(drops.collect()).or_insert(unused).to_be_bytes();
                [(clear - LEAST_GREEN) as u8, high, low, 0]
            })
        });

        // Sides of powers of two keep the coordinates exact in a half float.
        let size = Size::new(world.box_area() + 1, rows.len() as u32).map(u32::next_power_of_two);
        let mut table = Grid::filled(size, [0; 4]);
        for (drops, row) in rows {
            for walls in 0..=world.box_area() {
                let drop = drops.get(walls as usize).map_or(FULL_DROP, |&drop| drop.min(FULL_DROP));
                let halves = [drop / 2, drop - drop / 2].map(|half| half as u8);
                table[(walls, row.into())] = [halves[0], halves[1], world.blue(walls), 0];
            }
        }
        Self { appeal, table }
    }
}
