//! A labyrinth from another GPU has other noise, and so other walls. This checks the rest.

use super::world::{Cell, World};
use crate::demos::NoiseFreeChecks;
use crate::{Grid, Picture, Texels};

/// The least and the most that the random field holds.
const NOISE_ENDS: [u32; 2] = [0, 1 << 23];
/// A green this far from ours comes from other noise, and not from rounding or lost bits.
const OTHER_GREEN: i32 = 8;
/// With fewer green cells than this, chance decides how their levels are spread.
const FEWEST_SAMPLES: usize = 400;

impl NoiseFreeChecks for World {
    fn cells_in(&self, picture: &Picture) -> Texels {
        let middle = |cell: u32, points: u32, pixels: u32| {
            let [first, end] = [cell, cell + 1].map(|edge| (edge * self.plan.cell).min(points));
            (u64::from(first + end) * u64::from(pixels) / u64::from(2 * points)) as u32
        };
        let (width, height) = picture.dimensions();
        Grid::from_fn(self.size(), |x, y| {
            let (x, y) =
                (middle(x, self.points.width, width), middle(y, self.points.height, height));
            let [red, green, blue] = picture[(x, height - 1 - y)].0;
            [if red > 127 { 255 } else { 0 }, green, blue, 255]
        })
    }

    fn has_other_noise(&self, cells: &Texels) -> bool {
        let nearby = self.walls_nearby(cells);
        let lit = || self.size().positions().filter(|&at| self.is_green(at) && cells[at][1] > 0);
        let departs = |&at: &Cell| {
            // Green was worked out before the last step, which may have added a wall or two.
            let [darkest, brightest] = [nearby[at], nearby[at].saturating_sub(2)]
                .map(|walls| self.shaded(self.noise[at], walls));
            !(darkest - OTHER_GREEN..=brightest + OTHER_GREEN).contains(&cells[at][1].into())
        };
        10 * lit().filter(departs).count() > lit().count()
    }

    fn flaw(&self, cells: &Texels, slack: u8) -> Option<String> {
        let nearby = self.walls_nearby(cells);
        (self.wall_flaw(cells))
            .or_else(|| self.colour_flaw(cells, &nearby, slack.into()))
            .or_else(|| self.spread_flaw(cells, &nearby))
    }

    fn growth_flaw(&self, cells: &Texels, ours: &Texels) -> Option<String> {
        let [found, usual] = [cells, ours].map(|cells| walls(cells).count());
        let [grown, ours] =
            [found, usual].map(|count| count.saturating_sub(self.start.len()) as f64);
        // On other fields a young maze has from a third to one and a half times our walls. The
        // fuller the grid, the less chance counts.
        let room = self.size().positions().filter(|&at| self.is_green(at)).count() as f64;
        let least = (0.15 + 0.7 * ours / room) * ours;
        let most = (2.0 - ours / room) * ours + 10.0 * ours.sqrt();
        (!(least..=most).contains(&grown))
            .then(|| format!("it has {found} wall cells, where this frame has about {usual}"))
    }
}

impl World {
    /// Walls grow from the start, a neighbour at a time, and only on green cells.
    fn wall_flaw(&self, cells: &Texels) -> Option<String> {
        if let Some(at) = self.start.iter().find(|&&at| cells[at][0] == 0) {
            return Some(format!("its start, cell {at:?}, is no wall"));
        }
        if let Some(at) = walls(cells).find(|at| !self.is_green(*at) && !self.start.contains(at)) {
            return Some(format!("the wall at cell {at:?} is off the grid"));
        }
        let (mut unreached, mut next) = (cells.clone(), self.start.clone());
        while let Some(at) = next.pop() {
            if std::mem::take(&mut unreached[at][0]) > 0 {
                next.extend(self.sides(at));
            }
        }
        let stray = walls(&unreached).next()?;
        Some(format!("the wall at cell {stray:?} is not joined to the start"))
    }

    /// Green and blue follow the walls nearby, as they were before the last step.
    fn colour_flaw(&self, cells: &Texels, nearby: &Grid<u32>, slack: i32) -> Option<String> {
        // The walls of one step lie out of each other's reach, so a box holds only so many.
        let side = 2 * self.crowd_radius as u32 + 1;
        let newest: u32 = self.reach.map(|reach| side.div_ceil(reach as u32 + 1)).iter().product();
        // A restart paints green and blue as if there were no walls.
        let is_restart = walls(cells).count() == self.start.len();
        self.size().positions().find_map(|at| {
            let (most, least) = (nearby[at], nearby[at].saturating_sub(newest));
            let least = if is_restart { 0 } else { least };
            let greens = [self.shaded(NOISE_ENDS[0], most), self.shaded(NOISE_ENDS[1], least)];
            let blues = [least, most].map(|walls| self.blue(walls).into());
            let channels = [
                ("green", cells[at][1], if self.is_green(at) { greens } else { [0; 2] }),
                ("blue", cells[at][2], if self.plan.blue { blues } else { [0; 2] }),
            ];
            let (name, level, [low, high]) =
                channels.into_iter().find(|(_, level, [low, high])| {
                    !(low - slack..=high + slack).contains(&i32::from(*level))
                })?;
            Some(format!(
                "the {name} of cell {at:?} is {level}, where the rule gives {low} to {high}"
            ))
        })
    }

    /// Where no wall darkens them, random greens fill the upper half of the range evenly.
    fn spread_flaw(&self, cells: &Texels, nearby: &Grid<u32>) -> Option<String> {
        let is_clear = |&at: &Cell| self.is_green(at) && (nearby[at] == 0 || !self.plan.crowding);
        let mut counts = [0_usize; 128];
        for at in self.size().positions().filter(is_clear) {
            counts[usize::from(cells[at][1].saturating_sub(128))] += 1;
        }
        let all: usize = counts.iter().sum();
        let is_even = counts.chunks(32).all(|quarter| 8 * quarter.iter().sum::<usize>() > all);
        let levels = counts.iter().filter(|&&count| count > 0).count();
        (all >= FEWEST_SAMPLES && (!is_even || levels < 96))
            .then(|| format!("its greens are no even noise: they use {levels} of 128 levels"))
    }

    /// The green of a cell with this noise and this many walls nearby.
    fn shaded(&self, noise: u32, walls: u32) -> i32 {
        self.green_level(noise, if self.plan.crowding { walls } else { 0 }).max(0)
    }
}

fn walls(cells: &Texels) -> impl Iterator<Item = Cell> {
    cells.size().positions().filter(|&at| cells[at][0] == 255)
}
