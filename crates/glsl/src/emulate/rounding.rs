//! Wraps results in calls of the rounding functions.
//!
//! Afterwards every expression's value fits the format of its precision. Most variables are
//! rounded as they are written; those that are written elsewhere are rounded as they are read.

use super::Format;
use crate::front::{import, import_calling, type_macros};
use crate::source::Fallible;
use crate::tree::{
    Action, Builtin, ByVariable, Expr, FunctionId, Module, Op, Operator, Precision, Statement,
    Storage, Type, VariableId, constant, loops, precision, visit_expressions,
};

/// `formats` is indexed by precision. With `only`, no other variable or function rounds what it holds.
pub fn insert(
    module: &mut Module,
    formats: [Format; 3],
    keeps_direct_coordinates: bool,
    only: Option<VariableId>,
) -> Fallible<()> {
    let mut functions = module.functions.ids();
    let rounds_on_read = match only {
        None => written_at_another_precision(module),
        // What it is given may come unrounded from the others.
        Some(only) => module.variables.ids().map(|id| id == only).collect(),
    };
    let mut globals = std::mem::take(&mut module.globals);
    let mut rounder =
        Rounder { module, formats, keeps_direct_coordinates, rounds_on_read, indices: Vec::new() };
    rounder.block(&mut globals, None)?;
    functions.try_for_each(|id| rounder.function(id))?;
    module.globals = globals;
    Ok(())
}

/// Inputs, and both ends of an `out` or `inout` argument where their precisions differ.
fn written_at_another_precision(module: &Module) -> ByVariable<bool> {
    let mut marked: ByVariable<_> =
        module.variables.iter().map(|variable| variable.storage.is_interface()).collect();
    for block in module.blocks() {
        visit_expressions(block, &mut |expr| {
            for (argument, &id) in expr.operands.iter().zip(precision::receivers(module, expr)) {
                let parameter = &module.variables[id];
                if parameter.storage.is_written_by_callee()
                    && let Some(root) = argument.root()
                {
                    marked[root] |= argument.precision < parameter.precision;
                    marked[id] |= argument.precision > parameter.precision;
                }
            }
        });
    }
    marked
}

struct Rounder<'a> {
    module: &'a mut Module,
    formats: [Format; 3],
    keeps_direct_coordinates: bool,
    rounds_on_read: ByVariable<bool>,
    /// Of the counted loops that enclose the current statement.
    indices: Vec<VariableId>,
}

impl Rounder<'_> {
    fn format(&self, precision: Option<Precision>) -> Format {
        precision.map_or(Format::Single, |precision| self.formats[precision as usize])
    }

    fn function(&mut self, id: FunctionId) -> Fallible<()> {
        if let Some(mut body) = self.module.functions[id].body.take() {
            self.block(&mut body, self.module.signature(id).precision)?;
            self.module.functions[id].body = Some(body);
        }
        Ok(())
    }

    fn block(&mut self, block: &mut [Statement], result: Option<Precision>) -> Fallible<()> {
        for statement in block {
            // A call in the header of a counted loop would put it outside Appendix A.
            if let Action::Loop(repeat) = &mut statement.action
                && let Ok(counted) = loops::counted(self.module, repeat)
            {
                self.indices.push(counted.index);
                self.block(&mut repeat.body, result)?;
                self.indices.pop();
                continue;
            }
            let destination = match statement.action {
                Action::Declare(id, _) if self.module.variables[id].storage == Storage::Const => {
                    continue;
                }
                Action::Declare(id, _) => self.module.variables[id].precision,
                Action::Return(_) => result,
                _ => None,
            };
            let (expressions, blocks) = statement.parts_mut();
            for expr in expressions {
                self.expr(expr)?;
                self.narrow(expr, destination)?;
            }
            for inner in blocks {
                self.block(inner, result)?;
            }
        }
        Ok(())
    }

    fn expr(&mut self, expr: &mut Expr) -> Fallible<()> {
        if expr.is_constant {
            return self.round(expr, expr.precision);
        }
        if let Some(root) = expr.root() {
            self.place(expr)?;
            let is_unrounded = self.rounds_on_read.get(root) == Some(&true)
                || self.indices.contains(&root)
                || self.module.variables[root].storage == Storage::Const;
            return if is_unrounded { self.round(expr, expr.precision) } else { Ok(()) };
        }
        if let Op::Assign(Some(_)) = expr.op {
            spell_out_assignment(expr);
        }
        for at in 0..expr.operands.len() {
            self.operand(expr, at)?;
        }
        self.result(expr)
    }

    fn operand(&mut self, expr: &mut Expr, at: usize) -> Fallible<()> {
        let receiver =
            precision::receivers(self.module, expr).get(at).map(|&id| &self.module.variables[id]);
        let (is_place, destination) = match expr.op {
            Op::Assign(None) => (at == 0, expr.precision),
            Op::Assign(_) | Op::Step { .. } => (at == 0, None),
            Op::Builtin(builtin) if builtin.is_lookup() => {
                (at == 1 && self.is_direct(&expr.operands[1]), None)
            }
            _ => receiver.map_or((false, None), |receiver| {
                (receiver.storage.is_written_by_callee(), receiver.precision)
            }),
        };
        let operand = &mut expr.operands[at];
        if is_place {
            return self.place(operand);
        }
        self.expr(operand)?;
        self.narrow(operand, destination)
    }

    /// Rounds what is computed inside `a[i].b`, but not the place's own value.
    fn place(&mut self, place: &mut Expr) -> Fallible<()> {
        if place.op == Op::Index && !loops::is_constant_index(&place.operands[1], &self.indices) {
            self.expr(&mut place.operands[1])?;
        }
        if place.is_access() { self.place(&mut place.operands[0]) } else { Ok(()) }
    }

    fn is_direct(&self, coordinate: &Expr) -> bool {
        let is_varying = |id: VariableId| {
            let variable = &self.module.variables[id];
            variable.storage == Storage::Varying && !variable.name.starts_with("gl_")
        };
        let is_shuffled =
            coordinate.any(&|part| matches!(part.op, Op::Swizzle(lanes) if lanes[..2] != [0, 1]));
        self.keeps_direct_coordinates && coordinate.root().is_some_and(is_varying) && !is_shuffled
    }

    #[inline(never)]
    fn result(&mut self, expr: &mut Expr) -> Fallible<()> {
        let format = self.format(expr.precision);
        if !expr.ty.is_float() || format == Format::Single {
            return Ok(());
        }
        let is_product = expr.operands.iter().all(|operand| operand.ty.size() > 1)
            && expr.operands.iter().any(|operand| operand.ty.is_matrix());
        match expr.op {
            Op::Assign(Some(operator)) => self.update(expr, operator, false),
            Op::Step { by, is_postfix } => {
                expr.operands.push(Expr::literal(1.0, Type::FLOAT, expr.span));
                self.update(expr, by, is_postfix)
            }
            Op::Binary(Operator::Multiply) if is_product && !format.is_fixed_point() => {
                self.in_steps(expr, "product")
            }
            Op::Builtin(builtin) if has_steps(builtin) && !format.is_fixed_point() => {
                self.in_steps(expr, &builtin.to_string())
            }
            Op::Binary(operator) if operator.is_arithmetic() => self.round(expr, expr.precision),
            Op::Builtin(builtin) if !builtin.is_exact() => self.round(expr, expr.precision),
            Op::Call(id)
                if self.rounds_on_read.get(self.module.functions[id].result) == Some(&true) =>
            {
                self.round(expr, expr.precision)
            }
            Op::Construct if expr.operands.iter().any(|operand| operand.ty.is_int()) => {
                self.round(expr, expr.precision)
            }
            _ => Ok(()),
        }
    }

    /// Replaces an operation by its definition in `glsl_es/emulate/steps/`, rounded step by step.
    fn in_steps(&mut self, expr: &mut Expr, name: &str) -> Fallible<()> {
        let mut defines = type_macros(expr.ty);
        defines[1].1 = expr.operands[0].ty.size().to_string();
        defines.extend(
            ["A", "B", "C"]
                .into_iter()
                .zip(expr.operands.iter().map(|operand| operand.ty.element.to_string())),
        );
        let is_matrix = |at: usize| {
            u8::from(expr.operands.get(at).is_some_and(|operand| operand.ty.is_matrix()))
                .to_string()
        };
        defines.extend([("A_IS_MATRIX", is_matrix(0)), ("B_IS_MATRIX", is_matrix(1))]);
        self.replace(expr, &format!("emulate/steps/{name}.glsl"), name, defines)
    }

    /// For `++`, `--`, and `+=` and its kin where the target must be worked out only once.
    fn update(&mut self, expr: &mut Expr, operator: Operator, yields_old: bool) -> Fallible<()> {
        let other = expr.operands[1].precision.max(expr.precision).unwrap_or(Precision::High);
        let defines = vec![
            ("T", expr.ty.element.to_string()),
            ("B", format!("{other} {}", expr.operands[1].ty.element)),
            ("OPERATOR", operator.symbol().to_owned()),
            ("RESULT", if yields_old { "old" } else { "target" }.to_owned()),
        ];
        let name = format!("{}_{operator:?}_{other}", if yields_old { "after" } else { "update" });
        self.replace(expr, "emulate/update.glsl", &name.to_lowercase(), defines)
    }

    /// Passes the operands to a helper that works in the expression's precision, and emulates that.
    fn replace(
        &mut self,
        expr: &mut Expr,
        path: &str,
        name: &str,
        mut defines: Vec<(&str, String)>,
    ) -> Fallible<()> {
        let precision = expr.precision.unwrap_or(Precision::High);
        defines.push(("PRECISION", precision.to_string()));
        let known = self.module.functions.next_id();
        let helper = import(self.module, path, &format!("{name}_{precision}"), &defines)?;
        if helper >= known {
            precision::infer_function(self.module, helper, None);
            self.function(helper)?;
        }
        expr.op = Op::Call(helper);
        Ok(())
    }

    /// Rounds a value on its way into something of lower precision.
    fn narrow(&mut self, expr: &mut Expr, destination: Option<Precision>) -> Fallible<()> {
        if destination < expr.precision && self.format(destination) != self.format(expr.precision) {
            self.round(expr, destination)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn round(&mut self, expr: &mut Expr, precision: Option<Precision>) -> Fallible<()> {
        let (format, ty, span) = (self.format(precision), expr.ty, expr.span);
        if !ty.is_float() || format == Format::Single {
            return Ok(());
        }
        let rounded = constant::components(self.module, expr).map(|values| {
            values
                .into_iter()
                .map(|value| f64::from(format.round(value as f32)))
                .collect::<Vec<_>>()
        });
        *expr = match rounded.filter(|values| values.iter().all(|value| value.is_finite())) {
            Some(values) => Expr::from_components(&values, ty, span),
            None => {
                let rounding = self.rounding(format, ty)?;
                self.module.call(rounding, vec![expr.take()], span)
            }
        };
        expr.precision = precision;
        Ok(())
    }

    fn rounding(&mut self, format: Format, ty: Type) -> Fallible<FunctionId> {
        let name = format.function();
        if ty == Type::FLOAT {
            return import(self.module, &format!("emulate/{format}.glsl"), &name, &[]);
        }
        let part =
            self.rounding(format, Type::floats(if ty.is_matrix() { ty.size() } else { 1 }))?;
        import_calling(self.module, "emulate/parts.glsl", &name, &type_macros(ty), &[part])
    }
}

/// Built-in functions that a GPU computes in several roundings, any of which can overflow.
fn has_steps(builtin: Builtin) -> bool {
    use Builtin::{Cross, Distance, Dot, Length, Mix, Mod, Normalize, Reflect, Smoothstep};
    matches!(
        builtin,
        Cross | Distance | Dot | Length | Mix | Mod | Normalize | Reflect | Smoothstep
    )
}

/// Turns `a += b` into `a = a + b`, unless naming `a` twice would do something twice.
#[inline(never)]
fn spell_out_assignment(expr: &mut Expr) {
    if let Op::Assign(Some(operator)) = expr.op
        && !expr.operands[0].may_have_effect()
    {
        let operands = vec![expr.operands[0].clone(), expr.operands[1].take()];
        let precision = operands[0].precision.max(operands[1].precision);
        expr.operands[1] =
            Expr { precision, ..Expr::new(Op::Binary(operator), operands, expr.ty, expr.span) };
        expr.op = Op::Assign(None);
    }
}
