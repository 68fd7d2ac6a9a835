//! Xor's Origami: `cargo run --release --example origami -- --time 2.2`.
//!
//! It takes the options of `retro-gles run`, and opens a window without `--out`. With
//! `--out origami.png`, the code below draws the picture.

use std::process::ExitCode;

use retro_gles::{cli, render};

fn main() -> ExitCode {
    cli::run_demo_with("origami", |gpu, settings| {
        // This scene follows a clock and has no past, so any frame can be drawn at once, by its time.
        let mut moment = settings.clone();
        moment.time += f64::from(settings.frames - 1) / settings.fps;
        moment.frames = 1;
        eprintln!("frame {} is at {} s", settings.frames, moment.time);

        // `render` builds the scene, draws it and reads it back.
        render(gpu, &moment)
    })
}
