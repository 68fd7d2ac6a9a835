//! A run in a few words: its verdict, and what failed. The terminal and every report open with these.

use retro_gles::compare::Status;

use super::{CheckResult, Survey};

/// Something that makes a run fail.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// The check, probe, case or part that failed. Its pictures, if any, go by this name.
    pub name: String,
    /// How.
    pub status: Status,
    /// What was expected and what was found, in a line or a few.
    pub details: Vec<String>,
    /// Runs it alone.
    pub command: String,
}

/// `count` things, with an s where it takes one.
pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

impl Survey {
    /// Everything that failed, but for the run as a whole, with the most basic first. Checks that
    /// probably share a cause are listed under the first of them.
    pub fn failures(&self) -> Vec<Failure> {
        let failing = Vec::from_iter(self.checks.iter().filter(|it| it.fails_the_run(self.strict)));
        let is_cause = |check: &&&CheckResult| {
            !failing.iter().any(|cause| check.follows.as_ref() == Some(&cause.name))
        };
        let mut all = Vec::new();
        for check in failing.iter().filter(is_cause) {
            let mut failure = self.failure_of(check);
            let details = &mut failure.details;
            // With many, too few checks came before for them to say anything.
            if (1..=12).contains(&check.suspects.len()) {
                details.push(format!("No check before it uses {}.", check.suspects.join(", ")));
            }
            let followers = failing.iter().filter(|it| it.follows.as_ref() == Some(&check.name));
            let followers = Vec::from_iter(followers.map(|it| &*it.name));
            if !followers.is_empty() {
                let (count, names) = (counted(followers.len(), "more check"), followers.join(", "));
                details.push(format!("Probably for the same cause, {count} failed: {names}."));
            }
            let rests_on_it = format!("it rests on {},", check.name);
            let skipped =
                self.checks.iter().filter(|it| it.detail.starts_with(&rests_on_it)).count();
            if skipped > 0 {
                details.push(format!("Skipped, as resting on it: {}.", counted(skipped, "check")));
            }
            all.push(failure);
        }
        all.extend(self.other_failures().into_iter().filter(|it| !self.excused.contains(&it.name)));
        all.extend(self.cases.iter().filter(|case| case.fails_the_run()).map(|case| Failure {
            name: case.label(),
            status: case.status,
            details: vec![case.detail()],
            command: format!("{} --out redrawn.png", case.case.request.command()),
        }));
        all
    }

    /// What went wrong and does not fail the run, each after `Known` or `Excused`.
    pub fn accepted(&self) -> Vec<(&'static str, Failure)> {
        let is_accepted =
            |it: &&CheckResult| it.status.is_failure() && !it.fails_the_run(self.strict);
        let checks = self.checks.iter().filter(is_accepted).map(|check| {
            (if check.known.is_empty() { "Excused" } else { "Known" }, self.failure_of(check))
        });
        let others = self.other_failures().into_iter().filter(|it| self.excused.contains(&it.name));
        checks.chain(others.map(|failure| ("Excused", failure))).collect()
    }

    fn failure_of(&self, check: &CheckResult) -> Failure {
        let command = format!("retro-gles device --only {}{}", check.name, self.device_options);
        Failure {
            name: check.name.clone(),
            status: check.status,
            details: check.details(),
            command,
        }
    }

    /// All that failed but checks and cases, excused or not.
    pub(crate) fn other_failures(&self) -> Vec<Failure> {
        let mut all = Vec::new();
        let mut add = |name: &str, status: Status, details, arguments: String| {
            let command = format!("retro-gles {arguments}{}", self.device_options);
            all.push(Failure { name: name.into(), status, details, command });
        };
        for finding in &self.findings {
            if let Some(status) = finding.unfinished.filter(|status| status.is_failure()) {
                add(
                    &finding.name,
                    status,
                    vec![finding.meaning.clone()],
                    "device --only probes".into(),
                );
            }
        }
        if let Some(score) = self.score.as_ref().filter(|score| score.status.is_failure()) {
            add("score", score.status, vec![score.detail.clone()], "device --only score".into());
        }
        if let Some(soak) = &self.soak
            && let Some(fault) = soak.fault()
        {
            let arguments = format!("soak --seconds {} --size {}", soak.asked_seconds, soak.size);
            add("soak", Status::Fail, vec![fault], arguments);
        }
        all.extend(self.skipped.iter().filter(|skipped| skipped.wrong).map(|skipped| Failure {
            name: format!("bench {}", skipped.request.demo),
            status: Status::Fail,
            details: vec![skipped.reason.clone()],
            command: format!("{} --out redrawn.png", skipped.request.command()),
        }));
        all
    }

    /// Whether it passed, and on what grounds, in a sentence.
    pub fn verdict(&self) -> String {
        let failures = self.failures();
        if !failures.is_empty() {
            let is_follower = |check: &&CheckResult| {
                check.fails_the_run(self.strict) && failures.iter().all(|it| it.name != check.name)
            };
            let followers = match self.checks.iter().filter(is_follower).count() {
                0 => String::new(),
                count => {
                    format!(", and so did {} that may share a cause", counted(count, "more check"))
                }
            };
            return format!("Fail: {} went wrong{followers}.", some_names(&failures));
        }
        if let Some(why) = self.run_failure() {
            return format!("Fail: {why}.");
        }
        let passed = |status: &Status| *status == Status::Pass;
        let counts = [
            (self.checks.iter().map(|it| it.status).filter(passed).count(), "check"),
            (self.hunt.as_ref().map_or_default(|hunt| hunt.passed), "hunted check"),
            (self.cases.iter().map(|it| it.status).filter(passed).count(), "picture"),
            (self.soak.as_ref().map_or_default(|soak| soak.anchors.len()), "picture"),
            (self.soak.as_ref().map_or_default(|soak| soak.frames as usize), "frame"),
        ];
        let statuses = self.checks.iter().map(|it| it.status);
        let statuses = Vec::from_iter(statuses.chain(self.cases.iter().map(|it| it.status)));
        let count = |status| statuses.iter().filter(|it| **it == status).count();
        let accepted = self.accepted();
        let with_label = |label| {
            Vec::from_iter(accepted.iter().filter(|it| it.0 == label).map(|it| it.1.clone()))
        };
        let (known, excused) = (with_label("Known"), with_label("Excused"));
        let (untried, skipped) = (count(Status::NotSupported), count(Status::Skipped));
        let hunted = self.hunt.as_ref().map_or_default(|hunt| hunt.known);
        let remarks = [
            (known.len(), format!("; known faults of this driver show in {}", some_names(&known))),
            (excused.len(), format!("; the baseline excuses {}", some_names(&excused))),
            (hunted, format!("; {hunted} hunted checks met known faults")),
            (untried, format!("; {untried} could not be tried on this driver")),
            (skipped, format!("; {skipped} did not run")),
        ];
        let remarks = String::from_iter(remarks.into_iter().filter(|it| it.0 > 0).map(|it| it.1));
        let right = counts.iter().filter(|(count, _)| *count > 0);
        let right =
            Vec::from_iter(right.map(|&(count, thing)| counted(count, thing))).join(" and ");
        match (&*right, accepted.is_empty() && hunted == 0) {
            ("", true) => format!("No failures{remarks}."),
            ("", false) => format!("No new failures: nothing came out right{remarks}."),
            (_, true) => format!("Pass: no failures, and {right} came out right{remarks}."),
            (_, false) => format!("No new failures: {right} came out right{remarks}."),
        }
    }

    /// How many checks have each label that occurs.
    pub fn check_tally(&self) -> Vec<(String, usize)> {
        let mut labels = Vec::from_iter(self.checks.iter().map(|it| (it.status, it.label())));
        labels.sort();
        labels.chunk_by(PartialEq::eq).map(|same| (same[0].1.clone(), same.len())).collect()
    }
}

fn some_names(failures: &[Failure]) -> String {
    const MOST_NAMES: usize = 4;
    let names = Vec::from_iter(failures.iter().take(MOST_NAMES).map(|it| &*it.name)).join(", ");
    match failures.len().saturating_sub(MOST_NAMES) {
        0 => names,
        more => format!("{names} and {more} more"),
    }
}
