//! How a texture is sampled. Dialects state it, lookups are lowered for it, and GL is told it.

use strum::{EnumString, IntoStaticStr, VariantNames};

#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Filter {
    #[default]
    Nearest,
    Linear,
    /// Linear within each mipmap level, and between levels.
    Mipmap,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Wrap {
    #[default]
    Clamp,
    Repeat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sampling {
    pub filter: Filter,
    pub wrap: Wrap,
}

/// Who does a sampler's filtering and wrapping.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sampler {
    Device {
        has_mipmaps: bool,
    },
    /// The device cannot, so its texture is nearest and clamped and the shader does the rest.
    Shader(Sampling),
}
