//! Tests of a GPU: how precise it is, how right, and how fast.
#![warn(missing_docs)]

/// A shader in this crate's `glsl/`.
macro_rules! shader {
    ($name:literal) => {
        retro_gles::gl::ShaderSource::new(
            $name,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/glsl/", $name)),
        )
    };
}

mod baseline;
pub mod bench;
mod changes;
mod checks;
mod exhibit;
mod facts;
mod gl;
mod hunt;
mod probes;
pub mod report;
pub mod results;
mod score;
mod screen;
pub mod soak;
mod summary;
mod survey;
mod task;
mod verify;

pub use baseline::Baseline;
pub use changes::{Changes, Difference, changes};
pub use checks::{Check, CheckResult, Known};
pub use exhibit::Exhibit;
pub use facts::{Bits, Facts, System};
pub use gl::Tested;
pub use hunt::{Hunt, Perform};
pub use probes::{Finding, Probe};
pub use score::{Part, Score, rounded};
pub use screen::Screen;
pub use summary::Failure;
pub use survey::Survey;
pub use task::{Answer, Mishap, Task};
