//! Starts every variable, `out` parameter, output and missing result at zero, as WebGL does.

use super::entry;
use crate::tree::{
    Action, Element, Expr, FunctionId, Module, Origin, Stage, Statement, Storage, Type, Variable,
    always_returns,
};

pub fn run(module: &mut Module) {
    let (span, is_vertex) = (module.signature(module.main).span, module.stage == Stage::Vertex);
    let mut unset = Vec::from_iter(module.language_variable(if is_vertex {
        "gl_Position"
    } else {
        "gl_FragColor"
    }));
    for statement in &module.globals {
        if let Action::Declare(id, None) = statement.action {
            let Variable { storage, origin, .. } = module.variables[id];
            let is_writable =
                storage == Storage::Global || storage == Storage::Varying && is_vertex;
            unset.extend((is_writable && origin != Origin::Helper).then_some(id));
        }
    }
    for id in module.functions.ids() {
        if module.signature(id).origin != Origin::Helper
            && let Some(body) = module.functions[id].body.take()
        {
            module.functions[id].body = Some(zero_function(module, id, body));
        }
    }
    let mut assignments = Vec::new();
    for id in unset {
        let target = module.read(id, span);
        zero(module, target, &mut assignments);
    }
    entry::run_first(module, assignments);
}

fn zero_function(module: &mut Module, id: FunctionId, own: Vec<Statement>) -> Vec<Statement> {
    let Variable { ty, span, .. } = *module.signature(id);
    let mut body = Vec::new();
    for parameter in module.functions[id].parameters.clone() {
        if module.variables[parameter].storage == Storage::Out {
            let target = module.read(parameter, span);
            zero(module, target, &mut body);
        }
    }
    body.extend(zero_locals(module, own));
    if ty != Type::VOID && !always_returns(&body) {
        let result = module.add_helper_variable("result", ty, Storage::Local, span);
        let fallback =
            [Action::Declare(result, None), Action::Return(Some(module.read(result, span)))];
        body.extend(zero_locals(module, fallback.map(|action| Statement { action, span }).into()));
    }
    body
}

fn zero_locals(module: &mut Module, block: Vec<Statement>) -> Vec<Statement> {
    let mut out = Vec::with_capacity(block.len());
    for mut statement in block {
        for inner in statement.parts_mut().1 {
            *inner = zero_locals(module, std::mem::take(inner));
        }
        let mut assignments = Vec::new();
        if let Action::Declare(id, value @ None) = &mut statement.action {
            let target = module.read(*id, statement.span);
            match target.ty.scalar() {
                Some(_) => *value = Some(Expr::from_components(&[0.0], target.ty, target.span)),
                None => zero(module, target, &mut assignments),
            }
        }
        out.push(statement);
        out.append(&mut assignments);
    }
    out
}

fn zero(module: &mut Module, target: Expr, out: &mut Vec<Statement>) {
    let Expr { ty, span, .. } = target;
    match (ty.element, ty.length) {
        (_, Some(length)) => {
            let index = module.add_helper_variable("index", Type::INT, Storage::Local, span);
            let (item, mut body) = (target.item(module.read(index, span)), Vec::new());
            zero(module, item, &mut body);
            out.push(module.count_to(index, length, body));
        }
        (Element::Struct(_), None) => {
            module.members(&target).into_iter().for_each(|field| zero(module, field, out));
        }
        _ if ty.scalar().is_some() => {
            out.push(target.assign(Expr::from_components(&[0.0], ty, span)).into())
        }
        _ => {}
    }
}
