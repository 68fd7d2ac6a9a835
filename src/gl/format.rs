//! What a texture's texels hold, and what a device can do with each kind.

use glow::HasContext;

use super::{Gpu, Target};
use crate::Size;

/// `GL_OES_texture_half_float` has its own number for the type.
const HALF_FLOAT_OES: u32 = 0x8d61;

/// Each has four channels.
#[derive(Clone, Copy, Debug, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    /// 32-bit floats.
    Floats,
    /// 16-bit floats.
    Halves,
    /// 256 levels from 0 to 1, which every GPU has.
    Bytes,
}

impl Format {
    fn extension(self) -> Option<&'static str> {
        match self {
            Self::Floats => Some("GL_OES_texture_float"),
            Self::Halves => Some("GL_OES_texture_half_float"),
            Self::Bytes => None,
        }
    }

    /// GL reads a whole texture's bytes, however few it is given.
    pub(super) fn assert_fills(self, size: Size, bytes: &[u8]) {
        let texel = match self {
            Self::Floats => 16,
            Self::Halves => 8,
            Self::Bytes => 4,
        };
        assert_eq!(bytes.len() as u64, texel * u64::from(size.width) * u64::from(size.height));
    }

    /// The internal format and the type for `glTexImage2D`. A driver that also speaks ES 3.0 or
    /// desktop GL draws only to float textures that were asked for by their size.
    pub(super) fn encoding(self, gpu: &Gpu) -> (u32, u32) {
        let version = gpu.driver.gl().version();
        match (self, version.major >= 3 || !version.is_embedded) {
            (Self::Floats, true) => (glow::RGBA32F, glow::FLOAT),
            (Self::Floats, false) => (glow::RGBA, glow::FLOAT),
            (Self::Halves, true) => (glow::RGBA16F, glow::HALF_FLOAT),
            (Self::Halves, false) => (glow::RGBA, HALF_FLOAT_OES),
            (Self::Bytes, _) => (glow::RGBA, glow::UNSIGNED_BYTE),
        }
    }
}

impl Gpu {
    /// ES 2.0's extensions promise only that floats can be read, so drawing to them is tried.
    pub fn draws_to(&self, format: Format) -> bool {
        format.extension().is_none_or(|name| {
            self.emulated().is_none_or(|profile| profile.limits().is_none())
                && self.has_texture_extension(name)
                && Target::cleared(self, Size::new(1, 1), format).is_ok()
        })
    }

    /// Whether it can blend the texels of such a texture.
    pub fn filters(&self, format: Format) -> bool {
        format.extension().is_none_or(|name| self.has_texture_extension(&format!("{name}_linear")))
    }

    /// Whether a texture of this size can repeat and have mipmaps.
    pub fn repeats(&self, size: Size) -> bool {
        size.width.is_power_of_two() && size.height.is_power_of_two()
            || self.has_texture_extension("GL_OES_texture_npot")
    }

    /// Desktop GL has all that these add.
    fn has_texture_extension(&self, name: &str) -> bool {
        !self.driver.gl().version().is_embedded || self.lists(name)
    }
}
