//! Users' shaders of several passes: Shadertoy's, glslViewer's and twigl's.

use retro_gles::{Player, Request, Size, picture};
use serde_json::{Value, json};

use crate::shader::hosts::{
    BLUE, GREEN, RED, WHITE, corner_without, drawn, flat, painting, quarters, run_without, toy,
};
use crate::support::desktop::Desktop;
use crate::support::{Sandbox, finish, gpu};

const FLOATS: &str = "OES_texture_float";
const HALVES: &str = "OES_texture_half_float";

pub fn input(channel: u8, kind: &str, id: u32) -> Value {
    json!({ "channel": channel, "ctype": kind, "id": id, "src": "/media/a/0123.png",
        "sampler": { "filter": "linear", "wrap": "clamp", "vflip": "true", "srgb": "false" } })
}

pub fn tab(name: &str, id: u32, code: &str, inputs: &[Value]) -> Value {
    let kind = name.split(' ').next().unwrap().to_lowercase();
    json!({ "name": name, "type": kind, "code": code, "inputs": inputs, "outputs": [{ "id": id }] })
}

pub fn export(tabs: &[Value]) -> String {
    json!({ "Shader": { "ver": "0.1", "renderpass": tabs } }).to_string()
}

/// A counts in steps that no half holds, and copies B's last frame. B copies this frame's A.
fn counting(image: &str) -> String {
    let both = [input(0, "buffer", 257), input(1, "buffer", 258)];
    export(&[
        tab("Image", 37, &toy(image), &both),
        tab("Buffer A", 257, &toy("AT(iChannel0).x - 4097., AT(iChannel1).x, 0, 0"), &both),
        tab(
            "Common",
            0,
            "vec4 at(sampler2D s) { return texelFetch(s, ivec2(1), 0); }\n#define AT(s) at(s)",
            &[],
        ),
        tab("Buffer B", 258, &toy("AT(iChannel0).x"), &both[..1]),
    ])
}

const AFTER_THREE: &str = "AT(iChannel0).xy == vec2(-12291, -8194) && AT(iChannel1).w == -12291.";

#[test]
fn an_exports_buffers_hold_floats_and_are_drawn_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write("a.json", counting(AFTER_THREE));
    assert_eq!(corner_without(&[], &sandbox, "a.json --frames 3"), WHITE);
    assert_eq!(corner_without(&[], &sandbox, "a.json --frames 2"), [0; 3]);
    sandbox.run("run a.json --size 8x4 --frames 4 --out f%d.png").expect(0, &[]);
    let films = sandbox.list("").into_iter().filter(|name| name.starts_with('f'));
    assert_eq!(Vec::from_iter(films.map(|name| sandbox.picture(&name)[(0, 0)][0])), [0, 0, 255, 0]);
    sandbox.run("bench a.json --size 8x8 --seconds 0.01").expect(0, &["a.json"]);
}

#[test]
fn the_editors_and_an_accounts_exports_are_read_too() {
    let sandbox = Sandbox::new();
    let one = |colour| {
        let input = json!({ "channel": 2, "type": "buffer", "id": "4dXGR8", "filepath": "/media/previz/buffer00.png" });
        json!({ "renderpass": [
            { "type": "image", "code": toy("texture(iChannel2, vec2(0))"), "inputs": [input] },
            { "type": "buffer", "name": "Buf A", "code": toy(colour), "outputs": [{ "id": "4dXGR8" }] },
        ] })
    };
    sandbox.write("saved", format!("\u{feff}{:#}", one("1, 0, 0, 0")).replace('\n', "\r\n"));
    assert_eq!(corner_without(&[], &sandbox, "saved"), RED);
    sandbox.write("all.json", json!({ "shaders": [one("1"), one("0, 1, 0, 0")] }).to_string());
    assert_eq!(corner_without(&[], &sandbox, "all.json --scene 2"), GREEN);
    sandbox.write("bad.json", r#"{"Error": "Shader not found"}"#);
    sandbox.run("run bad.json --out a.png").expect(2, &["not a Shadertoy export", "renderpass"]);
    sandbox.write(
        "bad.json",
        export(&[tab("Image", 1, &toy("1"), &[]), tab("Buffer B", 2, "\n slip", &[])]),
    );
    sandbox.run("run bad.json --out a.png").expect(2, &["bad.json[buffer-b]:2:2"]);
}

#[test]
fn a_gpu_without_floats_gets_halves_or_is_told_why_not() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.json",
        counting("AT(iChannel0).x == -4097., AT(iChannel0).x == -4096., AT(iChannel0).x == 0., 1"),
    );
    assert_eq!(corner_without(&[], &sandbox, "a.json"), RED);
    assert_eq!(corner_without(&[FLOATS], &sandbox, "a.json"), GREEN);
    run_without(&[FLOATS, HALVES], &sandbox, "a.json")
        .expect(3, &["GL_OES_texture_half_float", "buffer-format=bytes"]);
    assert_eq!(
        corner_without(&[FLOATS, HALVES], &sandbox, "a.json --set buffer-format=bytes"),
        BLUE
    );
}

#[test]
fn a_buffer_is_filtered_and_fetched_exactly_whatever_the_gpu_filters() {
    let sandbox = Sandbox::new();
    // The infinity would spoil its neighbours under any filter.
    let stripes = toy("p.x < 1. ? 1. / iTime : floor(p.x) * 1000., 0, 0, 0");
    let reads = "texelFetch(iChannel0, ivec2(1), 0).x == 1000., abs(texture(iChannel0, vec2(3.25 / 8.)).x - 2750.) < 9., \
        texelFetch(iChannel0, ivec2(8, 0), 0) == vec4(0) && textureSize(iChannel0, 0) == ivec2(8, 4), 1";
    sandbox.write(
        "a.json",
        export(&[
            tab("Image", 1, &toy(reads), &[input(0, "buffer", 2)]),
            tab("Buffer A", 2, &stripes, &[]),
        ]),
    );
    for lacking in [&[][..], &["OES_texture_float_linear"]] {
        assert_eq!(corner_without(lacking, &sandbox, "a.json"), WHITE, "{lacking:?}");
    }
}

#[test]
fn media_come_from_a_folder_or_get_a_stand_in_as_sound_and_video_do() {
    let sandbox = Sandbox::new();
    let with = |kind, flips: bool| {
        let mut input = input(1, kind, 5);
        input["sampler"] =
            json!({ "filter": "nearest", "wrap": "repeat", "vflip": flips.to_string() });
        let image = tab("Image", 1, &toy("texture(iChannel1, p / iResolution.xy - 3.)"), &[input]);
        sandbox.write("a.json", export(&[image, tab("Sound", 2, "vec2 mainSound(", &[])]));
    };
    with("texture", true);
    run_without(&[], &sandbox, "a.json")
        .expect(0, &["0123.png is missing, so `iChannel1` shows `stone`", "a.json[sound]"]);
    sandbox.run("check a.json").expect(1, &["[missing-media]", "[silent]"]);
    std::fs::create_dir(sandbox.path("media")).unwrap();
    sandbox.write("media/0123.png", picture::encode_png(&quarters(2, 2)));
    run_without(&[], &sandbox, "a.json --media media").expect(0, &[]);
    assert!(sandbox.picture("a.png") == quarters(8, 4));
    sandbox.run("run a.json --media media --out media/0123.png").expect(2, &["0123.png"]);
    with("texture", false);
    assert_eq!(corner_without(&[], &sandbox, "a.json --media media"), BLUE);
    for kind in ["video", "webcam"] {
        with(kind, true);
        run_without(&[], &sandbox, "a.json")
            .expect(0, &["no video is played, so `iChannel1` shows `sky`"]);
    }
    for flips in [true, false] {
        with("music", flips);
        run_without(&[], &sandbox, "a.json").expect(0, &["`iChannel1` shows `silence`"]);
        let (wave, spectrum) = (sandbox.picture("a.png")[(0, 0)], sandbox.picture("a.png")[(0, 3)]);
        assert_eq!([wave[0], spectrum[0]], [128, 0]);
    }
    with("volume", true);
    run_without(&[], &sandbox, "a.json")
        .expect(2, &["`iChannel1` reads a 3D texture, which is not supported"]);
    sandbox.run("check a.json").expect(1, &["[unsupported-input]"]);
    assert_eq!(corner_without(&[], &sandbox, "a.json --set iChannel1=white"), WHITE);
}

fn folder_of_tabs(sandbox: &Sandbox) {
    std::fs::create_dir(sandbox.path("toy")).unwrap();
    sandbox.write("toy/common.glsl", "const float STEP = 0.2;");
    sandbox.write("toy/Buffer B.glsl", toy("texture(iChannel1, vec2(0)) + STEP"));
    sandbox.write(
        "toy/image.glsl",
        format!("#pragma iChannel3 buffer-b nearest\n{}", toy("texture(iChannel3, vec2(0))")),
    );
}

#[test]
fn a_folder_of_tabs_is_one_shader() {
    let sandbox = Sandbox::new();
    folder_of_tabs(&sandbox);
    assert_eq!(corner_without(&[], &sandbox, "toy --frames 3"), [153; 3]);
    assert_eq!(
        corner_without(&[], &sandbox, "toy --frames 3 --set buffer-b.iChannel1=clear"),
        [51; 3]
    );

    sandbox.run("check toy --emit out.frag").expect(1, &["wrote out-buffer-b.frag"]);
    let files = ["out.frag", "out-buffer-b.frag"].map(|name| sandbox.path(name));
    finish(std::process::Command::new("glslangValidator").args(&files)).expect(0, &[]);
    assert!(
        std::fs::read_to_string(&files[0])
            .unwrap()
            .contains("// iChannel3 reads buffer-b: nearest, clamp")
    );

    run_without(&[], &sandbox, "toy --set iChannel3=buffer-a")
        .expect(2, &["a buffer that has no tab"]);
    sandbox.write("toy/image.glsl", "\n#pragma iChannel0 buffer-c");
    sandbox.run("run toy --out a.png").expect(2, &["toy/image.glsl:2", "buffer-c"]);
}

#[test]
fn saving_any_tab_reloads_it_and_the_buffers_carry_on() {
    let sandbox = Sandbox::new();
    folder_of_tabs(&sandbox);
    let desktop = Desktop::bare(&mut sandbox.command("run toy --size 200x100 --frames 2"), 1.0);
    desktop.wait_to_show(&flat([102; 3]));
    sandbox.write(
        "toy/common.glsl",
        "const float STEP = -0.4;\n#define texture(s, p) 2.5 * texture(s, p)",
    );
    desktop.wait_to_show(&flat(WHITE));
}

#[test]
fn the_keyboard_texture_has_held_pressed_and_toggled_keys() {
    let key = |row| format!("texelFetch(iChannel0, ivec2(65, {row}), 0).x");
    let text = toy(&format!("{}, {}, {}, 1", key(0), key(1), key(2)));
    let request = Request { size: Some(Size::new(1, 1)), ..Request::new("a.glsl") }
        .with("iChannel0", "keyboard");
    let settings = retro_gles_shader::settings(&request, &|_| Ok(text.clone().into())).unwrap();
    let mut player = Player::new(&gpu(), &settings).unwrap();
    for (event, expected) in [
        (Some(true), WHITE),
        (Some(true), [255, 0, 255]),
        (Some(false), BLUE),
        (None, BLUE),
        (Some(true), [255, 255, 0]),
    ] {
        assert!(event.is_none_or(|is_down| player.key(65, is_down)));
        player.step();
        assert_eq!(player.picture().unwrap()[(0, 0)].0, expected);
    }

    // Space would pause it, and the toggle would then never show.
    let sandbox = Sandbox::new();
    sandbox.write("a.glsl", text.replace("65", "32"));
    let desktop = Desktop::bare(
        &mut sandbox.command("run a.glsl --size 200x100 --set iChannel0=keyboard"),
        1.0,
    );
    desktop.press("space");
    desktop.wait_to_show(&flat(BLUE));
    desktop.press("ctrl+space");
    desktop.wait_to_idle();
    assert!(desktop.title().contains("paused"));
}

#[test]
fn glslviewers_macros_make_buffers_and_its_includes_are_read_once() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("lib")).unwrap();
    sandbox.write("lib/step.glsl", "#include \"../lib/size.glsl\"\nconst float STEP = 10.;");
    sandbox.write("lib/size.glsl", "uniform vec2 u_resolution;");
    let text = "#pragma include \"lib/step.glsl\"\n#include \"./lib/size.glsl\"
        #if 0\n#include \"gone.glsl\"\n#endif
        uniform sampler2D u_buffer0; // 0.5
        uniform sampler2D u_doubleBuffer0, u_scene;
        void main() {
        #if defined(BUFFER_0)
            gl_FragColor = vec4(u_resolution.x);
        #elif defined(DOUBLE_BUFFER_0)
            gl_FragColor = texture2D(u_doubleBuffer0, vec2(0.5)) + STEP * texture2D(u_buffer0, vec2(0.5));
        #elif defined(POSTPROCESSING)
            gl_FragColor = vec4(texture2D(u_scene, vec2(0.5)).grb, 1);
        #else
            gl_FragColor = vec4(texture2D(u_doubleBuffer0, vec2(0.5)).a == 120., 0, 0, 0.2);
        #endif
        }";
    assert_eq!(drawn(&sandbox, text, "--frames 3")[(0, 0)].0, [0, 51, 0]);
    sandbox.run("check a.frag --emit lib/size.glsl").expect(2, &["size.glsl"]);
    sandbox.write("a.frag", text.replace("// 0.5", "// 99999"));
    sandbox.run("run a.frag --out a.png").expect(2, &["pixels in all"]);
    sandbox.write("a.frag", text.replace("#if 0", "#if 1"));
    sandbox
        .run("run a.frag --out a.png")
        .expect(2, &["a.frag:4:2: cannot include gone.glsl", "No such file"]);
    sandbox.write(
        "a.frag",
        painting(
            "uniform float u_time; uniform sampler2D u_pyramid0;",
            "texture2D(u_pyramid0, vec2(0))",
        ),
    );
    sandbox.run("run a.frag --out a.png").expect(2, &["a convolution pyramid"]);
}

#[test]
fn glslviewers_pyramid_fills_what_is_transparent_from_its_edges() {
    let text = "uniform vec2 u_resolution; uniform sampler2D u_pyramid0;
        void main() {
            vec2 p = gl_FragCoord.xy / u_resolution;
        #ifdef PYRAMID_0
            gl_FragColor = p.x < 0.1 ? vec4(1, 0, 0, 1) : p.x > 0.9 ? vec4(0, 0, 1, 1) : vec4(0);
        #else
            gl_FragColor = texture2D(u_pyramid0, p);
        #endif
        }";
    let picture = drawn(&Sandbox::new(), text, "--scale 8");
    let [left, middle, right] = [2, 32, 61].map(|x| picture[(x, 16)].0);
    assert!(left[0] > 240 && right[2] > 240, "{left:?} {right:?}");
    // As glslViewer's own shader draws it.
    assert!(middle[0].abs_diff(76) < 3 && middle[2].abs_diff(179) < 3, "{middle:?}");
}

#[test]
fn twigl_keeps_floats_and_both_of_its_outputs() {
    let sandbox = Sandbox::new();
    assert_eq!(
        drawn(&sandbox, "o.g = texture(b, FC.xy / r).g + .001;", "--frames 200")[(0, 0)].0,
        [0, 51, 0]
    );
    let both = "vec2 p = FC.xy / r; o1 = texture(b1, p) + .2; o0 = vec4(texture(b1, p).r, texture(b0, p).r, 0, 1);";
    assert_eq!(drawn(&sandbox, both, "--frames 3")[(0, 0)].0, [102, 51, 0]);
}

#[test]
fn emulation_names_a_line_in_a_buffers_tab() {
    let sandbox = Sandbox::new();
    let buffer = "void mainImage(out vec4 c, vec2 p) {\n  float far = p.x / 64. + 3000.;\n  c = vec4(fract(far));\n}";
    let image = toy("texelFetch(iChannel0, ivec2(p), 0)");
    sandbox.write(
        "a.json",
        export(&[
            tab("Image", 1, &image, &[input(0, "buffer", 2)]),
            tab("Buffer A", 2, buffer, &[]),
        ]),
    );
    sandbox
        .run("check a.json --size 64x2 --emulate fp16 --precision medium")
        .expect(1, &["a.json[buffer-a]:2:9: with only `far`", "+ 3000."]);
}
