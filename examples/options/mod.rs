//! What the examples share: the options of a scene, and where the picture goes.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use retro_gles::host::terminal::{print, warn};
use retro_gles::host::window::Desktop;
use retro_gles::host::{Fittings, Plain, ShowOptions};
use retro_gles::settings::{Path, SceneOptions, named};
use retro_gles::{Error, Picture, Request, Result, Settings, picture, playback};

const THE_PROGRAM: &str = "Films, tours, the panel and the rest of `run`'s options are the \
    program's: cargo run --release -- run DEMO --help";

/// Shows a demo in a window, where H lists the keys, or saves a picture of it.
#[derive(Parser)]
#[command(after_help = THE_PROGRAM)]
pub struct Options {
    #[command(flatten)]
    scene: SceneOptions,
    /// The same picture, made quickly or as the original makes it
    #[arg(long, default_value = "fast", value_parser = named::<Path>())]
    path: Path,
    /// Open no window, and save a PNG
    #[arg(long, value_name = "FILE.png")]
    out: Option<PathBuf>,
}

/// Gives this process's options to `example`, and reports how it ends.
pub fn run(example: impl FnOnce(Options) -> Result<()>) -> ExitCode {
    let ended = match Options::try_parse() {
        Ok(options) => options.check().and_then(example),
        Err(help) if !help.use_stderr() => help.exit(),
        Err(mistake) => {
            let mistake = mistake.to_string();
            Err(Error::Input(format!("{}{THE_PROGRAM}", mistake.trim_prefix("error: "))))
        }
    };
    ended.map_or_else(
        |error| {
            warn(format_args!("error: {error}"));
            error.exit_status().into()
        },
        |()| ExitCode::SUCCESS,
    )
}

impl Options {
    fn check(self) -> Result<Self> {
        let Some(out) = &self.out else { return Ok(self) };
        if !out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
            return Err(Error::about(out.display(), format!("this saves a .png. {THE_PROGRAM}")));
        }
        let is_out =
            |name| std::fs::canonicalize(name).is_ok_and(|it| out.canonicalize().ok() == Some(it));
        if self.scene.request("", self.path).set.values().any(is_out) {
            return Err(Error::about(out.display(), "it is also an input, which would be lost"));
        }
        Ok(self)
    }

    /// The example's own request, with whatever the user has asked for in place of its parts. Its
    /// parameters are left out if the user has chosen another scene, which may not have them.
    pub fn over(&self, own: Request) -> Request {
        let mut asked = self.scene.request(&own.demo, self.path);
        if asked.scene.is_none() || asked.scene == own.scene {
            asked.scene = own.scene;
            asked.set = own.set.into_iter().chain(asked.set).collect();
        }
        Request { size: asked.size.or(own.size), time: asked.time.or(own.time), ..asked }
    }

    /// A desktop to show the demo on, unless a picture is to be saved.
    pub fn desktop(&self) -> Option<Desktop> {
        let connect = || Desktop::connect().map_err(|why| warn(format_args!("no display ({why})")));
        self.out.is_none().then(connect)?.ok()
    }

    /// How a window plays the scene: at the monitor's scale and for ever, unless the user says otherwise.
    pub fn showing(&self) -> ShowOptions {
        let Request { scale, frames: stop_at, .. } = self.scene.given;
        let playback = playback::Options { scale, stop_at, ..playback::Options::default() };
        ShowOptions { playback, ..ShowOptions::default() }
    }

    /// Writes to `--out`, or else under a new name, which it prints.
    pub fn save(&self, settings: &Settings, picture: &Picture) -> Result<()> {
        match &self.out {
            Some(out) => std::fs::write(out, picture::encode_png(picture))
                .map_err(|cause| Error::about(format!("cannot write {}", out.display()), cause)),
            None => print(Plain.save(&settings.scene.id(), picture)?.display()),
        }
    }
}
