//! What `compare` and `device` share: tasks run one by one, with results shown and saved as they come.

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::DeviceOption;
use super::{progress_bar, say, say_json};
use crate::compare::CaseResult;
use crate::device::{Facts, Finding, Survey, Task};
use crate::error::within;
use crate::glsl::Profile;
use crate::host::files::{self, Output};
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
    pub results: Envelope<Survey>,
}

struct ReportFiles {
    page: Output,
    json: Output,
    junit: Output,
}

impl SurveyOptions {
    /// Checks the options, and that the report can be written.
    pub fn begin(&self, command: &str, emulate: Option<Profile>) -> Result<Surveyor<'_>> {
        self.timeout.map(|seconds| within("--timeout", seconds, 0.001..=1e6)).transpose()?;
        let files = |folder: &Path| -> Result<_> {
            files::create_folder(folder)?;
            let output = |name| Output::new(folder.join(name));
            Ok(ReportFiles {
                page: output("index.html")?,
                json: output("results.json")?,
                junit: output("junit.xml")?,
            })
        };
        let files = self.report.as_deref().map(files).transpose()?;
        Ok(Surveyor {
            options: self,
            emulate,
            files,
            results: Envelope::new(command, None, Survey::default()),
        })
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
                self.results.body.cases[cases..].iter().for_each(|case| self.show_case(case));
            });
            if let Some(files) = &self.files {
                files.json.write(self.results.to_json().as_bytes())?;
            }
            bar.inc(1);
        }
        bar.finish_and_clear();
        Ok(())
    }

    pub fn show_case(&self, case: &CaseResult) {
        self.say(format_args!("{:<12} {:<40} {}", case.status, case.label(), case.detail()));
    }

    fn show_finding(&self, Finding { name, claimed, measured, meaning, .. }: &Finding) {
        let claim = claimed.as_ref().map_or(String::new(), |claim| format!(" (claimed: {claim})"));
        self.say(format_args!("{name:<36} {measured}{claim}\n    {meaning}"));
    }

    /// Prints the summary or the JSON, and writes the report.
    pub fn finish(self) -> Result<Survey> {
        let tally: Vec<_> =
            self.results.body.tally().map(|(status, count)| format!("{count} {status}")).collect();
        if self.options.json {
            say_json(&self.results);
        } else if !tally.is_empty() {
            say(tally.join(", "));
        }
        if let Some(ReportFiles { page, json, junit }) = &self.files {
            json.write(self.results.to_json().as_bytes())?;
            junit.write(report::junit(&self.results).as_bytes())?;
            page.write(report::page(&self.results).as_bytes())?;
            eprintln!("wrote {}", page.path().display());
        }
        Ok(self.results.body)
    }
}
