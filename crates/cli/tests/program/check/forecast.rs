//! `check` draws a shader in half floats, and finds what reading it cannot.

use serde_json::Value;

use crate::support::{Sandbox, finish};

const HEAD: &str = "precision mediump float; uniform float time; uniform vec2 resolution;\n";
const CLOCK: &str = "void main() {
    float millis = time * 1000.0;
    gl_FragColor = vec4(0.5 + 0.5 * sin(gl_FragCoord.x / resolution.x + millis / 1000.0));
}";
const VERTEX: &str = "attribute vec4 position; uniform mat4 modelViewProjection; varying vec2 v;
void main() { v = position.xy / 3.0; gl_Position = modelViewProjection * position; }";

fn check(body: &str, options: &str, status: i32) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", format!("{HEAD}{body}"));
    sandbox.run(&format!("check a.frag --json --timeout 600 {options}")).expect(status, &[]).json()
        ["shaders"][0]
        .take()
}

fn findings(shader: &Value) -> Vec<(&str, &str, u64)> {
    let all = shader["findings"].as_array().unwrap().iter();
    all.map(|it| {
        (
            it["kind"].as_str().unwrap(),
            it["severity"].as_str().unwrap(),
            it["line"].as_u64().unwrap(),
        )
    })
    .collect()
}

#[test]
fn a_clock_that_overflows_is_found_with_its_time_and_its_cure() {
    let shader = check(CLOCK, "", 0);
    assert_eq!(findings(&shader), [("spoiled", "warning", 1)]);
    assert_eq!(shader["findings"][0]["rewritten"], true);
    assert_eq!(findings(&check(CLOCK, "--emulate mali400", 1)), [("spoiled", "error", 1)]);

    let sandbox = Sandbox::new();
    sandbox.write("a.frag", format!("{HEAD}{CLOCK}"));
    let phrases = [
        "by 70 s, having been right at 11 s",
        "`time` does that alone",
        "1920x1080",
        "24 h",
        "The repair saves it.",
    ];
    sandbox.run("check a.frag").expect(0, &phrases);
    sandbox.run("check a.frag --size 64x64 --report out").expect(0, &[]);
    let page = std::fs::read_to_string(sandbox.path("out/index.html")).unwrap();
    assert!(
        ["fp32", "as written", "repaired"]
            .iter()
            .all(|name| page.contains(&format!("alt=\"{name}\"")))
    );
}

#[test]
fn a_frame_count_grows_too_and_a_sound_shader_passes() {
    let counting =
        "uniform int frame; void main() { gl_FragColor = vec4(fract(float(frame) / 7.0)); }";
    assert_eq!(findings(&check(counting, "--size 8x8 --emulate mali400", 1))[0].0, "spoiled");
    let sound =
        "void main() { gl_FragColor = vec4(gl_FragCoord.xy / resolution, min(time, 1.0), 1); }";
    let shader = check(sound, "--emulate mali400", 0);
    assert_eq!(
        (findings(&shader).len(), shader["half_floats"]["moments"].as_array().unwrap().len()),
        (0, 7)
    );
}

#[test]
fn a_position_overflows_only_on_a_full_screen_and_the_repair_is_not_flattered() {
    let product =
        "void main() { gl_FragColor = vec4(fract(gl_FragCoord.x * gl_FragCoord.y * 0.0001)); }";
    assert_eq!(findings(&check(product, "--size 64x64 --emulate mali400", 0)), []);
    let shader = check(product, "--emulate mali400", 1);
    assert_eq!(shader["findings"][0]["rewritten"], false);
}

#[test]
fn it_draws_with_no_gpu_and_says_when_it_has_not_drawn() {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", format!("{HEAD}{CLOCK}"));
    finish(&mut sandbox.on_faulty_driver(&[("NO_GPU", "1")], "check a.frag --timeout 600"))
        .expect(0, &["The repair saves it."]);
    sandbox.run("check a.frag --no-draw").expect(0, &["has not been drawn in half floats"]);
}

#[test]
fn loops_that_cannot_end_are_found() {
    let looping = |header: &str, body: &str| {
        format!(
            "void main() {{ float far = 100.0;\n{header} {{ {body} }}\ngl_FragColor = vec4(far - 100.5); }}"
        )
    };
    let read = |header, body, status| {
        let shader = check(&looping(header, body), "--no-draw", status);
        findings(&shader).iter().map(|it| it.0).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(read("for (float k = 0.0; k < 3000.0; k++)", "", 1), "endless-loop");
    assert_eq!(read("for (float k = 0.0; k < 2000.0; k++)", "", 0), "");
    assert_eq!(read("for (int k = 0; k < 3000; k++)", "", 0), "");
    assert_eq!(read("for (int k = 0; k < 3; k--)", "", 1), "endless-loop");
    assert_eq!(
        read("for (int k = 0; k != 5; k += 2)", "for (int j = 0; j < 2; j++) break;", 1),
        "endless-loop"
    );
    assert_eq!(read("while (true)", "", 1), "endless-loop loop");
    assert_eq!(
        read("for (float k = 0.0; k == 0.0; k += 0.0)", "if (far > 0.0) break;", 0),
        "unbounded-loop"
    );

    let creeping = |stride| {
        looping(
            "for (int k = 0; k == 0; k += 0)",
            &format!("if (far >= 101.0) break; far += {stride};"),
        )
    };
    let stalled = check(&creeping("0.01"), "--size 64x8", 1);
    assert_eq!(
        findings(&stalled),
        [("unbounded-loop", "warning", 3), ("endless-loop", "error", 3)]
    );
    assert_eq!(findings(&check(&creeping("0.25"), "--size 64x8", 0)).len(), 1);
    // It is no fault of half floats that this one is long.
    assert_eq!(
        findings(&check(&creeping("0.0001"), "--size 64x8", 0))[1],
        ("unbounded-loop", "warning", 3)
    );
}

#[test]
fn a_loop_that_stalls_in_a_buffer_is_found_though_the_picture_hides_it() {
    let passes = |stride: &str| {
        format!(
            "uniform sampler2D u_buffer0; uniform vec2 u_resolution; void main() {{
            #ifdef BUFFER_0
            float far = 100.0; for (int k = 0; k == 0; k += 0) {{ if (far >= 101.0) break; far += {stride}; }}
            gl_FragColor = vec4(far / 256.0);
            #else
            gl_FragColor = vec4(0.5 + 0.001 * texture2D(u_buffer0, vec2(0.5)).rgb, 1.0);
            #endif
            }}"
        )
    };
    let options = "--size 64x8 --set buffer-format=bytes";
    let stalled = check(&passes("0.01"), options, 1);
    assert_eq!(findings(&stalled).last(), Some(&("endless-loop", "error", 4)));
    check(&passes("0.25"), options, 0);
}

#[test]
fn a_uniform_with_two_precisions_is_found() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.frag",
        "precision mediump float; uniform vec2 inset; void main() { gl_FragColor = inset.xyxy; }",
    );
    for (precision, status, phrase) in
        [("", 1, "mediump here but highp in the vertex"), ("mediump", 0, "0 errors")]
    {
        let vertex =
            format!("uniform {precision} vec2 inset; void main() {{ gl_Position = inset.xyxy; }}");
        sandbox.write("a.vert", vertex);
        sandbox.run("check a.frag --vertex a.vert --no-draw --mended").expect(status, &[phrase]);
    }
}

#[test]
fn a_vertex_shaders_own_mediump_is_emulated() {
    let sandbox = Sandbox::new();
    sandbox.write("a.frag", "precision highp float; varying vec2 v; void main() { gl_FragColor = vec4(fract(v), 0, 1); }");
    sandbox.write("wide.vert", VERTEX);
    sandbox.write("narrow.vert", format!("precision mediump float;\n{VERTEX}"));
    let check = |vertex| {
        sandbox.run(&format!("check a.frag --vertex {vertex} --emulate sgx543 --size 1081x2425"))
    };
    check("wide.vert").expect(0, &["no pixel changes", "0 warnings"]);
    check("narrow.vert").expect(1, &["[narrow-position]", "narrow.vert:2:", "The repair saves it"]);
}
