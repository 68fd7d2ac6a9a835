//! Xor's Origami: `cargo run --release --example origami -- --time 2.2`.
//!
//! It opens a window, where H lists the keys. With `--out origami.png` it saves a picture.

mod options;

use std::process::ExitCode;

use retro_gles::host::headless;
use retro_gles::{Request, render};

fn main() -> ExitCode {
    options::run(|options| {
        // Try another time to start at, or edit glsl_es/origami/origami.frag and pass `--path faithful`.
        let request = Request { time: Some(1.0), ..Request::new("origami") };
        let settings = options.over(request).check_with(&|file| std::fs::read(file))?;
        if let Some(desktop) = options.desktop() {
            return desktop.show(settings, options.showing());
        }

        // This scene follows a clock and has no past, so any frame can be drawn at once, by its time.
        let time = settings.time_of(settings.frames - 1);
        let moment = Request { time: Some(time), frames: None, ..settings.request() }.check()?;
        eprintln!("frame {} is at {time} s", settings.frames);

        // `render` builds the scene, draws it and reads it back.
        options.save(&settings, &render(&headless::open(None)?, &moment)?)
    })
}
