//! `device`, `soak` and `bench`.

mod bench;
mod bugs;
mod features;
mod gate;
pub mod probes;
mod reproducers;
mod soak;
