//! The GPUs that can be emulated, as data. docs/emulation.md gives the sources.

use serde::{Deserialize, Serialize};

use super::{Integers, Limits};
use crate::tree::{Precision, Stage};

/// How numbers of one precision are stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Format {
    /// IEEE 754 binary32.
    Single,
    /// IEEE 754 binary16: to nearest even, with subnormals, overflowing to infinity.
    Half,
    /// Ten fraction bits, toward zero, from 2^-14 to just under 2^14. It saturates.
    LeastFloat,
    /// Steps of 1/256 from -2 to just under 2, to nearest. It saturates.
    Fixed,
    /// Steps of 1/256 between -2 and 2, toward zero. It saturates.
    LeastFixed,
}

impl Format {
    /// Bits after the point: of the significand, or of the whole number if the point is fixed.
    pub fn fraction_bits(self) -> u32 {
        match self {
            Self::Single => 23,
            Self::Half | Self::LeastFloat => 10,
            Self::Fixed | Self::LeastFixed => 8,
        }
    }

    /// The largest finite number that it holds.
    pub fn largest(self) -> f32 {
        match self {
            Self::Single => f32::MAX,
            Self::Half => 65504.0,
            Self::LeastFloat => 16376.0,
            Self::Fixed | Self::LeastFixed => 511.0 / 256.0,
        }
    }

    /// The least value above zero.
    pub fn smallest(self) -> f32 {
        match self {
            Self::Single => f32::MIN_POSITIVE,
            Self::Half => 1.0 / 16_777_216.0,
            Self::LeastFloat => 1.0 / 16384.0,
            Self::Fixed | Self::LeastFixed => 1.0 / 256.0,
        }
    }

    /// Whether its steps are all of one size.
    pub fn is_fixed_point(self) -> bool {
        matches!(self, Self::Fixed | Self::LeastFixed)
    }

    /// The name of the GLSL function that rounds to it.
    pub(super) fn function(self) -> String {
        format!("to_{self}")
    }

    /// What `value` becomes when stored. The files in `glsl/emulate/` do the same on a GPU.
    #[inline]
    pub fn round(self, value: f32) -> f32 {
        let largest = self.largest();
        match self {
            Self::Single => value,
            Self::Half => {
                // Beside a number 2^13 times larger, a sum drops the last 13 bits, to nearest even.
                let power = f32::from_bits(value.to_bits() & f32::INFINITY.to_bits());
                let beside = power.max(1.0 / 16384.0) * 8192.0;
                let rounded = (value.abs() + beside - beside).copysign(value);
                if value.abs() < 65520.0 { rounded } else { value * f32::INFINITY }
            }
            Self::LeastFloat if value.abs() < self.smallest() => 0.0,
            Self::LeastFloat => f32::from_bits(value.clamp(-largest, largest).to_bits() & !0x1fff),
            Self::Fixed => ((value * 256.0 + 0.5).floor() / 256.0).clamp(-2.0, largest),
            Self::LeastFixed => ((value * 256.0).trunc() / 256.0).clamp(-largest, largest),
        }
    }
}

/// A model of one GPU's arithmetic and, for a board, of its limits.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Profile {
    /// ARM's Mali-400 and 450: all fp16.
    Mali400,
    /// The PowerVR SGX543 of the iPads that Codea ran on.
    Sgx543,
    /// Any GPU whose mediump and lowp are IEEE halves.
    Fp16,
    /// The least that the specification allows.
    Minimum,
    /// The VideoCore IV of a Raspberry Pi 0 to 3: all fp32.
    Pi3,
    /// The Vivante GC2000 of an i.MX6: all fp32.
    Gc2000,
}

struct Model {
    high: Option<Format>,
    medium: Format,
    low: Format,
    max_texture_size: Option<u32>,
    keeps_direct_coordinates: bool,
}

impl Profile {
    fn model(self) -> Model {
        use Format::{Fixed, Half, LeastFixed, LeastFloat, Single};
        let (high, medium, low, max_texture_size, keeps_direct_coordinates) = match self {
            Self::Mali400 => (None, Half, Half, Some(4096), true),
            Self::Pi3 => (Some(Single), Single, Single, Some(2048), false),
            Self::Gc2000 => (Some(Single), Single, Single, Some(8192), false),
            Self::Sgx543 => (Some(Single), Half, Fixed, Some(4096), false),
            Self::Fp16 => (Some(Single), Half, Half, None, false),
            Self::Minimum => (None, LeastFloat, LeastFixed, None, false),
        };
        Model { high, medium, low, max_texture_size, keeps_direct_coordinates }
    }

    /// Whether its fragment shaders have highp.
    pub fn has_highp(self) -> bool {
        self.model().high.is_some()
    }

    /// Where there is no highp, it is mediump.
    pub fn format(self, precision: Precision) -> Format {
        let model = self.model();
        match precision {
            Precision::High => model.high.unwrap_or(model.medium),
            Precision::Medium => model.medium,
            Precision::Low => model.low,
        }
    }

    /// Every vertex shader has highp, and a Mali-400's has nothing else.
    pub(crate) fn format_in(self, stage: Stage, precision: Precision) -> Format {
        let is_single = precision == Precision::High || self == Self::Mali400;
        if stage == Stage::Vertex && is_single { Format::Single } else { self.format(precision) }
    }

    /// `None` if it is no board, and so has the real device's limits and extensions. No board can
    /// draw to floats.
    pub fn limits(self) -> Option<Limits> {
        match self {
            Self::Pi3 => Some(Limits::PI3),
            Self::Mali400 => Some(Limits::MALI400),
            Self::Gc2000 => Some(Limits::GC2000),
            Self::Sgx543 | Self::Fp16 | Self::Minimum => None,
        }
    }

    /// Whether it is a board without this extension, of those that a user's shader can come to need.
    pub fn lacks(self, extension: &str) -> bool {
        match extension.trim_start_matches("GL_") {
            _ if self.limits().is_none() => false,
            "OES_standard_derivatives" => self == Self::Pi3,
            "OES_texture_half_float" | "OES_texture_half_float_linear" => self != Self::Mali400,
            "OES_texture_float"
            | "OES_texture_float_linear"
            | "EXT_color_buffer_float"
            | "EXT_color_buffer_half_float"
            | "EXT_shader_texture_lod"
            | "EXT_shader_framebuffer_fetch" => true,
            _ => false,
        }
    }

    /// How its fragment shaders hold integers.
    pub fn integers(self, precision: Precision) -> Integers {
        match (self, precision) {
            (Self::Mali400 | Self::Gc2000, _) | (Self::Sgx543, Precision::High) => {
                Integers::Floats(self.format(precision))
            }
            (Self::Pi3, _) | (Self::Fp16, Precision::High) => Integers::Bits(32),
            (Self::Minimum, Precision::Low) => Integers::Bits(9),
            (Self::Minimum, _) => Integers::Bits(11),
            (Self::Sgx543 | Self::Fp16, _) => Integers::Bits(16),
        }
    }

    /// `None` leaves the real device's limit.
    pub fn max_texture_size(self) -> Option<u32> {
        self.model().max_texture_size
    }

    /// Whether a varying passed unchanged to a texture lookup keeps 24 bits.
    pub fn keeps_direct_coordinates(self) -> bool {
        self.model().keeps_direct_coordinates
    }
}

#[cfg(test)]
mod tests {
    use half::f16;

    use super::Format;

    #[test]
    fn halves_round_as_the_half_crate_does() {
        let around = |bits: u16| {
            let [low, high] = [bits, bits + 1].map(|it| f16::from_bits(it).to_f32().min(65536.0));
            let middle = low.midpoint(high);
            [low, middle, middle.next_down(), middle.next_up()]
        };
        let values =
            (0..f16::INFINITY.to_bits()).flat_map(around).chain([1e-30, 1e30, f32::INFINITY]);
        for value in values.flat_map(|value| [value, -value]) {
            assert_eq!(Format::Half.round(value), f16::from_f32(value).to_f32(), "{value}");
        }
        assert!(Format::Half.round(f32::NAN).is_nan());
    }
}
