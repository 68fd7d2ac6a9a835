//! The files that a user's shader includes. The host reads them before anything is compiled.

use std::path::Path;

use super::token::tokenize;
use crate::source::{Span, decode};

/// A file with one of these is a shader.
pub const SHADER_ENDINGS: [&str; 7] = ["glsl", "frag", "vert", "fs", "vs", "fsh", "vsh"];
/// Shaders include these too, but so do programs in other languages.
pub const HEADER_ENDINGS: [&str; 2] = ["h", "inc"];

/// A file that some `#include` names, or why it could not be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Included {
    /// As [`included_paths`] gives it.
    pub path: String,
    /// Its bytes, or the reason.
    pub contents: Result<Vec<u8>, String>,
}

/// The paths of the files that this one includes, also in branches that may not be taken.
pub fn included_paths(name: &str, bytes: &[u8]) -> Vec<String> {
    let tokens = tokenize(&decode(name, bytes).unwrap_or_default(), Span::default());
    let directives = tokens
        .windows(3)
        .filter(|three| (three[0].is("#") || three[0].is("pragma")) && three[1].is("include"));
    directives.filter_map(|three| path_of(name, &three[2].text).ok()).collect()
}

/// Where `#include written` leads from the file `from`.
pub fn path_of(from: &str, written: &str) -> Result<String, String> {
    let relative = written.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let relative = Path::new(relative.ok_or("`#include` takes a file's name in quotes")?);
    let endings = [&SHADER_ENDINGS[..], &HEADER_ENDINGS].concat();
    let is_shader =
        relative.extension().is_some_and(|it| endings.iter().any(|ending| it == *ending));
    if relative.has_root() || !is_shader {
        return Err(format!(
            "`#include` takes a relative path that ends in .{}",
            endings.join(", .")
        ));
    }
    // Each file gets one spelling, so that it is included once.
    let mut path = Path::new(from).parent().unwrap_or(Path::new("")).to_owned();
    for part in relative.iter().filter(|&part| part != ".") {
        if part == ".." && path.file_name().is_some() {
            path.pop();
        } else {
            path.push(part);
        }
    }
    Ok(path.to_string_lossy().into())
}
