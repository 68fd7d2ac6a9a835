//! Five classic shader demos on OpenGL ES 2.0, and a test of the GPU that draws them.
//!
//! A [`Request`] is checked into [`Settings`]; a [`Player`] runs those on a [`Gpu`]; [`render`]
//! does that in one call.
//!
//! ```
//! use retro_gles::{Request, compare, host, picture, render};
//!
//! let gpu = host::headless::open(None)?;
//! let request = Request { frames: Some(100), ..Request::new("labyrinth") };
//! let drawn = render(&gpu, &request.check()?)?;
//!
//! let file = "tests/originals/labyrinth-maze-100.png";
//! let recorded = picture::decode(file, &std::fs::read(file)?)?;
//! assert!(compare::measure(&recorded, &drawn, &compare::Tolerance::EXACT)?.passes());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![warn(missing_docs)]
// `host::terminal` escapes what it prints, and does not panic when it cannot.
#![warn(clippy::print_stderr, clippy::print_stdout)]
// A page has no use for the parts that only windows and films call.
#![cfg_attr(target_arch = "wasm32", allow(dead_code))]

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod compare;
pub mod demos;
pub mod device;
mod error;
mod gl;
// Public for the tests' sake, and free to change.
#[doc(hidden)]
pub mod glsl;
mod grid;
cfg_select! {
    target_arch = "wasm32" => {
        #[path = "host/web/mod.rs"]
        pub mod host;
    }
    _ => {
        pub mod host;
    }
}
mod parameter;
pub mod picture;
pub mod playback;
mod player;
mod pointer;
mod precision;
pub mod report;
pub mod results;
pub mod settings;
mod tolerance;

pub use error::{Error, Result};
pub use gl::{Capabilities, Gpu, Identity, PerPrecision};
pub use glsl::{Dialect, Profile};
pub use grid::{Grid, Size, Texels};
pub use picture::Picture;
pub use player::{Departure, Player, render};
pub use pointer::{Button, Pointer, PointerEvent};
pub use settings::{Request, Settings};
