//! Lowered shaders against the same text, given to the driver as GLSL ES 3.00.

use std::ops::Range;

use crate::dialects::UserSource;
use glsl::{Floats, Options, Problem};
use retro_gles::host::headless;
use retro_gles::{Gpu, Size};

use super::{draw, random_program};

const VERTEX: &str = "#version 300 es
in vec2 corner; void main() { gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0); }";

/// `statements` make a `uint result` from `uint pixel`, which runs from 0 to 255.
#[track_caller]
fn assert_same(gpu: &Gpu, declarations: &str, statements: &str, options: Options) {
    let text = format!(
        "#version 300 es
        precision highp float; precision highp int;
        layout(location = 0) out vec4 colour;
        {declarations}
        void main() {{
            uint pixel = uint(gl_FragCoord.x), result = 0u;
            {statements}
            colour = vec4(uvec4(result) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
        }}"
    );
    let options = Options { floats: Floats::High, ..options };
    let lowered = crate::dialects::user(&UserSource::new("test.frag", text.as_bytes()), &options);
    let lowered = lowered.unwrap_or_else(|error| panic!("{error}\n{text}"));
    if options.only_appendix_a {
        let findings =
            crate::check::check(&UserSource::new("out", lowered.fragment.text.as_bytes())).findings;
        let allowed = [Problem::UnguardedHighp, Problem::ConstantRange, Problem::Uninitialised];
        let left = findings.iter().find(|finding| !allowed.contains(&finding.kind));
        assert_eq!(left, None, "{}", lowered.fragment.text);
    }
    let mut native = lowered.clone();
    // A shader that may discard gets no trial, whose ES 1.00 witness would not link with these.
    native.fragment.text = format!("{text}\nvoid never_called() {{ discard; }}");
    native.vertex.text = VERTEX.into();
    let [expected, drawn] = [native, lowered].map(|it| draw(gpu, &it, Size::new(256, 1), &[], &[]));
    for (pixel, (expected, drawn)) in expected.values().iter().zip(drawn.values()).enumerate() {
        let [expected, drawn] = [*expected, *drawn].map(u32::from_le_bytes);
        assert!(expected == drawn, "pixel {pixel} is {drawn:#x}, not {expected:#x}, in\n{text}");
    }
}

fn strict() -> Options {
    Options { only_appendix_a: true, ..Options::default() }
}

fn assert_random_programs_same(seeds: Range<u64>) {
    let gpu = headless::open(None).unwrap();
    for seed in seeds {
        let (declarations, statements) = random_program::generate(seed);
        let options = Options { only_appendix_a: seed % 2 == 1, ..Options::default() };
        assert_same(&gpu, &declarations, &statements, options);
    }
}

#[test]
fn random_integer_programs_are_the_same_lowered_and_native() {
    assert_random_programs_same(0..16);
}

#[test]
#[ignore = "slow"]
fn many_random_integer_programs_are_the_same_lowered_and_native() {
    assert_random_programs_same(16..400);
}

#[test]
fn bit_casts_and_packing_are_exact() {
    let gpu = headless::open(None).unwrap();
    let inputs = "uint noise = pixel * 2654435769u, normal = clamp(pixel, 1u, 254u) << 23 | noise & 0x807fffffu;
        float zero = float(pixel / 256u), x = (float(pixel) - 100.0) / 128.0;";
    for result in [
        "floatBitsToUint(uintBitsToFloat(normal))",
        "floatBitsToUint(x * 1234.5)",
        "uint(intBitsToFloat(0x3f800000 | int(noise >> 9)) * 8388608.0)",
        "floatBitsToUint(pixel < 9u ? 1.0 / zero : zero)",
        "uint(isnan(x / zero * zero)) + 2u * uint(isinf(x / zero)) + 4u * uint(any(isnan(vec2(x))))",
        "uint(float(noise) * 0.75)",
        "packUnorm2x16(vec2(x, 0.3)) + packSnorm2x16(vec2(-0.3, x))",
        "packHalf2x16(vec2(x * 64.0, -x / 32768.0))",
        "floatBitsToUint(unpackHalf2x16(noise & 0xbfffbfffu | 0x10001u)[pixel & 1u])",
        "packSnorm2x16(unpackSnorm2x16(noise)) + packUnorm2x16(unpackUnorm2x16(noise))",
        "uint(mix(vec2(1.0 / zero, 3), vec2(5, 0.0 / zero), bvec2(true, false))[pixel & 1u])",
        "uint(abs(int(noise)) + sign(int(noise)) + clamp(int(noise), -16777217, 16777219))",
    ] {
        assert_same(&gpu, "", &format!("{inputs} result = {result};"), Options::default());
    }
}

#[test]
fn matrices_that_are_not_square_are_the_same() {
    let gpu = headless::open(None).unwrap();
    let declarations = "float sum(vec2 v) { return dot(v, vec2(1, 3)); }
        float sum(vec3 v) { return dot(v, vec3(1, 3, 7)); }
        float sum(mat3 m) { return sum(m * vec3(2, 3, 5)); }
        float sum(mat2x3 m) { return sum(m * vec2(2, 3)); }
        float sum(mat3x2 m) { return sum(vec2(2, 3) * m); }";
    let inputs = "float x = float(pixel), y; mat2x3 a = mat2x3(x, 2, 3, vec2(4, 5), 6); mat3x2 b = mat3x2(x) + 1.0;";
    for code in [
        "y = sum(a * b) + sum((b * a)[1]) + sum(transpose(a)) + sum(mat3(a)) + sum(mat3x2(a))",
        "a *= mat2(1, 2, 3, 4); a[pixel & 1u][pixel % 3u] = 9.0; b[2] = vec2(a); y = sum(a) + sum(b)",
        "y = sum(outerProduct(vec3(x, 1, 2), vec2(3, 4))) + sum(matrixCompMult(b, b)) + float(a / a == mat2x3(1, 1, 1, 1, 1, 1))",
    ] {
        assert_same(&gpu, declarations, &format!("{inputs} {code}; result = uint(y);"), strict());
    }
}

#[test]
fn effects_keep_their_order_and_their_conditions() {
    let gpu = headless::open(None).unwrap();
    let declarations = "int calls = 0; int next() { return ++calls; }
        int[2] pair() { return int[](next(), next() * 10); }
        int join(int first, int rest[2]) { return first * 1000 + rest[0] + rest[1]; }
        const int SIZES[] = int[](1, 3 << 1); float wide[SIZES[1]];
        int kind(int x) { return 1; } int kind(uint x) { return 2; }";
    for code in [
        "result = uint(join(next(), pair()))",
        "result = uint(pixel > 9u && pair()[1] > 0)",
        "while (pair()[0] < int(pixel)) result++",
        "int a[2] = int[](1, 2), i = 0; a[i++] ^= int(pixel); a = int[](a[1], a[0]); result = uint(join(i, a))",
        "int a[2] = pair(); { int a[2] = int[](a[1], 5); result = uint(join(wide.length(), a)); }",
        "switch (pixel) { case 1u: int x; x = 4; case 2u: x = 5; result = uint(x); }",
        "struct Local { int a[2]; }; Local s = Local(pair()), t = s; t.a[pixel & 1u] = 1; result = uint(s == t)",
        "float whole; result = uint(modf(float(pixel) / 4.0, whole) * 4.0 + whole * 16.0)",
        "result = uint(kind(pixel) * 10 + kind(calls))",
    ] {
        assert_same(
            &gpu,
            declarations,
            &format!("{code}; result = result * 256u + uint(calls);"),
            strict(),
        );
    }
}

#[test]
fn small_masks_need_no_integers_that_wrap() {
    let gpu = headless::open(None).unwrap();
    let code = "int a = int(pixel) - 128, b = 37 - 3 * a;
        result = uint((a & b) + 2 * (a | b) + 3 * (a ^ b) + (a >> 2) + (b & 12) + 4096);";
    let options = Options { integer_bits: 24, ..strict() };
    assert_same(&gpu, "", code, options);
}
