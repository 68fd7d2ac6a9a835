//! What a demo is built from.

use glsl::Floats;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use crate::Size;
use crate::gl::Compiler;
use crate::parameter::Values;

/// The part of a user's settings that a demo needs.
#[derive(Clone)]
pub struct Setup {
    /// In points.
    pub size: Size,
    /// Pixels a point.
    pub scale: f64,
    /// The first frame's time, in seconds.
    pub time: f64,
    /// Frames a second of that time.
    pub fps: f64,
    /// Fast or faithful.
    pub path: Path,
    /// Of fragment floats.
    pub precision: Precision,
    /// What makes its programs.
    pub compiler: Compiler,
    /// What the original's random calls return, in order.
    pub draws: Vec<f64>,
    /// Of the scene's parameters.
    pub values: Values,
}

impl Setup {
    /// The picture's size.
    pub fn pixels(&self) -> Size {
        self.size.scaled(self.scale)
    }
}

/// Which of a demo's two implementations draws it.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Path {
    /// The same picture, restructured for speed and for small GPUs.
    #[default]
    Fast,
    /// The original's passes, formats, arithmetic and precision qualifiers.
    Faithful,
}

/// The precision of fragment shaders' floats.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Precision {
    /// As declared on the faithful path; elsewhere highp, where the device has it.
    #[default]
    Auto,
    /// As each shader declares.
    Declared,
    /// highp throughout.
    High,
    /// mediump throughout.
    Medium,
}

impl Precision {
    /// What it comes to on `path`.
    pub(crate) fn floats(self, path: Path, is_emulated: bool) -> Floats {
        match self {
            Self::Auto if is_emulated || path == Path::Faithful => Floats::Declared,
            Self::Declared => Floats::Declared,
            Self::Auto | Self::High => Floats::High,
            Self::Medium => Floats::Medium,
        }
    }
}
