//! Whose a shader is, and whether its text forbids showing it.

use serde::Serialize;

use crate::ShaderFile;

const REFUSALS: [&[&str]; 7] = [
    &["cannot"],
    &["can", "not"],
    &["may", "not"],
    &["must", "not"],
    &["shall", "not"],
    &["do", "not"],
    &["not", "allowed", "to"],
];
const SHOWING: [&str; 7] = ["display", "show", "exhibit", "host", "share", "distribute", "publish"];
const WORKS: [&str; 5] = ["work", "piece", "shader", "artwork", "code"];
/// How many words may stand between a refusal and the work that it is about.
const REACH: usize = 12;

/// What a shader says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Credit {
    /// An export's name for it.
    pub title: Option<String>,
    /// An export's name for its author.
    pub author: Option<String>,
    /// Whether it says something like "you cannot display this work". No such words is no licence.
    pub forbids_showing: bool,
}

impl ShaderFile {
    /// Its title and author, and whether it forbids showing it.
    pub fn credit(&self) -> Credit {
        let graph = &self.graph;
        let mut texts = graph.passes.iter().map(|pass| &pass.text).chain(&graph.common);
        let printable =
            |text: &Option<String>| text.as_ref().map(|it| it.replace(char::is_control, " "));
        Credit {
            title: printable(&graph.title),
            author: printable(&graph.author),
            forbids_showing: texts.any(|text| forbids_showing(&glsl::decode_text(&text.bytes))),
        }
    }
}

fn forbids_showing(text: &str) -> bool {
    text.to_lowercase().split(['.', ';']).any(|sentence| {
        let words = sentence.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty());
        let words = Vec::from_iter(words);
        (0..words.len()).any(|at| {
            let after = &words[at..words.len().min(at + REACH)];
            REFUSALS.iter().any(|refusal| after.starts_with(refusal))
                && after.iter().any(|word| SHOWING.contains(word))
                && after.array_windows().any(|[this, work]| *this == "this" && WORKS.contains(work))
        })
    })
}
