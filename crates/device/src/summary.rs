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
        let mut all = Vec::new();
        let mut add = |name: &str, status: Status, details, arguments: String| {
            let command = format!("retro-gles {arguments}{}", self.device_options);
            all.push(Failure { name: name.into(), status, details, command });
        };
        let is_cause = |check: &&CheckResult| check.status.is_failure() && check.follows.is_none();
        for check in self.checks.iter().filter(is_cause) {
            let mut details = vec![check.detail.clone()];
            // With many, too few checks came before for them to say anything.
            if (1..=12).contains(&check.suspects.len()) {
                details.push(format!("No check before it uses {}.", check.suspects.join(", ")));
            }
            let followers =
                self.checks.iter().filter(|it| it.follows.as_ref() == Some(&check.name));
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
            add(&check.name, check.status, details, format!("device --only {}", check.name));
        }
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
        for case in self.cases.iter().filter(|case| case.fails_the_run()) {
            let command = format!("{} --out redrawn.png", case.case.request.command());
            all.push(Failure {
                name: case.label(),
                status: case.status,
                details: vec![case.detail()],
                command,
            });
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
        const MOST_NAMES: usize = 4;
        let failures = self.failures();
        if !failures.is_empty() {
            let names =
                Vec::from_iter(failures.iter().take(MOST_NAMES).map(|it| &*it.name)).join(", ");
            let more = failures.len().saturating_sub(MOST_NAMES);
            let more = if more > 0 { format!(" and {more} more") } else { String::new() };
            let followers = match self.checks.iter().filter(|it| it.follows.is_some()).count() {
                0 => String::new(),
                count => {
                    format!(", and so did {} that may share a cause", counted(count, "more check"))
                }
            };
            return format!("Fail: {names}{more} went wrong{followers}.");
        }
        if let Some(why) = self.run_failure() {
            return format!("Fail: {why}.");
        }
        let passed = |status: &Status| *status == Status::Pass;
        let counts = [
            (self.checks.iter().map(|it| it.status).filter(passed).count(), "check"),
            (self.cases.iter().map(|it| it.status).filter(passed).count(), "picture"),
            (self.soak.as_ref().map_or_default(|soak| soak.anchors.len()), "picture"),
            (self.soak.as_ref().map_or_default(|soak| soak.frames as usize), "frame"),
        ];
        let statuses = self.checks.iter().map(|it| it.status);
        let statuses = statuses.chain(self.cases.iter().map(|it| it.status));
        let untried = match statuses.filter(|status| *status == Status::NotSupported).count() {
            0 => String::new(),
            count => format!("; {count} could not be tried on this driver"),
        };
        let right = counts.iter().filter(|(count, _)| *count > 0);
        match Vec::from_iter(right.map(|&(count, thing)| counted(count, thing))).join(" and ") {
            none if none.is_empty() => "No failures.".into(),
            right => format!("Pass: no failures, and {right} came out right{untried}."),
        }
    }

    /// How many checks have each status that occurs.
    pub fn check_tally(&self) -> Vec<(Status, usize)> {
        let mut statuses = Vec::from_iter(self.checks.iter().map(|check| check.status));
        statuses.sort();
        statuses.chunk_by(PartialEq::eq).map(|same| (same[0], same.len())).collect()
    }
}
