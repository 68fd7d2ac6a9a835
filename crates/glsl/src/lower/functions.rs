//! Replaces ES 3.00's built-in functions by those in `glsl/builtins/`.

use super::walk::{self, Order, call_on_lanes};
use crate::front::{import, import_named, type_macros};
use crate::source::Fallible;
use crate::tree::{Builtin, Expr, Module, Op, Scalar, Type};
use crate::valid;

pub fn run(module: &mut Module) -> Fallible<()> {
    walk::expressions(module, Order::OperandsFirst, |module, expr| {
        if let Op::Builtin(builtin) = expr.op
            && !builtin.is_lookup()
            && builtin != Builtin::TextureSize
            && valid::newer_expression(module, expr).is_some()
        {
            *expr = Expr { span: expr.span, ..supply(module, builtin, expr.take())? };
        }
        Ok(())
    })
}

fn supply(module: &mut Module, builtin: Builtin, call: Expr) -> Fallible<Expr> {
    use Builtin::*;
    let (name, Expr { operands, ty, span, .. }) = (builtin.to_string(), call);
    let mut on_lanes = |file: &str, defines: &[(&str, String)], operands| {
        let function = import_named(module, &format!("builtins/{file}.glsl"), &name, defines)?;
        Ok(call_on_lanes(module, function, operands, ty))
    };
    let function = match builtin {
        Abs | Sign | Min | Max | Clamp => {
            let scalar = Type::vector(ty.scalar().unwrap_or(Scalar::Int), 1);
            return on_lanes("integer", &type_macros(scalar), operands);
        }
        Mix | Isnan | Isinf => return on_lanes("booleans", &[], operands),
        FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat => {
            return on_lanes("bit_casts", &[], operands);
        }
        PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16 | UnpackSnorm2x16 | UnpackUnorm2x16
        | UnpackHalf2x16 => import_named(module, "builtins/packing.glsl", &name, &[])?,
        _ => {
            let mut defines = type_macros(operands[0].ty);
            defines.extend([
                ("RESULT", ty.element.to_string()),
                ("COLUMNS", ty.size().to_string()),
                ("ROW", Type::floats(ty.size()).element.to_string()),
            ]);
            import(module, &format!("builtins/{name}.glsl"), &name, &defines)?
        }
    };
    Ok(module.call(function, operands, span))
}
