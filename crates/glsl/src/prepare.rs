//! The last steps from a lowered shader to the text for one device.

use super::lower::{self, Colour};
use super::options::{Floats, Options};
use super::source::{Error, Fallible};
use super::tree::{Module, Precision, Stage, VariableId, precision};
use super::{emulate, valid};

/// Runs a step, and finds the file and line of its error.
pub fn located<T>(
    module: &mut Module,
    step: impl FnOnce(&mut Module) -> Fallible<T>,
) -> Result<T, Error> {
    step(module).map_err(|fault| module.sources.error(fault))
}

/// Applies [`Floats`], and takes away a highp that the device lacks.
pub fn set_precisions(module: &mut Module, options: &Options) {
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
pub fn round(
    module: &mut Module,
    options: &Options,
    only: Option<(Stage, VariableId)>,
) -> Fallible<()> {
    set_precisions(module, options);
    let Some(profile) = options.emulate else { return Ok(()) };
    if !options.has_highp {
        return module.entry_span().refuse("emulation needs a GPU with highp in fragment shaders");
    }
    if only.is_none_or(|(stage, _)| stage == module.stage) {
        emulate::apply(module, profile, only.map(|(_, id)| id))?;
        lower::move_rounded_initialisers(module);
    }
    precision::change(module, |_| Precision::High);
    Ok(())
}

/// What comes after [`round`], and then the validator.
pub fn finish(module: &mut Module, options: &Options, colour: Colour) -> Fallible<()> {
    if module.stage == Stage::Fragment && options.is_all_highp() {
        lower::widen(module, colour)?;
    }
    lower::distinct_names(module);
    valid::writable(module)
}
