//! Old, small and broken drivers, played by `support/faulty_egl.c`.

use retro_gles::settings::Precision;
use retro_gles::{Request, demos};

use crate::support::{Ran, Sandbox, draw, finish, gpu, scene};

const MAZE: &str = "run labyrinth --size 120x90 --frames 40 --out a.png";

fn draws_the_maze(faults: &[(&str, &str)]) -> Ran {
    let sandbox = Sandbox::new();
    let ran = finish(&mut sandbox.on_faulty_driver(faults, MAZE)).expect(0, &[]);
    let request = Request { frames: Some(40), ..scene("labyrinth", "maze", 120, 90) };
    assert!(sandbox.picture("a.png") == draw(&gpu(), &request));
    ran
}

fn fails(faults: &[(&str, &str)], arguments: &str, status: i32, phrases: &[&str]) {
    let sandbox = Sandbox::new();
    finish(&mut sandbox.on_faulty_driver(faults, arguments)).expect(status, phrases);
    assert!(sandbox.list("").is_empty());
}

/// How often the program made each kind of call.
pub fn calls(faults: &[(&str, &str)], arguments: &str) -> serde_json::Value {
    finish(Sandbox::new().on_faulty_driver(faults, arguments).env("COUNT", "1"))
        .expect(0, &[])
        .calls()
}

#[test]
fn with_no_gpu_it_says_what_was_tried_and_the_cure() {
    fails(
        &[("NO_GPU", "1")],
        MAZE,
        3,
        &["EGL device 0", "the default display", "apt install libegl1"],
    );
}

#[test]
fn egl_1_4_gets_a_pbuffer_and_functions_from_libglesv2() {
    draws_the_maze(&[("EGL_1_4", "1"), ("RGB565", "1"), ("EGL_PLATFORM", "surfaceless")]);
}

#[test]
fn a_context_that_cannot_be_made_current_is_an_error() {
    // The first context is left while the search for a GPU opens another, and is then needed again.
    let opens_another = ("TWO_DEVICES", "1");
    draws_the_maze(&[opens_another]);
    fails(&[opens_another, ("NO_CURRENT", "3")], MAZE, 3, &["display"]);
}

#[test]
fn a_lost_context_starts_the_still_again() {
    draws_the_maze(&[("LOSE_CONTEXT", "30")]);
}

#[test]
fn without_highp_every_scene_is_drawn_or_refused_with_a_reason() {
    draws_the_maze(&[("NO_HIGHP", "1")]);
    let timed = finish(
        &mut Sandbox::new()
            .on_faulty_driver(&[("NO_HIGHP", "1")], "bench --size 32x20 --seconds 0.001 --json"),
    );
    let timed = timed.expect(0, &[]).json();
    for skipped in timed["skipped"].as_array().unwrap() {
        assert!(skipped["reason"].as_str().unwrap().contains("half floats"), "{skipped}");
    }
    let fast =
        timed["results"].as_array().unwrap().iter().filter(|result| result["path"] == "fast");
    assert_eq!(fast.count(), demos::scenes().len() - 1, "all but fbm-octaves");
}

#[test]
fn what_half_floats_cannot_draw_is_refused() {
    let gpu = gpu();
    for request in [
        scene("landscape", "fbm-octaves", 8, 8),
        scene("labyrinth", "maze", 8, 8).with("noise", "shader"),
    ] {
        let settings = Request { precision: Precision::Medium, ..request }.check().unwrap();
        let refusal = retro_gles::render(&gpu, &settings).unwrap_err();
        assert!(
            matches!(&refusal, retro_gles::Error::Unsupported(reason) if reason.contains("half floats"))
        );
    }
}

#[test]
fn a_size_past_the_devices_limit_names_the_limit() {
    fails(
        &[("MAX_TEXTURE", "2048")],
        "run life --size 1100x100 --scale 2 --out a.png",
        2,
        &["2200x200", "2048"],
    );
}

#[test]
fn a_silently_refused_shader_is_an_error_and_not_a_black_picture() {
    fails(&[("SKIP", "shades")], MAZE, 3, &["labyrinth/fast/grow.frag", "draws nothing"]);
    // Nor is a mesh that covers only a part of the picture taken on trust.
    let zoomed = "run perlin_mesh --set zoom=2 --size 40x30 --out a.png";
    fails(&[("SKIP", "shade")], zoomed, 3, &["perlin_mesh/fast/mesh.frag", "draws nothing"]);
}

#[test]
fn a_driver_that_draws_nothing_is_reported_as_that() {
    fails(&[("BLANK", "1")], MAZE, 3, &["accepts every call but draws nothing"]);
}

#[test]
fn on_hardware_a_long_draw_is_split_and_gives_the_same_picture() {
    let arguments = "run labyrinth --path faithful --frames 2 --out a.png";
    let draws = |faults| calls(faults, arguments)["draws"].as_u64().unwrap();
    assert!(draws(&[("RENDERER", "Mali400")]) >= draws(&[]) + 4);
    let [whole, split] = [&[][..], &[("RENDERER", "Mali400")]].map(|faults| {
        let sandbox = Sandbox::new();
        finish(&mut sandbox.on_faulty_driver(faults, arguments)).expect(0, &[]);
        sandbox.picture("a.png")
    });
    assert!(whole == split);
}

#[test]
fn a_vendors_gpu_that_is_in_no_list_of_devices_comes_before_software() {
    let sandbox = Sandbox::new();
    let device = |faults: &[_], arguments| finish(&mut sandbox.on_faulty_driver(faults, arguments));
    device(&[("VENDOR_EGL", "1")], "device --only cull").expect(0, &["Mali-400 MP"]);
    device(&[("VENDOR_EGL", "1")], "device --list").expect(0, &["0: ", "1: Mali-400 MP"]);
    // Mesa's own default display is the software renderer over again.
    let listed = device(&[("EGL_PLATFORM", "surfaceless")], "device --list").expect(0, &["0: "]);
    assert!(!listed.stdout.contains("1: "), "{}", listed.stdout);
}
