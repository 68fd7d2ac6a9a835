//! The labyrinth: `cargo run --release --example labyrinth -- --scene tunable --set rad2=6`.
//!
//! It takes the options of `retro-gles run`, and opens a window without `--out`. With
//! `--out labyrinth.png`, the code below draws the picture.

use std::process::ExitCode;

use retro_gles::{Player, cli};

fn main() -> ExitCode {
    cli::run_demo_with("labyrinth", |gpu, settings| {
        // Each scene declares its parameters, and the settings hold a value for each.
        for (parameter, value) in settings.parameters() {
            eprintln!("{} = {value}: {}", parameter.name, parameter.about);
        }

        // The cells are a texel each, however large they are drawn. Red is wall.
        let mut player = Player::new(gpu, settings)?;
        while player.frames_done() < settings.frames {
            player.advance((settings.frames - player.frames_done()).min(100))?;
            if let Some(cells) = player.state()? {
                let walls = cells.values().iter().filter(|[red, ..]| *red == 255).count();
                eprintln!("frame {}: {walls} cells of wall", player.frames_done());
            }
        }
        player.picture()
    })
}
