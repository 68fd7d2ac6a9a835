//! Code that runs before and after the shader's own `main`.

use crate::tree::{Action, Expr, Function, Module, Op, Origin, Statement, Variable, names};

/// Runs these before all else.
pub fn run_first(module: &mut Module, statements: Vec<Statement>) {
    insert(module, statements, |_| 0);
}

/// Runs these just before the shader's own `main`.
pub fn run_before_main(module: &mut Module, statements: Vec<Statement>) {
    let call = Op::Call(module.written_main);
    let is_call =
        |it: &Statement| matches!(it.action, Action::Evaluate(Expr { op, .. }) if op == call);
    insert(module, statements, |body| body.iter().rposition(is_call).unwrap_or(0));
}

pub fn run_last(module: &mut Module, statements: Vec<Statement>) {
    insert(module, statements, <[Statement]>::len);
}

fn insert(module: &mut Module, statements: Vec<Statement>, place: impl Fn(&[Statement]) -> usize) {
    if statements.is_empty() {
        return;
    }
    if module.main == module.written_main {
        wrap(module);
    }
    let body = module.functions[module.main].body.get_or_insert_default();
    let at = place(body);
    body.splice(at..at, statements);
}

/// Adds a new `main` at the very end, where it sees every global and none of the locals.
fn wrap(module: &mut Module) {
    let old = module.functions[module.main].result;
    let span = module.variables[old].span;
    let result =
        module.variables.push(Variable { origin: Origin::Helper, ..module.variables[old].clone() });
    module.variables[old].output_name = names::helper("main");
    let body = Some(vec![module.call(module.main, Vec::new(), span).into()]);
    module.main = module.functions.push(Function { result, parameters: Vec::new(), body });
    module.globals.push(Action::Definition(module.main).at(span));
}
