//! `check`, as a user runs it.

use std::process::Command;

use crate::support::{Sandbox, finish};

const OLD: &str = "uniform float time;
float wave = tanh(time);
void main() {
    float sum;
    for (int i = 0; i < 4; i++) sum += wave / 8.;
    gl_FragColor = vec4(sum, gl_FragCoord.xy / 64., 1);
}";
const CLEAN: &str = "precision mediump float;\nvoid main() { gl_FragColor = vec4(1.0); }";
/// Only `far` holds more than a half float can tell apart.
const STRIPES: &str = "precision highp float; uniform float time; varying vec2 surfacePosition;
void main() {
    mediump float shade = 0.5 + time;
    mediump float far = surfacePosition.x + 3000.; // </pre><script>
    gl_FragColor = vec4(fract(far), shade, 0, 1);
}";

fn holding(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    files.iter().for_each(|(name, text)| sandbox.write(name, text));
    sandbox
}

#[test]
fn findings_have_a_line_a_gpu_and_a_cure_and_need_no_gpu() {
    let sandbox = holding(&[("old.frag", OLD), ("clean.frag", CLEAN)]);
    let check = |files| finish(&mut sandbox.on_faulty_driver(&[("NO_GPU", "1")], files));
    check("check clean.frag").expect(0, &["0 errors, 0 warnings"]);
    let brief = check("check old.frag").expect(1, &["`run` mends 4 more by itself"]).stdout;
    assert!(brief.starts_with("old.frag fits") && !brief.contains("error:"), "{brief}");
    check("check old.frag clean.frag --mended")
        .expect(1, &["old.frag:2:7: error", "affects: Mesa", "cure: "]);

    let json = check("check old.frag clean.frag --json").expect(1, &[]).json();
    let kinds = json["shaders"][0]["findings"].as_array().unwrap().iter().map(|it| &it["kind"]);
    let expected = ["missing-precision", "global-initialiser", "missing-function", "uninitialised"];
    assert_eq!(Vec::from_iter(kinds), expected);
    assert_eq!((&json["format"], &json["shaders"][1]["file"]), (&1.into(), &"clean.frag".into()));
    check("check clean.frag gone.frag").expect(2, &["gone.frag: No such file"]);
}

#[test]
fn every_shader_of_a_lua_file_is_checked() {
    let lua = format!("a = [[{CLEAN}]]\nb = [[void main() {{ gl_FragColor = slip; }}]]");
    let sandbox = holding(&[("a.lua", &lua), ("many.lua", &format!("[[{CLEAN}]]").repeat(257))]);
    sandbox.run("check a.lua").expect(1, &["a.lua:3:36", "a.lua --scene 2: 1 error"]);
    sandbox.run("check a.lua --scene 1").expect(0, &[]);
    sandbox.run("check a.lua --emit out.frag").expect(2, &["one shader, not 2"]);
    sandbox.run("check many.lua").expect(1, &["more than 256 shaders"]);
}

#[test]
fn an_emitted_shader_is_es_100_and_draws_the_same() {
    let sandbox = holding(&[("old.frag", OLD)]);
    let draw = |file: &str| {
        sandbox.run(&format!("run {file} --size 64x64 --time 1 --out a.png")).expect(0, &[]);
        sandbox.picture("a.png")
    };
    for option in ["", "--emulate minimum"] {
        let command =
            format!("check old.frag --size 8x8 --emit new.frag --emit-vertex new.vert {option}");
        sandbox.run(&command).expect(1, &[]);
        let files = ["new.vert", "new.frag"].map(|name| sandbox.path(name));
        finish(Command::new("glslangValidator").arg("-l").args(files)).expect(0, &[]);
        sandbox.run("check new.frag").expect(0, &["0 errors"]);
        assert!(
            draw("new.frag") == draw(&format!("old.frag --path faithful {option}")),
            "{option}"
        );
    }
    sandbox.run("check old.frag --emit ./old.frag").expect(2, &["which this command reads"]);
    assert_eq!(std::fs::read_to_string(sandbox.path("old.frag")).unwrap(), OLD);
}

#[test]
fn emulation_names_the_line_that_does_the_harm() {
    let sandbox = holding(&[("a.frag", STRIPES), ("clean.frag", CLEAN)]);
    let check = |options: &str| sandbox.run(&format!("check --size 64x8 --emulate {options}"));
    let json = check("sgx543 a.frag --json").expect(1, &[]).json();
    let emulation = &json["shaders"][0]["emulation"];
    assert_eq!(
        (&emulation["changed"], &emulation["at_highp"]["changed"]),
        (&100.0.into(), &0.0.into())
    );
    let culprits = emulation["culprits"].as_array().unwrap().iter().map(|it| &it["name"]);
    assert_eq!(Vec::from_iter(culprits), ["far"]);

    check("mali400 a.frag --report out").expect(1, &["a.frag:4:19", "`far`", "highp cannot help"]);
    let page = std::fs::read_to_string(sandbox.path("out/index.html")).unwrap();
    assert!(page.contains("&lt;/pre&gt;&lt;script&gt;"));
    assert!(page.matches("data:image/png").count() >= 6);
    check("mali400 clean.frag").expect(0, &["no pixel changes", "one flat colour"]);
}

#[test]
fn an_overflow_inside_an_expression_is_laid_on_what_it_is_stored_in() {
    let rings = "precision mediump float; uniform vec2 resolution;
        void main() {
            float far = length(gl_FragCoord.xy - resolution / 2.);
            gl_FragColor = vec4(far / 400.);
        }";
    holding(&[("a.frag", rings)])
        .run("check a.frag --size 640x2 --emulate sgx543")
        .expect(1, &["a.frag:3:19: with only `far`", "With highp throughout, nothing changes"]);
}

#[test]
fn it_draws_the_way_that_a_shader_takes_on_a_board() {
    let shader = "void mainImage(out vec4 colour, vec2 pixel) {
        colour = vec4(HW_PERFORMANCE == 0 ? sin(iTime * 3.0) * 0.5 + 0.5 : 1.0);
    }";
    holding(&[("a.frag", shader)]).run("check a.frag --size 8x8").expect(0, &["[spoiled]"]);
}

#[test]
fn a_mistyped_option_is_refused_and_one_bad_shader_hides_no_other() {
    let with_gain = "uniform float gain; void main() { gl_FragColor = vec4(gain); }";
    let sandbox = holding(&[("a.frag", with_gain), ("b.frag", CLEAN)]);
    sandbox.run("check a.frag --set gian=1").expect(2, &["gian"]);
    sandbox.run("check a.frag --no-draw --timeout -1").expect(2, &["--timeout"]);
    sandbox.run("check . --no-draw --set gain=loud").expect(1, &["loud", "b.frag"]);
}
