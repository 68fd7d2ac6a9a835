//! Yaroslav Sergienko's breakdown, on regl, of Ivan Dianov's labyrinth shader.

mod diagram;
mod faithful;
mod fast;
pub(super) mod lessons;
mod noise;
mod noise_free;
mod plan;
mod world;

use strum::VariantNames;

use self::plan::{Growth, PLANS, Plan};
use self::world::World;
use super::scene::Original;
use super::{Demo, Frame, NoiseFreeChecks, NoiseSource, Path, Scene, Setup, check_state_size};
use crate::gl::{Gpu, Surface};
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
        let scene = Scene { size: plan.size, ..scene.ported_in(&[plan.shader, faithful::CANVAS]) };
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
trait Cells {
    fn step(&mut self, world: &World, frame: &Frame);
    fn show(&self, world: &World, target: &Surface);
    /// A texel a cell.
    fn state(&self) -> Result<Texels>;
    fn restore(&mut self, state: &Texels);
}

struct Labyrinth {
    world: World,
    cells: Box<dyn Cells>,
}

impl Labyrinth {
    fn build(gpu: &Gpu, setup: &Setup, plan: &'static Plan) -> Result<Box<dyn Demo>> {
        let world = World::new(gpu, setup, plan)?;
        let cells: Box<dyn Cells> = match setup.path {
            Path::Faithful => Box::new(faithful::Faithful::new(gpu, setup, &world)?),
            Path::Fast => Box::new(fast::Fast::new(gpu, &setup.compiler, &world)?),
        };
        Ok(Box::new(Self { world, cells }))
    }
}

impl Demo for Labyrinth {
    fn step(&mut self, frame: &Frame) {
        self.cells.step(&self.world, frame);
    }

    fn draw(&self, _: &Frame, target: &Surface) {
        self.cells.show(&self.world, target);
    }

    fn remembers(&self, _: &Parameter) -> bool {
        true
    }

    fn state(&self) -> Result<Option<Texels>> {
        self.cells.state().map(Some)
    }

    fn restore(&mut self, state: &Texels) -> Result<()> {
        check_state_size(state, self.world.size())?;
        self.cells.restore(state);
        Ok(())
    }

    fn noise_free_checks(&self) -> Option<&dyn NoiseFreeChecks> {
        Some(&self.world)
    }

    fn rule(&self, frame: &Frame, before: &Texels) -> Option<Texels> {
        Some(self.world.next(frame.index, before))
    }
}
