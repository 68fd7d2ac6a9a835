//! Moves global initialisers that are not constant to the start of the shader, in order.

use super::entry;
use crate::tree::{Action, Module, Statement};

pub fn run(module: &mut Module) {
    let assignments = take(module);
    entry::run_before_main(module, assignments);
}

/// For initialisers that were constant until emulation put them in a call. Those that were moved
/// earlier may read them, so they go first.
pub fn move_rounded_initialisers(module: &mut Module) {
    let assignments = take(module);
    entry::run_first(module, assignments);
}

fn take(module: &mut Module) -> Vec<Statement> {
    let (mut globals, mut assignments) = (std::mem::take(&mut module.globals), Vec::new());
    for statement in &mut globals {
        if let Action::Declare(id, value) = &mut statement.action
            && let Some(value) = value.take_if(|value| !value.is_constant)
        {
            assignments.push(module.read(*id, statement.span).assign(value).into());
        }
    }
    module.globals = globals;
    assignments
}
