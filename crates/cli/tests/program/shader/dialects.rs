//! Names, macros and modes of the hosts, what is said of inputs that get nothing, and folders.

use std::process::Command;

use crate::shader::hosts::{
    GREEN, RED, WHITE, assert_holds, corner_without, drawn, painting, run_without, toy,
};
use crate::support::{Sandbox, finish};

#[test]
fn common_spellings_are_fed_in_any_dialect() {
    let in_step = "distance(UV * vec2(8, 4), gl_FragCoord.xy) < 0.01";
    for (declarations, condition) in [
        (
            "uniform vec2 uResolution; uniform float uTime;",
            "uResolution == vec2(8, 4) && uTime == 3.",
        ),
        (
            "uniform vec2 iResolution; uniform float time;",
            "iResolution == vec2(8, 4) && time == 3.",
        ),
        (
            "uniform vec2 resolution; uniform float u_time;",
            "resolution.x == 8. && u_time == 3. && iTime == 3.",
        ),
        ("varying vec2 vUv;", &in_step.replace("UV", "vUv")),
        ("in vec2 v_uv;", &in_step.replace("UV", "v_uv")),
    ] {
        assert_holds(declarations, condition, "--time 3");
    }
}

#[test]
fn an_input_that_is_read_and_never_fed_is_named_by_run_and_by_check() {
    let sandbox = Sandbox::new();
    let declarations = "precision mediump float;\nuniform float gain, unread, u_time; uniform vec3 u_mouse; uniform sampler2D u_tex0;";
    sandbox
        .write("a.frag", painting(declarations, "texture2D(u_tex0, u_mouse.xy) * gain * u_time"));
    let said = [
        "a.frag:2:15",
        "nothing sets `gain`",
        "nothing sets `u_mouse`",
        "`u_tex0`, so it is black",
    ];
    let set = "--set gain=0 --set u_mouse=1,2,3 --set u_tex0=black";
    for command in ["run a.frag --size 8x4 --out a.png", "check a.frag"] {
        let ran = sandbox.run(command).expect(0, &said);
        assert_eq!((ran.stdout + &ran.stderr).matches("nothing sets").count(), 3);
        let ran = sandbox.run(&format!("{command} {set}")).expect(0, &[]);
        assert!(!(ran.stdout + &ran.stderr).contains("nothing sets"));
    }
    sandbox.write("a.frag", painting("varying vec3 vNormal;", "vNormal, 1"));
    run_without(&[], &sandbox, "a.frag").expect(0, &["no varying `vNormal`, so it is zero"]);
}

#[test]
fn macros_tell_the_truth() {
    assert_holds("", "__VERSION__ == 100", "");
    assert_holds("#version 300 es", "__VERSION__ == 300", "");
    assert_holds("", "__VERSION__ == 300 && HW_PERFORMANCE == 1 && iTime == 0.", "");
    let sandbox = Sandbox::new();
    sandbox.write("a.glsl", toy("HW_PERFORMANCE == 0"));
    finish(
        &mut sandbox
            .on_faulty_driver(&[("RENDERER", "Mali400")], "run a.glsl --size 8x4 --out a.png"),
    )
    .expect(0, &[]);
    assert_eq!(sandbox.picture("a.png")[(0, 0)].0, WHITE);
}

#[test]
fn a_guarded_extension_is_used_only_where_it_is_there_also_after_emit() {
    let sandbox = Sandbox::new();
    let guarded = "\n#ifdef GL_OES_standard_derivatives\ndFdx(gl_FragCoord.x), 0\n#else\n0, 1\n#endif\n, 0, 1";
    sandbox.write("a.frag", painting("precision mediump float;", guarded));
    sandbox.run("check a.frag --emit b.frag").expect(0, &["0 errors, 0 warnings"]);
    finish(Command::new("glslangValidator").arg(sandbox.path("b.frag"))).expect(0, &[]);
    for file in ["a.frag", "b.frag"] {
        assert_eq!(corner_without(&[], &sandbox, file), RED);
        assert_eq!(corner_without(&["OES_standard_derivatives"], &sandbox, file), GREEN);
    }
}

#[test]
fn loops_are_rewritten_for_a_driver_that_refuses_them() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.frag",
        "void main() { int n; while (n < 51) n++; gl_FragColor = vec4(n) / 255.; }",
    );
    finish(
        &mut sandbox
            .on_faulty_driver(&[("REWRITE", "while|refused")], "run a.frag --size 8x4 --out a.png"),
    )
    .expect(0, &[]);
    assert_eq!(sandbox.picture("a.png")[(0, 0)].0, [51; 3]);
}

#[test]
fn twigl_has_all_of_its_modes() {
    let sandbox = Sandbox::new();
    let green = "vec4(0, r.x == 8., 0, 1)";
    for text in [
        format!("uniform vec2 r; out vec4 o; void main() {{ o = {green}; }}"),
        format!("void main() {{ gl_FragColor = {green}; }}"),
        format!("void main() {{ o = {green}; }}"),
        format!("gl_FragColor = {green};"),
        format!("for (float i; i++ < 2.;) o += {green} / 2.; // the last line"),
        format!("vec4 hsv(float h, float s, float v) {{ return {green}; }} float PI; void main() {{ o = hsv(PI, 1., 1.); }}"),
        "uniform vec2 resolution, mouse; layout(location = 0) out vec4 outColor0; layout(location = 1) out vec4 outColor1;
        void main() { outColor0 = vec4(mouse.x, resolution.x == 8., 0, 1); outColor1 = vec4(1); }".into(),
    ] {
        assert_eq!(drawn(&sandbox, &text, "")[(0, 0)].0, GREEN, "{text}");
    }
}

#[test]
fn twigls_helpers_give_twigls_numbers() {
    let sandbox = Sandbox::new();
    // The noises' values were drawn by twigl's own functions.
    for (value, expected) in [
        ("vec4(hsv(.25, 1., .5), PI2)", "vec4(.25, .5, 0, 6.2832)"),
        (
            "vec4(rotate2D(PI / 2.) * vec2(1, 2), (rotate3D(PI / 2., vec3(2, 0, 0)) * vec3(1, 2, 3)).yz)",
            "vec4(-2, 1, -3, 2)",
        ),
        (
            "vec3(snoise2D(vec2(1.3, -7.9) + t), snoise3D(vec3(1.3, -7.9, 40.1) + t), snoise4D(vec4(1.3, -7.9, 40.1, .6) + t))",
            "vec3(-0.0122, 0.0069, 0.3613)",
        ),
    ] {
        assert_eq!(
            drawn(&sandbox, &format!("o += float(distance({value}, {expected}) < .001);"), "")
                [(0, 0)]
                .0,
            WHITE,
            "{value}"
        );
    }
}

#[test]
fn other_formats_are_refused_by_name_and_a_comment_is_no_lua() {
    let sandbox = Sandbox::new();
    for (text, name) in [
        ("/*{ \"INPUTS\": [] }*/ void main() { gl_FragColor = vec4(TIME); }", "an ISF"),
        (
            "#if defined(VERTEX)\nvoid main() {}\n#elif defined(FRAGMENT)\nvoid main() {}\n#endif",
            "a libretro",
        ),
        (
            "vec4 transition(vec2 p) { return mix(getFromColor(p), getToColor(p), progress); }",
            "a gl-transitions",
        ),
    ] {
        sandbox.write("a.frag", text);
        run_without(&[], &sandbox, "a.frag").expect(2, &[name, "not supported"]);
        sandbox.run("check a.frag").expect(1, &[name]);
    }
    assert_holds("/* a[i--] [[ main gl_FragColor ]] */", "1", "");
}

#[test]
fn check_sums_up_a_folder_and_run_goes_through_it() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("all/tabs")).unwrap();
    sandbox.write("all/a.frag", painting("precision mediump float;", "0, 1, 0, 1"));
    sandbox.write("all/b.json", "{");
    sandbox.write("all/c.glsl", toy("slip"));
    sandbox.write("all/notes.md", "no shader");
    sandbox.write("all/tabs/image.glsl", toy("tanh(9.), 0, 0, 1"));
    let summary = "pi3: 2 fit, 0 may, 2 do not";
    sandbox.run("check all").expect(1, &[summary, "all/c.glsl:1:47", "not a Shadertoy export"]);
    assert_eq!(sandbox.run("check all --json").json()["shaders"][3]["file"], "all/tabs");

    sandbox.run("run all --size 8x4").expect(0, &["skipping all/b.json", "skipping all/c.glsl"]);
    let saved = ["a-1.png", "tabs-1.png"]
        .map(|name| sandbox.picture(&format!("retro-gles-out/{name}"))[(0, 0)].0);
    assert_eq!(saved, [GREEN, RED]);
    sandbox.run("run all --out a.png").expect(2, &["a folder of them"]);
}
