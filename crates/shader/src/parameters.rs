//! A shader's uniforms and attributes, as parameters.

use std::collections::HashSet;
use std::sync::Arc;

use glsl::{Element, Scalar, UNFILLED};
use retro_gles::Texels;
use retro_gles::settings::{Change, FileKind, Kind, Numbers, Parameter, Value, Values};
use strum::{EnumString, VariantNames};

use super::graph::{BUFFERS, Graph, PassKind};
use crate::dialects::{Attribute, Role, Stages, Uniform};
use crate::patterns::Pattern;

/// What the file or its host says.
const AUTO: &str = "auto";
/// What a sampler may show, besides a picture. Each kind of sampler takes a part of the list.
const CONTENTS: &[&str] = &[
    AUTO, "noise", "card", "stone", "wood", "sky", "silence", "black", "white", "clear",
    "previous", "keyboard", BUFFERS[0], BUFFERS[1], BUFFERS[2], BUFFERS[3],
];
const STILL_CONTENTS: usize = 10;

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
    Kind::Choice {
        options: CONTENTS.split_at(STILL_CONTENTS).0.split_at(1).1,
        file: Some(FileKind::Texture),
    },
    Value::Word("clear"),
    Change::Restarts,
);

/// What [`START`] asks for. `None` leaves the buffer clear.
pub fn start(values: &Values) -> Option<Texels> {
    match (values.get(&START), values.choice(&START)) {
        (Value::Texture(_, texels), _) => Some(Texels::clone(texels)),
        (_, None | Some(Pattern::Clear)) => None,
        (_, Some(pattern)) => Some(pattern.texels()),
    }
}

pub const BUFFER_FORMAT: Parameter = Parameter::new(
    "buffer-format",
    "what buffers hold where their host's hold floats",
    Kind::Choice { options: &[AUTO, "floats", "halves", "bytes"], file: None },
    Value::Word(AUTO),
    Change::Restarts,
);

pub struct SamplerParameters {
    pub contents: Parameter,
    pub filter: Parameter,
    pub wrap: Parameter,
    pub flip: Parameter,
}

/// Placeholders and the shader's own uniforms come first, then those that
/// the host sets, then how pictures are sampled.
pub fn of(graph: &Graph, passes: &[Arc<Stages>]) -> Vec<Parameter> {
    let (mut own, mut hosts, mut details) = (Vec::new(), Vec::new(), Vec::new());
    let is_users = |(pass, _): &(usize, _)| graph.passes[*pass].kind != PassKind::Supplied;
    for (pass, stages) in passes.iter().enumerate().rev().filter(is_users) {
        own.extend(stages.placeholders.iter().map(|name| for_placeholder(name)));
        let mut uniforms = uniforms(stages);
        uniforms.sort_by_key(|uniform| !uniform.ty.is_sampler());
        for uniform in &uniforms {
            let list = if uniform.role.is_some() { &mut hosts } else { &mut own };
            if uniform.ty.is_sampler() {
                let SamplerParameters { contents, filter, wrap, flip } =
                    for_sampler(graph, pass, uniform);
                list.push(contents);
                details.extend([filter, wrap, flip]);
            } else {
                list.push(for_numbers(uniform));
            }
        }
        hosts.extend(
            uniforms.iter().any(|uniform| uniform.ty == Element::Sampler2D).then_some(START),
        );
        hosts.extend(
            stages
                .attributes
                .iter()
                .filter(|it| is_fed(it) && it.role.is_none())
                .map(for_attribute),
        );
    }
    let has_floats =
        passes.len() > 1 || passes[0].dialect.conventions().keeps_floats && !details.is_empty();
    details.extend(has_floats.then_some(BUFFER_FORMAT));
    let (mut all, mut seen) = ([own, hosts, details].concat(), HashSet::new());
    all.retain(|parameter| seen.insert(parameter.name.clone()));
    all
}

/// The uniforms that the shader's author knows of, with each sampler of an array on its own.
pub fn uniforms(stages: &Stages) -> Vec<Uniform> {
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
    stages
        .uniforms
        .iter()
        .filter(|it| !it.role.as_ref().is_some_and(Role::is_added))
        .flat_map(apart)
        .collect()
}

/// Each of Shadertoy's buffers has channels of its own, which are set as `buffer-a.iChannel0`.
pub fn for_sampler(graph: &Graph, pass: usize, uniform: &Uniform) -> SamplerParameters {
    let name = match &graph.passes[pass] {
        pass if pass.kind == PassKind::ShadertoyBuffer => format!("{}.{}", pass.name, uniform.name),
        _ => uniform.name.clone(),
    };
    let choice = |ending: &str, about: &str, options, file| Parameter {
        name: format!("{name}{ending}").into(),
        about: about.to_owned().into(),
        kind: Kind::Choice { options, file },
        default: Value::Word(AUTO),
        change: Change::Recompiles,
    };
    let last_buffer = CONTENTS.iter().rposition(|word| graph.input_named(word, pass).is_some());
    let count = if uniform.ty == Element::SamplerCube {
        STILL_CONTENTS
    } else {
        last_buffer.unwrap_or(0) + 1
    };
    SamplerParameters {
        contents: choice(
            "",
            &format!("uniform {}", uniform.ty),
            &CONTENTS[..count],
            Some(FileKind::Texture),
        ),
        filter: choice(
            "-filter",
            "how it is filtered",
            &[AUTO, "nearest", "linear", "mipmap"],
            None,
        ),
        wrap: choice("-wrap", "what lies past its edges", &[AUTO, "clamp", "repeat"], None),
        flip: choice(
            "-flip",
            "whether a picture's top row is at 1",
            &[AUTO, "true", "false"],
            None,
        ),
    }
}

pub fn for_numbers(uniform: &Uniform) -> Parameter {
    let Uniform { name, ty, array_length, role, initial, .. } = uniform;
    let (kind, default) = match ty {
        Element::Vector(Scalar::Bool, 1) if array_length.is_none() => {
            (Kind::Switch, Value::Switch(initial.as_ref().is_some_and(|it| it[0] != 0.0)))
        }
        _ => {
            let numbers = Numbers {
                whole: matches!(ty, Element::Vector(Scalar::Int | Scalar::Bool, _)),
                each: ty.components(),
                groups: array_length.unwrap_or(1),
                has_auto: role.is_some(),
            };
            // The shortest number that is the same 32-bit float: 0.8, and not 0.800000012.
            let shortest = |&number: &f64| (number as f32).to_string().parse().unwrap_or(number);
            let default = match initial {
                Some(initial) if role.is_none() => {
                    Value::Numbers(initial.iter().map(shortest).collect())
                }
                _ => numbers.default(),
            };
            (Kind::Numbers(numbers), default)
        }
    };
    let length = array_length.map_or(String::new(), |length| format!("[{length}]"));
    let about = format!("uniform {ty}{length}").into();
    Parameter { name: name.clone().into(), about, kind, default, change: Change::Live }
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
