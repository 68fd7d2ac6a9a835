//! A turning sheet of Perlin noise: `cargo run --release --example perlin_mesh`.
//!
//! It opens a window, where H lists the keys. With `--out perlin_mesh.png` it saves a picture.

mod options;

use std::process::ExitCode;

use retro_gles::PointerEvent::{Moved, Pressed, Released};
use retro_gles::host::headless;
use retro_gles::{Button, Player, Request};

fn main() -> ExitCode {
    options::run(|options| {
        // Try a zoom of 3, a turn of 45 degrees, or `.with("tilt", 20)` to look from above.
        let request = Request::new("perlin_mesh").with("zoom", 1.0).with("turn", 0.0);
        let settings = options.over(request).check_with(&|file| std::fs::read(file))?;
        if let Some(desktop) = options.desktop() {
            return desktop.show(settings, options.showing());
        }

        let mut player = Player::new(&headless::open(None)?, &settings)?;
        player.advance(settings.frames)?;
        options.save(&settings, &player.picture()?)?;

        // A drag moves the scene's parameters, so a request can draw the new view again.
        for event in
            [Moved([0.0, 0.0]), Pressed(Button::Left), Moved([100.0, 0.0]), Released(Button::Left)]
        {
            player.point(event)?;
        }
        eprintln!("dragged 100 pixels to the right, it is: {}", player.request().command());
        Ok(())
    })
}
