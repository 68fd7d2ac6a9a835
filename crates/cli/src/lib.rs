//! The program `retro-gles`. `commands` reads its arguments and prints, and `host` has all that
//! needs the operating system.
// `say` and `warn` escape what they print, and do not panic when they cannot.
#![warn(clippy::print_stderr, clippy::print_stdout)]

mod commands;
mod fittings;
mod host;
#[cfg(feature = "panel")]
mod panel;
mod tour;

pub use commands::main;
pub use host::heap::Heap;
pub use host::kms::Kms;
