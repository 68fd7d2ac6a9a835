//! A rough count of the operations that one pixel takes.

use super::{Action, ByFunction, Expr, Loop, Module, Op, Statement, Usage, loops};

/// For a loop whose length cannot be read from its header.
const ASSUMED_TRIPS: f64 = 64.0;
const FUNCTION: f64 = 4.0;
const LOOKUP: f64 = 16.0;

/// Takes every branch and runs every loop to its end.
pub fn per_pixel(module: &Module) -> f64 {
    total(module, &|repeat| trips(module, repeat))
}

/// The operations in the text, once its calls are inlined.
pub fn in_text(module: &Module) -> f64 {
    total(module, &|_| 1.0)
}

fn total(module: &Module, trips: &dyn Fn(&Loop) -> f64) -> f64 {
    let mut functions = module.functions.each(0.0);
    for id in Usage::of(module).reached() {
        functions[id] = block(module.body(id), &functions, trips);
    }
    functions[module.main].clamp(1.0, f32::MAX.into())
}

/// Roughly how often a loop's body runs.
pub fn trips(module: &Module, repeat: &Loop) -> f64 {
    loops::counted(module, repeat)
        .ok()
        .and_then(|counted| counted.header?.trips())
        .unwrap_or(ASSUMED_TRIPS)
}

/// Without its operands, and without the body of a call.
pub fn of_operation(expr: &Expr) -> f64 {
    let lanes = expr.ty.components() as f64;
    match expr.op {
        _ if expr.is_constant => 0.0,
        Op::Builtin(builtin) if builtin.is_lookup() => LOOKUP,
        Op::Builtin(builtin) if !builtin.is_exact() => FUNCTION * lanes,
        Op::Builtin(_) | Op::Binary(_) | Op::Assign(Some(_)) | Op::Step { .. } | Op::Select => {
            lanes
        }
        _ => 0.0,
    }
}

fn block(
    statements: &[Statement],
    functions: &ByFunction<f64>,
    trips: &dyn Fn(&Loop) -> f64,
) -> f64 {
    let mut total = 0.0;
    for statement in statements {
        let (expressions, blocks) = statement.parts();
        let mut cost: f64 = blocks.map(|inner| block(inner, functions, trips)).sum();
        for expr in expressions {
            expr.visit(&mut |part| {
                cost += if let Op::Call(id) = part.op { functions[id] } else { of_operation(part) };
            });
        }
        if let Action::Loop(repeat) = &statement.action {
            cost *= trips(repeat);
        }
        total += cost;
    }
    total
}
