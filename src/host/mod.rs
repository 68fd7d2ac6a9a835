//! Where frames go: nowhere, or to a window. The only user of glutin and winit.
#![allow(unsafe_code)]

pub mod context;
mod fittings;
#[cfg(target_os = "linux")]
pub mod gbm;
pub mod headless;
#[cfg(windows)]
mod hidden_window;
pub mod terminal;
mod viewer;
pub mod window;

pub use self::fittings::{Fittings, OUT_FOLDER, Panel, Plain, fresh_names};
pub use self::viewer::{Event, HELP, OnEdit, Phase, Rotation, ShowOptions, Status, Viewer};
