//! `run` with no screen, and what every command promises of files and drivers.

mod command_line;
pub mod drivers;
mod emulation;
mod files;
mod parameter_files;
mod recording;
mod source;
