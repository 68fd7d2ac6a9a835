//! A scene being shown: play, pause, pace, commands and fitting the screen, whatever the host.
//!
//! A host turns its own events into [`Command`]s and pointer events, calls [`Playback::draw`] when
//! [`Playback::due`] says so, and swaps. All times are seconds on the host's clock.

mod command;
mod fit;
mod governor;
mod pace;
mod scenes;

pub use self::command::Command;
pub use self::fit::{RenderScale, Viewport};
use self::governor::Governor;
use self::pace::Pace;
use crate::gl::{Blit, Draw, Sampling};
use crate::glsl::{Filter, Floats};
use crate::parameter::no_files;
use crate::{Gpu, Player, PointerEvent, Request, Result, Settings, Size};

/// How a scene is shown.
#[derive(Clone, Default)]
pub struct Options {
    /// The picture's size in points, in place of the viewport's.
    pub size: Option<Size>,
    /// Pixels a point, in place of the screen's.
    pub scale: Option<f64>,
    /// The share of the screen's pixels that is drawn, along each side.
    pub render_scale: RenderScale,
    /// Pause after this many frames.
    pub stop_at: Option<u32>,
    /// Go on to the next scene after this many seconds.
    pub tour: Option<f64>,
    /// What the tour and [`Command::Scene`] go through, in place of the demos' scenes.
    pub playlist: Vec<Request>,
}

impl Options {
    /// Reads a value for [`Self::tour`].
    pub fn parse_tour(text: &str) -> Result<f64, &'static str> {
        let seconds = text.parse().ok().filter(|seconds| (0.1..=1e6).contains(seconds));
        seconds.ok_or("write the seconds for each scene, from 0.1 to 1000000")
    }
}

/// What a host lends a [`Playback`].
#[derive(Clone, Copy)]
pub struct Host {
    /// Reads a file that a parameter or the playlist names.
    pub read: fn(&str) -> std::io::Result<Vec<u8>>,
    /// Takes a remark for the user, such as that a scene was skipped.
    pub log: fn(&str),
}

impl Default for Host {
    /// It has no files, and keeps no log.
    fn default() -> Self {
        Self { read: no_files, log: |_| {} }
    }
}

/// A player on a screen.
pub struct Playback {
    player: Player,
    blit: Blit,
    gpu: Gpu,
    host: Host,
    options: Options,
    viewport: Viewport,
    /// The viewport's pixels to each of the picture's.
    magnification: f64,
    pace: Pace,
    governor: Governor,
    paused: bool,
    /// When the tour leaves this scene. None until the scene has been drawn.
    leaves_at: Option<f64>,
    /// The control that the keys change, once one of them has been used.
    chosen: Option<usize>,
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
        let governor = Governor::new(options.render_scale);
        let build = |settings: &Settings| {
            let (fitted, magnification) =
                fit::fitted(gpu, settings, viewport, &options, governor.scale());
            Ok((Player::new(gpu, &fitted)?, magnification))
        };
        let (player, magnification) = match build(settings) {
            Err(error) if options.tour.is_some() || !options.playlist.is_empty() => {
                (host.log)(&format!("skipping {}: {error}", settings.scene.id()));
                scenes::first_good(&scenes::tour(settings, &options, 1), settings, host, build)?
                    .ok_or(error)?
            }
            built => built?,
        };
        let playback = Self {
            player,
            blit: Blit::new(&gpu.with_floats(Floats::High))?,
            gpu: gpu.clone(),
            host,
            options,
            viewport,
            magnification,
            pace: Pace::default(),
            governor,
            paused: false,
            leaves_at: None,
            chosen: None,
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
        self.settings().scene.animated && !self.paused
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
        self.leaves_at.filter(|_| !self.paused || has_stopped)
    }

    /// Takes the steps that are due at `now`, and draws the picture over the default framebuffer.
    /// Returns whether that is a new picture.
    pub fn draw(&mut self, now: f64, refresh_rate: f64) -> Result<bool> {
        self.update(now, refresh_rate)?;
        let is_new = !self.player.is_drawn();
        self.present();
        Ok(is_new)
    }

    /// Only takes the steps that are due, for a program that places [`Player::texture`] itself.
    pub fn update(&mut self, now: f64, refresh_rate: f64) -> Result<()> {
        if self.tour_due().is_some_and(|due| due <= now) {
            self.go_on_tour()?;
        }
        self.leaves_at = self.leaves_at.or(self.options.tour.map(|seconds| now + seconds));
        if self.governor.observe(self.is_running().then_some(now), refresh_rate) {
            self.apply(&self.settings().clone())?;
        }
        let is_first = self.player.frames_done() == 0;
        for _ in 0..self.pace.steps(now, refresh_rate).max(is_first.into()) {
            if self.is_running() {
                self.player.step();
                self.paused = self.options.stop_at == Some(self.player.frames_done());
            }
        }
        Ok(())
    }

    /// From the viewport's top left corner.
    fn present(&mut self) {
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

    /// Passes the pointer on to the scene. Its positions are in the viewport's pixels, from the top
    /// left. Returns whether the picture has changed.
    pub fn point(&mut self, mut event: PointerEvent) -> Result<bool> {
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
