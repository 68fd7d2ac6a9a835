//! Copies a texture to a target or to the window.

use super::draw::Surface;
use super::{Draw, Gpu, Mesh, Program, ProgramDescriptor, Target, Texture};
use crate::{Result, Size};

pub struct Blit {
    program: Program,
    rectangle: Mesh,
}

impl Blit {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let descriptor = ProgramDescriptor::new("common/crop.vert", "common/copy.frag")
            .uniforms(&["source", "crop"]);
        Ok(Self { program: Program::new(gpu, &descriptor)?, rectangle: Mesh::rectangle(gpu)? })
    }

    /// Stretches all of `source` over `target`, opaque.
    pub fn copy(&self, source: &Texture, target: &Target) {
        self.crop(source, [0.0, 0.0, 1.0, 1.0], target);
    }

    /// Stretches a part of `source`: its left, bottom, width and height, as texture coordinates.
    pub fn crop(&self, source: &Texture, part: [f32; 4], target: &Target) {
        self.crop_with(Draw::default(), source, part, target);
    }

    pub fn crop_with(&self, how: Draw, source: &Texture, part: [f32; 4], target: &Target) {
        self.program.draw_with(how, &self.rectangle, target, &[source.into(), part.into()]);
    }

    /// Like [`Self::crop_with`], onto a window of `size` pixels.
    pub fn present(&self, how: Draw, source: &Texture, part: [f32; 4], size: Size) {
        let window = Surface { framebuffer: None, size, has_depth: false };
        self.program.issue(how, &self.rectangle, window, &[source.into(), part.into()]);
    }
}
