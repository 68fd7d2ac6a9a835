//! What `compare` and `device` share: tasks run one by one, with results shown and saved as they come.

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::DeviceOption;
use super::{Outcome, progress_bar, say, say_json};
use crate::device::{Baseline, Facts, Finding, Survey, Task};
use crate::error::within;
use crate::glsl::Profile;
use crate::host::files::{Output, ReportFile};
use crate::host::terminal::warn;
use crate::host::worker::Worker;
use crate::results::Envelope;
use crate::settings;
use crate::{Identity, Result, report};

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
    in_process: bool,
    #[command(flatten)]
    pub device: DeviceOption,
}

/// Gathers one command's results.
pub struct Surveyor<'a> {
    options: &'a SurveyOptions,
    emulate: Option<Profile>,
    files: Option<ReportFiles>,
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
        let results =
            Envelope::new(command, None, Survey { unfinished: true, ..Survey::default() });
        let mut surveyor = Surveyor { options: self, emulate, files, baseline: None, results };
        surveyor.save_page()?;
        let worked = work(&mut surveyor);
        let survey = &mut surveyor.results.body;
        match &worked {
            Ok(()) => survey.unfinished = false,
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
        let (worker, identity, facts) = Worker::start(
            self.options.device.device.as_deref(),
            self.emulate,
            self.options.in_process,
        )?;
        super::options::explain_software(&identity);
        self.identify(identity);
        Ok((worker, facts))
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
                "the baseline is from a run that did not finish: it excuses only the cases that it holds",
            );
        }
        self.results.identity = Some(identity);
    }

    /// Prints a line, unless the results go out as JSON.
    pub fn say(&self, line: impl std::fmt::Display) {
        if !self.options.json {
            say(line);
        }
    }

    pub fn perform(&mut self, worker: &mut Worker, tasks: &[Task]) -> Result<()> {
        let bar = progress_bar(tasks.len());
        for task in tasks {
            let task = &task.clone().emulating(self.emulate);
            bar.set_message(task.name());
            let is_faithful = matches!(task, Task::Case { case, .. } if case.request.path == settings::Path::Faithful);
            let answer = worker.perform(
                task,
                self.options.timeout.unwrap_or(if is_faithful { 3000.0 } else { 300.0 }),
            );
            let (findings, cases) =
                (self.results.body.findings.len(), self.results.body.cases.len());
            self.results.body.record(task, answer);
            bar.suspend(|| {
                self.results.body.findings[findings..]
                    .iter()
                    .for_each(|finding| self.show_finding(finding));
                self.show_cases(cases);
            });
            self.save()?;
            bar.inc(1);
        }
        bar.finish_and_clear();
        Ok(())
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

    fn show_finding(&self, Finding { name, claimed, measured, meaning, .. }: &Finding) {
        let claim = claimed.as_ref().map_or(String::new(), |claim| format!(" (claimed: {claim})"));
        self.say(format_args!("{name:<36} {measured}{claim}\n    {meaning}"));
    }

    /// Saves the results so far. The page is too large to write after every task.
    fn save(&self) -> Result<()> {
        let Some(ReportFiles { json, junit, .. }) = &self.files else { return Ok(()) };
        junit.write(report::junit(&self.results).as_bytes())?;
        json.write(self.results.to_json().as_bytes())
    }

    fn save_page(&self) -> Result<()> {
        let Some(ReportFiles { page, .. }) = &self.files else { return Ok(()) };
        page.write(report::page(&self.results).as_bytes())?;
        self.save()
    }

    /// Prints the summary or the JSON, and writes the report.
    fn finish(&self) -> Result<()> {
        let tally: Vec<_> =
            self.results.body.tally().map(|(status, count)| format!("{count} {status}")).collect();
        if self.options.json && self.results.identity.is_some() {
            say_json(&self.results);
        } else if !tally.is_empty() {
            say(tally.join(", "));
        }
        self.save_page()?;
        self.files
            .iter()
            .for_each(|files| warn(format_args!("wrote {}", files.page.path().display())));
        Ok(())
    }
}
