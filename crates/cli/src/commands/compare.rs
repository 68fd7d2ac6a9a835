//! `compare`.

use std::path::{Path as FilePath, PathBuf};
use std::time::Duration;

use clap::Args;
use retro_gles::compare::{Capture, Crop};
use retro_gles::settings::Path;
use retro_gles::{Error, Request, Result, Settings};
use retro_gles_device::{Baseline, Task};

use super::Outcome;
use super::options::{Paths, SceneOptions, check, named};
use super::survey::{SurveyOptions, Surveyor};
use crate::host::files;
use crate::host::watchdog::Watchdog;

/// How many frames `--find` searches, unless `--frames` says: a whole period of every demo.
const FRAMES_TO_SEARCH: u32 = 1200;

#[derive(Args)]
pub struct Compare {
    /// Only the cases whose names hold one of these; with --against, the demo or shader file
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Which paths to draw
    #[arg(long, default_value = "fast", value_parser = named::<Paths>())]
    path: Paths,
    #[command(flatten)]
    survey: SurveyOptions,
    /// Fail on a software renderer
    #[arg(long)]
    require_hardware: bool,
    /// Excuse the failures that these saved results, from this GPU, hold too; fail on a case that got worse
    #[arg(long, value_name = "results.json")]
    baseline: Option<PathBuf>,
    /// Compare with your own PNG or JPEG capture of an original
    #[arg(long, value_name = "PICTURE", help_heading = "Your own capture")]
    against: Option<PathBuf>,
    /// Cut away the page: keep WxH+X+Y or X,Y,W,H, or with no value find the canvas
    #[arg(long, value_name = "PART", requires = "against", num_args = 0..=1, default_missing_value = "auto", help_heading = "Your own capture")]
    crop: Option<Crop>,
    /// Search for the frame or time of the capture, among the first --frames [default: 1200]
    #[arg(long, requires = "against", help_heading = "Your own capture")]
    find: bool,
    #[command(
        flatten,
        next_help_heading = "The scene (only --precision and --emulate work without --against)"
    )]
    scene: SceneOptions,
}

impl Compare {
    pub fn execute(self) -> Result<Outcome> {
        let baseline = self.baseline.as_deref().map(|path| files::load(path, Baseline::from_json));
        let baseline = baseline.transpose()?;
        let work = match &self.against {
            Some(capture) => self.capture(capture)?,
            None => self.recorded()?,
        };
        self.survey.conduct("compare", self.scene.given().emulate, |surveyor| {
            surveyor.baseline = baseline;
            match &work {
                Work::Recorded(tasks) => self.compare_recorded(surveyor, tasks),
                Work::Capture(capture, each) => self.compare_capture(surveyor, capture, each),
            }
        })
    }

    fn recorded(&self) -> Result<Work> {
        let given = self.scene.request("", Path::Fast);
        let Request { precision, emulate, .. } = given;
        if given != (Request { precision, emulate, ..Request::default() }) {
            let why = "the recorded cases have their own scenes, sizes and frames";
            return Err(Error::Input(format!("{why}; such options need --against")));
        }
        let on_path = |&path| Task::cases(path, precision, self.survey.report.is_some());
        Task::matching(self.path.each().iter().flat_map(on_path).collect(), &self.filters)
            .map(Work::Recorded)
    }

    fn capture(&self, file: &FilePath) -> Result<Work> {
        let [demo] = &*self.filters else {
            return Err(Error::Input("--against needs exactly one demo or shader file".into()));
        };
        let each = self.path.each().iter().map(|&path| check(&self.scene.request(demo, path)));
        let (each, mut capture) =
            (each.collect::<Result<_>>()?, files::load(file, Capture::decode)?);
        capture.crop = self.crop;
        capture.find_within =
            self.find.then(|| self.scene.given().frames.unwrap_or(FRAMES_TO_SEARCH));
        Ok(Work::Capture(capture.into(), each))
    }

    fn compare_recorded(&self, surveyor: &mut Surveyor, tasks: &[Task]) -> Result<()> {
        let (mut worker, _) = surveyor.start_worker()?;
        if self.require_hardware && surveyor.results.refuse_software() {
            return Ok(());
        }
        surveyor.perform(&mut worker, tasks)?;
        surveyor.results.body.check_any_drawn()
    }

    fn compare_capture(
        &self,
        surveyor: &mut Surveyor,
        capture: &Capture,
        each: &[Settings],
    ) -> Result<()> {
        let gpu = self.survey.device.open()?.emulating(self.scene.given().emulate)?;
        surveyor.identify(gpu.capabilities().identity.clone());
        surveyor.system().egl = gpu.binding_details();
        if self.require_hardware && surveyor.results.refuse_software() {
            return Ok(());
        }
        for (index, settings) in each.iter().enumerate() {
            let limit = self.survey.timeout.map(Duration::from_secs_f64);
            let _watchdog = Watchdog::new(&gpu, settings, limit);
            let trial = capture.compare(&gpu, settings, self.scene.given().size.is_some())?;
            let command = trial.result.case.request.command();
            let exhibit =
                self.survey.report.as_ref().and_then(|_| retro_gles_device::Exhibit::of(&trial));
            surveyor.results.body.add_case(trial.result, exhibit);
            surveyor.show_cases(index);
            surveyor.say(format_args!("drawn as: {command}"));
        }
        Ok(())
    }
}

/// What is to be compared, once the options and the files have been found good.
enum Work {
    Recorded(Vec<Task>),
    /// With the scene on each path.
    Capture(Box<Capture>, Vec<Settings>),
}
