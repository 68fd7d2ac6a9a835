//! What a term is sure to lie between, whatever its uniforms hold.

use crate::tree::arithmetic::Primitive;
use crate::tree::{Builtin, Operator};

/// Past this, a sum or a product of a few more numbers could overflow a 32-bit float.
const LARGEST: f64 = 1e30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
}

impl Range {
    /// Of a term that may be infinite, or not a number.
    pub const ANY: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);
    /// Of a 32-bit integer.
    pub const INTEGERS: Self = Self::new(i32::MIN as f64, i32::MAX as f64);

    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    pub const fn around_zero(size: f64) -> Self {
        Self::new(-size, size)
    }

    /// The least that holds all of these.
    fn holding(values: impl IntoIterator<Item = f64>) -> Self {
        let none = Self::new(f64::INFINITY, f64::NEG_INFINITY);
        values.into_iter().fold(none, |range, value| match value.abs() <= LARGEST {
            true => Self::new(range.low.min(value), range.high.max(value)),
            false => Self::ANY,
        })
    }

    /// How far from zero it reaches.
    pub fn size(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    /// How near to zero it comes.
    pub fn nearest(self) -> f64 {
        self.low.max(-self.high).max(0.0)
    }

    pub fn is_finite(self) -> bool {
        self.size() <= LARGEST
    }

    /// Of a step on floats, or on integers before it is rounded and wraps around.
    pub fn of(step: Primitive, operands: &[Self]) -> Self {
        use Builtin::*;
        let [a, b, c] = [0, 1, 2].map(|at| operands[at.min(operands.len() - 1)]);
        let corners = |rule: fn(f64, f64) -> f64| {
            Self::holding(
                [a.low, a.high].into_iter().flat_map(|x| [rule(x, b.low), rule(x, b.high)]),
            )
        };
        let ends = |rule: fn(f64) -> f64| Self::holding([rule(a.low), rule(a.high)]);
        match step {
            Primitive::Binary(operator) if !operator.is_arithmetic() => Self::new(0.0, 1.0),
            Primitive::Function(Step) => Self::new(0.0, 1.0),
            Primitive::Function(Sign) => Self::around_zero(1.0),
            Primitive::Function(Min) => corners(f64::min),
            Primitive::Function(Max) => corners(f64::max),
            Primitive::Function(Clamp) => {
                Self::holding([a.low.max(b.low).min(c.low), a.high.max(b.high).min(c.high)])
            }
            Primitive::Select => Self::holding([b.low, b.high, c.low, c.high]),
            _ if !a.is_finite() || !b.is_finite() => Self::ANY,
            Primitive::Binary(Operator::Add) => corners(|a, b| a + b),
            Primitive::Binary(Operator::Subtract) => corners(|a, b| a - b),
            Primitive::Binary(Operator::Multiply) => corners(|a, b| a * b),
            Primitive::Binary(Operator::Divide) if b.nearest() > 0.0 => corners(|a, b| a / b),
            Primitive::Function(Pow) if a.low > 0.0 => corners(f64::powf),
            Primitive::Function(Sin | Cos) => Self::around_zero(1.0),
            Primitive::Function(Atan) => Self::around_zero(4.0),
            Primitive::Function(Fract) => Self::new(0.0, 1.0),
            Primitive::Function(Abs) => Self::new(a.nearest(), a.size()),
            Primitive::Function(Floor) => ends(f64::floor),
            Primitive::Function(Ceil) => ends(f64::ceil),
            Primitive::Function(Sqrt) => ends(f64::sqrt),
            Primitive::Function(Exp) => ends(f64::exp),
            Primitive::Function(Exp2) => ends(f64::exp2),
            Primitive::Convert => a,
            _ => Self::ANY,
        }
    }

    /// The same for an integer, which is rounded toward zero and may wrap around.
    pub fn as_integer(self) -> Self {
        let fits = self.size() <= Self::INTEGERS.high;
        if fits { Self::new(self.low.trunc(), self.high.trunc()) } else { Self::INTEGERS }
    }
}
