//! Readies a module's names for the specialiser, and clears away what it leaves behind.

use std::collections::HashSet;

use crate::lower::walk;
use crate::source::Fallible;
use crate::tree::{Action, FunctionId, Module, Origin, Storage, Usage, names, visit_statements};

/// The specialiser names variables where the shader did not, so none may hide another.
pub fn unhide(module: &mut Module) {
    let globals = module.global_variables().map(|(_, variable)| &variable.output_name);
    let structs = module.structs.iter().map(|structure| &structure.output_name);
    let functions = module.functions.ids().map(|id| &module.signature(id).output_name);
    let outer = HashSet::<_>::from_iter(globals.chain(structs).chain(functions).cloned());
    for function in module.functions.ids() {
        let (mut own, mut taken) = (module.functions[function].parameters.clone(), HashSet::new());
        visit_statements(module.body(function), &mut |statement| {
            if let Action::Declare(id, _) = statement.action {
                own.push(id);
            }
        });
        for id in own {
            let variable = &mut module.variables[id];
            if outer.contains(&variable.output_name) || !taken.insert(variable.output_name.clone())
            {
                variable.output_name =
                    names::numbered(&format!("{}_", variable.name.replace('_', "")), id);
            }
        }
    }
}

/// Defines the functions that are still called, after all globals. The first `originals` functions
/// were there before the specialiser, and later passes may ask for the helpers among them.
pub fn define_versions(module: &mut Module, originals: FunctionId) {
    let usage = Usage::of(module);
    module.globals.retain(|it| !matches!(it.action, Action::Definition(_) | Action::Prototype(_)));
    for &id in &usage.order {
        let (is_helper, span) =
            (module.signature(id).origin == Origin::Helper, module.signature(id).span);
        if usage.is_reached[id] && (!is_helper || id == module.main) {
            module.globals.push(Action::Definition(id).at(span));
        }
        module.functions[id]
            .body
            .take_if(|_| !usage.is_reached[id] && (!is_helper || id >= originals));
    }
}

/// Only those with these kinds of storage.
pub fn drop_unused(module: &mut Module, kinds: &[Storage]) -> Fallible<()> {
    let is_live = Usage::of(module).is_live;
    let is_unused = |module: &Module, action: &Action| match action {
        Action::Declare(id, value) => {
            let is_of_kind = kinds.contains(&module.variables[*id].storage);
            !is_live[*id]
                && is_of_kind
                && value.as_ref().is_none_or(|value| !value.may_have_effect())
        }
        _ => false,
    };
    walk::blocks(module, |module, function, block| {
        // A helper that is not called now may be called by a later pass.
        if function.is_some_and(|id| module.signature(id).origin == Origin::Helper) {
            return Ok(());
        }
        block.retain(|it| !is_unused(module, &it.action));
        walk::statements_in(block, &mut |statement| {
            statement
                .parts_mut()
                .1
                .for_each(|inner| inner.retain(|it| !is_unused(module, &it.action)));
            Ok(())
        })
    })
}
