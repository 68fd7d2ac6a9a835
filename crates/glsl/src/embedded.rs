//! The shaders that a program carries in itself, which are ES 1.00 with `#include`.

use std::collections::{HashMap, HashSet};

use smol_str::SmolStr;

use super::back::{Shader, emit};
use super::front::Analyser;
use super::front::preprocess::{Preprocessed, Preprocessor};
use super::lower::{self, Colour};
use super::options::Options;
use super::prepare::{self, located};
use super::source::{Error, Fallible, Span};
use super::tree::{Element, Module, Origin, Stage, Storage, Usage};

type Defines<'a> = &'a [(&'a str, String)];

/// Gives the text of a program's shader file, by its name.
pub type Files<'a> = &'a dyn Fn(&str) -> Option<String>;

/// Prepares the `.vert` or `.frag` file at `path`.
pub fn embedded(
    path: &str,
    files: Files,
    defines: Defines,
    options: &Options,
) -> Result<Shader, Error> {
    Ok(emit(prepared(path, files, false, defines, options)?.module, false))
}

/// Prepares text that the program has put together. `name` ends in `.vert` or `.frag`.
pub fn generated(name: &str, text: &str, options: &Options) -> Result<Shader, Error> {
    let read = |module: &mut Module| {
        let start = module.sources.add(name, text);
        let tokens =
            Preprocessor::new(&mut module.sources, options).user(&[(text, start)], &[])?.tokens;
        let mut analyser = Analyser::new(module)?;
        analyser.read(&tokens, Origin::Project)?;
        analyser.finish(start).map(|()| HashSet::new())
    };
    Ok(emit(prepared_by(read, lower::own_shader, name, options)?.module, false))
}

/// A vertex and a fragment shader, which agree with the Rust that uses them.
pub struct EmbeddedPair {
    /// The first of the two files.
    pub vertex: Shader,
    /// The second.
    pub fragment: Shader,
    /// The type of each uniform that was named, in order. It is void for one that an edit has removed.
    pub uniform_types: Vec<Element>,
}

/// Prepares a program's two files. GL would pass over a mistyped define or uniform in silence, so
/// each define must be mentioned, each of `uniforms` declared, and each that is read among them.
/// With `is_edited`, a reader may have changed the files: they may then be ES 3.00, and do without a
/// define or a uniform.
pub fn embedded_pair(
    paths: [&str; 2],
    files: Files,
    is_edited: bool,
    defines: Defines,
    uniforms: &[&str],
    options: &Options,
) -> Result<EmbeddedPair, Error> {
    let prepare = |path| prepared(path, files, is_edited, defines, options);
    let stages = [prepare(paths[0])?, prepare(paths[1])?];
    let neither =
        |what: String| Error::in_file(paths[1], format!("neither this nor {} {what}", paths[0]));
    if let Some((name, _)) = defines
        .iter()
        .find(|(name, _)| !is_edited && !stages.iter().any(|it| it.mentioned.contains(*name)))
    {
        return Err(neither(format!("mentions the define `{name}`")));
    }
    let mut declared = HashMap::new();
    for Prepared { module, .. } in &stages {
        declared
            .extend(module.globals_in(Storage::Uniform).map(|(_, it)| (&*it.name, it.ty.element)));
    }
    let type_of = |name| {
        let found = declared.get(name).copied().or(is_edited.then_some(Element::Void));
        found.ok_or_else(|| neither(format!("declares the uniform `{name}`")))
    };
    let uniform_types = uniforms.iter().map(type_of).collect::<Result<_, _>>()?;
    for Prepared { module, .. } in &stages {
        let is_live = Usage::of(module).is_live;
        let mut read = module.globals_in(Storage::Uniform).filter(|(id, _)| is_live[*id]);
        if let Some((_, unset)) = read.find(|(_, it)| !uniforms.contains(&&*it.name)) {
            let message =
                format!("the uniform `{}` is read, but the program never sets it", unset.name);
            return Err(module.sources.error(unset.span.fault(message)));
        }
    }
    let [vertex, fragment] = stages.map(|stage| emit(stage.module, false));
    Ok(EmbeddedPair { vertex, fragment, uniform_types })
}

struct Prepared {
    module: Module,
    /// Every name in its files, also in branches that are not taken.
    mentioned: HashSet<SmolStr>,
}

fn prepared(
    path: &str,
    files: Files,
    is_edited: bool,
    defines: Defines,
    options: &Options,
) -> Result<Prepared, Error> {
    let lower = if is_edited { lower::edited_shader } else { lower::own_shader };
    prepared_by(|module| read(module, path, files, defines, options), lower, path, options)
}

fn prepared_by(
    read: impl FnOnce(&mut Module) -> Fallible<HashSet<SmolStr>>,
    lower: fn(&mut Module, &Options) -> Fallible<()>,
    path: &str,
    options: &Options,
) -> Result<Prepared, Error> {
    let mut module =
        Module::new(if path.ends_with(".vert") { Stage::Vertex } else { Stage::Fragment });
    let colour = if options.emulate.is_some() { Colour::Wide } else { Colour::AsWritten };
    let mentioned = located(&mut module, |module| {
        let mentioned = read(module)?;
        lower(module, options)?;
        prepare::round(module, options, None)?;
        prepare::make_writable(module, options, colour).map(|()| mentioned)
    })?;
    Ok(Prepared { module, mentioned })
}

/// Reads a whole shader from one of `files`. Returns the names that the files mention.
pub fn read(
    module: &mut Module,
    path: &str,
    files: Files,
    defines: Defines,
    options: &Options,
) -> Fallible<HashSet<SmolStr>> {
    let Preprocessed { tokens, mentioned, .. } =
        Preprocessor::new(&mut module.sources, options).embedded(path, files, defines)?;
    let mut analyser = Analyser::new(module)?;
    analyser.read(&tokens, Origin::Project)?;
    analyser.finish(Span::default()).map(|()| mentioned)
}
