//! A virtual X server with the program's window on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use retro_gles::Picture;
use tempfile::TempDir;

use super::{Ran, before_deadline, finish, outcome, wait_for};

pub struct Desktop {
    server: Child,
    program: Option<Child>,
    display: String,
    window: String,
    screen: TempDir,
}

impl Desktop {
    /// Starts `program` on a screen of its own, and gives its window the keyboard.
    pub fn showing(program: &mut Command, scale: f64) -> Self {
        Self::with_depth(program, scale, 24)
    }

    /// The same, with the panel hidden.
    pub fn bare(program: &mut Command, scale: f64) -> Self {
        let desktop = Self::showing(program, scale);
        desktop.press("Tab");
        desktop
    }

    pub fn with_depth(program: &mut Command, scale: f64, bits: u32) -> Self {
        let screen = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-noreset", "-screen", "0"])
            .args([&format!("1400x1000x{bits}"), "-fbdir"])
            .arg(screen.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is installed");
        let number = BufReader::new(server.stdout.take().unwrap());
        let number = before_deadline(|| number.lines().next().unwrap().unwrap());
        let mut desktop = Self {
            server,
            program: None,
            display: format!(":{number}"),
            window: String::new(),
            screen,
        };
        program.env("DISPLAY", &desktop.display).env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        desktop.program =
            Some(program.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        desktop.focus_on("");
        desktop
    }

    /// Waits for a window whose title starts with `scene`, and gives it the keyboard.
    pub fn focus_on(&mut self, scene: &str) {
        wait_for("a window", || {
            let found = self.xdotool(&format!("search --onlyvisible --name retro-gles:.{scene}"));
            self.window = found.stdout.trim().into();
            !self.window.is_empty() && self.xdotool("windowfocus --sync WINDOW").status == Some(0)
        });
    }

    /// The process that was started.
    pub fn program(&self) -> &Child {
        self.program.as_ref().unwrap()
    }

    /// Runs xdotool, with the window's number in place of `WINDOW`.
    pub fn act(&self, commands: &str) -> String {
        self.xdotool(commands).expect(0, &[]).stdout
    }

    fn xdotool(&self, commands: &str) -> Ran {
        let commands = commands.replace("WINDOW", &self.window);
        finish(Command::new("xdotool").env("DISPLAY", &self.display).args(commands.split(' ')))
    }

    pub fn press(&self, keys: &str) {
        self.act(&format!("key {keys}"));
    }

    pub fn title(&self) -> String {
        self.act("getwindowname WINDOW").trim().into()
    }

    /// The top left of the screen, where the window is. Xvfb keeps it in a file, as an X window dump.
    pub fn screenshot(&self, (width, height): (u32, u32)) -> Picture {
        let dump = std::fs::read(self.screen.path().join("Xvfb_screen0")).unwrap();
        let field =
            |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap()) as usize;
        let (start, bytes, stride) = (field(0) + 12 * field(19), field(11) / 8, field(12));
        Picture::from_fn(width, height, |x, y| {
            match dump[start + y as usize * stride + x as usize * bytes..][..bytes] {
                [low, high] => [high & 0xf8, high << 5 | low >> 5 << 2, low << 3].into(),
                [blue, green, red, ..] => [red, green, blue].into(),
                _ => panic!("{bytes} bytes a pixel"),
            }
        })
    }

    #[track_caller]
    pub fn wait_to_show(&self, picture: &Picture) {
        wait_for("the picture", || self.screenshot(picture.dimensions()) == *picture);
    }

    #[track_caller]
    pub fn wait_to_idle(&self) {
        wait_for("a whole second without work", || {
            let before = self.cpu_ticks();
            std::thread::sleep(Duration::from_secs(1));
            self.cpu_ticks() == before
        });
    }

    /// How much processor time the program has used, in the kernel's ticks.
    fn cpu_ticks(&self) -> u64 {
        let stat =
            std::fs::read_to_string(format!("/proc/{}/stat", self.program.as_ref().unwrap().id()))
                .unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    /// Presses Esc, and collects what the program printed.
    pub fn quit(self) -> Ran {
        self.press("Escape");
        self.outcome()
    }

    /// Waits for the program to end.
    pub fn outcome(mut self) -> Ran {
        wait_for("the exit", || self.program.as_mut().unwrap().try_wait().unwrap().is_some());
        outcome(self.program.take().unwrap())
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for child in self.program.iter_mut().chain([&mut self.server]) {
            child.kill().and_then(|()| child.wait()).ok();
        }
    }
}
