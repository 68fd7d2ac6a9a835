//! `device`.

use clap::Args;
use retro_gles::host::headless;
use retro_gles::host::terminal::warn;
use retro_gles::{Error, Result};
use retro_gles_device::Task;
use retro_gles_device::results::Envelope;
use serde_json::json;

use super::options::EmulateOption;
use super::survey::{SurveyOptions, Surveyor};
use super::{Outcome, say, say_json};
use crate::host::kms;

#[derive(Args)]
pub struct Device {
    /// Show the GPUs that --device takes, and the connectors and modes of screens
    #[arg(long, conflicts_with_all = ["report", "device", "emulate", "only"])]
    list: bool,
    /// Run only this check, this group of checks, or `checks`, `probes` or `score`; repeatable
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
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
        self.survey
            .conduct("device", self.emulation.emulate, |surveyor| Self::test(surveyor, tasks))
    }

    fn test(surveyor: &mut Surveyor, mut tasks: Vec<Task>) -> Result<()> {
        surveyor.leads_with_verdict = true;
        let (mut worker, facts) = surveyor.start_worker()?;
        let draws = facts.draws;
        surveyor.results.body.facts = Some(facts);
        // A driver that draws nothing can still show that it compiles the shaders.
        tasks.retain(|task| draws || matches!(task, Task::Check(_) | Task::Score));
        surveyor.perform(&mut worker, &tasks)?;
        if !draws {
            return Err(Error::Driver("this driver accepts every call but draws nothing".into()));
        }
        Ok(())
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
