//! `bench`.

use std::path::PathBuf;

use clap::Args;
use retro_gles::compare::Case;
use retro_gles::host::terminal::{plain, warn};
use retro_gles::settings::{Path, within};
use retro_gles::{Error, Gpu, Identity, Request, Result, Settings, Size};
use retro_gles_device::bench::{self, Skipped, Timing};
use retro_gles_device::results::Envelope;
use retro_gles_device::{Baseline, Screen, Survey, System};

use super::options::{DeviceOption, Paths, SceneOptions, TimeLimit, check, named};
use super::show::BareScreen;
use super::{Outcome, progress_bar, say, say_json};
use crate::host::files;
use crate::host::kms::Kms;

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
    /// Fail on a software renderer
    #[arg(long)]
    require_hardware: bool,
    #[command(flatten)]
    device: DeviceOption,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    screen: BareScreen,
}

impl Bench {
    pub fn execute(self) -> Result<Outcome> {
        within("--seconds", self.seconds, 0.001..=3600.0)?;
        within("--max-slowdown", self.max_slowdown, 0.0..=1e6)?;
        if self.scene.given().frames.is_some() {
            return Err(Error::Input("bench runs for --seconds, not for --frames".into()));
        }
        let mut kms = self.screen.open(&self.device)?;
        let work = self.work(kms.as_ref().map(Kms::size))?;
        let baseline = self.baseline.as_deref().map(|path| files::load(path, Baseline::from_json));
        let baseline = baseline.transpose()?;
        let gpu = kms
            .as_ref()
            .map_or_else(|| self.device.open(), |kms| Ok(kms.gpu().clone()))?
            .emulating(self.scene.given().emulate)?;
        let identity = &gpu.capabilities().identity;
        if let Some(baseline) = &baseline {
            check_baseline(baseline, identity, &work, kms.is_some())?;
        }

        let mut refused = Envelope::new("bench", Some(identity), Survey::default());
        if self.require_hardware && refused.refuse_software() {
            if self.json {
                say_json(&refused);
            }
            refused.body.failure.iter().for_each(warn);
            return Ok(Outcome::Failed);
        }

        let mut timings = self.time(&gpu, &work, kms.as_mut().map(|kms| kms as _))?;
        #[allow(clippy::drop_non_drop, reason = "only Linux has a screen to give back")]
        drop(kms);
        let slowdowns = baseline.iter().flat_map(|it| it.slowdowns(&timings, self.max_slowdown));
        timings.failure = slowdowns.reduce(|all, next| all + "\n" + &next);
        if self.json {
            let egl = gpu.binding_details();
            timings.system = Some(System { egl, ..crate::host::system::describe() });
            say_json(&Envelope::new("bench", Some(identity), &timings));
        } else {
            say(identity);
            print_table(&timings, baseline.as_ref());
        }
        timings.failure.iter().for_each(warn);
        Ok(Outcome::passed_if(!timings.has_failures()))
    }

    /// Every scene that has what the options name, on each path.
    fn work(&self, screen: Option<Size>) -> Result<Vec<Settings>> {
        let mut asked = self.scene.request(self.demo.as_deref().unwrap_or_default(), Path::Fast);
        asked.size = asked.size.or(screen);
        let on_each_path = |request: Request| {
            self.path.each().iter().map(move |&path| check(&Request { path, ..request.clone() }))
        };
        bench::requests(&asked)?.into_iter().flat_map(on_each_path).collect()
    }

    fn time(
        &self,
        gpu: &Gpu,
        work: &[Settings],
        mut screen: Option<&mut dyn Screen>,
    ) -> Result<Survey> {
        let (bar, mut timings) = (progress_bar(work.len()), Survey::default());
        for settings in work {
            bar.set_message(plain(format_args!("{} {}", settings.scene.id(), settings.path)));
            let _watchdog = self.limit.watch(gpu, settings)?;
            match bench::verified(
                gpu,
                settings,
                self.seconds,
                &crate::host::stopwatch(),
                &Case::picture,
                screen.as_deref_mut(),
            )? {
                Ok(timing) => timings.results.push(timing),
                Err(skipped) => timings.skipped.push(skipped),
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        // Only now, so that even such a driver gets to compile every shader.
        gpu.capabilities().check_draws()?;
        match (&*timings.results, &*timings.skipped) {
            ([], [first, ..]) if !timings.has_failures() => {
                Err(Error::Unsupported(first.reason.clone()))
            }
            _ => Ok(timings),
        }
    }
}

/// Refuses a baseline that has nothing to say of this work, and names the scenes that it lacks.
fn check_baseline(
    baseline: &Baseline,
    gpu: &Identity,
    work: &[Settings],
    is_on_screen: bool,
) -> Result<()> {
    baseline.check_gpu(gpu)?;
    baseline.check_screen(is_on_screen)?;
    let mut lacking: Vec<_> = work.iter().map(Settings::request).collect();
    lacking.retain(|request| baseline.timing(request).is_none());
    if lacking.len() == work.len() {
        return Err(Error::Input(
            "the baseline times none of these scenes with these options".into(),
        ));
    }
    for request in lacking {
        warn(format_args!("the baseline has no time for `{}`", request.command()));
    }
    Ok(())
}

pub fn print_table(timings: &Survey, baseline: Option<&Baseline>) {
    let change = if baseline.is_none() { "" } else { "   change" };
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
        let before = baseline.and_then(|baseline| baseline.timing(&timing.request));
        let change =
            before.map_or(String::new(), |before| format!(" {:>+7.1}%", timing.slowdown(before)));
        let (name, pixels) =
            (format!("{demo} {scene}"), timing.size.scaled(timing.request.scale.unwrap_or(1.0)));
        let line = format!(
            "{name:<28} {path:<8} {pixels:>9} {frame_ms:>10.3} {p95_ms:>10.3} {fps:>8.1} {setup_ms:>9.1} {gain:>13}{change}"
        );
        let missed = timing.missed_flips.map(|count| format!("  {count} missed flips"));
        say((line + &missed.unwrap_or_default()).trim_end());
    }
    for Skipped { request, reason, wrong } in &timings.skipped {
        let name = format!("{} {}", request.demo, request.scene.as_deref().unwrap_or_default());
        let why = if *wrong { "drawn wrong, so not timed" } else { "not supported" };
        say(format_args!("{name:<28} {:<8} {why}: {reason}", request.path));
    }
}
