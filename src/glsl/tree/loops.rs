//! The loops and indices that every ES 2.0 device must accept: Appendix A of the specification.

use super::{
    Action, Expr, Loop, LoopForm, Module, Op, Operator, Stage, Statement, Storage, Type,
    VariableId, constant, visit_expressions,
};

pub struct Counted {
    pub index: VariableId,
    /// How often the body runs, where that can be worked out.
    pub trips: Option<f64>,
}

/// The loop's index, or the reason why the loop is outside Appendix A.
pub fn counted(module: &Module, repeat: &Loop) -> Result<Counted, &'static str> {
    if repeat.form != LoopForm::For {
        return Err("only `for` loops are guaranteed");
    }
    let [Statement { action: Action::Declare(index, start), .. }] = &repeat.setup[..] else {
        return Err("the loop must declare exactly one index");
    };
    let is_index = |expr: &Expr| expr.op == Op::Variable(*index);
    if ![Type::INT, Type::UINT, Type::FLOAT].contains(&module.variables[*index].ty) {
        return Err("the loop's index must be an int or a float");
    }
    let start = start
        .as_ref()
        .filter(|start| start.is_constant)
        .ok_or("the loop's index must start at a constant")?;
    let end = match &repeat.condition {
        Some(Expr { op: Op::Binary(operator), operands, .. })
            if operator.is_comparison() && is_index(&operands[0]) && operands[1].is_constant =>
        {
            &operands[1]
        }
        _ => return Err("the loop must compare its index with a constant"),
    };
    let (by, amount) = match repeat.step.as_ref().map(|step| (step.op, &step.operands[..])) {
        Some((Op::Step { by, .. }, [target])) if is_index(target) => (by, Some(1.0)),
        Some((Op::Assign(Some(by @ (Operator::Add | Operator::Subtract))), [target, amount]))
            if is_index(target) && amount.is_constant =>
        {
            (by, constant::scalar(module, amount))
        }
        _ => return Err("the loop's index must step by a constant"),
    };
    let mut is_written = false;
    visit_expressions(&repeat.body, &mut |expr| is_written |= module.targets(expr).any(is_index));
    if is_written {
        return Err("the loop's body must not change its index");
    }
    let trips = || {
        let distance = constant::scalar(module, end)? - constant::scalar(module, start)?;
        let stride = if by == Operator::Add { amount? } else { -amount? };
        Some((distance / stride).ceil().max(1.0)).filter(|trips| trips.is_finite())
    };
    Ok(Counted { index: *index, trips: trips() })
}

/// Whether the expression is made only of constants and these loop indices.
pub fn is_constant_index(expr: &Expr, indices: &[VariableId]) -> bool {
    !expr.any(&|part| match part.op {
        Op::Variable(id) => !part.is_constant && !indices.contains(&id),
        Op::Call(_) | Op::Assign(_) | Op::Step { .. } => true,
        _ => false,
    })
}

/// Whether every device takes the index of `access`, inside the counted loops with these indices.
pub fn is_guaranteed_index(module: &Module, access: &Expr, indices: &[VariableId]) -> bool {
    let is_uniform =
        access.root().is_some_and(|id| module.variables[id].storage == Storage::Uniform);
    let is_free = module.stage == Stage::Vertex && is_uniform && !access.ty.element.is_sampler();
    is_free || is_constant_index(&access.operands[1], indices)
}
