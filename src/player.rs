//! Runs one scene into a target. Windows, files, comparisons and benchmarks all start here.

use std::collections::BTreeSet;

use crate::demos::{Demo, Frame, NoiseFreeChecks, Reaction, Tick};
use crate::gl::{Gpu, ScreenFormat, Target, Texture};
use crate::settings::{Change, TIMES};
use crate::{Button, Picture, Pointer, PointerEvent, Request, Result, Settings, Texels, picture};

/// The Ctrl key's code in JavaScript. With it held, a key is a command even if a shader reads keys.
pub(crate) const CONTROL: u8 = 17;

/// A scene in progress.
pub struct Player {
    gpu: Gpu,
    settings: Settings,
    demo: Box<dyn Demo>,
    target: Target,
    frames_done: u32,
    /// The seconds by which a live clock has run ahead of the count of frames.
    lead: f64,
    /// What the clock said of the latest frame, if that followed one.
    tick: Option<Tick>,
    /// Whether the target shows the latest frame.
    drawn: bool,
    pointer: Pointer,
    /// Whether a frame has been stepped since the pointer's last press.
    press_was_seen: bool,
    departures: BTreeSet<Departure>,
}

/// Something that happened to a scene, and that no settings can repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Departure {
    /// Through the pointer, or [`Player::restore`].
    #[strum(to_string = "cells that were sown by hand")]
    Edited,
    /// While a simulation that depends on it ran.
    #[strum(to_string = "a setting that changed in mid-run")]
    Retuned,
    /// While a simulation ran, which kept as many of its cells as fitted.
    #[strum(to_string = "a change of size in mid-run")]
    Resized,
    /// A shader that reads its earlier frames has followed a live clock.
    #[strum(to_string = "the times at which the earlier frames were drawn")]
    Timed,
    /// A live clock has gone further from the count of frames than `--time` can make up.
    #[strum(to_string = "a time so far from the start")]
    Late,
    /// The shader reads the pointer or the keyboard, and one of them was used.
    #[strum(to_string = "what the shader read of the pointer or the keys")]
    Steered,
}

/// Simulates as many frames as the settings say, and returns the last one.
pub fn render(gpu: &Gpu, settings: &Settings) -> Result<Picture> {
    let mut player = Player::new(gpu, settings)?;
    player.advance(settings.frames)?;
    player.picture()
}

impl Player {
    /// Builds the scene, and stops before its first frame.
    pub fn new(gpu: &Gpu, settings: &Settings) -> Result<Self> {
        settings.check_size()?;
        let gpu = gpu.emulating(settings.emulate)?;
        let mut target = Target::new(&gpu, settings.pixels())?;
        let demo = settings.scene.build(&gpu, &settings.setup())?;
        if demo.needs_depth() {
            target = target.with_depth()?;
        }
        Ok(Self {
            gpu,
            settings: settings.clone(),
            demo,
            target,
            frames_done: 0,
            lead: 0.0,
            tick: None,
            drawn: false,
            pointer: Pointer::default(),
            press_was_seen: false,
            departures: BTreeSet::new(),
        })
    }

    /// What it is running.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How many frames it has simulated.
    pub fn frames_done(&self) -> u32 {
        self.frames_done
    }

    /// The latest frame's time, in seconds.
    pub fn time(&self) -> f64 {
        self.frame(self.frames_done.saturating_sub(1)).time
    }

    /// Simulates a frame, a fixed time after the last. Nothing is displayed until someone looks.
    pub fn step(&mut self) {
        self.step_with(None);
    }

    /// Whether a live screen should give the scene the clock's time.
    pub(crate) fn follows_clock(&self) -> bool {
        self.demo.live_inputs().clock
    }

    /// Whether the latest frame had the clock's time.
    pub(crate) fn is_live(&self) -> bool {
        self.tick.is_some()
    }

    /// Simulates a frame at the time that `tick` gives, or with none as [`Self::step`] does.
    pub(crate) fn step_with(&mut self, tick: Option<Tick>) {
        if let Some(tick) = tick.filter(|_| self.frames_done > 0) {
            self.lead += tick.delta - self.settings.fps.recip();
            if self.demo.live_inputs().earlier_times {
                self.departures.insert(Departure::Timed);
            }
        }
        self.tick = tick;
        self.pointer.just_pressed &= !std::mem::replace(&mut self.press_was_seen, true);
        self.demo.step(&self.frame(self.frames_done));
        self.frames_done = self.frames_done.saturating_add(1);
        self.drawn = false;
    }

    /// Simulates `frames` frames, waiting now and then so that no long queue builds up.
    pub fn advance(&mut self, frames: u32) -> Result<()> {
        // A user's frame may take any time, and the time-out is for one.
        let queue = if self.settings.scene.source.is_some() { 1 } else { 256 };
        for _ in 0..frames {
            self.step();
            if self.frames_done.is_multiple_of(queue) {
                self.gpu.finish()?;
            }
        }
        Ok(())
    }

    /// The latest frame.
    pub fn picture(&mut self) -> Result<Picture> {
        let texels = self.target().read()?;
        self.gpu.capabilities().check_draws()?;
        Ok(picture::from_texels(&texels))
    }

    /// The texture that holds the latest frame, for drawing it in a program's own context. It stays
    /// the player's, and a change of settings may replace it.
    pub fn texture(&mut self) -> glow::Texture {
        self.target().texture().name()
    }

    /// The latest frame, into `texels` of its size: a film reuses them.
    pub fn read_into(&mut self, texels: &mut Texels) -> Result<()> {
        self.target().read_into((0, 0), texels)?;
        self.gpu.capabilities().check_draws()
    }

    /// A cellular scene's cells, as the original's RGBA bytes. None for other scenes.
    pub fn state(&self) -> Result<Option<Texels>> {
        self.demo.state()
    }

    /// Replaces a cellular scene's cells with `state`, which is laid out as [`Self::state`] is.
    pub fn restore(&mut self, state: &Texels) -> Result<()> {
        self.demo.restore(state)?;
        self.mark_edited();
        Ok(())
    }

    /// The state that the next step should make of `before`, by the scene's rule on the CPU.
    pub fn expected_after(&self, before: &Texels) -> Option<Texels> {
        self.demo.rule(&self.frame(self.frames_done), before)
    }

    /// Carries on under other settings, from the same state where they allow it. After an error
    /// nothing has changed.
    pub fn apply(&mut self, settings: &Settings) -> Result<()> {
        let mut retuned =
            settings.values.changed_from(&self.settings.values).any(|it| self.demo.remembers(it));
        let resizes =
            (self.settings.size, self.settings.pixels()) != (settings.size, settings.pixels());
        match self.settings.change_to(settings, |parameter| self.demo.ignores(parameter)) {
            Change::Live => self.demo.tune(&settings.setup()),
            Change::Recompiles if resizes && !self.survives_resizing() => {
                return self.restart(settings);
            }
            Change::Recompiles => {
                let mut next = Self::new(&self.gpu, settings)?;
                let buffers = self.demo.buffers();
                next.demo.inherit(&buffers);
                let state = if buffers.is_empty() { self.state()? } else { None };
                if let Some(state) = &state {
                    let room = next.state()?.filter(|room| room.size() != state.size());
                    if room.is_some() {
                        self.departures.insert(Departure::Resized);
                    }
                    next.demo
                        .restore(&room.map_or_else(|| state.clone(), |room| room.under(state)))?;
                }
                if state.is_some() || !buffers.is_empty() {
                    retuned |= self.settings.path != settings.path
                        || self.settings.precision != settings.precision
                        || self.settings.emulate != settings.emulate
                        || !self.settings.scene.has_source_of(&settings.scene);
                }
                (self.gpu, self.demo, self.target) = (next.gpu, next.demo, next.target);
            }
            Change::Restarts => return self.restart(settings),
        }
        if retuned && self.frames_done > 0 {
            self.departures.insert(Departure::Retuned);
        }
        (self.settings, self.drawn) = (settings.clone(), false);
        Ok(())
    }

    /// Whether it has gone beyond what a restart would draw again.
    fn has_past(&self) -> bool {
        self.frames_done > 1 || self.departures.contains(&Departure::Edited)
    }

    /// A window may be resized as it opens, and a user's shader may fill its buffers only in frame 0.
    fn survives_resizing(&self) -> bool {
        self.has_past() && self.demo.buffers().is_empty()
    }

    /// Whether going on at the size of `next` would lose cells, or what a shader's buffers hold.
    pub(crate) fn loses_state_at(&self, next: &Settings) -> Result<bool> {
        let [from, to] = [&self.settings, next].map(|it| [it.size, it.pixels()]);
        if from == to || !self.has_past() {
            return Ok(false);
        }
        let shrinks =
            from.iter().zip(to).any(|(from, to)| to.width < from.width || to.height < from.height);
        Ok(!self.survives_resizing() || shrinks && self.state()?.is_some())
    }

    /// Starts over under `settings`. After an error nothing has changed.
    pub fn restart(&mut self, settings: &Settings) -> Result<()> {
        *self = Self { pointer: self.pointer, ..Self::new(&self.gpu, settings)? };
        Ok(())
    }

    /// Passes the pointer's doings on to the scene. Returns whether the picture has changed.
    pub fn point(&mut self, event: PointerEvent) -> Result<bool> {
        self.press_was_seen &= event != PointerEvent::Pressed(Button::Left);
        let Some(gesture) = self.pointer.follow(event) else { return Ok(false) };
        let mut setup = self.settings.setup();
        let frame = self.frame(self.frames_done.saturating_sub(1));
        let reaction = self.demo.react(gesture, &frame, &mut setup)?;
        match reaction {
            Reaction::None => {}
            Reaction::Tuned => {
                let mut settings = self.settings.clone();
                settings.unchecked().values = setup.values;
                self.apply(&settings)?;
            }
            Reaction::Edited => self.mark_edited(),
        }
        Ok(reaction != Reaction::None)
    }

    /// Passes a key on to the scene, by its code in JavaScript: 65 for A, 37 for the left arrow.
    /// The next frame sees it. Returns whether the scene reads keys at all.
    pub fn key(&mut self, code: u8, is_down: bool) -> bool {
        let reads_keys = self.demo.handle_key(code, is_down);
        if reads_keys && is_down && code != CONTROL {
            self.departures.insert(Departure::Steered);
        }
        reads_keys
    }

    /// The pointer, as the scene sees it.
    pub fn pointer(&self) -> &Pointer {
        &self.pointer
    }

    /// The request that draws the latest frame again, in a window or a file, but for
    /// [`Self::departures`].
    pub fn request(&self) -> Request {
        let mut request = self.settings.request();
        if self.is_live() {
            request.set.extend(self.demo.parameters_for_tick(&self.frame(self.frames_done - 1)));
        }
        Request {
            time: Some(self.start_time()).filter(|&time| time != self.settings.scene.time),
            // A window has defaults of its own for these three.
            scale: Some(self.settings.scale),
            frames: self.settings.scene.animated.then_some(self.frames_done.max(1)),
            seed: self.settings.uses_seed().then_some(self.settings.seed),
            ..request
        }
    }

    /// What [`Self::request`] cannot repeat.
    pub fn departures(&self) -> impl Iterator<Item = Departure> {
        let is_steered = self.pointer != Pointer::default() && self.demo.live_inputs().pointer;
        let mut all = self.departures.clone();
        all.extend(is_steered.then_some(Departure::Steered));
        all.extend((!TIMES.contains(&self.start_time())).then_some(Departure::Late));
        all.into_iter()
    }

    /// What can be checked in a picture of this scene on another GPU's noise.
    pub(crate) fn noise_free_checks(&self) -> Option<&dyn NoiseFreeChecks> {
        self.demo.noise_free_checks()
    }

    /// Whether the latest frame has been displayed since anything changed.
    pub(crate) fn is_drawn(&self) -> bool {
        self.drawn
    }

    /// The target, showing the latest frame. Before any step, that is the first one.
    pub fn target(&mut self) -> &Target {
        if self.frames_done == 0 {
            self.step();
        }
        if !std::mem::replace(&mut self.drawn, true) {
            self.demo.draw(&self.frame(self.frames_done - 1), &self.target);
        }
        &self.target
    }

    /// Displays the latest frame on the screen, with no copy, if the screen's format allows. Returns
    /// whether it did. The target is left as it was.
    pub(crate) fn draw_on_screen(&self, format: ScreenFormat) -> bool {
        let screen = format.surface(self.target.size(), self.demo.needs_depth());
        let screen = screen.filter(|_| self.frames_done > 0);
        screen.inspect(|screen| self.demo.draw(&self.frame(self.frames_done - 1), screen)).is_some()
    }

    /// What the scene remembers on the GPU, by name.
    pub fn buffers(&self) -> Vec<(&str, &Texture)> {
        self.demo.buffers()
    }

    /// Displays the latest frame and waits for it.
    pub fn wait(&mut self) -> Result<()> {
        self.target().wait()
    }

    /// The `--time` from which fixed steps reach the latest frame's time. Frames take their time from
    /// this too, so that a command repeats it to the bit. It is rounded to keep that command short.
    fn start_time(&self) -> f64 {
        if self.lead == 0.0 {
            return self.settings.time;
        }
        ((self.settings.time + self.lead) * 1e6).round() / 1e6 + 0.0
    }

    fn frame(&self, index: u32) -> Frame {
        let time = self.start_time() + f64::from(index) / self.settings.fps;
        Frame { index, time, tick: self.tick, pointer: self.pointer }
    }

    fn mark_edited(&mut self) {
        self.departures.insert(Departure::Edited);
        self.drawn = false;
    }
}
