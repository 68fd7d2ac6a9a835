//! From what a user asked for to what a demo is built from.

mod controls;
mod request;

use std::ops::{Deref, RangeInclusive};

use glsl::Profile;

pub use self::request::{Request, SceneOptions, named};
use crate::demos::{self, Scene, Setup};
pub use crate::demos::{Path, Precision};
pub use crate::error::within;
use crate::gl::{Compiler, Edit};
use crate::parameter::no_files;
pub use crate::parameter::{
    Change, FileKind, Kind, Numbers, Parameter, Pattern, ReadFile, Value, Values,
};
use crate::{Error, Result, Size, picture};

/// Animations take this many steps a second.
pub const STEPS_PER_SECOND: f64 = 60.0;
const SCALES: RangeInclusive<f64> = 0.05..=16.0;
const FRAMES: RangeInclusive<u32> = 1..=u32::MAX;
const RATES: RangeInclusive<f64> = 0.01..=10_000.0;
/// About eleven days. A 32-bit float cannot tell one frame from the next long before that.
pub(crate) const TIMES: RangeInclusive<f64> = -1e6..=1e6;

/// A checked [`Request`], with its defaults filled in and its files read.
///
/// Its fields can be read, but changed only by methods that check the change:
///
/// ```compile_fail,E0594
/// let mut settings = retro_gles::Request::new("life").check().unwrap();
/// settings.scale = -1.0;
/// ```
#[derive(Clone)]
pub struct Settings(Checked);

impl Deref for Settings {
    type Target = Checked;

    fn deref(&self) -> &Checked {
        &self.0
    }
}

/// What [`Settings`] hold.
#[derive(Clone)]
pub struct Checked {
    /// What to draw.
    pub scene: Scene,
    /// In points.
    pub size: Size,
    /// Pixels a point.
    pub scale: f64,
    /// How many frames a still takes.
    pub frames: u32,
    /// The first frame's time, in seconds.
    pub time: f64,
    /// Frames a second of that time.
    pub fps: f64,
    /// The seed of the random draws.
    pub seed: u64,
    /// Fast or faithful.
    pub path: Path,
    /// Of fragment floats.
    pub precision: Precision,
    /// The GPU whose arithmetic shaders imitate.
    pub emulate: Option<Profile>,
    random: Option<Vec<f64>>,
    /// Of the scene's parameters.
    pub values: Values,
    /// What a reader has made of the scene's faithful shaders.
    pub(crate) edits: Vec<Edit>,
}

impl Request {
    /// Checks a request that names no file.
    pub fn check(&self) -> Result<Settings> {
        self.check_with(&no_files)
    }

    /// Checks everything that does not depend on the GPU. `read` supplies any file that is named.
    pub fn check_with(&self, read: ReadFile) -> Result<Settings> {
        self.check_for(self.demo_scene()?, read)
    }

    /// The scene of one of the six demos that it names.
    pub fn demo_scene(&self) -> Result<&'static Scene> {
        let (name, scene) = (&self.demo, demos::find(&self.demo, self.scene.as_deref())?);
        if let Some((option, _)) = self.extras.iter().next() {
            let why = format!("--{option} is for files; for one of that name write ./{name}");
            return Err(Error::Input(format!("{name} is a demo: {why}")));
        }
        Ok(scene)
    }

    /// As [`Self::check_with`], where the scene has been found.
    pub fn check_for(&self, scene: &Scene, read: ReadFile) -> Result<Settings> {
        let mut settings = self.with_defaults_of(scene);
        within("scale", settings.scale, SCALES)?;
        within("frames", settings.frames, FRAMES)?;
        within("time", settings.time, TIMES)?;
        settings.check_size()?;
        settings.check_random()?;
        for (name, text) in &self.set {
            settings.set(name, text, read)?;
        }
        Ok(settings)
    }

    fn with_defaults_of(&self, scene: &Scene) -> Settings {
        Settings(Checked {
            scene: scene.clone(),
            size: self.size.unwrap_or(scene.size),
            scale: self.scale.unwrap_or(1.0),
            frames: self.frames.unwrap_or(1),
            time: self.time.unwrap_or(scene.time),
            fps: STEPS_PER_SECOND,
            seed: self.seed.unwrap_or(0),
            path: self.path,
            precision: self.precision,
            emulate: self.emulate,
            random: self.random.clone(),
            values: Values::default().carried_to(&scene.parameters),
            edits: Vec::new(),
        })
    }
}

impl Settings {
    /// A scene with all of its defaults.
    pub fn new(scene: &Scene) -> Self {
        Request::default().with_defaults_of(scene)
    }

    /// The same settings for another scene, as far as they apply to it.
    pub fn for_scene(&self, scene: &Scene) -> Self {
        let same_demo = scene.demo == self.scene.demo;
        Self(Checked {
            scene: scene.clone(),
            time: if same_demo { self.time } else { scene.time },
            random: self
                .random
                .clone()
                .filter(|draws| same_demo && draws.len() == scene.random_draws),
            values: self.values.carried_to(&scene.parameters),
            edits: Vec::new(),
            ..self.0.clone()
        })
    }

    /// The shortest request that gives these settings.
    pub fn request(&self) -> Request {
        let changed = self.parameters().filter(|(parameter, value)| parameter.default != **value);
        Request {
            demo: self.scene.demo.clone(),
            scene: Some(self.scene.name.clone()),
            size: Some(self.size).filter(|&size| size != self.scene.size),
            scale: Some(self.scale).filter(|&scale| scale != 1.0),
            frames: Some(self.frames).filter(|&frames| frames != 1),
            time: Some(self.time).filter(|&time| time != self.scene.time),
            set: changed
                .map(|(parameter, value)| (parameter.name.to_string(), value.to_string()))
                .collect(),
            random: self.random.clone(),
            seed: Some(self.seed).filter(|&seed| seed != 0 && self.uses_seed()),
            path: self.path,
            precision: self.precision,
            emulate: self.emulate,
            extras: self.scene.source.as_ref().map_or_default(|source| source.extras()),
        }
    }

    /// What the scene's demo is built from.
    pub fn setup(&self) -> Setup {
        let Checked { size, scale, time, fps, path, precision, .. } = self.0;
        let (draws, values) = (self.draws(), self.values.clone());
        Setup { size, scale, time, fps, path, precision, compiler: self.compiler(), draws, values }
    }

    /// The picture's size.
    pub fn pixels(&self) -> Size {
        self.size.scaled(self.scale)
    }

    /// The time of the frame with this index, from 0.
    pub fn time_of(&self, index: u32) -> f64 {
        self.time + f64::from(index) / self.fps
    }

    /// Each of the scene's parameters, with its value.
    pub fn parameters(&self) -> impl Iterator<Item = (&Parameter, &Value)> {
        self.values.iter()
    }

    /// Changes a parameter, checking `text` as `--set` does.
    pub fn set(&mut self, name: &str, text: &str, read: ReadFile) -> Result<()> {
        let index = self.scene.parameter_index(name)?;
        self.set_control(index, text, read)
    }

    /// The same settings, with frame k at `time` + k / `fps` seconds.
    pub fn with_fps(self, fps: f64) -> Result<Self> {
        Ok(Self(Checked { fps: within("fps", fps, RATES)?, ..self.0 }))
    }

    /// The same settings, for a still that takes this many frames.
    pub fn with_frames(self, frames: u32) -> Result<Self> {
        Ok(Self(Checked { frames: within("frames", frames, FRAMES)?, ..self.0 }))
    }

    /// The same settings, drawn in another way.
    pub fn drawn_with(self, path: Path, precision: Precision, emulate: Option<Profile>) -> Self {
        Self(Checked { path, precision, emulate, ..self.0 })
    }

    /// For a change that the caller has made sure of.
    pub(crate) fn unchecked(&mut self) -> &mut Checked {
        &mut self.0
    }

    /// Whether the seed makes a difference to the picture.
    pub(crate) fn uses_seed(&self) -> bool {
        let starts_from_file =
            self.values.iter().any(|(_, value)| matches!(value, Value::Pattern(..)));
        self.scene.random_draws > 0 && self.random.is_none() && !starts_from_file
    }

    pub(crate) fn check_size(&self) -> Result<()> {
        if self.size.area() == 0 {
            return Err(Error::Input(format!(
                "size {} is empty: each side is at least 1",
                self.size
            )));
        }
        picture::check_area(self.size).and(picture::check_area(self.pixels())).map_err(Error::Input)
    }

    fn check_random(&self) -> Result<()> {
        let Some(draws) = &self.random else { return Ok(()) };
        let (demo, wanted, given) = (&self.scene.demo, self.scene.random_draws, draws.len());
        if given != wanted {
            return Err(Error::Input(format!("{demo} makes {wanted} random draws, not {given}")));
        }
        draws.iter().try_for_each(|&draw| within("random", draw, 0.0..=1.0).map(drop))
    }

    /// What the original's random calls return, in order.
    fn draws(&self) -> Vec<f64> {
        let mut generator = fastrand::Rng::with_seed(self.seed);
        let seeded = || (0..self.scene.random_draws).map(|_| generator.f64()).collect();
        self.random.clone().unwrap_or_else(seeded)
    }

    /// What makes the scene's programs.
    pub fn compiler(&self) -> Compiler {
        let floats = self.precision.floats(self.path, self.emulate.is_some());
        Compiler { floats, edits: self.edits.clone() }
    }

    /// What it costs to go from these settings to `next` while the scene runs.
    pub(crate) fn change_to(&self, next: &Self, is_ignored: impl Fn(&Parameter) -> bool) -> Change {
        let start =
            |of: &Self| (of.scene.demo.clone(), of.scene.name.clone(), of.seed, of.random.clone());
        if start(self) != start(next) || self.edits != next.edits {
            return Change::Restarts;
        }
        let how = |of: &Self| (of.path, of.precision, of.emulate, of.size, of.pixels());
        let same_shaders = how(self) == how(next) && self.scene.has_source_of(&next.scene);
        let least = if same_shaders { Change::Live } else { Change::Recompiles };
        next.values
            .changed_from(&self.values)
            .filter(|parameter| !is_ignored(parameter))
            .map(|parameter| parameter.change)
            .fold(least, Change::max)
    }
}
