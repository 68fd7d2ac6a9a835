//! Keeps a GPU at work for a long time, and verifies every frame.

mod history;
mod mosaic;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

pub use self::history::{History, Quantity, Sample, Sensor};
use crate::Exhibit;
use retro_gles::compare::{Case, Status, Tolerance};
use retro_gles::gl::Target;
use retro_gles::{Error, Gpu, Picture, Result, Settings, Size, Texels, demos, picture};

use self::mosaic::{Mosaic, Tile};
use super::verify::{as_a_board_too, nearest_case};

/// So that a demo's tile has room for something to happen.
const LEAST_SIZE: Size = Size::new(192, 128);

/// Another set of the scenes is built, drawn and dropped as a tour does it, which shows leaks. That is
/// only ever after a multiple of this many frames, so a run's first calls are the same on any machine.
const REBUILD_FRAMES: u64 = 60;
/// And it is at most this often, in seconds.
const REBUILD_EVERY: f64 = 1.0;

/// What a soak needs from its surroundings.
pub trait Host {
    /// In seconds, from any start.
    fn clock(&self) -> f64;

    /// The picture that a case's original drew.
    fn recorded(&self, case: &Case) -> Result<Picture>;

    /// The temperatures and clocks, now.
    fn sensors(&mut self) -> BTreeMap<Sensor, f64>;

    /// Is handed each frame once it is verified, with the results so far. It may end the soak.
    fn show(&mut self, frame: &Target, so_far: &Soaked) -> Result<ControlFlow<()>>;
}

/// How a soak went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Soaked {
    /// Of the picture.
    pub size: Size,
    /// How long it was to last.
    pub asked_seconds: f64,
    /// How long it did.
    pub seconds: f64,
    /// How many frames were right.
    pub frames: u64,
    /// The recorded cases that passed on this GPU before the soak went on, one for each demo.
    #[serde(default)]
    pub anchors: Vec<String>,
    /// The first frame that was not right, which ends the soak.
    pub wrong: Option<WrongFrame>,
    /// What the process held ever more of, which also ends the soak.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub leak: Option<String>,
    /// On a screen: how many refreshes repeated a frame.
    pub missed_flips: Option<u32>,
    /// Frame times and sensors over the run.
    #[serde(flatten)]
    pub history: History,
    /// Whether frames got slower, and why, in a sentence.
    pub throttling: String,
}

/// A frame that was not as it must be.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WrongFrame {
    /// From 1.
    pub frame: u64,
    /// From the start.
    pub seconds: f64,
    /// In whose tile.
    pub demo: String,
    /// What is wrong there.
    pub detail: String,
}

impl std::fmt::Display for WrongFrame {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { frame, seconds, demo, detail } = self;
        write!(
            f,
            "frame {frame}, after {seconds:.1} s, is the first wrong one: in {demo}, {detail}"
        )
    }
}

impl Soaked {
    /// A soak that has not begun. Fails if `size` is too small or too large.
    pub fn new(size: Size, seconds: f64) -> Result<Self> {
        if size.width < LEAST_SIZE.width || size.height < LEAST_SIZE.height {
            return Err(Error::Input(format!(
                "a soak needs at least {LEAST_SIZE} pixels, not {size}"
            )));
        }
        picture::check_area(size).map_err(Error::Input)?;
        let (history, throttling) = (History::default(), String::new());
        Ok(Self {
            size,
            asked_seconds: seconds,
            seconds: 0.0,
            frames: 0,
            anchors: Vec::new(),
            wrong: None,
            leak: None,
            missed_flips: None,
            history,
            throttling,
        })
    }

    /// Why it failed, if it did.
    pub fn fault(&self) -> Option<String> {
        let leak = self.leak.as_ref().map(|leak| format!("the process leaks: {leak}"));
        self.wrong.as_ref().map(WrongFrame::to_string).or(leak)
    }

    /// Whether it ended before its time, though nothing was wrong.
    pub fn was_cut_short(&self) -> bool {
        self.fault().is_none() && self.seconds < self.asked_seconds
    }

    /// Draws until the time is up, a frame is wrong or the host says so. A wrong frame comes with
    /// its pictures. After an error, these results still hold all that came before it.
    pub fn run(&mut self, gpu: &Gpu, host: &mut dyn Host) -> Result<Option<Exhibit>> {
        gpu.capabilities().check_draws()?;
        // Each frame is drawn twice, from objects of its own, and the two must agree to the bit.
        let mut twins = [Mosaic::new(gpu, self.size)?, Mosaic::new(gpu, self.size)?];
        let (mut began, mut reference) = (host.clock(), twins[0].reference());
        let mut rebuild_at = began + REBUILD_EVERY;
        loop {
            let before = host.clock();
            twins.iter_mut().try_for_each(|twin| twin.draw(self.frames))?;
            twins.iter_mut().try_for_each(Mosaic::read)?;
            let after = host.clock();
            self.seconds = after - began;
            if let Some(flaw) = reference.flaw(&twins, self.frames) {
                let (frame, seconds) = (self.frames + 1, self.seconds);
                self.wrong = Some(WrongFrame {
                    frame,
                    seconds,
                    demo: flaw.demo.clone(),
                    detail: flaw.detail(),
                });
                let [expected, drawn] = flaw.pictures.each_ref().map(picture::from_texels);
                return Ok(Some(Exhibit::new(&expected, &drawn, &Tolerance::EXACT)));
            }
            if self.frames == 0 {
                if let Some(exhibit) = self.anchor(gpu, host)? {
                    return Ok(Some(exhibit));
                }
                began += host.clock() - after;
            }
            self.frames += 1;
            // The first frames compile shaders.
            if self.frames > 2 && self.history.add(self.seconds, after - before, || host.sensors())
            {
                (self.throttling, self.leak) = (self.history.throttling(), self.history.leak());
            }
            if self.leak.is_some() {
                return Ok(None);
            }
            if self.frames.is_multiple_of(REBUILD_FRAMES) && host.clock() >= rebuild_at {
                let began = host.clock();
                let mut passing = Mosaic::new(gpu, LEAST_SIZE)?;
                passing.draw(0).and_then(|()| passing.read())?;
                // On a slow board, compiling must not crowd out the frames.
                rebuild_at = host.clock() + REBUILD_EVERY.max(4.0 * (host.clock() - began));
            }
            if host.show(twins[0].picture(), self)?.is_break() || self.seconds >= self.asked_seconds
            {
                return Ok(None);
            }
        }
    }

    /// Frames are held only against each other, so a driver that is always wrong in one way would
    /// pass. Each demo must therefore also draw a picture of its original's.
    fn anchor(&mut self, gpu: &Gpu, host: &dyn Host) -> Result<Option<Exhibit>> {
        for scenes in demos::demos() {
            let case = nearest_case(&Settings::new(&scenes[0]));
            let trial = as_a_board_too(gpu, case, &host.recorded(case)?)?;
            let (name, detail) = (&case.name, trial.result.detail());
            match trial.result.status {
                Status::Pass => self.anchors.push(name.clone()),
                Status::Fail => {
                    let (demo, seconds) = (case.request.demo.clone(), self.seconds);
                    let detail = format!("the recorded case {name} fails: {detail}");
                    self.wrong = Some(WrongFrame { frame: 1, seconds, demo, detail });
                    return Ok(Exhibit::of(&trial));
                }
                _ => return Err(Error::Unsupported(format!("{name} cannot be drawn: {detail}"))),
            }
        }
        Ok(None)
    }
}

/// A tile that is not as it must be.
struct Flaw {
    demo: String,
    /// What it was held against.
    against: &'static str,
    /// Expected, and drawn.
    pictures: [Texels; 2],
}

impl Flaw {
    fn between(
        tile: &Tile,
        against: &'static str,
        expected: &Texels,
        drawn: &Texels,
    ) -> Option<Self> {
        let pictures = (expected != drawn).then(|| [expected.clone(), drawn.clone()])?;
        Some(Self { demo: tile.name.clone(), against, pictures })
    }

    fn detail(&self) -> String {
        let [expected, drawn] = &self.pictures;
        let mut wrong = drawn.size().positions().filter(|&at| expected[at] != drawn[at]);
        let Some(at @ (x, y)) = wrong.next() else { return "the picture is blank".into() };
        let count = super::summary::counted(1 + wrong.count(), "pixel");
        format!(
            "it differs from {} in {count}; at ({x}, {y}) of its tile, RGBA {:?} against {:?}",
            self.against, drawn[at], expected[at]
        )
    }
}
