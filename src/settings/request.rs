//! What a user asked for, before it is checked.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Size;
use crate::demos::{Path, Precision};
use crate::glsl::{Dialect, Profile};

/// The options of `retro-gles run`, as data. Whatever is left out takes its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// A demo's name, or else that of a shader file.
    pub demo: String,
    /// One of its scenes.
    pub scene: Option<String>,
    /// In points.
    pub size: Option<Size>,
    /// Pixels a point.
    pub scale: Option<f64>,
    /// How many frames to simulate.
    pub frames: Option<u32>,
    /// The first frame's time, in seconds.
    pub time: Option<f64>,
    /// Parameters by name, as `--set` takes them.
    pub set: BTreeMap<String, String>,
    /// What the original's random calls return, in order.
    pub random: Option<Vec<f64>>,
    /// Otherwise, the seed of the random draws.
    pub seed: Option<u64>,
    /// Fast or faithful.
    pub path: Path,
    /// Of fragment floats.
    pub precision: Precision,
    /// The GPU whose arithmetic fragment shaders are to imitate.
    pub emulate: Option<Profile>,
    /// The host that a shader file was written for. Otherwise it is told from the source.
    pub dialect: Option<Dialect>,
    /// The name of a file with a vertex shader, to go with a shader file.
    pub vertex: Option<String>,
}

impl Request {
    /// A demo with all of its defaults.
    pub fn new(demo: &str) -> Self {
        Self { demo: demo.into(), ..Self::default() }
    }

    /// With a parameter set.
    pub fn with(mut self, parameter: &str, value: impl ToString) -> Self {
        self.set.insert(parameter.into(), value.to_string());
        self
    }

    /// The command line's options that say the same, as names and values.
    pub fn options(&self) -> Vec<(&'static str, String)> {
        fn text(value: Option<impl ToString>) -> Option<String> {
            value.map(|value| value.to_string())
        }
        let list =
            |draws: &Vec<f64>| draws.iter().map(f64::to_string).collect::<Vec<_>>().join(",");
        let single = [
            ("scene", self.scene.clone()),
            ("size", text(self.size)),
            ("scale", text(self.scale)),
            ("frames", text(self.frames)),
            ("time", text(self.time)),
            ("random", self.random.as_ref().map(list)),
            ("seed", text(self.seed)),
            ("path", text(Some(self.path).filter(|&path| path != Path::default()))),
            ("precision", text(Some(self.precision).filter(|&floats| floats != Precision::Auto))),
            ("emulate", text(self.emulate)),
            ("dialect", text(self.dialect)),
            ("vertex", self.vertex.clone()),
        ];
        let set = self.set.iter().map(|(name, value)| ("set", format!("{name}={value}")));
        single.into_iter().filter_map(|(name, value)| Some((name, value?))).chain(set).collect()
    }

    /// The command that runs this request, quoted for a POSIX shell.
    pub fn command(&self) -> String {
        let options =
            self.options().into_iter().flat_map(|(name, value)| [format!("--{name}"), value]);
        let words = ["retro-gles", "run", &self.demo].map(String::from).into_iter().chain(options);
        let quoted = words.map(|word| shell_escape::unix::escape(word.into()));
        quoted.collect::<Vec<_>>().join(" ")
    }
}
