//! A user's shader as it was read, and the scene that it makes.

use std::any::Any;
use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use glsl::{Included, Options, UNFILLED, limits};
use retro_gles::demos::{Extras, Scene, Source};
use retro_gles::settings::{ReadFile, Value, Values};
use retro_gles::{Error, Result, Size};

use super::folder::{Folder, Purpose, is_worth_naming};
use super::graph::{self, Graph, PassKind, Text};
use super::{ShaderRequest, parameters};
use crate::check::Finding;
use crate::credit::Credit;
use crate::demo::Shader;
use crate::dialects::{Dialect, Outline, Readings, Role, Stages, UserSource};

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
    /// For each pass. Its clones share them.
    pub(super) readings: Arc<[Readings]>,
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
        let open = |name| Text::read(Folder::around(name, read), name, Purpose::Shader);
        let vertex = request.vertex.map(open).transpose()?;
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
            readings: Arc::default(),
        };
        let mut all = Vec::new();
        let folder = Folder::around(request.name, read);
        match folder
            .read(request.name, Purpose::Shader)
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
                    all.push(Self { index, is_lua: count > 1, ..first.clone() }.wired(folder)?);
                }
            }
            Err(cause) => {
                let folder = Folder::at(request.name, read);
                let graph = graph::from_folder(folder)?.ok_or_else(|| unreadable(cause))?;
                chosen(vec![()], request)?;
                let shader = new(0, graph, Some(Dialect::Shadertoy));
                let mut shader = shader.with_files(read)?.wired(folder)?;
                Arc::make_mut(&mut shader.graph).passed_over = unread(folder, &files.borrow());
                all.push(shader);
            }
        }
        let files = files.take();
        let finish = |shader: Self| Self {
            files: files.clone(),
            readings: shader.graph.passes.iter().map(|_| Readings::default()).collect(),
            ..shader
        };
        Ok(all.into_iter().map(finish).collect())
    }

    /// With the files that it includes, and the passes that its macros make.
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
        Ok(self)
    }

    /// With the channels that its pragmas set. `folder` is its own.
    fn wired(mut self, folder: Folder) -> Result<Self> {
        let pragmas_of = |(pass, source): (&graph::Pass, UserSource)| match pass.kind {
            PassKind::Supplied => Vec::new(),
            _ => Outline::of(&source).map_or_default(|outline| outline.pragmas),
        };
        let pragmas = Vec::from_iter(self.graph.passes.iter().zip(self.sources()).map(pragmas_of));
        graph::wire_by_pragmas(Arc::make_mut(&mut self.graph), &pragmas, folder)?;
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
    pub(crate) fn sources(&self) -> impl Iterator<Item = UserSource<'_>> {
        (0..self.graph.passes.len()).map(|pass| self.source_of(pass))
    }

    pub(super) fn source_of(&self, index: usize) -> UserSource<'_> {
        let pass = &self.graph.passes[index];
        UserSource {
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

    /// A pass as a device with these options reads it.
    pub(super) fn read(&self, pass: usize, options: &Options) -> Result<Arc<Stages>, glsl::Error> {
        self.readings[pass].get(&self.source_of(pass), options)
    }

    /// Each pass, as a device that lacks nothing reads it.
    pub(super) fn read_all(&self) -> Result<Vec<Arc<Stages>>, glsl::Error> {
        (0..self.graph.passes.len()).map(|pass| self.read(pass, &Options::default())).collect()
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

    /// Which of its file's shaders it is, from 1. That is also its scene's name.
    pub fn number(&self) -> usize {
        self.index + 1
    }

    /// A scene whose parameters are the shader's uniforms. Fails if the shader cannot be read.
    pub fn scene(&self) -> Result<Scene> {
        // A tab that was not recognised may be why the others fail.
        let passes = self.read_all().map_err(|mut error| {
            for Finding { location, message, .. } in self.omissions() {
                error.message += &format!("\n{}: {message}", location.file);
            }
            error
        })?;
        let uniforms = || passes.iter().flat_map(|pass| &pass.uniforms);
        let count = |it: &crate::dialects::Uniform| {
            it.array_length.filter(|_| it.ty.is_sampler()).unwrap_or(1)
        };
        if passes.iter().any(|it| it.uniforms.iter().map(count).sum::<usize>() > MOST_UNIFORMS) {
            let why = format!("it has more than {MOST_UNIFORMS} uniforms, samplers and fields");
            return Err(Error::about(&self.name, why));
        }
        let about = format!("A shader in the {} dialect", passes[0].dialect);
        let mut placeholders = Vec::from_iter(
            passes.iter().flat_map(|it| &it.placeholders).map(|name| (name.clone(), UNFILLED)),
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
        let Credit { title, author, .. } = self.credit();
        scene.about = title.unwrap_or(scene.about);
        scene.credit = author.map_or(scene.credit, |author| format!("by {author}"));
        (scene.name, scene.animated) = (self.number().to_string(), animated);
        (scene.parameters, scene.source) = (parameters::of(&self.graph, &passes), Some(source));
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

/// What a folder of tabs holds besides the files that were `read`.
fn unread(folder: Folder, read: &[String]) -> Vec<(String, &'static str)> {
    let paths = folder.names().into_iter().flatten().map(|name| folder.join(&name));
    let is_read = |path: &str| read.iter().any(|file| Path::new(file).starts_with(path));
    let unread = paths.filter(|path| is_worth_naming(path.as_ref()) && !is_read(path));
    unread.map(|path| (path, "it is not among the shader's tabs, and no tab names it")).collect()
}

/// All that these texts include, and all that those include. A file that cannot be read is an error
/// only if its `#include` is in a branch that is taken.
fn read_includes<'a>(
    texts: impl Iterator<Item = &'a Text>,
    read: ReadFile<'a>,
) -> Result<Vec<Included>, String> {
    // Each path goes with the folder of the text that began its chain of includes.
    let named_in = |name: &str, bytes: &[u8], folder: Folder<'a>| {
        glsl::included_paths(name, bytes).into_iter().map(move |path| (path, folder))
    };
    let mut pending = Vec::from_iter(
        texts.flat_map(|text| named_in(&text.name, &text.bytes, Folder::around(&text.name, read))),
    );
    let (mut found, mut bytes) = (Vec::<Included>::new(), 0);
    while let Some((path, folder)) = pending.pop() {
        if found.iter().any(|file| file.path == path) {
            continue;
        }
        let contents = folder.read(&path, Purpose::Include).map_err(|cause| cause.to_string());
        if let Ok(contents) = &contents {
            pending.extend(named_in(&path, contents, folder));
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
