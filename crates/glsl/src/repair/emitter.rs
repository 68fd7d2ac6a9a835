//! Writes the new code: for a value as the shader wrote it, or for the same value with other offsets.

use std::collections::{HashMap, HashSet};

use super::effects::lane_count;
use super::terms::{Known, Term, Terms};
use super::values::{Lane, State, Value, are_known, sequence};
use crate::source::Span;
use crate::tree::arithmetic::Arithmetic;
use crate::tree::{Element, Expr, FunctionId, Module, Op, Operator, Storage, Type, VariableId};

/// Past this, the squares in a length near the end of a half float's range.
pub const LONG: f64 = 128.0;

/// What some code comes to, for each time that it runs.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// How often a term that grows is narrowed to a half float, or a hash is replaced.
    pub losses: f64,
    /// Operations that a pixel runs.
    pub work: f64,
    /// Operations in the text, with its calls inlined.
    pub size: f64,
}

impl Tally {
    pub fn add(&mut self, other: Self, trips: f64) {
        self.losses += other.losses * trips;
        self.work += other.work * trips;
        self.size += other.size;
    }
}

/// Knows of numbers and of code, and nothing of where in the shader it is.
pub struct Emitter<'a> {
    pub module: &'a mut Module,
    pub terms: Terms,
    /// The variables that stand for terms in the new code.
    pub leaves: HashMap<VariableId, Vec<Term>>,
    /// The new functions that write outside themselves, or discard.
    pub with_effects: HashSet<FunctionId>,
    /// The names of the samplers that repeat.
    pub repeating: &'a [String],
    /// Of the function or the loop that is being written.
    pub tally: Tally,
    /// The work that the repair has done so far.
    pub steps: usize,
}

impl<'a> Emitter<'a> {
    pub fn new(module: &'a mut Module, repeating: &'a [String]) -> Self {
        let (leaves, with_effects, tally) = Default::default();
        Self { module, terms: Terms::new(), leaves, with_effects, repeating, tally, steps: 0 }
    }

    pub fn plain_lanes(&self, ty: Type) -> Vec<Lane> {
        vec![Lane::PLAIN; lane_count(self.module, ty)]
    }

    pub fn value(&self, code: Expr, lanes: Vec<Lane>) -> Value {
        let (ty, span) = (code.ty, code.span);
        let code = if are_known(&lanes) { self.effects_of(code) } else { Some(code) };
        Value { lanes, code, ty, span }
    }

    /// What must still run of an expression whose value nobody needs.
    pub fn effects_of(&self, expr: Expr) -> Option<Expr> {
        let is_conditional =
            matches!(expr.op, Op::Select | Op::Binary(Operator::And | Operator::Or));
        match expr.op {
            _ if !self.has_effect(&expr) => None,
            Op::Assign(_) | Op::Step { .. } | Op::Call(_) => Some(expr),
            _ if is_conditional => Some(expr),
            _ => expr.operands.into_iter().map(|it| self.effects_of(it)).fold(None, sequence),
        }
    }

    pub fn has_effect(&self, expr: &Expr) -> bool {
        expr.any(&|part| match part.op {
            Op::Call(id) => self.with_effects.contains(&id),
            op => matches!(op, Op::Assign(_) | Op::Step { .. }),
        })
    }

    /// The whole number, if it is a term.
    pub fn total(&mut self, lane: Lane) -> Known {
        self.terms.plus(lane.rest, Some(lane.offset))
    }

    /// The value's numbers, if each is the same for every pixel.
    pub fn uniform(&mut self, value: &Value) -> Option<Vec<Term>> {
        let total = |lane: &Lane| self.total(*lane).filter(|&term| self.terms.is_uniform(term));
        let is_candidate = are_known(&value.lanes);
        is_candidate.then(|| value.lanes.iter().map(total).collect())?
    }

    /// A uniform term, as an offset if it grows.
    pub fn split(&self, term: Term, ty: Type) -> Lane {
        match ty.is_float() && !ty.is_matrix() && self.terms.grows(term) {
            true => Lane { offset: term, ..Lane::known(Term::ZERO) },
            false => Lane::known(term),
        }
    }

    pub fn is_long(&self, lane: Lane) -> bool {
        lane.rest.map_or(lane.is_long, |term| self.terms.size(term) > LONG)
    }

    pub fn is_whole(&self, lane: Lane) -> bool {
        lane.rest.map_or(lane.is_whole, |term| self.terms[term].is_whole)
    }

    /// The same number with another offset, and what that adds to its rest.
    fn moved(&mut self, lane: Lane, offset: Term) -> (Lane, Term) {
        let change = self.terms.minus(Some(lane.offset), Some(offset)).unwrap_or(Term::ZERO);
        let is_long = lane.rest.is_none() && (lane.is_long || self.terms.size(change) > LONG);
        let is_whole = lane.is_whole && self.terms[change].is_whole;
        (Lane { rest: self.terms.plus(lane.rest, Some(change)), offset, is_long, is_whole }, change)
    }

    /// The same value with other offsets.
    pub fn shifted(&mut self, value: Value, offsets: &[Term]) -> Value {
        if value.offsets() == offsets {
            return value;
        }
        let (lanes, changes): (Vec<_>, Vec<_>) =
            value.lanes.iter().zip(offsets).map(|(&lane, &to)| self.moved(lane, to)).unzip();
        if are_known(&lanes) {
            return Value { lanes, ..value };
        }
        let from = Vec::from_iter(value.lanes.iter().map(|&it| Lane { rest: None, ..it }));
        let rests = self.rests_of(value);
        if rests.ty.scalar().is_some() {
            let change = self.leaf(&changes, rests.ty, rests.span);
            return self.value(rests.binary(Operator::Add, change), lanes);
        }
        let copy = self.module.add_helper_global("value", rests.ty, Storage::Global, rests.span);
        let to = Vec::from_iter(lanes.iter().map(|&it| Lane { rest: None, ..it }));
        let mut steps = vec![copy.clone().assign(rests)];
        self.convert(&copy, &from, &to, &mut steps);
        self.value(copy.after(steps), lanes)
    }

    pub fn without_offsets(&mut self, value: Value) -> Value {
        let zeros = vec![Term::ZERO; value.lanes.len()];
        self.shifted(value, &zeros)
    }

    /// Code for the whole value, as the shader wrote it.
    pub fn whole(&mut self, value: Value) -> Expr {
        let value = self.without_offsets(value);
        self.rests_of(value)
    }

    /// Code for all of the value's rests.
    pub fn rests_of(&mut self, value: Value) -> Expr {
        match value.code {
            Some(code) if !are_known(&value.lanes) && code.root().is_none() => code,
            Some(place) if !are_known(&value.lanes) => self.completed(place, &value.lanes),
            effects => {
                let terms = Vec::from_iter(value.lanes.iter().filter_map(|lane| lane.rest));
                self.leaf(&terms, value.ty, value.span).after(Vec::from_iter(effects))
            }
        }
    }

    /// A variable does not hold the rests that are known, so they are put in as it is read.
    fn completed(&mut self, place: Expr, lanes: &[Lane]) -> Expr {
        if lanes.iter().all(|lane| lane.rest.is_none()) {
            return place;
        }
        let mut parts = self.parts(&place, lanes.len());
        if !place.ty.is_matrix() && place.ty.scalar().is_some() {
            let mut first = 0;
            parts.clear();
            for run in lanes.chunk_by(|one, next| one.rest.is_some() == next.rest.is_some()) {
                parts.push((
                    place.clone().lanes(first as u8, run.len() as u8),
                    first..first + run.len(),
                ));
                first += run.len();
            }
        }
        let complete = |(part, range): (Expr, std::ops::Range<usize>)| {
            let value = self.value(part, lanes[range].to_vec());
            self.rests_of(value)
        };
        Expr::new(Op::Construct, parts.into_iter().map(complete).collect(), place.ty, place.span)
    }

    /// A struct's fields or a matrix's columns, each with its lanes. A vector has no parts.
    fn parts(&self, place: &Expr, count: usize) -> Vec<(Expr, std::ops::Range<usize>)> {
        let parts = match place.ty.element {
            Element::Matrix(columns, _) => {
                (0..columns).map(|at| place.clone().item(Expr::int(at, place.span))).collect()
            }
            _ => self.module.members(place),
        };
        let mut end = 0;
        let with_lanes = |part: Expr| {
            let first = end;
            end = (first + lane_count(self.module, part.ty)).min(count);
            (part, first..end)
        };
        parts.into_iter().map(with_lanes).collect()
    }

    /// Adds the assignments after which `place` holds its numbers in the way of `to`.
    pub fn convert(&mut self, place: &Expr, from: &[Lane], to: &[Lane], steps: &mut Vec<Expr>) {
        let parts = self.parts(place, from.len());
        for (part, range) in &parts {
            self.convert(part, &from[range.clone()], &to[range.clone()], steps);
        }
        let (mut stored, mut added) = (Vec::new(), Vec::new());
        for at in (0..from.len()).filter(|&at| parts.is_empty() && to[at].rest.is_none()) {
            match self.moved(from[at], to[at].offset) {
                (Lane { rest: Some(rest), .. }, _) => stored.push((at as u8, rest)),
                (_, Term::ZERO) => {}
                (_, change) => added.push((at as u8, change)),
            }
        }
        for (operator, picked) in [(None, stored), (Some(Operator::Add), added)] {
            let (lanes, terms): (Vec<_>, Vec<_>) = picked.into_iter().unzip();
            if !lanes.is_empty() {
                let target = place.clone().swizzled(&lanes);
                let (ty, span) = (target.ty, target.span);
                let amount = self.leaf(&terms, ty, span);
                steps.push(Expr::new(Op::Assign(operator), vec![target, amount], ty, span));
            }
        }
    }

    /// The assignments that take every variable of `to` there.
    pub fn conversions(&mut self, from: &State, to: &State, span: Span) -> Vec<Expr> {
        let mut steps = Vec::new();
        for (id, lanes) in to.iter().filter(|&(id, lanes)| from[id] != *lanes) {
            self.convert(&self.module.read(*id, span), &from[id], lanes, &mut steps);
        }
        steps
    }

    /// `value`, with `steps` run after it has been worked out.
    pub fn followed_by(&mut self, value: Expr, steps: Vec<Expr>) -> Expr {
        let Some(steps) = Expr::joined(steps, Operator::Comma) else { return value };
        if value.ty == Type::VOID {
            return steps.after(vec![value]);
        }
        let copy = self.module.add_helper_global("value", value.ty, Storage::Global, value.span);
        copy.clone().after(vec![copy.assign(value), steps])
    }

    /// What is known where two ways through the shader meet. `test` says whether the first was
    /// taken, if that is the same for every pixel.
    pub fn meet(&mut self, test: Known, one: &[Lane], other: &[Lane]) -> Vec<Lane> {
        let lane = |(&one, &other): (&Lane, &Lane)| {
            let offset = self.terms.select(test, Some(one.offset), Some(other.offset));
            match (self.terms.select(test, one.rest, other.rest), offset) {
                _ if one == other => one,
                (Some(rest), Some(offset)) => Lane { offset, ..Lane::known(rest) },
                _ => {
                    let is_near = self.are_near(one.offset, other.offset);
                    let offset = if is_near { one.offset } else { Term::ZERO };
                    let moved = [one, other].map(|lane| self.moved(lane, offset).0);
                    let is_long = moved.iter().any(|&it| self.is_long(it));
                    Lane {
                        rest: None,
                        offset,
                        is_long,
                        is_whole: moved.iter().all(|&it| self.is_whole(it)),
                    }
                }
            }
        };
        one.iter().zip(other).map(lane).collect()
    }

    /// As [`Self::meet`], for the variables of `other`.
    pub fn meet_states(&mut self, test: Known, one: &State, other: &State) -> State {
        other.iter().map(|(&id, lanes)| (id, self.meet(test, &one[&id], lanes))).collect()
    }

    /// Whether one offset can stand for the other, with the difference in the rest.
    pub fn are_near(&mut self, one: Term, other: Term) -> bool {
        let Some(apart) = self.terms.minus(Some(one), Some(other)) else { return false };
        if self.terms.is_large(apart) || self.terms.as_constant(apart).is_some() {
            return !self.terms.is_large(apart);
        }
        // A division by zero that only one of them has must not reach the other.
        let [one, other] = [one, other].map(|term| self.terms.closure([term], |_| false));
        self.steps += one.len() + other.len();
        one.symmetric_difference(&other).all(|&term| self.terms.keeps_finite(term))
    }

    /// Code that reads these terms. Where they will come from is settled last.
    pub fn leaf(&mut self, terms: &[Term], ty: Type, span: Span) -> Expr {
        if let Element::Struct(id) = ty.element {
            let (mut left, fields) = (terms, self.module.structs[id].fields.clone());
            let field = |field: VariableId| {
                let ty = self.module.variables[field].ty;
                let own = left.split_off(..lane_count(self.module, ty)).unwrap_or_default();
                self.leaf(own, ty, span)
            };
            return Expr::new(Op::Construct, fields.into_iter().map(field).collect(), ty, span);
        }
        let constants = terms.iter().map(|&term| self.terms.as_constant(term));
        if let Some(mut values) = constants.collect::<Option<Vec<_>>>() {
            if !ty.is_matrix() && terms.iter().all(|&term| term == terms[0]) {
                values.truncate(1);
            }
            return Expr::from_components(&values, ty, span);
        }
        self.tally.losses += f64::from(terms.iter().any(|&term| self.terms.grows(term)));
        // Room for terms is scarce, so they count against unrolling a loop.
        self.tally.size += 2.0 * terms.len() as f64;
        let id = self.module.add_helper_variable("leaf", ty, Storage::Global, span);
        self.leaves.insert(id, terms.to_vec());
        self.module.read(id, span)
    }
}
