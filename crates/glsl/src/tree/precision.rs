//! The precision of each expression, by section 4.5.2 of the GLSL ES 1.00 specification.
//!
//! An operation takes the highest precision among its operands. If none has one, it takes that of
//! whatever consumes its result, and failing that the default.

use super::{
    Action, Element, Expr, FunctionId, Module, Op, Operator, Origin, Precision, Statement,
    VariableId, visit_statements_mut,
};

/// Gives every expression its precision, from the declarations as they now stand. Statements that
/// give `kept` its value are left as they are.
pub fn infer(module: &mut Module, kept: Option<VariableId>) {
    let mut globals = std::mem::take(&mut module.globals);
    infer_block(module, &mut globals, None, kept);
    module.globals = globals;
    module.functions.ids().for_each(|id| infer_function(module, id, kept));
}

pub(crate) fn infer_function(module: &mut Module, id: FunctionId, kept: Option<VariableId>) {
    if let Some(mut body) = module.functions[id].body.take() {
        infer_block(module, &mut body, Some(module.functions[id].result), kept);
        module.functions[id].body = Some(body);
    }
}

/// Changes the precision of everything that the shader declares.
pub fn change(module: &mut Module, rule: impl Fn(Precision) -> Precision) {
    module.default_float = rule(module.default_float);
    for variable in
        module.variables.iter_mut().filter(|variable| variable.origin != Origin::Language)
    {
        variable.precision = variable.precision.map(&rule);
    }
}

/// The parameters or fields that the operands are stored in, if any.
pub(crate) fn receivers<'a>(module: &'a Module, expr: &Expr) -> &'a [VariableId] {
    match (expr.op, expr.ty.element) {
        (Op::Call(id), _) => &module.functions[id].parameters,
        (Op::Construct, Element::Struct(id)) => &module.structs[id].fields,
        _ => &[],
    }
}

fn infer_block(
    module: &Module,
    block: &mut [Statement],
    result: Option<VariableId>,
    kept: Option<VariableId>,
) {
    visit_statements_mut(block, &mut |statement| {
        let (receiver, assigned) = match &statement.action {
            Action::Declare(id, _) => (Some(*id), None),
            Action::Return(_) => (result, None),
            Action::Evaluate(Expr { op: Op::Assign(_), operands, .. }) => {
                (None, operands[0].root())
            }
            _ => (None, None),
        };
        if kept.is_some() && kept == receiver.or(assigned) {
            return;
        }
        let consumer = receiver.and_then(|id| module.variables[id].precision);
        for expr in statement.parts_mut().0 {
            from_operands(module, expr);
            from_consumer(module, expr, consumer);
        }
    });
}

fn highest(operands: &[Expr]) -> Option<Precision> {
    operands.iter().filter_map(|operand| operand.precision).max()
}

fn from_operands(module: &Module, expr: &mut Expr) {
    for operand in &mut expr.operands {
        from_operands(module, operand);
    }
    let precision = match expr.op {
        Op::Variable(id) | Op::Field(id) => module.variables[id].precision,
        Op::Call(id) => module.signature(id).precision,
        Op::Index | Op::Assign(_) => expr.operands[0].precision,
        Op::Builtin(builtin) if builtin.is_lookup() => expr.operands[0].precision,
        Op::Binary(Operator::Comma) => expr.operands[1].precision,
        // A lowp int reaches 256, which no lowp float holds.
        Op::Construct
            if expr.ty.is_float()
                && expr.operands.iter().any(|operand| operand.ty.is_integer()) =>
        {
            highest(&expr.operands).map(|precision| precision.max(Precision::Medium))
        }
        _ => highest(&expr.operands),
    };
    expr.precision = expr.ty.element.precision_class().and(precision);
}

fn from_consumer(module: &Module, expr: &mut Expr, consumer: Option<Precision>) {
    if expr.ty.element.precision_class().is_some() {
        expr.precision = expr.precision.or(consumer).or(Some(module.default_float));
    }
    let shared = match expr.op {
        Op::Builtin(builtin) if builtin.is_lookup() => None,
        Op::Index | Op::Assign(None) => expr.precision,
        _ => expr.precision.max(highest(&expr.operands)),
    };
    let receivers = receivers(module, expr);
    for (at, operand) in expr.operands.iter_mut().enumerate() {
        from_consumer(
            module,
            operand,
            receivers.get(at).map_or(shared, |&id| module.variables[id].precision),
        );
    }
}
