//! The steps of [`write`](crate::write), for a host that has work of its own between them:
//! [`lower`], then any [repair](crate::repair), then [`finish`] and [`emit`].

pub use crate::back::emit;
use crate::emulate::{self, Declaration};
use crate::lower;
pub use crate::lower::{Colour, SIZE_OF, TEXELS_OF, Textures, choose_output};
use crate::options::{Floats, Options};
use crate::sampling::Sampler;
use crate::source::{Error, Fallible};
use crate::tree::{Module, Precision, Stage, precision};
use crate::valid;

/// What a host must know of a shader once it is lowered.
pub struct Lowered {
    /// What its lookups need.
    pub textures: Textures,
    /// What [`Finish::emulating_only`] can be. Empty without emulation.
    pub declarations: Vec<Declaration>,
}

/// The choices in the last steps.
#[derive(Clone, Copy)]
pub struct Finish<'a> {
    /// What becomes of `gl_FragColor`.
    pub colour: Colour,
    /// Emulates only this declaration and the statements that give it its value.
    pub emulating_only: Option<&'a Declaration>,
}

/// Rewrites all that ES 1.00 lacks, but for the loops and arrays that the repair must still see.
///
/// A sampler that is not among `samplers` has no mipmaps, and is the device's work. Those in `srgb`
/// have each lookup turned into linear light.
pub fn lower(
    module: &mut Module,
    options: &Options,
    samplers: &[(String, Sampler)],
    srgb: &[String],
) -> Result<Lowered, Error> {
    set_precisions(module, options);
    let declarations = options.emulate.map_or_default(|it| emulate::declarations(module, it));
    let textures = located(module, |it| lower::users_shader(it, options, samplers, srgb))?;
    Ok(Lowered { textures, declarations })
}

/// Lowers the rest, emulates, and validates.
pub fn finish(module: &mut Module, options: &Options, how: Finish) -> Result<(), Error> {
    located(module, |module| {
        lower::control_and_arrays(module, options)?;
        round(module, options, how.emulating_only)?;
        make_writable(module, options, how.colour)
    })
}

/// Runs a step, and finds the file and line of its error.
pub fn located<T>(
    module: &mut Module,
    step: impl FnOnce(&mut Module) -> Fallible<T>,
) -> Result<T, Error> {
    step(module).map_err(|fault| module.sources.error(fault))
}

/// Applies [`Floats`], and takes away a highp that the device lacks.
fn set_precisions(module: &mut Module, options: &Options) {
    if module.stage == Stage::Vertex {
        // Keeps varyings wide, and a uniform of both stages at one precision.
        if options.floats == Floats::High && options.has_highp || options.repair.is_some() {
            precision::change(module, |_| Precision::High);
        }
        return;
    }
    let most = if options.offers_highp() { Precision::High } else { Precision::Medium };
    precision::change(module, |declared| match options.floats {
        Floats::Declared => declared.min(most),
        Floats::High => most,
        Floats::Medium => Precision::Medium,
    });
}

/// Precisions, then emulation. `only` restricts emulation to one declaration.
pub(crate) fn round(
    module: &mut Module,
    options: &Options,
    only: Option<&Declaration>,
) -> Fallible<()> {
    set_precisions(module, options);
    let Some(profile) = options.emulate else { return Ok(()) };
    if !options.has_highp {
        return module.entry_span().refuse("emulation needs a GPU with highp in fragment shaders");
    }
    if only.is_none_or(|it| it.id.0 == module.stage) {
        emulate::apply(module, profile, only.map(|it| it.id.1))?;
        lower::move_rounded_initialisers(module);
    }
    precision::change(module, |_| Precision::High);
    Ok(())
}

/// What comes after [`round`], and then the validator.
pub(crate) fn make_writable(
    module: &mut Module,
    options: &Options,
    colour: Colour,
) -> Fallible<()> {
    if module.stage == Stage::Fragment && options.is_all_highp() {
        lower::widen(module, colour)?;
    }
    lower::distinct_names(module);
    valid::writable(module)
}
