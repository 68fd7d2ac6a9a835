//! The port, through its public interface.

mod examples;
mod interaction;
mod labyrinth;
mod layers;
mod lessons;
mod life;
mod paths;
mod patterns;
mod playback;
mod recorded;
mod spoiled;
mod strictness;
#[path = "../support/mod.rs"]
mod support;
