//! Makes an fp32 GPU round each result of a shader as another GPU would.

mod limits;
mod profile;
mod rounding;

use serde::Serialize;

pub use limits::{Integers, Limits, StageLimits};
pub use profile::{Format, Profile};

use super::source::{Fallible, Location};
use super::tree::{
    FunctionId, Module, Origin, Precision, Stage, Type, Usage, Variable, VariableId, names,
    precision,
};

/// A float or sampler that can be emulated alone: a variable, a parameter,
/// a field, a function's result, or one of the `gl_` variables, which are placed at their first use.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Declaration {
    /// As it is written.
    pub name: String,
    /// Where it is declared.
    #[serde(flatten)]
    pub location: Location,
    /// After [`super::Floats`], and on a device without highp, at most mediump.
    pub precision: Precision,
    #[serde(skip)]
    pub(crate) id: (Stage, VariableId),
}

/// The declarations that the shader's running code depends on, and that this profile rounds.
pub fn declarations(module: &Module, profile: Profile) -> Vec<Declaration> {
    let usage = Usage::of(module);
    let mut matters = usage.is_live.clone();
    let results = usage.reached().map(|id| module.functions[id].result);
    let fields = module.structs.iter().flat_map(|structure| structure.fields.iter().copied());
    let fields = fields.filter(|&id| module.variables[id].origin == Origin::User);
    for id in results.chain(fields) {
        matters[id] = true;
    }
    let describe = |id: VariableId| {
        let variable = &module.variables[id];
        let precision = variable
            .precision
            .filter(|&precision| profile.format_in(module.stage, precision) != Format::Single)?;
        let is_real =
            Type::from(variable.ty.element).is_float() || variable.ty.element.is_sampler();
        let span =
            || if variable.origin == Origin::User { variable.span } else { module.first_use(id) };
        let is_given = variable.origin == Origin::Language || variable.storage.is_interface();
        (is_real && (variable.origin == Origin::User || is_given)).then(|| Declaration {
            name: variable.name.to_string(),
            location: module.sources.locate(span()),
            precision,
            id: (module.stage, id),
        })
    };
    let mut found =
        Vec::from_iter(module.variables.ids().filter(|&id| matters[id]).filter_map(describe));
    // All harm ends in the colour, so it is the last to be suspected.
    found.sort_by_key(|it| it.name == "gl_FragColor");
    found
}

/// With `only`, all is exact but that declaration and the statements that give it its value.
pub fn apply(module: &mut Module, profile: Profile, only: Option<VariableId>) -> Fallible<()> {
    let mut formats = [Precision::Low, Precision::Medium, Precision::High]
        .map(|precision| profile.format_in(module.stage, precision));
    precision::infer(module, None);
    if let Some(only) = only {
        formats[Precision::High as usize] = Format::Single;
        module.default_float = Precision::High;
        for (_, variable) in
            module.variables.ids().zip(module.variables.iter_mut()).filter(|(id, _)| *id != only)
        {
            variable.precision = variable.precision.and(Some(Precision::High));
        }
        precision::infer(module, Some(only));
    }
    rounding::insert(module, formats, profile.keeps_direct_coordinates(), only)
}

/// The format that a function rounds to, if [`apply`] added it for that.
pub(crate) fn rounds_to(module: &Module, function: FunctionId) -> Option<Format> {
    let Variable { origin, output_name, .. } = module.signature(function);
    let is_named = |format: &Format| output_name.starts_with(&*names::helper(&format.function()));
    [Format::Half, Format::LeastFloat, Format::Fixed, Format::LeastFixed]
        .into_iter()
        .find(|format| *origin == Origin::Helper && is_named(format))
}
