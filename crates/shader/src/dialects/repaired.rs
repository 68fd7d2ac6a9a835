//! Tells the repair about a shader's host, and the host about what the repair needs.

use glsl::prepare::located;
use glsl::repair::{self, NOISE, Quantity, Repairs, Surroundings, TERMS};
use glsl::tree::{Module, Origin, Storage, Type, Variable};
use glsl::{Options, Repair};

use super::{Conditions, Role, Uniform, flatten};

const VIEWPORT: &str = "rg_viewport";

/// Adds to `uniforms` those that the host must now set. Returns what was done for half floats, or
/// why nothing was. `None` if the shader's floats are no halves.
pub fn apply(
    [vertex, fragment]: [&mut Module; 2],
    options: &Options,
    conditions: &Conditions,
    uniforms: &mut Vec<Uniform>,
) -> Option<Result<Repairs, String>> {
    let Repair { pixels, uniform_rows, .. } =
        options.repair.filter(|it| fragment.default_float <= it.halves)?;
    let pixels = pixels.map(f64::from);
    let role =
        |variable: &Variable| uniforms.iter().find(|it| it.name == variable.name)?.role.as_ref();
    let quantity = &|it: &Variable| role(it).map_or(Quantity::Other, Role::quantity);
    let attempt = |unrolls| {
        let (mut vertex, mut fragment) = (vertex.clone(), fragment.clone());
        let viewport = if vertex.signature(vertex.written_main).origin == Origin::User {
            None
        } else if uniform_rows > 0 {
            fragment.add_helper_uniform(VIEWPORT, Type::floats(2), fragment.entry_span()).root()
        } else {
            let is_size = |(_, it): &(_, &Variable)| role(it) == Some(&Role::Resolution);
            fragment.globals_in(Storage::Uniform).find(is_size).map(|it| it.0)
        };
        let surroundings = Surroundings {
            quantity,
            pixels,
            viewport,
            repeating: conditions.repeating,
            uniform_rows,
            unrolls,
        };
        let repairs = located(&mut fragment, |it| repair::repair(&mut vertex, it, &surroundings));
        repairs.map(|repairs| (vertex, fragment, repairs)).map_err(|error| error.message)
    };
    let outcome = attempt(true).or_else(|_| attempt(false));
    let repairs = outcome.map(|(new_vertex, new_fragment, repairs)| {
        (*vertex, *fragment) = (new_vertex, new_fragment);
        uniforms
            .extend([&*vertex, &*fragment].into_iter().flat_map(|it| added_uniforms(it, &repairs)));
        repairs
    });
    Some(repairs)
}

fn added_uniforms(module: &Module, repairs: &Repairs) -> Vec<Uniform> {
    let mut added = Vec::new();
    for (_, variable) in
        module.globals_in(Storage::Uniform).filter(|(_, it)| it.origin == Origin::Helper)
    {
        let role = match &*variable.name {
            VIEWPORT => Role::Viewport,
            TERMS => Role::Terms(repairs.on_host.clone()),
            NOISE => Role::Noise,
            _ => continue,
        };
        added.extend(
            flatten(module, variable)
                .into_iter()
                .map(|it| Uniform { role: Some(role.clone()), ..it }),
        );
    }
    added
}
