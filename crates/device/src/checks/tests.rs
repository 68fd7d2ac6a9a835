//! What must hold of the checks themselves.

use std::collections::BTreeSet;

use retro_gles::host::headless;

use super::*;

fn facts() -> Facts {
    Facts::of(&headless::open(None).unwrap()).1
}

/// The calls that change no pixel, and those that a script's runner makes for every check.
const OTHER_CALLS: &str = "glAttachShader glBindAttribLocation glCompileShader glCreateProgram \
    glCreateShader glDeleteShader glGenBuffers glGenFramebuffers glGenRenderbuffers glGenTextures \
    glShaderSource glReleaseShaderCompiler glShaderBinary glValidateProgram";
/// The constants that only a query takes or gives, and those that the runner supplies.
const OTHER_ENUMS: &str = "ES_VERSION_2_0 GLES_PROTOTYPES FALSE TRUE NONE NO_ERROR OUT_OF_MEMORY \
    DONT_CARE TEXTURE RENDERBUFFER FRAMEBUFFER FRAGMENT_SHADER VERTEX_SHADER INT BOOL VENDOR \
    RENDERER VERSION EXTENSIONS VIEWPORT SCISSOR_BOX LINE_WIDTH FRONT_FACE CULL_FACE_MODE SAMPLES \
    SAMPLE_BUFFERS DEPTH_RANGE DEPTH_FUNC BUFFER_SIZE BUFFER_USAGE POLYGON_OFFSET_UNITS \
    POLYGON_OFFSET_FACTOR SAMPLE_COVERAGE_VALUE SAMPLE_COVERAGE_INVERT COMPRESSED_TEXTURE_FORMATS";
const QUERY_STARTS: &str = "MAX_ BLEND_ STENCIL_BACK_ STENCIL_F STENCIL_PASS STENCIL_REF \
    STENCIL_VALUE ALIASED_ CURRENT_ ACTIVE_ ATTACHED_ FLOAT_ INT_ BOOL_ SAMPLER_ VERTEX_ATTRIB_ \
    IMPLEMENTATION_ INFO_ SHADER_ SHADING_ NUM_ LOW_ MEDIUM_ HIGH_ RENDERBUFFER_ FRAMEBUFFER_ \
    TEXTURE_BINDING_";
const QUERY_ENDS: &str = "_BITS _BINDING _STATUS _WRITEMASK _CLEAR_VALUE";

#[test]
fn every_call_and_constant_of_khronos_header_that_changes_a_pixel_is_used() {
    let (header, facts) = (std::fs::read_to_string("/usr/include/GLES2/gl2.h").unwrap(), facts());
    let features = Features::from_iter(checks().iter().flat_map(|check| check.features(&facts)));
    let used = BTreeSet::from_iter(features.iter().flat_map(|feature| feature.split(['(', ')'])));
    let has = |list: &str, test: &dyn Fn(&str) -> bool| list.split_whitespace().any(test);
    let calls = header.split("GL_APIENTRY ").skip(1).filter_map(|rest| rest.split(' ').next());
    let calls = calls.filter(|name| {
        name.starts_with("gl") && !name.starts_with("glGet") && !name.starts_with("glIs")
    });
    let enums = header.lines().filter_map(|line| line.strip_prefix("#define ")?.split(' ').next());
    let enums = enums.filter(|name| {
        let Some(name) = name.strip_prefix("GL_") else { return false };
        let is_unit = name.trim_end_matches(|it: char| it.is_ascii_digit()) == "TEXTURE";
        !(is_unit
            || name.starts_with("APIENTRY")
            || has(OTHER_ENUMS, &|it| it == name)
            || has(QUERY_STARTS, &|it| name.starts_with(it))
            || has(QUERY_ENDS, &|it| name.ends_with(it)))
    });
    let wanted =
        Vec::from_iter(calls.filter(|name| !has(OTHER_CALLS, &|it| it == *name)).chain(enums));
    assert!(wanted.len() > 200, "{}", wanted.len());
    assert_eq!(Vec::from_iter(wanted.into_iter().filter(|name| !used.contains(name))), [""; 0]);
}

#[test]
fn each_check_has_its_own_name_and_judges_half_of_its_pixels_closely() {
    let (facts, mut names) = (facts(), BTreeSet::new());
    let mut loose = Vec::new();
    for check in checks() {
        assert!(names.insert(&check.name), "{} comes twice", check.name);
        let script = check.script(&facts);
        let expected = model::expected(&script.steps, &[]);
        let pixels = Vec::from_iter(expected.iter().flat_map(|picture| picture.values()));
        let is_close = |it: &&&model::Allowed| (0..4).any(|at| it.most[at] - it.least[at] < 67);
        // A large target is judged only where it is watched.
        let is_large = script.steps.iter().any(|step| matches!(step, script::Step::Watch(_)));
        if 2 * pixels.iter().filter(is_close).count() < if is_large { 512 } else { pixels.len() } {
            loose.push(&check.name);
        }
    }
    assert!(loose.is_empty(), "{loose:?}");
}

#[test]
fn every_shader_is_glsl_es_100() {
    let (facts, folder, mut texts) = (facts(), tempfile::tempdir().unwrap(), BTreeSet::new());
    let mut command = std::process::Command::new("glslangValidator");
    for check in checks() {
        for call in check.script(&facts).gl_calls() {
            let Call::LinkProgram(_, text) = call else { continue };
            for (ending, source) in [("vert", &text.vertex), ("frag", &text.fragment)] {
                if texts.insert(source.clone()) {
                    let path =
                        folder.path().join(format!("{}-{}.{ending}", check.name, texts.len()));
                    std::fs::write(&path, source).unwrap();
                    command.arg(path);
                }
            }
        }
    }
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success(),
        "{}",
        String::from_iter(said.split_inclusive('\n').filter(|line| line.contains("ERROR")))
    );
}
