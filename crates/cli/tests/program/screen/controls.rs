//! The panel, the mouse and the keys that change controls, in a real window.

use retro_gles::{Picture, Request};

use crate::support::desktop::Desktop;
use crate::support::{Sandbox, draw, gpu, scene, wait_for};

/// The picture that the last command on standard output draws.
fn redrawn(sandbox: &Sandbox, stdout: &str) -> Picture {
    let command = stdout.lines().last().unwrap().strip_prefix("retro-gles ").unwrap();
    sandbox.run(&format!("{command} --out again.png")).expect(0, &[]);
    sandbox.picture("again.png")
}

#[cfg(feature = "panel")]
mod panel {
    use super::*;

    fn wait_for_panel(desktop: &Desktop, scale: u32) {
        let inside = (4 * scale, 100 * scale);
        wait_for("the panel", || desktop.screenshot((400, 400))[inside].0 == [27; 3]);
    }

    #[test]
    fn a_click_on_a_slider_changes_the_picture_which_is_saved_without_the_panel() {
        for scale in [1, 2] {
            let (gpu, sandbox) = (gpu(), Sandbox::new());
            let desktop =
                Desktop::showing(&mut sandbox.command("run sdf --size 500x400"), scale.into());
            wait_for_panel(&desktop, scale);
            // The far left of `offset`.
            desktop.act(&format!("mousemove {} {} click 1", 81 * scale, 123 * scale));
            let sdf = Request { scale: Some(scale.into()), ..scene("sdf", "misterio", 500, 400) };
            let expected = draw(&gpu, &sdf.with("offset", -1));
            let beside_panel = |picture: &Picture| {
                let right = picture.enumerate_pixels().filter(|(x, ..)| *x > 320 * scale);
                Vec::from_iter(right.map(|(.., pixel)| *pixel))
            };
            wait_for("the change", || {
                beside_panel(&desktop.screenshot(expected.dimensions())) == beside_panel(&expected)
            });
            desktop.press("s c Tab");
            desktop.wait_to_show(&expected);
            let ran = desktop.quit().expect(0, &["offset=-1"]);
            assert!(sandbox.picture("retro-gles-out/sdf-misterio-1.png") == expected);
            assert!(redrawn(&sandbox, &ran.stdout) == expected);
        }
    }

    #[test]
    fn it_lies_beside_a_wide_picture_and_esc_closes_what_it_has_open() {
        let sandbox = Sandbox::new();
        let desktop = Desktop::showing(&mut sandbox.command("run sdf --size 600x400"), 1.0);
        let picture = draw(&gpu(), &scene("sdf", "misterio", 600, 400));
        desktop.wait_to_show(&picture);
        wait_for("the panel", || desktop.screenshot((900, 400))[(603, 100)].0 == [27; 3]);
        // The demo's menu, the keys and the listing.
        for opening in ["mousemove 720 16 click 1 mousemove 890 395", "key h", "key l"] {
            let below_menu = || desktop.screenshot((900, 300)).into_raw().split_off(3 * 900 * 40);
            desktop.wait_to_idle();
            let closed = below_menu();
            desktop.act(opening);
            wait_for("it to open", || below_menu() != closed);
            desktop.press("Escape");
            wait_for("it to close", || below_menu() == closed);
        }
        desktop.press("Tab");
        wait_for("the narrower window", || {
            desktop.act("getwindowgeometry WINDOW").contains("600x400")
        });
        desktop.wait_to_show(&picture);
        desktop.quit().expect(0, &[]);
    }

    #[test]
    fn a_files_name_can_be_typed_and_neither_keys_nor_clicks_reach_the_scene() {
        let sandbox = Sandbox::new();
        sandbox.write("rs.rle", "2o$2o!");
        let desktop =
            Desktop::showing(&mut sandbox.command("run life --size 500x400 --frames 2"), 1.0);
        wait_for_panel(&desktop, 1);
        let field = || {
            let screen = desktop.screenshot((300, 140));
            Vec::from_iter((80..280).map(|x| screen[(x, 123)]))
        };
        let unfocused = field();
        desktop.act("mousemove 150 123 click 1 mousemove 450 390");
        wait_for("the caret", || field() != unfocused);
        desktop.press("r s period r l e Return");
        wait_for("the block", || desktop.screenshot((500, 400))[(400, 200)].0 == [36, 45, 69]);
        wait_for("the restart", || desktop.title().contains("frame 1)"));
        desktop.press("c");
        let ran = desktop.quit().expect(0, &["start=rs.rle"]);
        assert!(!ran.stderr.contains("cannot repeat") && !ran.stdout.contains("--seed"), "{ran:?}");
        assert_eq!(sandbox.list(""), ["rs.rle"]);
    }

    #[test]
    fn it_costs_a_still_scene_nothing_and_survives_a_lost_context() {
        let sandbox = Sandbox::new();
        let faults = [("LOSE_CONTEXT", "12")];
        let arguments = "run life --size 500x400 --frames 30";
        let desktop = Desktop::showing(&mut sandbox.on_faulty_driver(&faults, arguments), 1.0);
        wait_for("the pause", || desktop.title().contains("frame 30"));
        wait_for_panel(&desktop, 1);
        desktop.act("mousemove 30 99");
        desktop.wait_to_idle();
        desktop.quit().expect(0, &["context was lost"]);
    }

    #[test]
    fn it_needs_no_32_bit_indices() {
        let sandbox = Sandbox::new();
        let mut program = sandbox.command("run sdf --size 300x200");
        program.env("MESA_GLES_VERSION_OVERRIDE", "2.0");
        program.env("MESA_EXTENSION_OVERRIDE", "-GL_OES_element_index_uint");
        let desktop = Desktop::showing(&mut program, 1.0);
        wait_for_panel(&desktop, 1);
        desktop.quit().expect(0, &[]);
    }
}

#[test]
fn keys_reach_every_control() {
    let sandbox = Sandbox::new();
    let desktop = Desktop::bare(&mut sandbox.command("run sdf --size 300x200"), 1.0);
    desktop.press("minus bracketright Next plus bracketright plus bracketright minus minus c");
    let request =
        scene("sdf", "misterio", 300, 200).with("coloring", "rainbow").with("offset", -0.09);
    let (path, precision) = ("faithful".parse().unwrap(), "high".parse().unwrap());
    let expected = draw(&gpu(), &Request { path, precision, ..request });
    desktop.wait_to_show(&expected);
    wait_for("the title", || desktop.title().contains("[precision=high]"));
    let ran = desktop.quit().expect(0, &["offset=-0.09\n", "path=faithful\n", "--path faithful"]);
    assert!(redrawn(&sandbox, &ran.stdout) == expected);
}

#[test]
fn dragging_in_life_sows_cells_under_the_mouse() {
    for scale in [1, 2] {
        let sandbox = Sandbox::new();
        let arguments = "run life --size 300x200 --set start=soup --set density=0 --frames 5";
        let desktop = Desktop::bare(&mut sandbox.command(arguments), scale.into());
        let size = (300 * scale, 200 * scale);
        wait_for("the pause", || desktop.title().contains("frame 5"));
        desktop.wait_to_show(&Picture::from_pixel(size.0, size.1, [36, 45, 69].into()));
        let [left, right, y] = [40, 200, 50].map(|points| points * scale);
        desktop.act(&format!("mousemove {left} {y} mousedown 1 mousemove {right} {y} mouseup 1"));
        let newborn = || {
            let screen = desktop.screenshot(size);
            let yellow = screen.enumerate_pixels().filter(|(.., pixel)| pixel.0 == [255, 255, 0]);
            Vec::from_iter(yellow.map(|(x, y, _)| (x / scale, y / scale)))
        };
        wait_for("the cells", || newborn().len() as u32 > 800 * scale * scale);
        assert!(newborn().iter().all(|(x, y)| (34..=206).contains(x) && (44..=56).contains(y)));
        desktop.press("c");
        desktop.quit().expect(0, &["--frames 5", "cannot repeat cells that were sown"]);
    }
}

#[test]
fn the_mouse_turns_and_zooms_the_mesh_and_the_printed_command_repeats_it() {
    let sandbox = Sandbox::new();
    let arguments = "run perlin_mesh --size 300x200 --frames 3 --seed 0";
    let desktop = Desktop::bare(&mut sandbox.command(arguments), 1.0);
    wait_for("the pause", || desktop.title().contains("frame 3"));
    desktop.act("mousemove 100 100 mousedown 1 mousemove 200 50 mouseup 1");
    let mesh = Request { frames: Some(3), ..scene("perlin_mesh", "mesh", 300, 200) };
    let turned = draw(&gpu(), &mesh.with("turn", -30).with("tilt", 60));
    desktop.wait_to_show(&turned);
    desktop.act("click 4");
    desktop.press("c");
    wait_for("the zoom", || desktop.screenshot((300, 200)) != turned);
    desktop.wait_to_idle();
    let shown = desktop.screenshot((300, 200));
    let ran = desktop.quit().expect(0, &["--seed 0", "zoom=1."]);
    assert!(redrawn(&sandbox, &ran.stdout) == shown);
}
