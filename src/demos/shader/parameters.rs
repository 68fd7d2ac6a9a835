//! A shader's uniforms and attributes, as parameters.

use strum::{EnumString, IntoStaticStr, VariantNames};

use crate::glsl::{
    Attribute, Conventions, Element, Role, SamplerContents, Scalar, UNFILLED, Uniform, UserProgram,
};
use crate::parameter::{Change, FileKind, Kind, Numbers, Parameter, Value};

/// What a sampler shows, unless it is a picture.
#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Contents {
    Previous,
    Noise,
    Card,
    Black,
    White,
    Clear,
}

/// All but the previous frame.
const STILL_CONTENTS: &[&str] = Contents::VARIANTS.split_at(1).1;

/// What an attribute of no known name holds at the rectangle's corners.
#[derive(Clone, Copy, PartialEq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Corners {
    Zero,
    /// From 0 to 1.
    Corner,
    /// From -1 to 1.
    Clip,
    Points,
}

/// No uniform's name has a hyphen.
pub const START: Parameter = Parameter::new(
    "start-from",
    "what `previous` shows before the first frame",
    Kind::Choice { options: STILL_CONTENTS, file: Some(FileKind::Picture) },
    Value::Word("clear"),
    Change::Restarts,
);

/// The shader's placeholders and its own uniforms come first, then those that the host sets.
pub fn of(program: &UserProgram) -> Vec<Parameter> {
    let (mut uniforms, conventions) = (uniforms(program), program.dialect.conventions());
    uniforms.sort_by_key(|uniform| (uniform.role.is_some(), !uniform.ty.is_sampler()));
    let attributes = program.attributes.iter().filter(|it| is_fed(it) && it.role.is_none());
    let start = uniforms.iter().any(|uniform| uniform.ty == Element::Sampler2D).then_some(START);
    let uniforms = uniforms.iter().map(|uniform| for_uniform(uniform, &conventions));
    let placeholders = program.placeholders.iter().map(|name| for_placeholder(name));
    placeholders.chain(uniforms).chain(start).chain(attributes.map(for_attribute)).collect()
}

/// The program's uniforms, with each sampler of an array on its own.
pub fn uniforms(program: &UserProgram) -> Vec<Uniform> {
    let apart = |uniform: &Uniform| match uniform.array_length {
        Some(length) if uniform.ty.is_sampler() => (0..length)
            .map(|index| Uniform {
                name: format!("{}[{index}]", uniform.name),
                output_name: format!("{}[{index}]", uniform.output_name),
                array_length: None,
                ..uniform.clone()
            })
            .collect(),
        _ => vec![uniform.clone()],
    };
    program.uniforms.iter().flat_map(apart).collect()
}

pub fn for_uniform(uniform: &Uniform, conventions: &Conventions) -> Parameter {
    let Uniform { name, ty, array_length, role, .. } = uniform;
    let (kind, default, change) = match ty {
        Element::Sampler2D | Element::SamplerCube => {
            let contents = match conventions.samplers {
                _ if *role == Some(Role::Previous) => Contents::Previous,
                SamplerContents::Card => Contents::Card,
                SamplerContents::Black | SamplerContents::Previous => Contents::Black,
            };
            let is_flat = *ty == Element::Sampler2D;
            let options = if is_flat { Contents::VARIANTS } else { STILL_CONTENTS };
            let kind = Kind::Choice { options, file: Some(FileKind::Picture) };
            (kind, Value::Word(contents.into()), Change::Recompiles)
        }
        Element::Vector(Scalar::Bool, 1) if array_length.is_none() => {
            (Kind::Switch, Value::Switch(false), Change::Live)
        }
        _ => {
            let numbers = Numbers {
                whole: matches!(ty, Element::Vector(Scalar::Int | Scalar::Bool, _)),
                each: ty.components(),
                groups: array_length.unwrap_or(1),
                has_auto: role.is_some(),
            };
            (Kind::Numbers(numbers), numbers.default(), Change::Live)
        }
    };
    let length = array_length.map_or(String::new(), |length| format!("[{length}]"));
    let about = format!("uniform {ty}{length}").into();
    Parameter { name: name.clone().into(), about, kind, default, change }
}

/// A matrix would take several of a mesh's places, so it is left as GL's constant.
pub fn is_fed(attribute: &Attribute) -> bool {
    matches!(attribute.ty, Element::Vector(..))
}

pub fn for_attribute(attribute: &Attribute) -> Parameter {
    Parameter {
        name: attribute.name.clone().into(),
        about: format!("attribute {}, at the rectangle's corners", attribute.ty).into(),
        kind: Kind::Choice { options: Corners::VARIANTS, file: None },
        default: Value::Word("zero"),
        change: Change::Recompiles,
    }
}

pub fn for_placeholder(name: &str) -> Parameter {
    Parameter {
        name: name.to_owned().into(),
        about: "a number that the shader's page would write into it".into(),
        kind: Kind::Numbers(Numbers { whole: false, each: 1, groups: 1, has_auto: false }),
        default: Value::Numbers(vec![UNFILLED.into()]),
        change: Change::Recompiles,
    }
}
