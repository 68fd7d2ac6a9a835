//! Reads the functions in `glsl_es/` that passes add to a shader.

use super::{Analyser, Symbol};
use crate::source::{Fallible, Span};
use crate::tree::{FunctionId, Handle, Module, Origin, Type, names};

type Defines<'a> = &'a [(&'a str, String)];

/// The last function of a file, which is called `name` in the output.
pub fn import(
    module: &mut Module,
    path: &str,
    name: &str,
    defines: Defines,
) -> Fallible<FunctionId> {
    import_calling(module, path, name, defines, &[])
}

/// As [`import`], for a helper that calls others, by the names in their files.
pub fn import_calling(
    module: &mut Module,
    path: &str,
    name: &str,
    defines: Defines,
    callees: &[FunctionId],
) -> Fallible<FunctionId> {
    let id =
        load(module, path, name, defines, callees)?.pop().expect("a helper's file has a function");
    module.variables[module.functions[id].result].output_name = names::helper(name);
    Ok(id)
}

/// The function called `name` in a file of several.
pub fn import_named(
    module: &mut Module,
    path: &str,
    name: &str,
    defines: Defines,
) -> Fallible<FunctionId> {
    let found = load(module, path, "", defines, &[])?
        .into_iter()
        .find(|&id| module.signature(id).name == name);
    found.ok_or_else(|| Span::default().fault(format!("{path} has no `{name}`")))
}

/// Reads a file once for each name and set of macros.
fn load(
    module: &mut Module,
    path: &str,
    name: &str,
    defines: Defines,
    callees: &[FunctionId],
) -> Fallible<Vec<FunctionId>> {
    let key = format!("{path} {name} {defines:?}");
    if let Some(known) = module.helpers.get(&key) {
        return Ok(known.clone());
    }
    let first = module.functions.next_id();
    let mut analyser = Analyser::bare(module, Origin::Helper);
    if let Some(position) = analyser.module.language_variable("gl_FragCoord") {
        analyser.scopes.add(&"gl_FragCoord".into(), Symbol::Variable(position));
    }
    for &callee in callees {
        analyser.scopes.add(&analyser.module.signature(callee).name, Symbol::Function(callee));
    }
    analyser.read_embedded(path, &|_| None, defines, Origin::Helper)?;
    let added = Vec::from_iter(module.functions.ids().skip(first.index()));
    module.helpers.insert(key, added.clone());
    Ok(added)
}

/// The macros that make a helper's text fit a type: `T`, and its `SIZE`.
pub fn type_macros(ty: Type) -> Vec<(&'static str, String)> {
    vec![("T", ty.element.to_string()), ("SIZE", ty.size().to_string())]
}
