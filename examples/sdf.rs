//! Shapes by their signed distance: `cargo run --release --example sdf -- --scene box`.
//!
//! It takes the options of `retro-gles run`, and opens a window without `--out`. With
//! `--out sdf.png`, the code below draws the picture.

use std::process::ExitCode;

use retro_gles::{Player, cli};

fn main() -> ExitCode {
    cli::run_demo_with("sdf", |gpu, settings| {
        let mut player = Player::new(gpu, settings)?;
        let picture = player.picture()?;

        // A parameter can change while the scene runs. This one is a uniform, so nothing is compiled again.
        let swollen = settings.request().with("offset", -0.2).check()?;
        player.apply(&swollen)?;
        let changed =
            picture.pixels().zip(player.picture()?.pixels()).filter(|(a, b)| a != b).count();
        eprintln!("an offset of -0.2 would change {changed} pixels");

        Ok(picture)
    })
}
