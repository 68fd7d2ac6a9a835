//! Shaders run on the CPU, against values that were worked out by other means.

use super::count::{Class, count};
use super::pixels::Batch;
use super::{Level, Number, Stop, Textures};
use crate::lower;
use crate::options::Options;
use crate::tree::{Action, Module, Stage, Type, Variable, constant};

/// Reads a shader as a user's, and lowers it.
pub fn lowered(stage: Stage, text: &str) -> Module {
    let mut module = read(stage, text);
    lower::users_shader(&mut module, &Options::default(), &[], &[]).unwrap();
    module
}

fn read(stage: Stage, text: &str) -> Module {
    let text = format!("precision highp float;\n{text}");
    crate::read("test", &text, stage, &Options::default())
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// Shows a different grey at each texel.
pub struct Speckles;

impl Textures for Speckles {
    fn look_up(&self, _: usize, _: bool, [x, y, _]: [f32; 3], _: Level) -> [f32; 4] {
        let [x, y] = [x, y].map(|it| (it.rem_euclid(1.0) * 256.0) as u64);
        [fastrand::Rng::with_seed(x << 8 | y).f32(); 4]
    }
}

/// What `body` leaves in `float y`, for eight pixels whose `int n` counts from 0.
fn results(functions: &str, body: &str) -> Result<Vec<f64>, Stop> {
    let text = format!(
        "{functions} void main() {{ int n = int(gl_FragCoord.x); float y; {body}; gl_FragColor = vec4(y); }}"
    );
    let inputs =
        &|_: &Variable, _: &str, _: Type| vec![(0..8).map(|it| it as f32).collect::<Number>()];
    let batch = Batch { size: 8, inputs, textures: &Speckles, goes_on: &|count| count < 100_000 };
    let outputs = batch.run(&lowered(Stage::Fragment, &text), &mut ())?;
    let result = |at| match outputs.discarded.at(at) {
        0.0 => outputs.values["gl_FragColor"][0].at(at),
        _ => -1.0,
    };
    Ok((0..8).map(result).collect())
}

#[test]
fn each_pixel_takes_its_own_way() {
    let first = "int first(int n) { for (int i = 1; i < 9; i++) { if (i == 2) continue; if (i * i > n) return i; } return 0; }";
    let swap =
        "struct P { vec2 a; int b[2]; }; void swap(inout vec2 v, out int k) { v = v.yx; k = 7; }";
    for (functions, body, expected) in [
        (
            "",
            "if (n < 2) y = 1.; else if (n < 5) y = 2.; y += 10.",
            [11, 11, 12, 12, 12, 10, 10, 10],
        ),
        (
            "",
            "for (int i = 0; i < n; i++) { if (i == 5) break; y += float(i); }",
            [0, 0, 1, 3, 6, 10, 10, 10],
        ),
        (
            "",
            "for (int i = 0; i < 4; i++) { if (i == n) continue; y += float(i); }",
            [6, 5, 4, 3, 6, 6, 6, 6],
        ),
        ("", "do { y++; } while (--n > 2)", [1, 1, 1, 1, 2, 3, 4, 5]),
        (first, "y = float(first(n) * 10 + first(7 - n))", [13, 33, 33, 33, 33, 33, 33, 31]),
        ("", "if (n == 1 || n > 5 && ++y > 0.) y += 2.", [0, 2, 0, 0, 0, 0, 3, 3]),
        ("", "y = n % 2 == 0 ? float(n++) : 0.; y += float(n)", [1, 1, 5, 3, 9, 5, 13, 7]),
        (
            "",
            "float a[3] = float[](5., 6., 7.); a[n % 2] = 1.; y = a[n % 3]",
            [1, 1, 7, 5, 6, 7, 1, 1],
        ),
        (
            "",
            "vec3 v = vec3(1, 2, 3); v.zx += 10.; y = v.zyx[n % 3]",
            [13, 2, 11, 13, 2, 11, 13, 2],
        ),
        (
            swap,
            "P p; p.a.y = 3.; if (n > 3) swap(p.a, p.b[n % 2]); y = p.a.x + float(p.b[1])",
            [0, 0, 0, 0, 3, 10, 3, 10],
        ),
        (
            "",
            "while (true) { if (n > 5) discard; if (++y > 2.) break; }",
            [3, 3, 3, 3, 3, 3, -1, -1],
        ),
        ("", "y = float((n + 0x7f804020) % 256)", [32, 33, 34, 35, 36, 37, 38, 39]),
        (
            "",
            "y = dFdx(float(n * n)) + 100. * dFdy(float(n))",
            [201, 201, 205, 205, 209, 209, 213, 213],
        ),
    ] {
        assert_eq!(results(functions, body), Ok(expected.map(f64::from).into()), "{body}");
    }
}

#[test]
fn a_loop_that_goes_on_is_stopped_and_a_long_counted_one_is_not() {
    std::assert_matches!(results("", "while (n == 7) y++"), Err(Stop::Stalled(_)));
    assert_eq!(results("", "for (int i = 0; i < 5000; i++) y++"), Ok(vec![5000.0; 8]));
    assert_eq!(results("", "for (int i = 0; i < 5000000; i++) y++"), Err(Stop::TooLong));
}

/// Operations, with `K` for 1 as a constant or as a pixel's own number, and what they give.
pub const OPERATIONS: &[(&str, &[f64])] = &[
    ("mat2(K, 2, 3, 4) * vec2(5, 6)", &[23.0, 34.0]),
    ("vec2(5, 6) * mat2(K, 2, 3, 4)", &[17.0, 39.0]),
    ("(mat2(K, 2, 3, 4) * mat2(5, 6, 7, 8))[1]", &[31.0, 46.0]),
    ("mat3(mat2(K, 2, 3, 4)) * vec3(1, 1, 9)", &[4.0, 6.0, 9.0]),
    ("mat2(3. * K) * vec2(1, 2)", &[3.0, 6.0]),
    ("cross(vec3(K, 2, 3), vec3(4, 5, 6))", &[-3.0, 6.0, -3.0]),
    ("vec2(length(vec2(3, 4) * K), distance(vec2(K), vec2(6, 13)))", &[5.0, 13.0]),
    ("normalize(vec2(3, -4) * K)", &[0.6, -0.8]),
    ("reflect(vec2(K, -2), vec2(0, 1))", &[1.0, 2.0]),
    ("refract(vec2(0.8, -0.6), vec2(0, K), 0.75)", &[0.6, -0.8]),
    ("refract(vec2(0.8, -0.6), vec2(0, K), 2.)", &[0.0, 0.0]),
    ("faceforward(vec2(K, 2), vec2(1, 0), vec2(1, 0))", &[-1.0, -2.0]),
    ("vec3(mod(-K, 3.), mix(2., 6., K / 4.), smoothstep(0., 4., K))", &[2.0, 3.0, 0.15625]),
    ("vec3(degrees(atan(K, -1.)), step(K, 1.), clamp(K, 2., 3.))", &[135.0, 1.0, 2.0]),
    ("vec3(int(-2.7 * K), -7 / int(K + 1.), bool(0.5 * K))", &[-2.0, -3.0, 1.0]),
    ("vec2(any(lessThan(vec2(K, 5), vec2(2))), vec2(K, 2) != vec2(1, 2))", &[1.0, 0.0]),
    ("vec2((0x7fffffff + int(K)) / 65536, (16777216 + int(K)) % 2)", &[-32768.0, 1.0]),
];

#[track_caller]
pub fn assert_near(found: &[f64], expected: &[f64], what: &str) {
    let is_near = |(a, b): (&f64, &f64)| (a - b).abs() < 1e-4;
    assert!(
        found.len() >= expected.len() && found.iter().zip(expected).all(is_near),
        "{what}: {found:?}"
    );
}

#[test]
fn constants_and_pixels_get_what_the_specification_says() {
    for &(operation, expected) in OPERATIONS {
        let text =
            format!("vec{} v = {}; void main() {{}}", expected.len(), operation.replace('K', "1."));
        let module = read(Stage::Fragment, &text);
        let Action::Declare(_, Some(value)) = &module.globals[0].action else { panic!() };
        assert_near(&constant::components(&module, value).unwrap(), expected, operation);

        let lane =
            |at| results("", &format!("float K = float(n); y = ({operation})[{at}]")).unwrap()[1];
        assert_near(&Vec::from_iter((0..expected.len()).map(lane)), expected, operation);
    }
}

#[test]
fn a_constant_with_no_finite_value_is_unknown() {
    let module =
        read(Stage::Fragment, "const float far = 1. / 0.; float v = far * 2.; void main() {}");
    let Action::Declare(_, Some(value)) = &module.globals[1].action else { panic!() };
    assert_eq!(constant::components(&module, value), None);
}

/// The sines in the code, the sines that a pixel runs, and the loops that are left.
fn sines(body: &str) -> [f64; 3] {
    let text = format!(
        "uniform float u; float wave(float x) {{ return sin(x); }}
        void main() {{ float y = gl_FragCoord.x; {body}; gl_FragColor = vec4(y); }}"
    );
    let counts = count(&lowered(Stage::Fragment, &text), 1, &|_| None).unwrap();
    let [code, run] =
        [&counts.code, &counts.run].map(|it| it.get(&Class::Sine).copied().unwrap_or(0.0));
    [code, run, counts.code.get(&Class::Loop).copied().unwrap_or(0.0)]
}

#[test]
fn instructions_are_counted_as_a_driver_would_leave_them() {
    for (body, expected) in [
        ("y = wave(wave(y)) + wave(y)", [2, 2, 0]),
        ("float unused = wave(y); y *= wave(2.)", [0, 0, 0]),
        ("if (u > 0.) y = wave(y); if (false) y = wave(y)", [1, 1, 0]),
        ("for (int i = 0; i < 32; i++) y = wave(y)", [32, 32, 0]),
        ("for (int i = 0; i < 33; i++) y = wave(y)", [1, 33, 1]),
        ("for (int i = 0; i < 5; i++) { y = wave(y); if (y > u) break; }", [5, 5, 0]),
        ("for (int i = 0; i < 3; i++) for (int j = 0; j < 50; j++) y = wave(y)", [1, 150, 2]),
        ("for (int i = 0; i < 50; i++) for (int j = 0; j < 3; j++) y = wave(y)", [3, 150, 1]),
    ] {
        assert_eq!(sines(body), expected.map(f64::from), "{body}");
    }
}
