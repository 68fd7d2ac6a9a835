//! The labyrinth: `cargo run --release --example labyrinth -- --scene tunable --set rad2=6`.
//!
//! It opens a window, where H lists the keys. With `--out labyrinth.png` it saves a picture.

mod options;

use std::process::ExitCode;

use retro_gles::host::headless;
use retro_gles::{Player, Request};

fn main() -> ExitCode {
    options::run(|options| {
        // Try the scene "flood" or "blue-field", or "tunable" with `.with("rad2", 6)`.
        let request = Request { scene: Some("maze".into()), ..Request::new("labyrinth") };
        let settings = options.over(request).check_with(&|file| std::fs::read(file))?;

        // Each scene declares its parameters, and the settings hold a value for each.
        for (parameter, value) in settings.parameters() {
            eprintln!("{} = {value}: {}", parameter.name, parameter.about);
        }
        if let Some(desktop) = options.desktop() {
            return desktop.show(settings, options.showing());
        }

        // The cells are a texel each, however large they are drawn. Red is wall.
        let mut player = Player::new(&headless::open(None)?, &settings)?;
        while player.frames_done() < settings.frames {
            player.advance((settings.frames - player.frames_done()).min(100))?;
            if let Some(cells) = player.state()? {
                let walls = cells.values().iter().filter(|[red, ..]| *red == 255).count();
                eprintln!("frame {}: {walls} cells of wall", player.frames_done());
            }
        }
        options.save(&settings, &player.picture()?)
    })
}
