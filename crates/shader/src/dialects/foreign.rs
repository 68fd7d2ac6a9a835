//! Formats that look like ours and are not supported. They are told apart only once a file has
//! failed to compile, and only add to its error.

use glsl::front::preprocess::tokenize;
use glsl::{Error, SHADER_ENDINGS, Span};

use super::UserSource;

/// `error`, with a word on the format or the directive that caused it. `text` is the whole file.
pub fn explained(mut error: Error, source: &UserSource, text: &str) -> Error {
    if let Some(ours) = in_place_of_vscodes(&source.line(&error.location)) {
        error.message += &format!("; it is for VS Code's Shader Toy, and here you write {ours}");
    } else if let Some(format) = format_of(text) {
        error.message += &format!("; this looks like {format}, which is not supported");
    }
    error
}

/// What does the job of a line such as `#iChannel0 "file://wood.png"`.
fn in_place_of_vscodes(line: &str) -> Option<String> {
    let tokens = tokenize(line.strip_prefix('#')?, Span::default());
    let directive = tokens.first()?.text.as_str();
    let shown = tokens.get(1).map_or("", |it| it.text.trim_matches('"'));
    let file = shown.trim_start_matches("file://");
    let is_shader = file.rsplit_once('.').is_some_and(|it| SHADER_ENDINGS.contains(&it.1));
    Some(match directive {
        "iKeyboard" => "`#pragma iChannel0 keyboard`".into(),
        "iUniform" => "`uniform float name = 1.0;`, which --set changes".into(),
        _ if !directive.starts_with("iChannel") => return None,
        // As in `#iChannel0::WrapMode "Repeat"`.
        _ if shown == ":" => format!("`#pragma {directive} PICTURE nearest repeat`"),
        _ if shown == "self" => format!("`#pragma {directive} previous`"),
        _ if is_shader => format!(
            "`#pragma {directive} buffer-a`, in a folder that has this file as image.glsl \
             and {file} as buffer-a.glsl"
        ),
        _ => format!("`#pragma {directive} {file}`"),
    })
}

fn format_of(text: &str) -> Option<&'static str> {
    let tokens = tokenize(text, Span::default());
    let words = Vec::from_iter(tokens.iter().map(|token| token.text.as_str()));
    let has = |run: &[&str]| words.windows(run.len()).any(|it| it == run);
    let header =
        text.trim_start().strip_prefix("/*").and_then(|it| it.trim_start().strip_prefix('{'));
    let is_tested = |name| has(&["defined", "(", name]) || has(&["ifdef", name]);
    if header.is_some_and(|json| json.trim_start().starts_with('"')) {
        Some("an ISF (Interactive Shader Format) file")
    } else if has(&["mainImage"]) {
        None
    } else if has(&["isf_FragNormCoord"]) {
        Some("an ISF (Interactive Shader Format) file")
    } else if has(&["#", "pragma", "parameter"])
        || has(&["#", "pragma", "stage"])
        || is_tested("VERTEX") && is_tested("FRAGMENT")
        || has(&["shaders", "="]) && has(&["shader0", "="])
    {
        Some("a libretro shader")
    } else if has(&["transition", "("]) && (has(&["getFromColor"]) || has(&["getToColor"])) {
        Some("a gl-transitions shader")
    } else {
        None
    }
}
