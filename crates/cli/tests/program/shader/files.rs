//! Which files a user's shader reads, what its pragmas do, and what is said of the rest.

#![cfg(unix)]

use std::os::unix::fs::symlink;

use retro_gles::picture;
use serde_json::json;

use crate::shader::hosts::{
    BLUE, GREEN, RED, WHITE, corner_without, flat, painting, run_without, toy,
};
use crate::shader::passes::{export, input, tab};
use crate::support::Sandbox;

const SECRET: &str = "hunter2";
const CHANNEL: &str = "texture(iChannel0, p)";

/// An empty `download/`, beside a `private/` that is none of its business.
fn download() -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in ["download/lib", "private", "library"] {
        std::fs::create_dir_all(sandbox.path(folder)).unwrap();
    }
    for name in ["private/key", "private/key.h", "private/key.txt", "download/notes"] {
        sandbox.write(name, format!("{SECRET} {SECRET};"));
    }
    sandbox.write("private/p.png", picture::encode_png(&flat(RED)));
    sandbox
}

fn link(sandbox: &Sandbox, name: &str, target: &str) {
    symlink(sandbox.path(target), sandbox.path(name)).unwrap();
}

#[track_caller]
fn assert_refused_unread(sandbox: &Sandbox, name: &str, why: &str) {
    let ran = run_without(&[], sandbox, name).expect(2, &[why]);
    let checked = sandbox.run(&format!("check {name} --no-draw"));
    assert!(!format!("{ran:?}{checked:?}").contains(SECRET), "{ran:?}{checked:?}");
}

#[test]
fn an_include_outside_the_folder_must_be_a_shader_once_links_are_followed() {
    let sandbox = download();
    let including = |path: &str| {
        sandbox.write("download/a.frag", format!("#include \"{path}\"\n{}", toy("TINT")));
    };
    link(&sandbox, "download/out.glsl", "private/key");
    link(&sandbox, "download/in.glsl", "download/notes");
    link(&sandbox, "download/door", "private");
    sandbox.write("library/relay.glsl", "#include \"../private/key.h\"");
    for path in ["../private/key.h", "out.glsl", "in.glsl", "door/key.h", "../library/relay.glsl"] {
        including(path);
        assert_refused_unread(&sandbox, "download/a.frag", "cannot include");
    }
    sandbox.write("library/tint.glsl", "#define TINT 0, 1, 0, 1");
    sandbox.write("download/lib/tint.h", "#define TINT 0, 1, 0, 1");
    link(&sandbox, "download/linked.glsl", "library/tint.glsl");
    for path in ["../library/tint.glsl", "lib/tint.h", "linked.glsl"] {
        including(path);
        assert_eq!(corner_without(&[], &sandbox, "download/a.frag"), GREEN, "{path}");
    }
}

#[test]
fn a_shader_or_a_tab_that_links_to_another_kind_of_file_is_not_read() {
    let sandbox = download();
    link(&sandbox, "download/a.frag", "private/key");
    link(&sandbox, "download/b.txt", "private/key.txt");
    assert_refused_unread(&sandbox, "download/a.frag", "no shader");
    assert_refused_unread(&sandbox, "download/b.txt", "no shader");
    let ran = sandbox.run("check download --no-draw").expect(1, &["2 do not"]);
    assert!(!format!("{ran:?}").contains(SECRET), "{ran:?}");
    sandbox.write("download/image.glsl", toy("1"));
    link(&sandbox, "download/common.glsl", "private/key");
    assert_refused_unread(&sandbox, "download", "no shader");
}

#[test]
fn a_picture_comes_only_from_the_folder_from_media_or_from_set() {
    let sandbox = download();
    let showing = |path: &str| {
        sandbox.write("download/a.frag", format!("#pragma iChannel0 {path}\n{}", toy(CHANNEL)));
    };
    link(&sandbox, "download/0123.png", "private/p.png");
    link(&sandbox, "download/door", "private");
    for path in ["../private/p.png", "0123.png", "door/p.png", "lib/../../private/absent.png"] {
        showing(path);
        assert_refused_unread(&sandbox, "download/a.frag", "inside the shader's folder");
    }
    sandbox.write("a.json", export(&[tab("Image", 37, &toy(CHANNEL), &[input(0, "texture", 1)])]));
    assert_refused_unread(&sandbox, "a.json --media download", "inside the shader's folder");

    sandbox.write("download/lib/a b.png", picture::encode_png(&flat(BLUE)));
    showing("\"lib/a b.png\" nearest");
    assert_eq!(corner_without(&[], &sandbox, "download/a.frag"), BLUE);
    assert_eq!(corner_without(&[], &sandbox, "download/a.frag --set iChannel0=private/p.png"), RED);
}

#[test]
fn pragmas_obey_comments_and_conditions_and_count_in_common() {
    let sandbox = Sandbox::new();
    for pragmas in [
        "#pragma iChannel0 white\n/* not\n#pragma iChannel0 black\n*/",
        "#if 1\n#pragma iChannel0 white\n#else\n#pragma iChannel0 absent.png\n#endif",
        "# pragma iChannel0 /* why not */ white",
    ] {
        sandbox.write("a.frag", format!("{pragmas}\n{}", toy(CHANNEL)));
        assert_eq!(corner_without(&[], &sandbox, "a.frag"), WHITE, "{pragmas}");
    }
    std::fs::create_dir(sandbox.path("tabs")).unwrap();
    sandbox.write("tabs/common.glsl", "#pragma iChannel0 white\n#pragma iChannel1 white");
    let image = toy("texture(iChannel0, p).r, texture(iChannel1, p).r, 0, 1");
    sandbox.write("tabs/image.glsl", format!("#pragma iChannel1 black\n{image}"));
    assert_eq!(corner_without(&[], &sandbox, "tabs"), RED);
}

#[test]
fn another_players_directive_is_answered_with_ours() {
    let sandbox = Sandbox::new();
    for (theirs, ours) in [
        ("#pragma map iChannel1=image:wood.png", "`#pragma iChannel1 wood.png`"),
        ("#pragma use \"noise.glsl\"", "`#include \"noise.glsl\"`"),
        ("#iChannel2 \"file://wood.png\"", "`#pragma iChannel2 wood.png`"),
        ("#iChannel0 \"self\"", "`#pragma iChannel0 previous`"),
        ("#iChannel0 \"file://blur.glsl\"", "blur.glsl as buffer-a.glsl"),
    ] {
        sandbox.write("a.frag", format!("\n{theirs}\n{}", toy(CHANNEL)));
        run_without(&[], &sandbox, "a.frag").expect(2, &["a.frag:2:", ours]);
    }
}

#[test]
fn a_slip_is_reported_at_its_line_whatever_the_file_looks_like() {
    let sandbox = Sandbox::new();
    for start in ["#if defined(VERTEX)\n#endif", "// #pragma parameter\n// getFromColor"] {
        sandbox.write("a.frag", painting(start, "slip"));
        let ran = run_without(&[], &sandbox, "a.frag").expect(2, &["a.frag:3:", "`slip`"]);
        assert!(!ran.stderr.contains("not supported"), "{}", ran.stderr);
    }
}

#[test]
fn a_uniform_starts_with_its_initialiser() {
    let sandbox = Sandbox::new();
    let uniforms = "#version 120\nstruct S { float a; vec2 b; };
        uniform S s = S(1., vec2(2, 3)); uniform bool on = true; uniform float gain = .5 * 2.;";
    sandbox.write("a.frag", painting(uniforms, "on && s.b.y == 3., gain, 0, 1"));
    let ran = run_without(&[], &sandbox, "a.frag").expect(0, &[]);
    assert!(!ran.stderr.contains("nothing sets"), "{}", ran.stderr);
    assert_eq!(sandbox.picture("a.png")[(0, 0)].0, [255, 255, 0]);
    assert_eq!(corner_without(&[], &sandbox, "a.frag --set gain=0"), RED);
    sandbox
        .run("check a.frag --no-draw --emit e.frag")
        .expect(1, &["no initialiser for a uniform"]);
    let emitted = std::fs::read_to_string(sandbox.path("e.frag")).unwrap();
    assert!(emitted.contains("// gain starts as 1\n"), "{emitted}");
}

#[test]
fn tabs_are_found_in_any_spelling_and_every_other_file_is_named() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("all/tabs")).unwrap();
    sandbox.write(
        "all/tabs/IMAGE.frag",
        format!("#include \"used.glsl\"\n{}", toy("texture(iChannel1, p)")),
    );
    sandbox.write("all/tabs/used.glsl", "");
    for name in ["Buffer-B.glsl", "buffer_b.fs", "buffer-e.glsl", "blur.frag"] {
        sandbox.write(&format!("all/tabs/{name}"), toy("0, 0, 1, 1"));
    }
    let others = ["buffer_b.fs", "buffer-e.glsl", "blur.frag"];
    let ran = run_without(&[], &sandbox, "all/tabs").expect(0, &others);
    assert!(!ran.stderr.contains("used.glsl"), "{}", ran.stderr);
    assert_eq!(sandbox.picture("a.png")[(0, 0)].0, BLUE);
    sandbox.run("check all/tabs --no-draw").expect(1, &others);

    sandbox.write("all/a.shader", toy("1"));
    std::fs::create_dir(sandbox.path("all/empty")).unwrap();
    sandbox.run("check all --no-draw").expect(1, &["all/a.shader", "all/empty", "blur.frag"]);
    sandbox.run("run all --size 8x4").expect(0, &["all/a.shader", "all/empty", "blur.frag"]);

    // The file that was passed over may be why the rest fails.
    sandbox.write("all/tabs/IMAGE.frag", toy("from_common()"));
    sandbox.write("all/tabs/comon.glsl", "float from_common() { return 1.; }");
    run_without(&[], &sandbox, "all/tabs").expect(2, &["`from_common`", "comon.glsl"]);
}

#[test]
fn every_tab_of_an_export_is_read_or_named() {
    let sandbox = Sandbox::new();
    let tabs = [
        tab("Common", 0, "#define ONE 1", &[]),
        tab("Common", 0, "#define NONE 0", &[]),
        tab("Image", 37, &toy("ONE"), &[]),
        tab("Image", 37, &toy("NONE, ONE, NONE, ONE"), &[]),
        tab("Cubemap A", 41, "", &[]),
        tab("Novel", 1, "", &[]),
    ];
    sandbox.write("a.json", export(&tabs));
    let named = ["a.json[image]:1:1", "a.json[cubemap]", "a.json[novel]"];
    run_without(&[], &sandbox, "a.json").expect(0, &named);
    assert_eq!(sandbox.picture("a.png")[(0, 0)].0, GREEN);
    let findings = &sandbox.run("check a.json --no-draw --json").json()["shaders"][0]["findings"];
    let omissions = findings.as_array().unwrap().iter().filter(|it| it["kind"] == "passed-over");
    assert_eq!(omissions.count(), 3);
}

/// Shadertoy's player goes through the export's list, whatever the buffers' letters.
#[test]
fn an_exports_buffers_are_drawn_in_the_order_of_its_list() {
    let sandbox = Sandbox::new();
    let a = tab("Buffer A", 257, &toy("1"), &[]);
    let b = tab("Buffer B", 258, &toy(CHANNEL), &[input(0, "buffer", 257)]);
    let image = tab("Image", 37, &toy(CHANNEL), &[input(0, "buffer", 258)]);
    sandbox.write("ab.json", export(&[image.clone(), a.clone(), b.clone()]));
    sandbox.write("ba.json", export(&[image, b, a]));
    let drawn = ["ab.json --frames 1", "ba.json --frames 1", "ba.json --frames 2"];
    assert_eq!(drawn.map(|it| corner_without(&[], &sandbox, it)), [WHITE, [0; 3], WHITE]);
}

#[test]
fn an_srgb_channel_keeps_its_dark_tones() {
    let sandbox = Sandbox::new();
    let ramp =
        retro_gles::Picture::from_fn(8, 8, |x, _| [x as u8, 255 * (x as u8 % 2), 200].into());
    for face in ["", "_1", "_2", "_3", "_4", "_5"] {
        sandbox.write(&format!("0123{face}.png"), picture::encode_png(&ramp));
    }
    let draw = |kind, lookup: &str, lacking: &[&str]| {
        let mut channel = input(0, kind, 1);
        channel["sampler"] = json!({ "filter": "linear", "wrap": "clamp", "srgb": "true" });
        let code = format!("#define L {lookup}\n{}", toy("12.92 * L.r, L.gba"));
        sandbox.write("a.json", export(&[tab("Image", 37, &code, &[channel])]));
        run_without(lacking, &sandbox, "a.json --media .").expect(0, &[]);
        sandbox.picture("a.png")
    };
    for lacking in [&[][..], &["OES_texture_half_float_linear"]] {
        for (kind, lookup) in [
            ("texture", "texture(iChannel0, p / 8.)"),
            ("texture", "texelFetch(iChannel0, ivec2(p), 0)"),
            ("cubemap", "texture(iChannel0, vec3(p.x / 4. - 1., 0, 1))"),
        ] {
            let picture = draw(kind, lookup, lacking);
            let row = Vec::from_iter((0..8).map(|x| picture[(x, 0)][0]));
            assert_eq!(row, [0, 1, 2, 3, 4, 5, 6, 7], "{lookup} without {lacking:?}");
            assert_eq!(picture[(0, 0)][2], 147, "{lookup} without {lacking:?}");
        }
    }
    // Light is blended, and not its code, which would give 55.
    let between = draw("texture", "texture(iChannel0, vec2(0.5))", &[])[(0, 0)][1];
    assert!(between.abs_diff(128) <= 1, "{between}");
}
