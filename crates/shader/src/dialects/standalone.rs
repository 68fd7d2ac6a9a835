//! A user's shader for no device in particular.

use glsl::tree::Extension;
use glsl::{Error, Extensions, Options};

use super::{Conditions, Readings, UserSource};

const VERSION: &str = "#version 100\n";

/// The text of the vertex and of the fragment shader. Loops and indices are those that every device
/// takes, highp falls back to mediump, and a shader that depends on whether the device has an
/// extension is there once for each answer.
pub fn standalone(
    source: &UserSource,
    readings: &Readings,
    conditions: &Conditions,
    options: &Options,
) -> Result<[String; 2], Error> {
    let options = Options { only_appendix_a: true, is_desktop: false, ..*options };
    let texts = |extensions| {
        let options = Options { extensions, ..options };
        let stages = readings.get(source, &options)?;
        let program = stages.write_as(conditions, &options, options.emulate.is_none())?;
        Ok([program.vertex.text, program.fragment.text].map(|text| text.replacen(VERSION, "", 1)))
    };
    texts(options.extensions)?;
    // Each that is left open doubles the work. A shader can tell only by a macro or by a lookup.
    let stages = readings.get(source, &options)?;
    let has_samplers = stages.uniforms.iter().any(|it| it.ty.is_sampler());
    let matters = |it: &Extension| {
        stages.mentioned.contains(&*it.to_string())
            || has_samplers && matches!(it, Extension::TextureLod | Extension::Derivatives)
    };
    let all = Vec::from_iter(options.extensions.iter().filter(matters));
    Ok(variants(&texts, options.extensions, &all).map(|text| format!("{VERSION}{text}")))
}

fn variants(
    texts: &dyn Fn(Extensions) -> Result<[String; 2], Error>,
    offered: Extensions,
    undecided: &[Extension],
) -> [String; 2] {
    let Some((&extension, rest)) = undecided.split_first() else {
        let refusal = || "#error this shader needs an extension that the device lacks\n".to_owned();
        return texts(offered).unwrap_or_else(|_| [refusal(), refusal()]);
    };
    let [with, without] = [offered, offered.without(extension)].map(|it| variants(texts, it, rest));
    [0, 1].map(|stage| match (&with[stage], &without[stage]) {
        (with, without) if with == without => with.clone(),
        (with, without) => format!("#ifdef {extension}\n{with}#else\n{without}#endif\n"),
    })
}
