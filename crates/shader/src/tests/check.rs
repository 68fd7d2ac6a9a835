//! What `check` finds, and what it leaves alone.

use crate::dialects::UserSource;
use glsl::{Floats, Options, Problem};

fn problems(text: &str) -> Vec<Problem> {
    let report = crate::check::check(&UserSource::new("f", text.as_bytes()));
    report.findings.iter().map(|finding| finding.kind).collect()
}

fn in_main(code: &str) -> Vec<Problem> {
    problems(&format!(
        "precision mediump float; uniform float time; uniform vec4 list[4];\nvoid main() {{ {code} }}"
    ))
}

#[test]
fn each_problem_is_found_alone() {
    for (code, problem) in [
        ("while (time > 0.) {}", Problem::Loop),
        ("for (float i = 0.; i < time; i++) {}", Problem::Loop),
        ("for (int i = 1; i < 9; i *= 2) {}", Problem::Loop),
        ("for (int i = 0; i < 9; i++) i--;", Problem::Loop),
        ("list[int(time)];", Problem::Indexing),
        ("highp float a = time;", Problem::UnguardedHighp),
        ("time * 100000.;", Problem::ConstantRange),
        ("time + 1e-6;", Problem::TinyConstant),
        ("lowp float a = .5; a * 255.;", Problem::ConstantRange),
        ("fract(sin(time) * 43758.5453);", Problem::SineHash),
        ("tanh(time);", Problem::MissingFunction),
        ("int(time) >> 1;", Problem::MissingFunction),
        ("switch (1) { default: break; }", Problem::NewerSyntax),
        ("float a[] = float[](time);", Problem::NewerSyntax),
        ("uint a = 1u;", Problem::NewerSyntax),
        ("time * 2;", Problem::NewerSyntax),
        ("fwidth(time);", Problem::Extension),
        ("float a; a += 1.;", Problem::Uninitialised),
        ("float a; if (time > 0.) a = 1.; a;", Problem::Uninitialised),
        ("vec2 a; a.x = 1.; a.y;", Problem::Uninitialised),
        ("gl_FragColor += 1.;", Problem::Uninitialised),
        ("nothing;", Problem::Invalid),
    ] {
        assert_eq!(in_main(code), [problem], "{code}");
    }
    assert_eq!(
        problems("float a = 1.;\nfloat b = 2.; void main() {}"),
        [Problem::MissingPrecision]
    );
}

#[test]
fn sound_code_has_no_findings() {
    for code in [
        "for (int i = 3; i >= 1; i -= 1) list[i - 1];",
        "\n#ifdef GL_FRAGMENT_PRECISION_HIGH\nhighp\n#endif\nfloat a = time;",
        "float a; if (time > 0.) a = 1.; else a = 2.; a;",
        "float a; if (time > 0.) a = 1.; else discard; a;",
        "vec2 a; a.x = 1.; a.y = a.x; a;",
        "fract(sin(time) * 3.);",
    ] {
        assert_eq!(in_main(code), [], "{code}");
    }
}

/// The problems of a pair that declares and uses one input of each of these types.
fn with_inputs(storage: &str, types: &[(&str, usize)]) -> Vec<Problem> {
    let types = types.iter().flat_map(|&(ty, count)| std::iter::repeat_n(ty, count));
    let (declared, used): (String, String) = types
        .enumerate()
        .map(|(n, ty)| (format!("{storage} mediump {ty} v{n};"), format!("v{n};")))
        .unzip();
    problems(&format!(
        "[[{declared} void main() {{ gl_Position; }}]], [[{declared} void main() {{ {used} gl_FragCoord; }}]]"
    ))
}

#[test]
fn inputs_are_counted_by_the_packing_rules() {
    assert_eq!(with_inputs("varying", &[("vec2", 16)]), []);
    assert_eq!(with_inputs("varying", &[("vec3", 8), ("float", 8)]), []);
    assert_eq!(with_inputs("varying", &[("vec2", 17)]), [Problem::TooManyVaryings]);
    assert_eq!(with_inputs("varying", &[("vec3", 8), ("vec2", 1)]), [Problem::TooManyVaryings]);
    assert_eq!(with_inputs("uniform", &[("mat4", 3), ("float", 16), ("sampler2D", 8)]), []);
    assert_eq!(with_inputs("uniform", &[("mat2", 8), ("float", 1)]), [Problem::TooManyUniforms]);
    assert_eq!(with_inputs("uniform", &[("sampler2D", 9)]), [Problem::TooManySamplers]);
}

#[test]
fn a_finding_serialises_with_its_place_and_cure() {
    let text = b"uniform mediump float time;\nmediump float late = time;\nvoid main() {}";
    let report = crate::check::check(&UserSource::new("old.frag", text));
    assert!(report.has_errors());
    let expected = serde_json::json!([{
        "file": "old.frag", "line": 2, "column": 15, "severity": "error", "kind": "global-initialiser",
        "message": "the initialiser of `late` is not a constant expression",
        "affects": Problem::GlobalInitialiser.affects(), "cure": Problem::GlobalInitialiser.cure(), "rewritten": true,
    }]);
    assert_eq!(serde_json::to_value(&report.findings).unwrap(), expected);
}

#[test]
fn the_standalone_shader_has_none_of_the_problems_that_are_rewritten() {
    let source = UserSource::new("f", include_bytes!("shaders/everything.frag"));
    assert!(crate::check::check(&source).findings.iter().any(|finding| finding.rewritten));
    let mut left = problems(
        &crate::dialects::standalone(
            &source,
            &Default::default(),
            &Default::default(),
            &Options { floats: Floats::High, ..Options::default() },
        )
        .unwrap()[1],
    );
    left.retain(|problem| problem.is_rewritten() || *problem == Problem::Invalid);
    assert_eq!(left, []);
}
