//! The fast way: a texel a cell, and the two boxes swept as rows and then columns.

use super::Stepper;
use super::plan::Growth;
use super::shades::{LEAST_GREEN, Shades};
use super::world::{Action, SIDES, World};
use crate::demos::stencil::{self, MAX_TAPS, Stencil, Tap};
use crate::gl::{Gpu, PingPong, ProgramDescriptor, Target, Texture};
use crate::{Result, Texels};

/// The farthest that one pass reads.
const NEAR: i32 = (MAX_TAPS as i32 - 1) / 2;

pub struct PerCell {
    cells: PingPong,
    start: Target,
    /// Whether `start` stands in for `cells`, which spares a restart its copy.
    at_start: bool,
    frontier: Stencil,
    /// None where the frontier's pass is the whole step.
    search: Option<Search>,
}

struct Search {
    frontier: Target,
    rows: Target,
    along_rows: Sweep,
    along_columns: Sweep,
    appeal: Texture,
    shades: Texture,
}

/// One direction's passes.
struct Sweep {
    near: Stencil,
    /// The cells that are too far for `near`, if there are any.
    outskirts: Option<(Stencil, Target)>,
}

impl PerCell {
    pub fn new(gpu: &Gpu, world: &World) -> Result<Self> {
        let start = world.start_state();
        let frontier =
            world.describe(stencil::descriptor("labyrinth/frontier.frag")).uniforms(&["cells"]);
        let taps = SIDES.into_iter().chain([("here", [0, 0])]);
        let taps: Vec<Tap> = taps.map(|(name, offset)| (name.into(), offset)).collect();
        let searching = world.plan.growth == Growth::Greenest;
        Ok(Self {
            cells: PingPong::new(gpu, &start)?,
            start: Target::holding(gpu, &start)?,
            at_start: true,
            frontier: Stencil::new(gpu, frontier, world.size(), &taps)?,
            search: searching.then(|| Search::new(gpu, world)).transpose()?,
        })
    }
}

impl Stepper for PerCell {
    fn step(&mut self, action: Action) {
        match action {
            Action::Rest => {}
            Action::Restart => self.at_start = true,
            Action::Grow => self.cells.advance(|cells, next| {
                let cells =
                    if std::mem::take(&mut self.at_start) { self.start.texture() } else { cells };
                match &self.search {
                    None => self.frontier.draw(next, &[cells.into()]),
                    Some(search) => {
                        self.frontier.draw(&search.frontier, &[cells.into()]);
                        search.grow(cells, next);
                    }
                }
            }),
        }
    }

    fn cells(&self) -> &Target {
        if self.at_start { &self.start } else { self.cells.current() }
    }

    fn restore(&mut self, state: &Texels) {
        self.cells.current().texture().write((0, 0), state);
        self.at_start = false;
    }
}

impl Search {
    fn new(gpu: &Gpu, world: &World) -> Result<Self> {
        let shades = Shades::new(world);
        let [across, up] = shades.table.size().floats().map(f32::recip);
        let rows =
            stencil::descriptor("labyrinth/sweep.frag").uniforms(&["summaries", "outskirts"]);
        let columns = stencil::descriptor("labyrinth/grow.frag")
            .number("LEAST_GREEN", LEAST_GREEN)
            .define("SHADE_TEXEL", format_args!("vec2({across:?}, {up:?})"))
            .uniforms(&["summaries", "outskirts", "cells", "appeal", "shades"]);
        Ok(Self {
            frontier: Target::new(gpu, world.size())?,
            rows: Target::new(gpu, world.size())?,
            along_rows: Sweep::new(gpu, world, 0, rows)?,
            along_columns: Sweep::new(gpu, world, 1, columns)?,
            appeal: Texture::new(gpu, &shades.appeal)?,
            shades: Texture::new(gpu, &shades.table)?,
        })
    }

    fn grow(&self, cells: &Texture, next: &Target) {
        let (frontier, rows) = (self.frontier.texture(), self.rows.texture());
        let outskirts = self.along_rows.sweep_outskirts(frontier);
        self.along_rows.near.draw(&self.rows, &[frontier.into(), outskirts.into()]);
        let outskirts = self.along_columns.sweep_outskirts(rows);
        let uniforms = [rows, outskirts, cells, &self.appeal, &self.shades].map(Into::into);
        self.along_columns.near.draw(next, &uniforms);
    }
}

impl Sweep {
    fn new(gpu: &Gpu, world: &World, axis: usize, near: ProgramDescriptor) -> Result<Self> {
        let radius = world.reach[axis].max(world.counted_radius());
        let tap = |away: i32| {
            let name = if away == 0 { "here".into() } else { format!("at{}", away + radius) };
            (name, if axis == 0 { [away, 0] } else { [0, away] })
        };
        let (inner, outer): (Vec<Tap>, Vec<Tap>) =
            (-radius..=radius).map(tap).partition(|(_, offset)| offset[axis].abs() <= NEAR);
        let pass = |descriptor, taps: &[Tap], has_outskirts| {
            let descriptor = world.describe(descriptor).number("REACH", world.reach[axis]);
            Stencil::new(gpu, descriptor.flag("HAS_OUTSKIRTS", has_outskirts), world.size(), taps)
        };
        let mut outskirts = None;
        if !outer.is_empty() {
            let descriptor = stencil::descriptor("labyrinth/sweep.frag").uniforms(&["summaries"]);
            outskirts = Some((pass(descriptor, &outer, false)?, Target::new(gpu, world.size())?));
        }
        Ok(Self { near: pass(near, &inner, outskirts.is_some())?, outskirts })
    }

    /// The near pass's second texture, which it ignores where there are no outskirts.
    fn sweep_outskirts<'a>(&'a self, summaries: &'a Texture) -> &'a Texture {
        let Some((pass, target)) = &self.outskirts else { return summaries };
        pass.draw(target, &[summaries.into()]);
        target.texture()
    }
}
