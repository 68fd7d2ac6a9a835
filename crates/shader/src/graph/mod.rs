//! A user's shader as passes, and what each one's samplers show. Every dialect is read into this.
//!
//! Passes are drawn in order, each to a buffer of its own, and the last is the picture. A pass that
//! reads a buffer gets this frame's if that was drawn before it, and otherwise the last frame's.

mod export;
mod macros;
mod pragmas;
mod pyramid;
mod tabs;

use std::sync::Arc;

pub use self::export::{exported, is_export};
pub use self::macros::split_by_macros;
pub use self::pragmas::wire_by_pragmas;
pub use self::tabs::{from_folder, has_image_tab};
use retro_gles::gl::{Filter, Wrap};
use retro_gles::{Error, Result, Size, Texels};

use super::folder::{Folder, Purpose};
use super::patterns::Pattern;

/// What Shadertoy's buffers are called here, as passes and as what a sampler shows.
pub const BUFFERS: [&str; 4] = ["buffer-a", "buffer-b", "buffer-c", "buffer-d"];
pub const IMAGE: &str = "image";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    /// There is at least one.
    pub passes: Vec<Pass>,
    /// Goes before each pass's text.
    pub common: Option<Text>,
    /// An export's names for it and for its author.
    pub title: Option<String>,
    pub author: Option<String>,
    /// A tab that makes sound, which is not played.
    pub sound: Option<String>,
    /// The other tabs, or the other files in its folder, that are no part of it; each with the reason.
    pub passed_over: Vec<(String, &'static str)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    /// For messages.
    pub name: String,
    pub bytes: Arc<[u8]>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pass {
    pub name: String,
    pub text: Text,
    /// A macro that is defined for this pass alone.
    pub define: Option<String>,
    /// The location of the `out` variable that it draws.
    pub output: u8,
    pub kind: PassKind,
    pub size: PassSize,
    /// By the sampler's name. Other samplers show what their dialect has them show.
    pub channels: Vec<(String, Channel)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PassKind {
    /// Drawn as its dialect draws a picture.
    Picture,
    /// Floats, never blended.
    Buffer,
    /// The same, with samplers of its own, and keeping the pixels that it discards.
    ShadertoyBuffer,
    /// A buffer that the host fills by a shader of its own, in which the user has nothing to set.
    Supplied,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PassSize {
    /// Times the picture's.
    Scaled(f64),
    Fixed(Size),
}

/// What a sampler shows, and how. What is left out follows from the dialect and the input.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Channel {
    pub input: Input,
    pub filter: Option<Filter>,
    pub wrap: Option<Wrap>,
    /// Whether a picture's top row is at 1, as Shadertoy's VFlip has it.
    pub flips: Option<bool>,
    /// Whether a picture's colours are turned from sRGB into linear light as they are read.
    pub is_srgb: bool,
    /// Why `input` is only a stand-in, if it is.
    pub missing: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Input {
    /// Opaque black, as GL gives for a sampler with no texture.
    #[default]
    Nothing,
    Pattern(Pattern),
    /// One, or a cube's six.
    Pictures(Vec<Arc<Texels>>),
    /// The buffer of the pass with this number.
    Buffer(usize),
    /// The same as it was in the last frame, even if it has been drawn since.
    LastFrame(usize),
    Keyboard,
    /// Something that we cannot give, in words.
    Unsupported(&'static str),
}

impl From<Input> for Channel {
    fn from(input: Input) -> Self {
        Self { input, ..Self::default() }
    }
}

impl Text {
    pub fn read(folder: Folder, name: &str, purpose: Purpose) -> Result<Self> {
        let bytes = folder.read(name, purpose).map_err(|cause| Error::about(name, cause))?;
        Ok(Self { name: name.into(), bytes: bytes.into() })
    }

    pub fn named(&self) -> (&str, &[u8]) {
        (&self.name, &self.bytes)
    }
}

impl Pass {
    pub fn new(name: &str, text: Text, kind: PassKind) -> Self {
        let (size, channels) = (PassSize::Scaled(1.0), Vec::new());
        Self { name: name.into(), text, define: None, output: 0, kind, size, channels }
    }

    pub fn size_in(&self, picture: Size) -> Size {
        match self.size {
            PassSize::Scaled(scale) => {
                picture.map(|side| ((f64::from(side) * scale) as u32).max(1))
            }
            PassSize::Fixed(size) => size,
        }
    }
}

impl Graph {
    pub fn single(text: Text) -> Self {
        Self { passes: vec![Pass::new(IMAGE, text, PassKind::Picture)], ..Self::default() }
    }

    /// The number of the pass that is shown.
    pub fn image(&self) -> usize {
        self.passes.len() - 1
    }

    /// What a word of `--set` or of a `#pragma` has a sampler show.
    pub fn input_named(&self, word: &str, reader: usize) -> Option<Input> {
        Some(match word {
            "previous" => Input::Buffer(reader),
            "keyboard" => Input::Keyboard,
            _ if BUFFERS.contains(&word) => {
                Input::Buffer(self.passes.iter().position(|it| it.name == word)?)
            }
            _ => Input::Pattern(word.parse().ok()?),
        })
    }
}
