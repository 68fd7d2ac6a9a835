//! The repair: keeps a user's fragment shader right where its floats are halves.
//!
//! A half float keeps about three digits, so after half an hour the rings of this shader are gone:
//!
//! ```glsl
//! vec2 uv = gl_FragCoord.xy / resolution;
//! float phase = length(uv) * 12.0 - time * 3.0;
//! gl_FragColor = vec4(sin(phase));
//! ```
//!
//! The vertex shader and the CPU have 32 bits, so the repair hands them all that it can:
//!
//! ```glsl
//! passed = vec3(position / resolution, within_a_turn(time * -3.0));   // in the vertex shader
//!
//! float phase = length(passed.xy) * 12.0;
//! gl_FragColor = vec4(sin(phase + passed.z));
//! ```
//!
//! It takes five words to say how:
//!
//! - A **term** is a number that can be worked out away from the fragment shader. It depends only
//!   on uniforms, as `time * 3.0` does, or is linear in the position, as `uv.x` is.
//! - A **lane** is one number of a value. Each lane is the sum of an offset and a rest.
//! - The **offset** is a term so large that adding it would cost the lane its last bits. That of
//!   `phase` is `time * -3.0`. The new code leaves it out for as long as it can, and `sin` takes
//!   whole turns off it before the two are added.
//! - The **rest** is all else: `length(uv) * 12.0`. The new `phase` holds just that. A rest that is
//!   itself a term needs no code at all, which is why `uv` has gone.
//! - A **leaf** is a place where the new code reads terms: `passed.xy` and `passed.z`.
//!
//! The `specialiser` follows the lanes through the shader's statements, and its `emitter`
//! writes the new code. On the way, squares that would overflow are rescaled (`lengths`), and
//! `hashes` that collapse read a texture. `placement` then chooses who works out each leaf's
//! terms, and `supply` writes that code.

mod calls;
mod effects;
mod emitter;
mod expressions;
mod hashes;
mod lengths;
mod loops;
mod offsets;
mod operations;
mod placement;
mod probe;
mod range;
mod specialiser;
mod statements;
mod supply;
mod terms;
mod tidy;
mod trial;
mod values;

#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};

pub use hashes::NOISE;
pub use supply::TERMS;

pub(crate) use self::effects::Effects;
use self::emitter::Emitter;
use self::placement::Room;
use self::specialiser::Specialiser;
use self::statements::as_statements;
use self::terms::{Input, Steps};
use self::values::State;
use super::source::{Fallible, Location};
use super::tree::{
    Module, Op, Storage, Type, Usage, Variable, VariableId, cost, visit_expressions,
};

/// The varyings that every ES 2.0 device has.
const VARYING_ROWS: usize = 8;
const MOST_FUNCTIONS: usize = 1024;
/// Operations on single numbers that the CPU may be given for each frame.
const MOST_TERMS_ON_HOST: usize = 32768;
/// The repaired fragment shader may have this many operations more than twice the written one's.
const MOST_GROWTH: f64 = 2000.0;

/// What a uniform measures, which tells how large it gets.
#[derive(Clone, Copy, PartialEq)]
pub enum Quantity {
    /// Seconds, or frames.
    Clock,
    /// Its fourth component is a clock.
    Date,
    /// The size of the picture, which is never zero.
    Resolution,
    /// Any other number of pixels.
    Pixels,
    /// None of those.
    Other,
}

/// What the repair needs to know of the shader's host.
pub struct Surroundings<'a> {
    /// What each uniform stands for.
    pub quantity: &'a dyn Fn(&Variable) -> Quantity,
    /// The width and height at which the shader will be drawn.
    pub pixels: [f64; 2],
    /// The uniform with the picture's size, if the vertex shader covers the picture exactly.
    pub viewport: Option<VariableId>,
    /// The samplers that repeat.
    pub repeating: &'a [String],
    /// The vectors of uniforms that the host will fill with terms.
    pub uniform_rows: usize,
    /// Whether loops may be unrolled, which finds more terms.
    pub unrolls: bool,
}

/// What was done to a shader.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Repairs {
    /// What the host must put in the uniform [`TERMS`].
    pub on_host: HostTerms,
    /// The hashes that now read the sampler [`NOISE`].
    pub hashes: BTreeSet<Location>,
}

/// Terms that the CPU works out from a shader's uniforms.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HostTerms {
    steps: Steps,
    names: HashMap<VariableId, String>,
}

impl HostTerms {
    /// `uniform` gives one component of the uniform with that name.
    pub fn values(&self, uniform: impl Fn(&str, usize) -> f64) -> Vec<f64> {
        self.steps.run(|Input { variable, lane }| uniform(&self.names[&variable], lane), |it| it)
    }
}

/// Fails, with the reason, for a shader that is better left as it is. The modules are then spoiled.
pub fn repair(
    vertex: &mut Module,
    fragment: &mut Module,
    surroundings: &Surroundings,
) -> Fallible<Repairs> {
    let (main, span, originals) =
        (fragment.main, fragment.entry_span(), fragment.functions.next_id());
    if Usage::of(fragment).reached().count() > MOST_FUNCTIONS {
        return span.refuse(format!("the shader has more than {MOST_FUNCTIONS} functions"));
    }
    let size_before = cost::in_text(fragment);
    tidy::unhide(fragment);
    let (effects, written) = (Effects::of(fragment), fragment.body(main).to_vec());
    let mut specialiser = Specialiser::new(fragment, &effects, surroundings)?;
    let mut body = Vec::new();
    specialiser.statements(&written, &mut body)?;
    let colour = specialiser.emitter.module.language_variable("gl_FragColor");
    let stored = colour
        .filter(|id| specialiser.flow.state.contains_key(id))
        .map(|id| (id, specialiser.emitter.plain_lanes(Type::floats(4))));
    let last = specialiser.snapshot();
    body.extend(as_statements(specialiser.emitter.conversions(
        &last,
        &State::from_iter(stored),
        span,
    )));
    let Specialiser { emitter: Emitter { terms, leaves, .. }, hashes, .. } = specialiser;
    fragment.functions[main].body = Some(body);
    tidy::define_versions(fragment, originals);
    tidy::drop_unused(fragment, &[Storage::Global, Storage::Local, Storage::In, Storage::Const])?;

    let (mut groups, mut replaced) = (Vec::new(), BTreeSet::new());
    for function in Usage::of(fragment).reached() {
        visit_expressions(fragment.body(function), &mut |expr| match expr.op {
            Op::Variable(id) => groups.extend(leaves.get(&id).cloned()),
            Op::Call(id) if hashes.readers.contains(&id) => {
                _ = replaced.insert(fragment.sources.locate(expr.span))
            }
            _ => {}
        });
    }
    let Surroundings { viewport, uniform_rows: uniforms, .. } = *surroundings;
    let varyings = free_varyings(vertex, fragment);
    let placement = placement::place(&terms, &groups, Room { varyings, uniforms, viewport })
        .ok_or_else(|| span.fault("the shader reads too many uniforms"))?;
    let on_host = terms.closure(placement.uniforms.concat(), |_| false).len();
    if on_host > MOST_TERMS_ON_HOST {
        return span.refuse("too much of the shader depends only on uniforms");
    }
    let passed = supply::to_fragment(fragment, &terms, &leaves, &groups, &placement)?;
    let rows = Vec::from_iter(passed.into_iter().zip(&placement.varyings));
    supply::to_vertex(vertex, fragment, &terms, &rows, viewport);
    tidy::drop_unused(fragment, &[Storage::Uniform])?;
    if cost::in_text(fragment) > 2.0 * size_before + MOST_GROWTH {
        let why = format!("it would grow past twice its size and {MOST_GROWTH} operations");
        return span.refuse(why);
    }

    let padded =
        placement.uniforms.iter().flat_map(|row| (0..4).map(|at| row[at.min(row.len() - 1)]));
    let uniforms = fragment.variables.entries().filter(|(_, it)| it.storage == Storage::Uniform);
    let on_host = HostTerms {
        steps: terms.steps(&Vec::from_iter(padded)),
        names: uniforms.map(|(id, variable)| (id, variable.name.to_string())).collect(),
    };
    Ok(Repairs { on_host, hashes: replaced })
}

/// None are free if the vertex shader has other plans for the name of one of the uniforms.
fn free_varyings(vertex: &Module, fragment: &Module) -> usize {
    let uniforms = fragment.variables.iter().filter(|it| it.storage == Storage::Uniform);
    let names = BTreeSet::from_iter(uniforms.map(|it| &it.output_name));
    let functions = vertex.functions.ids().map(|id| vertex.signature(id));
    let mut own = vertex.global_variables().map(|it| it.1).chain(functions);
    if own.any(|it| it.storage != Storage::Uniform && names.contains(&it.output_name)) {
        return 0;
    }
    let rows =
        |ty: Type| ty.length.unwrap_or(1) * if ty.is_matrix() { ty.size().into() } else { 1 };
    VARYING_ROWS
        .saturating_sub(vertex.globals_in(Storage::Varying).map(|(_, it)| rows(it.ty)).sum())
}
