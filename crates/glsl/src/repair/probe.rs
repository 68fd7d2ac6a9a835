//! Tells a hash by what it does. Hashes are written in countless ways, so a function is tried on
//! the CPU, in 32-bit floats and in halves.

use super::range::Range;
use super::specialiser::Specialiser;
use super::terms::{Input, Kind, Sources, Steps, TIMES, Term};
use super::values::{Lane, Value};
use crate::emulate::Format;
use crate::source::Fallible;
use crate::tree::{Expr, FunctionId, Origin, Scalar, Storage, Type, VariableId};

/// The ranges that hashes are scaled to.
const RANGES: [[f64; 2]; 4] = [[0.0, 1.0], [-0.5, 0.5], [-1.0, 1.0], [0.0, 2.0]];
const TRIES: usize = 128;
/// A hash has collapsed if half floats move it by this share of its range, on average. Other noise
/// is a third of the range away, so in place of one that moves less it would do more harm than good.
pub const COLLAPSED: f64 = 0.2;

/// Takes what is not a number for the worst of errors.
pub fn mean(errors: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = errors.len().max(1) as f64;
    errors.map(|error| if error.is_nan() { 1.0 } else { error }).sum::<f64>() / count
}

#[derive(Clone, Copy)]
pub enum Hash {
    /// White noise at whole points and, if it `is_fine`, between them too. It collapses in half
    /// floats on the arguments that the shader gives it.
    White { range: [f64; 2], is_fine: bool },
    /// Simplex noise's `(34 x + factor) x` modulo 289.
    Permutation(u8),
}

impl Specialiser<'_> {
    pub fn probe(&mut self, call: &Expr, function: FunctionId) -> Fallible<Option<Hash>> {
        let is_floats = |ty: Type| ty.is_float() && !ty.is_matrix();
        let parameters = self.emitter.module.functions[function].parameters.clone();
        let is_input = |&id: &VariableId| {
            self.emitter.module.variables[id].storage == Storage::In
                && is_floats(self.emitter.module.variables[id].ty)
        };
        let count: usize = call.operands.iter().map(|it| it.ty.components()).sum();
        let has_shape =
            parameters.iter().all(is_input) && is_floats(call.ty) && (1..=4).contains(&count);
        let is_users = self.emitter.module.signature(function).origin == Origin::User;
        let changed = &self.effects.writes[self.emitter.module.main];
        if !(has_shape && is_users && self.effects.names[function].is_disjoint(changed)) {
            return Ok(None);
        }
        let (mut inputs, mut values) = (Vec::new(), Vec::new());
        for (variable, argument) in parameters.into_iter().zip(&call.operands) {
            let lane = |lane| {
                inputs.push(Input { variable, lane });
                let sources = Sources { uniforms: true, ..Sources::default() };
                let (input, range) = (Input { variable, lane }, Range::ANY);
                Lane::known(self.emitter.terms.input(
                    input,
                    Scalar::Float,
                    sources,
                    range,
                    TIMES.map(|_| 1.0),
                ))
            };
            let lanes = (0..argument.ty.components()).map(lane).collect();
            values.push(Value { lanes, code: None, ty: argument.ty, span: call.span });
        }
        let (tally, places) = (self.emitter.tally, values.iter().map(|_| None).collect());
        let result = self.call_with(call, function, values, places)?;
        self.emitter.tally = tally;
        let Some(results) = self.emitter.uniform(&result).filter(|_| result.code.is_none()) else {
            return Ok(None);
        };
        let used = self.emitter.terms.closure(results.iter().copied(), |_| false);
        self.spend(used.len() * 4);
        let is_foreign = |&term: &Term| matches!(self.emitter.terms[term].formula.kind, Kind::Input(it) if !inputs.contains(&it));
        if used.iter().any(is_foreign) {
            return Ok(None);
        }
        let probed = Function { steps: self.emitter.terms.steps(&results), inputs };
        let keeps_type = call.operands.len() == 1 && call.operands[0].ty == call.ty;
        if let Some(permutation) = keeps_type.then(|| probed.permutation()).flatten() {
            return Ok(Some(permutation));
        }
        Ok(probed.white_noise().filter(|hash| {
            let trial = self.trial();
            let given = trial.arguments.get(&function);
            if given.is_some() && trial.is_right_as_written {
                return false;
            }
            matches!(hash, Hash::White { range, .. } if probed.collapses(given, range[1] - range[0]))
        }))
    }
}

struct Function {
    steps: Steps,
    inputs: Vec<Input>,
}

impl Function {
    /// The results of each try. `point` is given the try's number and the input's.
    fn run(&self, point: impl Fn(usize, usize) -> f64, format: Format) -> Vec<Vec<f64>> {
        let place = |input| self.inputs.iter().position(|&it| it == input).unwrap_or(0);
        let result = |at| self.steps.run(|input| point(at, place(input)), |it| format.round(it));
        (0..TRIES).map(result).collect()
    }

    /// Whether half floats ruin it, for the arguments that it is `given`. If those are not known,
    /// they must ruin it even for the smallest whole numbers.
    fn collapses(&self, given: Option<&Vec<Vec<f64>>>, spread: f64) -> bool {
        let point = |at: usize, input: usize| match given {
            Some(given) => given[at * given.len() / TRIES][input],
            None => (at >> (2 * input) & 3) as f64,
        };
        let [exact, halves] = [Format::Single, Format::Half].map(|it| self.run(point, it));
        (0..exact[0].len()).any(|lane| {
            let errors = exact.iter().zip(&halves).map(|(a, b)| (a[lane] - b[lane]).abs() / spread);
            mean(errors) >= COLLAPSED
        })
    }

    fn permutation(&self) -> Option<Hash> {
        let point = |at: usize, lane: usize| ((at * 4 + lane * 131) % 578) as f64;
        let results = self.run(point, Format::Single);
        let is_factor = |&factor: &u8| {
            let expected = |x: f64| (34.0 * x + f64::from(factor)) * x % 289.0;
            let is_expected =
                |at: usize, lane: usize| results[at][lane] == expected(point(at, lane));
            (0..TRIES).all(|at| (0..self.inputs.len()).all(|lane| is_expected(at, lane)))
        };
        [1, 10].into_iter().find(is_factor).map(Hash::Permutation)
    }

    /// If every result is spread evenly over a range, and is unrelated at neighbouring whole points.
    fn white_noise(&self) -> Option<Hash> {
        let whole =
            |at: usize, input: usize| ((at * [37, 53, 71, 89][input] + input) % 131 + 1) as f64;
        let exact = self.run(whole, Format::Single);
        let mean = |of: &dyn Fn(usize) -> f64| (0..TRIES).map(of).sum::<f64>() / TRIES as f64;
        let lanes = || 0..exact[0].len();
        let [low, high] = RANGES.into_iter().find(|&[low, high]| {
            lanes().all(|lane| {
                let share = |at: usize| (exact[at][lane] - low) / (high - low);
                (0..TRIES).all(|at| (0.0..=1.0).contains(&share(at)))
                    && (mean(&share) - 0.5).abs() < 0.1
                    && (mean(&|at| (share(at) - 0.5).abs()) - 0.25).abs() < 0.05
            })
        })?;
        let are_near = |one: &[Vec<f64>], other: &[Vec<f64>], lane: usize, share: f64| {
            mean(&|at| (one[at][lane] - other[at][lane]).abs()) < share * (high - low)
        };
        // Two draws from an even spread are a third of it apart, on average.
        let is_white = |scale: f64, step: f64| {
            let here = self.run(|at, input| whole(at, input) * scale, Format::Single);
            (0..self.inputs.len()).all(|moved| {
                let point =
                    |at, input| whole(at, input) * scale + if input == moved { step } else { 0.0 };
                let beside = self.run(point, Format::Single);
                !lanes().any(|lane| are_near(&here, &beside, lane, 0.2))
            })
        };
        // Below 1, a steep but smooth function is still smooth.
        let is_fine = is_white(1.0 / 131.0, 0.003);
        is_white(1.0, 1.0).then_some(Hash::White { range: [low, high], is_fine })
    }
}
