//! One scene at one size: its cells, its start, its timetable and its rule on the CPU.

use super::plan::{Green, Growth, Measure, Plan};
use super::{COEFF, NOISE, RAD1, RAD2, noise};
use crate::demos::{NoiseSource, Setup};
use crate::gl::Gpu;
use crate::{Grid, Result, Size, Texels};

/// Of every `GRID_PERIOD` rows or columns, the first `GRID_GAP` lie between the grid's lines.
const GRID_PERIOD: u32 = 8;
const GRID_GAP: u32 = 6;
const BLUE_GAIN: f32 = 3.0;
const FLOOD_INTERVAL: u32 = 20;
/// A cell this close to the rim of the start may fall on either side of it on a GPU.
const RIM_DOUBT: f32 = 0.002;
pub const SIDES: [(&str, [i32; 2]); 4] =
    [("east", [1, 0]), ("north", [0, 1]), ("west", [-1, 0]), ("south", [0, -1])];

pub type Cell = (u32, u32);

/// What a frame does.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Restart,
    Rest,
    Grow,
}

pub struct World {
    pub plan: &'static Plan,
    /// The picture's size, in points.
    pub points: Size,
    pub noise: Grid<u32>,
    pub shader_noise: bool,
    pub start: Vec<Cell>,
    /// Whether the original's own test for a start cell gives `start`, however a GPU rounds it.
    pub start_is_the_originals: bool,
    pub crowd_radius: i32,
    /// How far the search for the greenest cell goes, along x and y.
    pub reach: [i32; 2],
    coeff: f32,
}

impl World {
    pub fn new(gpu: &Gpu, setup: &Setup, plan: &'static Plan) -> Result<Self> {
        let size = setup.size.map(|points| points.div_ceil(plan.cell));
        gpu.capabilities().check_size(size)?;
        // Round a tiny torus a cell would meet itself, and lose the tie for ever.
        let reach = |side: u32| (setup.values.number(&RAD2) as i32).min(side as i32 - 1);
        let mut world = Self {
            plan,
            points: setup.size,
            noise: noise::field(gpu, setup, size)?,
            shader_noise: setup.values.choice(&NOISE) == Some(NoiseSource::Shader),
            start: Vec::new(),
            start_is_the_originals: false,
            crowd_radius: setup.values.number(&RAD1) as i32,
            reach: [reach(size.width), reach(size.height)],
            coeff: setup.values.number(&COEFF) as f32,
        };
        world.start = world.nearest_fertile(world.disc_or_nearest());
        world.start_is_the_originals =
            [-RIM_DOUBT, RIM_DOUBT].iter().all(|&margin| world.disc(margin) == world.start);
        Ok(world)
    }

    /// In cells.
    pub fn size(&self) -> Size {
        self.noise.size()
    }

    /// In points: the picture, rounded up to whole cells.
    pub fn canvas(&self) -> Size {
        self.size().map(|cells| cells * self.plan.cell)
    }

    /// The part of the canvas that a picture of `pixels` shows, as texture coordinates.
    pub fn crop(&self, pixels: Size) -> [f32; 4] {
        let (points, canvas, pixels) =
            (self.points.floats(), self.canvas().floats(), pixels.floats());
        let [width, height] = [0, 1].map(|axis| points[axis] / canvas[axis]);
        // At scale 1.5 a pixel's centre can lie on a cell's edge. A shift of a 64th of a pixel
        // puts it in the same cell on every GPU.
        [width / pixels[0] / 64.0, height / pixels[1] / 64.0, width, height]
    }

    /// The notebook's number for `frame`. The flood works it out from a 32-bit time, and so slips
    /// now and then.
    pub fn count(&self, frame: u32) -> u32 {
        match self.plan.growth {
            Growth::Flood => ((0.01 * f64::from(frame)) as f32 * 100.0) as u32,
            Growth::None | Growth::Greenest => frame,
        }
    }

    pub fn action(&self, frame: u32) -> Action {
        let (count, flooding) = (self.count(frame), self.plan.growth == Growth::Flood);
        if count.is_multiple_of(self.plan.period) {
            Action::Restart
        } else if flooding && !count.is_multiple_of(FLOOD_INTERVAL) {
            Action::Rest
        } else {
            Action::Grow
        }
    }

    /// The most that the original's shader reads.
    pub fn fetches_a_pixel(&self) -> u32 {
        let searched = self.reach.iter().map(|&reach| 2 * reach as u32 + 1).product::<u32>();
        if self.plan.growth == Growth::Greenest { self.box_area() + 5 * searched } else { 6 }
    }

    /// How far walls are counted: nowhere, in a scene that has no use for the count.
    pub fn counted_radius(&self) -> i32 {
        if self.plan.crowding || self.plan.blue { self.crowd_radius } else { -1 }
    }

    /// How many cells the box around one holds.
    pub fn box_area(&self) -> u32 {
        (2 * self.crowd_radius as u32 + 1).pow(2)
    }

    pub fn is_green(&self, (x, y): Cell) -> bool {
        self.plan.green != Green::Nowhere
            && (x % GRID_PERIOD).max(y % GRID_PERIOD) >= self.grid_gap()
    }

    /// The level of a green cell with `walls` nearby, before it is clamped to a byte.
    pub fn green_level(&self, noise: u32, walls: u32) -> i32 {
        level(noise::random(noise) - self.share(walls) * self.coeff)
    }

    pub fn blue(&self, walls: u32) -> u8 {
        byte(level(self.share(walls) * BLUE_GAIN))
    }

    pub fn start_state(&self) -> Texels {
        let mut cells = Grid::from_fn(self.size(), |x, y| [0, self.green((x, y), 0), 0, 255]);
        self.start.iter().for_each(|&cell| cells[cell][0] = 255);
        cells
    }

    /// The state after `frame`, in the plainest way.
    pub fn next(&self, frame: u32, cells: &Texels) -> Texels {
        match self.action(frame) {
            Action::Restart => self.start_state(),
            Action::Rest => cells.clone(),
            Action::Grow => self.grown(cells),
        }
    }

    fn grown(&self, cells: &Texels) -> Texels {
        let is_wall = |cell| cells[cell][0] == 255;
        let frontier = Grid::from_fn(self.size(), |x, y| {
            let touches = !is_wall((x, y)) && self.sides((x, y)).into_iter().any(is_wall);
            touches.then_some(cells[(x, y)][1])
        });
        let nearby = self.walls_nearby(cells);
        Grid::from_fn(self.size(), |x, y| {
            let [mut red, mut green, mut blue, alpha] = cells[(x, y)];
            let loses_to = |own: u8, [dx, dy]: [i32; 2]| {
                let rival = frontier[self.moved((x, y), [dx, dy])].unwrap_or(0);
                rival > own || rival == own && (dy, dx) < (0, 0)
            };
            let wins = |own| own > 0 && !offsets(self.reach).any(|offset| loses_to(own, offset));
            if frontier[(x, y)].is_some_and(|own| self.plan.growth == Growth::Flood || wins(own)) {
                red = 255;
            }
            let walls = nearby[(x, y)];
            if self.plan.crowding {
                green = self.green((x, y), walls);
            }
            if self.plan.blue {
                blue = self.blue(walls);
            }
            [red, green, blue, alpha]
        })
    }

    /// How many walls the box around each cell holds.
    pub fn walls_nearby(&self, cells: &Texels) -> Grid<u32> {
        let is_wall = |cell| cells[cell][0] == 255;
        let line = || -self.counted_radius()..=self.counted_radius();
        let in_row = Grid::from_fn(self.size(), |x, y| {
            line().filter(|&dx| is_wall(self.moved((x, y), [dx, 0]))).count() as u32
        });
        Grid::from_fn(self.size(), |x, y| {
            line().map(|dy| in_row[self.moved((x, y), [0, dy])]).sum()
        })
    }

    fn grid_gap(&self) -> u32 {
        if self.plan.green == Green::OnGrid { GRID_GAP } else { 0 }
    }

    fn share(&self, walls: u32) -> f32 {
        walls as f32 / self.box_area() as f32
    }

    fn green(&self, cell: Cell, walls: u32) -> u8 {
        if self.is_green(cell) { byte(self.green_level(self.noise[cell], walls)) } else { 0 }
    }

    fn moved(&self, (x, y): Cell, [dx, dy]: [i32; 2]) -> Cell {
        self.size().wrap(i64::from(x) + i64::from(dx), i64::from(y) + i64::from(dy))
    }

    pub fn sides(&self, cell: Cell) -> [Cell; 4] {
        SIDES.map(|(_, offset)| self.moved(cell, offset))
    }

    /// From a cell to the middle of the start, as the original measures it.
    fn distance_to_start(&self, (x, y): Cell) -> f32 {
        let (disc, side) = (&self.plan.start, self.plan.cell as f32);
        let away = |index: u32, axis: usize| {
            let middle = self.points.floats()[axis] / 2.0;
            match disc.measure {
                Measure::Cells => index as f32 + 0.5 - disc.offset[axis] - middle / side,
                Measure::Points => index as f32 * side + 0.5 - disc.offset[axis] - middle,
            }
        };
        (away(x, 0).powi(2) + away(y, 1).powi(2)).sqrt()
    }

    /// The original's start, with `margin` added to its radius.
    fn disc(&self, margin: f32) -> Vec<Cell> {
        let radius = self.plan.start.radius + margin;
        self.size().positions().filter(|&cell| self.distance_to_start(cell) <= radius).collect()
    }

    /// The original's start or, where that is empty, the cell nearest to it.
    fn disc_or_nearest(&self) -> Vec<Cell> {
        let inside = self.disc(0.0);
        if inside.is_empty() {
            let nearer = |&a: &Cell, &b: &Cell| {
                self.distance_to_start(a).total_cmp(&self.distance_to_start(b))
            };
            return Vec::from_iter(self.size().positions().min_by(nearer));
        }
        inside
    }

    /// `start`, moved as little as it takes to touch a green cell.
    fn nearest_fertile(&self, start: Vec<Cell>) -> Vec<Cell> {
        let can_grow = |walls: &Vec<Cell>| {
            let mut touched = walls.iter().flat_map(|&wall| self.sides(wall));
            touched.any(|cell| self.is_green(cell) && !walls.contains(&cell))
        };
        let mut shifts: Vec<_> = offsets([GRID_PERIOD as i32; 2]).collect();
        shifts.sort_by_key(|[dx, dy]| dx * dx + dy * dy);
        let shifted = |shift| start.iter().map(|&cell| self.moved(cell, shift)).collect();
        shifts.into_iter().map(shifted).find(can_grow).unwrap_or(start)
    }
}

/// Every offset in a box, in scan order.
fn offsets([reach_x, reach_y]: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    (-reach_y..=reach_y).flat_map(move |dy| (-reach_x..=reach_x).map(move |dx| [dx, dy]))
}

fn level(channel: f32) -> i32 {
    (channel * 255.0 + 0.5).floor() as i32
}

fn byte(level: i32) -> u8 {
    level.clamp(0, 255) as u8
}
