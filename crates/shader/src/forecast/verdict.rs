//! What a forecast comes to, and what it leaves open.

use glsl::execute::pixels::MOST_TRIPS;
use glsl::{Location, Problem, Profile, Severity};
use retro_gles::Settings;
use serde::Serialize;

use super::painter::Halt;
use super::sample::{SPOILED_LEVELS, is_spoiled};
use super::{Forecast, Moment};
use crate::check::Finding;
use crate::graph::Input;
use crate::plan::Plan;

/// What half floats do to a shader, at the times that were drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// Right as written, and as repaired.
    #[strum(to_string = "right")]
    Right,
    /// Spoiled as written, and right as repaired.
    #[strum(to_string = "right once repaired")]
    Saved,
    /// The repair gives other noise for a hash, and nothing else is found wrong.
    #[strum(to_string = "other noise")]
    OtherNoise,
    /// The repair keeps it right for longer, but not to the end.
    #[strum(to_string = "spoiled in time")]
    SavedForAWhile,
    /// Right as written, but not as repaired.
    #[strum(to_string = "right only as written")]
    Harmed,
    /// Spoiled either way.
    #[strum(to_string = "spoiled")]
    Spoiled,
    /// Nothing was compared, or the comparison proves nothing.
    #[strum(to_string = "not judged")]
    NotJudged,
}

/// Why half floats spoil a shader.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    /// Time grows until it has too few digits left.
    Clock,
    /// Each frame adds its rounding to the last one's.
    Drift,
    /// A hash collapses.
    Hash,
    /// Numbers grow past the largest.
    Overflow,
    /// Numbers too near zero become zero.
    Underflow,
    /// None of those: three digits are too few.
    Digits,
}

impl Cause {
    fn cure(self) -> &'static str {
        match self {
            Self::Clock => "work out large numbers in the vertex shader, and pass on small ones",
            Self::Drift => {
                "keep what builds up from frame to frame small, or work it out from the time"
            }
            Self::Hash => Problem::SineHash.cure(),
            Self::Overflow => "scale numbers down before they are multiplied, to stay under 65504",
            Self::Underflow => Problem::TinyConstant.cure(),
            Self::Digits => {
                "three digits are too few for it: keep the scene near the origin, take larger \
                 steps for differences, or draw fewer iterations"
            }
        }
    }
}

/// What kept the drawing from showing everything.
pub struct Gaps {
    /// Why half floats were not drawn at all.
    pub unjudged: Option<String>,
    /// Whether every picture was all of the same colour.
    pub is_flat: bool,
    /// Whether some picture was nearly all background, and the emulated one lost much of the rest.
    pub loses_detail: bool,
    /// Whether time ran out before the last moment.
    pub is_late: bool,
    /// Whether the search for undefined results and wide integers was finished.
    pub is_examined: bool,
    pub reads_mouse: bool,
}

/// As "3 s", "10 min" or "24 h".
pub fn duration(seconds: f64) -> String {
    match seconds.abs() {
        ..120.0 => format!("{seconds:.0} s"),
        ..3000.0 => format!("{:.0} min", seconds / 60.0),
        _ => format!("{:.0} h", seconds / 3600.0),
    }
}

/// The finding for a loop that did not end, in 32-bit floats too if it `is_always`.
pub fn stall(profile: Profile, (halt, is_always): (Halt, bool)) -> Option<Finding> {
    let Halt::Stalled(place) = halt else { return None };
    let (kind, message) = match is_always {
        true => (
            Problem::UnboundedLoop,
            format!("this loop runs more than {MOST_TRIPS} times, so the picture was not judged"),
        ),
        false => (
            Problem::EndlessLoop,
            format!(
                "under {profile} this loop has not ended after {MOST_TRIPS} trips, though it does in 32-bit floats"
            ),
        ),
    };
    Some(Finding::new(kind, place, message))
}

impl Forecast {
    fn first(&self, share: fn(&Moment) -> f64) -> Option<usize> {
        self.moments.iter().position(|it| is_spoiled(share(it)))
    }

    /// Gives the verdict. `known` is what reading the shader has found.
    pub(super) fn conclude(
        &mut self,
        gaps: Gaps,
        plan: &Plan,
        settings: &Settings,
        known: &[Finding],
    ) {
        let has = |kind| known.iter().chain(&self.findings).any(|it| it.kind == kind);
        let is_unmended = |it: &Finding| it.kind == Problem::IntegerRange && !it.rewritten;
        let is_stalled =
            |it: &Finding| matches!(it.kind, Problem::UnboundedLoop | Problem::EndlessLoop);
        // Any of these can make two pictures agree that would not on a board.
        let doubts = [
            (self.findings.iter().any(is_stalled), "a loop did not end"),
            (self.moments.is_empty(), "time ran out"),
            (has(Problem::Unfed), "an input is unset, so some code may not have run"),
            (has(Problem::Undefined), "the picture rests on an undefined result"),
            (self.findings.iter().any(is_unmended), "an int is out of range"),
            (
                gaps.loses_detail && self.first_spoiled().is_none(),
                "the picture is nearly all background, and much of the rest is wrong",
            ),
            (gaps.is_flat, "the picture is one flat colour"),
        ];
        let doubt = gaps.unjudged.or(doubts.into_iter().find(|it| it.0).map(|it| it.1.into()));
        let needs_repair = self.first_spoiled().is_some() || has(Problem::IntegerRange);
        let is_only_noise =
            self.moments.iter().all(|it| it.apart_from_noise.is_some_and(|it| !is_spoiled(it)));
        self.verdict = match (self.first_spoiled(), self.first(|it| it.repaired)) {
            (None, Some(_)) if doubt.is_some() => Verdict::NotJudged,
            (None, Some(_)) => Verdict::Harmed,
            (Some(_), Some(_)) if is_only_noise => Verdict::OtherNoise,
            (Some(written), Some(repaired)) if repaired > written => Verdict::SavedForAWhile,
            (Some(_), Some(_)) => Verdict::Spoiled,
            (_, None) if doubt.is_some() => Verdict::NotJudged,
            (_, None) if needs_repair => Verdict::Saved,
            (_, None) => Verdict::Right,
        };

        self.ends_early = gaps.is_late || plan.has_feedback();
        let last = self.moments.last().map(|it| duration(it.time));
        let after = |why: &str, is_so: bool| {
            last.as_ref().filter(|_| is_so).map(|it| format!("any time after {it}, {why}"))
        };
        let when = |is_so: bool, what: &str| is_so.then(|| what.to_owned());
        let reads_keys =
            plan.bindings().any(|it| it.input == Input::Keyboard && it.uniform.is_read);
        let open = [
            doubt
                .filter(|_| self.verdict == Verdict::NotJudged)
                .map(|why| format!("half floats, since {why}")),
            after("since time ran out", gaps.is_late),
            after(
                "since feedback must be drawn frame by frame",
                !gaps.is_late && plan.has_feedback(),
            ),
            (self.size != settings.pixels() && last.is_some())
                .then(|| format!("any size over {}, since buffers must be drawn whole", self.size)),
            when(!gaps.is_examined, "undefined results and the range of ints, since time ran out"),
            when(self.verdict == Verdict::OtherNoise, "whether the other noise looks as good"),
            when(gaps.reads_mouse, "what the mouse changes"),
            when(reads_keys, "what the keys change"),
            when(has(Problem::MissingMedia), "its own pictures, which are missing"),
        ];
        self.not_judged = open.into_iter().flatten().collect();
    }

    /// The last time that was drawn, if the verdict is a good one that later frames might overturn.
    pub fn judged_until(&self) -> Option<String> {
        let is_open = self.ends_early && self.verdict <= Verdict::OtherNoise;
        self.moments.last().filter(|_| is_open).map(|it| duration(it.time))
    }

    /// What is wrong with the shader as written. `start` is where to say so if no line is to blame.
    pub fn finding(&self, start: Location, severity: Severity) -> Option<Finding> {
        let (at, profile) = (self.first_spoiled()?, self.profile);
        let when = match (at, duration(self.moments[at].time)) {
            (0, _) => "from the start".into(),
            (_, time) => {
                format!("by {time}, having been right at {}", duration(self.moments[at - 1].time))
            }
        };
        let mut culprits = self.blame.iter().flat_map(|it| &it.culprits);
        let culprit = culprits.find(|it| it.spoils).map(|it| &it.declaration);
        let alone = culprit.map_or(String::new(), |it| format!("; `{}` does that alone", it.name));
        let message = format!("under {profile} the picture is spoiled {when}{alone}");
        let finding = Finding::new(
            Problem::Spoiled,
            culprit.map_or(start, |it| it.location.clone()),
            message,
        );
        let rewritten = self.first(|it| it.repaired).is_none();
        // If the repair finds the digits that were lacking, then its way is the cure.
        let cause = self.cause.filter(|&cause| !rewritten || cause != Cause::Digits);
        let cure = cause.map_or(finding.cure, Cause::cure);
        Some(Finding { severity, rewritten, cure, ..finding })
    }

    /// The verdict in a sentence. `None` if there is none.
    pub fn sentence(&self) -> Option<String> {
        let time = |at: usize| duration(self.moments[at].time);
        let spoil = match self.first_spoiled() {
            None => "Its ints outgrow half floats".into(),
            Some(0) => "Half floats spoil it from the start".to_owned(),
            Some(at) => format!("Half floats spoil it by {}", time(at)),
        };
        Some(match (self.verdict, &self.not_repaired) {
            (Verdict::NotJudged, _) => return None,
            (Verdict::Right, _) if self.moments.len() == 1 => {
                "In half floats it is right as written.".into()
            }
            (Verdict::Right, _) => {
                format!(
                    "In half floats it is right as written, up to {}.",
                    time(self.moments.len() - 1)
                )
            }
            (Verdict::Harmed, _) => {
                "In half floats it is right as written but not as repaired: use --path faithful."
                    .into()
            }
            (Verdict::Saved, _) => format!("{spoil}. The repair saves it."),
            (Verdict::OtherNoise, _) => {
                format!(
                    "{spoil}. The repair draws another picture, with other noise in place of its hash."
                )
            }
            (Verdict::SavedForAWhile, _) => {
                format!(
                    "{spoil}. The repair saves it up to {}.",
                    time(self.first(|it| it.repaired)? - 1)
                )
            }
            (Verdict::Spoiled, Some(why)) => {
                format!("{spoil}. It is left as written, since {why}.")
            }
            (Verdict::Spoiled, None) if !self.hashes.is_empty() => {
                format!(
                    "{spoil}. The repair puts other noise in place of its hash, and half floats change that too."
                )
            }
            (Verdict::Spoiled, None) => format!("{spoil}. The repair does not save it."),
        })
    }

    /// What the table of moments holds.
    pub fn caption(&self) -> String {
        let Self { profile, size, .. } = self;
        format!(
            "Pixels more than {SPOILED_LEVELS} levels from 32-bit floats, under {profile} at {size}"
        )
    }

    /// That table: each row's heading and its cells.
    pub fn table(&self) -> [(&'static str, Vec<String>); 4] {
        let row = |cell: fn(&Moment) -> String| self.moments.iter().map(cell).collect();
        [
            ("time", row(|it| duration(it.time))),
            ("as written", row(|it| format!("{:.1}%", it.as_written))),
            ("repaired", row(|it| format!("{:.1}%", it.repaired))),
            ("of pixels", row(|it| it.pixels.to_string())),
        ]
    }
}
