//! What rewritten and emulated shaders compute on a real driver.

mod lowering;
mod random_program;

use crate::dialects::{Conditions, Stages, UserProgram, UserSource};
use glsl::{Floats, Options, Precision, Profile};
use half::f16;
use retro_gles::gl::{Mesh, Program, ProgramDescriptor, Target, Texture, Uniform};
use retro_gles::host::headless;
use retro_gles::{Gpu, Grid, Size, Texels};

const WHITE: [u8; 4] = [255; 4];

fn draw(
    gpu: &Gpu,
    shaders: &UserProgram,
    size: Size,
    names: &[&str],
    inputs: &[Uniform],
) -> Texels {
    let descriptor = ProgramDescriptor::cover("test.frag").uniforms(names);
    let program = Program::link(gpu, &descriptor, &shaders.vertex, &shaders.fragment).unwrap();
    program.skip_trial();
    let target = Target::new(gpu, size).unwrap();
    program.draw(&Mesh::rectangle(gpu).unwrap(), &target, inputs);
    target.read().unwrap()
}

fn prepare(text: &str, floats: Floats, emulate: Option<Profile>) -> UserProgram {
    let options = Options { floats, emulate, ..Options::default() };
    crate::dialects::user(&UserSource::new("test.frag", text.as_bytes()), &options).unwrap()
}

/// Runs `code`, in which `zero` is a uniform, and returns whether it set `holds`.
fn holds(gpu: &Gpu, code: &str, emulate: Option<Profile>) -> bool {
    let text = format!(
        "precision highp float; uniform float zero; void main() {{ bool holds; {code}; gl_FragColor = vec4(holds); }}"
    );
    draw(gpu, &prepare(&text, Floats::Declared, emulate), Size::new(1, 1), &[], &[]).values()
        == [WHITE]
}

/// Every half, every midpoint and its two neighbours in fp32, with both signs.
fn hard_values() -> Vec<f32> {
    let around = |bits: u16| {
        let [value, next] = [bits, bits + 1].map(|bits| f16::from_bits(bits).to_f32().min(65536.0));
        let middle = value.midpoint(next);
        [value, middle, middle.next_down(), middle.next_up()]
    };
    (0..f16::INFINITY.to_bits())
        .flat_map(around)
        .chain([1e-20, 1e5, 1e30])
        .flat_map(|value| [value, -value])
        .collect()
}

#[test]
fn rounding_on_the_gpu_is_exact() {
    let (gpu, values, size) = (headless::open(None).unwrap(), hard_values(), Size::new(512, 512));
    let texture = |round: &dyn Fn(f32) -> f32| {
        let bytes = |x: u32, y: u32| {
            round(values[(y * size.width + x) as usize % values.len()]).to_be_bytes()
        };
        Texture::new(&gpu, &Grid::from_fn(size, bytes)).unwrap()
    };
    for (profile, precision) in [
        (Profile::Fp16, Precision::Medium),
        (Profile::Sgx543, Precision::Low),
        (Profile::Minimum, Precision::Medium),
        (Profile::Minimum, Precision::Low),
    ] {
        let text =
            format!("#define PRECISION {precision}\n{}", include_str!("../shaders/rounding.frag"));
        let (source, options) = (
            UserSource::new("test.frag", text.as_bytes()),
            Options { emulate: Some(profile), ..Options::default() },
        );
        let declarations = crate::dialects::user(&source, &options).unwrap().declarations;
        let stored = declarations.iter().find(|declaration| declaration.name == "stored").unwrap();
        let shaders = Stages::read(&source, &options)
            .unwrap()
            .write(&Conditions { emulating_only: Some(stored), ..Conditions::default() }, &options)
            .unwrap();
        let expected = texture(&|value| profile.format(precision).round(value));
        let inputs = [&texture(&|value| value), &expected];
        let verdicts =
            draw(&gpu, &shaders, size, &["values", "expected"], &inputs.map(Uniform::from));
        let wrong = values.iter().zip(verdicts.values()).find(|(_, verdict)| **verdict != WHITE);
        assert_eq!(wrong, None, "{profile} {precision}");
    }
}

#[test]
fn emulation_survives_the_drivers_optimiser() {
    let gpu = headless::open(None).unwrap();
    for code in [
        "mediump float a = 0.785, b = cos(a); holds = b == 0.70751953125",
        "mediump float a = 2048. + zero; holds = (a + 1.) - a == 0.",
        "mediump float a = 2048. + zero, b = a++; holds = a == b",
        "mediump vec2 a = vec2(200. + zero); holds = length(a) > 1e30 + zero",
        "mediump mat2 m = mat2(300. + zero); holds = (m * m)[1].y > 1e30 + zero",
        "lowp float a[2]; int i; a[i++] += 3. + zero; holds = i == 1 && a[0] == 511. / 256.",
    ] {
        assert!(holds(&gpu, code, Some(Profile::Sgx543)), "{code}");
        assert!(
            !holds(&gpu, &code.replace("mediump", "").replace("lowp", ""), Some(Profile::Sgx543)),
            "{code}"
        );
    }
}

#[test]
fn supplied_functions_compute_what_their_names_say() {
    let gpu = headless::open(None).unwrap();
    let near = |code: &str| {
        holds(&gpu, &format!("int n = int(zero); float x = 0.5 + zero; {code} < 1e-3"), None)
    };
    assert!(!near("holds = x"));
    for (call, expected) in [
        ("vec3(sinh(x), cosh(x), tanh(-x))", "vec3(0.5211, 1.1276, -0.4621)"),
        ("vec3(asinh(-x), acosh(x + 1.), atanh(x))", "vec3(-0.4812, 0.9624, 0.5493)"),
        ("tanh(vec2(999, -999) * x)", "vec2(1, -1)"),
        ("round(vec4(1, 2, -2, 2.1) + x)", "vec4(2, 2, -2, 3)"),
        ("trunc(vec2(1, -2) + x)", "vec2(1, -1)"),
        ("vec4((n + 17) % 5, min(n, -3), abs(n - 4), clamp(n, 1, 2))", "vec4(2, -3, 4, 1)"),
        ("transpose(outerProduct(vec2(1, 2), vec2(x, 3)))[0]", "vec2(0.5, 3)"),
    ] {
        assert!(near(&format!("holds = distance({call}, {expected})")), "{call}");
    }
    for (size, determinant) in [(2, -8.0), (3, -39.0), (4, -484.0)] {
        let m = format!(
            "mat{size} m = mat{size}(mat4(x, 2, 3, 1, 5, 4, 0, 2, 1, 3, 9, 7, 2, 8, 1, 4)); vec{size} v = vec{size}(vec4(1, 2, 3, 4));"
        );
        assert!(near(&format!("{m} holds = distance(inverse(m) * (m * v), v)")), "mat{size}");
        assert!(near(&format!("{m} holds = abs(determinant(m) - {determinant:?})")), "mat{size}");
    }
}

#[test]
fn forced_highp_tells_apart_pixels_past_1024() {
    let gpu = headless::open(None).unwrap();
    let text = "precision mediump float; void main() { gl_FragColor = vec4(fract(gl_FragCoord.x) == 0.5); }";
    let row = draw(&gpu, &prepare(text, Floats::High, None), Size::new(2048, 1), &[], &[]);
    assert!(row.values().iter().all(|&texel| texel == WHITE));
}
