//! Users' shaders, through `run`.

mod dialects;
pub mod hosts;
mod passes;
mod repair;
mod textures;
