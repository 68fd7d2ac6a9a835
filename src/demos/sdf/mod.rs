//! Claudio Esperança's "Shadertoy style drawing", in Guilherme Goldman's fork.

mod faithful;
mod fast;
pub(super) mod lessons;

use super::scene::Original;
use super::{Demo, Frame, Path, Scene, Setup};
use crate::gl::{Gpu, Mesh, Program, Surface};
use crate::parameter::{Change, Kind, Parameter, Value, Values};
use crate::tolerance::{Tolerance, Tolerances};
use crate::{Result, Size};

const ORIGINAL: Original = Original {
    demo: "sdf",
    credit: "Claudio Esperança's notebook and Guilherme Goldman's fork, after Inigo Quilez",
    size: Size::new(1024, 768),
    random_draws: 0,
};
const SHAPES: [(&str, &str); 7] = [
    ("misterio", "Two crossed strokes, cut by a circle"),
    ("circle", "The distance to a circle"),
    ("box", "The distance to a box"),
    ("box-and-circle", "An intersection: the larger of two distances"),
    ("box-or-circle", "A union: the smaller of two distances"),
    ("box-minus-circle", "A box with a circle taken out"),
    ("circle-minus-box", "A circle with a box taken out"),
];
const COLORING: Parameter = Parameter::new(
    "coloring",
    "how the distance is shown",
    Kind::Choice { options: &["iq", "plain", "rainbow"], file: None },
    Value::Word("iq"),
    Change::Recompiles,
);
const OFFSET: Parameter = Parameter::new(
    "offset",
    "added to the distance: below 0 the shape swells and rounds",
    Kind::Number { min: -1.0, max: 1.0, step: 0.01 },
    Value::Number(0.0),
    Change::Live,
);

pub fn scenes() -> Vec<Scene> {
    let scene = |(name, about)| {
        ORIGINAL
            .scene(name, about, move |gpu, setup| Sdf::build(gpu, setup, name))
            .ported_in(&[faithful::SHADER])
            .offering(&[COLORING, OFFSET])
            .within(tolerances)
    };
    SHAPES.map(scene).into()
}

fn tolerances(values: &Values) -> Tolerances {
    if *values.get(&COLORING) != Value::Word("rainbow") {
        return Tolerances::default();
    }
    let banded = |moved_edges| Tolerance { band: Some(51), ..Tolerance::new(2, 0.01, moved_edges) };
    Tolerances { wide: banded(0.75), half: Tolerance { mean_level: Some(1.5), ..banded(4.0) } }
}

struct Sdf {
    program: Program,
    rectangle: Mesh,
    offset: f32,
}

impl Sdf {
    fn build(gpu: &Gpu, setup: &Setup, shape: &str) -> Result<Box<dyn Demo>> {
        let (shape, colouring) = (shape.replace('-', "_"), setup.values.get(&COLORING).to_string());
        let program = match setup.path {
            Path::Faithful => {
                faithful::program(gpu, &setup.compiler, setup.pixels(), &shape, &colouring)
            }
            Path::Fast => fast::program(gpu, &setup.compiler, setup.pixels(), &shape, &colouring),
        }?;
        let rectangle = Mesh::rectangle(gpu)?;
        Ok(Box::new(Self { program, rectangle, offset: setup.values.number(&OFFSET) as f32 }))
    }
}

impl Demo for Sdf {
    fn draw(&self, _: &Frame, target: &Surface) {
        self.program.draw(&self.rectangle, target, &[self.offset.into()]);
    }

    fn tune(&mut self, setup: &Setup) {
        self.offset = setup.values.number(&OFFSET) as f32;
    }
}
