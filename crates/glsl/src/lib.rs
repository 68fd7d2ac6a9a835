#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod back;
mod embedded;
pub mod emulate;
pub mod execute;
pub mod front;
mod highlight;
pub mod limits;
mod lower;
mod options;
pub mod prepare;
mod problem;
pub mod repair;
mod sampling;
mod source;
mod stages;
pub mod tree;
pub mod valid;

pub use back::Shader;
pub use embedded::{EmbeddedPair, Files, embedded, embedded_pair, generated};
pub use emulate::{Declaration, Format, Integers, Limits, Profile, StageLimits};
pub use front::placeholders::UNFILLED;
pub use front::preprocess::{HEADER_ENDINGS, Included, SHADER_ENDINGS, included_paths};
pub use highlight::{Highlight, highlight};
pub use options::{Extensions, Floats, Options, Repair};
pub use problem::{Note, Problem, Severity};
pub use repair::{HostTerms, Repairs};
pub use sampling::Sampler;
pub use source::{Error, Fallible, Fault, Location, Sources, Span, decode, decode_text};
pub use stages::{read, write};
pub use tree::{Element, Extension, Module, Precision, Scalar, Stage};
