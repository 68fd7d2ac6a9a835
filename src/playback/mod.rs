//! A scene being shown: play, pause, pace, commands and fitting the screen, whatever the host.
//!
//! A host turns its own events into [`Command`]s and pointer events, calls [`Playback::draw`] when
//! [`Playback::due`] says so, and swaps. All times are seconds on the host's clock.
//!
//! Origami and users' shaders follow that clock, however few frames are drawn. The other scenes move
//! by the frame, and so does every scene on its way to [`Options::stop_at`].

mod clock;
mod command;
mod fit;
mod governor;
mod host;
pub mod keys;
mod pace;
mod playlist;
mod scenes;
mod wipe;

use std::rc::Rc;

use self::clock::Clock;
pub use self::command::Command;
pub use self::fit::{RenderScale, Viewport};

use self::governor::Governor;
pub use self::host::Host;
use self::pace::Pace;
pub use self::playlist::{Playlist, Stop};
use self::scenes::Scenes;
use self::wipe::Wipe;
use crate::compare::Case;
pub use crate::demos::Date;
use crate::gl::{Blit, Compiler, Draw, Filter, Sampling, ScreenFormat};
use crate::settings::STEPS_PER_SECOND;
use crate::{Button, Gpu, Picture, Player, PointerEvent, Result, Settings, Size};

/// How a scene is shown.
#[derive(Clone, Default)]
pub struct Options {
    /// The picture's size in points, in place of the viewport's.
    pub size: Option<Size>,
    /// Pixels a point, in place of the screen's.
    pub scale: Option<f64>,
    /// The share of the screen's pixels that is drawn, along each side.
    pub render_scale: RenderScale,
    /// How many times faster than its own 60 steps a second it plays. None is 1.
    pub speed: Option<f64>,
    /// Pause after this many frames. Until then each takes a fixed time, as in a film.
    pub stop_at: Option<u32>,
    /// Go on to the next scene after this many seconds.
    pub tour: Option<f64>,
    /// What the tour and [`Command::Scene`] go through, in place of the demos' scenes.
    pub playlist: Option<Rc<dyn Playlist>>,
}

/// The slowest and the fastest that a scene can play.
pub const SPEEDS: [f64; 2] = [1.0 / 64.0, 16.0];

impl Options {
    /// Reads a value for [`Self::speed`].
    pub fn parse_speed(text: &str) -> Result<f64, &'static str> {
        let speed = text.parse().ok().filter(|speed| (SPEEDS[0]..=SPEEDS[1]).contains(speed));
        speed.ok_or("write a number from 0.02 to 16")
    }

    /// Reads a value for [`Self::tour`].
    pub fn parse_tour(text: &str) -> Result<f64, &'static str> {
        let seconds = text.parse().ok().filter(|seconds| (0.1..=1e6).contains(seconds));
        seconds.ok_or("write the seconds for each scene, from 0.1 to 1000000")
    }
}

/// A player on a screen.
pub struct Playback {
    player: Player,
    blit: Blit,
    screen: ScreenFormat,
    gpu: Gpu,
    host: Host,
    options: Options,
    viewport: Viewport,
    /// The viewport's pixels to each of the picture's.
    magnification: f64,
    pace: Pace,
    clock: Clock,
    governor: Governor,
    paused: bool,
    /// How long the tour stays at this scene.
    turn: Option<f64>,
    /// When the tour leaves this scene. None until the scene has been drawn.
    leaves_at: Option<f64>,
    /// The control that the keys change, once one of them has been used.
    chosen: Option<usize>,
    /// While there is one, it is shown in the scene's place, and the scene waits.
    wipe: Option<Wipe>,
    /// The pointer's column in the viewport.
    pointer_x: f32,
}

impl Playback {
    /// Builds the scene to fill `viewport`. A tour starts with the first scene that can be built.
    pub fn new(
        gpu: &Gpu,
        settings: &Settings,
        viewport: Viewport,
        options: Options,
        host: Host,
    ) -> Result<Self> {
        let (gpu, mut built) = (&gpu.with_log(host.log), None);
        let mut build = |stop: &Stop| {
            let governor = Governor::new(stop.render_scale.unwrap_or(options.render_scale));
            let (fitted, magnification) =
                fit::fitted(gpu, &stop.settings, viewport, &options, governor.scale());
            let turn = stop.seconds.or(options.tour);
            built = Some((Player::new(gpu, &fitted)?, magnification, governor, turn));
            Ok(())
        };
        match &options.playlist {
            Some(playlist) => playlist.advance(0, &mut build)?,
            None if options.tour.is_some() => Scenes::all(settings, host).advance(0, &mut build)?,
            None => build(&Stop::plain(settings.clone()))?,
        }
        let (player, magnification, governor, turn) = built.expect("a stop was taken");
        let playback = Self {
            player,
            blit: Blit::new(gpu, &Compiler::HIGH)?,
            screen: ScreenFormat::of(gpu),
            gpu: gpu.clone(),
            host,
            options,
            viewport,
            magnification,
            pace: Pace::default(),
            clock: Clock::default(),
            governor,
            paused: false,
            turn,
            leaves_at: None,
            chosen: None,
            wipe: None,
            pointer_x: 0.0,
        };
        playback.log_limit();
        Ok(playback)
    }

    /// The scene in progress.
    pub fn player(&mut self) -> &mut Player {
        &mut self.player
    }

    /// What it is showing.
    pub fn settings(&self) -> &Settings {
        self.player.settings()
    }

    /// How it is showing it.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The number of the frame on the screen, from 1.
    pub fn frame(&self) -> u32 {
        self.player.frames_done().max(1)
    }

    /// Whether the user, or [`Options::stop_at`], has stopped it.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether its frames keep coming.
    pub fn is_running(&self) -> bool {
        self.settings().scene.animated && !self.paused && self.wipe.is_none()
    }

    /// How many times faster than its own pace it plays.
    pub fn speed(&self) -> f64 {
        self.options.speed.unwrap_or(1.0)
    }

    /// The case that [`Self::start_wipe`] shows, if the scene has a recorded picture.
    pub fn recorded_case(&self) -> Option<&'static Case> {
        wipe::nearest_case(self.settings(), self.frame())
    }

    /// Draws `case`, and shows it beside `original`, its recorded picture, until any other command.
    pub fn start_wipe(&mut self, case: &Case, original: &Picture) -> Result<()> {
        self.wipe = Some(Wipe::new(&self.gpu, case, original, self.settings())?);
        Ok(())
    }

    /// While a wipe is shown: its seam's place, from 0 to 1, and which case it is.
    pub fn wipe(&self) -> Option<(f32, &str)> {
        self.wipe.as_ref().map(|wipe| (wipe.position, &*wipe.caption))
    }

    /// Takes up to `most` steps at once towards [`Options::stop_at`]. Returns whether it is still short of that.
    pub fn seek(&mut self, most: u32) -> Result<bool> {
        let stop_at = self.options.stop_at.filter(|_| self.is_running()).unwrap_or(0);
        let left = stop_at.saturating_sub(self.player.frames_done());
        self.player.advance(left.min(most))?;
        self.paused |= (1..=most).contains(&left);
        Ok(left > most)
    }

    /// The index of the control that [`Command::Nudge`] changes, once one has been chosen.
    pub fn chosen(&self) -> Option<usize> {
        self.chosen
    }

    /// When it next has something new to draw. None if only an event can change the picture.
    pub fn due(&self) -> Option<f64> {
        let step = self.is_running().then(|| self.pace.due());
        step.into_iter().chain(self.tour_due()).reduce(f64::min)
    }

    /// Pausing by hand holds the tour, but stopping at a frame does not.
    fn tour_due(&self) -> Option<f64> {
        let has_stopped = self.options.stop_at == Some(self.player.frames_done());
        self.leaves_at.filter(|_| (!self.paused || has_stopped) && self.wipe.is_none())
    }

    /// Takes the steps that are due at `now`, and draws the picture over the default framebuffer.
    /// Returns whether that is a new picture.
    pub fn draw(&mut self, now: f64, refresh_rate: f64) -> Result<bool> {
        let before = self.player.frames_done();
        self.update(now, refresh_rate)?;
        let is_new = !self.player.is_drawn() && self.wipe.is_none();
        // A frame that is shown once goes straight to the screen. One that stays is kept in a texture.
        let is_passing = self.is_running() && self.player.frames_done() != before;
        let fills = self.magnification == 1.0 && self.settings().pixels() == self.viewport.pixels;
        if !(is_passing && fills && self.player.draw_on_screen(self.screen)) {
            self.present();
        }
        Ok(is_new)
    }

    /// Only takes the steps that are due, for a program that places [`Player::texture`] itself.
    pub fn update(&mut self, now: f64, refresh_rate: f64) -> Result<()> {
        if self.tour_due().is_some_and(|due| due <= now) {
            self.go_on_tour()?;
        }
        self.leaves_at = self.leaves_at.or(self.turn.map(|seconds| now + seconds));
        let steps_a_second = STEPS_PER_SECOND * self.speed();
        if self.governor.observe(self.is_running().then_some(now), refresh_rate.min(steps_a_second))
        {
            self.apply(&self.settings().clone())?;
        }
        let is_first = self.player.frames_done() == 0;
        let steps = self.pace.steps(now, steps_a_second, refresh_rate).max(is_first.into());
        if is_first {
            self.clock = Clock::default();
        }
        // A scene that follows the clock has nothing new to show until that has moved.
        let is_idle = self.player.is_live() && self.clock.stands_at(now);
        if self.is_running() && steps > 0 && !is_idle {
            let tick = self.clock.tick(now, steps, self.speed(), (self.host.date)());
            let is_counted = self.options.stop_at > Some(self.player.frames_done());
            let tick = (self.player.follows_clock() && !is_counted).then_some(tick);
            for _ in 0..steps {
                if !self.paused {
                    self.player.step_with(tick);
                    self.paused = self.options.stop_at == Some(self.player.frames_done());
                }
            }
        } else if is_first {
            self.step_once();
        }
        if !self.is_running() {
            self.clock.hold();
        }
        Ok(())
    }

    /// Takes one step of a fixed length. From [`Options::stop_at`], it goes on as the film would.
    fn step_once(&mut self) {
        let is_live = self.options.stop_at.is_none() || self.player.is_live();
        let tick = self.clock.fixed_tick((self.host.date)());
        self.player.step_with((is_live && self.player.follows_clock()).then_some(tick));
    }

    /// Says that nobody has seen the scene since its last frame, as in a hidden tab. It then goes on
    /// from where it was, and does not leap by the time that has passed.
    pub fn hold_clock(&mut self) {
        self.clock.hold();
    }

    /// From the viewport's top left corner.
    fn present(&mut self) {
        if let Some(wipe) = &self.wipe {
            return wipe.present(&self.blit, self.viewport);
        }
        let (picture, pixels) = (self.player.target().texture(), self.viewport.pixels);
        let covered = picture.size().floats().map(|side| side * self.magnification as f32);
        let [width, height] = [0, 1].map(|axis| pixels.floats()[axis] / covered[axis]);
        // At a whole magnification every pixel becomes a block of the same size, and can stay sharp.
        let is_smooth = self.magnification.fract() != 0.0;
        if is_smooth {
            picture.set_sampling(Sampling { filter: Filter::Linear, ..Sampling::default() });
        }
        self.blit.present(Draw::default(), picture, [0.0, 1.0 - height, width, height], pixels);
        if is_smooth {
            picture.set_sampling(Sampling::default());
        }
    }

    /// Fits the picture to another viewport. After an error nothing has changed.
    pub fn resize(&mut self, viewport: Viewport) -> Result<()> {
        let (before, pixels) =
            (std::mem::replace(&mut self.viewport, viewport), self.settings().pixels());
        self.apply(&self.settings().clone()).inspect_err(|_| self.viewport = before)?;
        if self.settings().pixels() != pixels {
            self.log_limit();
        }
        Ok(())
    }

    /// Whether [`Self::resize`] would lose cells, or what a shader's buffers hold.
    pub fn loses_state_in(&self, viewport: Viewport) -> Result<bool> {
        let scale = self.governor.scale();
        let (fitted, _) = fit::fitted(&self.gpu, self.settings(), viewport, &self.options, scale);
        self.player.loses_state_at(&fitted)
    }

    /// Lets the picture follow the viewport's size and scale again.
    pub fn unpin(&mut self) {
        (self.options.size, self.options.scale) = (None, None);
    }

    /// Passes the pointer on to the scene. Its positions are in the viewport's pixels, from the top
    /// left. Returns whether the picture has changed.
    pub fn point(&mut self, mut event: PointerEvent) -> Result<bool> {
        if let PointerEvent::Moved([x, _]) = event {
            self.pointer_x = x;
        }
        if let Some(wipe) = &mut self.wipe {
            wipe.is_dragged = match event {
                PointerEvent::Pressed(Button::Left) => true,
                PointerEvent::Released(Button::Left) => false,
                _ => wipe.is_dragged,
            };
            if wipe.is_dragged {
                wipe.drag_to(self.pointer_x, self.viewport);
            }
            return Ok(wipe.is_dragged);
        }
        if let PointerEvent::Moved(position) = &mut event {
            let [x, y] = position.map(|along| along / self.magnification as f32);
            *position = [x, self.settings().pixels().height as f32 - y];
        }
        self.player.point(event)
    }

    /// Carries on under `settings`, fitted to the viewport. After an error nothing has changed.
    fn apply(&mut self, settings: &Settings) -> Result<()> {
        let (fitted, magnification) =
            fit::fitted(&self.gpu, settings, self.viewport, &self.options, self.governor.scale());
        self.player.apply(&fitted)?;
        self.magnification = magnification;
        Ok(())
    }

    fn log_limit(&self) {
        if self.magnification * self.governor.scale() > 1.0 + 1e-9 {
            let (screen, pixels) = (self.viewport.pixels, self.settings().pixels());
            (self.host.log)(&format!(
                "{screen} pixels is past this GPU's limit: drawing at a lower scale, {pixels}"
            ));
        }
    }
}
