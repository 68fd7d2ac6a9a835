//! Copies a texture to a target or to the window.

use super::{Compiler, Draw, Gpu, Mesh, Program, ProgramDescriptor, Surface, Texture};
use crate::{Result, Size};

/// The program that does the copying.
pub struct Blit {
    program: Program,
    rectangle: Mesh,
}

impl Blit {
    /// Compiles it.
    pub fn new(gpu: &Gpu, compiler: &Compiler) -> Result<Self> {
        let descriptor = ProgramDescriptor::new("common/crop.vert", "common/copy.frag")
            .uniforms(&["source", "crop"]);
        Ok(Self {
            program: Program::new(gpu, compiler, &descriptor)?,
            rectangle: Mesh::rectangle(gpu)?,
        })
    }

    /// Stretches all of `source` over `target`, opaque.
    pub fn copy(&self, source: &Texture, target: &Surface) {
        self.crop(source, [0.0, 0.0, 1.0, 1.0], target);
    }

    /// Stretches a part of `source`: its left, bottom, width and height, as texture coordinates.
    pub fn crop(&self, source: &Texture, part: [f32; 4], target: &Surface) {
        self.crop_with(Draw::default(), source, part, target);
    }

    /// As [`Self::crop`], with more say in how.
    pub fn crop_with(&self, how: Draw, source: &Texture, part: [f32; 4], target: &Surface) {
        self.program.draw_with(how, &self.rectangle, target, &[source.into(), part.into()]);
    }

    /// Like [`Self::crop_with`], onto a screen of `size` pixels, and with no trial draw first.
    pub fn present(&self, how: Draw, source: &Texture, part: [f32; 4], size: Size) {
        self.program.issue(
            how,
            &self.rectangle,
            &Surface::screen(size),
            &[source.into(), part.into()],
        );
    }
}
