//! A window under a headless sway.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use retro_gles::{Picture, Request};

use crate::support::{Sandbox, draw, finish, gpu, scene, wait_for};

struct Sway {
    compositor: Child,
    home: Sandbox,
}

impl Sway {
    /// With one screen of scale 2, and this rule for the window's frame.
    fn start(border: &str) -> Self {
        let home = Sandbox::new();
        let rules = format!("floating enable, border {border}, move absolute position 0 0");
        home.write("config", format!("xwayland disable\noutput * mode 800x600 scale 2\nfor_window [app_id=retro-gles] {rules}\n"));
        std::fs::set_permissions(home.path(""), PermissionsExt::from_mode(0o777)).unwrap();
        let mut sway = Command::new("sway");
        sway.arg("--config").arg(home.path("config")).env("XDG_RUNTIME_DIR", home.path(""));
        sway.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman")]).stderr(Stdio::null());
        // It refuses to run as root.
        if finish(Command::new("id").arg("-u")).stdout.trim() == "0" {
            sway.uid(65534).gid(65534);
        }
        let sway = Self { compositor: sway.spawn().expect("sway is installed"), home };
        wait_for("the compositor", || sway.home.path("wayland-1").exists());
        sway
    }

    fn client<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("XDG_RUNTIME_DIR", self.home.path("")).env("WAYLAND_DISPLAY", "wayland-1")
    }

    fn open(&self, arguments: &str) -> Child {
        self.client(&mut self.home.command(arguments)).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn screenshot(&self) -> Picture {
        finish(self.client(Command::new("grim").arg(self.home.path("screen.png")))).expect(0, &[]);
        self.home.picture("screen.png")
    }

    /// Ends the compositor under `window`, which must say so without blaming the driver.
    fn go_away(self, window: Child) {
        drop(self);
        let ran = crate::support::outcome(window);
        assert!(ran.status == Some(3) && !ran.stderr.contains("apt"), "{ran:?}");
    }
}

impl Drop for Sway {
    fn drop(&mut self) {
        self.compositor.kill().and_then(|()| self.compositor.wait()).ok();
    }
}

/// The size of all that is not the black desktop.
fn extent(screen: &Picture) -> (u32, u32) {
    let lit = screen.enumerate_pixels().filter(|(.., pixel)| **pixel != screen[(799, 599)]);
    lit.fold((0, 0), |most, (x, y, _)| (most.0.max(x + 1), most.1.max(y + 1)))
}

#[test]
#[ignore = "slow"]
fn on_a_screen_of_scale_2_a_window_has_the_pixels_that_were_asked_for() {
    for (scale, pixels) in [("--scale 2", (240, 180)), ("", (240, 180)), ("--scale 1", (120, 90))] {
        let sway = Sway::start("none");
        let window = sway.open(&format!("run life --size 120x90 {scale}"));
        wait_for(&format!("a window of {pixels:?}"), || extent(&sway.screenshot()) == pixels);
        sway.go_away(window);
    }
}

#[test]
#[ignore = "slow"]
fn full_screen_shows_the_headless_pixels() {
    let sway = Sway::start("none");
    let window = sway.open("run sdf --fullscreen");
    let expected =
        draw(&gpu(), &Request { scale: Some(2.0), ..scene("sdf", "misterio", 400, 300) });
    wait_for("the picture", || sway.screenshot() == expected);
    sway.go_away(window);
}

#[test]
#[ignore = "slow"]
fn where_the_compositor_draws_no_frame_the_window_has_a_title() {
    let title_bar = |arguments| {
        let sway = Sway::start("csd");
        let window = sway.open(arguments);
        // Between the left edge and the buttons, only letters can give a bar many shades.
        let middle = || image::imageops::crop_imm(&sway.screenshot(), 100, 20, 400, 30).to_image();
        wait_for("letters", || {
            std::collections::BTreeSet::from_iter(middle().iter()).len() > 20
                && extent(&sway.screenshot()).1 > 400
        });
        let bar = middle();
        sway.go_away(window);
        bar
    };
    let [one, other] =
        ["run sdf --size 380x200 --scene box", "run sdf --size 380x200 --scene circle-minus-box"]
            .map(title_bar);
    let is_grey = |pixel: &image::Rgb<u8>| pixel[0].abs_diff(pixel[2]) < 8;
    assert!(one != other && one.pixels().all(is_grey));
}
