//! The examples, as `scripts/test` has built them.

use std::path::Path;
use std::process::Command;

use retro_gles::{Grid, Picture, Request, Size, picture};
use tempfile::TempDir;

use crate::support::desktop::Desktop;
use crate::support::{Ran, draw, finish, gpu, player, scene, wait_for};

fn example(name: &str) -> Command {
    let examples = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("debug").join("examples");
    let mut command = Command::new(examples.join(name));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

fn run_in(folder: &TempDir, name: &str, options: &str) -> Ran {
    finish(example(name).args(options.split_whitespace()).current_dir(folder))
}

fn saved(folder: &TempDir, name: &str) -> Picture {
    picture::decode(name, &std::fs::read(folder.path().join(name)).unwrap()).unwrap()
}

#[test]
fn each_teaches_its_lesson_and_draws_what_the_library_draws() {
    let (folder, gpu) = (TempDir::new().unwrap(), gpu());
    let sized = |demo, frames| Request {
        size: Some(Size::new(90, 70)),
        frames: Some(frames),
        ..Request::new(demo)
    };
    let of = |scene: &str, request| Request { scene: Some(scene.into()), ..request };
    for (request, lesson) in [
        (Request { scale: Some(2.0), ..sized("life", 9) }, "live cells, and keeps the rule"),
        (of("torus", sized("life", 2)), "generation 2"),
        (sized("labyrinth", 30), "frame 30: "),
        (of("tunable", sized("labyrinth", 120)).with("rad2", 6), "frame 120: "),
        (of("box", sized("sdf", 1)).with("coloring", "plain"), "would change"),
        (Request { time: Some(2.0), ..sized("origami", 31) }, "at 2.5 s"),
        (sized("landscape", 1), "against the faithful path: "),
        (sized("perlin_mesh", 5), "turn=-30"),
    ] {
        let options = request.options().into_iter().map(|(name, it)| format!("--{name} {it} "));
        let options = String::from_iter(options) + "--out a.png";
        run_in(&folder, &request.demo, &options).expect(0, &[lesson]);
        assert!(saved(&folder, "a.png") == draw(&gpu, &request), "{options}");
    }
}

#[test]
fn an_example_opens_a_window_that_takes_the_keys() {
    let desktop =
        Desktop::showing(example("sdf").args(["--size", "120x90", "--scene", "box"]), 1.0);
    desktop.wait_to_show(&draw(&gpu(), &scene("sdf", "box", 120, 90)));
    desktop.press("c");
    desktop.quit().expect(0, &["retro-gles run sdf --scene box"]);
}

#[test]
fn an_example_points_to_the_program_for_the_rest_and_loses_no_file() {
    let folder = TempDir::new().unwrap();
    for options in ["--tour 5", "--out film.gif"] {
        run_in(&folder, "life", options).expect(2, &["cargo run --release -- run DEMO"]);
    }
    run_in(&folder, "life", "--size 20x20").expect(0, &["retro-gles-out/life-fire.png"]);
    let options = "--set start=retro-gles-out/life-fire.png --out ./retro-gles-out/life-fire.png";
    run_in(&folder, "life", options).expect(2, &["also an input"]);
}

#[test]
fn a_demo_of_ones_own_steps_and_takes_its_parameter() {
    let folder = TempDir::new().unwrap();
    let lit = |options: &str| {
        run_in(&folder, "own_demo", &format!("--size 80x60 {options} --out a.png")).expect(0, &[]);
        saved(&folder, "a.png").pixels().filter(|pixel| pixel[0] > 0).count()
    };
    let counts = ["--frames 1", "--frames 60 --set fade=0.6", "--frames 60"].map(lit);
    assert!(0 < counts[0] && counts[0] < counts[1] && counts[1] < counts[2], "{counts:?}");
    run_in(&folder, "own_demo", "--set fade=2").expect(2, &["fade"]);
}

#[test]
fn life_in_bare_glow_has_the_ports_cells_at_both_scales() {
    for scale in [1, 2] {
        let pixels = Size::new(640 * scale, 480 * scale);
        let mut random = fastrand::Rng::with_seed(1);
        let soup = Grid::from_fn(pixels, |_, _| [0, 255 * u8::from(random.f32() < 0.35), 0, 255]);
        let request = Request { scale: Some(scale.into()), ..scene("life", "fire", 640, 480) };
        let mut port = player(&gpu(), &Request { path: "faithful".parse().unwrap(), ..request });
        port.restore(&soup).unwrap();
        port.advance(25).unwrap();

        let desktop = Desktop::showing(example("bare_life").arg("25"), scale.into());
        desktop.wait_to_show(&port.picture().unwrap());
        desktop.quit().expect(0, &[]);
    }
}

#[test]
fn a_demo_draws_in_a_programs_own_context_beside_its_own_drawing() {
    let desktop = Desktop::showing(&mut example("own_window"), 1.0);
    wait_for("walls and the bar", || {
        let screen = desktop.screenshot((800, 600));
        screen[(20, 598)].0 == [255; 3]
            && screen.pixels().filter(|it| it[0] == 255 && it[2] == 0).count() > 200
    });
    desktop.quit().expect(0, &[]);
}
