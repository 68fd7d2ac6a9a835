//! Drops the functions and constant tables that nothing uses. A shared library is mostly that, and
//! it should not cost a shader an extension, or a refusal.

use crate::tree::{Action, Module, Usage};

pub fn run(module: &mut Module) {
    let Usage { is_reached, is_live, .. } = Usage::of(module);
    let mut globals = std::mem::take(&mut module.globals);
    globals.retain(|statement| match &statement.action {
        Action::Definition(id) | Action::Prototype(id) => is_reached[*id],
        Action::Declare(id, Some(value)) if value.is_constant && module.holds_array(value.ty) => {
            is_live[*id]
        }
        _ => true,
    });
    module.globals = globals;
    for (function, is_reached) in module.functions.iter_mut().zip(is_reached.iter()) {
        function.body.take_if(|_| !is_reached);
    }
}
