//! The fast way: 2×2 cells a texel, four fetches a step. `glsl_es/life/fast/packed.glsl` has
//! the layout.

use super::rule::{self, EMBER_LEVELS};
use super::{Cells, Look, brush};
use crate::demos::fast::stencil::{self, Stencil};
use crate::gl::{
    Compiler, Gpu, Mesh, PingPong, Program, ProgramDescriptor, Surface, Target, Texture, Uniform,
};
use crate::{Grid, Result, Size, Texels};

const ALIVE_BIT: u8 = 64;
const BORN_BIT: u8 = 32;
const EMBER_FRAMES: u8 = 255_u8.div_ceil(EMBER_LEVELS);
/// The display's tiles are this many cells a side: a half float tells all of them apart.
const TILE: u32 = 1024;

pub struct Packed {
    size: Size,
    /// The cell that the first texel starts with. Each step moves it.
    origin: (u32, u32),
    texels: PingPong,
    /// The whole grid, then any seams of odd sides over it.
    steps: Vec<Stencil>,
    show: Program,
    /// None where the display works its colours out.
    palette: Option<Target>,
    tiles: Mesh,
}

impl Packed {
    pub fn new(gpu: &Gpu, compiler: &Compiler, start: &Texels, look: Look) -> Result<Self> {
        let size = start.size();
        let show = ProgramDescriptor::new("life/fast/show.vert", "life/fast/show.frag");
        // A software renderer works a colour out in less time than it takes to fetch one.
        let palette = (!gpu.is_software()).then(|| palette(gpu, compiler, look)).transpose()?;
        let mut uniforms = vec!["origin", "cells"];
        uniforms.extend(palette.is_some().then_some("palette"));
        uniforms.extend((look == Look::Reveal).then_some("picture"));
        let show = with_look(with_layout(gpu, compiler, show), look)
            .number("TILE", TILE)
            .number("EMBER_LEVELS", EMBER_LEVELS)
            .constant("gridSize", size)
            .uniforms(&uniforms);
        let skews = Size::new(1 + size.width % 2, 1 + size.height % 2).positions();
        Ok(Self {
            size,
            origin: (0, 0),
            texels: PingPong::new(gpu, &pack(start))?,
            steps: skews.map(|skew| step_pass(gpu, compiler, size, skew)).collect::<Result<_>>()?,
            show: Program::new(gpu, compiler, &show)?,
            palette,
            tiles: tiles(gpu, size)?,
        })
    }

    /// Where a cell is now, counted from the first texel's first.
    fn drifted(&self, (x, y): (u32, u32)) -> (u32, u32) {
        let (left, bottom) = self.origin;
        self.size.wrap(i64::from(x) - i64::from(left), i64::from(y) - i64::from(bottom))
    }
}

impl Cells for Packed {
    fn step(&mut self) {
        self.texels.advance(|texels, next| {
            self.steps.iter().for_each(|pass| pass.draw(next, None, &[texels.into()]));
        });
        self.origin = self.size.wrap(i64::from(self.origin.0) + 1, i64::from(self.origin.1) + 1);
    }

    fn show(&self, picture: Option<&Texture>, target: &Surface) {
        let origin = [self.origin.0 as f32, self.origin.1 as f32];
        let mut uniforms = vec![origin.into(), self.texels.current().texture().into()];
        uniforms.extend(self.palette.as_ref().map(|palette| Uniform::from(palette.texture())));
        uniforms.extend(picture.map(Uniform::from));
        self.show.draw(&self.tiles, target, &uniforms);
    }

    fn state(&self) -> Result<Texels> {
        let texels = self.texels.current().read()?;
        Ok(Grid::from_fn(self.size, |x, y| {
            let (texel, channel) = byte_of(self.drifted((x, y)));
            decode(texels[texel][channel])
        }))
    }

    fn restore(&mut self, state: &Texels) {
        self.texels.current().texture().write((0, 0), &pack(state));
        self.origin = (0, 0);
    }

    fn sow(&self, brush: &brush::Brush, cells: &[(u32, u32)]) -> Result<()> {
        // The last texel of an odd side repeats the first cell.
        let copies = |at: u32, side: u32| (at..side.next_multiple_of(2)).step_by(side as usize);
        let places = cells.iter().map(|&cell| self.drifted(cell)).flat_map(|(x, y)| {
            copies(y, self.size.height)
                .flat_map(move |y| copies(x, self.size.width).map(move |x| (x, y)))
        });
        let newborn = encode(rule::NEWBORN);
        let pokes = places.map(byte_of).map(|(texel, channel)| (texel, channel, newborn));
        brush.poke(self.texels.current(), pokes)
    }
}

fn with_look(descriptor: ProgramDescriptor, look: Look) -> ProgramDescriptor {
    descriptor.flag("RAW", look == Look::Raw).flag("REVEAL", look == Look::Reveal)
}

/// Tells a shader what a cell's byte holds.
fn with_layout<'a>(
    gpu: &Gpu,
    compiler: &Compiler,
    descriptor: ProgramDescriptor<'a>,
) -> ProgramDescriptor<'a> {
    descriptor
        .flag("SOFTWARE", gpu.is_software())
        .flag("HALF_FLOATS", !compiler.has_wide_mediump(gpu))
        .number("ALIVE_BIT", ALIVE_BIT)
        .number("BORN_BIT", BORN_BIT)
        .number("EMBER_FRAMES", EMBER_FRAMES)
}

/// The texel and the channel of a cell whose drift is undone.
fn byte_of((x, y): (u32, u32)) -> ((u32, u32), usize) {
    ((x / 2, y / 2), (x % 2 + y % 2 * 2) as usize)
}

/// The colour of each byte, as the original's display pass has it.
fn palette(gpu: &Gpu, compiler: &Compiler, look: Look) -> Result<Target> {
    let cells = Texture::new(gpu, &Grid::from_fn(Size::new(256, 1), |byte, _| decode(byte as u8)))?;
    let descriptor =
        with_look(ProgramDescriptor::cover("life/fast/palette.frag"), look).uniforms(&["cells"]);
    Target::drawn(gpu, compiler, cells.size(), &descriptor, &[(&cells).into()])
}

fn in_texels(cells: Size) -> Size {
    cells.map(|side| side.div_ceil(2))
}

/// A skew of 1 makes the pass for the last column or row of a side of odd length.
fn step_pass(
    gpu: &Gpu,
    compiler: &Compiler,
    cells: Size,
    (skew_x, skew_y): (u32, u32),
) -> Result<Stencil> {
    let descriptor = with_layout(gpu, compiler, stencil::descriptor("life/fast/step.frag"))
        .define("SKEW_X", skew_x)
        .define("SKEW_Y", skew_y)
        .uniforms(&["cells"]);
    let reach = Size::new(2 + skew_x, 2 + skew_y).positions();
    let taps: Vec<_> = reach.map(|(x, y)| (format!("at{x}{y}"), [x as i32, y as i32])).collect();
    let torus = in_texels(cells);
    if (skew_x, skew_y) == (0, 0) {
        return Stencil::new(gpu, compiler, descriptor, torus, &taps);
    }
    let on_seam = |x, y| x >= skew_x * (torus.width - 1) && y >= skew_y * (torus.height - 1);
    Stencil::over(gpu, compiler, descriptor, torus, &taps, on_seam)
}

fn tiles(gpu: &Gpu, cells: Size) -> Result<Mesh> {
    let spans = |side: u32| {
        let once =
            (0..side).step_by(TILE as usize).map(move |start| [start, side.min(start + TILE)]);
        once.flat_map(move |span| {
            [0.0, side as f32].map(|back| span.map(|edge| edge as f32 - back))
        })
    };
    let tiles = spans(cells.height).flat_map(|[bottom, top]| {
        spans(cells.width).map(move |[left, right]| ([left, bottom], [right, top], [left, bottom]))
    });
    Mesh::rectangles(gpu, &tiles.collect::<Vec<_>>())
}

fn pack(cells: &Texels) -> Texels {
    let Size { width, height } = cells.size();
    let next = |index: u32, side: u32| if index + 1 == side { 0 } else { index + 1 };
    Grid::from_fn(in_texels(cells.size()), |x, y| {
        let (left, bottom) = (2 * x, 2 * y);
        let (right, top) = (next(left, width), next(bottom, height));
        [(left, bottom), (right, bottom), (left, top), (right, top)].map(|at| encode(cells[at]))
    })
}

fn encode([ember, alive, born, _]: [u8; 4]) -> u8 {
    ALIVE_BIT * (alive / 128) + BORN_BIT * (born / 128) + ember.div_ceil(EMBER_LEVELS)
}

fn decode(byte: u8) -> [u8; 4] {
    let frames_cooled = EMBER_FRAMES.saturating_sub(byte % BORN_BIT);
    let ember = 255 - frames_cooled.saturating_mul(EMBER_LEVELS);
    let [alive, born] = [ALIVE_BIT, BORN_BIT].map(|bit| if byte & bit == 0 { 0 } else { 255 });
    [ember, alive, born, 255]
}
