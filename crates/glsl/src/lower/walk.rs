//! Ways for a pass to reach all of a module, the helper functions that it adds included.

use crate::source::Fallible;
use crate::tree::{
    Action, Element, Expr, FunctionId, Handle, Module, Op, Statement, Storage, Type,
};

/// Changes the top level, and then each function's body.
pub fn blocks(
    module: &mut Module,
    mut change: impl FnMut(&mut Module, Option<FunctionId>, &mut Vec<Statement>) -> Fallible<()>,
) -> Fallible<()> {
    let mut globals = std::mem::take(&mut module.globals);
    change(module, None, &mut globals)?;
    globals.append(&mut module.globals);
    module.globals = globals;
    let mut id = FunctionId::at(0);
    while id < module.functions.next_id() {
        if let Some(mut body) = module.functions[id].body.take() {
            change(module, Some(id), &mut body)?;
            module.functions[id].body = Some(body);
        }
        id = FunctionId::at(id.index() + 1);
    }
    Ok(())
}

/// Changes each statement, after those inside it.
pub fn statements(
    module: &mut Module,
    mut change: impl FnMut(&mut Module, &mut Statement) -> Fallible<()>,
) -> Fallible<()> {
    blocks(module, |module, _, block| {
        statements_in(block, &mut |statement| change(module, statement))
    })
}

pub fn statements_in(
    block: &mut [Statement],
    change: &mut dyn FnMut(&mut Statement) -> Fallible<()>,
) -> Fallible<()> {
    for statement in block {
        for inner in statement.parts_mut().1 {
            statements_in(inner, change)?;
        }
        change(statement)?;
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    OperandsFirst,
    /// The walk goes on into whatever the change leaves.
    OperandsLast,
}

/// Changes each expression and each part of one.
pub fn expressions(
    module: &mut Module,
    order: Order,
    mut change: impl FnMut(&mut Module, &mut Expr) -> Fallible<()>,
) -> Fallible<()> {
    blocks(module, |module, _, block| {
        expressions_in(block, order, &mut |expr| change(module, expr))
    })
}

pub fn expressions_in(
    block: &mut [Statement],
    order: Order,
    change: &mut dyn FnMut(&mut Expr) -> Fallible<()>,
) -> Fallible<()> {
    statements_in(block, &mut |statement| {
        statement.parts_mut().0.try_for_each(|expr| parts(expr, order, change))
    })
}

pub fn parts(
    expr: &mut Expr,
    order: Order,
    change: &mut dyn FnMut(&mut Expr) -> Fallible<()>,
) -> Fallible<()> {
    if order == Order::OperandsLast {
        change(expr)?;
    }
    for operand in &mut expr.operands {
        parts(operand, order, change)?;
    }
    if order == Order::OperandsFirst { change(expr) } else { Ok(()) }
}

/// Changes the type of every variable and expression.
pub fn retype(module: &mut Module, rule: impl Fn(Element) -> Element) -> Fallible<()> {
    for variable in module.variables.iter_mut() {
        variable.ty.element = rule(variable.ty.element);
    }
    expressions(module, Order::OperandsFirst, |_, expr| {
        expr.ty.element = rule(expr.ty.element);
        Ok(())
    })
}

/// Calls a function of scalars once for each component of `result`. A scalar argument goes to
/// every call.
pub fn call_on_lanes(
    module: &mut Module,
    function: FunctionId,
    arguments: Vec<Expr>,
    result: Type,
) -> Expr {
    let span = arguments[0].span;
    if result.size() == 1 {
        return module.call(function, arguments, span);
    }
    let parameters: Vec<_> = arguments.iter().map(|argument| (Storage::In, argument.ty)).collect();
    let wrapper = module.shared_helper(format!("lanes {function} {parameters:?}"), |module| {
        let name = module.signature(function).name.clone();
        module.add_helper_function(&name, result, &parameters, |module, operands| {
            let call = |lane| {
                let arguments = operands.iter().map(|operand| operand.clone().lanes(lane, 1));
                module.call(function, arguments.collect(), span)
            };
            let calls = (0..result.size()).map(call).collect();
            vec![Action::Return(Some(Expr::new(Op::Construct, calls, result, span))).at(span)]
        })
    });
    module.call(wrapper, arguments, span)
}
