//! Tests of a GPU: how precise it is, how right, and how fast.

mod baseline;
pub mod bench;
mod changes;
mod checks;
mod facts;
mod probes;
mod score;
mod screen;
pub mod soak;
mod summary;
mod survey;
mod task;
mod verify;

pub use baseline::Baseline;
pub use changes::{Changes, Difference, changes};
pub use checks::{Check, CheckResult, checks};
pub use facts::{Bits, Facts, System};
pub use probes::{Finding, Probe};
pub(crate) use score::rounded;
pub use score::{Part, Score};
pub use screen::Screen;
pub use summary::Failure;
pub use survey::Survey;
pub use task::{Answer, Mishap, Task};
