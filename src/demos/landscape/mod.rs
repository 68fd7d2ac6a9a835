//! The ray-marched scenes of jmatsushita's WGSL notebook, on Inigo Quilez's noise.

mod lattice;

use strum::VariantNames;

use super::scene::Original;
use super::{Demo, Frame, NoiseSource, Path, Scene, Setup, require_wide_floats};
use crate::gl::{Draw, Gpu, LoadOp, Mesh, Program, ProgramDescriptor, Target, Texture};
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

/// The strip in which the terrain's normals are rounding noise, on which no two drivers agree.
const HORIZON: [f64; 2] = [0.35, 0.6];
const WHOLE: [[f32; 2]; 2] = [[0.0; 2], [1.0; 2]];

impl Subject {
    /// The bottom left and top right of the part of the picture that is not surely black.
    fn bounds(self, pixels: Size) -> [[f32; 2]; 2] {
        let (aspect, pixel) = (pixels.aspect(), 1.0 / pixels.height as f32);
        let bounds = match self {
            // The ball's radius is just over a fifth of the picture's height, about its middle.
            Self::Ball { .. } => {
                let reach = 0.22 + pixel;
                [-reach, reach].map(|reach| [0.5 + reach / aspect, 0.5 + reach])
            }
            // Rays that climb by one in twenty leave the world; the outermost climb least.
            Self::Ground(Octaves::One) => {
                [[0.0; 2], [1.0, 0.5 + LEVEL.tilt + 0.051 * (0.5 * aspect + pixel).hypot(1.0)]]
            }
            _ => WHOLE,
        };
        // On pixels' edges, so that the rasteriser does not round the varying's ends.
        let [width, height] = pixels.floats();
        let snap = |share: f32, side: f32, round: fn(f32) -> f32| {
            round(share.clamp(0.0, 1.0) * side) / side
        };
        let [[left, bottom], [right, top]] = bounds;
        [
            [snap(left, width, f32::floor), snap(bottom, height, f32::floor)],
            [snap(right, width, f32::ceil), snap(top, height, f32::ceil)],
        ]
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Octaves {
    One,
    /// Nine, all sampled at one place, as published.
    Stuck,
    Nine,
}

/// The camera, and the limits of its march.
struct View {
    camera_y: f32,
    /// How far down it looks, in picture heights.
    tilt: f32,
    near_enough: f32,
    too_far: f32,
    steps: u32,
}

const LEVEL: View =
    View { camera_y: -200.0, tilt: 0.1, near_enough: 1e-3, too_far: 2e5, steps: 100 };
const STEEP: View =
    View { camera_y: -500.0, tilt: 2.0, near_enough: 1e-4, too_far: 2e4, steps: 400 };

pub fn scenes() -> Vec<Scene> {
    let scene = |name, about, subject| {
        let build = move |gpu: &Gpu, setup: &Setup| Landscape::build(gpu, setup, subject);
        let scene = ORIGINAL.scene(name, about, build);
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
            .within(|_| {
                Tolerances::smooth(Tolerance {
                    masked: Some(HORIZON),
                    ..Tolerance::new(8, 0.05, 0.1)
                })
            }),
        scene(
            "fbm-octaves",
            "The nine octaves that the notebook meant",
            Subject::Ground(Octaves::Nine),
        ),
    ]
}

struct Landscape {
    program: Program,
    rectangle: Mesh,
    lattice: Option<Texture>,
    load: LoadOp,
}

impl Landscape {
    fn build(gpu: &Gpu, setup: &Setup, subject: Subject) -> Result<Box<dyn Demo>> {
        let faithful = setup.path == Path::Faithful;
        let shader_noise = setup.values.choice(&NOISE) == Some(NoiseSource::Shader);
        if shader_noise {
            require_wide_floats(gpu, "noise=shader", "its hash overflows; use noise=host")?;
        }
        if subject == Subject::Ground(Octaves::Nine) {
            require_wide_floats(gpu, "fbm-octaves", "its finest octaves fall between them")?;
        }
        let descriptor = match subject {
            Subject::Noise => noise_descriptor(setup.pixels()),
            _ => march_descriptor(gpu, setup, subject)?,
        };
        let [first, last] = if faithful { WHOLE } else { subject.bounds(setup.pixels()) };
        let needs_lattice = !shader_noise && !matches!(subject, Subject::Ball { .. });
        let descriptor = descriptor
            .flag("FAITHFUL", faithful)
            .flag("SHADER_NOISE", shader_noise)
            .number("LATTICE_SIDE", lattice::SIDE)
            .constant("zoom", 1.0)
            .spanning(last[0] - first[0])
            .uniforms(if needs_lattice { &["lattice"] } else { &[] });
        Ok(Box::new(Self {
            program: Program::new(gpu, &descriptor)?,
            rectangle: Mesh::rectangles(gpu, &[(first, last, [])])?,
            load: if [first, last] == WHOLE { LoadOp::DontCare } else { LoadOp::Clear([0.0; 4]) },
            lattice: needs_lattice.then(|| lattice::texture(gpu)).transpose()?,
        }))
    }
}

impl Demo for Landscape {
    fn draw(&self, _: &Frame, target: &Target) {
        let how = Draw { load: self.load, ..Draw::default() };
        let lattice = self.lattice.as_ref().map(Into::into);
        self.program.draw_with(how, &self.rectangle, target, lattice.as_slice());
    }
}

fn noise_descriptor(pixels: Size) -> ProgramDescriptor<'static> {
    // The notebook divides both coordinates by the width, and then stretches x again.
    let plane = [0.0, 0.0, 8.0 * pixels.aspect(), 8.0 / pixels.aspect()];
    ProgramDescriptor::new("landscape/view.vert", "landscape/noise.frag")
        .constant("plane", plane)
        .cost(10)
}

fn march_descriptor(
    gpu: &Gpu,
    setup: &Setup,
    subject: Subject,
) -> Result<ProgramDescriptor<'static>> {
    let octaves = if let Subject::Ground(octaves) = subject { Some(octaves) } else { None };
    let many_octaves = matches!(octaves, Some(Octaves::Stuck | Octaves::Nine));
    let octave_count: u8 = if many_octaves { 9 } else { 1 };
    let view = if many_octaves { STEEP } else { LEVEL };
    let fragment = match (setup.path, octaves) {
        (Path::Fast, None) => "landscape/fast_ball.frag",
        (Path::Fast, Some(_)) => "landscape/fast_ground.frag",
        (Path::Faithful, _) => {
            require_wide_floats(
                gpu,
                "the faithful landscape",
                "its distances overflow; use --path fast",
            )?;
            "landscape/faithful.frag"
        }
    };
    // The notebook aims through each pixel's top left corner.
    let (aspect, half_pixel) = (setup.pixels().aspect(), 0.5 / setup.pixels().height as f32);
    let plane = [-0.5 * aspect - half_pixel, view.tilt - 0.5 - half_pixel, aspect, 1.0];
    Ok(ProgramDescriptor::new("landscape/view.vert", fragment)
        .flag("GROUND", octaves.is_some())
        .flag("SHADED", subject != Subject::Ball { shaded: false })
        .flag("MOVING_OCTAVES", octaves == Some(Octaves::Nine))
        .flag("WIDE_FLOATS", gpu.has_wide_floats())
        .flag("KEEP_LOOP", gpu.capabilities().is_small && octaves == Some(Octaves::Nine))
        .define("OCTAVES", octave_count)
        .constant("octaveCount", octave_count as f32)
        .define("MARCH_STEPS", view.steps)
        .number("CAMERA_Y", view.camera_y)
        .number("NEAR_ENOUGH", view.near_enough)
        // In thousands, since a half float cannot hold the whole of it.
        .number("FAR_THOUSANDS", view.too_far / 1000.0)
        .number("LEAST_GAP", if gpu.has_wide_floats() { 1e-5 } else { 4e-3 })
        .constant("plane", plane)
        .cost(if octaves == Some(Octaves::Nine) { 600 } else { 100 }))
}
