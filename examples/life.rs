//! Life, a generation at a time: `cargo run --release --example life -- --scale 2`.
//!
//! It takes the options of `retro-gles run`, and opens a window without `--out`. With
//! `--out life.png`, the code below draws the picture.

use std::process::ExitCode;

use retro_gles::{Player, cli};

fn main() -> ExitCode {
    cli::run_demo_with("life", |gpu, settings| {
        // A player holds the simulation on the GPU, and displays only the frames that are asked for.
        let mut player = Player::new(gpu, settings)?;
        player.advance(settings.frames - 1)?;

        // Its cells can be read back, and held against the rule on the CPU.
        let before = player.state()?.expect("Life has cells");
        let expected = player.expected_after(&before);
        player.step();
        let cells = player.state()?.expect("Life has cells");
        let alive = cells.values().iter().filter(|[_, green, ..]| *green == 255).count();
        let verdict = if expected == Some(cells) { "keeps" } else { "leaves" };
        eprintln!(
            "generation {} has {alive} live cells, and {verdict} the rule",
            player.frames_done()
        );

        player.picture()
    })
}
