//! `bench`.

use std::path::PathBuf;

use clap::Args;

use super::options::{DeviceOption, Paths, SceneOptions, TimeLimit, check, named};
use super::{Outcome, progress_bar, say, say_json};
use crate::demos::{self, Scene};
use crate::device::Survey;
use crate::device::bench::{self, Skipped, Timing};
use crate::error::within;
use crate::host::{self, files};
use crate::results::Envelope;
use crate::settings::Path;
use crate::{Error, Request, Result, Settings};

#[derive(Args)]
pub struct Bench {
    /// Only this demo, or a file with a shader of yours
    #[arg(value_name = "DEMO|FILE")]
    demo: Option<String>,
    #[command(flatten)]
    scene: SceneOptions,
    /// Which paths to time
    #[arg(long, default_value = "both", value_parser = named::<Paths>())]
    path: Paths,
    /// How long to time each scene on each path
    #[arg(long, value_name = "S", default_value_t = 1.0, allow_negative_numbers = true)]
    seconds: f64,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Show the change from these saved results
    #[arg(long, value_name = "OLD.json")]
    baseline: Option<PathBuf>,
    /// Exit with status 1 if a frame takes this many percent longer than in the baseline
    #[arg(long, value_name = "PERCENT", default_value_t = 10.0, requires = "baseline")]
    max_slowdown: f64,
    #[command(flatten)]
    device: DeviceOption,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Bench {
    pub fn execute(self) -> Result<Outcome> {
        within("--seconds", self.seconds, 0.001..=3600.0)?;
        within("--max-slowdown", self.max_slowdown, 0.0..=1e6)?;
        if self.scene.frames.is_some() {
            return Err(Error::Input("bench runs for --seconds, not for --frames".into()));
        }
        let work = self.work()?;
        let baseline =
            self.baseline.as_deref().map(|path| files::load(path, Envelope::<Survey>::from_json));
        let baseline = baseline.transpose()?.map(|saved| saved.body.results);
        if let Some(before) = &baseline
            && !work
                .iter()
                .any(|settings| before.iter().any(|timing| timing.request == settings.request()))
        {
            return Err(Error::Input(
                "the baseline times none of these scenes with these options".into(),
            ));
        }

        let gpu = self.device.open()?.emulating(self.scene.emulation.emulate)?;
        let (bar, mut timings) = (progress_bar(work.len()), Survey::default());
        for settings in &work {
            bar.set_message(format!("{} {}", settings.scene.id(), settings.path));
            let _watchdog = self.limit.watch(&gpu, settings)?;
            match bench::measure(&gpu, settings, self.seconds, &host::stopwatch()) {
                Err(Error::Unsupported(reason)) => {
                    timings.skipped.push(Skipped { request: settings.request(), reason })
                }
                timing => timings.results.push(timing?),
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        // Only now, so that even such a driver gets to compile every shader.
        gpu.capabilities().check_draws()?;
        if let ([], [first, ..]) = (&*timings.results, &*timings.skipped) {
            return Err(Error::Unsupported(first.reason.clone()));
        }

        let (identity, before) = (&gpu.capabilities().identity, baseline.unwrap_or_default());
        if self.json {
            say_json(&Envelope::new("bench", Some(identity), &timings));
        } else {
            say(identity);
            print_table(&timings, &before);
        }
        Ok(self.judge(&timings, &before))
    }

    /// Every scene that has what the options name, on each path.
    fn work(&self) -> Result<Vec<Settings>> {
        let options = &self.scene;
        let applies = |scene: &&Scene| {
            self.demo.as_ref().is_none_or(|demo| *demo == scene.demo)
                && options.scene.as_ref().is_none_or(|name| *name == scene.name)
                && options.set.iter().all(|(name, _)| scene.parameter_index(name).is_ok())
                && options.random.as_ref().is_none_or(|draws| draws.len() == scene.random_draws)
        };
        let request = |scene: &Scene| Request {
            scene: Some(scene.name.clone()),
            ..options.request(&scene.demo, Path::Fast)
        };
        let mut requests: Vec<_> = demos::scenes().iter().filter(applies).map(request).collect();
        if requests.is_empty() {
            // This is a shader file, or checking it says what is wrong.
            let none = || Error::Input("no scene has all that the options name; see `list`".into());
            requests.push(options.request(self.demo.as_ref().ok_or_else(none)?, Path::Fast));
        }
        let on_each_path = |request: Request| {
            self.path.each().iter().map(move |&path| check(&Request { path, ..request.clone() }))
        };
        requests.into_iter().flat_map(on_each_path).collect()
    }

    fn judge(&self, timings: &Survey, before: &[Timing]) -> Outcome {
        let mut outcome = Outcome::Passed;
        for timing in &timings.results {
            let slowdown =
                timing.counterpart(before, timing.path).map(|before| timing.slowdown(before));
            if let Some(slowdown) = slowdown.filter(|&slowdown| slowdown > self.max_slowdown) {
                let Timing { demo, scene, path, .. } = timing;
                eprintln!("{demo} {scene} ({path}) is {slowdown:.0}% slower than the baseline");
                outcome = Outcome::Failed;
            }
        }
        for Skipped { request, reason } in &timings.skipped {
            if before.iter().any(|timing| timing.request == *request) {
                eprintln!("`{}` ran in the baseline, but not now: {reason}", request.command());
                outcome = Outcome::Failed;
            }
        }
        outcome
    }
}

pub fn print_table(timings: &Survey, before: &[Timing]) {
    let change = if before.is_empty() { "" } else { "   change" };
    say(format_args!(
        "{:<28} {:<8} {:>9} {:>10} {:>10} {:>8} {:>9} {:>13}{change}",
        "scene", "path", "pixels", "median ms", "p95 ms", "fps", "set-up ms", "fast/faithful"
    ));
    for timing @ Timing { demo, scene, path, frame_ms, p95_ms, fps, setup_ms, .. } in
        &timings.results
    {
        let faithful =
            timing.counterpart(&timings.results, Path::Faithful).filter(|_| *path == Path::Fast);
        let gain = faithful
            .map_or(String::new(), |faithful| format!("{:.1}x", faithful.frame_ms / frame_ms));
        let before = timing.counterpart(before, *path);
        let change =
            before.map_or(String::new(), |before| format!(" {:>+7.1}%", timing.slowdown(before)));
        let (name, pixels) =
            (format!("{demo} {scene}"), timing.size.scaled(timing.request.scale.unwrap_or(1.0)));
        let line = format!(
            "{name:<28} {path:<8} {pixels:>9} {frame_ms:>10.3} {p95_ms:>10.3} {fps:>8.1} {setup_ms:>9.1} {gain:>13}{change}"
        );
        say(line.trim_end());
    }
    for Skipped { request, reason } in &timings.skipped {
        let name = format!("{} {}", request.demo, request.scene.as_deref().unwrap_or_default());
        say(format_args!("{name:<28} {:<8} not supported: {reason}", request.path));
    }
}
