//! The repair: keeps a user's fragment shader right where its floats are halves.
//!
//! The [`specialiser`] runs through the shader and finds its [`terms`], which depend only on
//! uniforms or are linear in the position. They are worked out elsewhere, in 32 bits. One that grows
//! with time is kept apart as an offset ([`values`]) until a period reduces it ([`offsets`]).
//! Squares that would overflow are rescaled ([`lengths`]), and [`hashes`] read a texture.
//! [`placement`] then finds each term a place, and [`supply`] writes it there.
//!
//! Where floats have 32 bits, taking the uniform terms out still saves time.

mod algebra;
mod calls;
mod effects;
mod expressions;
mod hashes;
mod lengths;
mod loops;
mod offsets;
mod placement;
mod probe;
mod specialiser;
mod statements;
mod supply;
mod terms;
mod tidy;
mod values;

use std::collections::{BTreeSet, HashMap};

pub use hashes::NOISE;
pub use supply::TERMS;

use self::effects::Effects;
use self::placement::Room;
use self::specialiser::Specialiser;
use self::statements::as_statements;
use self::terms::{Input, Steps, single};
use self::values::State;
use super::source::{Fallible, Location};
use super::tree::{
    Module, Op, Storage, Type, Usage, Variable, VariableId, cost, visit_expressions,
};

/// The varyings that every ES 2.0 device has.
const VARYING_ROWS: usize = 8;
const MOST_FUNCTIONS: usize = 1024;
/// Operations on single numbers: for each pixel, where they found no other place, and for each frame.
const MOST_TERMS_LEFT: usize = 2048;
const MOST_TERMS_ON_HOST: usize = 32768;
/// The share of the work that may be left in a shader that is changed only for speed.
const WORTH_CHANGING: f64 = 0.85;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    HalfFloats,
    /// Only uniform terms are taken out, and only to the CPU, which passes them exactly.
    Speed,
}

/// What a uniform measures, which tells how large it gets.
#[derive(Clone, Copy, PartialEq)]
pub enum Quantity {
    /// Seconds, or frames.
    Clock,
    /// Its fourth component is a clock.
    Date,
    Pixels,
    Other,
}

/// What the repair needs to know of the shader's host.
pub struct Surroundings<'a> {
    pub quantity: &'a dyn Fn(&Variable) -> Quantity,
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
    pub fn values(&self, uniform: impl Fn(&str, usize) -> f32) -> Vec<f32> {
        let input = |Input { variable, lane }| uniform(&self.names[&variable], lane).into();
        self.steps.run(input, single).into_iter().map(|value| value as f32).collect()
    }
}

/// Fails, with the reason, for a shader that is better left as it is. The modules are then spoiled.
pub fn repair(
    vertex: &mut Module,
    fragment: &mut Module,
    goal: Goal,
    surroundings: &Surroundings,
) -> Fallible<Repairs> {
    let (main, span, originals) = (fragment.main, fragment.entry_span(), fragment.functions.len());
    if Usage::of(fragment).reached().count() > MOST_FUNCTIONS {
        return span.refuse(format!("the shader has more than {MOST_FUNCTIONS} functions"));
    }
    let cost_before = cost::per_pixel(fragment);
    tidy::unhide(fragment);
    let (effects, written) = (Effects::of(fragment), fragment.body(main).to_vec());
    let mut specialiser = Specialiser::new(fragment, &effects, surroundings, goal)?;
    let mut body = Vec::new();
    specialiser.statements(&written, &mut body)?;
    let colour = specialiser.module.language_variable("gl_FragColor");
    let stored = colour
        .filter(|id| specialiser.state.contains_key(id))
        .map(|id| (id, specialiser.plain_lanes(Type::floats(4))));
    let last = specialiser.snapshot();
    body.extend(as_statements(specialiser.conversions(&last, &State::from_iter(stored), span)));
    let Specialiser { terms, leaves, hashes, .. } = specialiser;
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
    let varyings = if goal == Goal::HalfFloats { free_varyings(vertex, fragment) } else { 0 };
    let placement = placement::place(&terms, &groups, Room { varyings, uniforms, viewport })
        .ok_or_else(|| span.fault("the shader reads too many uniforms"))?;
    let on_host = terms.closure(placement.uniforms.concat(), |_| false).len();
    if placement.left_in_fragment > MOST_TERMS_LEFT || on_host > MOST_TERMS_ON_HOST {
        return span.refuse("too much of the shader depends only on uniforms");
    }
    let passed = supply::to_fragment(fragment, &terms, &leaves, &groups, &placement)?;
    let rows = Vec::from_iter(passed.into_iter().zip(&placement.varyings));
    supply::to_vertex(vertex, fragment, &terms, &rows, viewport);
    tidy::drop_unused(fragment, &[Storage::Uniform])?;
    if goal == Goal::Speed && cost::per_pixel(fragment) > cost_before * WORTH_CHANGING {
        return span.refuse("there is too little to take out");
    }

    let padded =
        placement.uniforms.iter().flat_map(|row| (0..4).map(|at| row[at.min(row.len() - 1)]));
    let uniforms =
        fragment.variables.iter().enumerate().filter(|(_, it)| it.storage == Storage::Uniform);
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
    let functions = (0..vertex.functions.len()).map(|id| vertex.signature(id));
    let mut own = vertex.global_variables().map(|it| it.1).chain(functions);
    if own.any(|it| it.storage != Storage::Uniform && names.contains(&it.output_name)) {
        return 0;
    }
    let rows =
        |ty: Type| ty.length.unwrap_or(1) * if ty.is_matrix() { ty.size().into() } else { 1 };
    VARYING_ROWS
        .saturating_sub(vertex.globals_in(Storage::Varying).map(|(_, it)| rows(it.ty)).sum())
}
