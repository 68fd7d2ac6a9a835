//! The values of constant expressions, for array sizes, case labels, loop counts and ranges.
//!
//! Every 32-bit integer and float is exact as an `f64`, so one type holds them all.

use super::arithmetic::{Arithmetic, Primitive};
use super::{Builtin, Element, Expr, Module, Op, Operator, Scalar};

/// As [`components`], for an expression that is one number.
pub fn scalar(module: &Module, expr: &Expr) -> Option<f64> {
    components(module, expr).filter(|values| values.len() == 1).map(|values| values[0])
}

/// Its numbers in order, through arrays and structs. `None` if the expression is not constant, or
/// has no finite value.
pub fn components(module: &Module, expr: &Expr) -> Option<Vec<f64>> {
    if !expr.is_constant {
        return None;
    }
    if expr.root().is_some() && !matches!(expr.op, Op::Swizzle(_)) {
        return stored(module, expr).map(<[f64]>::to_vec).or_else(|| computed(module, expr));
    }
    computed(module, expr)
}

/// A part of a constant variable, found without copying the whole.
fn stored<'a>(module: &'a Module, place: &Expr) -> Option<&'a [f64]> {
    match place.op {
        Op::Variable(id) => module.variables[id].value.as_deref(),
        Op::Index | Op::Field(_) => part(module, place, stored(module, &place.operands[0])?),
        _ => None,
    }
}

fn part<'a>(module: &Module, access: &Expr, whole: &'a [f64]) -> Option<&'a [f64]> {
    let count = module.components(access.ty);
    let start = match (access.op, access.operands[0].ty.element) {
        (Op::Field(field), Element::Struct(id)) => module.field_offset(id, field),
        _ => count.checked_mul(scalar(module, &access.operands[1])? as usize)?,
    };
    whole.get(start..)?.get(..count)
}

fn computed(module: &Module, expr: &Expr) -> Option<Vec<f64>> {
    if let Op::Index | Op::Field(_) = expr.op {
        return part(module, expr, &components(module, &expr.operands[0])?).map(<[f64]>::to_vec);
    }
    let mut inputs = Vec::with_capacity(expr.operands.len());
    for operand in &expr.operands {
        inputs.push(components(module, operand)?);
    }
    if let Op::Swizzle(lanes) = expr.op {
        let picked = &lanes[..expr.ty.components()];
        return Some(picked.iter().map(|&at| inputs[0][usize::from(at)]).collect());
    }
    Exact.apply(expr, &inputs).filter(|values| values.iter().all(|value| value.is_finite()))
}

/// Numbers that are known.
struct Exact;

impl Arithmetic for Exact {
    type Number = f64;

    fn constant(&mut self, value: f64, scalar: Scalar) -> f64 {
        stored_as(scalar, value)
    }

    fn primitive(&mut self, step: Primitive, result: Scalar, operands: &[f64]) -> f64 {
        primitive(step, result, operands)
    }
}

/// What one step gives in 32 bits. It is NaN where the language gives no result.
pub fn primitive(primitive: Primitive, result: Scalar, operands: &[f64]) -> f64 {
    let [a, b, c] = [0, 1, 2].map(|at| operands.get(at).copied().unwrap_or(0.0));
    let value = match primitive {
        Primitive::Select => return if a != 0.0 { b } else { c },
        Primitive::Convert => Some(a),
        Primitive::Binary(operator) if matches!(result, Scalar::Int | Scalar::Uint) => {
            integer(operator, a as i64, b as i64).map(|value| f64::from(value as i32))
        }
        Primitive::Binary(operator) => binary(operator, a, b),
        Primitive::Function(Builtin::Atan) if operands.len() == 2 => Some(a.atan2(b)),
        Primitive::Function(builtin) => function(builtin, a, b, c),
    };
    value.map_or(f64::NAN, |value| stored_as(result, value))
}

/// Floats are rounded, and integers wrap around.
fn stored_as(scalar: Scalar, value: f64) -> f64 {
    match scalar {
        _ if !value.is_finite() => value,
        Scalar::Bool => f64::from(value != 0.0),
        Scalar::Int => f64::from(value as i64 as i32),
        Scalar::Uint => f64::from(value as i64 as u32),
        Scalar::Float => f64::from(value as f32),
    }
}

/// Right in its low 32 bits, for signed and unsigned operands alike.
fn integer(operator: Operator, a: i64, b: i64) -> Option<i64> {
    Some(match operator {
        Operator::Add => a.wrapping_add(b),
        Operator::Subtract => a.wrapping_sub(b),
        Operator::Multiply => a.wrapping_mul(b),
        Operator::Divide => a.checked_div(b)?,
        Operator::Remainder => a.checked_rem(b)?,
        // GPUs look at only five bits of a shift.
        Operator::ShiftLeft => a << (b & 31),
        Operator::ShiftRight => a >> (b & 31),
        Operator::BitAnd => a & b,
        Operator::BitOr => a | b,
        Operator::BitXor => a ^ b,
        _ => return None,
    })
}

/// An operator on floats or booleans.
pub fn binary(operator: Operator, a: f64, b: f64) -> Option<f64> {
    Some(match operator {
        Operator::Or => a.max(b),
        Operator::And => a.min(b),
        Operator::Xor | Operator::NotEqual => (a != b).into(),
        Operator::Equal => (a == b).into(),
        Operator::Less => (a < b).into(),
        Operator::Greater => (a > b).into(),
        Operator::AtMost => (a <= b).into(),
        Operator::AtLeast => (a >= b).into(),
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        _ => return None,
    })
}

fn function(builtin: Builtin, a: f64, b: f64, c: f64) -> Option<f64> {
    Some(match builtin {
        Builtin::Sin => a.sin(),
        Builtin::Cos => a.cos(),
        Builtin::Tan => a.tan(),
        Builtin::Asin => a.asin(),
        Builtin::Acos => a.acos(),
        Builtin::Atan => a.atan(),
        Builtin::Pow => a.powf(b),
        Builtin::Exp => a.exp(),
        Builtin::Log => a.ln(),
        Builtin::Exp2 => a.exp2(),
        Builtin::Log2 => a.log2(),
        Builtin::Sqrt => a.sqrt(),
        Builtin::Inversesqrt => a.sqrt().recip(),
        Builtin::Abs => a.abs(),
        Builtin::Sign => f64::from(a > 0.0) - f64::from(a < 0.0),
        Builtin::Floor => a.floor(),
        Builtin::Ceil => a.ceil(),
        Builtin::Fract => a - a.floor(),
        Builtin::Min => a.min(b),
        Builtin::Max => a.max(b),
        Builtin::Clamp => a.max(b).min(c),
        Builtin::Step => (b >= a).into(),
        Builtin::Round | Builtin::RoundEven => a.round_ties_even(),
        Builtin::Trunc => a.trunc(),
        Builtin::Sinh => a.sinh(),
        Builtin::Cosh => a.cosh(),
        Builtin::Tanh => a.tanh(),
        Builtin::FloatBitsToInt | Builtin::FloatBitsToUint => (a as f32).to_bits().into(),
        Builtin::IntBitsToFloat | Builtin::UintBitsToFloat => {
            f32::from_bits(a as i64 as u32).into()
        }
        _ => return None,
    })
}
