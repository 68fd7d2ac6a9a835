//! Formats that look like ours and are not supported. They are told apart only once a file has
//! failed to compile, so none that works is refused.

pub fn format_of(text: &str) -> Option<&'static str> {
    let has_any = |marks: &[&str]| marks.iter().any(|mark| text.contains(mark));
    let header = text.trim_start().strip_prefix("/*").map_or("", str::trim_start);
    if text.contains("mainImage") && !header.starts_with('{') {
        None
    } else if header.starts_with('{') || has_any(&["isf_FragNormCoord", "\"ISFVSN\""]) {
        Some("an ISF (Interactive Shader Format) file")
    } else if has_any(&["#pragma parameter", "#pragma stage", "defined(VERTEX)", "shader0 ="]) {
        Some("a libretro shader")
    } else if has_any(&["getFromColor", "getToColor"]) {
        Some("a gl-transitions shader")
    } else {
        None
    }
}
