//! The original's way: one fragment shader, with a shape and a colouring chosen from menus.

use crate::gl::{Compiler, Gpu, Program, ProgramDescriptor};
use crate::{Result, Size};

pub const SHADER: &str = "sdf/sdf.frag";

/// `shape` and `colouring` are functions of the shader. Each draw gives the offset.
pub fn program(
    gpu: &Gpu,
    compiler: &Compiler,
    pixels: Size,
    shape: &str,
    colouring: &str,
) -> Result<Program> {
    let descriptor = ProgramDescriptor::cover(SHADER)
        .define("SHAPE", shape)
        .define("COLOURING", colouring)
        .constant("resolution", pixels)
        .uniforms(&["offset"])
        .cost(15);
    Program::new(gpu, compiler, &descriptor)
}
