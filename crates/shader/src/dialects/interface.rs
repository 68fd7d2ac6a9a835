//! What the two stages share with each other and with the host.

use std::collections::{HashMap, HashSet};

use glsl::prepare::Textures;
use glsl::tree::{Action, Element, Expr, Module, Origin, Storage, Type, Usage, Variable, names};
use glsl::{Fallible, Location, Problem};

use super::{Dialect, Role};

#[derive(Clone, Debug, PartialEq)]
pub struct Uniform {
    /// As the user wrote it. A struct's fields are listed one by one, as `lights[0].colour`.
    pub name: String,
    /// What to ask the driver for. It may still have optimised the uniform away.
    pub output_name: String,
    pub ty: Element,
    pub array_length: Option<usize>,
    /// Without one, it is zero, or `initial`, until the user sets it.
    pub role: Option<Role>,
    /// The numbers of its initialiser, which desktop GLSL allows.
    pub initial: Option<Vec<f64>>,
    /// False for a sampler of which only the size is read.
    pub is_read: bool,
    /// Its declaration or, if the host declares it, its first use.
    pub location: Location,
}

/// What the host must put in an attribute, at each corner of its rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AttributeRole {
    /// From (0, 0) at the bottom left to (1, 1).
    Corner,
    /// In points from the bottom left, with z = 0 and w = 1.
    Position,
    /// Opaque white.
    Colour,
    /// (0, 0, 1).
    Normal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub name: String,
    pub output_name: String,
    pub ty: Element,
    /// Without one, it is left disabled.
    pub role: Option<AttributeRole>,
    pub location: Location,
}

/// A variable's parts that are not structs.
pub fn flatten(module: &Module, variable: &Variable) -> Vec<Uniform> {
    let (name, output_name) = (variable.name.to_string(), variable.output_name.to_string());
    let Type { element, length } = variable.ty;
    let element = element.signed();
    let Element::Struct(id) = element else {
        let location = module.sources.locate(variable.span);
        return vec![Uniform {
            name,
            output_name,
            ty: element,
            array_length: length,
            role: None,
            initial: None,
            is_read: true,
            location,
        }];
    };
    let fields: Vec<_> = module.structs[id]
        .fields
        .iter()
        .flat_map(|&field| flatten(module, &module.variables[field]))
        .collect();
    let items =
        (0..length.unwrap_or(1)).map(|at| length.map_or(String::new(), |_| format!("[{at}]")));
    let parts = |item: String| {
        fields
            .iter()
            .map(|field| Uniform {
                name: format!("{name}{item}.{}", field.name),
                output_name: format!("{output_name}{item}.{}", field.output_name),
                ..field.clone()
            })
            .collect::<Vec<_>>()
    };
    items.flat_map(parts).collect()
}

/// The uniforms that running code reads, in the order of their declarations.
pub fn uniforms(stages: [&Module; 2], dialect: Dialect) -> Vec<Uniform> {
    let (mut uniforms, mut seen) = (Vec::new(), HashSet::new());
    for module in stages {
        let is_live = Usage::of(module).is_live;
        for (id, variable) in module.globals_in(Storage::Uniform) {
            if is_live[id] && seen.insert(&variable.output_name) {
                let role = dialect.role(&variable.name, variable.ty);
                let span = if variable.origin == Origin::Host {
                    module.first_use(id)
                } else {
                    variable.span
                };
                let location = module.sources.locate(span);
                let parts = flatten(module, variable).into_iter();
                let mut numbers = module.initial_values.get(&id).map_or_default(Vec::as_slice);
                uniforms.extend(parts.map(|part| {
                    Uniform {
                        initial: numbers
                            .split_off(..part.ty.components() * part.array_length.unwrap_or(1))
                            .filter(|own| !own.is_empty())
                            .map(Vec::from),
                        role: role.clone(),
                        location: location.clone(),
                        ..part
                    }
                }));
            }
        }
    }
    add_measured_samplers(&mut uniforms, dialect);
    uniforms
}

/// A shader may read the size of a picture that it never looks at.
fn add_measured_samplers(uniforms: &mut Vec<Uniform>, dialect: Dialect) {
    let mut names: HashSet<_> = uniforms.iter().map(|it| it.name.clone()).collect();
    let given = uniforms.clone();
    let has_twin = |name: &str| given.iter().any(|it| it.role == Some(Role::TexelsOf(name.into())));
    for size in &given {
        let mut measured = match &size.role {
            Some(Role::ResolutionOf(name) | Role::SizeOf(name) | Role::TexelsOf(name)) => {
                vec![name.clone()]
            }
            Some(Role::ChannelResolutions) => (0..4).map(|at| format!("iChannel{at}")).collect(),
            _ => continue,
        };
        measured.retain(|name| names.insert(name.clone()));
        uniforms.extend(measured.into_iter().map(|name| Uniform {
            role: dialect.role(&name, Element::Sampler2D.into()),
            is_read: has_twin(&name),
            output_name: name.clone(),
            name,
            ty: Element::Sampler2D,
            array_length: None,
            initial: None,
            location: size.location.clone(),
        }));
    }
}

/// The uniforms that lowering has added.
pub fn added_uniforms(module: &Module, textures: &Textures) -> Vec<Uniform> {
    let describe = |uniform: &Expr, role| {
        let parts =
            uniform.root().into_iter().flat_map(|id| flatten(module, &module.variables[id]));
        parts.map(|part| Uniform { role: Some(Role::clone(&role)), ..part }).collect::<Vec<_>>()
    };
    let sizes = textures.sizes.iter().map(|(name, it)| describe(it, Role::SizeOf(name.clone())));
    let texels =
        textures.unfiltered.iter().map(|(name, it)| describe(it, Role::TexelsOf(name.clone())));
    sizes.chain(texels).flatten().collect()
}

pub fn attributes(vertex: &Module) -> Vec<Attribute> {
    let describe = |(_, variable): (_, &Variable)| Attribute {
        name: variable.name.to_string(),
        output_name: variable.output_name.to_string(),
        ty: variable.ty.element,
        location: vertex.sources.locate(variable.span),
        role: match variable.name.as_str() {
            "corner" | "texCoord" => Some(AttributeRole::Corner),
            "position" => Some(AttributeRole::Position),
            "color" => Some(AttributeRole::Colour),
            "normal" => Some(AttributeRole::Normal),
            _ => None,
        },
    };
    vertex.globals_in(Storage::Attribute).map(describe).collect()
}

/// Drops the host's declarations that go unused, and renames any that the user declares again.
pub fn tidy_prelude(module: &mut Module) {
    let is_named = Usage::of(module).is_named;
    let variables = &mut module.variables;
    let mut taken: HashSet<_> =
        module.structs.iter().map(|structure| structure.name.clone()).collect();
    let own = module.globals.iter().filter_map(|statement| match statement.action {
        Action::Declare(id, _) => Some(id),
        Action::Definition(id) | Action::Prototype(id) => Some(module.functions[id].result),
        _ => None,
    });
    taken.extend(
        own.filter(|&id| variables[id].origin == Origin::User).map(|id| variables[id].name.clone()),
    );
    module.globals.retain(|statement| match statement.action {
        Action::Declare(id, _) if variables[id].origin == Origin::Host => {
            if taken.contains(&variables[id].name) {
                variables[id].output_name = names::numbered("host", id);
            }
            is_named[id]
        }
        _ => true,
    });
}

/// Checks the fragment shader's inputs against the vertex shader. A varying that nothing writes
/// becomes a plain variable.
pub fn connect(vertex: &Module, fragment: &mut Module) -> Fallible<()> {
    let is_named = Usage::of(fragment).is_named;
    let offered: HashMap<_, _> = vertex
        .global_variables()
        .filter(|(_, variable)| matches!(variable.storage, Storage::Varying | Storage::Uniform))
        .map(|(id, variable)| (variable.name.clone(), id))
        .collect();
    for id in fragment.global_variables().map(|(id, _)| id).collect::<Vec<_>>() {
        let Variable { name, storage, ty, span, .. } = fragment.variables[id].clone();
        let other =
            offered.get(&name).copied().filter(|&other| vertex.variables[other].storage == storage);
        match other.map(|other| (other, vertex.describe(vertex.variables[other].ty))) {
            Some((other, theirs)) if theirs == fragment.describe(ty) => {
                fragment.variables[id].is_invariant = vertex.variables[other].is_invariant;
            }
            Some((_, theirs)) if is_named[id] || storage == Storage::Uniform => {
                return span.refuse(format!("the vertex shader declares `{name}` as {theirs}"));
            }
            _ if storage == Storage::Varying => {
                fragment.variables[id].storage = Storage::Global;
                if is_named[id] {
                    fragment.note(
                        Problem::UnmatchedVarying,
                        span,
                        format!("the vertex shader has no varying `{name}`"),
                    );
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// A uniform of both stages must have one precision: the fragment shader's, which may lack highp.
pub fn agree_on_precisions(vertex: &mut Module, fragment: &Module) {
    let theirs: HashMap<_, _> =
        fragment.globals_in(Storage::Uniform).map(|(id, variable)| (&variable.name, id)).collect();
    let shared = vertex
        .globals_in(Storage::Uniform)
        .filter_map(|(id, variable)| Some((id, *theirs.get(&variable.name)?)));
    let mut pending: Vec<_> = shared.collect();
    while let Some((own, other)) = pending.pop() {
        let (own, other) = (&mut vertex.variables[own], &fragment.variables[other]);
        own.precision = own.precision.and(other.precision);
        if let (Element::Struct(own), Element::Struct(other)) = (own.ty.element, other.ty.element) {
            pending.extend(
                vertex.structs[own]
                    .fields
                    .iter()
                    .copied()
                    .zip(fragment.structs[other].fields.iter().copied()),
            );
        }
    }
}
