//! `length`, `distance` and `normalize` square their operand, which a half float survives only
//! between about 0.008 and 256.

use super::emitter::Emitter;
use super::values::Value;
use crate::front::{import_named, type_macros};
use crate::source::Fallible;
use crate::tree::{Builtin, Expr, Op, Operator};

impl Emitter<'_> {
    pub fn has_long_lane(&self, value: &Value) -> bool {
        value.lanes.iter().any(|&lane| self.is_long(lane))
    }

    /// A guess: numbers in pixels or in seconds stay long until something bounds or divides them.
    pub fn may_be_long(&self, expr: &Expr, operands: &[Value]) -> bool {
        use Builtin::*;
        let is_long = |at: usize| self.has_long_lane(&operands[at]);
        match expr.op {
            Op::Binary(Operator::Divide) => is_long(0) && !is_long(1),
            Op::Builtin(Mod) => is_long(1),
            Op::Builtin(Min | Clamp) => is_long(0) && is_long(operands.len() - 1),
            Op::Builtin(
                Abs | Floor | Ceil | Max | Mix | Length | Distance | Dot | Cross | Reflect,
            )
            | Op::Binary(_)
            | Op::Negate
            | Op::Construct => (0..operands.len()).any(is_long),
            _ => false,
        }
    }

    pub fn needs_rescaling(&self, expr: &Expr, operands: &[Value]) -> bool {
        let is_needed = match expr.op {
            // What it is given is often tiny: a surface's normal is the difference of two distances.
            Op::Builtin(Builtin::Normalize) => true,
            Op::Builtin(Builtin::Length | Builtin::Distance) => {
                operands.iter().any(|operand| self.has_long_lane(operand))
            }
            _ => false,
        };
        is_needed && operands[0].ty.size() > 1
    }

    pub fn rescale(&mut self, call: Expr) -> Fallible<Expr> {
        let Op::Builtin(builtin) = call.op else { return Ok(call) };
        let (name, defines) = (format!("rescaled_{builtin}"), type_macros(call.operands[0].ty));
        let helper = import_named(self.module, "repair/rescaled.glsl", &name, &defines)?;
        Ok(self.module.call(helper, call.operands, call.span))
    }
}
