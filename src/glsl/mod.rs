//! Reads and rewrites GLSL ES 1.00. Needs no GPU and no file system.
//!
//! Text is preprocessed, parsed and analysed into one typed tree, on which the rewrites, the lints
//! and the emulation all work. [`embedded`] prepares our own shaders, [`user`] other people's, and
//! [`check`] tells what a minimal device would make of one.

mod analyse;
mod builtins;
mod check;
mod constant;
#[cfg(test)]
mod draw_tests;
mod emit;
mod emulate;
pub mod limits;
mod loops;
mod module;
mod names;
mod parse;
mod precision;
mod prepare;
mod preprocess;
mod rewrite;
mod shader;
mod source;
mod tree;
mod types;
mod usage;
mod user;

pub use builtins::Extension;
pub use check::{Finding, Problem, Report, Severity, check};
pub use emulate::{Declaration, Format, Profile};
pub use prepare::{Floats, Options, embedded};
pub use shader::Shader;
pub use source::{Error, Location, embedded_text};
pub use types::{Element, Precision, Scalar};
pub use user::{
    Attribute, AttributeRole, Conventions, Dialect, Filter, MouseUnits, Role, SamplerContents,
    UNFILLED, Uniform, UserProgram, UserSource, Wrap, standalone, user, user_lowering_only,
};
