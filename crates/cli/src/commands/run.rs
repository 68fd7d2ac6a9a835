//! `run`, and the gallery.

use std::path::PathBuf;
use std::rc::Rc;

use crate::host::record::{Destination, Plan, record};
use clap::Args;
use retro_gles::host::terminal::warn;
use retro_gles::settings::{Path, STEPS_PER_SECOND};
use retro_gles::{Error, Picture, Request, Result, Settings, demos, render};

use super::options::{DeviceOption, SceneOptions, TimeLimit, check, named};
use super::show::{Screen, Showing};
use super::{Outcome, progress_bar, say};
use crate::host::files::Output;
use crate::tour::guard::{self, Journal};
use crate::tour::{List, Tour};
use retro_gles::host::ShowOptions;

#[derive(Args)]
pub struct Run {
    /// life, labyrinth, sdf, origami, landscape or perlin_mesh; or a file with a shader of yours, a folder of them, or a .playlist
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
    #[command(flatten)]
    showing: Showing,
}

impl Run {
    pub fn execute(self) -> Result<Outcome> {
        let request = self.scene.request(&self.demo, self.path);
        let list = List::named_by(&request, self.showing.is_tour())?;
        let Some(out) = &self.out else {
            return self.show_or_save(request, list).map(|()| Outcome::Passed);
        };
        if self.showing != Showing::default() {
            return Err(Error::Input(
                "--out uses no screen, so it takes none of the options for one".into(),
            ));
        }
        if list.is_some() {
            return Err(Error::about(
                &self.demo,
                "--out takes one shader, and this is a folder of them, or a playlist",
            ));
        }
        let settings = check(&request)?.with_fps(self.fps.unwrap_or(STEPS_PER_SECOND))?;
        if let Some(destination) = Destination::new(out)? {
            return self.film(&settings, &destination);
        }
        if self.skip.or(self.every).is_some() {
            let why = "--skip and --every choose the frames of a film, and this is one picture";
            return Err(Error::about(out.display(), why));
        }
        Output::new(out)?.write_png(&self.still(&settings)?)?;
        Ok(Outcome::Passed)
    }

    fn show_or_save(&self, mut request: Request, list: Option<List>) -> Result<()> {
        let Some(screen) = connect(&self.showing, &list)? else {
            return match list {
                None | Some(List::Scenes { .. }) => self.save(&check(&request)?),
                Some(list) => {
                    let saved = Tour::new(list, &request)?.each(|stop| self.save(&stop.settings));
                    Journal::of_this_process().close(saved)
                }
            };
        };
        if self.device.device.is_some() {
            return Err(Error::Input(
                "--device needs --out: a screen is drawn by its own GPU".into(),
            ));
        }
        choose_seed(&mut request);
        show(screen, &request, list, self.showing.options(self.limit.given()?))
    }

    fn save(&self, settings: &Settings) -> Result<()> {
        Output::check_fresh()?;
        say(Output::save_fresh_png(&settings.scene.id(), &self.still(settings)?)?.display());
        Ok(())
    }

    fn film(&self, settings: &Settings, destination: &Destination) -> Result<Outcome> {
        if self.scene.given().frames.is_none() {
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
        let attempt = || {
            let gpu = self.device.open()?;
            let _watchdog = self.limit.watch(&gpu, settings)?;
            render(&gpu, settings)
        };
        attempt().or_else(|error| if error == Error::ContextLost { attempt() } else { Err(error) })
    }
}

/// Every demo on one screen or, with none, a picture of every scene.
pub fn gallery(showing: &Showing) -> Result<Outcome> {
    let mut request = Request::new(&demos::scenes()[0].demo);
    let start = request.clone().into();
    let list = showing.is_tour().then_some(List::Scenes { only_its_demo: false, start });
    if let Some(screen) = connect(showing, &list)? {
        choose_seed(&mut request);
        return show(screen, &request, list, showing.options(None)).map(|()| Outcome::Passed);
    }
    let gpu = DeviceOption { device: None }.open()?;
    for scene in demos::scenes() {
        let settings = Settings::new(scene).with_frames(scene.showcase_frames)?;
        match render(&gpu, &settings) {
            Err(Error::Unsupported(reason)) => {
                warn(format_args!("skipping {}: {reason}", scene.id()))
            }
            picture => say(Output::save_fresh_png(&scene.id(), &picture?)?.display()),
        }
    }
    Ok(Outcome::Passed)
}

/// Finds a screen. A list is shown by a child process, so for one only the child returns.
fn connect(showing: &Showing, list: &Option<List>) -> Result<Option<Screen>> {
    if list.is_some() && !Journal::of_this_process().is_guarded() {
        guard::keep_running()?;
    }
    showing.connect(showing.is_tour() || matches!(list, Some(List::Playlist { .. })))
}

fn show(
    screen: Screen,
    request: &Request,
    list: Option<List>,
    mut options: ShowOptions,
) -> Result<()> {
    (options.playback.scale, options.playback.stop_at) = (request.scale, request.frames);
    let Some(list) = list else { return screen.show(check(request)?, options) };
    let tour = Rc::new(Tour::new(list, request)?);
    options.playback.playlist = Some(tour.clone());
    Journal::of_this_process().close(tour.first().and_then(|it| screen.show(it.settings, options)))
}

/// On a screen, a demo starts differently each time unless a seed is given.
fn choose_seed(request: &mut Request) {
    if request.seed.is_none() && demos::find(&request.demo, None).is_ok() {
        warn(format_args!("seed {}", request.seed.insert(fastrand::u64(..1_000_000))));
    }
}
