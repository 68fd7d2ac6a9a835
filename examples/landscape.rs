//! Ray-marched hills: `cargo run --release --example landscape -- --scene terrain`.
//!
//! It takes the options of `retro-gles run`, and opens a window without `--out`. With
//! `--out landscape.png`, the code below draws the picture.

use std::process::ExitCode;

use retro_gles::compare::{Tolerance, measure};
use retro_gles::settings::Path;
use retro_gles::{Error, Request, cli, render};

fn main() -> ExitCode {
    cli::run_demo_with("landscape", |gpu, settings| {
        let picture = render(gpu, settings)?;

        // The faithful path is the port, and the fast one must draw the same picture.
        let faithful = Request { path: Path::Faithful, ..settings.request() }.check()?;
        match render(gpu, &faithful) {
            Ok(reference) => {
                let distance = measure(&reference, &picture, &Tolerance::of(settings))?;
                eprintln!("against the faithful path: {distance}");
            }
            // A GPU with only half floats cannot march as the original does.
            Err(Error::Unsupported(why)) => eprintln!("{why}"),
            Err(error) => return Err(error),
        }
        Ok(picture)
    })
}
