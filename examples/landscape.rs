//! Ray-marched hills: `cargo run --release --example landscape -- --scene terrain`.
//!
//! It opens a window, where H lists the keys. With `--out landscape.png` it saves a picture.

mod options;

use std::process::ExitCode;

use retro_gles::compare::{Tolerance, measure};
use retro_gles::host::headless;
use retro_gles::settings::Path;
use retro_gles::{Error, Request, render};

fn main() -> ExitCode {
    options::run(|options| {
        // Try the other steps: "sphere", "diffuse", "noise", "fbm-octaves" and "terrain".
        let request = Request { scene: Some("fbm".into()), ..Request::new("landscape") };
        let settings = options.over(request).check_with(&|file| std::fs::read(file))?;
        if let Some(desktop) = options.desktop() {
            return desktop.show(settings, options.showing());
        }

        let gpu = headless::open(None)?;
        let picture = render(&gpu, &settings)?;

        // The faithful path is the port, and the fast one must draw the same picture.
        match render(&gpu, &Request { path: Path::Faithful, ..settings.request() }.check()?) {
            Ok(reference) => {
                let distance = measure(&reference, &picture, &Tolerance::of(&settings))?;
                eprintln!("against the faithful path: {distance}");
            }
            // A GPU with only half floats cannot march as the original does.
            Err(Error::Unsupported(why)) => eprintln!("{why}"),
            Err(error) => return Err(error),
        }
        options.save(&settings, &picture)
    })
}
