//! One step of a device's test: a plain function from a request to a result, both serialisable, so
//! that it runs as well in a child process or a browser as here.

use crate::Exhibit;
use glsl::Profile;
use retro_gles::compare::{Case, CaseResult, Status, cases};
use retro_gles::settings::{Path, Precision};
use retro_gles::{Error, Picture, Request, Result, Size, demos};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::bench::{self, Timing};
use super::checks::checks;
use super::verify::as_a_board_too;
use super::{Check, CheckResult, Finding, Probe, Score, Tested};

/// The short benchmark's size, and its seconds for each demo.
const SHORT_BENCH: (Size, f64) = (Size::new(640, 360), 0.3);

/// Something to find out about a GPU.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Task {
    /// By its name.
    Check(String),
    Probe(Probe),
    Score,
    /// With `exhibit`, its answer has pictures for a report.
    Case {
        case: Case,
        exhibit: bool,
    },
    Bench {
        request: Request,
        seconds: f64,
    },
}

/// What a [`Task`] found.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Answer {
    Check(CheckResult, Option<Exhibit>),
    Score(Score),
    Findings(Vec<Finding>),
    Case(Box<CaseResult>, Option<Exhibit>),
    Timing(Box<Timing>),
}

/// Why a [`Task`] has no answer.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Mishap {
    /// It reported an error.
    #[error(transparent)]
    Error(#[from] Error),
    /// Its process ended, in this way.
    #[error("the process ended: {0}")]
    Crash(String),
    /// It was stopped after this many seconds.
    #[error("no answer in {0} s")]
    Timeout(f64),
}

impl Mishap {
    pub(crate) fn status(&self) -> Status {
        match self {
            Self::Error(Error::Unsupported(_) | Error::PastLimit(_)) => Status::NotSupported,
            Self::Error(_) | Self::Crash(_) => Status::Crash,
            Self::Timeout(_) => Status::Timeout,
        }
    }
}

impl Task {
    /// Every probe.
    fn probes() -> impl Iterator<Item = Self> {
        Probe::VARIANTS.iter().copied().map(Self::Probe)
    }

    /// All that `device` does without a report: the checks, the probes and the score.
    pub fn quick_test() -> impl Iterator<Item = Self> {
        let checks = checks().iter().map(|check| Self::Check(check.name.clone()));
        checks.chain(Self::probes()).chain([Self::Score])
    }

    /// The part of [`Self::quick_test`] that `names` name: `checks`, `probes`, `score`, a check or a
    /// group of checks.
    pub fn only(names: &[String]) -> Result<Vec<Self>> {
        let (parts, names): (Vec<_>, Vec<_>) = names
            .iter()
            .cloned()
            .partition(|name| matches!(&**name, "checks" | "probes" | "score"));
        let (chosen, has) = (Check::chosen(&names)?, |part| parts.iter().any(|it| it == part));
        let listed = if has("checks") { checks() } else { &[] };
        let more = chosen.iter().filter(|check| listed.iter().all(|it| it.name != check.name));
        let checks = listed.iter().chain(more).map(|check| Self::Check(check.name.clone()));
        let probes = Self::probes().filter(|_| has("probes"));
        Ok(checks.chain(probes).chain(has("score").then_some(Self::Score)).collect())
    }

    /// Whether it is one of `tasks`.
    pub fn is_among(&self, tasks: &[Self]) -> bool {
        tasks.iter().any(|task| task.name() == self.name())
    }

    /// Every recorded case, on one path.
    pub fn cases(path: Path, precision: Precision, exhibit: bool) -> impl Iterator<Item = Self> {
        cases().iter().map(move |case| {
            let request = Request { path, precision, ..case.request.clone() };
            Self::Case { case: Case { request, ..case.clone() }, exhibit }
        })
    }

    /// Those of `tasks` whose names hold one of `filters`, or all if there are none. Fails on a
    /// filter that matches nothing.
    pub fn matching(mut tasks: Vec<Self>, filters: &[String]) -> Result<Vec<Self>> {
        let mut names: Vec<_> = tasks.iter().map(Self::name).collect();
        if let Some(filter) =
            filters.iter().find(|&filter| !names.iter().any(|name| name.contains(filter)))
        {
            names.sort();
            names.dedup();
            let names = names.join(", ");
            return Err(Error::Input(format!(
                "no case's name holds '{filter}'; the cases are: {names}"
            )));
        }
        tasks
            .retain(|task| filters.is_empty() || filters.iter().any(|it| task.name().contains(it)));
        Ok(tasks)
    }

    /// All that a device's report holds: the quick test, the fast path's cases and a short benchmark.
    pub fn whole_test() -> impl Iterator<Item = Self> {
        let (size, seconds) = SHORT_BENCH;
        let request = move |demo| Request { size: Some(size), ..Request::new(demo) };
        let bench = demos::demos()
            .map(move |scenes| Self::Bench { request: request(&scenes[0].demo), seconds });
        Self::quick_test().chain(Self::cases(Path::Fast, Precision::Auto, true)).chain(bench)
    }

    /// With its scene drawn under `profile`. A probe takes the GPU as it is given.
    pub fn emulating(mut self, profile: Option<Profile>) -> Self {
        if let Self::Case { case: Case { request, .. }, .. } | Self::Bench { request, .. } =
            &mut self
        {
            request.emulate = profile;
        }
        self
    }

    /// What a progress bar calls it.
    pub fn name(&self) -> String {
        match self {
            Self::Check(name) => name.clone(),
            Self::Score => "score".into(),
            Self::Probe(probe) => probe.to_string(),
            Self::Case { case, .. } => case.name.clone(),
            Self::Bench { request, .. } => format!("bench {}", request.demo),
        }
    }

    /// Does it. The host supplies a clock in seconds, and the recorded pictures.
    pub fn perform(
        &self,
        tested: &Tested,
        clock: &dyn Fn() -> f64,
        recorded: &dyn Fn(&Case) -> Result<Picture>,
    ) -> Result<Answer> {
        let gpu = tested.gpu();
        Ok(match self {
            Self::Check(name) => {
                let (result, exhibit) = Check::named(name)?.run(tested)?;
                Answer::Check(result, exhibit)
            }
            Self::Score => Answer::Score(Score::measure(gpu, clock)?),
            Self::Probe(probe) => Answer::Findings(probe.run(gpu)?),
            Self::Case { case, exhibit } => {
                let trial = as_a_board_too(gpu, case, &recorded(case)?)?;
                let exhibit = exhibit.then(|| Exhibit::of(&trial)).flatten();
                Answer::Case(trial.result.into(), exhibit)
            }
            Self::Bench { request, seconds } => {
                Answer::Timing(bench::measure(gpu, &request.check()?, *seconds, clock)?.into())
            }
        })
    }
}
