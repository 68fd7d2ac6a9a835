//! Finds which uniform each sampler parameter stands for.
//!
//! A function that is called with different samplers gets a copy for each. Drivers inline every
//! call anyway, so the copies cost nothing.

use std::collections::HashMap;

use super::walk::{self, Order};
use crate::source::Fallible;
use crate::tree::{
    Action, Expr, Function, FunctionId, Module, Op, Statement, Storage, Usage, VariableId, constant,
};

/// By function and parameter: the uniform's name, as a user would set it.
#[derive(Default)]
pub struct Bindings(HashMap<(Option<FunctionId>, VariableId), String>);

impl Bindings {
    /// `None` if a loop's index picks the sampler.
    pub fn name(
        &self,
        module: &Module,
        function: Option<FunctionId>,
        sampler: &Expr,
    ) -> Option<String> {
        let whole = || self.name(module, function, &sampler.operands[0]);
        match sampler.op {
            Op::Variable(id) if module.variables[id].storage == Storage::Uniform => {
                Some(module.variables[id].name.to_string())
            }
            Op::Variable(id) => self.0.get(&(function, id)).cloned(),
            Op::Field(id) => Some(format!("{}.{}", whole()?, module.variables[id].name)),
            Op::Index => {
                Some(format!("{}[{}]", whole()?, constant::scalar(module, &sampler.operands[1])?))
            }
            _ => None,
        }
    }
}

pub fn specialise(module: &mut Module) -> Fallible<Bindings> {
    let mut bindings = Bindings::default();
    let takes_sampler = |it: &Function| {
        it.parameters.iter().any(|&id| module.variables[id].ty.element.is_sampler())
    };
    let originals: HashMap<_, _> = module
        .functions
        .entries()
        .filter(|(_, function)| takes_sampler(function) && function.body.is_some())
        .map(|(id, function)| (id, function.clone()))
        .collect();
    if originals.is_empty() {
        return Ok(bindings);
    }
    let others =
        Usage::of(module).reached().filter(|id| !originals.contains_key(id)).collect::<Vec<_>>();
    let mut pending: Vec<_> = others.into_iter().map(Some).chain([None]).collect();
    let mut known = HashMap::new();
    let mut copies = HashMap::<FunctionId, Vec<FunctionId>>::new();
    while let Some(caller) = pending.pop() {
        let mut block = std::mem::take(block_of(module, caller));
        walk::expressions_in(&mut block, Order::OperandsFirst, &mut |call| {
            let Op::Call(callee) = call.op else { return Ok(()) };
            let Some(original) = originals.get(&callee) else { return Ok(()) };
            let samplers = original.parameters.iter().zip(&call.operands);
            let names: Vec<_> = (samplers.filter(|(_, argument)| argument.ty.element.is_sampler()))
                .filter_map(|(&parameter, argument)| {
                    Some((parameter, bindings.name(module, caller, argument)?))
                })
                .collect();
            call.op = Op::Call(*known.entry((callee, names.clone())).or_insert_with(|| {
                let copies = copies.entry(callee).or_default();
                let id = if copies.is_empty() { callee } else { add_copy(module, original) };
                bindings.0.extend(
                    names.into_iter().map(|(parameter, name)| ((Some(id), parameter), name)),
                );
                copies.push(id);
                pending.push(Some(id));
                id
            }));
            Ok(())
        })?;
        *block_of(module, caller) = block;
    }
    for statement in std::mem::take(&mut module.globals) {
        let (action, id): (fn(_) -> _, _) = match statement.action {
            Action::Prototype(id) if copies.contains_key(&id) => (Action::Prototype, id),
            Action::Definition(id) if copies.contains_key(&id) => (Action::Definition, id),
            _ => {
                module.globals.push(statement);
                continue;
            }
        };
        module.globals.extend(copies[&id].iter().map(|&copy| action(copy).at(statement.span)));
    }
    Ok(bindings)
}

fn block_of(module: &mut Module, function: Option<FunctionId>) -> &mut Vec<Statement> {
    match function {
        Some(id) => module.functions[id].body.get_or_insert_default(),
        None => &mut module.globals,
    }
}

/// The copy shares the original's parameters and locals. A later pass gives it a name of its own.
fn add_copy(module: &mut Module, original: &Function) -> FunctionId {
    let result = module.variables.push(module.variables[original.result].clone());
    module.functions.push(Function { result, ..original.clone() })
}
