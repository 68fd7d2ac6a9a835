//! The validator: what in a tree is not GLSL ES 1.00.
//!
//! Before lowering, `check` reports the answer to the shader's author. After lowering it must be
//! empty, so that a mistake in a pass gives a clear error, not text that some driver refuses.

use std::collections::BTreeMap;

use super::limits;
use super::problem::{Note, Problem};
use super::source::{Fallible, Span};
use super::tree::{
    Action, Builtin, ByFunction, Expr, Extension, Module, Op, Operator, Origin, Stage, Statement,
    Storage, Usage, Variable, visit_expressions, visit_statements,
};

/// Fails unless the back end can write the module.
pub(crate) fn writable(module: &Module) -> Fallible<()> {
    calls(module)?;
    match newer_features(module).into_iter().next() {
        Some(Note { span, message, .. }) => {
            span.refuse(format!("{message}, and it cannot be rewritten here"))
        }
        None => Ok(()),
    }
}

/// Fails unless a driver can inline every call.
pub fn calls(module: &Module) -> Fallible<()> {
    let usage = Usage::of(module);
    if let Some((id, span)) = usage.recursion {
        let name = &module.signature(id).name;
        return span.refuse(format!("`{name}` calls itself, and GLSL has no recursion"));
    }
    let mut sizes = module.functions.each(0);
    for id in usage.reached() {
        let Variable { name, span, .. } = module.signature(id);
        let Some(body) = &module.functions[id].body else {
            return span.refuse(format!("`{name}` is called but never defined"));
        };
        sizes[id] = inlined_size(body, &sizes);
        if id == module.main {
            continue;
        }
        limit_size(sizes[id], &format!("`{name}`"), *span)?;
    }
    let whole = sizes[module.main].saturating_add(inlined_size(&module.globals, &sizes));
    limit_size(whole, "the shader", module.entry_span())
}

/// Its operations and operands, once each call is replaced by the function's body.
fn inlined_size(block: &[Statement], functions: &ByFunction<usize>) -> usize {
    let mut size = 0usize;
    visit_expressions(block, &mut |expr| {
        size = size.saturating_add(if let Op::Call(id) = expr.op { functions[id] + 1 } else { 1 });
    });
    size
}

fn limit_size(size: usize, what: &str, span: Span) -> Fallible<()> {
    let most = limits::INLINED_OPERATIONS;
    if size > most {
        return span
            .refuse(format!("with its calls inlined, {what} has more than {most} operations"));
    }
    Ok(())
}

/// The extensions that the module uses, each with its first use.
pub fn extensions(module: &Module) -> BTreeMap<Extension, Span> {
    let variables = [
        (module.language_variable("gl_FragDepthEXT"), Extension::FragDepth),
        (module.language_variable("gl_LastFragData"), Extension::FramebufferFetch),
    ];
    let mut found = BTreeMap::new();
    let mut search = |block: &[Statement]| {
        visit_expressions(block, &mut |expr| {
            let extension = match expr.op {
                Op::Builtin(builtin) => builtin.extension(),
                Op::Variable(id) => variables.iter().find(|it| it.0 == Some(id)).map(|it| it.1),
                _ => None,
            };
            if let Some(extension) = extension {
                found.entry(extension).or_insert(expr.span);
            }
        })
    };
    search(&module.globals);
    let is_reached = Usage::of(module).is_reached;
    for (id, &is_reached) in is_reached.entries() {
        if is_reached || module.signature(id).origin != Origin::Helper {
            search(module.body(id));
        }
    }
    found
}

/// Each use of something that came after ES 1.00, in code that the back end would write.
pub fn newer_features(module: &Module) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut lacks = |problem, span, what: &str| {
        notes.push(Note { problem, span, message: format!("GLSL ES 1.00 has no {what}") })
    };
    let is_reached = Usage::of(module).is_reached;
    let functions = module.functions.ids().filter(|&id| {
        module.functions[id].body.is_some()
            && (is_reached[id] || module.signature(id).origin != Origin::Helper)
    });
    let mut declared: Vec<_> = module.structs.iter().flat_map(|it| it.fields.clone()).collect();
    let mut blocks = vec![&module.globals[..]];
    for id in functions {
        let (function, result) = (&module.functions[id], module.signature(id));
        if module.holds_array(result.ty) {
            lacks(Problem::NewerSyntax, result.span, "arrays as results");
        }
        declared.extend(function.parameters.iter().chain([&function.result]));
        blocks.push(module.body(id));
    }
    for block in blocks {
        visit_statements(block, &mut |statement| match &statement.action {
            Action::Switch(..) => lacks(Problem::NewerSyntax, statement.span, "`switch`"),
            Action::Declare(id, value) => {
                declared.push(*id);
                if value.as_ref().is_some_and(|value| module.holds_array(value.ty)) {
                    lacks(Problem::NewerSyntax, statement.span, "array initialisers");
                }
            }
            _ => {}
        });
        visit_expressions(block, &mut |expr| {
            if let Some((problem, what)) = newer_expression(module, expr) {
                lacks(problem, expr.span, &what);
            }
        });
    }
    for Variable { ty, span, storage, .. } in declared.into_iter().map(|id| &module.variables[id]) {
        if ty.element.is_newer() {
            lacks(Problem::NewerSyntax, *span, &format!("`{}`", ty.element));
        } else if let Storage::Output(_) = storage {
            lacks(Problem::NewerSyntax, *span, "global `in` or `out`");
        }
    }
    notes
}

/// What the expression itself needs that ES 1.00 lacks, whatever its operands need.
pub(crate) fn newer_expression(module: &Module, expr: &Expr) -> Option<(Problem, String)> {
    let (function, syntax) = (Problem::MissingFunction, Problem::NewerSyntax);
    let takes_arrays = || expr.operands.iter().any(|operand| module.holds_array(operand.ty));
    Some(match expr.op {
        Op::Builtin(builtin) if builtin.is_newer() => (function, format!("`{builtin}`")),
        Op::Builtin(builtin) if builtin.is_for_vertices() && module.stage == Stage::Fragment => {
            (function, format!("`{builtin}` in a fragment shader"))
        }
        Op::Builtin(builtin) if expr.ty.is_integer() => (function, format!("integer `{builtin}`")),
        Op::Builtin(Builtin::Mix) if !expr.operands[2].ty.is_float() => {
            (function, "boolean `mix`".into())
        }
        Op::Binary(operator) | Op::Assign(Some(operator)) if operator.is_for_integers() => {
            (function, format!("`{}`", operator.symbol()))
        }
        Op::Complement => (function, "`~`".into()),
        Op::Construct if module.holds_array(expr.ty) => (syntax, "array constructors".into()),
        Op::Binary(Operator::Comma) if !module.holds_array(expr.ty) => return None,
        Op::Binary(_) | Op::Assign(_) | Op::Select if takes_arrays() => {
            (syntax, "operations on whole arrays".into())
        }
        Op::Literal(_) | Op::Construct if expr.ty.element.is_newer() => {
            (syntax, format!("`{}`", expr.ty.element))
        }
        _ => return None,
    })
}
