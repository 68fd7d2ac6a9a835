//! Keeps a `uint` in an int with the same 32 bits.
//!
//! Sums, differences, products and equality are then the same. Division, order and conversions to
//! and from floats go through `glsl/builtins/unsigned.glsl`.

use super::places::spell_out;
use super::walk::{self, Order, call_on_lanes};
use crate::front::import_named;
use crate::options::Options;
use crate::source::Fallible;
use crate::tree::{
    Action, Builtin, Element, Expr, Loop, Module, Op, Operator, Scalar, Type, constant, loops,
    visit_expressions,
};

/// On a device with narrow integers, small masks and shifts still work. A hash would not, so a
/// shader that plainly counts on 32 bits is refused there.
pub fn require_width(module: &Module, options: &Options) -> Fallible<()> {
    let bits = options.integer_bits;
    if bits >= 32 {
        return Ok(());
    }
    let is_past =
        |expr: &Expr, limit: f64| constant::scalar(module, expr).is_some_and(|it| it.abs() > limit);
    let (mut uses_bits, mut wide) = (false, None);
    for block in module.blocks() {
        visit_expressions(block, &mut |expr| {
            let (is_bitwise, is_wide) = match expr.op {
                Op::Literal(_) if expr.ty.is_integer() => {
                    (expr.ty.is_uint(), is_past(expr, f64::from(bits).exp2()))
                }
                Op::Binary(operator) | Op::Assign(Some(operator)) => (
                    operator.is_bitwise(),
                    operator.is_shift() && is_past(&expr.operands[1], bits.into()),
                ),
                Op::Builtin(builtin) => (builtin.reinterprets_bits(), builtin.reinterprets_bits()),
                _ => (false, false),
            };
            uses_bits |= is_bitwise;
            wide = wide.or(is_wide.then_some(expr.span));
        });
    }
    match wide.filter(|_| uses_bits) {
        Some(span) => {
            span.refuse(format!("this needs 32-bit integers, and this GPU's keep {bits} bits"))
        }
        None => Ok(()),
    }
}

pub fn run(module: &mut Module) -> Fallible<()> {
    walk::statements(module, |module, statement| {
        if let Action::Loop(repeat) = &mut statement.action {
            keep_counted(module, repeat);
        }
        Ok(())
    })?;
    walk::expressions(module, Order::OperandsLast, lower)?;
    walk::expressions(module, Order::OperandsFirst, |_, expr| {
        if let (Op::Literal(value), true) = (&mut expr.op, expr.ty.is_uint()) {
            *value = wrapped(*value);
        }
        if expr.op == Op::Construct
            && expr.ty.is_integer()
            && let [only] = &mut expr.operands[..]
            && only.ty.element.signed() == expr.ty.element.signed()
        {
            *expr = only.take();
        }
        Ok(())
    })?;
    for variable in module.variables.iter_mut().filter(|it| it.ty.element.is_unsigned()) {
        variable.value.iter_mut().flatten().for_each(|value| *value = wrapped(*value));
    }
    walk::retype(module, Element::signed)
}

fn wrapped(value: f64) -> f64 {
    (value as u32).cast_signed().into()
}

/// A loop that counts up through small numbers can compare them as ints, and so stay in Appendix A.
fn keep_counted(module: &Module, repeat: &mut Loop) {
    let is_small =
        |expr: &Expr| constant::scalar(module, expr).is_some_and(|it| it < f64::from(1 << 30));
    if loops::counted(module, repeat).is_ok()
        && let Action::Declare(_, Some(start)) = &repeat.setup[0].action
        && let (Some(test), Some(step)) = (&mut repeat.condition, &repeat.step)
        && start.ty == Type::UINT
        && matches!(step.op, Op::Step { by: Operator::Add, .. } | Op::Assign(Some(Operator::Add)))
        && matches!(test.op, Op::Binary(Operator::Less | Operator::AtMost))
        && [start, &test.operands[1]].into_iter().chain(&step.operands[1..]).all(is_small)
    {
        test.operands.iter_mut().for_each(|operand| *operand = operand.take().converted(Type::INT));
    }
}

fn lower(module: &mut Module, expr: &mut Expr) -> Fallible<()> {
    let name = match expr.op {
        Op::Construct => return convert(module, expr),
        _ if !expr.operands.first().is_some_and(|operand| operand.ty.is_uint()) => return Ok(()),
        Op::Assign(Some(Operator::Divide)) => {
            spell_out(module, expr);
            return Ok(());
        }
        Op::Binary(Operator::Divide) => "quotient",
        Op::Binary(Operator::Less) | Op::Builtin(Builtin::LessThan) => "below",
        Op::Binary(Operator::Greater) | Op::Builtin(Builtin::GreaterThan) => "above",
        Op::Binary(Operator::AtMost) | Op::Builtin(Builtin::LessThanEqual) => "at_most",
        Op::Binary(Operator::AtLeast) | Op::Builtin(Builtin::GreaterThanEqual) => "at_least",
        _ => return Ok(()),
    };
    *expr = call(module, name, std::mem::take(&mut expr.operands), expr.ty)?;
    Ok(())
}

fn convert(module: &mut Module, constructor: &mut Expr) -> Fallible<()> {
    for operand in &mut constructor.operands {
        let (name, to) = match (operand.ty.scalar(), constructor.ty.scalar()) {
            (Some(Scalar::Uint), Some(to @ Scalar::Float)) => ("to_float", to),
            (Some(Scalar::Float), Some(to @ Scalar::Uint)) if !operand.ty.is_matrix() => {
                ("to_unsigned", to)
            }
            _ => continue,
        };
        let ty = Type::vector(to, operand.ty.size());
        *operand = call(module, name, vec![operand.take()], ty)?;
    }
    Ok(())
}

/// The helpers are written for ints. Their types agree with the arguments' once all are retyped.
fn call(module: &mut Module, name: &str, arguments: Vec<Expr>, ty: Type) -> Fallible<Expr> {
    let function = import_named(module, "builtins/unsigned.glsl", name, &[])?;
    Ok(Expr { ty, ..call_on_lanes(module, function, arguments, ty.element.signed().into()) })
}
