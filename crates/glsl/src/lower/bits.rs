//! Replaces `%`, `~`, shifts and bitwise operators by arithmetic on ints.
//!
//! `&`, `|` and `^` take a few operations for each bit, so only the bits that can be set in both
//! operands are visited. A constant shift, or a mask that is one run of bits, takes a division.

use super::places::spell_out;
use super::walk::{self, Order, call_on_lanes};
use crate::front::{import, import_named, type_macros};
use crate::options::Options;
use crate::source::Fallible;
use crate::tree::{Expr, Module, Op, Operator, Scalar, Type, constant};

/// How far into an operand to look for bits that cannot be set.
const SEARCH_DEPTH: usize = 6;

pub fn run(module: &mut Module, options: &Options) -> Fallible<()> {
    walk::expressions(module, Order::OperandsLast, |module, expr| {
        match expr.op {
            Op::Assign(Some(operator)) if operator.is_for_integers() => spell_out(module, expr),
            Op::Complement => {
                let ones = Expr::int(-1, expr.span).converted(expr.ty);
                *expr = ones.binary(Operator::Subtract, expr.operands[0].take());
            }
            Op::Binary(operator) if operator.is_for_integers() => {
                let (left, right) = (expr.operands[0].take(), expr.operands[1].take());
                let lowered = match operator {
                    Operator::Remainder => remainder(module, left, right, expr.ty)?,
                    _ if operator.is_shift() => shift(module, operator, left, right)?,
                    _ => combine(module, operator, [left, right], expr.ty, options)?,
                };
                // Wrapped even if the type is right, so that the walk meets what is inside.
                *expr = Expr::new(Op::Construct, vec![lowered], expr.ty, expr.span);
            }
            _ => {}
        }
        Ok(())
    })
}

fn signed(expr: Expr) -> Expr {
    let ty = Type::vector(Scalar::Int, expr.ty.size());
    expr.converted(ty)
}

/// The one value of all of a constant's components.
fn known(module: &Module, expr: &Expr) -> Option<u32> {
    let values = constant::components(module, expr)?;
    values.iter().all(|&value| value == values[0]).then_some(values[0] as i64 as u32)
}

fn remainder(module: &mut Module, left: Expr, right: Expr, ty: Type) -> Fallible<Expr> {
    let (function, span) =
        (import(module, "builtins/remainder.glsl", "remainder", &type_macros(ty))?, left.span);
    Ok(module.call(function, vec![left.converted(ty), right.converted(ty)], span))
}

fn shift(module: &mut Module, operator: Operator, value: Expr, by: Expr) -> Fallible<Expr> {
    let (is_unsigned, span) = (value.ty.is_uint(), value.span);
    let power = |bits: u32| Expr::int(1i32 << bits, span);
    let value = signed(value);
    let (name, others) = match (operator, known(module, &by).map(|bits| bits % 32)) {
        (_, Some(0)) => return Ok(value),
        (Operator::ShiftLeft, Some(bits)) => {
            return Ok(value.binary(Operator::Multiply, power(bits)));
        }
        (Operator::ShiftLeft, None) => ("shift_left", vec![signed(by)]),
        (_, Some(31)) => ("if_negative", vec![Expr::int(if is_unsigned { 1 } else { -1 }, span)]),
        (_, Some(bits)) if is_unsigned => ("divide_bits", vec![power(bits), power(32 - bits)]),
        (_, Some(bits)) => ("divide_down", vec![power(bits)]),
        (_, None) if is_unsigned => ("shift_right_unsigned", vec![signed(by)]),
        (_, None) => ("shift_right", vec![signed(by)]),
    };
    let (function, ty) = (import_named(module, "builtins/shifts.glsl", name, &[])?, value.ty);
    Ok(call_on_lanes(module, function, [value].into_iter().chain(others).collect(), ty))
}

fn combine(
    module: &mut Module,
    operator: Operator,
    mut operands: [Expr; 2],
    ty: Type,
    options: &Options,
) -> Fallible<Expr> {
    if operands[0].is_constant {
        operands.swap(0, 1);
    }
    let [left, right] = operands.each_ref().map(|it| possible_bits(module, it, SEARCH_DEPTH));
    let shared = left & right;
    if shared == 0 && operator != Operator::BitAnd {
        let [left, right] = operands.map(signed);
        return Ok(left.binary(Operator::Add, right));
    }
    let (low, end) = (shared.trailing_zeros() % 32, (32 - shared.leading_zeros()).max(1));
    let run = u32::MAX >> (32 - (end - low)) << low;
    let is_mask = known(module, &operands[1]).is_some_and(|mask| mask & run == run);
    let name = match operator {
        Operator::BitAnd => "and",
        Operator::BitOr => "or",
        _ => "xor",
    };
    let defines = [
        ("LOW", low),
        ("END", end),
        ("IS_MASK", is_mask.into()),
        ("WIDTH", options.integer_bits.into()),
    ];
    let defines = defines.map(|(name, value)| (name, value.to_string()));
    let function = import_named(module, "builtins/bitwise.glsl", name, &defines)?;
    let result = Type::vector(Scalar::Int, ty.size());
    Ok(call_on_lanes(module, function, operands.map(signed).into(), result))
}

/// The bits that may be set in any component.
fn possible_bits(module: &Module, expr: &Expr, depth: usize) -> u32 {
    if let Some(values) = constant::components(module, expr) {
        return values.iter().fold(0, |bits, &value| bits | value as i64 as u32);
    }
    let of = |at: usize| possible_bits(module, &expr.operands[at], depth - 1);
    let count = || known(module, &expr.operands[1]).map(|bits| bits % 32);
    match expr.op {
        _ if expr.ty.scalar() == Some(Scalar::Bool) => 1,
        _ if depth == 0 || !expr.ty.is_integer() => u32::MAX,
        Op::Binary(Operator::BitAnd) => of(0) & of(1),
        Op::Binary(Operator::BitOr | Operator::BitXor) => of(0) | of(1),
        Op::Binary(Operator::ShiftLeft) => count().map_or(u32::MAX, |bits| of(0) << bits),
        Op::Binary(Operator::ShiftRight) => {
            count().map_or(u32::MAX, |bits| match expr.ty.is_uint() {
                true => of(0) >> bits,
                false => (of(0).cast_signed() >> bits).cast_unsigned(),
            })
        }
        Op::Construct if expr.operands.len() == 1 && !expr.operands[0].ty.is_float() => of(0),
        _ => u32::MAX,
    }
}
