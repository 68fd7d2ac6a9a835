//! All that has been found out about a GPU. `compare`, `bench` and `device` each save a part.

use std::collections::BTreeMap;

use crate::Exhibit;
use retro_gles::compare::{CaseResult, Status};
use retro_gles::{Error, Result};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::bench::{Skipped, Timing};
use super::checks::{Evidence, RANDOM_GROUPS};
use super::soak::Soaked;
use super::{Answer, Check, CheckResult, Facts, Finding, Hunt, Mishap, Score, System, Task};
use crate::results::Envelope;

/// The body of a result file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Survey {
    /// Whether the run has not reached its end: it is under way, was interrupted, or met an error.
    pub unfinished: bool,
    /// Why the run as a whole failed, if it did.
    pub failure: Option<String>,
    /// Whether a known fault fails the run.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub strict: bool,
    /// What failed in the baseline, and passes now.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mended: Vec<String>,
    /// The probes and the like that failed as they did in the baseline. A check or a case says so itself.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub excused: Vec<String>,
    /// From `device`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<Score>,
    /// From `device --hunt`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hunt: Option<Hunt>,
    /// From `soak`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub soak: Option<Soaked>,
    /// Where and when it ran.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub system: Option<System>,
    /// From `device`.
    #[serde(flatten)]
    pub facts: Option<Facts>,
    /// The checks of ES 2.0, in the order in which they ran.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<CheckResult>,
    /// What the probes found.
    pub findings: Vec<Finding>,
    /// The recorded cases.
    pub cases: Vec<CaseResult>,
    /// Frame times.
    pub results: Vec<Timing>,
    /// The scenes that could not be timed.
    pub skipped: Vec<Skipped>,
    /// The pictures of cases and of failed checks, by label.
    #[serde(skip)]
    pub exhibits: BTreeMap<String, Exhibit>,
    /// What a command needs to reach the same device again, such as ` --emulate mali400`.
    #[serde(skip)]
    pub device_options: String,
    /// Which features the checks have shown to work, and which not.
    #[serde(skip)]
    pub evidence: Evidence,
}

impl Survey {
    /// Takes in how `task` went.
    pub fn record(&mut self, task: &Task, answer: Result<Answer, Mishap>) {
        let mishap = match answer {
            Ok(Answer::Findings(findings)) => return self.findings.extend(findings),
            Ok(Answer::Timing(timing)) => return self.results.push(*timing),
            Ok(Answer::Case(result, exhibit)) => return self.add_case(*result, exhibit),
            Ok(Answer::Check(result, exhibit)) => return self.add_check(result, exhibit),
            Ok(Answer::Score(score)) => return self.score = Some(score),
            Err(mishap) => mishap,
        };
        self.record_unanswered(task, mishap.status(), mishap.to_string());
    }

    /// Records `task` as skipped if it is no use to run it, and tells whether it did. A probe's advice
    /// would be wrong with a broken feature. A check is spared only what has already hung the GPU,
    /// since each would wait out its whole time limit.
    pub fn skips(&mut self, task: &Task) -> bool {
        let Some(facts) = self.facts.as_ref().filter(|_| self.evidence.has_suspects()) else {
            return false;
        };
        let has_hung = |name: &String| {
            self.checks.iter().any(|check| check.name == *name && check.status == Status::Timeout)
        };
        let features = match task {
            Task::Check(name) => Check::named(name).map_or_default(|it| it.features(facts)),
            Task::Probe(probe) => probe.features(),
            _ => return false,
        };
        let is_probe = matches!(task, Task::Probe(_));
        let found = self.evidence.among(&features).find(|(_, check)| is_probe || has_hung(check));
        let reason = found.map(|(feature, check)| {
            format!("it rests on {check}, which failed: both use {feature}")
        });
        reason.map(|reason| self.record_unanswered(task, Status::Skipped, reason)).is_some()
    }

    /// Records that the user left `task` out.
    pub fn leave_out(&mut self, task: &Task) {
        self.record_unanswered(task, Status::Skipped, "it was left out by --skip".into());
    }

    fn add_check(&mut self, mut result: CheckResult, exhibit: Option<Exhibit>) {
        if let Some(facts) = self.facts.as_ref().filter(|_| result.is_unknown_failure())
            && let Ok(check) = Check::named(&result.name)
        {
            let features = check.features(facts);
            result.follows = self.evidence.among(&features).next().map(|(_, cause)| cause.clone());
            if result.follows.is_none() {
                result.suspects = self.evidence.failed(&check, facts);
            }
            // Whole random checks use nearly everything, so one fault fails many of a group.
            let is_random = RANDOM_GROUPS.iter().any(|group| group.name == result.group());
            if result.follows.is_none() && is_random && !result.name.contains(':') {
                let is_first = |it: &&CheckResult| {
                    it.group() == result.group() && it.fails_the_run(false) && it.follows.is_none()
                };
                result.follows = self.checks.iter().find(is_first).map(|it| it.name.clone());
            }
        }
        self.exhibits.extend(exhibit.map(|exhibit| (result.name.clone(), exhibit)));
        self.checks.push(result);
    }

    fn record_unanswered(&mut self, task: &Task, status: Status, reason: String) {
        match task {
            Task::Check(name) => self.add_check(CheckResult::new(name, status, reason), None),
            Task::Score => self.score = Some(Score::without_total(status, reason)),
            Task::Probe(probe) => self.findings.push(Finding::unfinished(*probe, status, reason)),
            Task::Case { case, .. } => self.cases.push(CaseResult::undrawn(case, status, reason)),
            Task::Bench { request, .. } => self.skipped.push(Skipped {
                request: request.clone(),
                reason,
                wrong: status.is_failure(),
            }),
        }
    }

    /// Adds a case, and the pictures that a report shows of it.
    pub fn add_case(&mut self, result: CaseResult, exhibit: Option<Exhibit>) {
        self.exhibits.extend(exhibit.map(|exhibit| (result.label(), exhibit)));
        self.cases.push(result);
    }

    /// What is wrong with the run as a whole.
    pub(crate) fn run_failure(&self) -> Option<&str> {
        let unfinished = "the run has not finished: it was interrupted, or is still under way";
        self.failure.as_deref().or(self.unfinished.then_some(unfinished))
    }

    /// The verdict that the exit status and every report give.
    pub fn has_failures(&self) -> bool {
        self.run_failure().is_some() || !self.failures().is_empty()
    }

    /// Fails if this GPU could draw none of the cases.
    pub fn check_any_drawn(&self) -> Result<()> {
        if self.cases.iter().all(|case| case.status == Status::NotSupported) {
            return Err(Error::Driver("no case could be drawn on this device".into()));
        }
        Ok(())
    }

    /// How many cases have each status that occurs.
    pub fn tally(&self) -> impl Iterator<Item = (Status, usize)> {
        let count =
            |&status| (status, self.cases.iter().filter(|case| case.status == status).count());
        Status::VARIANTS.iter().map(count).filter(|&(_, count)| count > 0)
    }
}

impl Envelope<Survey> {
    /// Fails the run if a software renderer makes it, and tells whether one does.
    pub fn refuse_software(&mut self) -> bool {
        let is_software = self.identity.as_ref().is_some_and(|identity| identity.software);
        if is_software {
            self.body.failure =
                Some("this is a software renderer, and --require-hardware was given".into());
        }
        is_software
    }
}
