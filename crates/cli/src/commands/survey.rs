//! What `compare` and `device` share: tasks run one by one, with results shown and saved as they come.

use std::path::{Path, PathBuf};

use clap::Args;
use glsl::Profile;
use retro_gles::host::terminal::warn;
use retro_gles::settings::within;
use retro_gles::{Identity, Result, settings};
use retro_gles_device::results::Envelope;
use retro_gles_device::soak::Soaked;
use retro_gles_device::{Baseline, Facts, Survey, System, Task, report};

use super::options::DeviceOption;
use super::{Outcome, progress_bar, say, say_json};
use crate::host::files::{Output, ReportFile};
use crate::host::lookahead::Lookahead;
use crate::host::system;
use crate::host::worker::Worker;

#[derive(Args)]
pub struct SurveyOptions {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Write index.html, results.json and junit.xml to this folder
    #[arg(long, value_name = "DIR")]
    pub report: Option<PathBuf>,
    /// Stop a case or probe after this many seconds [default: 300, and 3000 on the faithful path]
    #[arg(long, value_name = "S", allow_negative_numbers = true, conflicts_with = "in_process")]
    pub timeout: Option<f64>,
    /// Start no child process: a crash or a hang then ends the run
    #[arg(long)]
    pub in_process: bool,
    #[command(flatten)]
    pub device: DeviceOption,
}

/// Gathers one command's results.
pub struct Surveyor<'a> {
    options: &'a SurveyOptions,
    emulate: Option<Profile>,
    files: Option<ReportFiles>,
    /// Whether results are printed at the end, under their verdict, and not as they come.
    pub leads_with_verdict: bool,
    /// Whether that verdict is followed by all that was found.
    pub is_verbose: bool,
    pub baseline: Option<Baseline>,
    pub results: Envelope<Survey>,
}

struct ReportFiles {
    page: Output,
    json: Output,
    junit: Output,
}

impl SurveyOptions {
    /// Lets `work` gather results, and reports them. From the start to the end, a report on disk
    /// is this run's and says that it has not finished, so no way of stopping leaves a green one.
    pub fn conduct(
        &self,
        command: &str,
        emulate: Option<Profile>,
        work: impl FnOnce(&mut Surveyor) -> Result<()>,
    ) -> Result<Outcome> {
        self.timeout.map(|seconds| within("--timeout", seconds, 0.001..=1e6)).transpose()?;
        let files = |folder: &Path| -> Result<_> {
            Ok(ReportFiles {
                page: ReportFile::Page.place_in(folder)?,
                json: ReportFile::Results.place_in(folder)?,
                junit: ReportFile::Junit.place_in(folder)?,
            })
        };
        let files = self.report.as_deref().map(files).transpose()?;
        let device = self
            .device
            .device
            .iter()
            .map(|name| ("device", shell_escape::escape(name.into()).into_owned()));
        let options = device.chain(emulate.map(|profile| ("emulate", profile.to_string())));
        let survey = Survey {
            unfinished: true,
            system: Some(system::describe()),
            device_options: options.map(|(name, value)| format!(" --{name} {value}")).collect(),
            ..Survey::default()
        };
        let results = Envelope::new(command, None, survey);
        let mut surveyor = Surveyor {
            options: self,
            emulate,
            files,
            leads_with_verdict: false,
            is_verbose: false,
            baseline: None,
            results,
        };
        surveyor.save_page()?;
        let worked = work(&mut surveyor);
        let survey = &mut surveyor.results.body;
        match &worked {
            Ok(()) => survey.unfinished = survey.soak.as_ref().is_some_and(Soaked::was_cut_short),
            Err(error) => survey.failure = Some(error.to_string()),
        }
        surveyor.finish()?;
        worked?;
        surveyor.results.body.failure.iter().for_each(warn);
        Ok(Outcome::passed_if(!surveyor.results.body.has_failures()))
    }
}

impl Surveyor<'_> {
    pub fn start_worker(&mut self) -> Result<(Worker, Facts)> {
        let (worker, identity, mut facts) = Worker::start(
            self.options.device.device.as_deref(),
            self.emulate,
            self.options.in_process,
        )?;
        super::options::explain_software(&identity);
        self.identify(identity);
        self.system().egl = std::mem::take(&mut facts.egl);
        Ok((worker, facts))
    }

    pub fn system(&mut self) -> &mut System {
        self.results.body.system.get_or_insert_default()
    }

    pub fn identify(&mut self, identity: Identity) {
        self.say(&identity);
        if let Some(Err(why)) = self.baseline.as_ref().map(|baseline| baseline.check_gpu(&identity))
        {
            warn(format_args!("{why}: it excuses nothing"));
            self.baseline = None;
        }
        if self.baseline.as_ref().is_some_and(Baseline::is_unfinished) {
            warn(
                "the baseline is from a run that did not finish: it excuses only the cases and checks that it holds",
            );
        }
        self.results.identity = Some(identity);
    }

    /// Prints a line, unless the results go out as JSON or at the end.
    pub fn say(&self, line: impl std::fmt::Display) {
        if !self.options.json && !self.leads_with_verdict {
            say(line);
        }
    }

    pub fn perform(&mut self, worker: &mut Worker, tasks: &[Task]) -> Result<()> {
        let bar = progress_bar(tasks.len());
        let is_software = self.results.identity.as_ref().is_some_and(|identity| identity.software);
        let mut lookahead = (is_software && !self.options.in_process)
            .then(|| Lookahead::start(self.options.device.device.clone(), self.emulate, tasks))
            .flatten();
        for task in tasks {
            // Nothing else may run while anything is timed.
            if let Some(lookahead) = lookahead.take_if(|_| !matches!(task, Task::Check(_))) {
                drop(lookahead);
            }
            let known = lookahead.as_ref().and_then(|lookahead| lookahead.take(task));
            let task = &task.clone().emulating(self.emulate);
            bar.set_message(task.name());
            if self.results.body.skips(task) {
                self.judge(task);
                bar.inc(1);
                continue;
            }
            let is_faithful = matches!(task, Task::Case { case, .. } if case.request.path == settings::Path::Faithful);
            let seconds = self.options.timeout.unwrap_or(if is_faithful { 3000.0 } else { 300.0 });
            let answer = known.map_or_else(|| worker.perform(task, seconds), Ok);
            let cases = self.results.body.cases.len();
            self.results.body.record(task, answer);
            self.judge(task);
            bar.suspend(|| self.show_cases(cases));
            // There are hundreds of checks, and each takes less time than saving does.
            let checks = &self.results.body.checks;
            if !matches!(task, Task::Check(_))
                || checks.last().is_some_and(|it| it.status.is_failure())
            {
                self.save()?;
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        Ok(())
    }

    /// Holds the result of `task`, which has just been recorded, against the baseline.
    pub fn judge(&mut self, task: &Task) {
        self.baseline.iter().for_each(|baseline| baseline.judge(task, &mut self.results.body));
    }

    /// Holds the cases from `first` on against the baseline, and prints them.
    pub fn show_cases(&mut self, first: usize) {
        for case in &mut self.results.body.cases[first..] {
            case.baseline = self.baseline.as_ref().and_then(|baseline| baseline.standing(case));
        }
        for case in &self.results.body.cases[first..] {
            self.say(format_args!("{:<12} {:<40} {}", case.status, case.label(), case.detail()));
        }
    }

    /// Saves the results so far. The page is too large to write after every task.
    pub fn save(&self) -> Result<()> {
        let Some(ReportFiles { json, junit, .. }) = &self.files else { return Ok(()) };
        junit.write(report::junit(&self.results).as_bytes())?;
        json.write(self.results.to_json().as_bytes())
    }

    pub fn save_page(&self) -> Result<()> {
        let Some(ReportFiles { page, .. }) = &self.files else { return Ok(()) };
        page.write(report::page(&self.results).as_bytes())?;
        self.save()
    }

    /// Prints the summary or the JSON, and writes the report.
    fn finish(&self) -> Result<()> {
        let tally = super::summary::listed(self.results.body.tally());
        if self.options.json && self.results.identity.is_some() {
            say_json(&self.results);
        } else if self.leads_with_verdict {
            super::summary::print(&self.results, self.is_verbose);
        } else if !tally.is_empty() {
            say(tally);
        }
        self.save_page()?;
        self.files
            .iter()
            .for_each(|files| warn(format_args!("wrote {}", files.page.path().display())));
        Ok(())
    }
}
