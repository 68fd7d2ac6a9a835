//! Saved results that a new run is held against. They speak only for their own GPU, and only for
//! the checks, cases and scenes that they hold.

use retro_gles::compare::{CaseResult, Distance, Standing, Status};
use retro_gles::{Error, Identity, Request, Result};

use super::bench::{Skipped, Timing};
use super::{CheckResult, Failure, Survey, Task};
use crate::results::Envelope;

/// Two failures are the same if their figures differ by no more than this share.
const ALIKE: f64 = 0.1;

/// The results of an earlier run.
pub struct Baseline(Envelope<Survey>);

impl Baseline {
    /// Reads a saved result file. `name` is for messages.
    pub fn from_json(name: &str, bytes: &[u8]) -> Result<Self> {
        Envelope::from_json(name, bytes).map(Self)
    }

    /// Fails, saying why, unless it comes from this GPU. The driver's version may differ.
    pub fn check_gpu(&self, gpu: &Identity) -> Result<()> {
        let theirs = self.0.identity.clone().unwrap_or_default();
        if (&theirs.renderer, &theirs.vendor) != (&gpu.renderer, &gpu.vendor) {
            return Err(Error::Input(format!(
                "the baseline is from another GPU, {} ({}), and this is {} ({})",
                theirs.renderer, theirs.vendor, gpu.renderer, gpu.vendor
            )));
        }
        Ok(())
    }

    /// Fails unless its frames were shown on a screen just if these are: vsync caps those.
    pub fn check_screen(&self, is_on_screen: bool) -> Result<()> {
        if self.0.body.results.iter().any(|timing| timing.missed_flips.is_some() != is_on_screen) {
            return Err(Error::Input(
                "only one of this run and the baseline has --display kms".into(),
            ));
        }
        Ok(())
    }

    /// Whether its run ended early, so that it lacks some results.
    pub fn is_unfinished(&self) -> bool {
        self.0.body.unfinished
    }

    /// What it makes of a case. None leaves the case to its own status.
    pub fn standing(&self, now: &CaseResult) -> Option<Standing> {
        let before = self.0.body.cases.iter().find(|before| {
            (&before.case.name, &before.case.request) == (&now.case.name, &now.case.request)
        })?;
        if now.status > before.status {
            return Some(Standing::WorseThan(before.status));
        }
        (now.status.is_failure() && is_same_failure(before, now)).then_some(Standing::Excused)
    }

    /// Holds the result of `task`, which `now` has just recorded, against its own.
    pub fn judge(&self, task: &Task, now: &mut Survey) {
        if !matches!(task, Task::Check(_)) {
            let before = self.0.body.other_failures();
            let is_held = |now: &Failure| {
                before.iter().any(|it| {
                    (&it.name, it.status) == (&now.name, now.status)
                        && (it.status == Status::Timeout || it.details == now.details)
                })
            };
            now.excused =
                now.other_failures().into_iter().filter(is_held).map(|it| it.name).collect();
            let passes =
                |survey: &Survey| survey.score.as_ref().map(|it| it.status == Status::Pass);
            if matches!(task, Task::Score)
                && before.iter().any(|it| it.name == "score")
                && passes(now) == Some(true)
            {
                now.mended.push("score".into());
            }
            return;
        }
        let Some(check) = now.checks.last_mut() else { return };
        let was_run = |it: &&CheckResult| it.name == check.name && it.status != Status::Skipped;
        let Some(before) = self.0.body.checks.iter().find(was_run) else { return };
        // A detail gives the first wrong pixel and how many there are. A timeout's gives only the limit.
        let is_same = before.status == check.status
            && (check.status == Status::Timeout || before.detail == check.detail);
        if check.status > before.status {
            check.baseline = Some(Standing::WorseThan(before.status));
        } else if check.status.is_failure() && is_same {
            check.baseline = Some(Standing::Excused);
        } else if before.status.is_failure() && check.status == Status::Pass {
            now.mended.push(check.name.clone());
        }
    }

    /// Its frame time for this very request.
    pub fn timing(&self, request: &Request) -> Option<&Timing> {
        self.0.body.results.iter().find(|timing| timing.request == *request)
    }

    /// A line for each scene of `now` that takes over `most` percent longer, or no longer runs.
    pub fn slowdowns(&self, now: &Survey, most: f64) -> Vec<String> {
        let slower = now.results.iter().filter_map(|timing| {
            let slowdown = timing.slowdown(self.timing(&timing.request)?);
            let Timing { demo, scene, path, .. } = timing;
            (slowdown > most).then(|| {
                format!("{demo} {scene} ({path}) is {slowdown:.0}% slower than the baseline")
            })
        });
        let lost = now.skipped.iter().filter(|skipped| self.timing(&skipped.request).is_some());
        let lost = lost.map(|Skipped { request, reason, .. }| {
            format!("`{}` ran in the baseline, but not now: {reason}", request.command())
        });
        slower.chain(lost).collect()
    }
}

fn is_same_failure(before: &CaseResult, now: &CaseResult) -> bool {
    let figures =
        |distance: Distance| [distance.mean_level, distance.outliers + distance.moved_edges];
    let is_alike = |(one, other): (f64, f64)| (one - other).abs() <= ALIKE * one.max(other);
    let fault = |case: &CaseResult| case.fault.map(|fault| fault.to_string());
    before.status == now.status
        && match before.distance.zip(now.distance) {
            Some((one, other)) => {
                fault(before) == fault(now)
                    && figures(one).into_iter().zip(figures(other)).all(is_alike)
            }
            // A crash's note says how it ended. A timeout's gives only the limit.
            None => now.status == Status::Timeout || before.notes == now.notes,
        }
}
