//! A scene's parameters: declared once, for the listing, the command line and the controls.

mod numbers;
mod pattern;
mod values;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

pub use self::numbers::Numbers;
pub use self::pattern::Pattern;
pub use self::values::Values;
use crate::{Error, Picture, Result, Texels, picture};

/// How the host reads a file that a request names.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> std::io::Result<Vec<u8>>;

/// For a host that has no files.
pub(crate) fn no_files(_: &str) -> std::io::Result<Vec<u8>> {
    Err(std::io::Error::other("no files can be read here"))
}

/// Something about a scene that `--set` changes.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Parameter {
    /// What `--set` calls it.
    pub name: Cow<'static, str>,
    /// What it does, in a line.
    pub about: Cow<'static, str>,
    /// The values that it takes.
    #[serde(flatten)]
    pub kind: Kind,
    /// Its value unless it is set.
    pub default: Value,
    /// What a change costs while the scene runs.
    pub change: Change,
}

/// The values that a parameter takes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Kind {
    /// Any number in a range. `step` is for sliders and keys.
    Number { min: f64, max: f64, step: f64 },
    /// A whole number in a range.
    Whole { min: i32, max: i32 },
    /// A list of numbers, in no particular range.
    Numbers(Numbers),
    /// `true` or `false`.
    Switch,
    /// One of some words or, where `file` says so, the name of a file.
    Choice { options: &'static [&'static str], file: Option<FileKind> },
}

/// What a parameter's file holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FileKind {
    /// A PNG or JPEG.
    Picture,
    /// A PNG or JPEG, with its alpha.
    Texture,
    /// Life's cells: RLE, plain text or a picture.
    Pattern,
}

/// What a change of a parameter costs while its scene runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Change {
    /// Nothing: it shows in the next frame.
    Live,
    /// The scene is built again, and carries on from its state.
    Recompiles,
    /// The scene starts over.
    Restarts,
}

/// A parameter's checked value.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Value {
    /// Of [`Kind::Number`].
    Number(f64),
    /// Of [`Kind::Whole`].
    Whole(i32),
    /// Of [`Kind::Numbers`].
    Numbers(Vec<f64>),
    /// Of [`Kind::Switch`].
    Switch(bool),
    /// One of the options of a [`Kind::Choice`].
    Word(&'static str),
    /// A file's name, and what it holds.
    Picture(String, #[serde(skip)] Arc<Picture>),
    /// A file's name, and what it holds.
    Texture(String, #[serde(skip)] Arc<Texels>),
    /// A file's name, and what it holds.
    Pattern(String, #[serde(skip)] Arc<Pattern>),
}

impl Parameter {
    /// Declares one.
    pub const fn new(
        name: &'static str,
        about: &'static str,
        kind: Kind,
        default: Value,
        change: Change,
    ) -> Self {
        Self { name: Cow::Borrowed(name), about: Cow::Borrowed(about), kind, default, change }
    }

    /// Checks a value as a user typed it.
    pub fn parse(&self, text: &str, read: ReadFile) -> Result<Value> {
        let value = match self.kind {
            Kind::Number { min, max, .. } => {
                text.parse().ok().filter(|number| (min..=max).contains(number)).map(Value::Number)
            }
            Kind::Whole { min, max } => {
                (min..=max).find(|&whole| text.parse() == Ok(f64::from(whole))).map(Value::Whole)
            }
            Kind::Numbers(shape) => shape.parse(text),
            Kind::Switch => text.parse().ok().map(Value::Switch),
            Kind::Choice { options, file } => {
                match (options.iter().find(|&&word| word == text), file) {
                    (Some(word), _) => Some(Value::Word(word)),
                    (None, Some(file)) => {
                        let bytes = read(text)
                            .map_err(|cause| self.refusal(text, format!(" ({cause})")))?;
                        Some(file.decode(text, &bytes)?)
                    }
                    (None, None) => None,
                }
            }
        };
        value.ok_or_else(|| self.refusal(text, ""))
    }

    /// The value `steps` on from `value`. Numbers stop at their ends, and words go round.
    pub fn nudged(&self, value: &Value, steps: i32) -> Value {
        let nudged = match (&self.kind, value) {
            (Kind::Number { step, .. }, Value::Number(number)) => {
                self.nearest(number + step * f64::from(steps))
            }
            (_, &Value::Whole(whole)) => self.nearest(f64::from(whole) + f64::from(steps)),
            (Kind::Numbers(shape), Value::Numbers(numbers)) => Some(shape.nudged(numbers, steps)),
            (_, Value::Switch(on)) => Some(Value::Switch(!on)),
            (Kind::Choice { options, .. }, _) => {
                let here = options.iter().position(|&word| Value::Word(word) == *value);
                let next = here.map_or(0, |here| {
                    (here as i32 + steps.signum()).rem_euclid(options.len() as i32) as usize
                });
                options.get(next).copied().map(Value::Word)
            }
            _ => None,
        };
        nudged.unwrap_or_else(|| value.clone())
    }

    /// The number in its range that is nearest to `number` and short to write.
    pub fn nearest(&self, number: f64) -> Option<Value> {
        match self.kind {
            _ if number.is_nan() => None,
            Kind::Number { min, max, step } => {
                let fineness = 10_f64.powf(2.0 - step.log10().floor());
                // Adding zero turns -0 into 0.
                Some(Value::Number(((number * fineness).round() / fineness + 0.0).clamp(min, max)))
            }
            Kind::Whole { min, max } => Some(Value::Whole((number.round() as i32).clamp(min, max))),
            Kind::Numbers(_) | Kind::Switch | Kind::Choice { .. } => None,
        }
    }

    pub(crate) fn refusal(&self, text: &str, cause: impl fmt::Display) -> Error {
        Error::Input(format!("{} takes {}, not '{text}'{cause}", self.name, self.kind))
    }
}

impl FileKind {
    fn decode(self, name: &str, bytes: &[u8]) -> Result<Value> {
        match self {
            Self::Picture => Ok(Value::Picture(name.into(), picture::decode(name, bytes)?.into())),
            Self::Texture => {
                Ok(Value::Texture(name.into(), picture::decode_texels(name, bytes)?.into()))
            }
            Self::Pattern => Ok(Value::Pattern(name.into(), Pattern::decode(name, bytes)?.into())),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number { min, max, .. } => write!(f, "{min} to {max}"),
            Self::Whole { min, max } => write!(f, "whole numbers {min} to {max}"),
            Self::Numbers(shape) => shape.fmt(f),
            Self::Switch => write!(f, "true|false"),
            Self::Choice { options, file } => {
                write!(f, "{}{}", options.join("|"), if file.is_some() { "|FILE" } else { "" })
            }
        }
    }
}

impl fmt::Display for Value {
    /// As `--set` takes it.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Whole(whole) => whole.fmt(f),
            Self::Numbers(all) => Vec::from_iter(all.iter().map(f64::to_string)).join(",").fmt(f),
            Self::Switch(on) => on.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Picture(name, _) | Self::Texture(name, _) | Self::Pattern(name, _) => name.fmt(f),
        }
    }
}
