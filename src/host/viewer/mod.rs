//! What a window and a bare screen both add to a playback: keys, the panel, saving, and reloading a
//! user's shader. Its host supplies events, and swaps.

cfg_select! {
    feature = "panel" => {
        mod panel;
    }
    _ => {
        mod no_panel;
        use no_panel as panel;
    }
}
mod room;
mod touch;

use std::sync::Arc;
use std::time::{Duration, Instant};

use self::panel::Panel;
use self::room::picture_in;
pub use self::room::with_room_for_panel;
use self::touch::Fingers;
pub use self::touch::Phase;
use super::files::{self, Output};
use super::terminal::{say, warn};
use super::watch::Watch;
use super::watchdog::Watchdog;
use crate::demos::Scene;
pub use crate::playback::keys::Key;
use crate::playback::keys::{self, Action, KEYS};
use crate::playback::{self, Command, Playback, Viewport};
use crate::{Error, Gpu, PointerEvent, Result, Settings, Size};

/// An editor may save in several steps.
const EDIT_SETTLES: Duration = Duration::from_millis(60);

/// A window that has been asked to change its size has done so by then, or never will.
const RESIZING_TAKES: Duration = Duration::from_secs(1);
pub const HELP: &str = "H shows the keys, and Esc quits";

pub fn can_draw_panel(gpu: &Gpu) -> bool {
    Panel::check(gpu).is_ok()
}

/// How a scene is shown in a window, or on a bare screen.
#[derive(Clone, Default)]
pub struct ShowOptions {
    /// What every host has.
    pub playback: playback::Options,
    /// Whether a window fills its monitor.
    pub fullscreen: bool,
    /// Whether the on-screen controls are hidden.
    pub panel_hidden: bool,
    /// The longest that one frame may take, in place of the usual limit for a user's shader.
    pub timeout: Option<Duration>,
}

/// What a host tells its viewer. Positions are in the viewport's pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A key was pressed, or repeats.
    Key(Key),
    /// Any key went down or up, by its code in JavaScript. It comes before that key's [`Self::Key`].
    Held {
        code: u8,
        is_down: bool,
    },
    Pointer(PointerEvent),
    Touch {
        finger: u64,
        phase: Phase,
        position: [f32; 2],
    },
    Resized(Viewport),
    /// A file of the user's shader was saved.
    Edited,
}

/// Makes the host send [`Event::Edited`]. It is called on another thread.
pub type OnEdit = Arc<dyn Fn() + Send + Sync>;

pub struct Viewer {
    playback: Playback,
    panel: Option<Panel>,
    gpu: Gpu,
    options: ShowOptions,
    viewport: Viewport,
    /// The left part of that, which the picture has.
    picture: Viewport,
    /// When to fit the picture to a panel that has come or gone.
    refit_at: Option<Instant>,
    shows_help: bool,
    shows_listing: bool,
    fingers: Fingers,
    is_control_held: bool,
    /// Whether the last key went to a shader that reads the keyboard, and so is no command.
    is_key_taken: bool,
    began: Instant,
    has_quit: bool,
    /// Whether an event has changed what the screen should show.
    is_stale: bool,
    frame_seconds: f64,
    /// What the last action had to say.
    notice: Option<String>,
    /// When to read a user's shader again.
    reload_at: Option<Instant>,
    on_edit: OnEdit,
    /// The files that are watched for edits.
    watch: (Vec<String>, Option<Watch>),
    watchdog: Option<Watchdog>,
}

/// What the panel shows.
#[cfg_attr(not(feature = "panel"), allow(dead_code))]
pub struct Status<'a> {
    pub playback: &'a Playback,
    pub frame_seconds: f64,
    /// Whether nothing has happened since the last redraw, but that a scene has played on.
    pub only_plays: bool,
    /// In points, where the panel has the right of the screen to itself.
    pub beside: Option<f32>,
    pub is_hidden: bool,
    pub shows_help: bool,
    pub shows_listing: bool,
    pub notice: Option<&'a str>,
}

impl Viewer {
    pub fn new(
        gpu: &Gpu,
        settings: &Settings,
        viewport: Viewport,
        options: ShowOptions,
        on_edit: OnEdit,
    ) -> Result<Self> {
        warn(&gpu.capabilities().identity);
        let watchdog = Watchdog::new(gpu, settings, options.timeout);
        let host = playback::Host { read: |name| files::read(name), log: |line| warn(line) };
        let panel = Panel::new(gpu).map_err(|why| {
            warn(format_args!("no panel, since {why}: the keys reach every control"))
        });
        let picture = picture_in(viewport, panel.is_ok(), &options);
        let playback = Playback::new(gpu, settings, picture, options.playback.clone(), host)?;
        let mut viewer = Self {
            playback,
            panel: panel.ok(),
            gpu: gpu.clone(),
            options,
            viewport,
            picture,
            refit_at: None,
            shows_help: false,
            shows_listing: false,
            fingers: Fingers::default(),
            is_control_held: false,
            is_key_taken: false,
            began: Instant::now(),
            has_quit: false,
            is_stale: true,
            frame_seconds: 0.0,
            notice: None,
            reload_at: None,
            on_edit,
            watch: (Vec::new(), None),
            watchdog,
        };
        viewer.follow_files();
        Ok(viewer)
    }

    pub fn settings(&self) -> &Settings {
        self.playback.settings()
    }

    pub fn options(&self) -> &ShowOptions {
        &self.options
    }

    pub fn viewport(&self) -> Viewport {
        self.viewport
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// When the next redraw is due. None if only an event can change the screen.
    pub fn due(&self) -> Option<Instant> {
        let playback = self.playback.due().map(|due| self.began + Duration::from_secs_f64(due));
        let panel = self.panel.as_ref().filter(|_| self.is_panel_shown()).and_then(Panel::due);
        [self.is_stale.then_some(self.began), playback, panel, self.reload_at, self.refit_at]
            .into_iter()
            .flatten()
            .min()
    }

    pub fn title(&self) -> String {
        let Scene { demo, name, .. } = &self.settings().scene;
        let control = self.playback.chosen().map_or(String::new(), |index| {
            let (control, value) = &self.settings().controls()[index];
            format!(" [{}={value}]", control.name)
        });
        let pause = self
            .playback
            .is_paused()
            .then(|| format!(" (paused at frame {})", self.playback.frame()));
        format!("retro-gles: {demo} {name}{control}{}", pause.unwrap_or_default())
    }

    /// Draws on the default framebuffer, and lets `swap` show it.
    pub fn redraw(&mut self, refresh_rate: f64, swap: impl FnOnce() -> Result<()>) -> Result<()> {
        if self.refit_at.is_some_and(|due| due <= Instant::now()) {
            self.handle(Event::Resized(self.viewport))?;
        }
        let mut actions = self.lay_out_panel()?;
        if self.reload_at.take_if(|due| *due <= Instant::now()).is_some() {
            // A folder that was made anew is another one to the kernel, and must be watched anew.
            self.watch.0.clear();
            self.follow_files();
            actions.push(Action::Play(Command::Reload));
        }
        self.is_stale = false;
        actions.into_iter().try_for_each(|action| self.act(action))?;

        let started = Instant::now();
        let is_new = self.playback.draw(self.began.elapsed().as_secs_f64(), refresh_rate)?;
        self.follow_files();
        if self.watchdog.is_some() {
            // Or the wait would be in the swap, where it cannot be told from a hidden window.
            self.gpu.finish()?;
        }
        // Before egui, which would clear the errors.
        self.gpu.check()?;
        let viewport = self.viewport;
        if let Some(panel) = self.shown_panel() {
            panel.paint(viewport)?;
        }
        swap()?;
        if is_new {
            // Steady enough to read, while the frames keep coming.
            let weight = if self.playback.is_running() { 0.1 } else { 1.0 };
            self.frame_seconds += weight * (started.elapsed().as_secs_f64() - self.frame_seconds);
            // The panel was laid out before this frame's number and time were known.
            self.is_stale |= !self.playback.is_running() && self.shown_panel().is_some();
        }
        Ok(())
    }

    /// Fails only if the context is lost. Anything else that is refused is told to the user.
    pub fn handle(&mut self, event: Event) -> Result<()> {
        let viewport = self.viewport;
        if self.shown_panel().is_some_and(|panel| panel.takes(event, viewport)) {
            return Ok(());
        }
        let outcome = match event {
            Event::Held { code, is_down } => {
                self.is_control_held =
                    if code == keys::CONTROL { is_down } else { self.is_control_held };
                let is_command = self.is_control_held && is_down && code != keys::CONTROL;
                self.is_key_taken = !is_command && self.playback.player().key(code, is_down);
                return Ok(());
            }
            Event::Key(key) if self.is_key_taken && !matches!(key, Key::Escape | Key::Tab) => {
                return Ok(());
            }
            Event::Key(Key::Escape) if self.shows_help || self.shows_listing => {
                (self.shows_help, self.shows_listing) = (false, false);
                Ok(())
            }
            Event::Key(key) => return keys::action(key).map_or(Ok(()), |action| self.act(action)),
            Event::Touch { finger, phase, position } => {
                let events = self.fingers.follow(finger, phase, position);
                return events.into_iter().try_for_each(|event| self.handle(Event::Pointer(event)));
            }
            Event::Pointer(event) => match self.playback.point(event) {
                Ok(false) => return Ok(()),
                outcome => outcome.map(drop),
            },
            Event::Resized(viewport) => {
                self.picture = picture_in(viewport, self.panel.is_some(), &self.options);
                (self.viewport, self.refit_at) = (viewport, None);
                self.playback.resize(self.picture)
            }
            Event::Edited => {
                self.reload_at = Some(Instant::now() + EDIT_SETTLES);
                return Ok(());
            }
        };
        self.report(outcome)
    }

    fn act(&mut self, action: Action) -> Result<()> {
        let emulated = self.settings().emulate;
        self.notice = None;
        let outcome = self.perform(action);
        if self.settings().emulate != emulated {
            self.watchdog = Watchdog::new(&self.gpu, self.settings(), self.options.timeout);
        }
        self.report(outcome)
    }

    fn perform(&mut self, action: Action) -> Result<()> {
        let player = self.playback.player();
        match action {
            Action::Play(command) => self.playback.execute(command)?,
            Action::Quit => self.has_quit = true,
            Action::TogglePanel => {
                self.options.panel_hidden ^= true;
                self.refit_at = Some(Instant::now());
            }
            Action::ToggleHelp if self.panel.is_none() => {
                KEYS.iter().for_each(|(key, does)| warn(format_args!("{key:<12} {does}")))
            }
            Action::ToggleHelp => self.shows_help ^= true,
            Action::ToggleListing if self.panel.is_none() => {
                warn("with no panel, `retro-gles source` prints the shaders")
            }
            Action::ToggleListing => self.shows_listing ^= true,
            Action::ToggleWipe => self.toggle_wipe()?,
            Action::FullScreen => self.options.fullscreen ^= true,
            Action::Save => {
                let picture = player.picture()?;
                let stem = format!("{}-{}", player.settings().scene.id(), player.frames_done());
                self.tell(format!("saved {}", Output::save_fresh_png(&stem, &picture)?.display()));
            }
            Action::Print => {
                say(self.notice.insert(player.request().command()));
                let lacking: Vec<_> = player.departures().map(|what| what.to_string()).collect();
                if !lacking.is_empty() {
                    self.tell(format!("that command cannot repeat {}", lacking.join(", or ")));
                }
            }
        }
        Ok(())
    }

    fn toggle_wipe(&mut self) -> Result<()> {
        if self.playback.wipe().is_some() {
            return self.playback.execute(Command::Wipe(None));
        }
        let case = self
            .playback
            .recorded_case()
            .ok_or(Error::Input("this scene has no recorded picture".into()))?;
        self.playback.start_wipe(case, &case.picture()?)
    }

    /// For a window that can change its size, once the panel has come or gone: the size at which the
    /// picture keeps its own. The picture then waits for that.
    pub fn keep_picture(&mut self) -> Option<Size> {
        let wanted = with_room_for_panel(self.picture, self.panel.is_some(), &self.options);
        self.refit_at = (wanted != self.viewport.pixels).then(|| Instant::now() + RESIZING_TAKES);
        self.refit_at.map(|_| wanted)
    }

    /// Shows what came of a change. If it was refused, the scene carries on as it was.
    fn report(&mut self, outcome: Result<()>) -> Result<()> {
        self.is_stale = true;
        match outcome {
            Err(Error::ContextLost) => return outcome,
            Err(error) => self.tell(error.to_string()),
            Ok(()) => {}
        }
        Ok(())
    }

    fn tell(&mut self, notice: String) {
        warn(self.notice.insert(notice));
    }

    /// Watches the files of the shader that is shown, which a playlist or an edit can change.
    fn follow_files(&mut self) {
        let names = || self.playback.settings().scene.shader.iter().flat_map(|file| file.names());
        if !names().eq(&self.watch.0) {
            let on_edit = self.on_edit.clone();
            let watch = Watch::new(names(), move || on_edit()).map_err(warn).ok();
            self.watch = (names().map(String::from).collect(), watch);
            self.watchdog = Watchdog::new(&self.gpu, self.settings(), self.options.timeout);
        }
    }

    /// Whether egui has anything to draw.
    fn is_panel_shown(&self) -> bool {
        !self.options.panel_hidden || self.shows_help || self.shows_listing
    }

    fn shown_panel(&mut self) -> Option<&mut Panel> {
        let is_shown = self.is_panel_shown();
        self.panel.as_mut().filter(|_| is_shown)
    }

    fn lay_out_panel(&mut self) -> Result<Vec<Action>> {
        let status = Status {
            playback: &self.playback,
            frame_seconds: self.frame_seconds,
            only_plays: self.playback.is_running() && !self.is_stale,
            beside: (self.picture != self.viewport)
                .then(|| (f64::from(self.picture.pixels.width) / self.viewport.scale) as f32),
            is_hidden: self.options.panel_hidden,
            shows_help: self.shows_help,
            shows_listing: self.shows_listing,
            notice: self.notice.as_deref(),
        };
        let is_shown = self.is_panel_shown();
        let panel = self.panel.as_mut().filter(|_| is_shown);
        panel.map_or(Ok(Vec::new()), |panel| panel.lay_out(self.viewport, &status))
    }
}
