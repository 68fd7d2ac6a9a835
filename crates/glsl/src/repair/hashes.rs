//! Hashes. One that collapses in half floats cannot give the same pixels, so it is replaced by
//! noise of the same range from a texture.

use std::collections::{HashMap, HashSet};

use super::probe::{COLLAPSED, Hash, mean};
use super::specialiser::Specialiser;
use super::trial::Trial;
use super::values::{Lane, Value, are_known};
use crate::front::{import, type_macros};
use crate::source::{Fallible, Span};
use crate::tree::arithmetic::Arithmetic;
use crate::tree::{Builtin, Element, Expr, FunctionId, Handle, Op, Operator, Type, hash};

/// The sampler that the host gives 256 by 256 random texels, nearest and repeating.
pub const NOISE: &str = "rg_noise";

#[derive(Default)]
pub struct Hashes {
    /// By function: what kind of hash it is, if any.
    kinds: HashMap<FunctionId, Option<Hash>>,
    /// Made when the first hash is met.
    trial: Option<Trial>,
    sampler: Option<Expr>,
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
        let kind = match self.hashes.kinds.get(&function) {
            Some(&known) => known,
            None => self.probe(call, function)?,
        };
        self.hashes.kinds.insert(function, kind);
        let Some(kind) = kind else { return Ok(None) };
        if arguments.iter().all(|argument| self.emitter.uniform(argument).is_some()) {
            return Ok(None);
        }
        let [low, high] = match kind {
            Hash::White { range, is_fine } if is_fine || self.are_far_apart(arguments) => range,
            Hash::Permutation(factor) if self.are_whole(arguments) => {
                return self.permutation(arguments[0].clone(), factor).map(Some);
            }
            _ => return Ok(None),
        };
        let span = self.emitter.module.signature(function).span;
        let mut noise =
            self.noise(arguments.to_vec(), function.index(), span)?.lanes(0, call.ty.size());
        if [low, high] != [0.0, 1.0] {
            let [factor, low] = [high - low, low].map(|it| Expr::literal(it, Type::FLOAT, span));
            noise = noise.binary(Operator::Multiply, factor).binary(Operator::Add, low);
        }
        Ok(Some(self.emitter.value(noise, self.emitter.plain_lanes(call.ty))))
    }

    /// The same numbers, by sums that stay small.
    fn permutation(&mut self, mut argument: Value, factor: u8) -> Fallible<Value> {
        for lane in &mut argument.lanes {
            let period = self.emitter.terms.float(289.0);
            lane.offset =
                self.emitter.terms.modulo(Some(lane.offset), period).unwrap_or(lane.offset);
        }
        let (mut defines, span) = (type_macros(argument.ty), argument.span);
        defines.push(("FACTOR", format!("{factor}.0")));
        let helper = import(self.emitter.module, "repair/permutation.glsl", "permuted", &defines)?;
        let lanes = vec![Lane { is_whole: true, ..Lane::PLAIN }; argument.lanes.len()];
        let argument = self.emitter.whole(argument);
        Ok(self.emitter.value(self.emitter.module.call(helper, vec![argument], span), lanes))
    }

    fn are_whole(&self, values: &[Value]) -> bool {
        let mut lanes = values.iter().flat_map(|value| &value.lanes);
        lanes.all(|&lane| self.emitter.is_whole(lane) && self.emitter.terms[lane.offset].is_whole)
    }

    /// Whether the points that a hash is given are likely a unit or more apart.
    fn are_far_apart(&self, values: &[Value]) -> bool {
        self.are_whole(values) || values.iter().any(|value| self.emitter.has_long_lane(value))
    }

    pub fn trial(&mut self) -> &Trial {
        let (module, surroundings) = (&*self.emitter.module, self.surroundings);
        self.hashes.trial.get_or_insert_with(|| Trial::of(module, surroundings))
    }

    /// An operation, or noise in place of a `fract(sin(x) * 43758.5)` that is no function of its own.
    #[inline(never)]
    pub fn operation_or_hash(&mut self, expr: &Expr) -> Fallible<Value> {
        let is_pure = |angle: &&Expr| {
            self.effects.written_in(self.emitter.module, &[Expr::clone(angle).into()]).is_empty()
        };
        if expr.op != Op::Builtin(Builtin::Fract)
            || hash::angle_of(self.emitter.module, expr).is_none()
        {
            return self.operation(expr);
        }
        let whole = &expr.operands[0];
        let angle = angle_alone(whole).filter(is_pure).filter(|angle| angle.ty == expr.ty);
        let is_hash = |part: &Expr| {
            let fraction = Expr { operands: vec![part.clone()], ty: part.ty, ..expr.clone() };
            angle_alone(part)
                .and(hash::angle_of(self.emitter.module, &fraction))
                .is_some()
                .then_some(fraction)
        };
        // `fract(hash + time)` is `fract(fract(hash) + time)`, which keeps the time.
        if angle.is_none()
            && matches!(whole.op, Op::Binary(Operator::Add | Operator::Subtract))
            && let Some((at, fraction)) =
                (0..2).find_map(|at| Some((at, is_hash(&whole.operands[at])?)))
        {
            let mut parted = expr.clone();
            parted.operands[0].operands[at] = fraction;
            return self.operation(&parted);
        }
        // Where the trial did not get, the sine is taken to be as large as sines mostly are.
        let Trial { errors, is_right_as_written, .. } = self.trial();
        let survives = errors
            .get(&expr.span)
            .is_some_and(|errors| *is_right_as_written || mean(errors.iter().copied()) < COLLAPSED);
        let Some(angle) = angle.filter(|_| !survives) else { return self.operation(expr) };
        let tally = self.emitter.tally;
        let value = self.operation(expr)?;
        if are_known(&value.lanes) {
            return Ok(value);
        }
        self.emitter.tally = tally;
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
        Ok(self.emitter.value(
            Expr::new(Op::Construct, lanes, expr.ty, expr.span),
            self.emitter.plain_lanes(expr.ty),
        ))
    }

    /// Four random numbers for the point that the seeds make. Each `variant` is another field of them.
    fn noise(&mut self, seeds: Vec<Value>, variant: usize, span: Span) -> Fallible<Expr> {
        let count = seeds.iter().map(|seed| seed.ty.size()).sum();
        let is_whole = self.are_whole(&seeds);
        let period = self.emitter.terms.float(if count == 1 { 1024.0 } else { 256.0 });
        let (mut parts, mut cells, ty) = (Vec::new(), Vec::new(), Type::floats(count));
        for mut seed in seeds {
            // The whole part of an offset goes apart, where it costs the rest no bits.
            for lane in &mut seed.lanes {
                let offset = Some(lane.offset);
                let whole = self.emitter.terms.call(Builtin::Floor, &[offset]);
                cells.extend(self.emitter.terms.modulo(whole, period));
                lane.offset =
                    self.emitter.terms.call(Builtin::Fract, &[offset]).unwrap_or(lane.offset);
            }
            parts.push(self.emitter.whole(seed));
        }
        let point = if parts.len() == 1 {
            parts.remove(0)
        } else {
            Expr::new(Op::Construct, parts, ty, span)
        };
        let losses = self.emitter.tally.losses + 1.0;
        let cells = self.emitter.leaf(&cells, ty, span);
        self.emitter.tally.losses = losses;
        let variant = Expr::literal((variant * 53 % 256) as f64, Type::FLOAT, span);
        let mut defines = type_macros(ty);
        defines.push(("IS_WHOLE", u8::from(is_whole).to_string()));
        let reader = import(self.emitter.module, "repair/noise.glsl", "noise_at", &defines)?;
        self.hashes.readers.insert(reader);
        let sampler = self.hashes.sampler.get_or_insert_with(|| {
            self.emitter.module.add_helper_uniform(NOISE, Element::Sampler2D.into(), span)
        });
        Ok(self.emitter.module.call(reader, vec![sampler.clone(), point, cells, variant], span))
    }
}

/// The angle of a sine that has nothing but constants around it.
fn angle_alone(expr: &Expr) -> Option<&Expr> {
    match (expr.op, &expr.operands[..]) {
        (Op::Builtin(Builtin::Sin | Builtin::Cos), [angle]) => Some(angle),
        (Op::Builtin(Builtin::Abs) | Op::Negate, [inner]) => angle_alone(inner),
        (Op::Binary(Operator::Add | Operator::Subtract | Operator::Multiply), [a, b])
            if a.is_constant != b.is_constant =>
        {
            angle_alone(if a.is_constant { b } else { a })
        }
        _ => None,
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
