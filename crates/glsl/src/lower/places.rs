//! For passes that must name the target of an assignment twice.

use crate::tree::{Expr, Module, Op, Storage};

/// Stores a value in a new temporary, which takes its place. Returns the assignment.
pub fn spill(module: &mut Module, value: &mut Expr) -> Expr {
    let temporary = module.add_helper_global("value", value.ty, Storage::Global, value.span);
    temporary.clone().assign(std::mem::replace(value, temporary))
}

/// Makes `a[i++].b` safe to repeat, by working out its indices first.
pub fn pin(module: &mut Module, place: &mut Expr, effects: &mut Vec<Expr>) {
    if place.is_access() {
        pin(module, &mut place.operands[0], effects);
    }
    if place.op == Op::Index && place.operands[1].may_have_effect() {
        effects.push(spill(module, &mut place.operands[1]));
    }
}

/// Turns `a += b` into `a = a + b`.
pub fn spell_out(module: &mut Module, expr: &mut Expr) {
    let Op::Assign(Some(operator)) = expr.op else { return };
    let (mut target, mut value) = (expr.operands[0].take(), expr.operands[1].take());
    let mut effects = Vec::new();
    pin(module, &mut target, &mut effects);
    // Drivers read the target after the value, which matters if the value changes it.
    if value.may_have_effect() {
        effects.push(spill(module, &mut value));
    }
    *expr = target.clone().assign(target.binary(operator, value)).after(effects);
}
