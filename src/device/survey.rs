//! All that has been found out about a GPU. `compare`, `bench` and `device` each save a part.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::bench::{Skipped, Timing};
use super::{Answer, Finding, Mishap, Task};
use crate::compare::{CaseResult, Exhibit, Status};
use crate::results::Envelope;
use crate::{Error, Gpu, Identity, PerPrecision, Result};

/// What a GPU tells as soon as it is open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Facts {
    /// False for a driver that accepts every call and draws nothing.
    pub draws: bool,
    /// By their names in the specification.
    pub limits: BTreeMap<String, i32>,
    /// Sorted.
    pub extensions: Vec<String>,
    /// Of fragment floats.
    pub precision: PerPrecision<Bits>,
}

/// The bits in a float's mantissa, without the leading one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bits {
    /// By the driver's word.
    pub claimed_bits: u8,
    /// By a draw. None where nothing is drawn.
    pub measured_bits: Option<u8>,
}

impl Facts {
    /// Asks `gpu`.
    pub fn of(gpu: &Gpu) -> (Identity, Self) {
        let found = gpu.capabilities();
        let bits = |claimed_bits, measured| Bits {
            claimed_bits,
            measured_bits: found.draws.then_some(measured),
        };
        let (claimed, measured) = (found.claimed_bits, found.measured_bits);
        let precision = PerPrecision {
            lowp: bits(claimed.lowp, measured.lowp),
            mediump: bits(claimed.mediump, measured.mediump),
            highp: bits(claimed.highp, measured.highp),
        };
        let facts = Self {
            draws: found.draws,
            limits: gpu.limits(),
            extensions: gpu.extensions(),
            precision,
        };
        (found.identity.clone(), facts)
    }
}

/// The body of a result file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Survey {
    /// Whether the run has not reached its end: it is under way, was interrupted, or met an error.
    pub unfinished: bool,
    /// Why the run as a whole failed, if it did.
    pub failure: Option<String>,
    /// From `device`.
    #[serde(flatten)]
    pub facts: Option<Facts>,
    /// What the probes found.
    pub findings: Vec<Finding>,
    /// The recorded cases.
    pub cases: Vec<CaseResult>,
    /// Frame times.
    pub results: Vec<Timing>,
    /// The scenes that could not be timed.
    pub skipped: Vec<Skipped>,
    /// The cases' pictures, by label.
    #[serde(skip)]
    pub exhibits: BTreeMap<String, Exhibit>,
}

impl Survey {
    /// Takes in how `task` went.
    pub fn record(&mut self, task: &Task, answer: Result<Answer, Mishap>) {
        let mishap = match answer {
            Ok(Answer::Findings(findings)) => return self.findings.extend(findings),
            Ok(Answer::Timing(timing)) => return self.results.push(*timing),
            Ok(Answer::Case(result, exhibit)) => return self.add_case(*result, exhibit),
            Err(mishap) => mishap,
        };
        let status = match mishap {
            Mishap::Error(Error::Unsupported(_) | Error::PastLimit(_)) => Status::NotSupported,
            Mishap::Error(_) | Mishap::Crash(_) => Status::Crash,
            Mishap::Timeout(_) => Status::Timeout,
        };
        let reason = mishap.to_string();
        match task {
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
    pub fn run_failure(&self) -> Option<&str> {
        let unfinished = "the run has not finished: it was interrupted, or is still under way";
        self.failure.as_deref().or(self.unfinished.then_some(unfinished))
    }

    /// The verdict that the exit status and every report give: whether the run, a case or a probe
    /// failed, or a scene was too wrong to time.
    pub fn has_failures(&self) -> bool {
        self.run_failure().is_some()
            || self.cases.iter().any(CaseResult::fails_the_run)
            || self
                .findings
                .iter()
                .any(|finding| finding.unfinished.is_some_and(Status::is_failure))
            || self.skipped.iter().any(|skipped| skipped.wrong)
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
