//! The original's way: every pixel works out every sheet from the time.

use super::time_in_period;
use crate::demos::{Demo, Frame, LiveInputs};
use crate::gl::{Compiler, Gpu, Mesh, Program, ProgramDescriptor, Surface};
use crate::{Result, Size};

pub const SHADER: &str = "origami/origami.frag";

pub struct Faithful {
    program: Program,
    rectangle: Mesh,
}

impl Faithful {
    pub fn build(gpu: &Gpu, compiler: &Compiler, pixels: Size) -> Result<Box<dyn Demo>> {
        let descriptor = ProgramDescriptor::new("common/centred.vert", SHADER)
            .constant("aspect", pixels.aspect())
            .constant("height", pixels.height as f32)
            .uniforms(&["time"])
            .cost(120);
        let program = Program::new(gpu, compiler, &descriptor)?;
        Ok(Box::new(Self { program, rectangle: Mesh::rectangle(gpu)? }))
    }
}

impl Demo for Faithful {
    fn live_inputs(&self) -> LiveInputs {
        LiveInputs { clock: true, ..LiveInputs::default() }
    }

    fn draw(&self, frame: &Frame, target: &Surface) {
        self.program.draw(&self.rectangle, target, &[(time_in_period(frame) as f32).into()]);
    }
}
