//! What was found in a shader, in words that the terminal and the page share.

use std::cmp::Reverse;

use glsl::{Problem, Severity};
use retro_gles_shader::boards::{Board, Fits, Speed};
use retro_gles_shader::check::Finding;
use retro_gles_shader::forecast::Verdict;

use super::job::Checked;

/// No board's screen shows more frames a second.
const FASTEST: f64 = 60.0;

pub const ESTIMATES: &str = "Frame rates are estimates, which no board has confirmed.";
pub const FORBIDS: &str = "its own text forbids showing it";

/// "a", "a and b", or "a, b and c".
fn listed(names: &[String], last_link: &str) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} {last_link} {last}", most.join(", ")),
        _ => names.concat(),
    }
}

pub fn frame_rate(speed: &Speed) -> String {
    match speed.frames_per_second {
        FASTEST.. => format!("{FASTEST}+"),
        rate @ 10.0.. => rate.floor().to_string(),
        rate @ 0.1.. => format!("{rate:.1}"),
        _ => "<0.1".into(),
    }
}

/// The frame rate, and the scale that would hold 30 if it does not.
pub fn speed(speed: &Speed) -> String {
    match (frame_rate(speed), speed.render_scale) {
        (rate, Some(1.0)) => rate,
        (rate, Some(scale)) => format!("{rate}; 30 at --render-scale {scale}"),
        (rate, None) => format!("{rate}; 30 at no scale"),
    }
}

/// A board's cell in a table of shaders: its answer, and the frames a second at 720p.
pub fn answer(board: &Board) -> String {
    match &board.estimates {
        Some(estimates) => format!("{} {}", board.fits, frame_rate(&estimates.at_720p)),
        None => board.fits.to_string(),
    }
}

/// Whether a finding is only counted, unless it is asked for.
pub fn is_mended(finding: &Finding) -> bool {
    finding.rewritten && finding.kind != Problem::Spoiled
}

impl Checked {
    /// Which boards take it, and what half floats do to it.
    pub fn verdict(&self) -> String {
        if let Some(finding) = self.report.findings.iter().find(|it| it.kind.stops_it()) {
            let what = if finding.kind == Problem::Invalid {
                "it cannot be read"
            } else {
                &finding.message
            };
            return format!("{} runs nowhere: {what}.", self.name());
        }
        let kinds = [
            (Fits::Yes, "fits", "and"),
            (Fits::Maybe, "may fit", "and"),
            (Fits::No, "does not fit", "or"),
        ];
        let parts = kinds.into_iter().filter_map(|(fits, verb, link)| {
            let boards = self.boards.iter().filter(|it| it.fits == fits);
            let names = Vec::from_iter(boards.map(|it| it.name.to_string()));
            (!names.is_empty()).then(|| format!("{verb} {}", listed(&names, link)))
        });
        let halves = self.half_floats.as_ref().and_then(|it| it.sentence());
        let halves = halves.map_or_default(|sentence| format!(" {sentence}"));
        format!("{} {}.{halves}", self.name(), Vec::from_iter(parts).join("; "))
    }

    /// What the verdict does not cover.
    pub fn not_judged(&self) -> Option<String> {
        let open = match (&self.half_floats, &self.not_drawn) {
            (Some(forecast), _) => forecast.not_judged.join("; "),
            (_, Some(why)) => {
                format!("its picture, which has not been drawn in half floats: {why}")
            }
            _ => String::new(),
        };
        (!open.is_empty()).then(|| format!("Not judged: {open}."))
    }

    /// Its cell under "half floats", which says if that holds only for a while.
    pub fn halves(&self) -> String {
        let Some(forecast) = &self.half_floats else { return Verdict::NotJudged.to_string() };
        match forecast.judged_until() {
            Some(time) => format!("{} to {time}", forecast.verdict),
            None => forecast.verdict.to_string(),
        }
    }

    /// With `lists_mended`, what `run` mends counts as any other finding.
    pub fn tally(&self, lists_mended: bool) -> String {
        let (mended, listed): (Vec<_>, Vec<_>) =
            self.report.findings.iter().partition(|it| is_mended(it) && !lists_mended);
        let count = |severity| {
            let count = listed.iter().filter(|finding| finding.severity == severity).count();
            format!("{count} {severity}{}", if count == 1 { "" } else { "s" })
        };
        let rest = match (mended.len(), mended.iter().any(|it| it.severity == Severity::Error)) {
            (0, _) => String::new(),
            (count, false) => format!("; `run` mends {count} more by itself (--mended lists them)"),
            (count, true) => {
                format!(
                    "; `run` mends {count} more by itself (--mended lists them, and they give status 1)"
                )
            }
        };
        let dialect = self.report.dialect.map_or_default(|dialect| format!(" ({dialect})"));
        format!(
            "{}{dialect}: {}, {}{rest}",
            self.name(),
            count(Severity::Error),
            count(Severity::Warning)
        )
    }

    /// Shaders that more boards take come first, and among those the fastest.
    pub fn rank(&self) -> impl Ord + use<> {
        let count = |fits| self.boards.iter().filter(|it| it.fits == fits).count();
        let rates =
            self.boards.iter().flat_map(|it| &it.estimates).map(|it| it.at_720p.frames_per_second);
        let slowest = rates.fold(FASTEST, f64::min);
        (count(Fits::No), count(Fits::Maybe), Reverse((slowest * 1e3) as u64))
    }
}
