//! The fast way: a texel a cell, and the two boxes swept as rows and then columns.

mod lit;
mod search;
mod shades;

use self::lit::Lit;
use self::search::Search;
use super::Cells;
use super::plan::Growth;
use super::world::{Action, SIDES, World};
use crate::demos::Frame;
use crate::demos::fast::stencil::{self, Stencil, Tap};
use crate::gl::{Blit, Draw, Gpu, LoadOp, PingPong, Target};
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
    /// Where the cells can be anything but black, after a restart and now. None is anywhere.
    lit_at_start: Option<Lit>,
    lit: Option<Lit>,
}

impl Fast {
    pub fn new(gpu: &Gpu, world: &World) -> Result<Self> {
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
            frontier: Stencil::new(gpu, frontier, world.size(), &taps)?,
            search: searching.then(|| Search::new(gpu, world)).transpose()?,
            blit: Blit::new(gpu)?,
            lit_at_start: Lit::at_start(world),
            lit: None,
        })
    }

    fn current(&self) -> &Target {
        if self.at_start { &self.start } else { self.cells.current() }
    }

    fn grow(&mut self) {
        self.cells.advance(|cells, next| {
            let cells =
                if std::mem::take(&mut self.at_start) { self.start.texture() } else { cells };
            match &self.search {
                None => self.frontier.draw(next, &[cells.into()]),
                Some(search) => {
                    self.frontier.draw(&search.frontier, &[cells.into()]);
                    search.grow(cells, next);
                }
            }
        });
    }
}

impl Cells for Fast {
    fn step(&mut self, world: &World, frame: &Frame) {
        match world.action(frame.index) {
            Action::Rest => {}
            Action::Restart => (self.at_start, self.lit) = (true, self.lit_at_start),
            Action::Grow => {
                self.grow();
                self.lit = self.lit.map(|lit| lit.grown(world.size()));
            }
        }
    }

    fn show(&self, world: &World, target: &Target) {
        let (points, pixels) = (world.points.floats(), target.size().floats());
        let cell = [0, 1].map(|axis| world.plan.cell as f32 * pixels[axis] / points[axis]);
        let how = self.lit.map_or_else(Draw::default, |lit| Draw {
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
        (self.at_start, self.lit) = (false, None);
    }
}
