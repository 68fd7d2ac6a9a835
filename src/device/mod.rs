//! Tests of a GPU: how precise it is, how right, and how fast.

mod baseline;
pub mod bench;
mod changes;
mod probes;
mod screen;
mod survey;
mod task;
mod verify;

pub use baseline::Baseline;
pub use changes::{Difference, differences};
pub use probes::{Finding, Probe};
pub use screen::Screen;
pub use survey::{Bits, Facts, Survey};
pub use task::{Answer, Mishap, Task};
