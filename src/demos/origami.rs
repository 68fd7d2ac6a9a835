//! Xor's Origami, from jmatsushita's WGSL notebook.

use std::f64::consts::{PI, SQRT_2};

use super::scene::Original;
use super::{Demo, Frame, Path, Scene, Setup};
use crate::gl::{Draw, Gpu, LoadOp, Mesh, Program, ProgramDescriptor, Target, Uniform};
use crate::{Result, Size};

const ORIGINAL: Original = Original {
    demo: "origami",
    credit: "Xor's Origami, in jmatsushita's WGSL notebook",
    size: Size::new(1920, 1080),
    random_draws: 0,
};
/// The turns and the colours repeat together after this many seconds.
const PERIOD: f64 = 6.0 * PI;
/// Half of a side, in half heights of the picture.
const LARGEST_SHEET: f64 = 0.6;
const SHEET_STEP: f64 = 0.1;
const ROUNDING: f64 = 0.1;
/// A sheet's edge fades over this many.
const EDGE_PIXELS: f32 = 2.5;
/// Almost seven quarter turns, which make a cosine nearly a sine.
const NEARLY_SINE: f64 = 11.0;
const HUE_MEAN: f64 = 0.8;
const HUE_SWING: f64 = 0.2;
const HUE_PER_SIDE: f64 = 10.0;
const HUE_PHASES: [f64; 3] = [1.0, 3.0, 5.0];
/// The table of tones ends at this colour, past which all is white.
const WHITEST: f64 = 2.0;
const TONES: u32 = 2048;
const FAST_UNIFORMS: [&str; 13] = [
    "turn0", "hue0", "turn1", "hue1", "turn2", "hue2", "turn3", "hue3", "turn4", "hue4", "turn5",
    "hue5", "tones",
];

pub fn scenes() -> Vec<Scene> {
    let about = "Six sheets of paper turn, a quarter at a time";
    vec![Scene { time: 1.0, ..ORIGINAL.scene("origami", about, Origami::build).animated(1) }]
}

struct Origami {
    /// Between them they cover the picture.
    passes: Vec<(Program, Mesh)>,
    /// Only on the fast path.
    tones: Option<Target>,
}

impl Origami {
    fn build(gpu: &Gpu, setup: &Setup) -> Result<Box<dyn Demo>> {
        let pixels = setup.pixels();
        let pass = |descriptor: &ProgramDescriptor,
                    beside_sheets: bool,
                    columns: &[[f32; 2]]|
         -> Result<_> {
            let strips = columns.iter().map(|&[left, right]| ([left, 0.0], [right, 1.0], []));
            let descriptor = with_constants(descriptor.clone(), pixels, beside_sheets);
            let descriptor = descriptor.spanning(columns[0][1] - columns[0][0]);
            Ok((Program::new(gpu, &descriptor)?, Mesh::rectangles(gpu, &Vec::from_iter(strips))?))
        };
        let centred = |fragment| ProgramDescriptor::new("common/centred.vert", fragment);
        if setup.path == Path::Faithful {
            let descriptor = centred("origami/faithful.frag").uniforms(&["time"]).cost(120);
            return Ok(Box::new(Self {
                passes: vec![pass(&descriptor, false, &[[0.0, 1.0]])?],
                tones: None,
            }));
        }

        // To either side, where no sheet ever reaches, there is only their light to work out.
        let [width, height] = pixels.floats();
        let reach = (1.01 * SQRT_2 * LARGEST_SHEET + ROUNDING) as f32 * height / 2.0 + EDGE_PIXELS;
        let side = (width / 2.0 - reach).floor().max(0.0) / width;
        let descriptor = centred("origami/fast.frag").uniforms(&FAST_UNIFORMS).cost(45);
        let mut passes = vec![pass(&descriptor, false, &[[side, 1.0 - side]])?];
        if side > 0.0 {
            passes.push(pass(&descriptor, true, &[[0.0, side], [1.0 - side, 1.0]])?);
        }
        let size = Size::new(TONES.min(gpu.capabilities().max_texture_size), 1);
        let tones = with_constants(ProgramDescriptor::cover("origami/tones.frag"), pixels, false);
        Ok(Box::new(Self { passes, tones: Some(Target::drawn(gpu, size, &tones, &[])?) }))
    }
}

impl Demo for Origami {
    fn draw(&self, frame: &Frame, target: &Target) {
        // A small time keeps the sines right on any GPU, however long the demo runs.
        let time = frame.time.rem_euclid(PERIOD);
        let uniforms = match &self.tones {
            None => vec![(time as f32).into()],
            Some(tones) => (0..6)
                .flat_map(|index| sheet(index, time))
                .chain([tones.texture().into()])
                .collect(),
        };
        for ((program, mesh), load) in self.passes.iter().zip([LoadOp::DontCare, LoadOp::Load]) {
            program.draw_with(Draw { load, ..Draw::default() }, mesh, target, &uniforms);
        }
    }
}

fn with_constants(
    descriptor: ProgramDescriptor,
    pixels: Size,
    beside_sheets: bool,
) -> ProgramDescriptor {
    let [red, green, blue] = HUE_PHASES;
    descriptor
        .flag("BESIDE_SHEETS", beside_sheets)
        .number("LARGEST_SHEET", LARGEST_SHEET)
        .number("SHEET_STEP", SHEET_STEP)
        .number("ROUNDING", ROUNDING)
        .number("WHITEST", WHITEST)
        .number("NEARLY_SINE", NEARLY_SINE)
        .number("HUE_MEAN", HUE_MEAN)
        .number("HUE_SWING", HUE_SWING)
        .number("HUE_PER_SIDE", HUE_PER_SIDE)
        .define("HUE_PHASES", format_args!("vec3({red:?}, {green:?}, {blue:?})"))
        .constant("aspect", pixels.aspect())
        .constant("sharpness", pixels.height as f32 / 2.0 / EDGE_PIXELS)
}

/// A sheet's turn and hue: what `faithful.frag` works out for every pixel.
fn sheet(index: u8, time: f64) -> [Uniform<'static>; 2] {
    let half_side = LARGEST_SHEET - SHEET_STEP * f64::from(index);
    let linger = |phase: f64| phase - libm::sin(phase);
    let phase = linger(linger((time + half_side) * 4.0));
    let turn = [0.0, NEARLY_SINE].map(|lead| libm::cos(phase / 4.0 + lead) as f32);
    let hue = HUE_PHASES.map(|lead| libm::sin(half_side * HUE_PER_SIDE + phase / 3.0 + lead));
    [turn.into(), hue.map(|wave| (HUE_MEAN + HUE_SWING * wave) as f32).into()]
}
