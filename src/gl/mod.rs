//! OpenGL ES 2.0 objects, and nothing newer. Knows no demo.
//!
//! Every call here is sound because a [`Gpu`] owns its context, cannot leave its thread, and makes
//! that context current before it hands out the functions.
#![allow(unsafe_code)]

mod activity;
mod blit;
mod capabilities;
mod cube;
pub mod debug;
mod draw;
mod emulation;
mod format;
mod gpu;
mod mesh;
mod program;
pub mod script;
#[cfg(test)]
mod shader_tests;
mod sources;
mod surface;
mod target;
mod texture;
mod trial;

pub use blit::Blit;
pub use capabilities::{Capabilities, Identity, PerPrecision, WIDE_FLOAT_BITS};
pub use cube::CubeMap;
pub use draw::{Blend, Draw, LoadOp, Part};
pub use format::Format;
#[cfg(target_arch = "wasm32")]
pub use gpu::AlwaysCurrent;
#[cfg(not(target_arch = "wasm32"))]
pub use gpu::Context;
pub use gpu::Gpu;
pub use mesh::Mesh;
pub use program::{Program, ProgramDescriptor, Uniform};
pub use surface::{ScreenFormat, Surface};
pub use target::{PingPong, Target};
pub use texture::Texture;

pub use crate::glsl::{Filter, Sampling, Wrap};
