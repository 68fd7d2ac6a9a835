//! Source text, places in it, and errors that point at those places.

use std::fmt;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};

use super::limits;

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/glsl");

/// A place in a file. Lines and columns count from 1, and columns count characters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Location {
    /// Its name, as it was given.
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1.
    pub column: usize,
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// A shader that cannot be prepared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{location}: {message}")]
pub struct Error {
    /// Where it is wrong.
    pub location: Location,
    /// What is wrong.
    pub message: String,
}

impl Error {
    /// An error about a file as a whole, placed at its start.
    pub fn in_file(file: &str, message: impl Into<String>) -> Self {
        Self {
            location: Location { file: file.into(), line: 1, column: 1 },
            message: message.into(),
        }
    }
}

/// A byte of one of the [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// Its number among the sources.
    pub file: u32,
    /// In bytes.
    pub offset: u32,
}

/// An [`Error`] whose line has not been looked up yet.
#[derive(Debug)]
pub struct Fault(Box<(Span, String)>);

/// A value, or a [`Fault`].
pub type Fallible<T> = Result<T, Fault>;

impl Span {
    /// An error at this place.
    pub fn fault(self, message: impl Into<String>) -> Fault {
        Fault(Box::new((self, message.into())))
    }

    /// The same, as a result.
    pub fn refuse<T>(self, message: impl Into<String>) -> Fallible<T> {
        Err(self.fault(message))
    }
}

#[derive(Clone, Debug)]
struct File {
    name: String,
    text: String,
    line_starts: Vec<u32>,
}

/// Every file that went into one shader.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<File>);

impl Sources {
    /// Returns the file's first byte.
    pub fn add(&mut self, name: &str, text: &str) -> Span {
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        self.0.push(File { name: name.into(), text: text.into(), line_starts });
        Span { file: self.0.len() as u32 - 1, offset: 0 }
    }

    /// The line that a byte is on, from 1.
    pub fn line(&self, span: Span) -> usize {
        self.0[span.file as usize].line_starts.partition_point(|&start| start <= span.offset)
    }

    /// The file, line and column of a byte.
    pub fn locate(&self, span: Span) -> Location {
        let (file, line) = (&self.0[span.file as usize], self.line(span));
        let before = file.text.get(file.line_starts[line - 1] as usize..span.offset as usize);
        let column = before.map_or(0, |text| text.chars().count()) + 1;
        Location { file: file.name.clone(), line, column }
    }

    /// Looks up a fault's place.
    pub fn error(&self, fault: Fault) -> Error {
        let (span, message) = *fault.0;
        Error { location: self.locate(span), message }
    }
}

/// The text of one of the compiler's own files, in `glsl/`.
pub(crate) fn embedded_text(path: &str) -> Option<&'static str> {
    EMBEDDED.get_file(path)?.contents_utf8()
}

/// Reads what a byte-order mark names, else UTF-8, else Latin-1. Every line ends in `\n`.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > limits::SOURCE_BYTES {
        let message = format!("the file is larger than {} bytes", limits::SOURCE_BYTES);
        return Err(Error::in_file(name, message));
    }
    Ok(decode_text(bytes))
}

/// As [`decode`], for text of any length.
pub fn decode_text(bytes: &[u8]) -> String {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => String::from_utf16le_lossy(rest),
        [0xfe, 0xff, rest @ ..] => String::from_utf16be_lossy(rest),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => text.into(),
            Err(_) => rest.iter().copied().map(char::from).collect(),
        },
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
}
