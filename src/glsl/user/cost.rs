//! A rough count of the operations that one pixel takes.

use crate::glsl::tree::{Action, Module, Op, Statement, Usage, loops};

/// For a loop whose length cannot be read from its header.
const ASSUMED_TRIPS: f64 = 64.0;
const FUNCTION: f64 = 4.0;
const LOOKUP: f64 = 16.0;

/// Takes every branch and runs every loop to its end.
pub fn per_pixel(module: &Module) -> f64 {
    let mut functions = vec![0.0; module.functions.len()];
    for id in Usage::of(module).reached() {
        functions[id] = block(module, module.body(id), &functions);
    }
    functions[module.main].clamp(1.0, f32::MAX.into())
}

fn block(module: &Module, statements: &[Statement], functions: &[f64]) -> f64 {
    let mut total = 0.0;
    for statement in statements {
        let (expressions, blocks) = statement.parts();
        let mut cost: f64 = blocks.map(|inner| block(module, inner, functions)).sum();
        for expr in expressions {
            expr.visit(&mut |part| {
                let lanes = part.ty.components() as f64;
                cost += match part.op {
                    Op::Call(id) => functions[id],
                    Op::Builtin(builtin) if builtin.is_lookup() => LOOKUP,
                    Op::Builtin(builtin) if !builtin.is_exact() => FUNCTION * lanes,
                    Op::Builtin(_)
                    | Op::Binary(_)
                    | Op::Assign(Some(_))
                    | Op::Step { .. }
                    | Op::Select => lanes,
                    _ => 0.0,
                };
            });
        }
        if let Action::Loop(repeat) = &statement.action {
            cost *= loops::counted(module, repeat)
                .ok()
                .and_then(|counted| counted.trips)
                .unwrap_or(ASSUMED_TRIPS);
        }
        total += cost;
    }
    total
}
