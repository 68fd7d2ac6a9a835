//! Tells the repair about a shader's host, and the host about what the repair needs.

use super::{Role, Uniform, UserSource, flatten};
use crate::glsl::options::Repair;
use crate::glsl::repair::{self, Goal, NOISE, Quantity, Repairs, Surroundings, TERMS};
use crate::glsl::tree::{Module, Origin, Storage, Type, Variable};

const VIEWPORT: &str = "rg_viewport";

/// Adds to `uniforms` those that the host must now set. Returns what was done for half floats, or
/// why nothing was.
pub fn apply(
    [vertex, fragment]: [&mut Module; 2],
    Repair { halves, uniform_rows }: Repair,
    source: &UserSource,
    uniforms: &mut Vec<Uniform>,
) -> Option<Result<Repairs, String>> {
    let goal = if Some(fragment.default_float) <= halves { Goal::HalfFloats } else { Goal::Speed };
    let role =
        |variable: &Variable| uniforms.iter().find(|it| it.name == variable.name)?.role.as_ref();
    let (mut new_vertex, mut new_fragment) = (vertex.clone(), fragment.clone());
    let viewport = if vertex.signature(vertex.written_main).origin == Origin::User {
        None
    } else if uniform_rows > 0 {
        new_fragment.add_helper_uniform(VIEWPORT, Type::floats(2), fragment.entry_span()).root()
    } else {
        let is_size = |(_, it): &(_, &Variable)| role(it) == Some(&Role::Resolution);
        fragment.globals_in(Storage::Uniform).find(is_size).map(|it| it.0)
    };
    let quantity = &|it: &Variable| role(it).map_or(Quantity::Other, Role::quantity);
    let surroundings =
        Surroundings { quantity, viewport, repeating: source.repeating, uniform_rows };
    let repairs = repair::repair(&mut new_vertex, &mut new_fragment, goal, &surroundings)
        .map_err(|fault| new_fragment.sources.error(fault).message);
    if let Ok(repairs) = &repairs {
        (*vertex, *fragment) = (new_vertex, new_fragment);
        for module in [&*vertex, &*fragment] {
            for (_, variable) in module.globals_in(Storage::Uniform) {
                let role = match &*variable.name {
                    _ if variable.origin != Origin::Helper => continue,
                    VIEWPORT => Role::Viewport,
                    TERMS => Role::Terms(repairs.on_host.clone()),
                    NOISE => Role::Noise,
                    _ => continue,
                };
                let parts = flatten(module, variable).into_iter();
                uniforms.extend(parts.map(|part| Uniform { role: Some(role.clone()), ..part }));
            }
        }
    }
    (goal == Goal::HalfFloats).then_some(repairs)
}
