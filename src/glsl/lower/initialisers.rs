//! Moves global initialisers that are not constant to the start of the shader, in order.

use super::entry;
use crate::glsl::tree::{Action, Module};

pub fn run(module: &mut Module) {
    let (mut globals, mut assignments) = (std::mem::take(&mut module.globals), Vec::new());
    for statement in &mut globals {
        if let Action::Declare(id, value) = &mut statement.action
            && let Some(value) = value.take_if(|value| !value.is_constant)
        {
            assignments.push(module.read(*id, statement.span).assign(value).into());
        }
    }
    module.globals = globals;
    entry::run_before_main(module, assignments);
}
