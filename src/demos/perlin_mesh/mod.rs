//! A JS1k entry: a turning sheet of Perlin noise.

mod camera;
mod horizon;
mod rows;
mod sheet;
mod sparse;

use self::camera::{Camera, TILT, TURN, ZOOM};
use self::sparse::Sparse;
use super::scene::Original;
use super::{Demo, Frame, Path, Reaction, Scene, Setup};
use crate::gl::{Draw, Gpu, LoadOp, Mesh, Program, ProgramDescriptor, Target, Uniform};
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
    let scene = scene.animated(1).offering(&[ANTIALIAS, TURN, TILT, ZOOM]).within(|values| {
        // Antialiased, every pixel of an outline depends on how the rasteriser snaps vertices.
        let moved_edges = if values.is_on(&ANTIALIAS) { 0.5 } else { 0.1 };
        Tolerances::always(Tolerance::new(2, 0.02, moved_edges))
    });
    vec![Scene { antialias: Some(ANTIALIAS), ..scene }]
}

struct PerlinMesh {
    program: Program,
    sheet: Mesh,
    camera: Camera,
    /// Picks each frame's triangles, on a software renderer. A GPU draws all in less time.
    sparse: Option<Sparse>,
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
        let fast = setup.path == Path::Fast;
        let descriptor = ProgramDescriptor::new("perlin_mesh/mesh.vert", "perlin_mesh/mesh.frag")
            .attributes(&["position"])
            .flag("FAITHFUL", !fast)
            .uniforms(&["tilt", "angle", "view", "jitter"]);
        let camera = Camera::new(setup);
        // Small or edge on, the sheet can slip between the pixels of a trial draw.
        let untouched =
            camera == Camera::new(&Setup { values: Default::default(), ..setup.clone() });
        let descriptor = if untouched { descriptor } else { descriptor.may_miss() };
        let vertices = sheet::vertices(&setup.draws);
        let triangles =
            if fast { sheet::banded_triangles(setup.pixels()) } else { sheet::padded_triangles() };
        let Size { width, height } = setup.pixels();
        let sorts =
            fast && gpu.capabilities().identity.software && width.min(height) >= sparse::LEAST_SIDE;
        let supersampler = || -> Result<_> {
            let resolve =
                ProgramDescriptor::cover("perlin_mesh/resolve.frag").uniforms(&["samples"]);
            let samples = Target::new(gpu, setup.pixels())?;
            Ok(Supersampler {
                samples: if sorts { samples } else { samples.with_depth()? },
                resolve: Program::new(gpu, &resolve)?,
                rectangle: Mesh::rectangle(gpu)?,
            })
        };
        Ok(Box::new(Self {
            program: Program::new(gpu, &descriptor)?,
            sheet: Mesh::new(gpu, &[3], vertices.as_flattened(), triangles.as_flattened())?,
            camera,
            sparse: sorts.then(|| Sparse::new(vertices)),
            supersampler: setup.values.is_on(&ANTIALIAS).then(supersampler).transpose()?,
        }))
    }
}

impl Demo for PerlinMesh {
    fn draw(&self, frame: &Frame, target: &Target) {
        let (tilt, angle) = (self.camera.tilt, self.camera.angle(frame));
        let view = turned(tilt, angle);
        if let Some(sparse) = &self.sparse {
            self.sheet.replace_indices(sparse.triangles(&view, target.size()).as_flattened());
        }
        let pass = |target: &Target, only_channel, [x, y]: [f32; 2]| {
            let [width, height] = target.size().floats();
            let jitter = [-2.0 * x / width, -2.0 * y / height];
            let uniforms = [Uniform::Mat3(tilt), angle.into(), Uniform::Mat3(view), jitter.into()];
            self.program.draw_with(
                Draw { load: WHITE, only_channel, ..Draw::default() },
                &self.sheet,
                target,
                &uniforms,
            );
        };
        let Some(Supersampler { samples, resolve, rectangle }) = &self.supersampler else {
            return pass(target, None, [0.0; 2]);
        };
        for (channel, sample) in SAMPLES.into_iter().enumerate() {
            pass(samples, Some(channel), sample);
        }
        resolve.draw(rectangle, target, &[samples.texture().into()]);
    }

    fn needs_depth(&self) -> bool {
        self.supersampler.is_none() && self.sparse.is_none()
    }

    fn tune(&mut self, setup: &Setup) {
        self.camera = Camera::new(setup);
    }

    fn react(&mut self, gesture: Gesture, frame: &Frame, setup: &mut Setup) -> Result<Reaction> {
        camera::steer(gesture, frame, setup);
        Ok(if Camera::new(setup) == self.camera { Reaction::None } else { Reaction::Tuned })
    }
}

/// `tilt`, after a turn by `angle` about the sheet's upright.
fn turned(tilt: [f32; 9], angle: f32) -> [f32; 9] {
    let (sine, cosine) = angle.sin_cos();
    std::array::from_fn(|index| match index / 3 {
        0 => cosine * tilt[index] - sine * tilt[index + 3],
        1 => sine * tilt[index - 3] + cosine * tilt[index],
        _ => tilt[index],
    })
}
