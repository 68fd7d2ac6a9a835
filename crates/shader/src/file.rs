//! A user's shader as it was read, and the scene that it makes.

use std::any::Any;
use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use glsl::{Declaration, Included, Options, UNFILLED, limits};
use retro_gles::demos::{Extras, Scene, Source};
use retro_gles::settings::{ReadFile, Value, Values};
use retro_gles::{Error, Result, Size};

use super::graph::{self, Graph, Text};
use super::{ShaderRequest, parameters};
use crate::demo::Shader;
use crate::dialects::{Dialect, Outline, Role, UserProgram, UserSource};

const DEFAULT_SIZE: Size = Size::new(1024, 768);
const MOST_UNIFORMS: usize = 1024;

/// One shader of a user's, with all of its passes and the files that they need.
#[derive(Clone, Debug, PartialEq)]
pub struct ShaderFile {
    /// The file or folder that the user named.
    name: String,
    pub(super) graph: Arc<Graph>,
    vertex: Option<Text>,
    includes: Arc<[Included]>,
    /// As the user gave it.
    dialect: Option<Dialect>,
    /// That, or else the one that all of its passes have.
    known_dialect: Option<Dialect>,
    media: Option<String>,
    /// Which of its file's shaders it is, from 0.
    index: usize,
    is_lua: bool,
    /// Every file that was read for it.
    files: Vec<String>,
    /// Each `${name}`, once a scene has been made, with its value.
    pub(super) placeholders: Vec<(String, f32)>,
    pub(super) scrutiny: Scrutiny,
}

/// How `check` has a shader drawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Scrutiny {
    /// The one declaration that is emulated, and its pass, if not all are.
    pub lowering_only: Option<(usize, Declaration)>,
    /// Whether the shader is told that the GPU is a small one, whatever it is.
    pub stands_for_a_board: bool,
    /// Whether loops that may not end are ended, and their pixels marked.
    pub guards_loops: bool,
    /// The only rows of the picture that need be drawn, from the bottom. Empty means all.
    pub rows: Vec<Range<u32>>,
}

impl ShaderFile {
    /// The shaders in what `request` names: the one that its scene numbers, or else all. There is at
    /// least one. `unreadable` makes the error for a name that is neither a file nor a folder of tabs.
    pub fn open(
        request: &ShaderRequest,
        read: ReadFile,
        unreadable: impl Fn(std::io::Error) -> Error,
    ) -> Result<Vec<Self>> {
        let files = RefCell::new(Vec::new());
        let read: ReadFile =
            &|name| read(name).inspect(|_| files.borrow_mut().push(name.to_owned()));
        let vertex = request.vertex.map(|name| Text::read(name, read)).transpose()?;
        let new = |index, graph: Graph, known_dialect| Self {
            name: request.name.into(),
            graph: graph.into(),
            vertex: vertex.clone(),
            includes: Arc::default(),
            dialect: request.dialect,
            known_dialect: request.dialect.or(known_dialect),
            media: request.media.map(String::from),
            index,
            is_lua: false,
            files: Vec::new(),
            placeholders: Vec::new(),
            scrutiny: Scrutiny::default(),
        };
        let mut all = Vec::new();
        match read(request.name)
            .map(|bytes| Text { name: request.name.into(), bytes: bytes.into() })
        {
            Ok(text) if graph::is_export(&text) => {
                for (index, graph) in chosen(graph::exported(&text, request.media, read)?, request)?
                {
                    all.push(new(index, graph()?, Some(Dialect::Shadertoy)));
                }
            }
            Ok(text) => {
                let count = UserSource::new(&text.name, &text.bytes).pairs();
                let first = new(0, Graph::single(text), None).with_files(read)?;
                for (index, ()) in chosen(vec![(); count], request)? {
                    all.push(Self { index, is_lua: count > 1, ..first.clone() });
                }
            }
            Err(cause) => {
                let graph =
                    graph::from_folder(request.name, read).ok_or_else(|| unreadable(cause))?;
                chosen(vec![()], request)?;
                all.push(new(0, graph, Some(Dialect::Shadertoy)).with_files(read)?);
            }
        }
        let files = files.take();
        Ok(all.into_iter().map(|shader| Self { files: files.clone(), ..shader }).collect())
    }

    /// Whether the folder holds one shader, as a file for each of Shadertoy's tabs.
    pub fn is_folder_of_tabs(name: &str, read: ReadFile) -> bool {
        graph::from_folder(name, read).is_some()
    }

    /// With the files that its text names, and the passes that its macros make.
    fn with_files(mut self, read: ReadFile) -> Result<Self> {
        let texts = self
            .graph
            .passes
            .iter()
            .map(|pass| &pass.text)
            .chain(&self.graph.common)
            .chain(&self.vertex);
        self.includes =
            read_includes(texts, read).map_err(|why| Error::about(&self.name, why))?.into();
        // A shader with no outline fails to compile, and says why then.
        if let (0, Ok(outline)) = (self.graph.image(), Outline::of(&self.source_of(0))) {
            graph::split_by_macros(Arc::make_mut(&mut self.graph), &outline);
            self.known_dialect = Some(outline.dialect);
        }
        graph::wire_by_pragmas(Arc::make_mut(&mut self.graph), read)?;
        Ok(self)
    }

    /// The shader that a scene was made from, if it was made from one.
    pub fn of(scene: &Scene) -> Option<&Self> {
        (&**scene.source.as_ref()? as &dyn Any).downcast_ref()
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// What [`glsl`] takes for each pass, in the order of drawing.
    pub fn sources(&self) -> impl Iterator<Item = UserSource<'_>> {
        (0..self.graph.passes.len()).map(|pass| self.source_of(pass))
    }

    /// The name of each pass, in the same order.
    pub(crate) fn pass_names(&self) -> impl Iterator<Item = &str> {
        self.graph.passes.iter().map(|pass| pass.name.as_str())
    }

    pub(super) fn source_of(&self, index: usize) -> UserSource<'_> {
        let (pass, lowering_only) =
            (&self.graph.passes[index], self.scrutiny.lowering_only.as_ref());
        UserSource {
            lowering_only: lowering_only.filter(|it| it.0 == index).map(|it| &it.1),
            guards_loops: self.scrutiny.guards_loops,
            dialect: self.known_dialect,
            vertex: self.vertex.as_ref().map(Text::named),
            common: self.graph.common.as_ref().map(Text::named),
            includes: &self.includes,
            pair: if self.is_lua { self.index } else { 0 },
            placeholders: &self.placeholders,
            define: pass.define.as_deref(),
            output: pass.output,
            ..UserSource::new(&pass.text.name, &pass.text.bytes)
        }
    }

    /// Each pass, for a device that lacks nothing.
    pub(super) fn programs(&self) -> Result<Vec<UserProgram>, glsl::Error> {
        self.sources().map(|source| crate::dialects::user(&source, &Options::default())).collect()
    }

    /// With these values for its placeholders.
    pub fn filled(&self, values: &Values) -> Self {
        let mut file = self.clone();
        for (name, value) in &mut file.placeholders {
            if let Value::Numbers(numbers) = values.get(&parameters::for_placeholder(name)) {
                *value = numbers[0] as f32;
            }
        }
        file
    }

    pub(crate) fn under(&self, scrutiny: Scrutiny) -> Self {
        Self { scrutiny, ..self.clone() }
    }

    /// Which of its file's shaders it is, from 1. That is also its scene's name.
    pub fn number(&self) -> usize {
        self.index + 1
    }

    /// A scene whose parameters are the shader's uniforms. Fails if the shader cannot be read.
    pub fn scene(&self) -> Result<Scene> {
        let programs = self.programs()?;
        let uniforms = || programs.iter().flat_map(|program| &program.uniforms);
        let count = |it: &crate::dialects::Uniform| {
            it.array_length.filter(|_| it.ty.is_sampler()).unwrap_or(1)
        };
        if programs.iter().any(|it| it.uniforms.iter().map(count).sum::<usize>() > MOST_UNIFORMS) {
            let why = format!("it has more than {MOST_UNIFORMS} uniforms, samplers and fields");
            return Err(Error::about(&self.name, why));
        }
        let about = format!("A shader in the {} dialect", programs[0].dialect);
        let mut placeholders = Vec::from_iter(
            programs.iter().flat_map(|it| &it.placeholders).map(|name| (name.clone(), UNFILLED)),
        );
        placeholders.sort_by(|one, other| one.0.cmp(&other.0));
        placeholders.dedup();
        let file = Self { placeholders, ..self.clone() };
        let source: Arc<dyn Source> = Arc::new(file.clone());
        let mut scene = Scene::new(&self.name, &about, DEFAULT_SIZE, move |gpu, setup| {
            Ok(Box::new(Shader::new(gpu, setup, &file.filled(&setup.values))?))
        });
        // Any sampler may be set to the previous frame.
        let animated = uniforms().any(|uniform| {
            uniform.ty == glsl::Element::Sampler2D
                || matches!(
                    uniform.role,
                    Some(
                        Role::Time
                            | Role::TimeDelta
                            | Role::FrameRate
                            | Role::Frame
                            | Role::Date
                            | Role::Mouse(_)
                    )
                )
        });
        (scene.name, scene.animated) = (self.number().to_string(), animated);
        (scene.parameters, scene.source) = (parameters::of(&self.graph, &programs), Some(source));
        Ok(scene)
    }
}

impl Source for ShaderFile {
    fn files(&self) -> &[String] {
        &self.files
    }

    fn extras(&self) -> Extras {
        let (vertex, media) = (self.vertex.as_ref().map(|text| &*text.name), self.media.as_deref());
        ShaderRequest { vertex, dialect: self.dialect, media, ..ShaderRequest::default() }.extras()
    }

    fn remarks(&self, values: &Values, is_set: &dyn Fn(&str) -> bool) -> Vec<String> {
        self.unfed_inputs(values, is_set)
    }

    fn is_same(&self, other: &dyn Source) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}

/// Those of a file's shaders that the request asks for, each with its index.
fn chosen<T>(all: Vec<T>, request: &ShaderRequest) -> Result<Vec<(usize, T)>> {
    let (count, mut all) = (all.len(), Vec::from_iter(all.into_iter().enumerate()));
    if let Some(name) = request.scene {
        all.retain(|(index, _)| (index + 1).to_string() == name);
        if all.is_empty() {
            let why = format!("no scene '{name}': it holds {count}, numbered from 1");
            return Err(Error::about(request.name, why));
        }
    }
    Ok(all)
}

/// All that these texts include, and all that those include. A file that cannot be read is an error
/// only if its `#include` is in a branch that is taken.
fn read_includes<'a>(
    texts: impl Iterator<Item = &'a Text>,
    read: ReadFile,
) -> Result<Vec<Included>, String> {
    let mut pending =
        Vec::from_iter(texts.flat_map(|text| glsl::included_paths(&text.name, &text.bytes)));
    let (mut found, mut bytes) = (Vec::<Included>::new(), 0);
    while let Some(path) = pending.pop() {
        if found.iter().any(|file| file.path == path) {
            continue;
        }
        let contents = read(&path).map_err(|cause| cause.to_string());
        if let Ok(contents) = &contents {
            pending.extend(glsl::included_paths(&path, contents));
            bytes += contents.len();
        }
        found.push(Included { path, contents });
        if found.len() > limits::INCLUDED_FILES || bytes > limits::INCLUDED_BYTES {
            let (files, mebibytes) = (limits::INCLUDED_FILES, limits::INCLUDED_BYTES >> 20);
            return Err(format!("it includes more than {files} files or {mebibytes} MiB"));
        }
    }
    Ok(found)
}
