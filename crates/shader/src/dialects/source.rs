//! A user's shader as the host hands it over.

use glsl::emulate::Declaration;
use glsl::front::preprocess::Included;
use glsl::{Location, Sampler, decode, limits};

use super::{Dialect, lua};

/// A file's name, for messages, and its bytes.
pub type Named<'a> = (&'a str, &'a [u8]);

/// A fragment shader, or a Lua file of Codea's with shaders in its long strings.
#[derive(Clone, Copy, Debug, Default)]
pub struct UserSource<'a> {
    /// For messages, and to find what it includes.
    pub name: &'a str,
    pub bytes: &'a [u8],
    /// Told from the source if not given.
    pub dialect: Option<Dialect>,
    /// A vertex shader that is kept in a file of its own.
    pub vertex: Option<Named<'a>>,
    /// Text that goes before the fragment shader's: Shadertoy's Common tab.
    pub common: Option<Named<'a>>,
    pub includes: &'a [Included],
    /// Which of a Lua file's shaders, from 0.
    pub pair: usize,
    /// Values for its `${name}`s, by name.
    pub placeholders: &'a [(String, f32)],
    /// A macro that tells the shader which pass it is drawing.
    pub define: Option<&'a str>,
    /// The location of the `out` variable that is drawn.
    pub output: u8,
}

/// What a pass is written for, besides the device. None of it changes how the pass is read.
#[derive(Clone, Copy, Default)]
pub struct Conditions<'a> {
    /// Whether it draws to floats, so that its colour must not be rounded to bytes.
    pub draws_floats: bool,
    /// How its samplers are set up, by name. The others have no mipmaps, and are the device's work.
    pub samplers: &'a [(String, Sampler)],
    /// The names of those that repeat.
    pub repeating: &'a [String],
    /// The names of those whose lookups it must turn from sRGB into linear light.
    pub srgb: &'a [String],
    /// Emulates only this declaration and the statements that give it its value.
    pub emulating_only: Option<&'a Declaration>,
}

impl<'a> UserSource<'a> {
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes, ..Self::default() }
    }

    /// The start of a line of one of its files, fit to print.
    pub fn line(&self, at: &Location) -> String {
        const MOST_CHARACTERS: usize = 160;
        let included =
            self.includes.iter().filter_map(|it| Some((&*it.path, it.contents.as_deref().ok()?)));
        let mut files = [(self.name, self.bytes)]
            .into_iter()
            .chain(self.common)
            .chain(self.vertex)
            .chain(included);
        let text = files
            .find(|(name, _)| *name == at.file)
            .and_then(|(name, bytes)| decode(name, bytes).ok());
        let text = text.unwrap_or_default();
        let line = text.lines().nth(at.line.saturating_sub(1)).unwrap_or_default().trim();
        let printable = |letter: char| if letter.is_control() { ' ' } else { letter };
        line.chars().take(MOST_CHARACTERS).map(printable).collect()
    }

    /// How many shaders the file holds: one, unless it is Lua.
    pub fn pairs(&self) -> usize {
        let count = decode(self.name, self.bytes).map_or(1, |text| lua::pairs(&text).len());
        // Reading the first of too many says so.
        if (1..=limits::PAIRS).contains(&count) { count } else { 1 }
    }
}
