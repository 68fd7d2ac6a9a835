//! For each verdict on half floats, a shader that deserves it and one that only resembles it.

use std::time::{Duration, Instant};

use retro_gles::settings::{Path, Precision};
use retro_gles::{Profile, Request, Size, picture, render};
use retro_gles_shader::forecast::{Depth, forecast};
use serde_json::Value;

use crate::support::{Sandbox, gpu, random_shader};

const HEAD: &str = "precision mediump float; uniform float time; uniform vec2 resolution;";

/// `body` makes `float shade` from `vec2 uv`.
fn shader(declarations: &str, body: &str) -> String {
    format!(
        "{HEAD} {declarations} void main() {{ vec2 uv = gl_FragCoord.xy / resolution; float shade;
        {body}; gl_FragColor = vec4(vec3(shade), 1.0); }}"
    )
}

fn check(declarations: &str, body: &str, options: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", shader(declarations, body));
    sandbox.run(&format!("check a.frag --json --timeout 600 {options}")).json()["shaders"][0].take()
}

fn finding<'a>(shader: &'a Value, kind: &str) -> Option<&'a Value> {
    shader["findings"].as_array().unwrap().iter().find(|it| it["kind"] == kind)
}

#[test]
fn each_verdict_is_earned() {
    let (hash, gain) =
        ("fract(sin(dot(floor(uv * 8.0), vec2(12.9, 78.2))) * 43758.5)", "uniform float gain;");
    for (declarations, body, options, verdict, open) in [
        ("", "shade = uv.x", "", "right", ""),
        ("", "shade = 0.5", "", "not-judged", "one flat colour"),
        (
            gain,
            "shade = uv.x; if (gain > 0.0) shade = fract(uv.x * uv.y * 9999.0)",
            "",
            "not-judged",
            "unset",
        ),
        (gain, "shade = uv.x * gain", "--set gain=1", "right", ""),
        ("uniform vec2 mouse;", "shade = uv.x + mouse.x * 0.1", "", "right", "mouse"),
        ("", "shade = sin(uv.x * uv.y + time)", "", "saved", ""),
        ("", "shade = sin(uv.x * uv.y * time * 0.1)", "", "spoiled", ""),
        (
            "",
            "shade = 0.5 + 0.3 * sin(uv.x + time) + 0.2 * sin(uv.x * uv.y * time * 0.001)",
            "",
            "saved-for-a-while",
            "",
        ),
        ("", &format!("shade = {hash}"), "", "other-noise", "looks as good"),
        ("", &format!("shade = {hash} * fract(uv.x * uv.y * 9999.0)"), "", "spoiled", ""),
        // Under 5% of it is wrong, but that is all of its stars.
        ("", "shade = step(0.97, fract(uv.x * uv.y * 9999.0))", "", "not-judged", "background"),
        ("", "shade = step(0.97, uv.x * uv.x)", "", "right", ""),
        // With no half floats, the two pictures would be one.
        ("", "shade = uv.x", "--emulate pi3", "not-judged", "pi3 has none"),
    ] {
        let forecast = check(declarations, body, options)["half_floats"].take();
        let not_judged = forecast["not_judged"].to_string();
        assert_eq!(forecast["verdict"], verdict, "{body}: {forecast}");
        assert!(
            not_judged.contains(open) && (not_judged == "[]") == open.is_empty(),
            "{body}: {not_judged}"
        );
    }
}

#[test]
fn noise_in_place_of_a_hash_is_not_compared_with_itself() {
    let shader = check("", "shade = fract(sin(dot(uv, vec2(12.9, 78.2))) * 43758.5)", "");
    assert!(shader["half_floats"]["moments"][0]["repaired"].as_f64().unwrap() > 80.0);
    assert_eq!(finding(&shader, "spoiled").unwrap()["rewritten"], false);
}

#[test]
fn no_colour_is_taken_for_a_loop_that_stalls() {
    let sandbox = Sandbox::new();
    let main = "void main() { float n = 0.0; while (n < time + 1.0 && n < 3.0) n++;
        gl_FragColor = vec4(0.0, 90.0, 195.0, 255.0 * n) / 255.0; }";
    sandbox.write("a.frag", format!("{HEAD} {main}"));
    let shader = sandbox.run("check a.frag --json --timeout 600").json()["shaders"][0].take();
    assert!(finding(&shader, "unbounded-loop").is_none());
    assert_eq!(shader["half_floats"]["moments"].as_array().unwrap().len(), 7);
}

#[test]
fn an_undefined_result_counts_only_if_it_reaches_the_picture() {
    for (body, is_undefined) in [
        ("shade = pow(uv.x - 0.5, 2.0)", true),
        ("shade = max(sqrt(uv.x - 0.5), 0.1)", true),
        ("shade = acos(uv.x * 1.5) + 0.5", true),
        ("shade = pow(abs(uv.x - 0.5), 2.0)", false),
        ("shade = uv.y; if (uv.x > 0.5) shade = sqrt(uv.x - 0.5)", false),
        ("float root = sqrt(uv.x - 0.5); shade = uv.x < 0.5 ? 0.0 : root", false),
    ] {
        let shader = check("", body, "");
        assert_eq!(finding(&shader, "undefined").is_some(), is_undefined, "{body}");
        assert_eq!(shader["half_floats"]["verdict"] == "right", !is_undefined, "{body}");
    }
}

#[test]
fn an_int_past_the_boards_range_counts_only_if_it_reaches_the_picture() {
    let remainder = |factor| {
        format!("int n = int(uv.x * 8.0 - 0.01) * {factor}; shade = float(n - n / 5 * 5) / 4.0")
    };
    let wide = check("", &remainder(1001), "");
    assert!(
        finding(&wide, "integer-range").unwrap()["message"].as_str().unwrap().contains("7,007")
    );
    assert_eq!(wide["half_floats"]["verdict"], "not-judged");
    for (body, options) in [
        (remainder(101), ""),
        (remainder(1001), "--emulate fp16"),
        ("shade = float(int(uv.x * 9000.0)) / 9000.0".into(), ""),
    ] {
        assert!(finding(&check("", &body, options), "integer-range").is_none(), "{body} {options}");
    }
}

#[test]
fn the_cure_fits_the_cause() {
    for (body, cause, cure) in [
        ("float x = step(0.5, uv.x); shade = 0.5 + 0.5 * x / (x + 1e-9)", "underflow", "underflow"),
        ("float x = uv.x * uv.y * 999.0; shade = x * x * 0.001 * 0.001", "overflow", "65504"),
        ("shade = sin(uv.x * uv.y + time)", "clock", "vertex shader"),
        ("shade = fract(uv.x * uv.y * 999.0)", "digits", "three digits"),
    ] {
        let shader = check("", body, "");
        assert_eq!(shader["half_floats"]["cause"], cause, "{body}");
        assert!(
            finding(&shader, "spoiled").unwrap()["cure"].as_str().unwrap().contains(cure),
            "{body}"
        );
    }
}

#[test]
fn feedback_is_drawn_frame_by_frame_and_no_further_than_is_said() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("toy")).unwrap();
    let toy = |colour: &str| {
        format!(
            "void mainImage(out vec4 c, vec2 p) {{ float last = texture(iChannel0, vec2(0.5)).x; c = vec4({colour}); }}"
        )
    };
    sandbox.write("toy/image.glsl", toy("fract(last) * p.x / 2.0"));
    let check = |buffer, options| {
        sandbox.write("toy/buffer-a.glsl", toy(buffer));
        sandbox.run(&format!("check toy --size 2x1 --timeout 600 {options}"))
    };
    check("last + iTimeDelta", "--emulate fp16").expect(1, &["spoil it by", "from frame to frame"]);
    check("mix(last, 0.7, 0.5)", "--emulate fp16")
        .expect(1, &["right as written, up to 70 s", "after 70 s"]);
    check("last + iTimeDelta", "")
        .expect(1, &["does not fit pi3, mali400 or gc2000", "Not judged: half floats"]);
}

#[test]
fn what_runs_out_of_time_says_so() {
    let sandbox = Sandbox::new();
    // No machine draws 10^12 sines for each pixel.
    let endless = "for (int i = 0; i < 1000000; i++) for (int j = 0; j < 1000000; j++) shade = sin(shade + uv.x)";
    sandbox.write("a.frag", shader("", endless));
    let ran = sandbox.run("check a.frag --timeout 8").expect(0, &["Not judged", "time ran out"]);
    assert!(!ran.stdout.contains("right as written"));

    let open = String::from_iter(
        (0..40).map(|at| format!("while (shade < uv.x + {at}.0) {{ shade += time; ")),
    );
    sandbox.write("a.frag", shader("", &(open + &"}".repeat(40))));
    let check = "check a.frag --no-draw --repair --emit b.frag --emit-vertex b.vert --timeout";
    sandbox.run(&format!("{check} 0.01")).expect(2, &["timed out"]);
    assert_eq!(sandbox.list(""), ["a.frag"]);
    sandbox.run(&format!("{check} 600")).expect(1, &["is not repaired", "too large"]);
}

#[test]
fn an_array_gets_one_finding_and_a_macro_may_not_change() {
    let lamps = "struct Lamp { float near, far; }; uniform Lamp lamps[3];";
    let shader = check(lamps, "shade = lamps[1].far", "--no-draw");
    let findings = shader["findings"].as_array().unwrap();
    assert_eq!(findings.iter().filter(|it| it["kind"] == "unfed").count(), 1);
    for (second, is_error) in
        [("#define A 2.0", true), ("#define A  1.0", false), ("#undef A\n#define A 2.0", false)]
    {
        let shader = check(&format!("\n#define A 1.0\n{second}\n"), "shade = A", "--no-draw");
        assert_eq!(
            finding(&shader, "macro-redefined").map(|it| &it["line"]),
            is_error.then_some(&3.into())
        );
    }
}

/// Every verdict rests on this.
#[test]
fn the_cpu_draws_what_the_gpu_draws() {
    let gpu = gpu();
    let sampling = "void mainImage(out vec4 c, vec2 p) { vec2 uv = p / iResolution.xy;
        if (uv.x + uv.y < 0.3) discard;
        c = 0.5 * texture(iChannel0, uv * 0.2 - 0.05) + 9.0 * fwidth(uv.x * uv.y); }";
    let fed_back =
        "uniform sampler2D backbuffer; void main() { vec2 uv = gl_FragCoord.xy / resolution;
        gl_FragColor = vec4(uv, 0, 1) * 0.3 + 0.6 * texture2D(backbuffer, uv).gbra; }";
    let own = [
        sampling.into(),
        format!("{HEAD} {fed_back}"),
        shader("", "shade = sin(uv.x * uv.y * 9.0 + time)"),
    ];
    for (number, text) in own.into_iter().chain((0..6).map(random_shader::generate)).enumerate() {
        let mut request =
            Request { size: Some(Size::new(32, 16)), time: Some(300.3), ..Request::new("a.frag") };
        request = match number {
            0 => request.with("iChannel0", "card"),
            1 => Request { frames: Some(5), ..request },
            _ => request,
        };
        let settings = retro_gles_shader::settings(&request, &|_| Ok(text.clone().into())).unwrap();
        let deadline = Instant::now() + Duration::from_secs(600);
        let depth = Depth { tries_all: false, keeps_pictures: true, deadline };
        let drawn = forecast(&settings, Profile::Mali400, &[], depth).unwrap().pictures.unwrap();
        let [written, repaired] = drawn.emulated.unwrap();
        let mali = Some(Profile::Mali400);
        let ways = [
            (drawn.exact, Path::Faithful, None),
            (written, Path::Faithful, mali),
            (repaired, Path::Fast, mali),
        ];
        // Emulating the random ones would take the driver long.
        for (ours, path, emulate) in ways.into_iter().take(if number < 3 { 3 } else { 1 }) {
            let frames = ((drawn.time - 300.3) * 60.0).round() as u32 + 1;
            let precision = if emulate.is_some() { settings.precision } else { Precision::High };
            let settings = settings.clone().drawn_with(path, precision, emulate);
            let theirs = render(&gpu, &settings.with_frames(frames).unwrap()).unwrap();
            let off =
                ours.pixels().zip(theirs.pixels()).filter(|(a, b)| picture::difference(a, b) > 3);
            assert!(off.count() <= 5, "{path} {emulate:?} at {}:\n{text}", drawn.time);
        }
    }
}
