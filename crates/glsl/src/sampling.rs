//! How a texture is sampled, as far as lowering its lookups must know.

/// Who does a sampler's filtering and wrapping.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sampler {
    /// The GPU does.
    Device {
        /// Whether the texture has levels below its first.
        has_mipmaps: bool,
    },
    /// The GPU cannot, so its texture is nearest and clamped and the shader does the rest.
    Shader {
        /// Whether four texels are blended, or the nearest is taken.
        is_linear: bool,
        /// Whether the texture repeats, or is clamped.
        repeats: bool,
    },
}
