//! What a board has room for, and how it holds integers.

use super::Format;
use crate::tree::Stage;

/// What one stage may use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StageLimits {
    /// Vectors of uniforms.
    pub uniform_vectors: usize,
    /// Samplers.
    pub samplers: usize,
}

/// A GPU's limits, as its driver gives them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    vertex: StageLimits,
    fragment: StageLimits,
    /// Vectors of varyings.
    pub varyings: usize,
    /// Vectors of attributes.
    pub attributes: usize,
    /// As [`crate::Options::integer_bits`] counts them.
    pub integer_bits: u8,
}

impl Limits {
    /// The least that ES 2.0 allows.
    pub const LEAST: Self = Self::new([128, 0], [16, 8], 8, 8, 10);
    /// These three are as Mesa 25 gives them.
    pub(super) const PI3: Self = Self::new([4088, 16], [4095, 16], 8, 8, 32);
    pub(super) const MALI400: Self = Self::new([296, 0], [2048, 16], 8, 16, 24);
    pub(super) const GC2000: Self = Self::new([168, 4], [64, 8], 11, 16, 24);

    const fn new(
        vertex: [usize; 2],
        fragment: [usize; 2],
        varyings: usize,
        attributes: usize,
        integer_bits: u8,
    ) -> Self {
        let vertex = StageLimits { uniform_vectors: vertex[0], samplers: vertex[1] };
        let fragment = StageLimits { uniform_vectors: fragment[0], samplers: fragment[1] };
        Self { vertex, fragment, varyings, attributes, integer_bits }
    }

    /// Those of one stage.
    pub fn of(&self, stage: Stage) -> StageLimits {
        if stage == Stage::Vertex { self.vertex } else { self.fragment }
    }
}

/// How a fragment shader's integers of one precision are stored.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Integers {
    /// In floats, which lose the last bits of large ones.
    Floats(Format),
    /// In this many bits, the sign among them. Larger ones wrap around.
    Bits(u32),
}

impl Integers {
    /// Every integer up to this is exact.
    pub fn largest(self) -> i32 {
        match self {
            Self::Floats(format) => 2 << format.fraction_bits(),
            Self::Bits(bits) => i32::MAX >> (32 - bits),
        }
    }

    /// What `value` becomes when stored.
    pub fn held(self, value: i32) -> i32 {
        match self {
            Self::Floats(format) => format.round(value as f32) as i32,
            Self::Bits(bits) => value << (32 - bits) >> (32 - bits),
        }
    }
}
