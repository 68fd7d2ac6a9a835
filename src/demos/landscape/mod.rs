//! The ray-marched scenes of jmatsushita's WGSL notebook, on Inigo Quilez's noise.

mod faithful;
mod fast;
mod lattice;
pub(super) mod lessons;

use strum::VariantNames;

use super::scene::Original;
use super::{Demo, NoiseSource, Path, Scene, Setup, require_wide_floats};
use crate::gl::Gpu;
use crate::parameter::{Change, Kind, Parameter, Value};
use crate::tolerance::{Tolerance, Tolerances};
use crate::{Result, Size};

const ORIGINAL: Original = Original {
    demo: "landscape",
    credit: "jmatsushita's WGSL notebook, on Inigo Quilez's noise",
    size: Size::new(1920, 1080),
    random_draws: 0,
};
const NOISE: Parameter = Parameter::new(
    "noise",
    "the hash: from the CPU, the same everywhere, or in the shader, as published",
    Kind::Choice { options: NoiseSource::VARIANTS, file: None },
    Value::Word("host"),
    Change::Recompiles,
);

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Noise,
    Ball { shaded: bool },
    Ground(Octaves),
}

#[derive(Clone, Copy, PartialEq)]
enum Octaves {
    One,
    /// Nine, all sampled at one place, as published.
    Stuck,
    Nine,
}

pub fn scenes() -> Vec<Scene> {
    let scene = |name, about, subject| {
        let build = move |gpu: &Gpu, setup: &Setup| build(gpu, setup, subject);
        let scene = ORIGINAL.scene(name, about, build).ported_in(faithful::files(subject));
        if matches!(subject, Subject::Ball { .. }) { scene } else { scene.offering(&[NOISE]) }
    };
    vec![
        scene(
            "fbm",
            "Hills from above; its nine octaves are all the first",
            Subject::Ground(Octaves::Stuck),
        )
        .within(|_| Tolerances::smooth(Tolerance::new(8, 0.1, 0.1))),
        scene("noise", "The value noise that the hills are made of", Subject::Noise),
        scene("sphere", "A ray-marched ball, unlit", Subject::Ball { shaded: false }),
        scene("diffuse", "The ball under a lamp", Subject::Ball { shaded: true }),
        scene("terrain", "One octave of hills, out to the horizon", Subject::Ground(Octaves::One))
            .within(|_| terrain_tolerances()),
        scene(
            "fbm-octaves",
            "The nine octaves that the notebook meant",
            Subject::Ground(Octaves::Nine),
        ),
    ]
}

/// At the horizon the normals are rounding noise, on which no two drivers agree. Half floats also
/// lose the hills just in front of it.
fn terrain_tolerances() -> Tolerances {
    let Tolerances { wide, half } = Tolerances::smooth(Tolerance::new(8, 0.05, 0.1));
    Tolerances {
        wide: Tolerance { masked: Some([0.35, 0.45]), ..wide },
        half: Tolerance { masked: Some([0.35, 0.56]), ..half },
    }
}

fn build(gpu: &Gpu, setup: &Setup, subject: Subject) -> Result<Box<dyn Demo>> {
    let noise = setup.values.choice(&NOISE).unwrap_or(NoiseSource::Host);
    if noise == NoiseSource::Shader {
        require_wide_floats(
            gpu,
            &setup.compiler,
            "noise=shader",
            "its hash overflows; use noise=host",
        )?;
    }
    if subject == Subject::Ground(Octaves::Nine) {
        require_wide_floats(
            gpu,
            &setup.compiler,
            "fbm-octaves",
            "its finest octaves fall between them",
        )?;
    }
    match setup.path {
        Path::Faithful => {
            faithful::Faithful::build(gpu, &setup.compiler, setup.pixels(), subject, noise)
        }
        Path::Fast => fast::Fast::build(gpu, &setup.compiler, setup.pixels(), subject, noise),
    }
}

impl Subject {
    /// Roughly a pixel's work, in texture fetches.
    fn cost(self) -> u32 {
        match self {
            Self::Noise => 10,
            Self::Ground(Octaves::Nine) => 600,
            Self::Ball { .. } | Self::Ground(_) => 100,
        }
    }

    fn needs_lattice(self, noise: NoiseSource) -> bool {
        noise == NoiseSource::Host && !matches!(self, Self::Ball { .. })
    }
}
