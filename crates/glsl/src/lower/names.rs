//! Parts names that other passes have made clash.

use std::collections::HashSet;

use crate::tree::{Module, Origin, names};

pub fn distinct_names(module: &mut Module) {
    // `f(int)` and `f(uint)` are now the same overload, as are the copies of one function.
    let mut overloads = HashSet::new();
    for function in module.functions.iter().filter(|function| function.body.is_some()) {
        let types: Vec<_> = function.parameters.iter().map(|&id| module.variables[id].ty).collect();
        let result = &mut module.variables[function.result];
        if !overloads.insert((result.output_name.clone(), types)) {
            let stem = result.name.replace('_', "");
            result.output_name = names::numbered(&format!("{stem}_"), function.result);
        }
    }
    // Structs are written above the helper functions, whose variables could hide them.
    let structs: HashSet<_> = module.structs.iter().map(|it| &it.output_name).collect();
    for (id, variable) in module.variables.ids().zip(module.variables.iter_mut()) {
        if variable.origin == Origin::Helper && structs.contains(&variable.output_name) {
            variable.output_name = names::numbered("own", id);
        }
    }
}
