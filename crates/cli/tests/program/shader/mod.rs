//! Users' shaders, through `run`.

mod dialects;
mod files;
pub mod hosts;
mod passes;
mod repair;
mod textures;
