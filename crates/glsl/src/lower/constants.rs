//! Makes a plain variable of each constant that ES 1.00 would not take for one: an array, or one
//! whose value is now worked out by a call.

use super::walk::{self, Order};
use crate::source::Fallible;
use crate::tree::{Action, Expr, Module, Op, Storage};

pub fn run(module: &mut Module) -> Fallible<()> {
    walk::blocks(module, |module, function, block| {
        // A loop's own expressions are met after its body, and so after all that they can name.
        walk::statements_in(block, &mut |statement| {
            for expr in statement.parts_mut().0 {
                walk::parts(expr, Order::OperandsFirst, &mut |part| {
                    part.is_constant = is_constant(module, part);
                    Ok(())
                })?;
            }
            if let Action::Declare(id, Some(value)) = &statement.action
                && module.variables[*id].storage == Storage::Const
                && !value.is_constant
            {
                module.variables[*id].storage =
                    function.map_or(Storage::Global, |_| Storage::Local);
            }
            Ok(())
        })
    })
}

fn is_constant(module: &Module, expr: &Expr) -> bool {
    match expr.op {
        Op::Variable(id) => module.variables[id].storage == Storage::Const,
        _ => {
            expr.is_constant
                && !module.holds_array(expr.ty)
                && expr.operands.iter().all(|it| it.is_constant)
        }
    }
}
