//! From shader files to the text that one GPU's driver gets.

use glsl::{Extensions, Floats, Options};
use include_dir::{Dir, include_dir};

use super::{Gpu, WIDE_FLOAT_BITS};

static GLSL_ES: Dir = include_dir!("$CARGO_MANIFEST_DIR/glsl_es");

/// The text of a file in `glsl_es/`, which is built into the library.
pub fn embedded_text(path: &str) -> Option<&'static str> {
    GLSL_ES.get_file(path)?.contents_utf8()
}

/// A shader's file. A plain name stands for that file in `glsl_es/`.
#[derive(Clone, Copy)]
pub struct ShaderSource<'a> {
    /// It ends in `.vert` or `.frag`.
    pub name: &'a str,
    /// What it holds, unless it is in `glsl_es/`. It may `#include` the files there.
    pub text: Option<&'a str>,
}

impl<'a> ShaderSource<'a> {
    /// A shader of the caller's own.
    pub const fn new(name: &'a str, text: &'a str) -> Self {
        Self { name, text: Some(text) }
    }
}

impl<'a> From<&'a str> for ShaderSource<'a> {
    fn from(name: &'a str) -> Self {
        Self { name, text: None }
    }
}

/// A reader's own text, in place of one of a scene's files.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Edit {
    pub file: String,
    pub text: String,
}

/// How shaders are prepared for the driver, whatever the GPU.
#[derive(Clone, Debug, PartialEq)]
pub struct Compiler {
    /// The precision that fragment shaders' floats get.
    pub floats: Floats,
    pub(crate) edits: Vec<Edit>,
}

impl Compiler {
    /// Leaves each precision as the shader declares it.
    pub const DECLARED: Self = Self::new(Floats::Declared);
    /// Makes all floats highp, where the GPU has it.
    pub const HIGH: Self = Self::new(Floats::High);

    /// With these floats.
    pub const fn new(floats: Floats) -> Self {
        Self { floats, edits: Vec::new() }
    }

    /// Whether a `highp` float in a fragment shader comes out as more than a half float.
    pub fn has_wide_floats(&self, gpu: &Gpu) -> bool {
        let bits = &gpu.capabilities.measured_bits;
        WIDE_FLOAT_BITS <= if self.floats == Floats::Medium { bits.mediump } else { bits.highp }
    }

    /// The same of a `mediump` float.
    pub fn has_wide_mediump(&self, gpu: &Gpu) -> bool {
        let bits = &gpu.capabilities.measured_bits;
        WIDE_FLOAT_BITS <= if self.floats == Floats::High { bits.highp } else { bits.mediump }
    }

    /// What the [`glsl`] crate needs to write a shader for `gpu`.
    pub fn options(&self, gpu: &Gpu) -> Options {
        let real = gpu.emulation.as_ref().map_or(&gpu.capabilities, |emulation| &emulation.real);
        let is_highp = real.has_highp && self.floats != Floats::Medium;
        let integers = real.integer_bits;
        let options = Options {
            floats: self.floats,
            has_highp: real.has_highp,
            emulate: gpu.emulated(),
            extensions: Extensions::those(|extension| gpu.offers(extension)),
            integer_bits: if is_highp { integers.highp } else { integers.mediump },
            only_appendix_a: cfg!(target_arch = "wasm32"),
            is_desktop: !gpu.capabilities.identity.may_tile(),
            repair: None,
        };
        gpu.emulated().map_or(options, |profile| options.within(profile))
    }

    /// A reader's edit of the file, or else the one of `own` with that name, or else ours.
    pub(super) fn text_of(&self, name: &str, own: &[ShaderSource]) -> Option<String> {
        let edited = self.edits.iter().find(|edit| edit.file == name).map(|edit| &*edit.text);
        let own = || own.iter().find(|source| source.name == name)?.text;
        edited.or_else(own).or_else(|| embedded_text(name)).map(String::from)
    }
}
