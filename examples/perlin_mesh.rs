//! A turning sheet of Perlin noise: `cargo run --release --example perlin_mesh`.
//!
//! It takes the options of `retro-gles run`, and opens a window without `--out`. With
//! `--out perlin_mesh.png`, the code below draws the picture.

use std::process::ExitCode;

use retro_gles::PointerEvent::{Moved, Pressed, Released};
use retro_gles::{Button, Player, cli};

fn main() -> ExitCode {
    cli::run_demo_with("perlin_mesh", |gpu, settings| {
        let mut player = Player::new(gpu, settings)?;
        player.advance(settings.frames)?;
        let picture = player.picture()?;

        // A drag moves the scene's parameters, so a request can draw the new view again.
        for event in
            [Moved([0.0, 0.0]), Pressed(Button::Left), Moved([100.0, 0.0]), Released(Button::Left)]
        {
            player.point(event)?;
        }
        eprintln!("dragged 100 pixels to the right, it is: {}", player.request().command());

        Ok(picture)
    })
}
