//! Hashes. One that collapses in half floats cannot give the same pixels, so it is replaced by
//! noise of the same range from a texture.

use std::collections::{HashMap, HashSet};

use super::Goal;
use super::specialiser::Specialiser;
use super::terms::{Input, Kind, Sources, Steps, TIMES, Term, single};
use super::values::{Lane, Value, are_known};
use crate::glsl::emulate::Format;
use crate::glsl::front::{import, type_macros};
use crate::glsl::source::{Fallible, Span};
use crate::glsl::tree::{
    Builtin, Element, Expr, FunctionId, Op, Operator, Origin, Storage, Type, hash,
};

/// The sampler that the host gives 256 by 256 random texels, nearest and repeating.
pub const NOISE: &str = "rg_noise";

/// The ranges that hashes are scaled to.
const RANGES: [[f64; 2]; 3] = [[0.0, 1.0], [-0.5, 0.5], [-1.0, 1.0]];
const TRIES: usize = 128;

#[derive(Default)]
pub struct Hashes {
    /// By function: its range, if it is a hash.
    ranges: HashMap<FunctionId, Option<[f64; 2]>>,
    pub sampler: Option<Expr>,
    /// The functions that read it.
    pub readers: HashSet<FunctionId>,
}

impl Specialiser<'_> {
    /// Noise in place of a call, if the function is a hash and its arguments differ between pixels.
    pub fn noise_for_call(
        &mut self,
        call: &Expr,
        function: FunctionId,
        arguments: &[Value],
    ) -> Fallible<Option<Value>> {
        let range = match self.hashes.ranges.get(&function) {
            Some(&known) => known,
            None => self.probe(call, function)?,
        };
        self.hashes.ranges.insert(function, range);
        let Some([low, high]) = range else { return Ok(None) };
        self.allow_hash(call.span)?;
        if arguments.iter().all(|argument| self.uniform(argument).is_some()) {
            return Ok(None);
        }
        let span = self.module.signature(function).span;
        let mut noise = self.noise(arguments.to_vec(), function, span)?.lanes(0, call.ty.size());
        if low != 0.0 {
            let [factor, low] = [high - low, low].map(|it| Expr::literal(it, Type::FLOAT, span));
            noise = noise.binary(Operator::Multiply, factor).binary(Operator::Add, low);
        }
        Ok(Some(self.value(noise, self.plain_lanes(call.ty))))
    }

    /// A hash magnifies the last bits of what it is given, and a 32-bit float has nothing to gain
    /// that is worth another picture.
    fn allow_hash(&self, span: Span) -> Fallible<()> {
        if self.goal == Goal::Speed { span.refuse("the shader has a hash") } else { Ok(()) }
    }

    /// Tells a hash by what it does: it is tried on the CPU, in 32-bit floats and in halves.
    fn probe(&mut self, call: &Expr, function: FunctionId) -> Fallible<Option<[f64; 2]>> {
        let is_floats = |ty: Type| ty.is_float() && !ty.is_matrix();
        let parameters = self.module.functions[function].parameters.clone();
        let takes_floats = parameters.iter().all(|&id| {
            self.module.variables[id].storage == Storage::In
                && is_floats(self.module.variables[id].ty)
        });
        let count: usize = call.operands.iter().map(|it| it.ty.components()).sum();
        let is_pure = self.effects.writes[function].is_empty();
        let is_users = self.module.signature(function).origin == Origin::User;
        if !(takes_floats && is_floats(call.ty) && (1..=4).contains(&count) && is_pure && is_users)
        {
            return Ok(None);
        }
        let (mut inputs, mut values) = (Vec::new(), Vec::new());
        for (variable, argument) in parameters.into_iter().zip(&call.operands) {
            let lane = |lane| {
                inputs.push(Input { variable, lane });
                let sources = Sources { uniforms: true, ..Sources::default() };
                Lane::known(self.terms.input(Input { variable, lane }, sources, TIMES.map(|_| 1.0)))
            };
            let lanes = (0..argument.ty.components()).map(lane).collect();
            values.push(Value { lanes, code: None, ty: argument.ty, span: call.span });
        }
        let (tally, places) = (self.tally, values.iter().map(|_| None).collect());
        let result = self.call_with(call, function, values, places)?;
        self.tally = tally;
        let Some(results) = self.uniform(&result).filter(|_| result.code.is_none()) else {
            return Ok(None);
        };
        let used = self.terms.closure(results.iter().copied(), |_| false);
        self.spend(used.len() * 4);
        let is_foreign = |&term: &Term| matches!(self.terms[term].kind, Kind::Input(it) if !inputs.contains(&it));
        Ok(range_of(&self.terms.steps(&results), &inputs).filter(|_| !used.iter().any(is_foreign)))
    }

    /// An operation, or noise in place of a `fract(sin(x) * 43758.5)` that is no function of its own.
    #[inline(never)]
    pub fn operation_or_hash(&mut self, expr: &Expr) -> Fallible<Value> {
        let is_pure = |angle: &&Expr| {
            self.effects.written_in(self.module, &[Expr::clone(angle).into()]).is_empty()
        };
        let angle =
            hash::angle_of(self.module, expr).filter(|_| expr.op == Op::Builtin(Builtin::Fract));
        let Some(angle) = angle.filter(is_pure).filter(|angle| angle.ty == expr.ty) else {
            return self.operation(expr);
        };
        self.allow_hash(expr.span)?;
        let tally = self.tally;
        let value = self.operation(expr)?;
        if are_known(&value.lanes) {
            return Ok(value);
        }
        self.tally = tally;
        let count = expr.ty.size();
        let parts = match angle.op {
            Op::Construct if angle.operands.len() == usize::from(count) => angle.operands.clone(),
            _ => (0..count).map(|lane| angle.clone().lanes(lane, 1)).collect(),
        };
        let mut lanes = Vec::new();
        for (at, part) in parts.iter().enumerate() {
            let (seeds, is_mixed) = seeds_of(part);
            let seeds =
                seeds.into_iter().map(|seed| self.evaluate(seed)).collect::<Fallible<_>>()?;
            // Equal angles must give equal noise, and two mixtures of one point must not.
            let variant = if is_mixed { at } else { 0 };
            lanes.push(self.noise(seeds, variant, expr.span)?.lanes(0, 1));
        }
        Ok(self
            .value(Expr::new(Op::Construct, lanes, expr.ty, expr.span), self.plain_lanes(expr.ty)))
    }

    /// Four random numbers for the point that the seeds make. Each `variant` is another field of them.
    fn noise(&mut self, seeds: Vec<Value>, variant: usize, span: Span) -> Fallible<Expr> {
        let (mut parts, mut cells) = (Vec::new(), Vec::new());
        for mut seed in seeds {
            // The whole part of an offset goes apart, where it costs the rest no bits.
            for lane in &mut seed.lanes {
                let (offset, period) = (Some(lane.offset), self.terms.number(1024.0));
                let whole = self.terms.call(Builtin::Floor, &[offset]);
                cells.extend(self.terms.modulo(whole, period));
                lane.offset = self.terms.call(Builtin::Fract, &[offset]).unwrap_or(lane.offset);
            }
            parts.push(self.whole(seed));
        }
        let ty = Type::floats(cells.len() as u8);
        let point = if parts.len() == 1 {
            parts.remove(0)
        } else {
            Expr::new(Op::Construct, parts, ty, span)
        };
        let losses = self.tally.losses + 1.0;
        let cells = self.leaf(&cells, ty, span);
        self.tally.losses = losses;
        let variant = Expr::literal((variant * 53 % 256) as f64, Type::FLOAT, span);
        let reader = import(self.module, "repair/noise.glsl", "noise_at", &type_macros(ty))?;
        self.hashes.readers.insert(reader);
        let sampler = self.hashes.sampler.get_or_insert_with(|| {
            self.module.add_helper_uniform(NOISE, Element::Sampler2D.into(), span)
        });
        Ok(self.module.call(reader, vec![sampler.clone(), point, cells, variant], span))
    }
}

/// What an angle is mixed from: `p` and `t` for `dot(p, vec2(12.9, 78.2)) + t`. The angle itself
/// is too large for a half float. Also whether it was taken apart.
fn seeds_of(angle: &Expr) -> (Vec<&Expr>, bool) {
    fn point_of(expr: &Expr) -> Option<&Expr> {
        match (expr.op, &expr.operands[..]) {
            (Op::Builtin(Builtin::Dot) | Op::Binary(Operator::Multiply), [a, b])
                if a.is_constant != b.is_constant =>
            {
                let point = if a.is_constant { b } else { a };
                point_of(point).or(Some(point)).filter(|point| !point.ty.is_matrix())
            }
            _ => None,
        }
    }
    let seeds = match (angle.op, &angle.operands[..]) {
        (Op::Binary(Operator::Add | Operator::Subtract), [a, b])
            if point_of(a).or(point_of(b)).is_some() =>
        {
            [a, b].map(|it| point_of(it).unwrap_or(it)).into()
        }
        _ => Vec::from_iter(point_of(angle)),
    };
    let count: usize = seeds.iter().map(|seed| seed.ty.components()).sum();
    if (1..=4).contains(&count) { (seeds, true) } else { (vec![angle], false) }
}

/// The range over which every result is spread evenly, if each changes wholly with a small step in
/// any input, and half floats give other results.
fn range_of(steps: &Steps, inputs: &[Input]) -> Option<[f64; 2]> {
    let run = |nudged: Option<Input>, round: fn(f64) -> f64| {
        let one = |at: usize| {
            let input = |input: Input| {
                let place = inputs.iter().position(|&it| it == input).unwrap_or(0);
                let point = ((at * [7, 11, 13, 17][place] + 3 * place) % 131) as f64 * 0.25 + 1.1;
                if nudged == Some(input) { point + 0.04 } else { point }
            };
            steps.run(input, round)
        };
        Vec::from_iter((0..TRIES).map(one))
    };
    let exact = run(None, single);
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
    // Two draws from an even spread are a third of it apart, on average.
    let is_near = |other: &[Vec<f64>], lane: usize, share: f64| {
        mean(&|at| (other[at][lane] - exact[at][lane]).abs()) < share * (high - low)
    };
    let is_white = inputs
        .iter()
        .map(|&input| run(Some(input), single))
        .all(|it| !lanes().any(|lane| is_near(&it, lane, 0.22)));
    let halves = run(None, |value| Format::Half.round(value as f32).into());
    (is_white && !lanes().all(|lane| is_near(&halves, lane, 0.03))).then_some([low, high])
}
