//! The fast way: each sheet's turn and hue once a frame, a table for the tone map, and a shorter
//! shader beside the sheets.

use std::f64::consts::SQRT_2;

use super::time_in_period;
use crate::demos::{Demo, Frame};
use crate::gl::{Draw, Gpu, LoadOp, Mesh, Program, ProgramDescriptor, Target, Uniform};
use crate::{Result, Size};

/// Half of a side, in half heights of the picture.
const LARGEST_SHEET: f64 = 0.6;
const SHEET_STEP: f64 = 0.1;
const ROUNDING: f64 = 0.1;
/// A sheet's edge fades over this many pixels.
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
const UNIFORMS: [&str; 13] = [
    "turn0", "hue0", "turn1", "hue1", "turn2", "hue2", "turn3", "hue3", "turn4", "hue4", "turn5",
    "hue5", "tones",
];

pub struct Fast {
    /// Between them they cover the picture.
    passes: Vec<(Program, Mesh)>,
    tones: Target,
}

impl Fast {
    pub fn build(gpu: &Gpu, pixels: Size) -> Result<Box<dyn Demo>> {
        let [width, height] = pixels.floats();
        let pass = |beside_sheets: bool, columns: &[[f32; 2]]| -> Result<_> {
            let strips = columns.iter().map(|&[left, right]| ([left, 0.0], [right, 1.0], []));
            let sheets = ProgramDescriptor::new("common/centred.vert", "origami/fast/sheets.frag");
            let sheets = with_constants(sheets, beside_sheets)
                .constant("aspect", pixels.aspect())
                .constant("sharpness", height / 2.0 / EDGE_PIXELS)
                .uniforms(&UNIFORMS)
                .cost(45);
            Ok((Program::new(gpu, &sheets)?, Mesh::rectangles(gpu, &Vec::from_iter(strips))?))
        };
        // To either side, where no sheet ever reaches, there is only their light to work out.
        let reach = (1.01 * SQRT_2 * LARGEST_SHEET + ROUNDING) as f32 * height / 2.0 + EDGE_PIXELS;
        let side = (width / 2.0 - reach).floor().max(0.0) / width;
        let mut passes = vec![pass(false, &[[side, 1.0 - side]])?];
        if side > 0.0 {
            passes.push(pass(true, &[[0.0, side], [1.0 - side, 1.0]])?);
        }
        let size = Size::new(TONES.min(gpu.capabilities().max_texture_size), 1);
        let tones = with_constants(ProgramDescriptor::cover("origami/fast/tones.frag"), false);
        Ok(Box::new(Self { passes, tones: Target::drawn(gpu, size, &tones, &[])? }))
    }
}

impl Demo for Fast {
    fn draw(&self, frame: &Frame, target: &Target) {
        let sheets = (0..6).flat_map(|index| sheet(index, time_in_period(frame)));
        let uniforms = Vec::from_iter(sheets.chain([self.tones.texture().into()]));
        for ((program, mesh), load) in self.passes.iter().zip([LoadOp::DontCare, LoadOp::Load]) {
            program.draw_with(Draw { load, ..Draw::default() }, mesh, target, &uniforms);
        }
    }
}

fn with_constants(descriptor: ProgramDescriptor, beside_sheets: bool) -> ProgramDescriptor {
    descriptor
        .flag("BESIDE_SHEETS", beside_sheets)
        .number("LARGEST_SHEET", LARGEST_SHEET)
        .number("SHEET_STEP", SHEET_STEP)
        .number("ROUNDING", ROUNDING)
        .number("WHITEST", WHITEST)
}

/// A sheet's turn and hue: what `origami.frag` works out for every pixel.
fn sheet(index: u8, time: f64) -> [Uniform<'static>; 2] {
    let half_side = LARGEST_SHEET - SHEET_STEP * f64::from(index);
    let linger = |phase: f64| phase - libm::sin(phase);
    let phase = linger(linger((time + half_side) * 4.0));
    let turn = [0.0, NEARLY_SINE].map(|lead| libm::cos(phase / 4.0 + lead) as f32);
    let hue = HUE_PHASES.map(|lead| libm::sin(half_side * HUE_PER_SIDE + phase / 3.0 + lead));
    [turn.into(), hue.map(|wave| (HUE_MEAN + HUE_SWING * wave) as f32).into()]
}
