//! What a window and a bare screen both add to a playback: keys, saving, and a program's
//! [`Fittings`]. Its host supplies events, and swaps.

mod interface;
mod room;
mod rotation;
mod touch;

use std::any::Any;
use std::time::{Duration, Instant};

pub use self::interface::{Event, OnEdit, ShowOptions, Status};
use self::room::picture_in;
pub(super) use self::room::with_room_for_panel;
pub use self::rotation::Rotation;
use self::rotation::Turntable;
use self::touch::Fingers;
pub use self::touch::Phase;
use super::fittings::Panel;
use super::headless::explain_software;
use super::terminal::{print, warn};
use crate::demos::Scene;
use crate::playback::keys::{self, Action, KEYS, Key};
use crate::playback::{Command, Playback, Viewport};
use crate::player::CONTROL;
use crate::{Error, Gpu, PointerEvent, Profile, Result, Settings, Size};

/// An editor may save in several steps.
const EDIT_SETTLES: Duration = Duration::from_millis(60);

/// A window that has been asked to change its size has done so by then, or never will.
const RESIZING_TAKES: Duration = Duration::from_secs(1);
/// Not every desktop says when a window is hidden, but it then asks for no frames. A longer rest
/// than this, outside our own drawing, is taken for that. The slowest speed rests for half as long.
const HIDDEN_AFTER: Duration = Duration::from_secs(2);
/// What a host says as it starts.
pub const HELP: &str = "H shows the keys, and Esc quits";

/// A playback with its keys, on a host's screen.
pub struct Viewer {
    playback: Playback,
    panel: Option<Box<dyn Panel>>,
    gpu: Gpu,
    options: ShowOptions,
    screen: Viewport,
    turntable: Option<Turntable>,
    /// The screen, as the picture sees it once it is turned.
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
    /// When the last frame was ready for the swap.
    drawn_at: Instant,
    has_quit: bool,
    /// Whether an event has changed what the screen should show.
    is_stale: bool,
    frame_seconds: f64,
    /// What the last action had to say.
    notice: Option<String>,
    /// When to read the scene's files again.
    reload_at: Option<Instant>,
    on_edit: OnEdit,
    /// The files and the emulation that `supervisor` was made for.
    supervised: Option<(Vec<String>, Option<Profile>)>,
    supervisor: Option<Box<dyn Any>>,
}

impl Viewer {
    /// Builds the scene. `on_edit` must wake the host, which then sends [`Event::Edited`].
    pub fn new(
        gpu: &Gpu,
        settings: &Settings,
        screen: Viewport,
        options: ShowOptions,
        on_edit: OnEdit,
    ) -> Result<Self> {
        warn(&gpu.capabilities().identity);
        explain_software(&gpu.capabilities().identity);
        let rotation = options.rotation.unwrap_or_default();
        let viewport = Viewport { pixels: rotation.size(screen.pixels), ..screen };
        let turntable = Turntable::new(gpu, rotation, screen.pixels)?;
        let (host, panel) = (options.fittings.host(), options.fittings.panel(gpu));
        let picture = picture_in(viewport, panel.is_some(), &options);
        // Already, since compiling the scene may be what never ends.
        let supervisor = options.fittings.supervise(gpu, settings, &on_edit);
        let playback = Playback::new(gpu, settings, picture, options.playback.clone(), host)?;
        let mut viewer = Self {
            playback,
            panel,
            gpu: gpu.clone(),
            options,
            screen,
            turntable,
            viewport,
            picture,
            refit_at: None,
            shows_help: false,
            shows_listing: false,
            fingers: Fingers::default(),
            is_control_held: false,
            is_key_taken: false,
            began: Instant::now(),
            drawn_at: Instant::now(),
            has_quit: false,
            is_stale: true,
            frame_seconds: 0.0,
            notice: None,
            reload_at: None,
            on_edit,
            supervised: None,
            supervisor,
        };
        viewer.supervise();
        Ok(viewer)
    }

    /// What it is showing.
    pub fn settings(&self) -> &Settings {
        self.playback.settings()
    }

    /// How it is showing that.
    pub fn options(&self) -> &ShowOptions {
        &self.options
    }

    /// The screen, as it last heard of it.
    pub fn screen(&self) -> Viewport {
        self.screen
    }

    fn rotation(&self) -> Rotation {
        self.options.rotation.unwrap_or_default()
    }

    pub(super) fn has_panel(&self) -> bool {
        self.panel.is_some()
    }

    /// Whether the user has asked to quit.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// When the next redraw is due. None if only an event can change the screen.
    pub fn due(&self) -> Option<Instant> {
        let playback = self.playback.due().map(|due| self.began + Duration::from_secs_f64(due));
        let panel = self.panel.as_ref().filter(|_| self.is_panel_shown()).and_then(|it| it.due());
        [self.is_stale.then_some(self.began), playback, panel, self.reload_at, self.refit_at]
            .into_iter()
            .flatten()
            .min()
    }

    /// For a window's title bar.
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
            self.handle(Event::Resized(self.screen))?;
        }
        let mut actions = self.lay_out_panel()?;
        if self.reload_at.take_if(|due| *due <= Instant::now()).is_some() {
            // A folder that was made anew is another one to the kernel, and must be watched anew.
            self.supervised = None;
            self.supervise();
            actions.push(Action::Play(Command::Reload));
        }
        self.is_stale = false;
        actions.into_iter().try_for_each(|action| self.act(action))?;

        let started = Instant::now();
        if started - self.drawn_at > HIDDEN_AFTER {
            self.playback.hold_clock();
        }
        let turntable = self.turntable.take();
        let is_new = match &turntable {
            Some(turntable) => turntable.show(|| self.draw(refresh_rate)),
            None => self.draw(refresh_rate),
        };
        self.turntable = turntable;
        let is_new = is_new?;
        self.drawn_at = Instant::now();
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

    /// The picture, and then the panel. Returns whether the picture is a new one.
    fn draw(&mut self, refresh_rate: f64) -> Result<bool> {
        let scene = self.settings().scene.id();
        let is_new = self.playback.draw(self.began.elapsed().as_secs_f64(), refresh_rate)?;
        // A tour has gone on, so what the panel says is out of date.
        self.is_stale |= self.settings().scene.id() != scene;
        self.supervise();
        if self.supervisor.is_some() {
            // Or the wait would be in the swap, where it cannot be told from a hidden window.
            self.gpu.finish()?;
        }
        self.gpu.check()?;
        let viewport = self.viewport;
        if let Some(panel) = self.shown_panel() {
            panel.paint(viewport)?;
        }
        Ok(is_new)
    }

    /// Fails only if the context is lost. Anything else that is refused is told to the user.
    pub fn handle(&mut self, mut event: Event) -> Result<()> {
        if let Event::Pointer(PointerEvent::Moved(position)) | Event::Touch { position, .. } =
            &mut event
        {
            *position = self.rotation().place_in_picture(*position, self.screen.pixels);
        }
        self.handle_upright(event)
    }

    fn handle_upright(&mut self, event: Event) -> Result<()> {
        let viewport = self.viewport;
        if self.shown_panel().is_some_and(|panel| panel.takes(event, viewport)) {
            return Ok(());
        }
        let outcome = match event {
            Event::Held { code, is_down } => {
                self.is_control_held = if code == CONTROL { is_down } else { self.is_control_held };
                let is_command = self.is_control_held && is_down && code != CONTROL;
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
                return events
                    .into_iter()
                    .try_for_each(|event| self.handle_upright(Event::Pointer(event)));
            }
            Event::Pointer(event) => match self.playback.point(event) {
                Ok(false) => return Ok(()),
                outcome => outcome.map(drop),
            },
            Event::Resized(screen) => self.resize(screen),
            Event::Edited => {
                self.reload_at = Some(Instant::now() + EDIT_SETTLES);
                return Ok(());
            }
        };
        self.report(outcome)
    }

    fn resize(&mut self, screen: Viewport) -> Result<()> {
        if screen.pixels != self.screen.pixels {
            self.turntable = Turntable::new(&self.gpu, self.rotation(), screen.pixels)?;
        }
        self.viewport = Viewport { pixels: self.rotation().size(screen.pixels), ..screen };
        self.picture = picture_in(self.viewport, self.panel.is_some(), &self.options);
        (self.screen, self.refit_at) = (screen, None);
        self.playback.resize(self.picture)
    }

    fn act(&mut self, action: Action) -> Result<()> {
        self.notice = None;
        let outcome = self.perform(action);
        self.supervise();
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
                self.tell(format!(
                    "saved {}",
                    self.options.fittings.save(&stem, &picture)?.display()
                ));
            }
            Action::Print => {
                print(self.notice.insert(player.request().command()))?;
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
        self.refit_at.map(|_| self.rotation().size(wanted))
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

    /// Supervises the scene that is shown, which a playlist, a key or an edit can change.
    fn supervise(&mut self) {
        let settings = self.playback.settings();
        let files = settings.scene.source.as_ref().map_or_default(|source| source.files());
        let is_same =
            |(was, emulated): &(Vec<_>, _)| *was == files && *emulated == settings.emulate;
        if !self.supervised.as_ref().is_some_and(is_same) {
            self.supervised = Some((files.to_vec(), settings.emulate));
            self.supervisor = self.options.fittings.supervise(&self.gpu, settings, &self.on_edit);
        }
    }

    /// Whether the panel has anything to draw.
    fn is_panel_shown(&self) -> bool {
        !self.options.panel_hidden || self.shows_help || self.shows_listing || self.options.captions
    }

    fn shown_panel(&mut self) -> Option<&mut Box<dyn Panel>> {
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
            shows_caption: self.options.captions,
            notice: self.notice.as_deref(),
        };
        let is_shown = self.is_panel_shown();
        let panel = self.panel.as_mut().filter(|_| is_shown);
        panel.map_or(Ok(Vec::new()), |panel| panel.lay_out(self.viewport, &status))
    }
}
