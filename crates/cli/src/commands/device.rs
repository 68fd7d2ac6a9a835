//! `device`.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::Args;
use retro_gles::host::headless;
use retro_gles::host::terminal::warn;
use retro_gles::settings::within;
use retro_gles::{Error, Result};
use retro_gles_device::results::Envelope;
use retro_gles_device::{Baseline, Check, CheckResult, Hunt, Perform, Survey, Task};
use serde_json::json;

use super::options::EmulateOption;
use super::survey::{SurveyOptions, Surveyor};
use super::{Outcome, progress_bar, say, say_json};
use crate::host::{files, kms, stopwatch};

/// Unless `--timeout` says otherwise. A reduction meets the same hang several times.
const SECONDS_FOR_A_RANDOM_CHECK: f64 = 60.0;
const SECONDS_BETWEEN_SAVES: f64 = 10.0;

#[derive(Args)]
pub struct Device {
    /// Show the GPUs that --device takes, and the connectors and modes of screens
    #[arg(long, conflicts_with_all = ["report", "device", "emulate", "only", "skip", "baseline", "strict", "require_hardware", "hunt", "reproduce"])]
    list: bool,
    /// Run only this check, this group of checks, or `checks`, `probes` or `score`; repeatable
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave out what these names stand for, and say so in the results; repeatable
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    skip: Vec<String>,
    /// Excuse the failures that these saved results, from this GPU, hold too; fail on what got worse
    #[arg(long, value_name = "results.json")]
    baseline: Option<PathBuf>,
    /// Fail on a known fault of this driver too
    #[arg(long)]
    strict: bool,
    /// Fail on a software renderer
    #[arg(long)]
    require_hardware: bool,
    /// Go on with random checks from fresh seeds for this long, and reduce each that fails
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    hunt: Option<f64>,
    /// The hunt's first seed [default: a new one each time]
    #[arg(long, value_name = "N", requires = "hunt")]
    seed: Option<u64>,
    /// Write each failed check to this folder, as a C file that needs nothing else
    #[arg(long, value_name = "DIR")]
    reproduce: Option<PathBuf>,
    /// Also print the probes' advice for shader authors, the checks that did not run, and the limits
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    survey: SurveyOptions,
    #[command(flatten)]
    emulation: EmulateOption,
}

impl Device {
    pub fn execute(self) -> Result<Outcome> {
        if self.list {
            return self.list();
        }
        let tasks = match (self.only.is_empty(), &self.survey.report) {
            (false, _) => Task::only(&self.only)?,
            (true, None) => Task::quick_test().collect(),
            (true, Some(_)) => Task::whole_test().collect(),
        };
        self.hunt.map(|seconds| within("--hunt", seconds, 0.001..=1e8)).transpose()?;
        self.reproduce.as_deref().map(files::create_folder).transpose()?;
        let left_out = Task::only(&self.skip)?;
        let (left_out, tasks): (Vec<_>, Vec<_>) =
            tasks.into_iter().partition(|task| task.is_among(&left_out));
        if tasks.is_empty() {
            return Err(Error::Input("--skip leaves nothing to run".into()));
        }
        let baseline = self.baseline.as_deref().map(|path| files::load(path, Baseline::from_json));
        let baseline = baseline.transpose()?;
        self.survey.conduct("device", self.emulation.emulate, |surveyor| {
            surveyor.baseline = baseline;
            surveyor.leads_with_verdict = true;
            surveyor.is_verbose = self.verbose || self.only.iter().any(|name| name == "probes");
            surveyor.results.body.strict = self.strict;
            left_out.iter().for_each(|task| surveyor.results.body.leave_out(task));
            self.test(surveyor, tasks)
        })
    }

    fn test(&self, surveyor: &mut Surveyor, mut tasks: Vec<Task>) -> Result<()> {
        let (mut worker, facts) = surveyor.start_worker()?;
        let draws = facts.draws;
        surveyor.results.body.facts = Some(facts);
        if self.require_hardware && surveyor.results.refuse_software() {
            return Ok(());
        }
        // A driver that draws nothing can still show that it compiles the shaders.
        tasks.retain(|task| draws || matches!(task, Task::Check(_) | Task::Score));
        surveyor.perform(&mut worker, &tasks)?;
        if !draws {
            return Err(Error::Driver("this driver accepts every call but draws nothing".into()));
        }
        let limit = self.survey.timeout.unwrap_or(SECONDS_FOR_A_RANDOM_CHECK);
        let perform = &mut |task: &Task| worker.perform(task, limit);
        if let Some(seconds) = self.hunt {
            let seed =
                self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000 + 1000);
            hunt(surveyor, Hunt::new(seed, &tasks), seconds, perform)?;
        }
        self.reproduce.iter().try_for_each(|folder| reproduce(&surveyor.results, folder, perform))
    }

    fn list(&self) -> Result<Outcome> {
        let identities: Vec<_> =
            headless::all()?.iter().map(|gpu| gpu.capabilities().identity.clone()).collect();
        let connectors = kms::connectors().map_err(warn).unwrap_or_default();
        if self.survey.json {
            say_json(&Envelope::new(
                "device",
                None,
                json!({ "devices": identities, "connectors": connectors }),
            ));
        } else {
            identities
                .iter()
                .enumerate()
                .for_each(|(number, identity)| say(format_args!("{number}: {identity}")));
            connectors.iter().for_each(say);
        }
        headless::permission_hint().iter().for_each(warn);
        Ok(Outcome::Passed)
    }
}

fn hunt(
    surveyor: &mut Surveyor,
    mut hunt: Hunt,
    seconds: f64,
    perform: &mut Perform,
) -> Result<()> {
    let (clock, bar, mut saved_at) = (stopwatch(), progress_bar(seconds.ceil() as usize), 0.0);
    while hunt.seconds < seconds && hunt.may_go_on() {
        let failures = hunt.step(&mut surveyor.results.body, perform);
        hunt.seconds = clock();
        // At once, since an interrupted hunt prints no verdict.
        for task in &failures {
            bar.suspend(|| warn(format_args!("the hunt found {}", task.name())));
        }
        bar.set_position(hunt.seconds as u64);
        surveyor.results.body.hunt = Some(hunt.clone());
        if !failures.is_empty() || hunt.seconds > saved_at + SECONDS_BETWEEN_SAVES {
            saved_at = hunt.seconds;
            surveyor.save()?;
        }
    }
    bar.finish_and_clear();
    Ok(())
}

/// Writes a file for each failed check, whether it is new or known. A random one is reduced first.
fn reproduce(results: &Envelope<Survey>, folder: &Path, perform: &mut Perform) -> Result<()> {
    let survey = &results.body;
    let (Some(identity), Some(facts)) = (&results.identity, &survey.facts) else { return Ok(()) };
    for failed in survey.checks.iter().filter(|check| check.status.is_failure()) {
        // One that follows another failure adds little, and a reduction takes a while.
        let reduced = failed.follows.is_none().then(|| survey.reduced(failed, perform)).flatten();
        let failed =
            reduced.map_or(failed.clone(), |(task, answer)| CheckResult::of(&task, &answer));
        let check = Check::named(&failed.name)?;
        let text = check.reproducer(identity, facts, &failed.details())?;
        let file = files::reproducer_in(folder, &check.file_name())?;
        file.write(text.as_bytes())?;
        warn(format_args!("wrote {}", file.path().display()));
    }
    Ok(())
}
