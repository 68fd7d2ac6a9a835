//! The repair of users' shaders for half floats.

use std::ops::Range;
use std::process::Command;

use retro_gles::settings::Path;
use retro_gles::{Gpu, Picture, Profile, Request, Size, render};

use crate::support::{Sandbox, finish, gpu, random_shader};

const TEN_MINUTES: f64 = 600.3;
const A_DAY: f64 = 86400.7;

/// Shaders that half floats spoil within ten minutes: functions, and a body that makes `shade`.
const SPOILED: &[(&str, &str)] = &[
    ("", "shade = sin(iTime * 3.0) * uv.x;"),
    ("", "shade = cos(length(uv) * 9.0 - iTime);"),
    ("", "shade = abs(fract(uv.x * uv.y + iTime) - 0.5);"),
    ("", "shade = abs(mod(uv.x * uv.y * 5.0 + iTime, 3.0) - 1.5);"),
    ("", "float x = uv.x * uv.y * 3.0 + iTime; shade = sin(floor(x) + fract(x));"),
    ("", "shade = sin(uv.x * 4.0 + float(iFrame + 36000) / 60.0 + iDate.w);"),
    ("float now; float wave(float x) { return sin(x + now); }", "now = iTime; shade = wave(uv.x * uv.y);"),
    ("void fly(inout vec3 p) { p.z += iTime; }", "vec3 p = vec3(uv, length(uv)); fly(p); shade = sin(p.z * 2.0);"),
    (
        "struct Ray { vec3 from, to; }; float at(Ray r) { return sin(r.from.z + r.to.z * 4.0); }",
        "shade = at(Ray(vec3(0, 0, iTime), normalize(vec3(uv, 1))));",
    ),
    ("", "for (int i = 1; i < 6; i++) shade += 0.2 * sin(uv.x * uv.y + iTime * sqrt(float(i)));"),
    // More terms than there are varyings.
    ("", "for (float i = 0.0; i < 60.0; i++) shade += 0.1 * sin(uv.x * uv.y + iTime * (1.0 + i / 7.0));"),
    (
        "",
        "vec3 p = vec3(0, 0, iTime); int steps = 3 + int(uv.x * 2.0);
        for (int i = 0; i < steps; i++) { p += vec3(uv, 0.5) * 0.3; shade += 0.2 * sin(p.z * 3.0); }",
    ),
    ("", "vec3 p; for (int i = 0; i < 3 + int(uv.y); i++) p = vec3(uv * uv, 0) + iTime; shade = sin(p.x * 5.0);"),
    ("float pick() { if (sin(iTime) > 2.0) return 0.0; return iTime * 2.0; }", "shade = sin(pick() + uv.x * uv.y);"),
    ("", "shade = length(pixel * 4.0 + uv * uv) / 700.0;"),
    ("", "shade = normalize(vec2(uv.x * uv.y, 1.0) * 0.0001).x;"),
    ("", "shade = sin(uv.x * uv.y * 6.0 + 3000.0);"),
    (
        "float mixed(float x) { return mod((x * 34.0 + 1.0) * x, 289.0); }",
        "shade = mixed(mixed(floor(uv.y * 9.0)) + floor(pixel.x) * 2.0) / 289.0;",
    ),
];

fn shadertoy((functions, body): (&str, &str)) -> String {
    format!(
        "{functions}
        void mainImage(out vec4 colour, vec2 pixel) {{
            vec2 uv = pixel / iResolution.xy; float shade = 0.0;
            {body}
            colour = vec4(vec3(0.5 + 0.5 * shade), 1.0);
        }}"
    )
}

fn draw(gpu: &Gpu, text: &str, time: f64, path: Path, emulate: Option<Profile>) -> Picture {
    let (size, time) = (Some(Size::new(96, 48)), Some(time));
    let request = Request { size, time, path, emulate, ..Request::new("a.frag") };
    let drawn = retro_gles_shader::settings(&request, &|_| Ok(text.into()))
        .and_then(|settings| render(gpu, &settings));
    drawn.unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The percentage of pixels that are more than `levels` apart.
fn share_off(one: &Picture, other: &Picture, levels: u8) -> usize {
    let is_off = |(one, other): &(&image::Rgb<u8>, &image::Rgb<u8>)| {
        (0..3).any(|at| one[at].abs_diff(other[at]) > levels)
    };
    (100 * one.pixels().zip(other.pixels()).filter(is_off).count()).div_ceil(one.pixels().len())
}

/// The real GPU, taken to have only half floats: it runs the repaired shader in 32 bits.
fn taken_for_halves(gpu: &Gpu) -> Gpu {
    let mut capabilities = gpu.capabilities().clone();
    capabilities.measured_bits.highp = 10;
    gpu.with_capabilities(capabilities)
}

#[test]
fn what_half_floats_spoil_is_right_once_repaired() {
    let (gpu, mali) = (gpu(), Some(Profile::Mali400));
    for &shader in SPOILED {
        let text = shadertoy(shader);
        let exact = draw(&gpu, &text, TEN_MINUTES, Path::Faithful, None);
        let [written, repaired] = [Path::Faithful, Path::Fast]
            .map(|path| share_off(&exact, &draw(&gpu, &text, TEN_MINUTES, path, mali), 4));
        assert!(
            written > 10 && repaired <= 1,
            "{written}% as written, {repaired}% repaired:\n{text}"
        );
    }
    // A 32-bit clock is itself coarse by then.
    let text = shadertoy(SPOILED[1]);
    let exact = draw(&gpu, &text, A_DAY, Path::Faithful, None);
    assert_eq!(share_off(&exact, &draw(&gpu, &text, A_DAY, Path::Fast, mali), 4), 0);
}

fn assert_unharmed(seeds: Range<u64>) {
    let gpu = gpu();
    for seed in seeds {
        let (text, time) = (random_shader::generate(seed), 20.3 + (seed % 2) as f64 * 3.0);
        let plain = draw(&gpu, &text, time, Path::Faithful, None);
        let (repaired, programs) =
            taken_for_halves(&gpu).recording(|gpu| draw(gpu, &text, time, Path::Fast, None));
        let has_terms = |text: &str| text.contains("rg_passed") || text.contains("rg_terms");
        assert!(programs.iter().any(|it| has_terms(&it.fragment)), "seed {seed} was not repaired");
        assert_eq!(share_off(&plain, &repaired, 2), 0, "seed {seed}:\n{text}");
    }
}

#[test]
fn the_repair_changes_no_random_shader_in_32_bits() {
    assert_unharmed(0..12);
}

#[test]
fn a_return_that_a_break_passes_by_is_not_taken_for_sure() {
    let gpu = gpu();
    for exit in
        ["if (iTime > 1.0) return 1.0;", "for (int j = 0; j < 2; j++) if (iTime > 1.0) return 1.0;"]
    {
        let function = format!(
            "float pick(float x) {{
                for (float i = 1.0; i < 3.0; i++) {{ if (x < 0.5 + 0.1 * sin(iTime * i)) break; {exit} }}
                return -1.0;
            }}"
        );
        let text = shadertoy((&function, "shade = pick(uv.x);"));
        let [plain, repaired] = [Path::Faithful, Path::Fast]
            .map(|path| draw(&taken_for_halves(&gpu), &text, 20.3, path, None));
        assert!(plain == repaired, "{text}");
    }
}

#[test]
fn what_only_looks_like_the_repairs_business_keeps_its_picture() {
    let gpu = taken_for_halves(&gpu());
    for shader in [
        ("uniform int n;", "shade = float(int(pixel.x) % (n + 7)) / 7.0 * sin(iTime);"),
        ("", "shade = abs(fract((uv.x * 0.004 + 0.001 * sin(uv.y * 5.0)) * 1000.0) - 0.5);"),
        (
            "uniform float speed;",
            "float x = sin(uv.x * 3.0) + iTime; if (speed != 0.0) x /= speed; shade = sin(x);",
        ),
        ("", "int c = 0xFFFFFF; shade = float(c / 65536 - 255) + 0.1 * sin(iTime);"),
        (
            "int n; void next(out float v) { v = 1.0; n++; }",
            "float a[3]; a[0] = 0.0; a[1] = 0.0; n = int(uv.x * 0.5); next(a[n]); shade = a[1] + 0.1 * sin(iTime);",
        ),
        (
            "void add(inout vec2 p, vec2 q) { for (int i = 0; i < 2; i++) p[i] += q.x; }",
            "vec2 p = sin(uv) + iTime; add(p, p); shade = sin(p.y);",
        ),
        (
            "float mixed(float x) { return mod((x * 34.0 + 1.0) * x, 289.0); }",
            "shade = mixed(uv.x * 2.0) / 289.0;",
        ),
        (
            "const vec2 C = refract(vec2(0, -1), vec2(0, 1), 0.5) + 1000.0;",
            "shade = sin(C.x * 0.001 + uv.x);",
        ),
    ] {
        let text = shadertoy(shader);
        let [plain, repaired] =
            [Path::Faithful, Path::Fast].map(|path| draw(&gpu, &text, TEN_MINUTES, path, None));
        assert_eq!(share_off(&plain, &repaired, 2), 0, "{text}");
    }
}

#[test]
fn noise_in_place_of_a_hash_keeps_what_else_the_hash_read() {
    let gpu = taken_for_halves(&gpu());
    for shader in [
        ("", "shade = fract(sin(dot(uv, vec2(12.9, 78.2))) * 43758.5 + iTime);"),
        (
            "float seed = 0.0; float hash(vec2 p) { return fract(sin(dot(p, vec2(12.9, 78.2)) + seed) * 43758.5); }",
            "shade = hash(pixel); seed = iTime; shade -= hash(pixel);",
        ),
    ] {
        let text = shadertoy(shader);
        let [now, later] = [1.2, 1.7].map(|time| draw(&gpu, &text, time, Path::Fast, None));
        assert!(share_off(&now, &later, 8) > 50, "{text}");
    }
}

#[test]
#[ignore = "slow"]
fn the_repair_changes_none_of_many_random_shaders() {
    assert_unharmed(12..300);
}

/// The mean of the red channel, and of its step from each pixel to the next.
fn mean_and_roughness(picture: &Picture) -> [f64; 2] {
    let reds = Vec::from_iter(picture.pixels().map(|pixel| f64::from(pixel[0])));
    let steps = reds.windows(2).map(|two| (two[0] - two[1]).abs());
    [reds.iter().sum::<f64>(), steps.sum()].map(|sum| sum / reds.len() as f64)
}

#[test]
fn a_hash_becomes_noise_of_the_same_kind_and_is_named() {
    let sine = "float hash(vec2 p) { return fract(sin(dot(p, vec2(12.9, 78.2))) * 43758.5); }";
    let products = "vec2 hash(vec3 p) {
        p = fract(p * 0.1031); p += dot(p, p.yzx + 33.33); return fract((p.xx + p.yz) * p.zy) * 2.0 - 1.0; }";
    let smooth = "float x = uv.x * 8.0 + iTime * 3.0, row = floor(pixel.y);
        shade = mix(hash(vec2(floor(x), row)), hash(vec2(floor(x) + 1.0, row)), fract(x)) * 2.0 - 1.0;";
    let gpu = gpu();
    for shader in [
        (sine, "shade = hash(uv + iTime) * 2.0 - 1.0;"),
        (sine, smooth),
        (products, "shade = hash(floor(vec3(pixel, iTime))).y;"),
        ("", "shade = fract(sin(dot(uv, vec2(12.9, 78.2)) + iTime) * 43758.5) * 2.0 - 1.0;"),
    ] {
        let text = shadertoy(shader);
        let [exact, written, repaired] = [
            (Path::Faithful, None),
            (Path::Faithful, Some(Profile::Mali400)),
            (Path::Fast, Some(Profile::Mali400)),
        ]
        .map(|(path, emulate)| mean_and_roughness(&draw(&gpu, &text, TEN_MINUTES, path, emulate)));
        let is_alike =
            |other: [f64; 2]| (0..2).all(|at| (other[at] / exact[at] - 1.0).abs() < 0.12);
        assert!(
            is_alike(repaired) && !is_alike(written),
            "{exact:?} {written:?} {repaired:?}\n{text}"
        );
    }
    let sandbox = Sandbox::new();
    sandbox.write("hash.frag", shadertoy((sine, "shade = hash(uv);")));
    let steep = "float rings(float x, float y) { return fract(x * y * 30.0); }";
    sandbox.write("steep.frag", shadertoy((steep, "shade = rings(uv.x, uv.y);")));
    let run = |rest: &str| {
        sandbox.run(&format!("run --size 8x8 --out a.png {rest}")).expect(0, &[]).stderr
    };
    assert!(run("hash.frag --emulate mali400").contains("hash.frag:1:7: this hash collapses"));
    for rest in
        ["hash.frag", "hash.frag --emulate mali400 --path faithful", "steep.frag --emulate mali400"]
    {
        assert_eq!(run(rest), "", "{rest}");
    }
}

#[test]
fn a_repeating_texture_scrolls_for_hours_and_a_clamped_one_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", shadertoy(("", "shade = texture(iChannel0, uv * uv + iTime).r;")));
    for wrap in ["repeat", "clamp"] {
        let [exact, repaired] = ["--path faithful", "--emulate mali400"].map(|how| {
            let inputs = format!(
                "--set iChannel0=card --set iChannel0-filter=linear --set iChannel0-wrap={wrap}"
            );
            sandbox
                .run(&format!("run a.frag --size 64x8 --time 3600.3 --out a.png {inputs} {how}"))
                .expect(0, &[]);
            sandbox.picture("a.png")
        });
        assert!(share_off(&exact, &repaired, 4) <= 2, "{wrap}");
    }
}

#[test]
fn a_users_own_vertex_shader_takes_the_terms_too() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.vert",
        "attribute vec4 position; uniform mat4 modelViewProjection; uniform mediump float time; varying vec2 v;
        void main() { v = position.xy / 64.0; gl_Position = modelViewProjection * position; if (time < 0.0) return; }",
    );
    sandbox.write(
        "a.frag",
        "precision mediump float; uniform float time; varying vec2 v;
        void main() { gl_FragColor = vec4(0.5 + 0.5 * sin(v * 5.0 + time * 2.0), v.x * min(time, 1.0), 1); }",
    );
    let [exact, written, repaired] =
        ["--precision high", "--emulate mali400 --path faithful", "--emulate mali400"].map(|how| {
            sandbox
                .run(&format!(
                    "run a.frag --vertex a.vert --size 64x64 --time 600.3 --out a.png {how}"
                ))
                .expect(0, &[]);
            sandbox.picture("a.png")
        });
    assert!(share_off(&exact, &written, 4) > 50 && share_off(&exact, &repaired, 4) == 0);
}

#[test]
fn an_emitted_repair_needs_no_host_of_ours() {
    let sandbox = Sandbox::new();
    for (shader, is_saved) in [(SPOILED[8], true), (SPOILED[10], false)] {
        sandbox.write("a.frag", shadertoy(shader));
        sandbox
            .run("check a.frag --no-draw --repair --emit b.frag --emit-vertex b.vert")
            .expect(0, &[]);
        let files = ["b.vert", "b.frag"].map(|name| sandbox.path(name));
        finish(Command::new("glslangValidator").arg("-l").args(&files)).expect(0, &[]);
        let texts = files.map(|file| std::fs::read_to_string(file).unwrap()).concat();
        assert!(!texts.contains("rg_terms") && !texts.contains("rg_viewport"), "{texts}");
        sandbox.run("check b.frag --vertex b.vert --no-draw").expect(0, &["0 errors"]);
        let [exact, emitted] = ["a.frag", "b.frag --vertex b.vert --emulate mali400"].map(|what| {
            sandbox
                .run(&format!("run {what} --path faithful --size 64x64 --time 600.3 --out a.png"))
                .expect(0, &[]);
            sandbox.picture("a.png")
        });
        // Sixty terms do not fit eight varyings.
        assert_eq!(share_off(&exact, &emitted, 4) == 0, is_saved);
    }
    sandbox.run("check a.frag --repair --emit b.frag").expect(2, &["--emit-vertex"]);
}

#[test]
fn a_32_bit_gpu_gets_the_shader_as_it_is_written() {
    let sandbox = Sandbox::new();
    let body = "for (float i = 0.0; i < 9.0; i++) shade += uv.x * tan(i + iTime * 0.1) * 0.01;";
    sandbox.write("a.frag", shadertoy(("", body)));
    let [fast, faithful] = ["", "--path faithful --precision high"].map(|how| {
        let text = sandbox.run(&format!("source a.frag {how}")).expect(0, &["tan("]).stdout;
        String::from_iter(text.lines().filter(|line| !line.starts_with("// ")))
    });
    assert_eq!(fast, faithful);
}

#[test]
fn wide_integers_infinities_and_dithers_are_right_on_every_path() {
    let dither = "float cell(vec2 a) { a = floor(a); return fract(a.x * 0.5 + a.y * a.y * 0.75); }
        float level(vec2 a) { return cell(a * 0.5) * 0.25 + cell(a); }";
    let sandbox = Sandbox::new();
    for (shader, set) in [
        (("", "int c = iTime > 1.0 ? 0x40302011 : 0x40302010; shade = float(c % 2);"), ""),
        (("", "shade = float((int(iDate.x) * 10000 + 3) % 2);"), ""),
        (("", "shade = float(iFrame % 2);"), "--set iFrame=16777217"),
        (("uniform int n;", "shade = float(n % 2);"), "--set n=2000000001"),
        (("uniform float blur;", "shade = clamp((99.0 - pixel.x - iTime) / blur, 0.0, 1.0);"), ""),
        ((dither, "shade = float(level(mod(floor(pixel), 2.0)) < 0.8);"), ""),
    ] {
        sandbox.write("a.frag", shadertoy(shader));
        for how in ["", "--emulate mali400"] {
            let run = format!("run a.frag --size 16x16 --time 3 --out a.png {set} {how}");
            sandbox.run(&run).expect(0, &[]);
            assert!(sandbox.picture("a.png").iter().all(|&it| it == 255), "{shader:?} {how}");
        }
    }
    sandbox.write("a.frag", shadertoy(("uniform int n;", "shade = float(n);")));
    sandbox.run("run a.frag --set n=3000000000 --out a.png").expect(2, &["2147483647"]);
}

#[test]
fn the_quotient_that_overflows_gives_a_picture_or_an_error() {
    let sandbox = Sandbox::new();
    let run = |storage: &str| {
        let body =
            format!("{storage} int least = -2147483647 - 1, by = -1; shade = float(least / by);");
        sandbox.write("a.frag", shadertoy(("", &body)));
        sandbox.run("run a.frag --size 8x8 --out a.png")
    };
    run("const").expect(0, &[]);
    // Whether this one traps is up to the driver.
    let ran = run("");
    if ran.status != Some(0) {
        ran.expect(3, &["division of integers"]);
    }
}

#[test]
fn a_shader_past_the_repairs_limits_is_drawn_as_written() {
    let chain =
        (1..150).map(|at| format!("float f{at}(float x) {{ return f{}(x) + 0.001; }}\n", at - 1));
    let functions = format!("float f0(float x) {{ return x; }}\n{}", String::from_iter(chain));
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", shadertoy((&functions, "shade = f149(uv.x);")));
    sandbox
        .run("run a.frag --size 8x8 --precision medium --out a.png")
        .expect(0, &["not repaired", "nested"]);
}
