//! Small draws that find out what a GPU really does.

mod floats;
mod sine;
mod textures;

use glsl::Shader;
use retro_gles::compare::Status;
use retro_gles::gl::{
    Compiler, Program, ProgramDescriptor, ShaderSource, Target, Uniform, embedded_text,
};
use retro_gles::{Error, Gpu, Result, Size, Texels};
use serde::{Deserialize, Serialize};

use super::checks::{Features, of_glsl};

/// One question to a GPU.
#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Probe {
    Mantissa,
    Range,
    Rounding,
    Varyings,
    FragCoord,
    Addressing,
    Sine,
    SineHash,
    OddTextures,
    PingPong,
    GlobalInitialisers,
}

/// One answer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// What was looked at.
    pub name: String,
    /// What the driver says of it, if it says anything.
    pub claimed: Option<String>,
    /// What a draw showed.
    pub measured: String,
    /// What that means for a shader's author.
    pub meaning: String,
    /// Why there is no measurement, if there is none.
    pub unfinished: Option<Status>,
}

impl Finding {
    fn new(
        name: impl Into<String>,
        measured: impl Into<String>,
        meaning: impl Into<String>,
    ) -> Self {
        Self {
            name: name.into(),
            claimed: None,
            measured: measured.into(),
            meaning: meaning.into(),
            unfinished: None,
        }
    }

    fn claimed(self, claim: impl Into<String>) -> Self {
        Self { claimed: Some(claim.into()), ..self }
    }

    pub(super) fn unfinished(probe: Probe, status: Status, reason: String) -> Self {
        Self {
            unfinished: Some(status),
            ..Self::new(probe.to_string(), status.to_string(), reason)
        }
    }
}

impl Probe {
    /// What its answer rests on: with one of these broken, its advice would be wrong.
    pub(super) fn features(self) -> Features {
        let files: &[ShaderSource] = match self {
            Self::Mantissa => &["common/mantissa.frag".into()],
            Self::Range => &[shader!("probes/range.frag")],
            Self::Rounding => &[shader!("probes/rounding.frag")],
            Self::Varyings => &[shader!("probes/varying.frag")],
            Self::FragCoord => &[shader!("probes/frag_coord.frag")],
            Self::Addressing => &[shader!("probes/neighbour.frag")],
            Self::Sine => &[shader!("probes/sine.frag"), "common/bytes.glsl".into()],
            Self::SineHash => &[shader!("probes/hash.frag"), "labyrinth/fast/hash.glsl".into()],
            Self::OddTextures | Self::PingPong => &[shader!("probes/copy.frag")],
            Self::GlobalInitialisers => return Features::new(),
        };
        let words = files
            .iter()
            .filter_map(|file| file.text.or(embedded_text(file.name)))
            .flat_map(of_glsl);
        let calls = ["glViewport", "glLinkProgram", "glDrawElements", "glReadPixels"];
        // The probes of the sine are there to say how wrong it is.
        words.filter(|word| word != "sin").chain(calls.map(String::from)).collect()
    }

    /// Draws what it takes to answer.
    pub(crate) fn run(self, gpu: &Gpu) -> Result<Vec<Finding>> {
        gpu.capabilities().check_testable()?;
        match self {
            Self::Mantissa => Ok(floats::mantissa(gpu)),
            Self::Range => floats::range(gpu),
            Self::Rounding => floats::rounding(gpu),
            Self::Varyings => floats::varyings(gpu),
            Self::FragCoord => floats::frag_coord(gpu),
            Self::Addressing => textures::addressing(gpu),
            Self::Sine => sine::error(gpu),
            Self::SineHash => sine::hash(gpu),
            Self::OddTextures => textures::odd_sizes(gpu),
            Self::PingPong => textures::ping_pong(gpu),
            Self::GlobalInitialisers => global_initialisers(gpu),
        }
    }
}

/// Covers a target of `size` and reads it back.
fn draw(
    gpu: &Gpu,
    descriptor: &ProgramDescriptor,
    size: Size,
    uniforms: &[Uniform],
) -> Result<Texels> {
    Target::drawn(gpu, &Compiler::DECLARED, size, descriptor, uniforms)?.read()
}

fn global_initialisers(gpu: &Gpu) -> Result<Vec<Finding>> {
    let source = shader!("probes/global_initialiser.frag");
    let descriptor = ProgramDescriptor::cover(source);
    let files = |name: &str| embedded_text(name).map(String::from);
    let prepare = |path| glsl::embedded(path, &files, &[], &glsl::Options::default());
    // Preparing it moves the initialiser into main; the driver is to see it as it is written.
    let mut fragment: Shader = prepare("common/copy.frag")?;
    fragment.text = source.text.unwrap_or_default().into();
    let (measured, meaning) = match Program::link(
        gpu,
        &descriptor,
        &prepare("common/cover.vert")?,
        &fragment,
    ) {
        Ok(_) => (
            "compile",
            "This driver takes them, though GLSL ES 1.00 forbids them: such a shader will fail elsewhere.",
        ),
        Err(Error::Unsupported(_)) => (
            "refused",
            "Initialise globals from uniforms inside main, as the specification demands; `run FILE` does that for you.",
        ),
        Err(error) => return Err(error),
    };
    Ok(vec![Finding::new("non-constant global initialisers", measured, meaning)])
}
