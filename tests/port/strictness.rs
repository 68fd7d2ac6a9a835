//! Mesa accepts far more than ES 2.0, so the strictness has to be ours.

use std::collections::BTreeSet;
use std::path::Path;

use crate::support::files_under;

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|word| !word.is_empty())
}

/// The calls and constants of glow that `source` names, and that Khronos's header for ES 2.0 lacks.
fn strays(source: &str) -> BTreeSet<String> {
    let header = std::fs::read_to_string("/usr/include/GLES2/gl2.h").unwrap();
    let squashed = |name: &str| name.replace('_', "").to_lowercase();
    let functions: BTreeSet<_> =
        words(&header).filter_map(|word| word.strip_prefix("gl")).map(squashed).collect();
    // glow's names for what it wraps, where they are not GL's own.
    let renames = [
        ("create_texture", "gen_textures"),
        ("create_buffer", "gen_buffers"),
        ("create_framebuffer", "gen_framebuffers"),
        ("create_renderbuffer", "gen_renderbuffers"),
        ("delete_texture", "delete_textures"),
        ("delete_buffer", "delete_buffers"),
        ("delete_framebuffer", "delete_framebuffers"),
        ("delete_renderbuffer", "delete_renderbuffers"),
        ("get_parameter_string", "get_string"),
        ("get_parameter_i32_slice", "get_integerv"),
        ("get_parameter_i32", "get_integerv"),
        ("get_parameter_f32_slice", "get_floatv"),
        ("buffer_data_size", "buffer_data"),
        ("get_program_link_status", "get_programiv"),
        ("get_shader_compile_status", "get_shaderiv"),
        ("pointer_f32", "pointer"),
        ("_u8_slice", ""),
        ("_f32_slice", "fv"),
        ("_i32_slice", "iv"),
        ("_f32", "f"),
        ("_i32", "i"),
    ];
    let code: String = source
        .lines()
        .filter_map(|line| line.split("//").next())
        .map(str::trim)
        .collect::<Vec<_>>()
        .join(" ");
    let code = code.replace(" .", ".").replace("egl.", "").replace("egl().", "");
    let after = |prefixes: &'static [&str]| {
        let code = &code;
        prefixes.iter().flat_map(move |prefix| {
            code.match_indices(prefix).map(move |(at, _)| &code[at + prefix.len()..])
        })
    };
    let calls = after(&["gl.", "gl().", " functions."]).filter_map(|rest| words(rest).next());
    let imports = after(&["glow::{"]).flat_map(|rest| words(rest.split('}').next().unwrap()));
    let named = after(&["glow::"]).filter_map(|rest| words(rest).next());
    let constants = imports.chain(named).filter(|name| *name == name.to_uppercase());
    let is_stray = |name: &&str| {
        let renamed = renames
            .iter()
            .fold(name.to_string(), |name, (ours, theirs)| name.replace(ours, theirs));
        !functions.contains(&squashed(&renamed))
    };
    let unknown = constants.filter(|name| !header.contains(&format!("#define GL_{name} ")));
    calls.filter(is_stray).chain(unknown).map(String::from).collect()
}

#[test]
fn every_gl_call_and_constant_is_in_es_2() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut sources = ["src", "crates"].map(|it| files_under(&root.join(it))).concat();
    sources.push(root.join("examples/bare_life.rs"));
    sources.retain(|path| path.extension().is_some_and(|ending| ending == "rs"));
    let texts = sources.iter().filter_map(|path| std::fs::read_to_string(path).ok());
    let found: BTreeSet<_> =
        texts.filter(|text| text.contains("glow::")).flat_map(|text| strays(&text)).collect();
    let allowed = [
        &["version", "supported_extensions"][..], // glow's own parses of GL_VERSION and GL_EXTENSIONS
        &["bind_vertex_array", "create_vertex_array"], // sent only to desktop GL
        &["RGBA32F", "RGBA16F", "HALF_FLOAT"],    // float buffers, on a driver that is past ES 2.0
        &["CONTEXT_LOST"],                        // KHR_robustness
        // KHR_debug, once the driver has said that it has it
        &["supports_debug", "debug_message_callback", "debug_message_insert", "DEBUG_OUTPUT"],
        &[
            "DEBUG_OUTPUT_SYNCHRONOUS",
            "DEBUG_SEVERITY_NOTIFICATION",
            "DEBUG_SOURCE_APPLICATION",
            "DEBUG_TYPE_MARKER",
        ],
    ];
    assert_eq!(found, allowed.concat().into_iter().map(String::from).collect());
}

#[test]
fn a_stray_call_or_constant_is_noticed() {
    let source =
        "use glow::{RGBA, RGBA8}; gl.clear(glow::TEXTURE_3D); self.gl()\n    .blit_framebuffer();";
    assert_eq!(
        strays(source),
        ["RGBA8", "TEXTURE_3D", "blit_framebuffer"].map(String::from).into()
    );
}
