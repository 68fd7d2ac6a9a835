//! Finds the shaders in a Codea project, which keeps them in Lua's long strings.

use std::ops::Range;

use glsl::Span;
use glsl::front::preprocess::tokenize;

/// Byte ranges in the file.
pub struct Pair {
    pub vertex: Option<Range<usize>>,
    pub fragment: Range<usize>,
}

/// Each fragment shader, with the last vertex shader before it, or else the first after it.
pub fn pairs(text: &str) -> Vec<Pair> {
    // Outside its comments, GLSL has nothing that opens a long string.
    let opens_one = || {
        let tokens = tokenize(text, Span::default());
        tokens.windows(2).any(|pair| pair[0].is("[") && pair[1].text.starts_with(['[', '=']))
    };
    if !(text.contains("[[") || text.contains("[=")) || !opens_one() {
        return Vec::new();
    }
    let (mut vertices, mut fragments) = (Vec::new(), Vec::new());
    for range in long_strings(text) {
        let code = &text[range.clone()];
        if code.contains("main") && code.contains("gl_Position") {
            vertices.push(range);
        } else if code.contains("main") && code.contains("gl_Frag") {
            fragments.push(range);
        }
    }
    let pair = |fragment: Range<usize>| {
        let before = vertices.partition_point(|vertex| vertex.start < fragment.start);
        Pair { vertex: vertices.get(before.saturating_sub(1)).cloned(), fragment }
    };
    fragments.into_iter().map(pair).collect()
}

/// The insides of `[[ ]]` and `[=[ ]=]`, except in comments.
fn long_strings(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some(skipped) = text[at..].find(['[', '-', '"', '\'']) {
        at += skipped;
        let is_comment = text[at..].starts_with("--");
        let opening = if is_comment { at + 2 } else { at };
        if let Some(level) = bracket_level(&text[opening..]) {
            let start = opening + level + 2;
            let Some(length) = text[start..].find(&format!("]{}]", "=".repeat(level))) else {
                break;
            };
            found.extend((!is_comment).then_some(start..start + length));
            at = start + length + level + 2;
            continue;
        }
        let first = char::from(text.as_bytes()[at]);
        at += 1;
        if is_comment || first == '"' || first == '\'' {
            let ends = ['\n', if is_comment { '\n' } else { first }];
            at = text[at..].find(ends).map_or(text.len(), |length| at + length + 1);
        }
    }
    found
}

fn bracket_level(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('[')?;
    let rest = inside.trim_start_matches('=');
    rest.starts_with('[').then_some(inside.len() - rest.len())
}
