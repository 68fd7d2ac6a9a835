//! A user's own shader, run as the host that it was written for would run it.
//!
//! A [`ShaderFile`] holds what was read, as a graph of passes, and makes a scene that the port plays
//! like any other. [`settings`] does all of that for a request:
//!
//! ```
//! use retro_gles::{Request, host, render};
//!
//! let text = "void mainImage(out vec4 colour, vec2 at) { colour = vec4(1, 0, 0, 1); }";
//! let settings = retro_gles_shader::settings(&Request::new("red.frag"), &|_| Ok(text.into()))?;
//! let picture = render(&host::headless::open(None)?, &settings)?;
//! assert_eq!(picture[(0, 0)].0, [255, 0, 0]);
//! # Ok::<(), retro_gles::Error>(())
//! ```

#![warn(missing_docs)]

mod advice;
pub mod boards;
mod buffers;
mod channels;
pub mod check;
mod credit;
mod demo;
mod dialects;
mod feed;
mod file;
mod folder;
pub mod forecast;
mod graph;
mod keyboard;
mod materials;
mod parameters;
mod pass;
mod patterns;
mod plan;
mod request;
mod standalone;
#[cfg(test)]
mod tests;
mod textures;

pub use credit::Credit;
pub use dialects::Dialect;
pub use file::ShaderFile;
pub use folder::{Listing, shaders_in};
pub use request::{ShaderRequest, find, settings};
pub use standalone::Standalone;

static GLSL: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/glsl");

/// The text of a file in this crate's `glsl/`.
fn embedded_text(path: &str) -> Option<String> {
    GLSL.get_file(path)?.contents_utf8().map(String::from)
}
