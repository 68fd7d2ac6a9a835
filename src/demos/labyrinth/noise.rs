//! The random field. A value is (random − 0.5) × 2^24: all that a 32-bit float holds of it.

use super::NOISE;
use crate::demos::{NoiseSource, Setup, require_wide_floats};
use crate::gl::{Compiler, Gpu, ProgramDescriptor, Target};
use crate::parameter::Value;
use crate::{Grid, Result, Size, Texels, picture};

/// The field that Chromium computed for the recorded pictures.
const RECORDED: &[u8] = include_bytes!("../../../tests/originals/labyrinth-noise.png");
const ONE: f32 = (1 << 24) as f32;

pub fn field(gpu: &Gpu, setup: &Setup, cells: Size) -> Result<Grid<u32>> {
    if let Value::Picture(_, file) = setup.values.get(&NOISE) {
        let tile = decode(&picture::to_texels(file));
        return Ok(Grid::from_fn(cells, |x, y| *tile.wrapped(x.into(), y.into())));
    }
    if setup.values.choice(&NOISE) == Some(NoiseSource::Shader) {
        return drawn(gpu, &setup.compiler, cells);
    }
    let recorded = decode(&picture::to_texels(&picture::decode("the recorded noise", RECORDED)?));
    let Size { width, height } = recorded.size();
    Ok(Grid::from_fn(
        cells,
        |x, y| if x < width && y < height { recorded[(x, y)] } else { hash(x, y) },
    ))
}

pub fn random(value: u32) -> f32 {
    0.5 + value as f32 / ONE
}

fn decode(texels: &Texels) -> Grid<u32> {
    texels.map(|&texel| u32::from_be_bytes(texel) >> 8)
}

/// The notebook's hash, with each step rounded to 32 bits and a sine that is the same everywhere.
fn hash(x: u32, y: u32) -> u32 {
    let scaled = libm::sinf((x as f32 + 0.5) * 12.9898 + (y as f32 + 0.5) * 78.233) * 43758.547;
    let random = (scaled - scaled.floor()) * 0.5 + 0.5;
    ((random - 0.5) * ONE) as u32
}

fn drawn(gpu: &Gpu, compiler: &Compiler, cells: Size) -> Result<Grid<u32>> {
    require_wide_floats(
        gpu,
        compiler,
        "noise=shader",
        "its hash comes out as zeros; use noise=host",
    )?;
    let descriptor =
        ProgramDescriptor::cover("labyrinth/fast/noise.frag").constant("cellCount", cells);
    Ok(decode(&Target::drawn(gpu, compiler, cells, &descriptor, &[])?.read()?))
}
