//! OpenGL ES 2.0 objects, and nothing newer. Knows no demo.
//!
//! A [`Program`] draws a [`Mesh`] to a [`Surface`], which is a [`Target`] or the screen. Each draw
//! states all of its state. `examples/own_demo.rs` uses most of it.
// Every call here is sound because a `Gpu` owns its context, cannot leave its thread, and makes that
// context current before it hands out the functions.
#![allow(unsafe_code)]

mod activity;
mod blit;
mod capabilities;
mod compiler;
mod cube;
pub(crate) mod debug;
mod draw;
mod emulation;
mod format;
mod gpu;
mod mesh;
mod program;
mod raw;
mod sampling;
mod sources;
mod surface;
mod target;
mod texture;
mod trial;

pub use activity::Activity;
pub use blit::Blit;
pub use capabilities::{Capabilities, Identity, PerPrecision, WIDE_FLOAT_BITS};
pub(crate) use compiler::Edit;
pub use compiler::{Compiler, ShaderSource, embedded_text};
pub use cube::CubeMap;
pub use draw::{Blend, Draw, LoadOp, Part};
pub use format::Format;
pub use glsl::Floats;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use gpu::Context;
pub use gpu::Gpu;
pub use mesh::Mesh;
pub use program::{Program, ProgramDescriptor, Uniform};
pub use raw::Raw;
pub use sampling::{Filter, Sampling, Wrap};
pub use sources::ProgramSource;
pub(crate) use surface::ScreenFormat;
pub use surface::Surface;
pub use target::{PingPong, Target};
pub use texture::Texture;
