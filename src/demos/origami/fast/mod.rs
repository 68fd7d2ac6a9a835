//! The fast way. The glow is smooth, so it is worked out on a coarse grid and stretched, and only
//! the sheets' edges are drawn at full size. Each sheet's turn and hue come once a frame, and the
//! tone map from a table.

mod edges;

use std::f64::consts::SQRT_2;

use glsl::{Element, Scalar};

use super::time_in_period;
use crate::demos::{Demo, Frame, LiveInputs};
use crate::gl::{
    Blit, Compiler, Draw, Filter, Gpu, LoadOp, Mesh, Program, ProgramDescriptor, Sampling, Surface,
    Target, Uniform,
};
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
const SHEETS: [u8; 6] = [0, 1, 2, 3, 4, 5];
/// The first is for the edges' vertex shader alone.
const UNIFORMS: [&str; 14] = [
    "turns", "turn0", "hue0", "turn1", "hue1", "turn2", "hue2", "turn3", "hue3", "turn4", "hue4",
    "turn5", "hue5", "tones",
];

/// The coarse grid's rows. With fewer, stretching shows where the light turns a sheet's corner.
const COARSE_ROWS: u32 = 256;
/// A picture must have this many times as many rows for the grid to save work.
const LEAST_STRETCH: f32 = 1.75;

pub struct Fast {
    /// Between them they cover the grid, or a picture that is too small for one.
    passes: Vec<(Program, Mesh)>,
    coarse: Option<Coarse>,
    tones: Target,
}

struct Coarse {
    grid: Target,
    /// The part of it that the picture shows.
    part: [f32; 4],
    blit: Blit,
    edges: (Program, Mesh),
}

impl Fast {
    pub fn build(gpu: &Gpu, compiler: &Compiler, pixels: Size) -> Result<Box<dyn Demo>> {
        // All lengths are in half heights of the picture.
        let (aspect, pixel) = (pixels.aspect(), 2.0 / pixels.height as f32);
        let sheets = |vertex, beside_sheets| {
            ProgramDescriptor::new(vertex, "origami/fast/sheets.frag")
                .flag("BESIDE_SHEETS", beside_sheets)
                .number("LARGEST_SHEET", LARGEST_SHEET)
                .number("SHEET_STEP", SHEET_STEP)
                .number("ROUNDING", ROUNDING)
                .number("WHITEST", WHITEST)
                .constant("sharpness", 1.0 / (EDGE_PIXELS * pixel))
        };
        let (cell, mut extent, mut coarse) = (2.0 / COARSE_ROWS as f32, [aspect, 1.0], None);
        if cell >= LEAST_STRETCH * pixel {
            // A cell to spare on each side gives every pixel four neighbours.
            let size = Size::new((2.0 * aspect / cell).ceil() as u32 + 2, COARSE_ROWS + 2);
            extent = size.floats().map(|cells| cells * cell / 2.0);
            let [width, height] = [aspect / extent[0], 1.0 / extent[1]];
            let grid = Target::new(gpu, size)?;
            grid.texture().set_sampling(Sampling { filter: Filter::Linear, ..Sampling::default() });
            // The farthest of those neighbours is a cell's diagonal away.
            let (margin, rounding) = (cell * SQRT_2 as f32, ROUNDING as f32);
            let ring = [rounding - margin, rounding + EDGE_PIXELS * pixel + margin];
            let edges = sheets("origami/fast/edges.vert", false)
                .constant("aspect", aspect)
                .uniforms(&UNIFORMS);
            let half_sides = SHEETS.map(|index| half_side(index) as f32);
            coarse = Some(Coarse {
                grid,
                part: [0.5 - width / 2.0, 0.5 - height / 2.0, width, height],
                blit: Blit::new(gpu, compiler)?,
                edges: (
                    Program::new(gpu, compiler, &edges.cost(5))?,
                    edges::rings(gpu, &half_sides, ring)?,
                ),
            });
        }

        let pass = |beside_sheets: bool, columns: &[[f32; 2]]| -> Result<_> {
            let strips = columns.iter().map(|&[left, right]| ([left, 0.0], [right, 1.0], []));
            let sheets =
                sheets("origami/fast/sheets.vert", beside_sheets).constant("extent", extent);
            let program = Program::new(gpu, compiler, &sheets.uniforms(&UNIFORMS[1..]).cost(45))?;
            Ok((program, Mesh::rectangles(gpu, &Vec::from_iter(strips))?))
        };
        // To either side, where no sheet ever reaches, there is only their light to work out.
        let reach = (1.01 * SQRT_2 * LARGEST_SHEET + ROUNDING) as f32 + EDGE_PIXELS * pixel;
        let side = (0.5 - 0.5 * reach / extent[0]).max(0.0);
        let mut passes = vec![pass(false, &[[side, 1.0 - side]])?];
        if side > 0.0 {
            passes.push(pass(true, &[[0.0, side], [1.0 - side, 1.0]])?);
        }
        let size = Size::new(TONES.min(gpu.capabilities().max_texture_size), 1);
        let tones = ProgramDescriptor::cover("origami/fast/tones.frag").number("WHITEST", WHITEST);
        Ok(Box::new(Self {
            passes,
            coarse,
            tones: Target::drawn(gpu, compiler, size, &tones, &[])?,
        }))
    }
}

impl Demo for Fast {
    fn live_inputs(&self) -> LiveInputs {
        LiveInputs { clock: true, ..LiveInputs::default() }
    }

    fn draw(&self, frame: &Frame, target: &Surface) {
        let sheets = SHEETS.map(|index| sheet(index, time_in_period(frame)));
        let turns = sheets.map(|(turn, _)| turn);
        let mut uniforms =
            vec![Uniform::Numbers(Element::Vector(Scalar::Float, 2), turns.as_flattened())];
        uniforms
            .extend(sheets.into_iter().flat_map(|(turn, hue)| [Uniform::from(turn), hue.into()]));
        uniforms.push(self.tones.texture().into());

        let covered = self.coarse.as_ref().map_or(target, |coarse| &coarse.grid);
        for ((program, mesh), load) in self.passes.iter().zip([LoadOp::DontCare, LoadOp::Load]) {
            program.draw_with(Draw { load, ..Draw::default() }, mesh, covered, &uniforms[1..]);
        }
        if let Some(Coarse { grid, part, blit, edges: (program, rings) }) = &self.coarse {
            blit.crop(grid.texture(), *part, target);
            program.draw_with(
                Draw { load: LoadOp::Load, ..Draw::default() },
                rings,
                target,
                &uniforms,
            );
        }
    }
}

fn half_side(index: u8) -> f64 {
    LARGEST_SHEET - SHEET_STEP * f64::from(index)
}

/// A sheet's turn and hue: what `origami.frag` works out for every pixel.
fn sheet(index: u8, time: f64) -> ([f32; 2], [f32; 3]) {
    let half_side = half_side(index);
    let linger = |phase: f64| phase - libm::sin(phase);
    let phase = linger(linger((time + half_side) * 4.0));
    let turn = [0.0, NEARLY_SINE].map(|lead| libm::cos(phase / 4.0 + lead) as f32);
    let hue = HUE_PHASES.map(|lead| libm::sin(half_side * HUE_PER_SIDE + phase / 3.0 + lead));
    (turn, hue.map(|wave| (HUE_MEAN + HUE_SWING * wave) as f32))
}
