//! The shader compiler: GLSL ES 1.00 or 3.00 in, GLSL ES 1.00 out. It needs no GPU and no file
//! system, and uses nothing else of this crate.
//!
//! ```text
//! text → front → tree → lower → repair → emulate → valid → back → text
//! ```
//!
//! [`embedded`] prepares our own shaders, [`user`] other people's, and [`check`] tells what a
//! minimal device would make of one.

mod back;
mod check;
mod embedded;
mod emulate;
mod front;
mod highlight;
pub mod limits;
mod lower;
mod options;
mod prepare;
mod problem;
mod repair;
mod sampling;
mod source;
mod tree;
mod user;
mod valid;

pub use back::Shader;
pub use check::{Finding, Report, Summary, check};
pub use embedded::{Edit, EmbeddedPair, embedded, embedded_pair, generated};
pub use emulate::{Declaration, Format, Profile, stalls};
pub use front::placeholders::UNFILLED;
pub use front::preprocess::{Included, included_paths};
pub use highlight::{Highlight, highlight};
pub use options::{Extensions, Floats, Options, Repair};
pub use problem::{Problem, Severity};
pub use repair::{HostTerms, Repairs};
pub use sampling::{Filter, Sampler, Sampling, Wrap};
pub use source::{Error, Location, decode, decode_text, embedded_text};
pub use tree::{Element, Extension, Precision, Scalar};
pub use user::{
    Attribute, AttributeRole, Conventions, Dialect, MouseUnits, Outline, Role, SamplerContents,
    Uniform, UserProgram, UserSource, standalone, user,
};
