//! Shapes by their signed distance: `cargo run --release --example sdf -- --scene box`.
//!
//! It opens a window, where H lists the keys. With `--out sdf.png` it saves a picture.

mod options;

use std::process::ExitCode;

use retro_gles::host::headless;
use retro_gles::{Player, Request};

fn main() -> ExitCode {
    options::run(|options| {
        // Try the colouring "rainbow", or an offset of -0.1, which rounds the shape.
        let request = Request::new("sdf").with("coloring", "iq").with("offset", 0.0);
        let settings = options.over(request).check_with(&|file| std::fs::read(file))?;
        if let Some(desktop) = options.desktop() {
            return desktop.show(settings, options.showing());
        }

        let mut player = Player::new(&headless::open(None)?, &settings)?;
        let picture = player.picture()?;

        // A parameter can change while the scene runs. This one is a uniform, so nothing is compiled again.
        player.apply(&settings.request().with("offset", -0.2).check()?)?;
        let changed =
            picture.pixels().zip(player.picture()?.pixels()).filter(|(a, b)| a != b).count();
        eprintln!("an offset of -0.2 would change {changed} pixels");

        options.save(&settings, &picture)
    })
}
