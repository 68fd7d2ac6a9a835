//! The values of constant expressions, for array sizes, case labels, loop counts and ranges.
//!
//! Every 32-bit integer and float is exact as an `f64`, so one type holds them all.

use super::{Builtin, Element, Expr, Module, Op, Operator, Scalar};

pub fn scalar(module: &Module, expr: &Expr) -> Option<f64> {
    components(module, expr).filter(|values| values.len() == 1).map(|values| values[0])
}

/// Its numbers in order, through arrays and structs. `None` if the expression is not constant, is
/// not finite, or involves matrix algebra.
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
    let mut values = apply(module, expr, &inputs)?;
    for value in &mut values {
        *value = match expr.ty.scalar() {
            _ if !value.is_finite() => return None,
            Some(Scalar::Bool) => f64::from(*value != 0.0),
            Some(Scalar::Int) => f64::from(*value as i64 as i32),
            Some(Scalar::Uint) => f64::from(*value as i64 as u32),
            Some(Scalar::Float) => f64::from(*value as f32),
            None => *value,
        };
    }
    values.iter().all(|value| value.is_finite()).then_some(values)
}

#[inline(never)]
fn apply(module: &Module, expr: &Expr, inputs: &[Vec<f64>]) -> Option<Vec<f64>> {
    let count = module.components(expr.ty);
    let lane =
        |input: usize, at: usize| inputs.get(input).map_or(0.0, |values| values[at % values.len()]);
    let each = |rule: &dyn Fn(f64, f64, f64) -> Option<f64>| {
        (0..count).map(|at| rule(lane(0, at), lane(1, at), lane(2, at))).collect()
    };
    let has_matrix = expr.operands.iter().any(|operand| operand.ty.is_matrix());
    match expr.op {
        Op::Literal(value) => Some(vec![value]),
        Op::Construct if expr.ty.scalar().is_none() => Some(inputs.concat()),
        _ if has_matrix => None,
        Op::Swizzle(lanes) => Some(lanes[..count].iter().map(|&at| lane(0, at.into())).collect()),
        Op::Construct if expr.ty.is_matrix() && inputs.concat().len() == 1 => None,
        Op::Construct => Some(inputs.concat().into_iter().cycle().take(count).collect()),
        Op::Negate => each(&|a, _, _| Some(-a)),
        Op::Not => each(&|a, _, _| Some(1.0 - a)),
        Op::Complement => each(&|a, _, _| Some(-1.0 - a)),
        Op::Select => each(&|test, yes, no| Some(if test != 0.0 { yes } else { no })),
        Op::Binary(Operator::Equal) => Some(vec![(inputs[0] == inputs[1]).into()]),
        Op::Binary(Operator::NotEqual) => Some(vec![(inputs[0] != inputs[1]).into()]),
        Op::Binary(Operator::Comma) => Some(inputs[1].clone()),
        Op::Binary(operator) if expr.ty.is_integer() => {
            each(&|a, b, _| Some(integer(operator, a as i64, b as i64)? as i32 as f64))
        }
        Op::Binary(operator) => each(&|a, b, _| binary(operator, a, b)),
        Op::Builtin(Builtin::Atan) if inputs.len() == 2 => each(&|y, x, _| Some(y.atan2(x))),
        Op::Builtin(builtin) => each(&|a, b, c| function(builtin, a, b, c)),
        _ => None,
    }
}

/// Right in its low 32 bits, for signed and unsigned operands alike.
fn integer(operator: Operator, a: i64, b: i64) -> Option<i64> {
    Some(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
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

/// The built-in functions that work lane by lane.
pub fn function(builtin: Builtin, a: f64, b: f64, c: f64) -> Option<f64> {
    Some(match builtin {
        Builtin::Radians => a.to_radians(),
        Builtin::Degrees => a.to_degrees(),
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
        Builtin::Mod => a - b * (a / b).floor(),
        Builtin::Min => a.min(b),
        Builtin::Max => a.max(b),
        Builtin::Clamp => a.max(b).min(c),
        Builtin::Mix => a * (1.0 - c) + b * c,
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
