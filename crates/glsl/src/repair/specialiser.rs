//! Runs through a shader as far as that can be done without a pixel, and writes what is left.
//!
//! Its methods are in [`super::statements`], [`super::loops`], [`super::calls`],
//! [`super::expressions`] and [`super::hashes`], by the part of the language that they take.

use std::collections::HashMap;

use super::calls::{Context, Version};
use super::effects::Effects;
use super::emitter::Emitter;
use super::hashes::Hashes;
use super::range::Range;
use super::statements::Exit;
use super::terms::{Input, Known, Samples, Sources, TIMES, Term};
use super::values::{Lane, State, are_known};
use super::{Quantity, Surroundings};
use crate::source::{Fallible, Span};
use crate::tree::{Action, Module, Origin, Scalar, Storage, VariableId};

/// The steps after which no more loops are unrolled, and after which the shader is left alone.
const STEPS_FOR_TRIALS: usize = 200_000;
const MOST_STEPS: usize = 500_000;
/// Terms take most of the repair's memory: some 300 bytes each.
const MOST_TERMS: usize = 100_000;
/// Expressions, blocks and calls inside one another.
const MOST_DEPTH: usize = 200;
/// No host's float is larger, and no side of a picture.
const LARGEST_INPUT: f64 = 1e9;
const LONGEST_SIDE: f64 = 65536.0;

pub struct Specialiser<'a> {
    pub emitter: Emitter<'a>,
    pub flow: Flow,
    pub effects: &'a Effects,
    pub surroundings: &'a Surroundings<'a>,
    /// Inputs, and globals that nothing writes.
    pub fixed: State,
    pub versions: HashMap<Context, Version>,
    pub hashes: Hashes,
    depth: usize,
}

/// Where the specialiser stands in one function.
pub struct Flow {
    pub state: State,
    pub is_reachable: bool,
    /// The test of the `if`s around this code, if it is the same for every pixel.
    pub path: Known,
    /// The jumps so far, in the order of the new code.
    pub returns: Vec<Exit>,
    pub loop_exits: Vec<Exit>,
}

impl Flow {
    /// At the start of a function.
    pub fn new(state: State) -> Self {
        let (returns, loop_exits) = Default::default();
        Self { state, is_reachable: true, path: Some(Term::ONE), returns, loop_exits }
    }
}

impl<'a> Specialiser<'a> {
    /// Stands at the start of `main`.
    pub fn new(
        module: &'a mut Module,
        effects: &'a Effects,
        surroundings: &'a Surroundings,
    ) -> Fallible<Self> {
        let mut globals = Vec::new();
        for name in ["gl_FragColor", "gl_FragCoord"] {
            globals.extend(module.language_variable(name).map(|id| (id, None)));
        }
        globals.extend(module.globals.iter().filter_map(|statement| match &statement.action {
            Action::Declare(id, value) => Some((*id, value.clone())),
            _ => None,
        }));
        globals.retain(|(id, _)| effects.follows(module, *id));
        let written = &effects.writes[module.main];
        let mut this = Self {
            emitter: Emitter::new(module, surroundings.repeating),
            flow: Flow::new(State::new()),
            effects,
            surroundings,
            fixed: State::new(),
            versions: HashMap::new(),
            hashes: Hashes::default(),
            depth: 0,
        };
        for (id, value) in globals {
            let lanes = match value.map(|value| this.evaluate(&value)).transpose()? {
                Some(value) if are_known(&value.lanes) => value.lanes,
                // Its initialiser stays as written, so the variable holds its numbers whole.
                Some(value) => this.emitter.without_offsets(value).lanes,
                None => this.given(id),
            };
            (if written.contains(&id) { &mut this.flow.state } else { &mut this.fixed })
                .insert(id, lanes);
        }
        Ok(this)
    }

    /// What a global without an initialiser holds.
    fn given(&mut self, id: VariableId) -> Vec<Lane> {
        let (variable, mut lanes) = (
            self.emitter.module.variables[id].clone(),
            self.emitter.plain_lanes(self.emitter.module.variables[id].ty),
        );
        let is_position = variable.origin == Origin::Language;
        let Some(scalar) = variable.ty.scalar() else { return lanes };
        let (quantity, count) = match variable.storage {
            Storage::Uniform => ((self.surroundings.quantity)(&variable), lanes.len()),
            Storage::Varying if scalar != Scalar::Float => return lanes,
            Storage::Varying if !is_position => (Quantity::Other, lanes.len()),
            Storage::Varying if self.surroundings.viewport.is_some() => (Quantity::Pixels, 2),
            Storage::Varying => return vec![Lane { is_long: true, ..Lane::PLAIN }; lanes.len()],
            _ => return lanes,
        };
        let position = variable.storage == Storage::Varying;
        for (lane, known) in lanes.iter_mut().enumerate().take(count) {
            let clock = quantity == Quantity::Clock || quantity == Quantity::Date && lane == 3;
            let samples: Samples = std::array::from_fn(|at| {
                // Each sample of a position lies elsewhere in the picture.
                let share = if position { [0.01, 0.99, 0.3][(at + lane) % 3] } else { 1.0 };
                match quantity {
                    _ if clock && variable.ty.is_int() => (TIMES[at] * 60.0).floor(),
                    _ if clock => TIMES[at],
                    Quantity::Resolution | Quantity::Pixels => [1920.0, 1080.0][lane % 2] * share,
                    _ => share,
                }
            });
            let range = match scalar {
                Scalar::Bool => Range::new(0.0, 1.0),
                Scalar::Int | Scalar::Uint => Range::INTEGERS,
                _ if quantity == Quantity::Resolution => Range::new(1.0, LONGEST_SIDE),
                _ => Range::around_zero(LARGEST_INPUT),
            };
            let integers = scalar == Scalar::Int;
            let sources = Sources { position, uniforms: !position, clock, integers };
            let term = self.emitter.terms.input(
                Input { variable: id, lane },
                scalar,
                sources,
                range,
                samples,
            );
            *known = self.emitter.split(term, variable.ty);
        }
        lanes
    }

    pub fn has_time_for_trials(&self) -> bool {
        self.surroundings.unrolls && self.emitter.steps < STEPS_FOR_TRIALS
    }

    /// Runs `step` one level deeper. Fails once the shader has taken too long.
    pub fn nested<T>(
        &mut self,
        span: Span,
        step: impl FnOnce(&mut Self) -> Fallible<T>,
    ) -> Fallible<T> {
        self.spend(1);
        let is_too_large =
            self.emitter.steps > MOST_STEPS || self.emitter.terms.count() > MOST_TERMS;
        if is_too_large || self.depth == MOST_DEPTH {
            return span.refuse("the shader is too large or too deeply nested");
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }

    pub fn spend(&mut self, steps: usize) {
        self.emitter.steps += steps;
    }

    /// A copy of the state, to go another way from.
    pub fn snapshot(&mut self) -> State {
        self.spend(self.flow.state.len() / 4);
        self.flow.state.clone()
    }
}
