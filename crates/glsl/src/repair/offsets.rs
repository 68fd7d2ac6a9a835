//! What each operation does with its operands' offsets. A linear one passes them on, a periodic
//! one reduces them by its period, and any other has them added to the rests first.

use std::f64::consts::TAU;

use super::effects::lane_count;
use super::emitter::{Emitter, LONG};
use super::terms::{HUGE, Known, Term, Terms};
use super::values::{Lane, Value, are_known};
use crate::emulate::Format;
use crate::tree::arithmetic::Arithmetic;
use crate::tree::{Builtin, Expr, Op, Operator};

/// A long rest is taken to be a position on a screen of this many pixels.
const SCREEN: f64 = 2048.0;

fn known(terms: Vec<Term>) -> Vec<Known> {
    terms.into_iter().map(Some).collect()
}

/// The same angle, between -π and π.
fn within_a_turn(terms: &mut Terms, angle: Known) -> Known {
    let (turn, half) = (terms.float(TAU), terms.float(0.5));
    let turns = terms.over(angle, turn);
    let turns = terms.plus(turns, half);
    let part = terms.call(Builtin::Fract, &[turns]);
    let part = terms.minus(part, half);
    terms.times(part, turn)
}

impl Emitter<'_> {
    /// The operands to give the operation, and the offsets of its result.
    pub fn carry_offsets(
        &mut self,
        expr: &Expr,
        mut operands: Vec<Value>,
    ) -> (Vec<Value>, Vec<Term>) {
        let count = lane_count(self.module, expr.ty);
        self.set_aside_large_addend(expr, &mut operands);
        let has_offsets = operands.iter().any(Value::has_offset);
        let carried = has_offsets.then(|| self.carried(expr, &mut operands)).flatten();
        // The operands that keep their offsets are given as their rests.
        let (keeping, offsets) = carried.unwrap_or_default();
        let prepare = |(at, operand)| match keeping.contains(&at) {
            true => operand,
            false => self.without_offsets(operand),
        };
        let operands = operands.into_iter().enumerate().map(prepare).collect();
        let offsets = offsets.into_iter().map(|it| it.unwrap_or(Term::ZERO));
        (operands, offsets.chain(std::iter::repeat(Term::ZERO)).take(count).collect())
    }

    /// Makes an offset of the 1000 in `uv + 1000.0`. A sum of two long numbers may be meant to cancel.
    fn set_aside_large_addend(&mut self, expr: &Expr, operands: &mut [Value]) {
        let is_sum = matches!(expr.op, Op::Binary(Operator::Add | Operator::Subtract));
        if !is_sum || !expr.ty.is_float() || expr.ty.is_matrix() {
            return;
        }
        for (own, other) in [(0, 1), (1, 0)] {
            if let Some(terms) = self.uniform(&operands[own])
                && !self.has_long_lane(&operands[other])
            {
                let offsets =
                    terms.iter().map(|&it| if self.terms.is_large(it) { it } else { Term::ZERO });
                let offsets = Vec::from_iter(offsets);
                operands[own] = self.shifted(operands[own].clone(), &offsets);
            }
        }
    }

    /// Which operands keep their offsets, and the result's offsets if it has any. `None` if every
    /// offset must be added to its rest first.
    fn carried(&mut self, expr: &Expr, operands: &mut [Value]) -> Option<(Vec<usize>, Vec<Known>)> {
        use Builtin::*;
        use Operator::{Add, Divide, Multiply, Subtract};
        let offsets = Vec::from_iter(operands.iter().map(|operand| known(operand.offsets())));
        let (all, is_vector) =
            (Vec::from_iter(0..operands.len()), expr.ty.is_float() && !expr.ty.is_matrix());
        let fraction = |terms: &mut Terms, offset, _: usize| terms.call(Fract, &[offset]);
        match expr.op {
            Op::Negate
            | Op::Binary(Add | Subtract)
            | Op::Construct
            | Op::Builtin(Radians | Degrees)
                if is_vector =>
            {
                Some((all, self.apply(expr, &offsets)))
            }
            Op::Binary(Multiply | Divide) | Op::Builtin(Dot | Cross) if is_vector => {
                let mut factors =
                    [1, 0].into_iter().filter(|&at| at == 1 || expr.op != Op::Binary(Divide));
                let (at, factor) =
                    factors.find_map(|at| Some((at, self.uniform(&operands[at])?)))?;
                let offsets = self.scaled_offsets(expr, &mut operands[1 - at], (at, factor))?;
                Some((vec![1 - at], offsets))
            }
            Op::Builtin(Sin | Cos | Tan) => {
                self.reduce(&mut operands[0], |terms, offset, _| within_a_turn(terms, offset))
            }
            Op::Builtin(Fract) => self.reduce(&mut operands[0], fraction),
            Op::Builtin(Floor | Ceil) => {
                // An infinite offset has no fraction, but the result must stay infinite.
                self.reduce(&mut operands[0], |terms, offset, lane| {
                    let finite = terms.finite(offset?);
                    fraction(terms, finite, lane)
                });
                let wholes = offsets[0].iter().map(|&it| self.terms.call(Floor, &[it]));
                Some((Vec::new(), wholes.collect()))
            }
            Op::Builtin(Mod) => {
                let periods = self.uniform(&operands[1])?;
                self.reduce(&mut operands[0], |terms, offset, lane| {
                    terms.modulo(offset, Some(periods[lane % periods.len()]))
                })
            }
            Op::Builtin(Texture2D | Texture2DLodExt | Texture2DGradExt)
                if self.repeats(&expr.operands[0]) =>
            {
                self.reduce(&mut operands[1], fraction)
            }
            Op::Builtin(DFdx | DFdy | Fwidth) => Some((all, Vec::new())),
            // Moving all operands together moves the result as far, or not at all.
            Op::Builtin(Min | Max | Clamp) => Some((all, self.align(operands)?)),
            Op::Builtin(Mix) => Some((vec![0, 1], self.align(&mut operands[..2])?)),
            Op::Builtin(Step | Smoothstep | Distance) => {
                self.align(operands).map(|_| (all, Vec::new()))
            }
            Op::Binary(test) if test.is_comparison() => {
                self.align(operands).map(|_| (all, Vec::new()))
            }
            _ => None,
        }
    }

    /// The offsets of a product or quotient of `operand` and a uniform `factor`, with its place.
    ///
    /// A rest and an offset can be large where their sum is small, as in `(x - time) / softness` at
    /// the edge. Scaled apart they could both overflow, and infinity less infinity is no number. So
    /// unless the factor is sure to be small, the shader gets both ways, and the factor chooses.
    fn scaled_offsets(
        &mut self,
        expr: &Expr,
        operand: &mut Value,
        (at, factor): (usize, Vec<Term>),
    ) -> Option<Vec<Known>> {
        let most = match self.has_long_lane(operand) {
            _ if are_known(&operand.lanes) => HUGE,
            is_long => f64::from(Format::Half.largest()) / if is_long { SCREEN } else { LONG },
        };
        let mut is_small = Some(Term::ONE);
        for &term in &factor {
            let range = self.terms[term].range;
            let (is_sure, test, limit) = match expr.op {
                Op::Binary(Operator::Divide) => {
                    (range.nearest() >= most.recip(), Operator::AtLeast, most.recip())
                }
                _ => (range.size() <= most, Operator::AtMost, most),
            };
            if !is_sure {
                let (size, limit) =
                    (self.terms.call(Builtin::Abs, &[Some(term)]), self.terms.float(limit));
                let is_within = self.terms.binary(size, test, limit);
                is_small = self.terms.binary(is_small, Operator::And, is_within);
            }
        }
        let mut parts = [known(operand.offsets()), known(operand.offsets())];
        parts[at] = known(factor);
        let scaled = self.apply(expr, &parts);
        let mut if_small = |offsets: Vec<Known>| -> Option<Vec<_>> {
            offsets
                .into_iter()
                .map(|it| self.terms.select(is_small, it, Some(Term::ZERO)))
                .collect()
        };
        let (scaled, kept) = (if_small(scaled)?, if_small(known(operand.offsets()))?);
        *operand = self.shifted(operand.clone(), &kept);
        Some(known(scaled))
    }

    fn repeats(&self, sampler: &Expr) -> bool {
        let Op::Variable(id) = sampler.op else { return false };
        let variable = &self.module.variables[id];
        variable.storage.is_interface() && self.repeating.iter().any(|it| *it == variable.name)
    }

    /// Replaces each offset by a small one that gives the same result. No operand then keeps one.
    fn reduce(
        &mut self,
        operand: &mut Value,
        smaller: impl Fn(&mut Terms, Known, usize) -> Known,
    ) -> Option<(Vec<usize>, Vec<Known>)> {
        for (at, Lane { offset, .. }) in operand.lanes.iter_mut().enumerate() {
            *offset = smaller(&mut self.terms, Some(*offset), at).unwrap_or(*offset);
        }
        None
    }

    /// Gives all operands the same offsets, if theirs are near enough, and returns those.
    fn align(&mut self, operands: &mut [Value]) -> Option<Vec<Known>> {
        let common = operands[0].offsets();
        for operand in operands.iter() {
            let own = operand.offsets();
            if own.len() != common.len()
                || own.iter().zip(&common).any(|(&a, &b)| !self.are_near(a, b))
            {
                return None;
            }
        }
        for operand in operands {
            *operand = self.shifted(operand.clone(), &common);
        }
        Some(known(common))
    }
}
