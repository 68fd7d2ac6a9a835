//! The fast way: a texel a cell, and the two boxes swept as rows and then columns.

mod reach;
mod search;
mod shades;

use self::reach::Reach;
use self::search::Search;
use super::Cells;
use super::plan::{Green, Growth};
use super::world::{Action, SIDES, World};
use crate::demos::Frame;
use crate::demos::fast::stencil::{self, Stencil, Tap};
use crate::gl::{Blit, Compiler, Draw, Gpu, LoadOp, PingPong, Surface, Target};
use crate::{Result, Texels};

pub struct Fast {
    cells: PingPong,
    start: Target,
    /// Whether `start` stands in for `cells`, which spares a restart its copy.
    at_start: bool,
    frontier: Stencil,
    /// None where the frontier's pass is the whole step.
    search: Option<Search>,
    blit: Blit,
    /// Where there can be walls. None is anywhere.
    reach: Option<Reach>,
    /// Since the last restart.
    steps: u32,
}

impl Fast {
    pub fn new(gpu: &Gpu, compiler: &Compiler, world: &World) -> Result<Self> {
        let start = world.start_state();
        let frontier = stencil::descriptor("labyrinth/fast/frontier.frag")
            .flag("FLOOD", world.plan.growth == Growth::Flood)
            .uniforms(&["cells"]);
        let taps = SIDES.into_iter().chain([("here", [0, 0])]);
        let taps: Vec<Tap> = taps.map(|(name, offset)| (name.into(), offset)).collect();
        let searching = world.plan.growth == Growth::Greenest;
        Ok(Self {
            cells: PingPong::new(gpu, &start)?,
            start: Target::holding(gpu, &start)?,
            at_start: true,
            frontier: Stencil::new(gpu, compiler, frontier, world.size(), &taps)?,
            search: searching.then(|| Search::new(gpu, compiler, world)).transpose()?,
            blit: Blit::new(gpu, compiler)?,
            reach: None,
            steps: 0,
        })
    }

    fn current(&self) -> &Target {
        if self.at_start { &self.start } else { self.cells.current() }
    }

    fn grow(&mut self, world: &World) {
        // A wall's effect goes as far as the boxes do, from the frontier beside it.
        let margin = world.reach.into_iter().fold(world.counted_radius(), i32::max) as u32 + 1;
        let changing = self.reach.map(|reach| reach.grown(margin, world.size()).cells());
        // The first two steps fill both targets, so later ones can leave the rest as it is.
        let part = changing.filter(|&(_, size)| self.steps >= 2 && size != world.size());
        self.reach = self.reach.map(|reach| reach.grown(1, world.size()));
        self.steps += 1;
        self.cells.advance(|cells, next| {
            let cells =
                if std::mem::take(&mut self.at_start) { self.start.texture() } else { cells };
            match &self.search {
                None => self.frontier.draw(next, part, &[cells.into()]),
                Some(search) => {
                    self.frontier.draw(&search.frontier, part, &[cells.into()]);
                    search.grow(cells, next, part);
                }
            }
        });
    }
}

impl Cells for Fast {
    fn step(&mut self, world: &World, frame: &Frame) {
        match world.action(frame.index) {
            Action::Rest => {}
            Action::Restart => {
                (self.at_start, self.reach, self.steps) = (true, Reach::at_start(world), 0)
            }
            Action::Grow => self.grow(world),
        }
    }

    fn show(&self, world: &World, target: &Surface) {
        let (points, pixels) = (world.points.floats(), target.size().floats());
        let cell = [0, 1].map(|axis| world.plan.cell as f32 * pixels[axis] / points[axis]);
        let lit = self.reach.filter(|_| world.plan.green == Green::Nowhere);
        let how = lit.map_or_else(Draw::default, |lit| Draw {
            load: LoadOp::Clear([0.0, 0.0, 0.0, 1.0]),
            only_part: Some(lit.pixels(cell, target.size())),
            ..Draw::default()
        });
        self.blit.crop_with(how, self.current().texture(), world.crop(target.size()), target);
    }

    fn state(&self) -> Result<Texels> {
        self.current().read()
    }

    fn restore(&mut self, state: &Texels) {
        self.cells.current().texture().write((0, 0), state);
        (self.at_start, self.reach) = (false, None);
    }
}
