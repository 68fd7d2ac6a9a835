//! What the compiler needs to know about a device.

use strum::VariantArray;

use super::emulate::Profile;
use super::tree::{Extension, Precision};

/// Which precision a fragment shader's floats, integers and samplers get.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Floats {
    /// The shader's own qualifiers.
    Declared,
    /// highp throughout, where the device has it.
    High,
    /// mediump throughout.
    Medium,
}

/// A set of extensions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extensions(u8);

impl Extensions {
    /// The empty set.
    pub const NONE: Self = Self(0);

    /// The extensions that pass a test.
    pub fn those(is_offered: impl Fn(Extension) -> bool) -> Self {
        let offered = Extension::VARIANTS.iter().filter(|&&extension| is_offered(extension));
        Self(offered.map(|&extension| 1 << extension as u8).sum())
    }

    /// Whether it is in the set.
    pub fn contains(self, extension: Extension) -> bool {
        self.0 & 1 << extension as u8 != 0
    }

    /// The set, less one.
    pub fn without(self, extension: Extension) -> Self {
        Self::those(|other| other != extension && self.contains(other))
    }

    /// Its members.
    pub fn iter(self) -> impl Iterator<Item = Extension> {
        Extension::VARIANTS.iter().copied().filter(move |&extension| self.contains(extension))
    }
}

/// How to repair a user's fragment shader.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repair {
    /// The highest precision that is only a half float.
    pub halves: Precision,
    /// The width and height of the picture, which tell how large a hash's arguments get.
    pub pixels: [u32; 2],
    /// The vectors of uniforms that the host will fill from [`super::HostTerms`]. With none, the
    /// shaders need no uniform that they did not have before.
    pub uniform_rows: usize,
}

/// How to prepare shaders for one device. The default is a desktop GPU that lacks nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// Whether the shader's precision qualifiers are kept.
    pub floats: Floats,
    /// Without it, a fragment shader's `highp` becomes `mediump`. Under emulation the profile
    /// decides instead, and the real device must have highp.
    pub has_highp: bool,
    /// Makes shaders round each result as this GPU would.
    pub emulate: Option<Profile>,
    /// Those that the device offers.
    pub extensions: Extensions,
    /// 32 where integers wrap around as ES 3.00's do. Otherwise the bits that they keep exactly.
    pub integer_bits: u8,
    /// Whether the driver takes only the loops and indices of the specification's Appendix A.
    pub only_appendix_a: bool,
    /// Shadertoy's `HW_PERFORMANCE`.
    pub is_desktop: bool,
    /// `None` leaves a user's shader as it is written.
    pub repair: Option<Repair>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            floats: Floats::Declared,
            has_highp: true,
            emulate: None,
            extensions: Extensions::those(|_| true),
            integer_bits: 32,
            only_appendix_a: false,
            is_desktop: true,
            repair: None,
        }
    }
}

impl Options {
    /// With no extension and no width of integers that this board lacks.
    pub fn within(self, board: Profile) -> Self {
        let is_offered =
            |it: Extension| self.extensions.contains(it) && !board.lacks(&it.to_string());
        let integer_bits = board.limits().map_or(32, |it| it.integer_bits).min(self.integer_bits);
        Self { extensions: Extensions::those(is_offered), integer_bits, is_desktop: false, ..self }
    }

    /// The macros that tell a shader what the device has. Nothing else here changes how it is read.
    pub fn macros(&self) -> impl Iterator<Item = String> {
        let highp = self.offers_highp().then(|| "GL_FRAGMENT_PRECISION_HIGH".into());
        highp.into_iter().chain(self.extensions.iter().map(|extension| extension.to_string()))
    }

    /// Whether the shader is told that fragments have highp.
    pub(crate) fn offers_highp(&self) -> bool {
        self.emulate.map_or(self.has_highp, Profile::has_highp)
    }

    /// Whether the driver is asked for highp throughout.
    pub(crate) fn is_all_highp(&self) -> bool {
        self.emulate.is_some() || self.floats == Floats::High && self.has_highp
    }
}
