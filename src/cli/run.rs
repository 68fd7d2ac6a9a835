//! `run`, and the gallery.

use std::path::PathBuf;

use clap::Args;

use super::options::{DeviceOption, SceneOptions, TimeLimit, check, named};
use super::{Outcome, progress_bar, say};
use crate::host::files::Output;
use crate::host::record::{Destination, Plan, record};
use crate::host::terminal::warn;
use crate::host::window::{Desktop, Options};
use crate::settings::{Path, STEPS_PER_SECOND};
use crate::{Error, Picture, Result, Settings, demos, render};

#[derive(Args)]
pub struct Run {
    /// life, labyrinth, sdf, origami, landscape or perlin_mesh; or a file with a shader of yours
    #[arg(value_name = "DEMO|FILE")]
    demo: String,
    #[command(flatten)]
    scene: SceneOptions,
    /// Open no window; write a still (.png) or a film (.gif, .apng, .y4m, f%04d.png, or - for y4m
    /// on standard output)
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Frames to a second of the scene's time, and of a film [default: 60]
    #[arg(long, value_name = "F", requires = "out", allow_negative_numbers = true)]
    fps: Option<f64>,
    /// Leave the first N frames out of a film
    #[arg(long, value_name = "N", requires = "out", allow_negative_numbers = true)]
    skip: Option<u32>,
    /// Keep one frame in N, in a film that plays at the same speed
    #[arg(long, value_name = "N", requires = "out", allow_negative_numbers = true)]
    every: Option<u32>,
    /// The same picture, made quickly or as the original makes it
    #[arg(long, default_value = "fast", value_parser = named::<Path>())]
    path: Path,
    #[command(flatten)]
    device: DeviceOption,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Run {
    pub fn execute(self) -> Result<Outcome> {
        let settings = check(&self.scene.request(&self.demo, self.path))?;
        if let Some(out) = &self.out {
            let settings = settings.with_fps(self.fps.unwrap_or(STEPS_PER_SECOND))?;
            if let Some(destination) = Destination::new(out)? {
                return self.film(&settings, &destination);
            }
            if self.skip.or(self.every).is_some() {
                let why = "--skip and --every choose the frames of a film, and this is one picture";
                return Err(Error::about(out.display(), why));
            }
            Output::new(out)?.write_png(&self.still(&settings)?)?;
            return Ok(Outcome::Passed);
        }
        if let Some(desktop) = connect() {
            if self.device.device.is_some() {
                return Err(Error::Input(
                    "--device needs --out: a window is drawn by its screen's GPU".into(),
                ));
            }
            let options = Options {
                scale: self.scene.scale,
                stop_at: self.scene.frames,
                timeout: self.limit.given()?,
                ..Options::default()
            };
            return show(desktop, settings, self.scene.seed, options);
        }
        Output::check_fresh()?;
        say(Output::save_fresh_png(&settings.scene.id(), &self.still(&settings)?)?.display());
        Ok(Outcome::Passed)
    }

    fn film(&self, settings: &Settings, destination: &Destination) -> Result<Outcome> {
        if self.scene.frames.is_none() {
            return Err(Error::Input("a film needs --frames, to say how long it is".into()));
        }
        let plan = Plan::new(settings, self.skip.unwrap_or(0), self.every.unwrap_or(1))?;
        destination.check(&plan)?;
        if let Some(caveat) = destination.caveat(&plan) {
            warn(caveat);
        }
        let gpu = self.device.open()?;
        let _watchdog = self.limit.watch(&gpu, settings)?;
        let bar = progress_bar(settings.frames as usize);
        let recorded =
            record(&gpu, settings, &plan, destination, |done| bar.set_position(done.into()));
        bar.finish_and_clear();
        recorded.map(|()| Outcome::Passed)
    }

    fn still(&self, settings: &Settings) -> Result<Picture> {
        let draw = || {
            let gpu = self.device.open()?;
            let _watchdog = self.limit.watch(&gpu, settings)?;
            render(&gpu, settings)
        };
        draw().or_else(|error| if error == Error::ContextLost { draw() } else { Err(error) })
    }
}

/// Every demo in one window or, with no display, a picture of every scene.
pub fn gallery() -> Result<Outcome> {
    if let Some(desktop) = connect() {
        return show(desktop, Settings::new(&demos::scenes()[0]), None, Options::default());
    }
    let gpu = DeviceOption { device: None }.open()?;
    for scene in demos::scenes() {
        let mut settings = Settings::new(scene);
        settings.frames = scene.showcase_frames;
        match render(&gpu, &settings) {
            Err(Error::Unsupported(reason)) => {
                warn(format_args!("skipping {}: {reason}", scene.id()))
            }
            picture => say(Output::save_fresh_png(&scene.id(), &picture?)?.display()),
        }
    }
    Ok(Outcome::Passed)
}

fn connect() -> Option<Desktop> {
    let folder = crate::host::files::OUT_FOLDER;
    Desktop::connect()
        .map_err(|why| warn(format_args!("no display ({why}): saving to {folder}/")))
        .ok()
}

fn show(
    desktop: Desktop,
    mut settings: Settings,
    seed: Option<u64>,
    options: Options,
) -> Result<Outcome> {
    if seed.is_none() && settings.scene.shader.is_none() {
        settings.seed = fastrand::u64(..1_000_000);
        warn(format_args!("seed {}", settings.seed));
    }
    desktop.show(settings, options).map(|()| Outcome::Passed)
}
