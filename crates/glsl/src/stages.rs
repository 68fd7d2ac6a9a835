//! One shader, read once and then written for each device.

use crate::back::{Shader, emit};
use crate::front::Analyser;
use crate::front::preprocess::Preprocessor;
use crate::lower::{self, Colour};
use crate::options::Options;
use crate::prepare::{self, Finish, located};
use crate::source::{Error, decode};
use crate::tree::{Module, Origin, Stage};

/// Reads and checks a shader in GLSL ES 1.00 or 3.00. `name` is for errors.
///
/// `options` gives only the macros that a shader may test: `GL_FRAGMENT_PRECISION_HIGH`, and one for
/// each extension.
pub fn read(name: &str, text: &str, stage: Stage, options: &Options) -> Result<Module, Error> {
    let (text, mut module) = (decode(name, text.as_bytes())?, Module::new(stage));
    located(&mut module, |module| {
        let start = module.sources.add(name, &text);
        let preprocessor = Preprocessor::new(&mut module.sources, options);
        let tokens = preprocessor.user(&[(&text, start)], &[])?.tokens;
        let mut analyser = Analyser::new(module)?;
        analyser.read(&tokens, Origin::User)?;
        analyser.finish(start)?;
        if let Some(&id) = module.initial_values.keys().next() {
            return module.variables[id].span.refuse("GLSL ES has no initialiser for a uniform");
        }
        lower::choose_output(module, 0)
    })?;
    Ok(module)
}

/// Writes a shader as GLSL ES 1.00, for one device.
///
/// ES 1.00 cannot ask for a texture's size. A shader that needs the size of `image` gets a new
/// `uniform vec2 rg_size_of_image`. One that both filters `image` and fetches its texels also gets
/// `uniform sampler2D rg_texels_of_image`, for the same texels unfiltered.
pub fn write(module: &Module, options: &Options) -> Result<Shader, Error> {
    let mut module = module.clone();
    prepare::lower(&mut module, options, &[], &[])?;
    let how = Finish { colour: Colour::Wide, emulating_only: None };
    prepare::finish(&mut module, options, how)?;
    Ok(emit(module, false))
}
