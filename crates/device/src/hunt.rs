//! Random checks from fresh seeds, for as long as is asked, and the reduction of those that fail.

use retro_gles::compare::Status;
use serde::{Deserialize, Serialize};

use crate::checks::{RANDOM_GROUPS, group_of, with_parts};
use crate::summary::counted;
use crate::{Answer, Check, CheckResult, Mishap, Survey, Task};

/// A driver that fails this many has no use for more.
const MOST_FAILURES: usize = 10;
/// A reduction stops after this many runs, and after the second number of hangs.
const MOST_TRIES: (u32, u32) = (400, 3);

/// Performs a task somewhere that a crash or a hang does not reach.
pub type Perform<'a> = dyn FnMut(&Task) -> Result<Answer, Mishap> + 'a;

/// What a hunt has tried. Its failures stand among the checks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Hunt {
    /// The groups of random checks that it takes.
    pub groups: Vec<String>,
    /// The first seed.
    pub seed: u64,
    /// How many seeds, one after another.
    pub seeds: u64,
    /// How long it has run.
    pub seconds: f64,
    /// How many checks passed.
    pub passed: usize,
    /// How many met only known faults.
    pub known: usize,
    /// How many could not be tried.
    pub untried: usize,
    /// How many failed.
    pub failed: usize,
}

impl Hunt {
    /// Through the random groups that `tasks` have checks of, or all if they have none.
    pub fn new(seed: u64, tasks: &[Task]) -> Self {
        let all = Vec::from_iter(RANDOM_GROUPS.iter().map(|group| group.name.to_owned()));
        let is_chosen = |group: &&String| tasks.iter().any(|task| group_of(&task.name()) == *group);
        let chosen = Vec::from_iter(all.iter().filter(is_chosen).cloned());
        Self { groups: if chosen.is_empty() { all } else { chosen }, seed, ..Self::default() }
    }

    /// Whether more seeds would be of any use.
    pub fn may_go_on(&self) -> bool {
        self.failed < MOST_FAILURES
    }

    /// Tries the next seed, and records each failure in `survey`, reduced. Gives those tasks.
    pub fn step(&mut self, survey: &mut Survey, perform: &mut Perform) -> Vec<Task> {
        let (seed, mut recorded) = (self.seed.wrapping_add(self.seeds), Vec::new());
        self.seeds += 1;
        for group in &self.groups {
            let task = Task::Check(format!("{group}.{seed}"));
            let answer = perform(&task);
            let result = CheckResult::of(&task, &answer);
            match result.status {
                Status::Pass => self.passed += 1,
                Status::NotSupported => self.untried += 1,
                _ if !result.is_unknown_failure() && !survey.strict => self.known += 1,
                _ => {
                    self.failed += 1;
                    let (task, answer) = survey.reduced(&result, perform).unwrap_or((task, answer));
                    survey.record(&task, answer);
                    recorded.push(task);
                }
            }
        }
        recorded
    }
}

impl std::fmt::Display for Hunt {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { groups, seed, seeds, seconds, passed, known, untried, failed } = self;
        let (groups, seeds) = (groups.join(" and "), counted(*seeds as usize, "seed"));
        write!(
            f,
            "Hunt in {groups}: {seeds} from {seed} in {seconds:.0} s; {passed} passed, {failed} failed"
        )?;
        write!(f, ", {known} met known faults, and {untried} could not be tried")?;
        if !self.may_go_on() {
            write!(f, ". It stops at {MOST_FAILURES} failures")?;
        }
        Ok(())
    }
}

impl CheckResult {
    /// What the answer to a check's task comes to.
    pub fn of(task: &Task, answer: &Result<Answer, Mishap>) -> Self {
        match answer {
            Ok(Answer::Check(result, _)) => result.clone(),
            Ok(_) => Self::new(&task.name(), Status::Crash, "it answered out of turn".into()),
            Err(mishap) => Self::new(&task.name(), mishap.status(), mishap.to_string()),
        }
    }
}

impl Survey {
    /// The fewest parts of a failed random check that are found to fail likewise, with their answer.
    /// None for any other check, and if no part can go.
    pub fn reduced(
        &self,
        failed: &CheckResult,
        perform: &mut Perform,
    ) -> Option<(Task, Result<Answer, Mishap>)> {
        if failed.name.contains(':') {
            return None;
        }
        let mut parts =
            Vec::from_iter(1..=Check::named(&failed.name).ok()?.parts(self.facts.as_ref()?));
        // Or it might slip from a wrong pixel to a refused call, or to a known fault.
        let kind = |it: &CheckResult| {
            (it.status, it.known.is_empty(), it.detail.contains("pixels are wrong"))
        };
        let (mut best, mut tries, mut hangs, mut length) = (None, 0, 0, parts.len().div_ceil(2));
        while length > 0 {
            let (before, mut end) = (parts.len(), parts.len());
            // From the back, since what comes later rests on what comes before.
            while end > 0 && tries < MOST_TRIES.0 && hangs < MOST_TRIES.1 {
                let start = end.saturating_sub(length);
                let fewer = [&parts[..start], &parts[end..]].concat();
                let task = Task::Check(with_parts(&failed.name, &fewer));
                let answer = perform(&task);
                let result = CheckResult::of(&task, &answer);
                (tries, hangs, end) =
                    (tries + 1, hangs + u32::from(result.status == Status::Timeout), start);
                if kind(&result) == kind(failed) {
                    (parts, best) = (fewer, Some((task, answer)));
                }
            }
            if length > 1 || parts.len() == before {
                length /= 2;
            }
        }
        best
    }
}
