//! A player in a window: what keys, the mouse, the panel, time and resizing do to it.

use std::time::{Duration, Instant};

use winit::dpi::PhysicalPosition;
use winit::event::WindowEvent;
use winit::window::{Fullscreen, Window};

use super::keys::{self, Command};
use super::panel::Panel;
use super::screen::Screen;
use super::{Options, mouse};
use crate::demos::{self, Scene};
use crate::host::files::{self, Output};
use crate::host::terminal::{say, warn};
use crate::host::watchdog::Watchdog;
use crate::pace::Pace;
use crate::settings::STEPS_PER_SECOND;
use crate::{Error, Player, Result, Settings, Size};

/// An editor may save in several steps.
const EDIT_SETTLES: Duration = Duration::from_millis(60);

pub struct Viewer {
    player: Player,
    panel: Option<Panel>,
    screen: Screen,
    options: Options,
    began: Instant,
    pace: Pace,
    paused: bool,
    has_quit: bool,
    /// Window pixels to each of the picture's: 1, unless the window is too large for the GPU.
    magnification: f64,
    /// The control that the keys change, once one of them has been used.
    chosen: Option<usize>,
    frame_seconds: f64,
    /// What the last command had to say.
    notice: Option<String>,
    /// When to read a user's shader again.
    reload_at: Option<Instant>,
    watchdog: Option<Watchdog>,
}

/// What the panel shows.
#[cfg_attr(not(feature = "panel"), allow(dead_code))]
pub struct Status<'a> {
    pub settings: &'a Settings,
    pub paused: bool,
    pub frame: u32,
    pub frame_seconds: f64,
    pub chosen: Option<usize>,
    pub notice: Option<&'a str>,
}

impl Viewer {
    pub fn new(
        window: &Window,
        screen: Screen,
        settings: &Settings,
        options: Options,
    ) -> Result<Self> {
        let (settings, magnification) = fit(window, &screen, settings, &options);
        let watchdog = Watchdog::new(&screen.gpu, &settings, options.timeout);
        let player = Player::new(&screen.gpu, &settings)?;
        let panel = Panel::new(window, &screen.gpu).map_err(|why| {
            warn(format_args!("no panel, since {why}: the keys reach every control"))
        });
        let viewer = Self {
            player,
            panel: panel.ok(),
            screen,
            options,
            began: Instant::now(),
            pace: Pace::default(),
            paused: false,
            has_quit: false,
            magnification,
            chosen: None,
            frame_seconds: 0.0,
            notice: None,
            reload_at: None,
            watchdog,
        };
        viewer.retitle(window);
        Ok(viewer)
    }

    pub fn settings(&self) -> &Settings {
        self.player.settings()
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// When the next redraw is due, if anything is moving.
    pub fn due(&self) -> Option<Instant> {
        let step = self.is_running().then(|| self.began + Duration::from_secs_f64(self.pace.due()));
        let panel = self.panel.as_ref().filter(|_| !self.options.panel_hidden);
        step.into_iter().chain(panel.and_then(Panel::due)).chain(self.reload_at).min()
    }

    /// The file of a user's shader has changed.
    pub fn hear_of_edit(&mut self) {
        self.reload_at = Some(Instant::now() + EDIT_SETTLES);
    }

    fn reload(&mut self) -> Result<()> {
        self.player.apply(&self.settings().reloaded(&|name| files::read(name))?)?;
        // It may have other uniforms now.
        (self.chosen, self.notice) = (None, None);
        warn(format_args!("reloaded {}", self.settings().scene.demo));
        Ok(())
    }

    fn is_running(&self) -> bool {
        self.settings().scene.animated && !self.paused
    }

    fn shown_panel(&mut self) -> Option<&mut Panel> {
        self.panel.as_mut().filter(|_| !self.options.panel_hidden)
    }

    pub fn redraw(&mut self, window: &Window) -> Result<()> {
        for command in self.ask_panel(window) {
            let obeyed = self.obey(window, command);
            self.carry_on(window, obeyed)?;
        }
        if self.reload_at.take_if(|due| *due <= Instant::now()).is_some() {
            let reloaded = self.reload();
            self.carry_on(window, reloaded)?;
        }
        let started = Instant::now();
        self.take_due_steps(window);
        let is_new = !self.player.is_drawn();
        self.screen.show(window, self.player.target().texture(), self.magnification);
        if self.watchdog.is_some() {
            // Or the wait would be in the swap, where it cannot be told from a hidden window.
            self.screen.gpu.finish()?;
        }
        // Before egui, which would clear the errors.
        self.screen.gpu.check()?;
        if let Some(panel) = self.shown_panel() {
            panel.paint(window);
        }
        self.screen.swap(window)?;
        if is_new {
            // Steady enough to read, while the frames keep coming.
            let weight = if self.is_running() { 0.1 } else { 1.0 };
            self.frame_seconds += weight * (started.elapsed().as_secs_f64() - self.frame_seconds);
            if !self.is_running() && self.shown_panel().is_some() {
                // The panel was laid out before this frame's number and time were known.
                window.request_redraw();
            }
        }
        Ok(())
    }

    fn ask_panel(&mut self, window: &Window) -> Vec<Command> {
        let status = Status {
            settings: self.player.settings(),
            paused: self.paused,
            frame: self.player.frames_done().max(1),
            frame_seconds: self.frame_seconds,
            chosen: self.chosen,
            notice: self.notice.as_deref(),
        };
        let panel = self.panel.as_mut().filter(|_| !self.options.panel_hidden);
        panel.map(|panel| panel.lay_out(window, &status)).unwrap_or_default()
    }

    fn take_due_steps(&mut self, window: &Window) {
        let millihertz =
            window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        let refresh_rate = millihertz
            .filter(|&rate| rate > 0)
            .map_or(STEPS_PER_SECOND, |rate| f64::from(rate) / 1e3);
        let due = self.pace.steps(self.began.elapsed().as_secs_f64(), refresh_rate);
        for _ in 0..due.max(u32::from(self.player.frames_done() == 0)) {
            if self.is_running() {
                self.player.step();
                if self.options.stop_at == Some(self.player.frames_done()) {
                    self.paused = true;
                    self.retitle(window);
                }
            }
        }
    }

    /// Answers any event but a redraw.
    pub fn hear(&mut self, window: &Window, event: &WindowEvent) -> Result<()> {
        if self.shown_panel().is_some_and(|panel| panel.takes(window, event)) {
            return Ok(());
        }
        let outcome = match event {
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => self.resize(window),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                let Some(command) = keys::command(&event.logical_key) else { return Ok(()) };
                self.obey(window, command)
            }
            _ => match self.point(event) {
                Ok(false) => return Ok(()),
                outcome => outcome.map(drop),
            },
        };
        self.carry_on(window, outcome)
    }

    /// Shows what came of a change. If it was refused, the scene carries on as it was.
    fn carry_on(&mut self, window: &Window, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(Error::ContextLost) => return outcome,
            Err(error) => self.tell(error.to_string()),
            Ok(()) => {}
        }
        self.retitle(window);
        window.request_redraw();
        Ok(())
    }

    fn tell(&mut self, notice: String) {
        warn(&notice);
        self.notice = Some(notice);
    }

    /// Returns whether the picture has changed.
    fn point(&mut self, event: &WindowEvent) -> Result<bool> {
        let (height, magnification) = (self.settings().pixels().height, self.magnification);
        // The middle of the window's pixel, with y turned upwards.
        let place = |at: PhysicalPosition<f64>| {
            let [x, y] = [at.x, at.y].map(|along| ((along + 0.5) / magnification) as f32);
            [x, height as f32 - y]
        };
        let mut events = mouse::events(event, place).into_iter();
        events.try_fold(false, |changed, event| Ok(changed | self.player.point(event)?))
    }

    fn resize(&mut self, window: &Window) -> Result<()> {
        // A minimised window has no size, and comes back as it was.
        if window.inner_size().width == 0 || window.inner_size().height == 0 {
            return Ok(());
        }
        self.screen.resize(window);
        let (settings, magnification) = fit(window, &self.screen, self.settings(), &self.options);
        self.player.apply(&settings)?;
        self.magnification = magnification;
        Ok(())
    }

    fn obey(&mut self, window: &Window, command: Command) -> Result<()> {
        self.notice = None;
        match command {
            Command::Quit => self.has_quit = true,
            Command::Pause => self.paused = !self.paused,
            Command::Step => {
                self.paused = true;
                self.player.step();
            }
            Command::Restart => self.player.restart(&self.settings().clone())?,
            Command::Scene(by) => {
                let siblings =
                    demos::demos().find(|scenes| scenes[0].demo == self.settings().scene.demo);
                let scenes: Vec<_> = siblings.unwrap_or_default().iter().collect();
                self.move_among(&scenes, by, |one, other| one.name == other.name)?;
            }
            Command::Demo(by) => {
                let firsts: Vec<_> = demos::demos().map(|scenes| &scenes[0]).collect();
                self.move_among(&firsts, by, |one, other| one.demo == other.demo)?;
            }
            #[cfg(feature = "panel")]
            Command::Show(scene) => self.go_to(scene)?,
            Command::Choose(by) => {
                let count = self.settings().controls().len() as isize;
                let next = self.chosen.map_or(by.min(0), |chosen| chosen as isize + by);
                let index = *self.chosen.insert(next.rem_euclid(count) as usize);
                let (control, value) = &self.settings().controls()[index];
                warn(format_args!(
                    "{}={value} ({}): {}",
                    control.name, control.kind, control.about
                ));
            }
            Command::Nudge(steps) => {
                let index = *self.chosen.get_or_insert(0);
                let (control, value) = &self.settings().controls()[index];
                let (name, text) = (control.name.clone(), control.nudged(value, steps).to_string());
                self.obey(window, Command::Set(index, text.clone()))?;
                warn(format_args!("{name}={text}"));
            }
            Command::Set(index, text) => {
                let mut settings = self.settings().clone();
                settings.set_control(index, &text, &|name| files::read(name))?;
                if settings.emulate != self.settings().emulate {
                    self.watchdog =
                        Watchdog::new(&self.screen.gpu, &settings, self.options.timeout);
                }
                self.player.apply(&settings)?;
            }
            Command::TogglePanel => self.options.panel_hidden ^= true,
            Command::FullScreen => {
                window.set_fullscreen(
                    window.fullscreen().is_none().then_some(Fullscreen::Borderless(None)),
                );
            }
            Command::Save => {
                let picture = self.player.picture()?;
                let stem = format!("{}-{}", self.settings().scene.id(), self.player.frames_done());
                self.tell(format!("saved {}", Output::save_fresh_png(&stem, &picture)?.display()));
            }
            Command::Print => self.print_command(),
        }
        Ok(())
    }

    fn print_command(&mut self) {
        let command = self.player.request().command();
        say(&command);
        self.notice = Some(command);
        let lacking: Vec<_> = self.player.departures().map(|what| what.to_string()).collect();
        if !lacking.is_empty() {
            self.tell(format!("that command cannot repeat {}", lacking.join(", or ")));
        }
    }

    fn go_to(&mut self, scene: &Scene) -> Result<()> {
        self.player.apply(&self.settings().for_scene(scene))?;
        self.chosen = None;
        Ok(())
    }

    /// Goes to the next of `scenes`, in the direction `by`, that this GPU can draw.
    fn move_among(
        &mut self,
        scenes: &[&Scene],
        by: isize,
        same: fn(&Scene, &Scene) -> bool,
    ) -> Result<()> {
        let Some(here) = scenes.iter().position(|scene| same(scene, &self.settings().scene)) else {
            return Ok(());
        };
        for distance in 1..scenes.len() as isize {
            let scene =
                scenes[(here as isize + by * distance).rem_euclid(scenes.len() as isize) as usize];
            match self.go_to(scene) {
                Err(Error::Unsupported(reason)) => {
                    warn(format_args!("skipping {}: {reason}", scene.id()))
                }
                other => return other,
            }
        }
        Ok(())
    }

    fn retitle(&self, window: &Window) {
        let Scene { demo, name, .. } = &self.settings().scene;
        let frame = self.player.frames_done().max(1);
        let state = if self.paused { format!(" (paused at frame {frame})") } else { String::new() };
        let control = self.chosen.map_or(String::new(), |index| {
            let (control, value) = &self.settings().controls()[index];
            format!(" [{}={value}]", control.name)
        });
        window.set_title(&format!("retro-gles: {demo} {name}{control}{state}"));
    }
}

/// The settings that fill the window, and the magnification that they need to.
fn fit(
    window: &Window,
    screen: &Screen,
    settings: &Settings,
    options: &Options,
) -> (Settings, f64) {
    let wanted = options.scale.unwrap_or(window.scale_factor());
    let physical = Size::new(window.inner_size().width, window.inner_size().height);
    let size = physical.scaled(1.0 / wanted);
    let device = screen.gpu.capabilities();
    let fitted = settings.fitted(device, size, wanted);
    if fitted.scale < wanted && fitted.pixels() != settings.pixels() {
        let (pixels, limit) = (fitted.pixels(), settings.longest_side_on(device));
        warn(format_args!(
            "the window is {physical}, past this GPU's limit of {limit} a side: drawing at a lower scale, {pixels}"
        ));
    }
    let magnification = wanted / fitted.scale;
    (fitted, magnification)
}
