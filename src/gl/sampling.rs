//! How a texture is sampled.

use strum::{EnumString, IntoStaticStr, VariantNames};

/// Which texels a lookup reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Filter {
    /// The nearest one.
    #[default]
    Nearest,
    /// The four around the place, blended.
    Linear,
    /// Linear within each mipmap level, and between levels.
    Mipmap,
}

/// What a lookup outside the texture reads.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Wrap {
    /// The nearest edge.
    #[default]
    Clamp,
    /// The texture over again.
    Repeat,
}

/// A texture's parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sampling {
    /// For both shrinking and growing.
    pub filter: Filter,
    /// Along both axes.
    pub wrap: Wrap,
}
