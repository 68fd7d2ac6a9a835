//! Five classic shader demos, ported to OpenGL ES 2.0.
//!
//! A [`Request`] is checked into [`Settings`]; a [`Player`] runs those on a [`Gpu`]; [`render`]
//! does that in one call. [`host`] opens a GPU or a window, and a [`demos::Demo`] of your own is
//! built from [`gl`].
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

pub mod compare;
pub mod demos;
mod error;
pub mod gl;
mod grid;
#[cfg(not(target_arch = "wasm32"))]
pub mod host;
mod parameter;
pub mod picture;
pub mod playback;
mod player;
mod pointer;
pub mod settings;
mod tolerance;

pub use error::{Error, Result};
pub use gl::{Capabilities, Gpu, Identity, PerPrecision};
pub use glsl::Profile;
pub use grid::{Grid, Size, Texels};
pub use picture::Picture;
pub use player::{Departure, Player, render};
pub use pointer::{Button, Pointer, PointerEvent};
pub use settings::{Request, Settings};
