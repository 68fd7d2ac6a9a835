//! Finished text, and the way back from it to the files that it came from.

use crate::source::{Location, Sources, Span};

/// Standalone GLSL ES 1.00, ready for a driver.
#[derive(Clone, Debug)]
pub struct Shader {
    /// It begins with `#version 100`.
    pub text: String,
    /// Offsets in `text`, rising, with what was written there.
    marks: Vec<(usize, Span)>,
    sources: Sources,
}

impl Shader {
    pub(super) fn new(text: String, marks: Vec<(usize, Span)>, sources: Sources) -> Self {
        Self { text, marks, sources }
    }

    /// Where a line and column of [`Self::text`] came from. As in Mesa's logs, the line's indent
    /// is one column wide; column 0 is its first word too.
    pub fn origin(&self, line: usize, column: usize) -> Option<Location> {
        let mut lines = self.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(line.checked_sub(1)?).map(str::len).sum();
        let text = lines.next()?;
        let indent = text.len() - text.trim_start().len();
        let offset =
            start + (indent + column.saturating_sub(1 + indent.min(1))).min(text.len() - 1);
        let &(at, span) =
            self.marks[..self.marks.partition_point(|&(at, _)| at <= offset)].last()?;
        (at >= start).then(|| self.sources.locate(span))
    }

    /// A driver's log, with its line numbers turned into files, lines and columns.
    pub fn explain(&self, log: &str) -> String {
        let explain_line = |line: &str| {
            let (place, level, message) = self.entry(line)?;
            Some(format!("{place}: {}{message}", level.to_lowercase()))
        };
        log.lines()
            .map(|line| explain_line(line).unwrap_or_else(|| line.to_owned()) + "\n")
            .collect()
    }

    /// The first place in a driver's log.
    pub fn first_place(&self, log: &str) -> Option<Location> {
        log.lines().find_map(|line| self.entry(line)).map(|(place, ..)| place)
    }

    /// The place, the level and the message in one line of a driver's log.
    fn entry<'a>(&self, line: &'a str) -> Option<(Location, &'a str, &'a str)> {
        let level = ["ERROR: ", "WARNING: "].into_iter().find(|level| line.starts_with(level));
        let level = level.unwrap_or_default();
        let (line, column, message) = position(&line[level.len()..])?;
        Some((self.origin(line, column)?, level, message))
    }
}

/// Splits off Mesa's `0:12(5): `, NVIDIA's `0(12) : ` or ANGLE's `0:12: `.
fn position(entry: &str) -> Option<(usize, usize, &str)> {
    let (place, message) = entry.split_once(": ")?;
    let mut numbers = place
        .split([':', '(', ')', ' '])
        .filter(|part| !part.is_empty())
        .map(|part| part.parse().ok());
    let (_file, line) = (numbers.next()??, numbers.next()??);
    Some((line, numbers.next().flatten().unwrap_or(0), message))
}
