//! Turns a `switch` into one `if` for each case.
//!
//! The `if`s stand side by side, since a chain of `else`s would be as deep as the cases are many.
//! A `break` that is not the end of its case leaves a loop that runs once.

use std::collections::HashSet;

use super::places::spill;
use super::walk;
use crate::source::{Fallible, Span};
use crate::tree::{
    Action, Expr, Jump, Module, Operator, Statement, Storage, Type, always_returns, has_own_jump,
    named_variables, names, replace_own_jumps,
};

#[derive(Default)]
struct Case {
    labels: Vec<Option<f64>>,
    body: Vec<Statement>,
}

pub fn run(module: &mut Module) -> Fallible<()> {
    walk::statements(module, |module, statement| {
        if let Action::Switch(selector, body) = &mut statement.action {
            statement.action = Action::Block(lower(module, selector.take(), std::mem::take(body)));
        }
        Ok(())
    })
}

fn lower(module: &mut Module, mut selector: Expr, body: Vec<Statement>) -> Vec<Statement> {
    let span = selector.span;
    let mut out = vec![spill(module, &mut selector).into()];
    let mut cases = split(body);
    hoist_shared_declarations(module, &mut cases, &mut out);
    let mut tests = tests(module, &selector, cases);
    if !has_own_jump(&tests, Jump::Break) {
        out.append(&mut tests);
        return out;
    }
    // Inside the new loop, `continue` would no longer reach the shader's own.
    let mut flag = None;
    replace_own_jumps(&mut tests, &mut |statement| {
        if !matches!(statement.action, Action::Jump(Jump::Continue)) {
            return vec![statement];
        }
        let flag = flag.get_or_insert_with(|| add_flag(module, span));
        let set = flag.clone().assign(Expr::boolean(true, span));
        vec![set.into(), Action::Jump(Jump::Break).at(span)]
    });
    out.extend(flag.clone().map(|flag| flag.assign(Expr::boolean(false, span)).into()));
    let once = module.add_helper_variable("once", Type::INT, Storage::Local, span);
    out.push(module.count_to(once, 1, tests));
    let go_on = || vec![Action::Jump(Jump::Continue).at(span)];
    out.extend(flag.map(|flag| Action::If(flag, go_on(), Vec::new()).at(span)));
    out
}

fn add_flag(module: &mut Module, span: Span) -> Expr {
    module.add_helper_global("flag", Type::BOOL, Storage::Global, span)
}

fn split(body: Vec<Statement>) -> Vec<Case> {
    let mut cases = Vec::<Case>::new();
    for statement in body {
        match (&statement.action, cases.last_mut()) {
            (&Action::Case(label), Some(last)) if last.body.is_empty() => last.labels.push(label),
            (&Action::Case(label), _) => cases.push(Case { labels: vec![label], body: Vec::new() }),
            (_, Some(last)) => last.body.push(statement),
            (_, None) => {}
        }
    }
    cases
}

/// A `switch` is one scope, so a case may use what an earlier one declares.
fn hoist_shared_declarations(module: &mut Module, cases: &mut [Case], out: &mut Vec<Statement>) {
    let (mut named_later, mut hoisted) = (HashSet::new(), Vec::new());
    for case in cases.iter_mut().rev() {
        for statement in &mut case.body {
            if let Action::Declare(id, value) = &mut statement.action
                && named_later.contains(id)
            {
                let (id, span) = (*id, statement.span);
                // Up there it could hide another variable from the cases before its own.
                module.variables[id].output_name = names::numbered("shared", id);
                if module.variables[id].storage == Storage::Const {
                    module.variables[id].storage = Storage::Local;
                }
                hoisted.push(Action::Declare(id, None).at(span));
                let assignment =
                    value.take().map(|value| module.read(id, span).assign(value).into());
                statement.action = Action::Block(Vec::from_iter(assignment));
            }
        }
        named_later.extend(named_variables(&case.body));
    }
    out.append(&mut hoisted);
}

fn tests(module: &mut Module, selector: &Expr, cases: Vec<Case>) -> Vec<Statement> {
    let span = selector.span;
    let is = |label: f64| {
        selector.clone().binary(Operator::Equal, Expr::literal(label, selector.ty, span))
    };
    let any = |tests| Expr::joined(tests, Operator::Or).unwrap_or(Expr::boolean(false, span));
    let all_labels: Vec<_> =
        cases.iter().flat_map(|case| case.labels.iter().flatten().copied()).collect();
    let (count, mut fell_through) = (cases.len(), None);
    let mut out = Vec::new();
    for (at, Case { labels, mut body }) in cases.into_iter().enumerate() {
        let matches = |label: Option<f64>| match label {
            Some(label) => is(label),
            None => any(all_labels.iter().copied().map(is).collect()).negated(),
        };
        let mut test =
            any(fell_through.take().into_iter().chain(labels.into_iter().map(matches)).collect());
        if !strip_last_break(&mut body) && !always_returns(&body) && at + 1 < count {
            let flag = fell_through.insert(add_flag(module, span));
            test = flag.clone().assign(test);
        }
        out.push(Action::If(test, body, Vec::new()).at(span));
    }
    out
}

/// Returns whether the block ended in one.
fn strip_last_break(block: &mut Vec<Statement>) -> bool {
    match block.last_mut().map(|last| &mut last.action) {
        Some(Action::Jump(Jump::Break)) => block.pop().is_some(),
        Some(Action::Block(inner)) => strip_last_break(inner),
        _ => false,
    }
}
