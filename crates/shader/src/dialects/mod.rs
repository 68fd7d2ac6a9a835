//! Other people's shaders, made to run as they did in the host that they were written for.

mod detect;
mod dialect;
mod foreign;
mod interface;
mod lua;
mod readings;
mod repaired;
mod source;
mod stages;
mod standalone;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use dialect::{Conventions, Dialect, MouseUnits, Role, SamplerContents};
pub use interface::{Attribute, AttributeRole, Uniform, flatten};
pub use readings::Readings;
pub use source::{Conditions, UserSource};
pub use stages::{Outline, Pragma, Stages};
pub use standalone::standalone;

use glsl::prepare::{self, Colour, Finish, emit};
use glsl::tree::{Module, Origin, cost, has_discard, precision};
use glsl::{Declaration, Error, Extension, Options, Repairs, Shader, valid};

/// All that a host needs to draw a user's shader.
#[derive(Clone)]
pub struct UserProgram {
    /// The vertex and the fragment shader as trees, for the CPU to run or to count.
    pub modules: Arc<[Module; 2]>,
    pub vertex: Shader,
    pub fragment: Shader,
    pub dialect: Dialect,
    pub uniforms: Vec<Uniform>,
    /// The samplers that only `texelFetch` reads. They must be nearest and clamped.
    pub only_fetched: BTreeSet<String>,
    pub attributes: Vec<Attribute>,
    pub extensions: Vec<Extension>,
    /// Whether it can discard, or has a vertex shader that might not cover the picture.
    pub may_leave_pixels: bool,
    /// Roughly, the scalar operations for one pixel, with any emulation.
    pub cost: f64,
    /// What [`Conditions::emulating_only`] can be. Empty without emulation.
    pub declarations: Vec<Declaration>,
    /// What the repair did for half floats, or why it did nothing. `None` if there was no need.
    pub repairs: Option<Result<Repairs, String>>,
}

/// Reads a user's shader, and writes it for one device.
#[cfg(test)]
pub fn user(source: &UserSource, options: &Options) -> Result<UserProgram, Error> {
    Stages::read(source, options)?.write(&Conditions::default(), options)
}

impl Stages {
    /// Writes both shaders for one device.
    pub fn write(&self, conditions: &Conditions, options: &Options) -> Result<UserProgram, Error> {
        self.write_as(conditions, options, false)
    }

    fn write_as(
        &self,
        conditions: &Conditions,
        options: &Options,
        is_portable: bool,
    ) -> Result<UserProgram, Error> {
        let &Conditions { samplers, srgb, emulating_only, .. } = conditions;
        let (mut vertex, mut fragment) = (self.vertex.clone(), self.fragment.clone());
        let has_own_vertex = vertex.signature(vertex.main).origin == Origin::User;
        let (mut uniforms, mut only_fetched) = (self.uniforms.clone(), BTreeSet::new());
        let mut declarations = Vec::new();
        for module in [&mut vertex, &mut fragment] {
            let lowered = prepare::lower(module, options, samplers, srgb)?;
            uniforms.extend(interface::added_uniforms(module, &lowered.textures));
            only_fetched.extend(lowered.textures.only_fetched);
            // The fragment shader's are the first to be suspected.
            declarations.splice(..0, lowered.declarations);
        }
        let repairs =
            repaired::apply([&mut vertex, &mut fragment], options, conditions, &mut uniforms);
        let colour = if conditions.draws_floats { Colour::Wide } else { Colour::Bytes };
        let how = Finish { colour, emulating_only };
        prepare::finish(&mut vertex, options, how)?;
        prepare::finish(&mut fragment, options, how)?;
        interface::agree_on_precisions(&mut vertex, &fragment);
        precision::infer(&mut fragment, None);
        Ok(UserProgram {
            modules: Arc::new([vertex.clone(), fragment.clone()]),
            dialect: self.dialect,
            uniforms,
            only_fetched,
            attributes: interface::attributes(&vertex),
            extensions: valid::extensions(&fragment).into_keys().collect(),
            may_leave_pixels: has_own_vertex || discards(&fragment),
            cost: cost::per_pixel(&fragment),
            declarations,
            repairs,
            vertex: emit(vertex, is_portable),
            fragment: emit(fragment, is_portable),
        })
    }
}

fn discards(module: &Module) -> bool {
    module.blocks().any(has_discard)
}
