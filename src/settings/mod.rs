//! From what a user asked for to what a demo is built from.

mod controls;
mod query;
mod request;

use std::ops::RangeInclusive;

pub use self::request::Request;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::request::named;
use crate::demos::{self, Scene, Setup, ShaderFile, ShaderRequest};
pub use crate::demos::{Path, Precision};
use crate::error::within;
use crate::glsl::{Edit, Floats, Profile};
pub use crate::parameter::{Change, FileKind, Kind, Numbers, Parameter, Pattern, ReadFile, Value};
use crate::parameter::{Values, no_files};
use crate::{Error, Result, Size, picture};

/// Animations take this many steps a second.
pub const STEPS_PER_SECOND: f64 = 60.0;
const SCALES: RangeInclusive<f64> = 0.05..=16.0;
const RATES: RangeInclusive<f64> = 0.01..=10_000.0;
/// About eleven days. A 32-bit float cannot tell one frame from the next long before that.
const TIMES: RangeInclusive<f64> = -1e6..=1e6;

/// A checked [`Request`], with its defaults filled in and its files read.
#[derive(Clone)]
pub struct Settings {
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
    pub(crate) values: Values,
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
        self.check_for(&self.scene(read)?, read)
    }

    /// The same, and tells `log` which of a shader's inputs get nothing.
    pub(crate) fn check_aloud(&self, read: ReadFile, log: fn(&str)) -> Result<Settings> {
        let settings = self.check_with(read)?;
        if let Some(file) = &settings.scene.shader {
            let remarks = file.remarks(&settings.values, &|name| self.set.contains_key(name));
            remarks.iter().for_each(|remark| log(remark));
        }
        Ok(settings)
    }

    /// The scene that it names: a demo's, or else that of a shader file.
    fn scene(&self, read: ReadFile) -> Result<Scene> {
        let name = &self.demo;
        if demos::scenes().iter().any(|scene| scene.demo == *name) {
            if self.dialect.is_some() || self.vertex.is_some() || self.media.is_some() {
                let why = format!(
                    "--dialect, --vertex and --media are for files; for one of that name write ./{name}"
                );
                return Err(Error::Input(format!("{name} is a demo: {why}")));
            }
            return demos::find(name, self.scene.as_deref()).cloned();
        }
        let unreadable = |cause| {
            Error::Input(format!(
                "{}. Nor is it a shader file that can be read: {cause}",
                demos::no_demo(name)
            ))
        };
        let request = self.shader_request();
        let request = ShaderRequest { scene: request.scene.or(Some("1")), ..request };
        ShaderFile::open(&request, read, unreadable)?[0].scene()
    }

    /// What it says of a shader file.
    pub(crate) fn shader_request(&self) -> ShaderRequest<'_> {
        let (scene, vertex) = (self.scene.as_deref(), self.vertex.as_deref());
        ShaderRequest {
            name: &self.demo,
            scene,
            vertex,
            dialect: self.dialect,
            media: self.media.as_deref(),
        }
    }

    /// As [`Self::check_with`], where the scene has been found.
    pub(crate) fn check_for(&self, scene: &Scene, read: ReadFile) -> Result<Settings> {
        let mut settings = self.with_defaults_of(scene);
        within("scale", settings.scale, SCALES)?;
        within("frames", settings.frames, 1..=u32::MAX)?;
        within("time", settings.time, TIMES)?;
        settings.check_size()?;
        settings.check_random()?;
        for (name, text) in &self.set {
            settings.set(name, text, read)?;
        }
        Ok(settings)
    }

    fn with_defaults_of(&self, scene: &Scene) -> Settings {
        Settings {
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
        }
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
        Self {
            scene: scene.clone(),
            time: if same_demo { self.time } else { scene.time },
            random: self
                .random
                .clone()
                .filter(|draws| same_demo && draws.len() == scene.random_draws),
            values: self.values.carried_to(&scene.parameters),
            edits: Vec::new(),
            ..self.clone()
        }
    }

    /// The shortest request that gives these settings.
    pub fn request(&self) -> Request {
        let changed = self.parameters().filter(|(parameter, value)| parameter.default != **value);
        let source = self.scene.shader.as_ref().map(|file| file.request()).unwrap_or_default();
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
            dialect: source.dialect,
            vertex: source.vertex.map(String::from),
            media: source.media.map(String::from),
        }
    }

    /// The same settings, for what a shader's files hold now. Uniforms that are still there keep
    /// their values.
    pub fn reloaded(&self, read: ReadFile) -> Result<Self> {
        Ok(self.for_scene(&self.request().scene(read)?))
    }

    /// What the scene's demo is built from.
    pub(crate) fn setup(&self) -> Setup {
        let Self { size, scale, time, fps, path, precision, .. } = *self;
        let (draws, values) = (self.draws(), self.values.clone());
        Setup { size, scale, time, fps, path, precision, draws, values }
    }

    /// The picture's size.
    pub fn pixels(&self) -> Size {
        self.size.scaled(self.scale)
    }

    /// The time of the frame with this index, from 0.
    pub(crate) fn time_of(&self, index: u32) -> f64 {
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
        Ok(Self { fps: within("fps", fps, RATES)?, ..self })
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

    pub(crate) fn floats(&self) -> Floats {
        self.precision.floats(self.path, self.emulate.is_some())
    }

    /// What it costs to go from these settings to `next` while the scene runs.
    pub(crate) fn change_to(&self, next: &Self, is_ignored: impl Fn(&Parameter) -> bool) -> Change {
        let start =
            |of: &Self| (of.scene.demo.clone(), of.scene.name.clone(), of.seed, of.random.clone());
        if start(self) != start(next) || self.edits != next.edits {
            return Change::Restarts;
        }
        let how = |of: &Self| (of.path, of.precision, of.emulate, of.size, of.pixels());
        let same_shaders = how(self) == how(next) && self.scene.shader == next.scene.shader;
        let least = if same_shaders { Change::Live } else { Change::Recompiles };
        next.values
            .changed_from(&self.values)
            .filter(|parameter| !is_ignored(parameter))
            .map(|parameter| parameter.change)
            .fold(least, Change::max)
    }
}
