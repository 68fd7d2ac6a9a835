//! Lowering: passes that each take one thing out of the tree that ES 1.00 or some driver lacks.
//!
//! A pass may leave behind, or call helper functions that use, whatever a later pass removes.

mod arrays;
mod bits;
mod constants;
mod entry;
mod fold;
mod functions;
mod indexing;
mod initialisers;
mod lookups;
mod loops;
mod matrices;
mod names;
mod outputs;
mod places;
mod prune;
mod samplers;
mod switch;
mod unsigned;
pub mod walk;
mod widen;
mod zero;

pub use entry::{run_first, run_last};
pub use initialisers::move_rounded_initialisers;
pub use lookups::{SIZE_OF, TEXELS_OF, Textures};
pub use names::distinct_names;
pub use outputs::choose_output;
pub use places::pin;
pub use widen::{Colour, widen};

use super::options::Options;
use super::sampling::Sampler;
use super::source::Fallible;
use super::tree::Module;

/// Makes a user's shader ES 1.00 but for what [`control_and_arrays`] does, and makes it behave on
/// any driver as it did in a browser.
pub fn users_shader(
    module: &mut Module,
    options: &Options,
    samplers: &[(String, Sampler)],
    srgb: &[String],
) -> Fallible<Textures> {
    prune::run(module);
    switch::run(module)?;
    zero::run(module);
    let textures = lookups::run(module, options, samplers, srgb)?;
    arithmetic(module, options)?;
    Ok(textures)
}

/// Our own shaders are ES 1.00 already, but for functions and initialisers that their originals use.
pub fn own_shader(module: &mut Module, options: &Options) -> Fallible<()> {
    arithmetic(module, options)
}

/// One of our own that a reader has edited: it may use all that a user's may, with our samplers.
pub fn edited_shader(module: &mut Module, options: &Options) -> Fallible<()> {
    switch::run(module)?;
    zero::run(module);
    arithmetic(module, options)?;
    control_and_arrays(module, options)
}

/// The last passes. They leave loops and arrays in forms that the repair could not see through.
pub fn control_and_arrays(module: &mut Module, options: &Options) -> Fallible<()> {
    if options.only_appendix_a {
        loops::run(module, options)?;
        indexing::run(module)?;
    }
    arrays::run(module)
}

fn arithmetic(module: &mut Module, options: &Options) -> Fallible<()> {
    fold::run(module)?;
    unsigned::require_width(module, options)?;
    functions::run(module)?;
    matrices::run(module)?;
    bits::run(module, options)?;
    unsigned::run(module)?;
    constants::run(module)?;
    initialisers::run(module);
    Ok(())
}
