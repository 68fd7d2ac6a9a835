//! `device`.

use clap::Args;
use serde_json::json;

use super::options::EmulateOption;
use super::survey::{SurveyOptions, Surveyor};
use super::{Outcome, bench, say, say_json};
use crate::device::Task;
use crate::host::terminal::warn;
use crate::host::{headless, kms};
use crate::results::Envelope;
use crate::{Error, Result};

#[derive(Args)]
pub struct Device {
    /// Show the GPUs that --device takes, and the connectors and modes of screens
    #[arg(long, conflicts_with_all = ["report", "device", "emulate"])]
    list: bool,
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
        self.survey.conduct("device", self.emulation.emulate, |surveyor| self.test(surveyor))
    }

    fn test(&self, surveyor: &mut Surveyor) -> Result<()> {
        let (mut worker, facts) = surveyor.start_worker()?;
        for (name, limit) in &facts.limits {
            surveyor.say(format_args!("{name:<36} {limit}"));
        }
        surveyor.say(format_args!(
            "{} extensions: {}\n",
            facts.extensions.len(),
            facts.extensions.join(" ")
        ));
        let draws = facts.draws;
        surveyor.results.body.facts = Some(facts);
        if !draws {
            return Err(Error::Driver("this driver accepts every call but draws nothing".into()));
        }
        let tasks: Vec<_> = if self.survey.report.is_some() {
            Task::whole_test().collect()
        } else {
            Task::probes().collect()
        };
        surveyor.perform(&mut worker, &tasks)?;
        if self.survey.report.is_some() && !self.survey.json {
            bench::print_table(&surveyor.results.body, None);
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
