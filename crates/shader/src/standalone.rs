//! A user's shader as text for another ES 2.0 host.

use glsl::{Options, Sampler};
use retro_gles::Result;
use retro_gles::gl::Filter;
use retro_gles::settings::Values;

use super::channels::{Binding, bindings, repeating};
use super::graph::{Input, PassKind};
use super::{ShaderFile, advice, parameters};
use crate::dialects::{Conditions, Role, standalone};

/// One pass, as GLSL ES 1.00 for no device in particular.
pub struct Standalone {
    /// The pass's name. None for the one that is shown.
    pub buffer: Option<String>,
    /// The vertex shader.
    pub vertex: String,
    /// The fragment shader. It ends in comments that say which buffers it reads, and what
    /// its uniforms start as.
    pub fragment: String,
    /// Where the repair has changed the picture, or why there is none.
    pub remarks: Vec<String>,
}

impl ShaderFile {
    /// Each pass, in the order of drawing.
    pub fn standalone(&self, values: &Values, options: &Options) -> Result<Vec<Standalone>> {
        let mut passes = Vec::new();
        for (index, stages) in self.read_all()?.iter().enumerate() {
            let (pass, bindings) =
                (&self.graph.passes[index], bindings(&self.graph, index, stages, values));
            let plan = |it: &Binding| {
                (
                    it.uniform.name.clone(),
                    Sampler::Device { has_mipmaps: it.sampling.filter == Filter::Mipmap },
                )
            };
            let samplers = Vec::from_iter(bindings.iter().map(plan));
            let is_fed_back = bindings.iter().any(|it| it.buffer() == Some(index));
            let draws_floats = pass.kind != PassKind::Picture
                || is_fed_back && stages.dialect.conventions().keeps_floats;
            let repeating = &repeating(&bindings);
            let conditions = Conditions {
                samplers: &samplers,
                repeating,
                draws_floats,
                ..Conditions::default()
            };
            let source = self.source_of(index);
            let [vertex, mut fragment] =
                standalone(&source, &self.readings[index], &conditions, options)?;
            for binding in &bindings {
                if let Input::Buffer(read) | Input::LastFrame(read) = binding.input {
                    let [filter, wrap]: [&str; 2] =
                        [binding.sampling.filter.into(), binding.sampling.wrap.into()];
                    let (sampler, buffer) =
                        (&binding.uniform.output_name, &self.graph.passes[read].name);
                    fragment += &format!("// {sampler} reads {buffer}: {filter}, {wrap}\n");
                }
            }
            for uniform in
                stages.uniforms.iter().filter(|it| it.initial.is_some() && it.role.is_none())
            {
                let value = parameters::for_numbers(uniform).default;
                fragment += &format!("// {} starts as {value}\n", uniform.output_name);
            }
            let mut remarks = Vec::new();
            if options.repair.is_some() {
                let repaired = self.read(index, options)?.write(&conditions, options)?;
                if let Some(noise) =
                    repaired.uniforms.iter().find(|it| it.role == Some(Role::Noise))
                {
                    fragment += &format!(
                        "// {} reads 256x256 random bytes: nearest, repeat\n",
                        noise.output_name
                    );
                }
                remarks = advice::repair_remarks(source.name, &repaired);
            }
            let buffer = (index != self.graph.image()).then(|| pass.name.clone());
            passes.push(Standalone { buffer, vertex, fragment, remarks });
        }
        Ok(passes)
    }
}
