//! The notebook's eight scenes, as data for the rule on the CPU and for the fast path. The faithful
//! shaders state the same facts by themselves.

use super::{COEFF, NOISE, ORIGINAL, RAD1, RAD2};
use crate::Size;
use crate::parameter::Parameter;

pub struct Plan {
    pub name: &'static str,
    pub about: &'static str,
    /// Its faithful shader.
    pub shader: &'static str,
    pub size: Size,
    pub parameters: &'static [Parameter],
    /// A cell's side, in points.
    pub cell: u32,
    pub start: Disc,
    /// Frames from one restart to the next.
    pub period: u32,
    pub growth: Growth,
    pub green: Green,
    /// Whether nearby walls take green away.
    pub crowding: bool,
    /// Whether blue shows the nearby walls.
    pub blue: bool,
}

/// The cells that start as wall. Its offset is from the picture's middle.
pub struct Disc {
    pub offset: [f32; 2],
    pub radius: f32,
    pub measure: Measure,
}

/// How a [`Disc`] measures its way to a cell.
pub enum Measure {
    /// In cells, to the cell's centre.
    Cells,
    /// In points, to the centre of the cell's first point.
    Points,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Growth {
    None,
    /// Every cell that touches a wall, once in twenty frames.
    Flood,
    /// Each cell that touches a wall and is the greenest such cell around.
    Greenest,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Green {
    Nowhere,
    Everywhere,
    OnGrid,
}

const fn in_cells(offset: [f32; 2], radius: f32) -> Disc {
    Disc { offset, radius, measure: Measure::Cells }
}

const MAZE: Plan = Plan {
    name: "maze",
    about: "Walls grow along a grid, and keep away from each other",
    shader: "labyrinth/maze.frag",
    size: ORIGINAL.size,
    parameters: &[NOISE],
    cell: 3,
    start: in_cells([0.0, -2.0], 1.0),
    period: 600,
    growth: Growth::Greenest,
    green: Green::OnGrid,
    crowding: true,
    blue: false,
};
const SEED: Plan = Plan {
    name: "seed",
    about: "The first step: one red cell in the middle",
    shader: "labyrinth/seed.frag",
    size: Size::new(1150, 200),
    parameters: &[],
    cell: 10,
    start: Disc { offset: [0.0, 0.0], radius: 5.0, measure: Measure::Points },
    period: 1,
    growth: Growth::None,
    green: Green::Nowhere,
    crowding: false,
    blue: false,
};
const FLOOD: Plan = Plan {
    name: "flood",
    about: "Every cell that touches a red one turns red",
    shader: "labyrinth/flood.frag",
    start: Disc { offset: [-1.0, 0.0], radius: 6.0, measure: Measure::Points },
    period: 300,
    growth: Growth::Flood,
    ..SEED
};
const RANDOM_FIELD: Plan = Plan {
    name: "random-field",
    about: "Each cell gets a random green",
    shader: "labyrinth/random-field.frag",
    size: ORIGINAL.size,
    parameters: &[NOISE],
    start: in_cells([0.5, 0.2], 0.65),
    green: Green::Everywhere,
    ..SEED
};
const RANDOM_GROWTH: Plan = Plan {
    name: "random-growth",
    about: "Only the greenest neighbour of the wall joins it",
    shader: "labyrinth/random-growth.frag",
    parameters: &[RAD2, NOISE],
    start: in_cells([0.5, 0.5], 2.0),
    period: 200,
    growth: Growth::Greenest,
    ..RANDOM_FIELD
};
const GRID: Plan = Plan {
    name: "grid",
    about: "Only cells on a grid's lines are green, so walls follow the lines",
    shader: "labyrinth/grid.frag",
    cell: 5,
    start: in_cells([-1.5, 0.5], 1.0),
    green: Green::OnGrid,
    ..RANDOM_GROWTH
};
const BLUE_FIELD: Plan = Plan {
    name: "blue-field",
    about: "Blue shows how much wall is nearby",
    shader: "labyrinth/blue-field.frag",
    parameters: &[NOISE],
    blue: true,
    ..GRID
};
const TUNABLE: Plan = Plan {
    name: "tunable",
    about: "The maze with its blue field and all three sliders",
    shader: "labyrinth/tunable.frag",
    parameters: &[COEFF, RAD1, RAD2, NOISE],
    start: in_cells([0.0, 5.0], 1.0),
    blue: true,
    ..MAZE
};

/// In the notebook's order.
pub static PLANS: [Plan; 8] =
    [MAZE, SEED, FLOOD, RANDOM_FIELD, RANDOM_GROWTH, GRID, BLUE_FIELD, TUNABLE];
