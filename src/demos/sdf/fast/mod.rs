//! The fast way: 32-bit floats, which software renderers do natively, and the point as a varying.

use crate::gl::{Compiler, Gpu, Program, ProgramDescriptor};
use crate::{Result, Size};

/// Each draw gives the offset.
pub fn program(
    gpu: &Gpu,
    compiler: &Compiler,
    pixels: Size,
    shape: &str,
    colouring: &str,
) -> Result<Program> {
    let [shape, colouring] = [shape, colouring].map(str::to_uppercase);
    let descriptor = ProgramDescriptor::new("common/centred.vert", "sdf/fast/draw.frag")
        .flag(&shape, true)
        .flag(&colouring, true)
        .constant("aspect", pixels.aspect())
        .uniforms(&["offset"])
        .cost(15);
    Program::new(gpu, compiler, &descriptor)
}
