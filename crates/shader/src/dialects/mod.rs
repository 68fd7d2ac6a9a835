//! Other people's shaders, made to run as they did in the host that they were written for.

mod detect;
mod dialect;
mod foreign;
mod interface;
mod lua;
mod repaired;
mod source;
mod stages;
mod standalone;

use std::collections::BTreeSet;

pub use dialect::{Conventions, Dialect, MouseUnits, Role, SamplerContents};
pub use interface::{Attribute, AttributeRole, Uniform, flatten};
pub use source::UserSource;
pub use stages::{Outline, Pragma, Stages};
pub use standalone::standalone;

use glsl::back::{Shader, emit};
use glsl::emulate::{self, Declaration};
use glsl::lower::{self, Colour};
use glsl::options::Options;
use glsl::prepare::{self, located};
use glsl::problem::Problem;
use glsl::repair::Repairs;
use glsl::source::{Error, Location};
use glsl::tree::{Extension, Module, Origin, Stage, cost, has_discard};
use glsl::valid;

/// All that a host needs to draw a user's shader.
#[derive(Clone, Debug)]
pub struct UserProgram {
    pub vertex: Shader,
    pub fragment: Shader,
    pub dialect: Dialect,
    pub uniforms: Vec<Uniform>,
    /// The samplers that only `texelFetch` reads. They must be nearest and clamped.
    pub only_fetched: BTreeSet<String>,
    pub attributes: Vec<Attribute>,
    /// Where each varying that nothing writes is declared, and a sentence that says so.
    pub unmatched_varyings: Vec<(Location, String)>,
    pub extensions: Vec<Extension>,
    /// The names in its `${name}`s.
    pub placeholders: Vec<String>,
    /// Whether it can discard, or has a vertex shader that might not cover the picture.
    pub may_leave_pixels: bool,
    /// Roughly, the scalar operations for one pixel, with any emulation.
    pub cost: f64,
    /// The loops that [`UserSource::guards_loops`] has guarded, by number.
    pub guarded: Vec<Location>,
    /// What [`UserSource::lowering_only`] can be. Empty without emulation.
    pub declarations: Vec<Declaration>,
    /// What the repair did for half floats, or why it did nothing. `None` if there was no need.
    pub repairs: Option<Result<Repairs, String>>,
}

/// Rewrites a user's shader for one device.
pub fn user(source: &UserSource, options: &Options) -> Result<UserProgram, Error> {
    build(source, options, false)
}

fn build(source: &UserSource, options: &Options, is_portable: bool) -> Result<UserProgram, Error> {
    let Stages { mut vertex, mut fragment, dialect } = Stages::read(source, options)?;
    let mut uniforms = interface::uniforms([&fragment, &vertex], dialect);
    let unmatched = fragment.notes.iter().filter(|note| note.problem == Problem::UnmatchedVarying);
    let unmatched_varyings =
        unmatched.map(|it| (fragment.sources.locate(it.span), it.message.clone())).collect();
    let has_own_vertex = vertex.signature(vertex.main).origin == Origin::User;

    let mut declarations = Vec::new();
    for module in [&mut fragment, &mut vertex] {
        prepare::set_precisions(module, options);
        declarations
            .extend(options.emulate.into_iter().flat_map(|it| emulate::declarations(module, it)));
    }
    let colour = if source.draws_floats { Colour::Wide } else { Colour::Bytes };
    let mut lower = |module: &mut Module| {
        let textures = lower::users_shader(module, options, source.samplers, source.srgb)?;
        uniforms.extend(interface::added_uniforms(module, &textures));
        Ok(textures.only_fetched)
    };
    let only_fetched = &located(&mut vertex, &mut lower)? | &located(&mut fragment, &mut lower)?;
    let stages = [&mut vertex, &mut fragment];
    let repairs = repaired::apply(stages, options, source, &mut uniforms);
    let mut guarded = Vec::new();
    for module in [&mut vertex, &mut fragment] {
        located(module, |module| {
            lower::control_and_arrays(module, options)?;
            prepare::round(module, options, source.lowering_only.map(|it| it.id))?;
            if source.guards_loops && module.stage == Stage::Fragment {
                guarded = emulate::stalls::guard(module)?;
            }
            prepare::finish(module, options, colour)
        })?;
    }
    interface::agree_on_precisions(&mut vertex, &fragment);
    Ok(UserProgram {
        dialect,
        uniforms,
        only_fetched,
        attributes: interface::attributes(&vertex),
        unmatched_varyings,
        extensions: valid::extensions(&fragment).into_keys().collect(),
        placeholders: fragment.placeholders.union(&vertex.placeholders).cloned().collect(),
        may_leave_pixels: has_own_vertex || discards(&fragment),
        cost: cost::per_pixel(&fragment),
        guarded,
        declarations,
        repairs,
        vertex: emit(vertex, is_portable),
        fragment: emit(fragment, is_portable),
    })
}

fn discards(module: &Module) -> bool {
    module.blocks().any(has_discard)
}
