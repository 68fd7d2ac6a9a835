//! Small draws that find out what a GPU really does.

mod floats;
mod sine;
mod textures;

use serde::{Deserialize, Serialize};

use super::checks::{Features, of_glsl};
use crate::compare::Status;
use crate::gl::{Program, ProgramDescriptor, Target, Uniform};
use crate::glsl::{self, Shader};
use crate::{Error, Gpu, Result, Size, Texels};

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
        let files: &[&str] = match self {
            Self::Mantissa => &["probes/mantissa.frag"],
            Self::Range => &["probes/range.frag"],
            Self::Rounding => &["probes/rounding.frag"],
            Self::Varyings => &["probes/varying.frag"],
            Self::FragCoord => &["probes/frag_coord.frag"],
            Self::Addressing => &["probes/neighbour.frag"],
            Self::Sine => &["probes/sine.frag", "common/bytes.glsl"],
            Self::SineHash => &["probes/hash.frag", "labyrinth/fast/hash.glsl"],
            Self::OddTextures | Self::PingPong => &["probes/copy.frag"],
            Self::GlobalInitialisers => return Features::new(),
        };
        let words = files.iter().filter_map(|file| glsl::embedded_text(file)).flat_map(of_glsl);
        let calls = ["glViewport", "glLinkProgram", "glDrawElements", "glReadPixels"];
        // The probes of the sine are there to say how wrong it is.
        words.filter(|word| word != "sin").chain(calls.map(String::from)).collect()
    }

    /// Draws what it takes to answer.
    pub fn run(self, gpu: &Gpu) -> Result<Vec<Finding>> {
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
    Target::drawn(gpu, size, descriptor, uniforms)?.read()
}

fn global_initialisers(gpu: &Gpu) -> Result<Vec<Finding>> {
    let descriptor = ProgramDescriptor::cover("probes/global_initialiser.frag");
    let prepare = |path| glsl::embedded(path, &[], &glsl::Options::default());
    // Preparing it moves the initialiser into main; the driver is to see it as it is written.
    let mut fragment: Shader = prepare("common/copy.frag")?;
    fragment.text = include_str!("../../../glsl_es/probes/global_initialiser.frag").into();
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
