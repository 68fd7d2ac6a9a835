#![doc = include_str!("../README.md")]

mod back;
mod embedded;
pub mod emulate;
pub mod execute;
pub mod front;
mod highlight;
pub mod limits;
mod lower;
pub mod options;
pub mod prepare;
pub mod problem;
pub mod repair;
pub mod sampling;
pub mod source;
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
pub use problem::{Problem, Severity};
pub use repair::{HostTerms, Repairs};
pub use sampling::Sampler;
pub use source::{Error, Location, decode, decode_text};
pub use stages::{read, write};
pub use tree::{Element, Extension, Module, Precision, Scalar, Stage};
