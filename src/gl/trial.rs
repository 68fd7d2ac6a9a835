//! Some back ends refuse a shader after a good link, and then skip its draws with no error. So each
//! program's first draw is tried on a small target, to see that it leaves a mark.

use glsl::Shader;

use super::{
    Compiler, Draw, Gpu, LoadOp, Mesh, Program, ProgramDescriptor, Target, Uniform, embedded_text,
};
use crate::{Error, Grid, Result, Size, Texels};

/// All that a trial needs is made with the program, so that no frame makes a GL object.
pub(super) struct Trial {
    /// None where a draw that leaves no mark would prove nothing.
    tools: Option<(Target, Program)>,
}

fn untouched() -> Texels {
    Grid::filled(Size::new(8, 8), [1, 2, 3, 4])
}

impl Trial {
    pub fn new(
        gpu: &Gpu,
        descriptor: &ProgramDescriptor,
        vertex: &Shader,
        fragment: &Shader,
    ) -> Result<Self> {
        let may_hide_itself = descriptor.blend.is_some() || fragment.text.contains("discard;");
        if may_hide_itself || !gpu.capabilities.draws {
            return Ok(Self { tools: None });
        }
        // A small mesh may rightly slip between the target's pixels. The witness, which is the same
        // vertex shader with the plainest fragment shader, tells whether it did.
        let options = glsl::Options { emulate: None, ..Compiler::DECLARED.options(gpu) };
        let files = |name: &str| embedded_text(name).map(String::from);
        let plain = glsl::embedded("common/witness.frag", &files, &[], &options)?;
        let witness = Program::link_untried(gpu, descriptor, [vertex, &plain], false)?;
        Ok(Self { tools: Some((Target::holding(gpu, &untouched())?, witness)) })
    }

    pub fn run(self, program: &Program, mesh: &Mesh, uniforms: &[Uniform]) -> Result<()> {
        // Many drivers compile only now, and their messages are about this program.
        program.gpu.remark(format_args!("program {}", program.label));
        let Some((target, witness)) = &self.tools else { return Ok(()) };
        let leaves_a_mark = |program: &Program| {
            let how = Draw { load: LoadOp::Load, ..Draw::default() };
            program.issue(how, mesh, target, uniforms);
            target.read().map(|texels| texels != untouched())
        };
        if !leaves_a_mark(program)? && leaves_a_mark(witness)? {
            return Err(Error::Unsupported(format!(
                "the driver linked {} but draws nothing with it: the shader may be too large for this GPU",
                program.label
            )));
        }
        Ok(())
    }
}
