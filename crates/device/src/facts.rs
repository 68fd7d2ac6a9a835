//! What a device and its system say of themselves.

use std::collections::BTreeMap;

use retro_gles::{Gpu, Identity, PerPrecision};
use serde::{Deserialize, Serialize};

/// WebGL's own names for extensions of ES. Its others differ only in lacking `GL_`.
const WEBGL_NAMES: [(&str, &str); 3] = [
    ("WEBGL_compressed_texture_etc1", "OES_compressed_ETC1_RGB8_texture"),
    ("WEBGL_compressed_texture_s3tc", "EXT_texture_compression_s3tc"),
    ("WEBGL_depth_texture", "OES_depth_texture"),
];

/// What a driver's maintainer asks for with a report. It names no host and no user.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct System {
    /// When the run began, in UTC.
    pub date: String,
    /// Its name and release.
    pub kernel: Option<String>,
    /// The processor's.
    pub architecture: String,
    /// The model of the board or the computer.
    pub board: Option<String>,
    /// What EGL says of itself.
    pub egl: BTreeMap<String, String>,
    /// Those of Mesa's own variables that are set.
    pub environment: BTreeMap<String, String>,
}

impl System {
    /// Each fact that is known, with its name.
    pub fn entries(&self) -> Vec<(String, String)> {
        let own = [
            ("date", Some(&self.date)),
            ("board", self.board.as_ref()),
            ("kernel", self.kernel.as_ref()),
            ("architecture", Some(&self.architecture)),
        ];
        let own = own.into_iter().filter_map(|(name, value)| Some((name.into(), value?.clone())));
        let egl = self.egl.iter().map(|(name, value)| (format!("EGL {name}"), value.clone()));
        own.chain(egl).chain(self.environment.clone()).collect()
    }
}

/// An extension's name in ES, without `GL_`.
pub(super) fn plain_extension(name: &str) -> &str {
    let renamed = WEBGL_NAMES.iter().find(|(webgl, _)| *webgl == name);
    renamed.map_or(name.strip_prefix("GL_").unwrap_or(name), |(_, es)| es)
}

/// What a GPU tells as soon as it is open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Facts {
    /// False for a driver that accepts every call and draws nothing.
    pub draws: bool,
    /// By their names in the specification.
    pub limits: BTreeMap<String, i32>,
    /// Sorted.
    pub extensions: Vec<String>,
    /// Of fragment floats.
    pub precision: PerPrecision<Bits>,
    /// What EGL says of itself, on its way to [`System::egl`].
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub egl: BTreeMap<String, String>,
}

/// The bits in a float's mantissa, without the leading one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bits {
    /// By the driver's word.
    pub claimed_bits: u8,
    /// By a draw. None where nothing is drawn.
    pub measured_bits: Option<u8>,
}

impl Facts {
    /// Asks `gpu`.
    pub fn of(gpu: &Gpu) -> (Identity, Self) {
        let found = gpu.capabilities();
        let bits = |claimed_bits, measured| Bits {
            claimed_bits,
            measured_bits: found.draws.then_some(measured),
        };
        let (claimed, measured) = (found.claimed_bits, found.measured_bits);
        let precision = PerPrecision {
            lowp: bits(claimed.lowp, measured.lowp),
            mediump: bits(claimed.mediump, measured.mediump),
            highp: bits(claimed.highp, measured.highp),
        };
        let facts = Self {
            draws: found.draws,
            limits: gpu.limits(),
            extensions: gpu.extensions(),
            precision,
            egl: gpu.binding_details(),
        };
        (found.identity.clone(), facts)
    }

    /// By its name in ES, without `GL_`.
    pub(super) fn has_extension(&self, name: &str) -> bool {
        self.extensions.iter().any(|found| plain_extension(found) == name)
    }

    pub(super) fn limit(&self, name: &str) -> i32 {
        self.limits.get(name).copied().unwrap_or(0)
    }

    /// The longest side that can be drawn to.
    pub(super) fn largest_target(&self) -> i32 {
        let limits = ["MAX_TEXTURE_SIZE", "MAX_RENDERBUFFER_SIZE", "MAX_VIEWPORT_DIMS"];
        limits.map(|name| self.limit(name)).into_iter().fold(i32::MAX, i32::min)
    }

    /// Whether a fragment shader's widest float is more than a half float.
    pub(super) fn has_wide_floats(&self) -> bool {
        let Bits { claimed_bits, measured_bits } = self.precision.highp;
        claimed_bits > 0 && measured_bits.unwrap_or(claimed_bits) >= retro_gles::gl::WIDE_FLOAT_BITS
    }
}
