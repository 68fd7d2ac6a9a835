//! Time on a live screen. Except in the window's test, the clock here is the test's own.

use std::time::SystemTime;

use retro_gles::PointerEvent::{Moved, Pressed};
use retro_gles::playback::{Command, Date, Host, Options, Playback, Viewport};
use retro_gles::{Button, Departure, Picture, Request, Size, render};

use crate::support::desktop::Desktop;
use crate::support::{Sandbox, gpu, wait_for};

/// Each column shows one input, in thousandths, as a number of 24 bits. The date's seconds are in
/// hundredths.
const GAUGE: &str = "void mainImage(out vec4 c, vec2 p) {
    float inputs[8] = float[](iTime, iTimeDelta, iFrameRate, float(iFrame), iDate.x, iDate.y, iDate.z, iDate.w / 10.);
    float n = floor(inputs[int(p.x) % 8] * 1000. + .5);
    c = vec4(floor(n / 65536.), mod(floor(n / 256.), 256.), mod(n, 256.), 255) / 255.;
}";
const TIME: u32 = 0;
const DELTA: u32 = 1;
const RATE: u32 = 2;
const FRAME: u32 = 3;
const DATE: u32 = 4;
const DAY_TENS: u32 = 7;

fn reading(picture: &Picture, column: u32) -> f64 {
    let [high, middle, low] = picture[(column, 0)].0;
    f64::from(u32::from_be_bytes([0, high, middle, low])) / 1000.0
}

fn read(name: &str) -> std::io::Result<Vec<u8>> {
    let text = match name {
        "gauge.glsl" => GAUGE,
        "trail.frag" => {
            "uniform float time; uniform sampler2D backbuffer;
            void main() { gl_FragColor = texture2D(backbuffer, vec2(.5)) + time / 50.; }"
        }
        "counter.frag" => {
            "uniform sampler2D backbuffer;
            void main() { gl_FragColor = texture2D(backbuffer, vec2(.5)) + 2. / 255.; }"
        }
        "regl.frag" => {
            "uniform float t; uniform vec2 iResolution;
            void main() { gl_FragColor = vec4(t, iResolution / 99., 1); }"
        }
        "mouse.frag" => "uniform vec2 mouse; void main() { gl_FragColor = mouse.xyxy; }",
        _ => return Err(std::io::ErrorKind::NotFound.into()),
    };
    Ok(text.into())
}

/// A screen of 60 Hz on a slow device.
struct Screen {
    playback: Playback,
    now: f64,
}

impl Screen {
    /// With the first frame drawn.
    fn showing(name: &str, options: Options) -> Self {
        let date = || Some(Date { year: 2031, month: 3, day: 9, seconds: 45_296.5 });
        let viewport = Viewport { pixels: Size::new(64, 48), scale: 1.0 };
        let settings = retro_gles_shader::settings(&Request::new(name), &read).unwrap();
        let host = Host { read, date, find: retro_gles_shader::find, ..Host::default() };
        let playback = Playback::new(&gpu(), &settings, viewport, options, host).unwrap();
        let mut screen = Self { playback, now: 100.0 };
        screen.frames(1, 0.0);
        screen
    }

    fn frames(&mut self, count: u32, seconds_each: f64) {
        for _ in 0..count {
            self.now += seconds_each;
            self.playback.update(self.now, 60.0).unwrap();
        }
    }

    fn execute(&mut self, command: Command) {
        self.playback.execute(command).unwrap();
    }

    #[track_caller]
    fn expect(&mut self, column: u32, wanted: f64) {
        let found = reading(&self.playback.player().picture().unwrap(), column);
        assert!((found - wanted).abs() < 0.0011, "{found}, not {wanted}");
    }

    /// Whether the command that key C prints draws the picture that is shown.
    fn is_repeated(&mut self) -> bool {
        let player = self.playback.player();
        let settings = retro_gles_shader::settings(&player.request(), &read).unwrap();
        player.picture().unwrap() == render(&gpu(), &settings).unwrap()
    }

    fn departures(&mut self) -> Vec<Departure> {
        self.playback.player().departures().collect()
    }
}

#[test]
fn a_shader_gets_the_clocks_time_at_any_frame_rate() {
    for (frames, rate) in [(3, 0.2), (30, 10.0), (90, 45.0)] {
        let mut screen = Screen::showing("gauge.glsl", Options::default());
        screen.expect(TIME, 0.0);
        screen.frames(frames, 1.0 / rate);
        let date = [2031.0, 2.0, 9.0, 4529.65];
        let wanted = [[f64::from(frames) / rate, 1.0 / rate, rate, frames.into()], date].concat();
        (0..).zip(wanted).for_each(|(column, wanted)| screen.expect(column, wanted));
        assert!(screen.is_repeated() && screen.departures().is_empty());
    }
}

#[test]
fn speed_scales_the_time_even_when_a_frame_takes_several_steps() {
    for speed in [0.25, 4.0] {
        let options = Options { speed: Some(speed), ..Options::default() };
        let mut screen = Screen::showing("gauge.glsl", options);
        let start = screen.playback.player().time();
        screen.frames(20, 0.1);
        screen.expect(TIME, start + 2.0 * speed);
        assert!(screen.is_repeated());
    }
}

#[test]
fn time_rests_while_paused_or_hidden_and_survives_a_change_of_settings() {
    const STEP: f64 = 1.0 / 60.0;
    let mut screen = Screen::showing("gauge.glsl", Options::default());
    screen.frames(10, 0.1);
    screen.execute(Command::Pause);
    screen.now += 50.0;
    screen.execute(Command::Step);
    screen.expect(TIME, 1.0 + STEP);
    screen.expect(DATE, 2031.0);
    screen.execute(Command::Pause);
    screen.frames(11, 0.1);
    screen.expect(TIME, 2.0 + 2.0 * STEP);

    screen.playback.hold_clock();
    screen.frames(1, 3600.0);
    screen.expect(DELTA, STEP);
    screen.expect(RATE, 10.0);

    let path = screen.playback.settings().controls().len() - 3;
    screen.execute(Command::Set(path, "faithful".into()));
    screen.execute(Command::Reload);
    screen.playback.resize(Viewport { pixels: Size::new(40, 20), scale: 1.0 }).unwrap();
    screen.frames(10, 0.1);
    screen.expect(TIME, 3.0 + 3.0 * STEP);
    assert!(screen.is_repeated());

    // Most of a slow step's wait is not played at the new speed.
    screen.execute(Command::Speed(1.0 / 64.0));
    screen.frames(1, 0.1);
    screen.now += 1.0;
    screen.execute(Command::Speed(1.0));
    screen.frames(1, 0.01);
    screen.expect(TIME, 3.0 + 5.0 * STEP);

    for command in [Command::Play, Command::Pause] {
        screen.execute(command);
        screen.execute(Command::Restart);
        screen.frames(1, 7.0);
        screen.expect(TIME, 0.0);
        screen.expect(DATE, 2031.0);
    }
}

#[test]
fn on_the_way_to_a_given_frame_time_is_the_films() {
    let options = Options { stop_at: Some(7), ..Options::default() };
    let mut screen = Screen::showing("gauge.glsl", options);
    screen.frames(20, 0.1);
    for (column, wanted) in [(TIME, 0.1), (FRAME, 6.0), (RATE, 60.0), (DATE, 2000.0)] {
        screen.expect(column, wanted);
    }
    screen.execute(Command::Step);
    let request = screen.playback.player().request();
    assert_eq!((request.frames, request.time, request.set.len()), (Some(8), None, 0));
    screen.execute(Command::Pause);
    screen.frames(11, 0.1);
    screen.expect(TIME, 1.0 + 8.0 / 60.0);
}

#[test]
fn only_what_follows_a_clock_on_its_host_does_so_here() {
    for (name, follows) in [
        ("origami", true),
        ("life", false),
        ("labyrinth", false),
        ("perlin_mesh", false),
        ("regl.frag", false),
        ("counter.frag", false),
    ] {
        let mut screen = Screen::showing(name, Options::default());
        let start = screen.playback.player().time();
        screen.frames(30, 0.1);
        let passed = screen.playback.player().time() - start;
        assert!((passed - if follows { 3.0 } else { 0.5 }).abs() < 1e-5, "{name}: {passed}");
        assert_eq!(screen.playback.frame(), 31, "{name}");
        assert!(screen.is_repeated() && screen.departures().is_empty(), "{name}");
    }
}

#[test]
fn what_no_command_repeats_is_named() {
    let mut trail = Screen::showing("trail.frag", Options::default());
    trail.frames(10, 0.1);
    assert_eq!((trail.is_repeated(), trail.departures()), (false, vec![Departure::Timed]));

    let mut mouse = Screen::showing("mouse.frag", Options::default());
    assert_eq!((mouse.is_repeated(), mouse.departures()), (true, vec![]));
    for event in [Moved([9.0, 9.0]), Pressed(Button::Left)] {
        mouse.playback.point(event).unwrap();
    }
    mouse.frames(1, 0.1);
    assert_eq!((mouse.is_repeated(), mouse.departures()), (false, vec![Departure::Steered]));

    let mut origami = Screen::showing("origami", Options::default());
    origami.frames(1, 2e6);
    assert!(origami.playback.player().request().check().is_err());
    assert_eq!(origami.departures(), [Departure::Late]);
}

/// The gauge in a window, seven hours east of Greenwich, where a frame takes 100 ms or more.
fn slow_window(sandbox: &Sandbox) -> Desktop {
    sandbox.write("gauge.glsl", GAUGE);
    let faults = [("SLOW", "100"), ("TZ", "EAST-7")];
    Desktop::bare(&mut sandbox.on_faulty_driver(&faults, "run gauge.glsl --size 96x64"), 1.0)
}

/// The first whole frame on the screen that comes `frames` or more after `earlier`.
fn frame_after(desktop: &Desktop, earlier: f64, frames: f64) -> Picture {
    let mut shown = Picture::default();
    wait_for("a later frame", || {
        shown = desktop.screenshot((96, 64));
        let is_whole = shown.enumerate_pixels().all(|(x, _, pixel)| shown[(x % 8, 0)] == *pixel);
        is_whole && reading(&shown, DATE) > 0.0 && reading(&shown, FRAME) >= earlier + frames
    });
    shown
}

const DAY: f64 = 86_400.0;

/// By the date that the shader was given.
fn seconds_between(first: &Picture, last: &Picture) -> f64 {
    (10.0 * (reading(last, DAY_TENS) - reading(first, DAY_TENS))).rem_euclid(DAY)
}

#[test]
fn in_a_window_at_ten_frames_a_second_time_keeps_to_the_clock() {
    let local = || SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64() + 7.0 * 3600.0;
    let (sandbox, began) = (Sandbox::new(), local());
    let desktop = slow_window(&sandbox);
    let first = frame_after(&desktop, 0.0, 3.0);
    let last = frame_after(&desktop, reading(&first, FRAME), 20.0);
    // The date is the machine's, so it can stand for the clock at the moment of each frame.
    for shown in [&first, &last] {
        let since = (10.0 * reading(shown, DAY_TENS) - began).rem_euclid(DAY);
        assert!(since <= local() - began && reading(shown, DATE) >= 2026.0, "{since}");
    }
    let (time, clock) =
        (reading(&last, TIME) - reading(&first, TIME), seconds_between(&first, &last));
    assert!(clock >= 1.9 && (time / clock - 1.0).abs() < 0.05, "{time} s in {clock} s");
    assert!(reading(&last, DELTA) >= 0.099 && reading(&last, RATE) <= 10.1);

    desktop.press("space c s");
    let ran = desktop.quit().expect(0, &["--set iDate="]);
    assert!(!ran.stderr.contains("cannot repeat"), "{}", ran.stderr);
    let options = ran.stdout.trim().strip_prefix("retro-gles").unwrap();
    sandbox.shell(&format!("\"$0\" {options} --out again.png")).expect(0, &[]);
    let saved = format!("retro-gles-out/{}", sandbox.list("retro-gles-out")[0]);
    assert!(sandbox.picture("again.png") == sandbox.picture(&saved));
}
