//! The fast way: two fetches a step, the ball by formula, and nothing drawn where the sky must be.

use super::{Octaves, Subject, lattice};
use crate::demos::{Demo, Frame, NoiseSource};
use crate::gl::{Compiler, Draw, Gpu, LoadOp, Mesh, Program, ProgramDescriptor, Surface, Texture};
use crate::{Result, Size};

const VERTEX: &str = "landscape/fast/view.vert";
const WHOLE: [[f32; 2]; 2] = [[0.0; 2], [1.0; 2]];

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

pub struct Fast {
    program: Program,
    rectangle: Mesh,
    lattice: Option<Texture>,
    load: LoadOp,
}

impl Fast {
    pub fn build(
        gpu: &Gpu,
        compiler: &Compiler,
        pixels: Size,
        subject: Subject,
        noise: NoiseSource,
    ) -> Result<Box<dyn Demo>> {
        let with_noise = |descriptor: ProgramDescriptor<'static>| {
            descriptor
                .flag("SHADER_NOISE", noise == NoiseSource::Shader)
                .number("LATTICE_SIDE", lattice::SIDE)
        };
        let descriptor = match subject {
            Subject::Noise => with_noise(noise_descriptor(pixels)),
            Subject::Ball { shaded } => ball_descriptor(gpu, compiler, pixels, shaded),
            Subject::Ground(octaves) => {
                with_noise(ground_descriptor(gpu, compiler, pixels, octaves))
            }
        };
        // With the next point's hash in each texel, one fetch gives two corners.
        let lattice = || lattice::texture(gpu, |hash, next| [hash, next]);
        let lattice = subject.needs_lattice(noise).then(lattice).transpose()?;
        let descriptor = descriptor
            .constant("zoom", 1.0)
            .uniforms(if lattice.is_some() { &["lattice"] } else { &[] })
            .cost(subject.cost());
        let [first, last] = bounds(subject, pixels);
        Ok(Box::new(Self {
            program: Program::new(gpu, compiler, &descriptor)?,
            rectangle: Mesh::rectangles(gpu, &[(first, last, [])])?,
            load: if [first, last] == WHOLE { LoadOp::DontCare } else { LoadOp::Clear([0.0; 4]) },
            lattice,
        }))
    }
}

impl Demo for Fast {
    fn draw(&self, _: &Frame, target: &Surface) {
        let how = Draw { load: self.load, ..Draw::default() };
        let lattice = self.lattice.as_ref().map(Into::into);
        self.program.draw_with(how, &self.rectangle, target, lattice.as_slice());
    }
}

fn noise_descriptor(pixels: Size) -> ProgramDescriptor<'static> {
    // The notebook divides both coordinates by the width, and then stretches x again.
    let plane = [0.0, 0.0, 8.0 * pixels.aspect(), 8.0 / pixels.aspect()];
    ProgramDescriptor::new(VERTEX, "landscape/fast/noise.frag").constant("plane", plane)
}

fn ball_descriptor(
    gpu: &Gpu,
    compiler: &Compiler,
    pixels: Size,
    shaded: bool,
) -> ProgramDescriptor<'static> {
    march_descriptor("landscape/fast/ball.frag", pixels, &LEVEL)
        .flag("SHADED", shaded)
        .flag("WIDE_FLOATS", compiler.has_wide_floats(gpu))
        .number("NEAR_ENOUGH", LEVEL.near_enough)
}

fn ground_descriptor(
    gpu: &Gpu,
    compiler: &Compiler,
    pixels: Size,
    octaves: Octaves,
) -> ProgramDescriptor<'static> {
    let (count, view) = if octaves == Octaves::One { (1_u8, LEVEL) } else { (9, STEEP) };
    let keeps_loop = gpu.capabilities().is_small && octaves == Octaves::Nine;
    let descriptor = march_descriptor("landscape/fast/ground.frag", pixels, &view)
        .flag("MOVING_OCTAVES", octaves == Octaves::Nine)
        .flag("KEEP_LOOP", keeps_loop)
        .define("OCTAVES", count)
        .number("LEAST_GAP", if compiler.has_wide_floats(gpu) { 1e-5 } else { 4e-3 });
    if keeps_loop { descriptor.constant("octaveCount", f32::from(count)) } else { descriptor }
}

fn march_descriptor(
    fragment: &'static str,
    pixels: Size,
    view: &View,
) -> ProgramDescriptor<'static> {
    // The notebook aims through each pixel's top left corner.
    let (aspect, half_pixel) = (pixels.aspect(), 0.5 / pixels.height as f32);
    let plane = [-0.5 * aspect - half_pixel, view.tilt - 0.5 - half_pixel, aspect, 1.0];
    ProgramDescriptor::new(VERTEX, fragment)
        .define("MARCH_STEPS", view.steps)
        .number("CAMERA_Y", view.camera_y)
        // In thousands, since a half float cannot hold the whole of it.
        .number("FAR_THOUSANDS", view.too_far / 1000.0)
        .constant("plane", plane)
}

/// The bottom left and top right of the part of the picture that is not surely black.
fn bounds(subject: Subject, pixels: Size) -> [[f32; 2]; 2] {
    let (aspect, pixel) = (pixels.aspect(), 1.0 / pixels.height as f32);
    let bounds = match subject {
        // The ball's radius is just over a fifth of the picture's height, about its middle.
        Subject::Ball { .. } => {
            let reach = 0.22 + pixel;
            [-reach, reach].map(|reach| [0.5 + reach / aspect, 0.5 + reach])
        }
        // Rays that climb by one in twenty leave the world; the outermost climb least.
        Subject::Ground(Octaves::One) => {
            [[0.0; 2], [1.0, 0.5 + LEVEL.tilt + 0.051 * (0.5 * aspect + pixel).hypot(1.0)]]
        }
        _ => WHOLE,
    };
    // On pixels' edges, so that the rasteriser does not round the varying's ends.
    let [width, height] = pixels.floats();
    let snap =
        |share: f32, side: f32, round: fn(f32) -> f32| round(share.clamp(0.0, 1.0) * side) / side;
    let [[left, bottom], [right, top]] = bounds;
    [
        [snap(left, width, f32::floor), snap(bottom, height, f32::floor)],
        [snap(right, width, f32::ceil), snap(top, height, f32::ceil)],
    ]
}
