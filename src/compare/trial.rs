//! Draws one case, and judges it.

use serde::{Deserialize, Serialize};

use super::{Case, Distance, Fault, Tolerance, diagnose, measure};
use crate::settings::{Path, Precision};
use crate::{Error, Gpu, Picture, Player, Request, Result, Settings, render};

/// How a case went, from best to worst.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    strum::VariantArray,
)]
pub enum Status {
    /// Within its tolerance.
    Pass,
    /// A faithful shader that passes only when forced to highp.
    Limited,
    /// A capture that grew from another GPU's noise. All that does not depend on the noise is right.
    Inconclusive,
    /// This GPU cannot draw it.
    NotSupported,
    /// Not run, since it rests on a check that failed.
    Skipped,
    /// Drawn, and wrong.
    Fail,
    /// It did not finish in time.
    Timeout,
    /// The driver failed, or took the process with it.
    Crash,
}

impl Status {
    /// Whether it makes `compare` exit with status 1, unless a baseline excuses it.
    pub fn is_failure(self) -> bool {
        self >= Self::Fail
    }
}

/// What became of a case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    /// What was drawn, and where its reference came from.
    #[serde(flatten)]
    pub case: Case,
    /// How it went.
    pub status: Status,
    /// How far off it was, if it was drawn.
    pub distance: Option<Distance>,
    /// What kind of failure it is, where that can be told.
    pub fault: Option<Fault>,
    /// Reasons and remarks, in words.
    pub notes: Vec<String>,
    /// What a baseline makes of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Standing>,
}

/// How a baseline changes what a case's status means for the run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    /// It failed in the same way there.
    Excused,
    /// It had this better status there.
    WorseThan(Status),
}

/// A result, with the pictures behind it.
pub struct Trial {
    /// The result.
    pub result: CaseResult,
    /// The reference and ours, as they were compared.
    pub pictures: Option<[Picture; 2]>,
}

impl Tolerance {
    /// The scene's own, where it is drawn with 32-bit floats.
    pub fn of(settings: &Settings) -> Self {
        (settings.scene.tolerances)(&settings.values).wide
    }

    /// The scene's own, on a GPU that has only half floats.
    pub fn in_half_floats(settings: &Settings) -> Self {
        (settings.scene.tolerances)(&settings.values).half
    }
}

impl CaseResult {
    /// For a case that gave no picture.
    pub fn undrawn(case: &Case, status: Status, reason: String) -> Self {
        Self {
            case: case.clone(),
            status,
            distance: None,
            fault: None,
            notes: vec![reason],
            baseline: None,
        }
    }

    /// Whether it makes the run fail.
    pub fn fails_the_run(&self) -> bool {
        self.baseline.map_or(self.status.is_failure(), |standing| standing != Standing::Excused)
    }

    /// Its name, with its path if that is not the default.
    pub fn label(&self) -> String {
        let suffix = if self.case.request.path == Path::Fast { "" } else { " (faithful)" };
        format!("{}{suffix}", self.case.name)
    }

    /// The figures, the fault and the notes, on one line.
    pub fn detail(&self) -> String {
        let figures = self.distance.iter().map(Distance::to_string);
        let fault = self.fault.iter().map(Fault::to_string);
        let standing = self.baseline.map(|standing| match standing {
            Standing::Excused => "excused, since the baseline holds the same failure".into(),
            Standing::WorseThan(before) => {
                format!("got worse: {before} before, {} now", self.status)
            }
        });
        fault
            .chain(figures)
            .chain(self.notes.iter().cloned())
            .chain(standing)
            .collect::<Vec<_>>()
            .join("; ")
    }
}

impl Trial {
    /// Draws `case` and holds it against `reference`. Fails only where the driver does.
    pub fn run(gpu: &Gpu, case: &Case, reference: &Picture) -> Result<Self> {
        let settings = case.request.check()?;
        let gpu = &gpu.emulating(settings.emulate)?;
        let ours = match gpu.capabilities().check_testable().and_then(|()| render(gpu, &settings)) {
            Err(Error::Unsupported(reason) | Error::PastLimit(reason)) => {
                return Ok(Self {
                    result: CaseResult::undrawn(case, Status::NotSupported, reason),
                    pictures: None,
                });
            }
            drawn => drawn?,
        };
        let (tolerance, note) = tolerance_on(gpu, &settings);
        let mut trial = Self::judge(case, reference.clone(), ours, &tolerance)?;
        trial.result.notes.extend(note);
        if trial.result.status == Status::Fail {
            trial.explain(gpu, &settings, reference)?;
        }
        Ok(trial)
    }

    /// Holds `ours` against `reference`, and names the fault if it fails.
    pub fn judge(
        case: &Case,
        reference: Picture,
        ours: Picture,
        tolerance: &Tolerance,
    ) -> Result<Self> {
        let distance = measure(&reference, &ours, tolerance)?;
        let (status, fault) = match distance.passes() {
            true => (Status::Pass, None),
            false => (Status::Fail, diagnose(&reference, &ours, tolerance)),
        };
        let result = CaseResult {
            case: case.clone(),
            status,
            distance: Some(distance),
            fault,
            notes: Vec::new(),
            baseline: None,
        };
        Ok(Self { result, pictures: Some([reference, ours]) })
    }

    /// Gives it a status that was found in another way than by its pixels, with the reason.
    pub(super) fn overrule(&mut self, status: Status, note: String) {
        self.result.status = status;
        self.result.fault = self.result.fault.filter(|_| status == Status::Fail);
        self.result.notes.push(note);
    }

    /// Looks for the cause of a failure: precision, or a step that leaves the rule.
    fn explain(&mut self, gpu: &Gpu, settings: &Settings, reference: &Picture) -> Result<()> {
        let result = &mut self.result;
        if settings.path == Path::Faithful && settings.precision != Precision::High {
            let forced =
                Request { precision: Precision::High, ..result.case.request.clone() }.check()?;
            let excuse = if !has_wide_floats(gpu, &forced) {
                Some((
                    Status::NotSupported,
                    "the original's arithmetic needs more than this GPU's half floats",
                ))
            } else if measure(reference, &render(gpu, &forced)?, &Tolerance::of(&forced))?.passes()
            {
                Some((
                    Status::Limited,
                    "limited by its declared precision: it passes when forced to highp",
                ))
            } else {
                None
            };
            if let Some((status, note)) = excuse {
                (result.status, result.fault, result.notes) = (status, None, vec![note.into()]);
                return Ok(());
            }
        }
        self.trace(gpu, settings)
    }

    /// Notes whether a cellular scene keeps its rule on this GPU.
    pub(super) fn trace(&mut self, gpu: &Gpu, settings: &Settings) -> Result<()> {
        self.result.notes.extend(departure(gpu, settings)?.map(|(Ok(note) | Err(note))| note));
        Ok(())
    }
}

fn has_wide_floats(gpu: &Gpu, settings: &Settings) -> bool {
    settings.compiler().has_wide_floats(gpu)
}

/// The scene's tolerance on this GPU, and a note if that is not its usual one.
pub(super) fn tolerance_on(gpu: &Gpu, settings: &Settings) -> (Tolerance, Option<String>) {
    let (wide, half) = (Tolerance::of(settings), Tolerance::in_half_floats(settings));
    if has_wide_floats(gpu, settings) || half == wide {
        return (wide, None);
    }
    (half, Some("judged by the tolerance for half floats".into()))
}

/// In words: that a cellular scene keeps its rule on this GPU, or where it first leaves it. None for
/// other scenes.
pub fn departure(gpu: &Gpu, settings: &Settings) -> Result<Option<Result<String, String>>> {
    let mut player = Player::new(gpu, settings)?;
    let Some(mut state) = player.state()? else { return Ok(None) };
    // A few seconds of the CPU, and more than any recorded case takes.
    const MOST_CELL_STEPS: u64 = 100_000_000;
    let frames = u64::from(settings.frames).min(MOST_CELL_STEPS.div_ceil(state.size().area()));
    for frame in 1..=frames {
        let Some(expected) = player.expected_after(&state) else { return Ok(None) };
        player.step();
        let Some(next) = player.state()? else { return Ok(None) };
        state = next;
        let is_wrong = |&at: &(u32, u32)| {
            (0..3).any(|channel| state[at][channel].abs_diff(expected[at][channel]) > 1)
        };
        if let Some((x, y)) = state.size().positions().find(is_wrong) {
            let (wanted, found) = (&expected[(x, y)][..3], &state[(x, y)][..3]);
            return Ok(Some(Err(format!(
                "the device leaves the rule at frame {frame}, cell ({x}, {y}) from the bottom left: {found:?} for {wanted:?}"
            ))));
        }
    }
    Ok(Some(Ok(format!("the device keeps the rule in frames 1 to {frames}"))))
}
