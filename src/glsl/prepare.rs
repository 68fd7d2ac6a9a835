//! The last steps from a lowered shader to the text for one device.

use super::emulate;
use super::lower::{self, Colour};
use super::options::{Floats, Options};
use super::source::{Error, Fallible};
use super::tree::{Module, Precision, Stage, VariableId, precision};
use super::valid;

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
        if options.is_all_highp() {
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

/// Precisions, then emulation, then the validator. `only` restricts emulation to one declaration.
pub fn finish(
    module: &mut Module,
    options: &Options,
    colour: Colour,
    only: Option<VariableId>,
) -> Fallible<()> {
    set_precisions(module, options);
    if module.stage == Stage::Fragment {
        if let Some(profile) = options.emulate {
            if !options.has_highp {
                return module
                    .entry_span()
                    .refuse("emulation needs a GPU with highp in fragment shaders");
            }
            emulate::apply(module, profile, only)?;
            lower::move_rounded_initialisers(module);
        }
        if options.is_all_highp() {
            lower::widen(module, colour)?;
        }
    }
    lower::distinct_names(module);
    valid::writable(module)
}
