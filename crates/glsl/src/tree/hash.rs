//! The commonest hash in shaders: the fraction of a sine that has been scaled far up.

use super::{Builtin, Expr, Module, Op, Operator, constant};

/// A sine scaled by this much has no fraction left in fp16.
const HASH_SCALE: f64 = 1000.0;

/// The `x` of `fract(sin(x) * 43758.5)`, or of a `mod` of the same kind.
pub fn angle_of<'a>(module: &Module, expr: &'a Expr) -> Option<&'a Expr> {
    let takes_fraction = matches!(expr.op, Op::Builtin(Builtin::Fract | Builtin::Mod));
    takes_fraction.then(|| scaled_sine(module, &expr.operands[0]))?
}

fn scaled_sine<'a>(module: &Module, expr: &'a Expr) -> Option<&'a Expr> {
    let is_large = |expr: &Expr| {
        constant::components(module, expr)
            .is_some_and(|values| values.iter().any(|value| value.abs() >= HASH_SCALE))
    };
    match (expr.op, &expr.operands[..]) {
        (Op::Binary(Operator::Multiply), [a, b]) if is_large(b) => sine_in(a),
        (Op::Binary(Operator::Multiply), [a, b]) if is_large(a) => sine_in(b),
        (Op::Binary(_), [a, b]) => scaled_sine(module, a).or_else(|| scaled_sine(module, b)),
        _ => None,
    }
}

fn sine_in(expr: &Expr) -> Option<&Expr> {
    match expr.op {
        Op::Builtin(Builtin::Sin | Builtin::Cos) => Some(&expr.operands[0]),
        _ => expr.operands.iter().find_map(sine_in),
    }
}
