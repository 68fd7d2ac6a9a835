//! The project's own shaders, from `glsl_es/`.

use super::back::{Shader, emit};
use super::front::Analyser;
use super::front::preprocess::Preprocessor;
use super::lower::{self, Colour};
use super::options::Options;
use super::prepare::{self, located};
use super::source::{Error, Fallible, Span};
use super::tree::{Module, Origin, Stage};

/// Prepares the `.vert` or `.frag` file at `path` in `glsl_es/`.
pub fn embedded(
    path: &str,
    defines: &[(&str, String)],
    options: &Options,
) -> Result<Shader, Error> {
    let mut module =
        Module::new(if path.ends_with(".vert") { Stage::Vertex } else { Stage::Fragment });
    let colour = if options.emulate.is_some() { Colour::Wide } else { Colour::AsWritten };
    located(&mut module, |module| {
        read(module, path, defines, options)?;
        lower::own_shader(module, options)?;
        prepare::finish(module, options, colour, None)
    })?;
    Ok(emit(module, false))
}

pub fn read(
    module: &mut Module,
    path: &str,
    defines: &[(&str, String)],
    options: &Options,
) -> Fallible<()> {
    let tokens = Preprocessor::new(&mut module.sources, options).embedded(path, defines)?;
    let mut analyser = Analyser::new(module)?;
    analyser.read(&tokens, Origin::Project)?;
    analyser.finish(Span::default())
}
