//! Other boards' screens and kernels, played in the guest.

use image::imageops::rotate90;
use retro_gles::Picture;

use crate::support::board::Board;
use crate::support::{ROOT, draw, gpu, scene};

const BOX: &str = "$program run sdf --scene box --display kms";

fn upright(width: u32, height: u32) -> Picture {
    draw(&gpu(), &scene("sdf", "box", width, height))
}

/// The guest's processor rounds otherwise, and a screen may have fewer `levels`.
fn is_near(expected: &Picture, levels: u8) -> impl Fn(&Picture) -> bool {
    move |screen| {
        screen.dimensions() == expected.dimensions()
            && screen.iter().zip(expected.iter()).all(|(one, other)| one.abs_diff(*other) <= levels)
    }
}

/// Shows `expected`, quits, and returns what the program printed.
#[track_caller]
fn shown(board: &mut Board, name: &str, command: &str, expected: &Picture, levels: u8) -> String {
    board.start("tty1", command);
    board.wait_to_show(name, is_near(expected, levels));
    board.press("esc");
    let (status, log) = board.finish();
    assert_eq!(status, 0, "{log}");
    log
}

#[test]
#[ignore = "slow"]
fn a_portrait_panel_gets_an_upright_picture() {
    let options = "video=Virtual-1:480x640,panel_orientation=right_side_up";
    let mut board = Board::with_screen("virtio-gpu-pci,xres=480,yres=640", options);
    // It is lit from one side, so each way up looks different.
    let command = "$program run landscape --scene diffuse --display kms";
    let ball = |width, height| draw(&gpu(), &scene("landscape", "diffuse", width, height));
    shown(&mut board, "portrait", command, &rotate90(&ball(640, 480)), 8);
    shown(&mut board, "portrait-unturned", &format!("{command} --rotate 0"), &ball(480, 640), 8);
}

#[test]
#[ignore = "slow"]
fn a_4k_television_keeps_the_consoles_mode_and_gets_a_smaller_one_if_memory_runs_out() {
    let mut board =
        Board::with_screen("virtio-gpu-pci,xres=3840,yres=2160", "video=Virtual-1:1024x768");
    shown(&mut board, "4k-console", BOX, &upright(1024, 768), 2);
    board.start("tty1", &format!("$kernel small-memory {BOX} --mode 1920x1080"));
    let screen = board.wait_to_show("4k-smaller", |screen| {
        screen.width() <= 1280 && is_near(&upright(screen.width(), screen.height()), 2)(screen)
    });
    let log = board.run("cat log");
    assert!(log.contains("too little memory for 1920x1080") && screen.width() > 640, "{log}");
}

#[test]
#[ignore = "slow"]
fn a_beaglebone_gets_a_format_that_its_plane_takes() {
    let mut board = Board::with_screen("cirrus-vga", "video=640x480");
    shown(&mut board, "beaglebone", &format!("$kernel beaglebone {BOX}"), &upright(640, 480), 9);
}

#[test]
#[ignore = "slow"]
fn amlogics_composite_jack_an_old_kernel_and_a_user_outside_the_render_group() {
    let mut board = Board::with_screen("virtio-gpu-pci,xres=640,yres=480,max_outputs=2", "");
    let bench =
        "$kernel amlogic $program bench sdf --scene box --path fast --seconds 0.1 --display kms";
    assert!(board.run(bench).contains("showing on Composite-1"));
    board.run("echo on >/sys/class/drm/card0-Virtual-2/status");
    let said = board.run(bench);
    assert!(said.contains("showing on Virtual-2"), "{said}");
    board.run("echo off >/sys/class/drm/card0-Virtual-2/status");

    board.run("exec 8<>/dev/tty1 9<>/dev/tty2; echo the second console >&9; cp $program copy");
    board.run("program=./copy; chmod 666 /dev/dri/card0 /dev/tty1; chmod 600 /dev/dri/renderD128");
    board.start("tty1", &format!("setpriv --reuid 65534 --clear-groups $kernel before-5.8 {BOX}"));
    let expected = upright(640, 480);
    for _ in 0..2 {
        board.wait_to_show("old-kernel", is_near(&expected, 2));
        board.press("alt-f2");
        board.wait_to_show("old-kernel-away", |screen| screen.pixels().all(|it| it[0] == it[2]));
        board.press("alt-f1");
    }
    board.wait_to_show("old-kernel", is_near(&expected, 2));
    assert!(board.run("cat log").contains("join the render group"));
}

#[test]
#[ignore = "slow"]
fn the_units_tour_outlives_bad_shaders_a_boot_splash_and_a_monitor_that_comes_and_goes() {
    let unit = std::fs::read_to_string(format!("{ROOT}/packaging/retro-gles.service")).unwrap();
    let value = |key: &str| unit.lines().find_map(|line| line.strip_prefix(key)).unwrap();
    let mut board = Board::boot();
    let add = |board: &mut Board, name: &str, body: &str| {
        board.run(&format!(
            "mkdir -p wall; echo 'uniform float one; void main() {{ {body} }}' >wall/{name}.frag"
        ));
    };
    let endless = "float sum = 0.; for (float i = 0.; i < 6e4; i++) for (float j = 0.; j < 6e4; j++) \
        sum += sin(sum + one + gl_FragCoord.x); gl_FragColor = vec4(sum);";
    for (name, body) in [("a", "gl_FragColor = vec4(1, 0, 0, 1);"), ("b", "slip"), ("c", endless)] {
        add(&mut board, name, body);
    }
    let is_all = |colour: [u8; 3]| move |screen: &Picture| screen.pixels().all(|it| it.0 == colour);
    let plug = |board: &mut Board, state| {
        board.run(&format!("echo {state} >/sys/class/drm/card0-Virtual-1/status"))
    };

    plug(&mut board, "off");
    board.run("sleep 9999 <>/dev/dri/card0 & splash=$!");
    board.run("export TMPDIR=/run SHADERS=wall TURN=3 OPTIONS='--timeout 40'");
    let command = value("ExecStart=").replace("/usr/bin/retro-gles", "$program");
    board.start("null", &command);
    board.wait_until("grep -q 'waiting, since no screen is connected' log");
    plug(&mut board, "detect");
    board.wait_until("grep -q 'waiting, since the screen is busy' log");
    board.run("kill $splash");
    board.wait_to_show("late-monitor", is_all([255, 0, 0]));
    board.wait_until("grep -q 'skipping wall/c.frag: timed out' log");

    board.wait_to_show("after-the-endless-shader", is_all([255, 0, 0]));
    plug(&mut board, "off");
    board.wait_until("[ $(grep -c 'waiting, since no screen' log) = 2 ]");
    add(&mut board, "d", "gl_FragColor = vec4(0, 0, 1, 1);");
    board.run("rm wall/a.frag");
    plug(&mut board, "detect");
    board.wait_to_show("plugged-in-again", is_all([0, 0, 255]));

    board.run("kill -TERM $running");
    let (status, log) = board.finish();
    assert_eq!(status.to_string(), value("SuccessExitStatus="), "{log}");
    assert_eq!(
        ["b", "c"].map(|it| log.matches(&format!("skipping wall/{it}")).count()),
        [1, 1],
        "{log}"
    );
}
