//! Telling the parts of a shader's line apart, to show them in colour.

use serde::Serialize;

/// What a part of a line is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Highlight {
    Plain,
    Comment,
    /// Also a type, a directive and a built-in variable.
    Keyword,
    Number,
    Call,
}

const KEYWORDS: [&str; 25] = [
    "attribute",
    "bool",
    "break",
    "const",
    "continue",
    "discard",
    "else",
    "false",
    "float",
    "for",
    "highp",
    "if",
    "inout",
    "int",
    "lowp",
    "mediump",
    "out",
    "precision",
    "return",
    "sampler2D",
    "struct",
    "true",
    "uniform",
    "varying",
    "void",
];

/// The parts of `line`, which together are all of it. It knows only `//` comments, as ours are.
pub fn highlight(line: &str) -> Vec<(Highlight, &str)> {
    let (mut rest, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
    let in_word = |letter: char| letter.is_alphanumeric() || "_#".contains(letter);
    let mut spans = Vec::new();
    while let Some(first) = rest.chars().next() {
        let is_number = first.is_ascii_digit();
        let ends =
            |letter: char| in_word(letter) != in_word(first) && !(is_number && letter == '.');
        let (span, after) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
        let is_shaped =
            ["vec", "ivec", "bvec", "mat"].contains(&span.trim_end_matches(['2', '3', '4']));
        let kind = match span {
            _ if is_number => Highlight::Number,
            _ if is_shaped
                || KEYWORDS.contains(&span)
                || first == '#'
                || span.starts_with("gl_") =>
            {
                Highlight::Keyword
            }
            _ if in_word(first) && after.starts_with('(') => Highlight::Call,
            _ => Highlight::Plain,
        };
        spans.push((kind, span));
        rest = after;
    }
    spans.extend((!comment.is_empty()).then_some((Highlight::Comment, comment)));
    spans
}

#[test]
fn a_line_is_split_into_its_kinds() {
    use Highlight::*;
    let mut spans = highlight("vec2 p2 = sin(1.5 * p.x); // if");
    spans.retain(|(kind, _)| *kind != Plain);
    assert_eq!(spans, [(Keyword, "vec2"), (Call, "sin"), (Number, "1.5"), (Comment, "// if")]);
}
