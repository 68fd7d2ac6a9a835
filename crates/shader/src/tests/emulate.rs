//! Where emulation rounds, and to what.

use crate::dialects::{Conditions, Stages, UserSource};
use glsl::{Format, Options, Precision, Profile};

const INPUTS: &str = "precision highp float; uniform float wide; uniform sampler2D image; varying mediump vec2 vTexCoord;
    mediump float middle; lowp float narrow; float exact; lowp float squeeze(mediump float x) { return x; }";

fn options(profile: Profile) -> Options {
    Options { emulate: Some(profile), ..Options::default() }
}

/// The first line of `main` after emulation, with the rounding functions' names cut short.
fn emulated(profile: Profile, code: &str) -> String {
    let text = format!("{INPUTS} void main() {{ {code} }}");
    let output = crate::dialects::user(&UserSource::new("f", text.as_bytes()), &options(profile))
        .unwrap()
        .fragment
        .text;
    let mut lines = output.lines().skip_while(|line| !line.starts_with("void rg_main"));
    lines.nth(1).unwrap().trim().replace("rg_to_", "")
}

#[test]
fn operations_take_the_precision_that_the_specification_gives_them() {
    for (code, expected) in [
        ("exact = exact * middle;", "exact = exact * middle;"),
        ("exact = middle * narrow;", "exact = half(middle * narrow);"),
        ("exact = narrow * 0.3;", "exact = fixed(narrow * 0.30078125);"),
        ("middle = 0.1;", "middle = 0.099975586;"),
        ("narrow += wide;", "narrow = fixed(narrow + wide);"),
        ("exact = squeeze(wide) / 2.0;", "exact = fixed(squeeze(half(wide)) / 1.9960938);"),
        ("exact = abs(sin(middle));", "exact = abs(half(sin(middle)));"),
        ("exact = length(vTexCoord);", "exact = rg_length_mediump(half(vTexCoord));"),
        ("exact = gl_FragCoord.x;", "exact = half(rg_FragCoord.x);"),
        (
            "exact = texture2D(image, vTexCoord).x;",
            "exact = fixed(texture2D(image, half(vTexCoord))).x;",
        ),
        (
            "for (mediump float i = 0.; i < 1.; i += .1) {}",
            "for (float i = 0.0; i < 1.0; i += 0.1) {",
        ),
    ] {
        assert_eq!(emulated(Profile::Sgx543, code), expected);
    }
}

#[test]
fn mali_keeps_a_coordinate_only_if_it_is_untouched() {
    let mali = |code| emulated(Profile::Mali400, code);
    assert_eq!(mali("texture2D(image, vTexCoord);"), "half(texture2D(image, vTexCoord));");
    assert_eq!(mali("texture2D(image, -vTexCoord);"), "half(texture2D(image, -half(vTexCoord)));");
    assert_eq!(mali("exact = exact * exact;"), "exact = half(exact * exact);");
}

#[test]
fn one_declaration_can_be_emulated_alone() {
    let text = "precision mediump float; uniform highp float time; float unused;\nvoid main() { float a = time, b = time; gl_FragColor.x = a + b; }";
    let (source, options) = (UserSource::new("f", text.as_bytes()), options(Profile::Fp16));
    let declarations = crate::dialects::user(&source, &options).unwrap().declarations;
    let listed: Vec<_> =
        declarations.iter().map(|it| (&*it.name, it.location.line, it.precision)).collect();
    assert_eq!(listed, ["a", "b", "gl_FragColor"].map(|name| (name, 2, Precision::Medium)));
    let output = Stages::read(&source, &options)
        .unwrap()
        .write(
            &Conditions { emulating_only: Some(&declarations[1]), ..Conditions::default() },
            &options,
        )
        .unwrap()
        .fragment
        .text;
    for line in
        ["float a = time;", "float b = rg_to_half(time);", "rg_FragColor.x = a + rg_to_half(b);"]
    {
        assert!(output.contains(line), "{output}");
    }
}

#[test]
fn the_least_formats_truncate_and_saturate() {
    let floats = [1.9999, -2049.0, 1e9, 1e-5].map(|x| Format::LeastFloat.round(x));
    assert_eq!(floats, [2047.0 / 1024.0, -2048.0, 16376.0, 0.0]);
    assert_eq!([0.999, -9.0].map(|x| Format::LeastFixed.round(x) * 256.0), [255.0, -511.0]);
    assert_eq!([0.999, -9.0].map(|x| Format::Fixed.round(x) * 256.0), [256.0, -512.0]);
}

#[test]
fn a_global_that_rounding_makes_no_constant_is_set_before_those_that_read_it() {
    // A constant with a finite value would be rounded by the compiler itself.
    let text =
        "vec2 light = exp(vec2(1, 200)), copy = light; void main() { gl_FragColor.xy = copy; }";
    let output =
        crate::dialects::user(&UserSource::new("f", text.as_bytes()), &options(Profile::Mali400))
            .unwrap()
            .fragment
            .text;
    let place = |line| output.find(line).unwrap_or_else(|| panic!("no {line} in {output}"));
    assert!(
        place("vec2 light;") < place("    light = rg_to_half(")
            && place("    light = ") < place("    copy = light;")
    );
}
