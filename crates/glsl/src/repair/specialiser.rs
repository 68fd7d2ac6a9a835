//! Runs through a shader as far as that can be done without a pixel, and writes what is left.
//!
//! Its methods are spread over the files beside this one, by the part of the language that they
//! take.

use std::collections::{HashMap, HashSet};

use super::calls::{Context, Version};
use super::effects::Effects;
use super::hashes::Hashes;
use super::statements::Exit;
use super::terms::{Input, Samples, Sources, TIMES, Term, Terms};
use super::values::{Lane, State, are_known};
use super::{Goal, Quantity, Surroundings};
use crate::source::{Fallible, Span};
use crate::tree::{Action, FunctionId, Module, Origin, Storage, VariableId};

/// The steps after which no more loops are unrolled, and after which the shader is left alone.
const STEPS_FOR_TRIALS: usize = 400_000;
const MOST_STEPS: usize = 1_500_000;
/// Expressions, blocks and calls inside one another.
const MOST_DEPTH: usize = 200;

/// What some code comes to, for each time that it runs.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// How often a term that grows is narrowed, or a hash is replaced.
    pub losses: f64,
    /// Operations that a pixel runs, and operations in the text with its calls inlined.
    pub work: f64,
    pub size: f64,
}

impl Tally {
    pub fn add(&mut self, other: Self, trips: f64) {
        self.losses += other.losses * trips;
        self.work += other.work * trips;
        self.size += other.size;
    }
}

pub struct Specialiser<'a> {
    pub module: &'a mut Module,
    pub effects: &'a Effects,
    pub surroundings: &'a Surroundings<'a>,
    pub hashes: Hashes,
    pub goal: Goal,
    pub terms: Terms,
    /// The variables that stand for terms in the new code.
    pub leaves: HashMap<VariableId, Vec<Term>>,
    /// Inputs, and globals that nothing writes.
    pub fixed: State,
    pub state: State,
    pub is_reachable: bool,
    /// Whether this code runs, if that is the same for every pixel. Earlier exits do not count.
    pub path: Option<Term>,
    /// The jumps so far, in the order of the new code.
    pub returns: Vec<Exit>,
    pub loop_exits: Vec<Exit>,
    pub versions: HashMap<Context, Version>,
    /// The new functions that write outside themselves, or discard.
    pub with_effects: HashSet<FunctionId>,
    pub tally: Tally,
    steps: usize,
    depth: usize,
}

impl<'a> Specialiser<'a> {
    /// Stands at the start of `main`.
    pub fn new(
        module: &'a mut Module,
        effects: &'a Effects,
        surroundings: &'a Surroundings,
        goal: Goal,
    ) -> Fallible<Self> {
        let mut this = Self {
            module,
            effects,
            surroundings,
            hashes: Hashes::default(),
            goal,
            terms: Terms::new(),
            leaves: HashMap::new(),
            fixed: State::new(),
            state: State::new(),
            is_reachable: true,
            path: Some(Term::ONE),
            returns: Vec::new(),
            loop_exits: Vec::new(),
            versions: HashMap::new(),
            with_effects: HashSet::new(),
            tally: Tally::default(),
            steps: 0,
            depth: 0,
        };
        let mut globals = Vec::new();
        for name in ["gl_FragColor", "gl_FragCoord"] {
            globals.extend(this.module.language_variable(name).map(|id| (id, None)));
        }
        globals.extend(this.module.globals.iter().filter_map(
            |statement| match &statement.action {
                Action::Declare(id, value) => Some((*id, value.clone())),
                _ => None,
            },
        ));
        for (id, value) in globals {
            if effects.follows(this.module, id) {
                let lanes = match value {
                    Some(value) => {
                        // Its initialiser stays as written, so a lane that is read from it has no offset.
                        let value = this.evaluate(&value)?;
                        if are_known(&value.lanes) {
                            value.lanes
                        } else {
                            this.without_offsets(value).lanes
                        }
                    }
                    None => this.given(id),
                };
                let is_written = effects.writes[this.module.main].contains(&id);
                (if is_written { &mut this.state } else { &mut this.fixed }).insert(id, lanes);
            }
        }
        Ok(this)
    }

    /// What a global without an initialiser holds.
    fn given(&mut self, id: VariableId) -> Vec<Lane> {
        let (variable, mut lanes) =
            (self.module.variables[id].clone(), self.plain_lanes(self.module.variables[id].ty));
        let is_position = variable.origin == Origin::Language;
        let follows_position = self.goal == Goal::HalfFloats && variable.ty.is_float();
        let (quantity, count) = match variable.storage {
            _ if variable.ty.scalar().is_none() => return lanes,
            Storage::Uniform => ((self.surroundings.quantity)(&variable), lanes.len()),
            Storage::Varying if !follows_position => return lanes,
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
                    Quantity::Pixels => [1920.0, 1080.0][lane % 2] * share,
                    // Large enough that a product which might wrap around is not taken for a term.
                    _ if variable.ty.is_int() => 30000.0,
                    _ => share,
                }
            });
            let sources = Sources { position, uniforms: !position, clock };
            let term = self.terms.input(Input { variable: id, lane }, sources, samples);
            *known = self.split(term, variable.ty);
        }
        lanes
    }

    pub fn has_time_for_trials(&self) -> bool {
        self.surroundings.unrolls && self.steps < STEPS_FOR_TRIALS
    }

    /// Runs `step` one level deeper. Fails once the shader has taken too long.
    pub fn nested<T>(
        &mut self,
        span: Span,
        step: impl FnOnce(&mut Self) -> Fallible<T>,
    ) -> Fallible<T> {
        self.spend(1);
        if self.steps > MOST_STEPS || self.depth == MOST_DEPTH {
            return span.refuse("the shader is too large or too deeply nested");
        }
        self.depth += 1;
        let result = step(self);
        self.depth -= 1;
        result
    }

    pub fn spend(&mut self, steps: usize) {
        self.steps += steps;
    }

    /// A copy of the state, to go another way from.
    pub fn snapshot(&mut self) -> State {
        self.spend(self.state.len() / 4);
        self.state.clone()
    }
}
