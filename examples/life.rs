//! Andrew Stacey's Life: `cargo run --release --example life -- --scale 2`.
//!
//! It opens a window, where H lists the keys. With `--out life.png` it saves a picture.

mod options;

use std::process::ExitCode;

use retro_gles::host::headless;
use retro_gles::{Player, Request};

fn main() -> ExitCode {
    options::run(|options| {
        // Try "soup" for the start, a zoom of 4, or the scene "torus" with no zoom.
        let request = Request { scene: Some("fire".into()), ..Request::new("life") }
            .with("start", "noise")
            .with("zoom", 1);
        let settings = options.over(request).check_with(&|file| std::fs::read(file))?;
        if let Some(desktop) = options.desktop() {
            return desktop.show(settings, options.showing());
        }

        // A player holds the simulation on the GPU, and displays only the frames that are asked for.
        let mut player = Player::new(&headless::open(None)?, &settings)?;
        player.advance(settings.frames - 1)?;

        // Its cells can be read back, and held against the rule on the CPU.
        let before = player.state()?.expect("Life has cells");
        let expected = player.expected_after(&before);
        player.step();
        let cells = player.state()?.expect("Life has cells");
        let alive = cells.values().iter().filter(|[_, green, ..]| *green == 255).count();
        let verdict = if expected == Some(cells) { "keeps" } else { "leaves" };
        eprintln!("generation {} has {alive} live cells, and {verdict} the rule", settings.frames);

        options.save(&settings, &player.picture()?)
    })
}
