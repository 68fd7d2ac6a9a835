//! ES 2.0 has one colour buffer. `gl_FragData[0]` and an `out` variable both become `gl_FragColor`.

use super::walk::{self, Order};
use crate::source::Fallible;
use crate::tree::{Action, Module, Op, Storage};

/// Outputs at other locations become plain variables.
pub fn choose_output(module: &mut Module, location: u8) -> Fallible<()> {
    let Some(colour) = module.language_variable("gl_FragColor") else { return Ok(()) };
    let data = module.language_variable("gl_FragData").map(Op::Variable);
    let is_chosen = |module: &Module, id| module.variables[id].storage == Storage::Output(location);
    walk::expressions(module, Order::OperandsFirst, |module, expr| {
        let is_colour = match expr.op {
            Op::Variable(id) => is_chosen(module, id),
            Op::Index => Some(expr.operands[0].op) == data,
            _ => false,
        };
        if is_colour {
            *expr = module.read(colour, expr.span);
        }
        Ok(())
    })?;
    let mut globals = std::mem::take(&mut module.globals);
    globals.retain(|it| !matches!(it.action, Action::Declare(id, _) if is_chosen(module, id)));
    module.globals = globals;
    for variable in module.variables.iter_mut() {
        if let Storage::Output(_) = variable.storage {
            variable.storage = Storage::Global;
        }
    }
    Ok(())
}
