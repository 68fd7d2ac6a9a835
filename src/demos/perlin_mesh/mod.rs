//! A JS1k entry: a turning sheet of Perlin noise.

mod camera;
mod faithful;
mod fast;
pub(super) mod lessons;
mod sheet;

use self::camera::{Camera, TILT, TURN, ZOOM};
use super::scene::Original;
use super::{Demo, Frame, Path, Reaction, Scene, Setup};
use crate::gl::{Draw, Gpu, LoadOp, Mesh, Program, ProgramDescriptor, Surface, Target};
use crate::parameter::{Change, Kind, Parameter, Value};
use crate::pointer::Gesture;
use crate::tolerance::{Tolerance, Tolerances};
use crate::{Result, Size};

const ORIGINAL: Original = Original {
    demo: "perlin_mesh",
    credit: "A JS1k entry, author unknown",
    size: Size::new(1024, 768),
    random_draws: sheet::LATTICE * sheet::LATTICE,
};
const ANTIALIAS: Parameter = Parameter::new(
    "antialias",
    "four samples a pixel, as JS1k's page asks of the browser",
    Kind::Switch,
    Value::Switch(false),
    Change::Recompiles,
);
/// The page behind the transparent canvas.
const WHITE: LoadOp = LoadOp::Clear([1.0; 4]);
/// The standard pattern of four samples, in pixels from the centre.
const SAMPLES: [[f32; 2]; 4] = [[-0.125, -0.375], [0.375, -0.125], [-0.375, 0.125], [0.125, 0.375]];

pub fn scenes() -> Vec<Scene> {
    let scene = ORIGINAL.scene("mesh", "A turning sheet of Perlin noise", PerlinMesh::build);
    let scene = scene
        .ported_in(&faithful::SHADERS)
        .animated(1)
        .offering(&[ANTIALIAS, TURN, TILT, ZOOM])
        .within(|values| {
            // Antialiased, every pixel of an outline depends on how the rasteriser snaps vertices.
            let moved_edges = if values.is_on(&ANTIALIAS) { 0.5 } else { 0.1 };
            Tolerances::always(Tolerance::new(2, 0.02, moved_edges))
        });
    vec![Scene { antialias: Some(ANTIALIAS), spares_software: true, ..scene }]
}

/// What differs between the paths.
trait Sheet {
    fn needs_depth(&self) -> bool;
    fn draw(&self, camera: &Camera, frame: &Frame, exposures: &[Exposure], target: &Surface);
}

/// One drawing of the sheet.
struct Exposure {
    how: Draw,
    /// How far the sheet is moved, in clip space, to bring a sample to each pixel's centre.
    jitter: [f32; 2],
}

struct PerlinMesh {
    sheet: Box<dyn Sheet>,
    camera: Camera,
    supersampler: Option<Supersampler>,
}

/// ES 2.0 has no multisampled framebuffer.
struct Supersampler {
    samples: Target,
    resolve: Program,
    rectangle: Mesh,
}

impl PerlinMesh {
    fn build(gpu: &Gpu, setup: &Setup) -> Result<Box<dyn Demo>> {
        let vertices = sheet::vertices(&setup.draws);
        let sheet: Box<dyn Sheet> = match setup.path {
            Path::Faithful => Box::new(faithful::Faithful::new(gpu, &setup.compiler, &vertices)?),
            Path::Fast => {
                Box::new(fast::Fast::new(gpu, &setup.compiler, vertices, setup.pixels())?)
            }
        };
        let supersampler = || -> Result<_> {
            let resolve =
                ProgramDescriptor::cover("perlin_mesh/resolve.frag").uniforms(&["samples"]);
            let samples = Target::new(gpu, setup.pixels())?;
            Ok(Supersampler {
                samples: if sheet.needs_depth() { samples.with_depth()? } else { samples },
                resolve: Program::new(gpu, &setup.compiler, &resolve)?,
                rectangle: Mesh::rectangle(gpu)?,
            })
        };
        let supersampler = setup.values.is_on(&ANTIALIAS).then(supersampler).transpose()?;
        Ok(Box::new(Self { sheet, camera: Camera::new(setup), supersampler }))
    }
}

impl Demo for PerlinMesh {
    fn draw(&self, frame: &Frame, target: &Surface) {
        let [width, height] = target.size().floats();
        let exposure = |only_channel, [x, y]: [f32; 2]| Exposure {
            how: Draw { load: WHITE, only_channel, ..Draw::default() },
            jitter: [-2.0 * x / width, -2.0 * y / height],
        };
        let Some(Supersampler { samples, resolve, rectangle }) = &self.supersampler else {
            return self.sheet.draw(&self.camera, frame, &[exposure(None, [0.0; 2])], target);
        };
        let exposures = [0, 1, 2, 3].map(|channel| exposure(Some(channel), SAMPLES[channel]));
        self.sheet.draw(&self.camera, frame, &exposures, samples);
        resolve.draw(rectangle, target, &[samples.texture().into()]);
    }

    fn needs_depth(&self) -> bool {
        self.supersampler.is_none() && self.sheet.needs_depth()
    }

    fn tune(&mut self, setup: &Setup) {
        self.camera = Camera::new(setup);
    }

    fn react(&mut self, gesture: Gesture, frame: &Frame, setup: &mut Setup) -> Result<Reaction> {
        camera::steer(gesture, frame, setup);
        Ok(if Camera::new(setup) == self.camera { Reaction::None } else { Reaction::Tuned })
    }
}
