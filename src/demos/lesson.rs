//! What a scene teaches, and its faithful shaders as a reader is shown them.

use std::collections::HashSet;

use glsl::Highlight;
use serde::Serialize;

use super::Scene;

/// A demo lists one for each of its scenes, in the order of its original's steps.
#[derive(Clone, Copy, Serialize)]
pub struct Lesson {
    #[serde(skip)]
    pub(super) scene: &'static str,
    /// What this step adds, and how.
    pub adds: &'static str,
    /// Something to try.
    pub to_try: &'static str,
    #[serde(skip)]
    pub(super) marks: Marks,
}

/// Which lines of a scene's shaders its step adds.
#[derive(Clone, Copy)]
pub(super) enum Marks {
    /// It is a first step.
    None,
    /// Those that the shaders of this other scene lack.
    Since(&'static str),
    /// The functions of these names.
    Functions(&'static [&'static str]),
}

/// A shader file, ready to be shown.
#[derive(Serialize)]
pub struct Listing {
    /// Its name in `glsl_es/`.
    pub file: &'static str,
    /// From the first.
    pub lines: Vec<Line>,
}

/// One line of a [`Listing`].
#[derive(Serialize)]
pub struct Line {
    /// Its text, in parts.
    pub spans: Vec<(Highlight, &'static str)>,
    /// Whether the scene's step adds it.
    pub is_added: bool,
}

impl Scene {
    /// Its faithful shaders, with the one that its step changes most first.
    pub fn listings(&self) -> Vec<Listing> {
        let marks = self.lesson.map_or(Marks::None, |lesson| lesson.marks);
        let earlier = match marks {
            Marks::Since(name) => super::find(&self.demo, Some(name)).ok(),
            _ => None,
        };
        let earlier: Option<HashSet<_>> = earlier.map(|scene| {
            scene.faithful_sources().flat_map(|(_, text)| text.lines().map(code_of)).collect()
        });
        let listing = |(file, text): (_, &'static str)| {
            let mut in_function = false;
            let line = |line: &'static str| {
                let opens = |name: &&str| {
                    !line.starts_with(' ') && code_of(line).contains(&format!(" {name}("))
                };
                in_function |= matches!(marks, Marks::Functions(names) if names.iter().any(opens));
                let is_new =
                    earlier.as_ref().is_some_and(|earlier| !earlier.contains(code_of(line)));
                let is_added = in_function || is_new;
                in_function &= line != "}";
                Line { spans: glsl::highlight(line), is_added }
            };
            Listing { file, lines: text.lines().map(line).collect() }
        };
        let mut listings: Vec<_> = self.faithful_sources().map(listing).collect();
        listings.sort_by_key(|it| {
            std::cmp::Reverse(it.lines.iter().filter(|line| line.is_added).count())
        });
        listings
    }
}

/// Without its comment and its indent.
fn code_of(line: &str) -> &str {
    line.split("//").next().unwrap_or(line).trim()
}
