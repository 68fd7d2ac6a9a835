//! Works out the constant expressions that later passes would turn into calls, so that a loop's
//! bound or another constant's value stays constant. It also works out divisions of integers, since
//! Mesa's compiler crashes on the one that overflows.

use super::walk::{self, Order};
use crate::source::Fallible;
use crate::tree::{Expr, Module, Op, Operator, constant};
use crate::valid;

pub fn run(module: &mut Module) -> Fallible<()> {
    walk::expressions(module, Order::OperandsFirst, |module, expr| {
        if expr.is_constant
            && expr.ty.scalar().is_some()
            && (will_be_lowered(module, expr) || divides_integers(expr))
            && let Some(values) = constant::components(module, expr)
        {
            *expr = Expr::from_components(&values, expr.ty, expr.span);
        }
        Ok(())
    })
}

fn will_be_lowered(module: &Module, expr: &Expr) -> bool {
    let is_newer = |operand: &Expr| operand.ty.is_uint() || module.holds_array(operand.ty);
    !matches!(expr.op, Op::Literal(_))
        && (valid::newer_expression(module, expr).is_some() || expr.operands.iter().any(is_newer))
}

fn divides_integers(expr: &Expr) -> bool {
    expr.op == Op::Binary(Operator::Divide) && expr.ty.is_integer()
}
