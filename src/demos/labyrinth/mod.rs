//! Yaroslav Sergienko's breakdown, on regl, of Ivan Dianov's labyrinth shader.

mod diagram;
mod faithful;
mod fast;
mod lit;
mod noise;
mod noise_free;
mod plan;
mod shades;
mod world;

use strum::VariantNames;

use self::lit::Lit;
use self::plan::{Growth, PLANS, Plan};
use self::world::{Action, World};
use super::scene::Original;
use super::{Demo, Frame, NoiseFreeChecks, NoiseSource, Path, Scene, Setup, check_state_size};
use crate::gl::{Blit, Draw, Gpu, LoadOp, Target};
use crate::parameter::{Change, FileKind, Kind, Parameter, Value};
use crate::tolerance::{Tolerance, Tolerances};
use crate::{Result, Size, Texels};

const ORIGINAL: Original = Original {
    demo: "labyrinth",
    credit: "Yaroslav Sergienko's breakdown of Ivan Dianov's shader",
    size: Size::new(1152, 300),
    random_draws: 0,
};

const COEFF: Parameter = Parameter::new(
    "coeff",
    "how strongly nearby walls keep a cell from growing",
    Kind::Number { min: 0.0, max: 10.0, step: 0.1 },
    Value::Number(4.5),
    Change::Recompiles,
);
const RAD1: Parameter = Parameter::new(
    "rad1",
    "how many cells away a wall counts as nearby",
    Kind::Whole { min: 1, max: 10 },
    Value::Whole(5),
    Change::Recompiles,
);
const RAD2: Parameter = Parameter::new(
    "rad2",
    "how many cells away a greener cell takes the turn",
    Kind::Whole { min: 1, max: 10 },
    Value::Whole(4),
    Change::Recompiles,
);
const NOISE: Parameter = Parameter::new(
    "noise",
    "the random field: the recorded one, this driver's hash, or a PNG",
    Kind::Choice { options: NoiseSource::VARIANTS, file: Some(FileKind::Picture) },
    Value::Word("host"),
    Change::Restarts,
);

pub fn scenes() -> Vec<Scene> {
    let scene = |plan: &'static Plan| {
        let build = move |gpu: &Gpu, setup: &Setup| Labyrinth::build(gpu, setup, plan);
        let scene = ORIGINAL.scene(plan.name, plan.about, build).offering(plan.parameters);
        let scene = Scene { size: plan.size, ..scene };
        if plan.growth == Growth::None { scene } else { scene.animated(plan.period * 3 / 4) }
    };
    let mut scenes: Vec<_> = PLANS.iter().map(scene).collect();
    // In the notebook, a diagram leads up to each of the last two shaders.
    scenes.insert(scenes.len() - 2, diagram::blue());
    scenes.insert(scenes.len() - 1, diagram::green());
    // Red is the wall. A green that is halfway between two levels may round either way.
    let tolerances =
        |_: &_| Tolerances::always(Tolerance { levels: [0, 1, 1], ..Tolerance::EXACT });
    scenes.into_iter().map(|scene| scene.within(tolerances)).collect()
}

/// What differs between the paths.
trait Stepper {
    fn step(&mut self, action: Action);
    /// A texel a cell.
    fn cells(&self) -> &Target;
    fn restore(&mut self, state: &Texels);
}

struct Labyrinth {
    world: World,
    stepper: Box<dyn Stepper>,
    blit: Blit,
    /// The part of the world that the picture shows.
    crop: [f32; 4],
    /// A cell's sides, in pixels.
    cell: [f32; 2],
    /// Where the cells can be anything but black, after a restart and now. None is anywhere.
    lit_at_start: Option<Lit>,
    lit: Option<Lit>,
}

impl Labyrinth {
    fn build(gpu: &Gpu, setup: &Setup, plan: &'static Plan) -> Result<Box<dyn Demo>> {
        let world = World::new(gpu, setup, plan)?;
        let stepper: Box<dyn Stepper> = match setup.path {
            Path::Faithful => Box::new(faithful::PerPixel::new(gpu, &world)?),
            Path::Fast => Box::new(fast::PerCell::new(gpu, &world)?),
        };
        let (points, pixels) = (setup.size.floats(), setup.pixels().floats());
        let whole = world.size().map(|cells| cells * plan.cell).floats();
        let [width, height] = [0, 1].map(|axis| points[axis] / whole[axis]);
        // At scale 1.5 a pixel's centre can lie on a cell's edge: tip it the same way everywhere.
        let crop = [width / pixels[0] / 64.0, height / pixels[1] / 64.0, width, height];
        let cell = [0, 1].map(|axis| plan.cell as f32 * pixels[axis] / points[axis]);
        let lit_at_start = Lit::at_start(&world).filter(|_| setup.path == Path::Fast);
        Ok(Box::new(Self {
            world,
            stepper,
            blit: Blit::new(gpu)?,
            crop,
            cell,
            lit_at_start,
            lit: None,
        }))
    }
}

impl Demo for Labyrinth {
    fn step(&mut self, frame: &Frame) {
        let action = self.world.action(frame.index);
        self.stepper.step(action);
        self.lit = match action {
            Action::Restart => self.lit_at_start,
            Action::Rest => self.lit,
            Action::Grow => self.lit.map(|lit| lit.grown(self.world.size())),
        };
    }

    fn draw(&self, _: &Frame, target: &Target) {
        let how = self.lit.map_or_else(Draw::default, |lit| Draw {
            load: LoadOp::Clear([0.0, 0.0, 0.0, 1.0]),
            only_part: Some(lit.pixels(self.cell, target.size())),
            ..Draw::default()
        });
        self.blit.crop_with(how, self.stepper.cells().texture(), self.crop, target);
    }

    fn remembers(&self, _: &Parameter) -> bool {
        true
    }

    fn state(&self) -> Result<Option<Texels>> {
        self.stepper.cells().read().map(Some)
    }

    fn restore(&mut self, state: &Texels) -> Result<()> {
        check_state_size(state, self.world.size())?;
        self.stepper.restore(state);
        self.lit = None;
        Ok(())
    }

    fn noise_free_checks(&self) -> Option<&dyn NoiseFreeChecks> {
        Some(&self.world)
    }

    fn rule(&self, frame: &Frame, before: &Texels) -> Option<Texels> {
        Some(self.world.next(frame.index, before))
    }
}
