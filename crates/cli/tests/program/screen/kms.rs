//! A screen with no desktop, on a real kernel.

use std::io::Write;

use retro_gles::compare::{Tolerance, measure};
use retro_gles::{Picture, Request, Size};
use retro_gles_cli::Kms;
use retro_gles_device::Screen;

use crate::support::board::{Board, SCREEN};
use crate::support::{Sandbox, draw, gpu, player};

/// Whether a screen holds the scene's headless pixels. The guest's llvmpipe has another processor,
/// so smooth scenes may round otherwise.
fn shows(demo: &str, scene: Option<&str>, frames: u32) -> impl Fn(&Picture) -> bool + use<> {
    let (size, scene) = (Some(Size::new(SCREEN.0, SCREEN.1)), scene.map(String::from));
    let request =
        Request { size, scene, frames: Some(frames), seed: Some(5), ..Request::new(demo) };
    let (expected, tolerance) = (draw(&gpu(), &request), Tolerance::of(&request.check().unwrap()));
    move |screen| measure(&expected, screen, &tolerance).is_ok_and(|distance| distance.passes())
}

/// A board with text on its first two consoles, and what the first looks like.
fn with_consoles() -> (Board, Picture) {
    let mut board = Board::boot();
    // Held open, as a login would hold them.
    board.run("exec 8<>/dev/tty1 9<>/dev/tty2; echo console one >&8; echo the second console >&9");
    let console = board.wait_to_show("console", |screen| {
        screen.dimensions() == SCREEN && screen.iter().any(|&level| level > 0)
    });
    board.run("settings=$(stty -g <&8)");
    (board, console)
}

#[track_caller]
fn assert_console_is_back(board: &mut Board, console: &Picture) {
    board.wait_to_show("console-again", |screen| screen == console);
    assert_eq!(board.run("[ $settings = $(stty -g <&8) ] && echo same"), "same");
}

const LIFE: &str = "$program run life --seed 5 --frames 3";

#[test]
#[ignore = "slow"]
fn every_demo_fills_the_screen_and_the_console_comes_back() {
    let (mut board, console) = with_consoles();
    // On a console, nothing need be said to get its screen.
    board.start("tty1", LIFE);
    board.wait_to_show("life", shows("life", None, 3));
    assert_eq!(board.run("[ $settings = $(stty -g <&8) ] || echo raw"), "raw");
    board.press("left");
    board.wait_to_show("life-state", shows("life", Some("state"), 1));
    for demo in ["labyrinth", "sdf", "origami", "landscape", "perlin_mesh"] {
        board.press("down");
        board.wait_to_show(demo, shows(demo, None, 1));
    }

    // On another console it shows nothing and reads nothing.
    let inputs = "ls -l /proc/$running/fd | grep -q /dev/input";
    board.wait_until(inputs);
    board.press("alt-f2");
    let is_text =
        |screen: &Picture| screen.pixels().all(|pixel| pixel[0] < 200) && *screen != console;
    board.wait_to_show("second-console", is_text);
    board.wait_until(&format!("! {inputs}"));
    board.press("alt-f1");
    board.wait_to_show("perlin_mesh-again", shows("perlin_mesh", None, 1));

    assert!(
        board.run("$program run sdf --display kms; echo status $?").contains("the screen is busy")
    );
    board.press("tab");
    board.wait_to_show("panel", |screen| screen[(4, 100)].0 == [27; 3]);
    board.press("esc");
    assert_eq!(board.finish().0, 0);
    assert_console_is_back(&mut board, &console);

    board.start("tty1", LIFE);
    board.wait_to_show("life", shows("life", None, 3));
    board.run("kill -TERM $running");
    assert_eq!(board.finish().0, 130);
    assert_console_is_back(&mut board, &console);

    board.start("tty1", "$program soak --display kms --seconds 100000");
    let is_colourful =
        |screen: &Picture| screen.pixels().any(|pixel| pixel[0].abs_diff(pixel[2]) > 100);
    board.wait_to_show("soak", is_colourful);
    board.run("kill -TERM $running");
    let (status, log) = board.finish();
    assert!(status == 130 && log.contains("right in"), "{log}");
    assert_console_is_back(&mut board, &console);

    let this = std::env::current_exe().unwrap();
    board.start(
        "tty1",
        &format!("env ON_BOARD=1 {} --ignored screen::kms::a_panic", this.display()),
    );
    let (status, log) = board.finish();
    assert!(status == 101 && log.contains("with a frame on the screen"), "{log}");
    assert_console_is_back(&mut board, &console);
}

#[test]
#[ignore = "run on the board, by the test above"]
fn a_panic() {
    if std::env::var_os("ON_BOARD").is_some() {
        let mut kms = Kms::open(&Default::default()).unwrap();
        let mut player =
            player(kms.gpu(), &Request { size: Some(Size::new(64, 48)), ..Request::new("sdf") });
        Screen::show(&mut kms, &mut player).unwrap();
        panic!("with a frame on the screen");
    }
}

#[test]
#[ignore = "slow"]
fn from_another_terminal_all_keys_and_the_pointer_work() {
    let (mut board, console) = with_consoles();
    assert!(board.run("$program device --list").contains("Virtual-1 (card0): 640x480@"));
    board.start("ttyS1", &format!("{LIFE} --display kms"));
    board.wait_to_show("life", shows("life", None, 3));
    board.remote.write_all(b".").unwrap();
    board.wait_to_show("life-by-ssh", shows("life", None, 4));
    board.press("dot");
    let before = board.wait_to_show("life-by-keyboard", shows("life", None, 5));

    for (place, down) in
        [((100, 200), false), ((100, 200), true), ((300, 200), true), ((300, 200), false)]
    {
        board.point(place, down);
    }
    let sown = |screen: &Picture| {
        let changed = screen.enumerate_pixels().filter(|&(x, y, pixel)| before[(x, y)] != *pixel);
        let changed: Vec<_> = changed.map(|(x, y, _)| (x, y)).collect();
        changed.len() > 1000
            && changed.iter().all(|(x, y)| (85..315).contains(x) && (185..215).contains(y))
    };
    board.wait_to_show("sown", sown);
    board.remote.write_all(b"\x1b").unwrap();
    assert_eq!(board.finish().0, 0);
    // Had the console heard the keyboard too, it would have echoed the dot.
    assert_console_is_back(&mut board, &console);

    let timed = board.run(
        "$program bench sdf --scene box --path fast --mode 800x600 --seconds 0.1 --json 2>log",
    );
    let timed: serde_json::Value = serde_json::from_str(&timed).unwrap();
    assert!(
        timed["results"][0]["size"] == "800x600" && timed["results"][0]["missed_flips"].is_u64(),
        "{timed}"
    );
    assert_console_is_back(&mut board, &console);

    let hide_gbm = "mount --bind /dev/null $(realpath /usr/lib/x86_64-linux-gnu/libgbm.so.1);";
    for (before, options, message) in [
        ("", "--connector HDMI-A-1", "no screen is connected to 'HDMI-A-1'"),
        ("", "--mode 123x45", "there is no mode 123x45"),
        (
            "cp $program copy; program=./copy; setpriv --reuid 65534 --clear-groups",
            "",
            "join the video group",
        ),
        (hide_gbm, "", "libgbm cannot be used"),
        ("echo off >/sys/class/drm/card0-Virtual-1/status;", "", "no screen is connected;"),
    ] {
        let said = board.run(&format!("{before} $program run sdf --display kms {options}"));
        assert!(said.contains(message), "{said}");
    }
}

#[test]
fn with_no_display_it_mentions_kms() {
    Sandbox::new().run("run sdf --size 8x8").expect(0, &["--display kms"]);
    Sandbox::new().run("run sdf --display window --mode 640x480").expect(2, &["for --display kms"]);
    for command in ["bench --mode 640x480", "soak --display kms"] {
        Sandbox::new().run(&format!("{command} --device 0")).expect(2, &["--device cannot"]);
    }
}
