//! `device`, `soak` and `bench`.

mod bench;
mod features;
pub mod probes;
mod soak;
