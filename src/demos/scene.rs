//! What is known of a scene before it is built.

use std::sync::Arc;

use serde::Serialize;

use super::{Demo, Lesson, Setup, Source, listed};
use crate::gl::{Gpu, embedded_text};
use crate::parameter::{Parameter, Values};
use crate::tolerance::Tolerances;
use crate::{Error, Result, Size};

type Builder = dyn Fn(&Gpu, &Setup) -> Result<Box<dyn Demo>> + Send + Sync;

/// One thing that can be drawn, with its defaults and parameters.
#[derive(Clone, Serialize)]
pub struct Scene {
    /// The demo that it belongs to.
    #[serde(skip)]
    pub demo: String,
    /// What `--scene` calls it.
    pub name: String,
    /// What it shows, in a line.
    pub about: String,
    /// What it teaches. Only the six demos' scenes have one.
    pub lesson: Option<Lesson>,
    /// Its place among its original's steps.
    #[serde(skip)]
    pub(super) step: usize,
    /// Whose original it is.
    #[serde(skip)]
    pub credit: String,
    /// Its default size, in points.
    pub size: Size,
    /// Its first frame's default time, in seconds.
    pub time: f64,
    /// Whether its frames differ.
    pub animated: bool,
    /// After this many frames it is well under way.
    #[serde(skip)]
    pub showcase_frames: u32,
    /// How many numbers `--random` takes.
    pub random_draws: usize,
    /// What `--set` takes.
    pub parameters: Vec<Parameter>,
    /// The shaders in `glsl_es/` that port its original, the main one first.
    #[serde(skip)]
    pub faithful_files: Vec<&'static str>,
    /// Where it was read from, if it is not built in. `demo` is then a file's name.
    #[serde(skip)]
    pub source: Option<Arc<dyn Source>>,
    /// How close it must come to its original, with these values of its parameters.
    #[serde(skip)]
    pub(crate) tolerances: fn(&Values) -> Tolerances,
    /// The switch that draws it as a browser does by default, with antialiasing.
    #[serde(skip)]
    pub(crate) antialias: Option<Parameter>,
    /// Whether its fast path spares a software renderer a part of the pipeline that a GPU uses.
    #[serde(skip)]
    pub spares_software: bool,
    #[serde(skip)]
    pub(super) builder: Arc<Builder>,
}

/// What the scenes of one demo share.
pub(super) struct Original<'a> {
    pub demo: &'a str,
    pub credit: &'a str,
    pub size: Size,
    pub random_draws: usize,
}

impl Original<'_> {
    /// A still scene with no parameters.
    pub(super) fn scene(
        &self,
        name: &str,
        about: &str,
        build: impl Fn(&Gpu, &Setup) -> Result<Box<dyn Demo>> + Send + Sync + 'static,
    ) -> Scene {
        Scene {
            demo: self.demo.into(),
            name: name.into(),
            about: about.into(),
            credit: self.credit.into(),
            size: self.size,
            time: 0.0,
            animated: false,
            showcase_frames: 1,
            random_draws: self.random_draws,
            parameters: Vec::new(),
            faithful_files: Vec::new(),
            source: None,
            lesson: None,
            step: 0,
            tolerances: |_| Tolerances::default(),
            antialias: None,
            spares_software: false,
            builder: Arc::new(build),
        }
    }
}

impl Scene {
    /// A still scene with no parameters, which is a demo by itself. `size` is its default, in points.
    pub fn new(
        name: &str,
        about: &str,
        size: Size,
        build: impl Fn(&Gpu, &Setup) -> Result<Box<dyn Demo>> + Send + Sync + 'static,
    ) -> Self {
        Original { demo: name, credit: name, size, random_draws: 0 }.scene(name, about, build)
    }

    /// Marks it as moving, and well under way after `showcase_frames`.
    pub fn animated(self, showcase_frames: u32) -> Self {
        Self { animated: true, showcase_frames, ..self }
    }

    /// With these parameters, for `--set`, the keys and the panel.
    pub fn offering(self, parameters: &[Parameter]) -> Self {
        Self { parameters: parameters.to_vec(), ..self }
    }

    pub(super) fn ported_in(self, files: &[&'static str]) -> Self {
        Self { faithful_files: files.to_vec(), ..self }
    }

    pub(super) fn within(self, tolerances: fn(&Values) -> Tolerances) -> Self {
        Self { tolerances, ..self }
    }

    /// `demo-scene`: unique among the demos' scenes, and fit for a file's name. A file
    /// goes by its name, without folder or ending.
    pub fn id(&self) -> String {
        let stem = std::path::Path::new(&self.demo).file_stem().unwrap_or_default();
        format!("{}-{}", stem.display(), self.name)
    }

    /// The name and the text of each of [`Self::faithful_files`].
    pub fn faithful_sources(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        self.faithful_files
            .clone()
            .into_iter()
            .filter_map(|file| Some((file, embedded_text(file)?)))
    }

    /// Whether both were read from the same, or neither from anything.
    pub(crate) fn has_source_of(&self, other: &Self) -> bool {
        match (&self.source, &other.source) {
            (Some(one), Some(other)) => one.is_same(&**other),
            (one, other) => one.is_none() && other.is_none(),
        }
    }

    /// Makes its demo. A [`Player`](crate::Player) does that, and also steps it.
    pub fn build(&self, gpu: &Gpu, setup: &Setup) -> Result<Box<dyn Demo>> {
        (self.builder)(gpu, setup)
    }

    /// Where the parameter of this name is among its own. Fails if it has none.
    pub fn parameter_index(&self, name: &str) -> Result<usize> {
        self.parameters.iter().position(|parameter| parameter.name == name).ok_or_else(|| {
            let (demo, scene) = (&self.demo, &self.name);
            let names = listed(self.parameters.iter().map(|parameter| &*parameter.name));
            Error::Input(format!(
                "scene {scene} of {demo} has no parameter '{name}'; its parameters are: {names}"
            ))
        })
    }
}
