//! What differs between boards, or between versions of a driver.

use std::collections::{BTreeMap, BTreeSet};

use retro_gles::Request;
use retro_gles::compare::Status;

use super::facts::plain_extension;
use super::{Survey, rounded};
use crate::results::Envelope;

/// One thing that is not the same in all of some result files.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// What it is.
    pub subject: String,
    /// Its value in each file, if that has it.
    pub values: Vec<Option<String>>,
    /// For a score or a frame time: how many times as fast each file is as the first that has it.
    pub ratios: Vec<Option<f64>>,
    /// Whether it is a verdict or a finding, and not a name, a limit, an extension or a speed.
    pub matters: bool,
}

/// How some result files differ.
pub struct Changes {
    /// Everything that differs, with what matters first.
    pub differences: Vec<Difference>,
    /// How many results more than one file holds.
    pub compared: usize,
    /// How many checks and scenes only one file holds, so that nothing is known of their change.
    pub uncompared: usize,
}

/// Fails if no two files hold a result in common.
pub fn changes(files: &[Envelope<Survey>]) -> Result<Changes, String> {
    let all = Vec::from_iter(files.iter().map(entries));
    let subjects = BTreeSet::from_iter(all.iter().flat_map(Entries::keys));
    let is_shared = |key: &Key| all.iter().filter(|entries| entries.contains_key(key)).count() > 1;
    let compared = subjects.iter().filter(|key| key.0.is_result() && is_shared(key)).count();
    if compared == 0 {
        let commands =
            Vec::from_iter(files.iter().map(|file| format!("`{}`", file.command))).join(" and ");
        return Err(format!(
            "these results of {commands} share no checks, findings, cases or frame times"
        ));
    }
    // A part that a file lacks altogether was not run there, which is no change.
    let has_run = |entries: &Entries, part: Part| entries.keys().any(|(other, _)| *other == part);
    let difference = |key @ (part, subject): &Key| {
        let found = Vec::from_iter(all.iter().map(|entries| entries.get(key)));
        let counts = |(entries, found): &(&Entries, Option<&Entry>)| {
            has_run(entries, *part) && (found.is_some() || !part.is_chosen())
        };
        let compared = Vec::from_iter(all.iter().zip(found.iter().copied()).filter(counts));
        let texts = BTreeSet::from_iter(compared.iter().map(|(_, entry)| entry.map(|it| &it.text)));
        let first_speed = found.iter().flatten().find_map(|entry| entry.speed);
        (texts.len() > 1 || first_speed.is_some() && compared.len() > 1).then(|| Difference {
            subject: subject.clone(),
            values: found.iter().map(|entry| entry.map(|it| it.text.clone())).collect(),
            ratios: found.iter().map(|entry| Some((*entry)?.speed? / first_speed?)).collect(),
            matters: *part < Part::Score,
        })
    };
    Ok(Changes {
        uncompared: subjects.iter().filter(|key| key.0.is_chosen() && !is_shared(key)).count(),
        differences: subjects.into_iter().filter_map(difference).collect(),
        compared,
    })
}

struct Entry {
    text: String,
    /// In any unit in which more is faster.
    speed: Option<f64>,
}

type Key = (Part, String);
type Entries = BTreeMap<Key, Entry>;

/// A change matters in those before `Score`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Run,
    Check,
    /// Whether the work of the score, or a scene that was timed, was drawn right.
    Work,
    /// What every run of `device` measures as it opens the GPU.
    Fact,
    Finding,
    Case,
    Soak,
    Score,
    Timing,
    Identity,
    System,
    Limit,
}

impl Part {
    /// Whether it is something that a run set out to find.
    fn is_result(self) -> bool {
        matches!(self, Self::Check | Self::Work | Self::Finding | Self::Case | Self::Soak)
    }

    /// Whether runs and releases differ in which of these they have, so that a missing one is no change.
    fn is_chosen(self) -> bool {
        matches!(self, Self::Check | Self::Work)
    }
}

fn entries(results: &Envelope<Survey>) -> Entries {
    let (survey, mut entries) = (&results.body, BTreeMap::new());
    let mut add = |part, subject: String, value: String| {
        entries.insert((part, subject), Entry { text: value, speed: None })
    };
    if let Some(identity) = &results.identity {
        add(Part::Identity, "renderer".into(), identity.renderer.clone());
        add(Part::Identity, "version".into(), identity.version.clone());
    }
    let ending = match (survey.unfinished, &survey.failure) {
        (true, _) => "unfinished",
        (false, Some(_)) => "failed",
        (false, None) => "finished",
    };
    add(Part::Run, "run".into(), ending.into());
    if let Some(facts) = &survey.facts {
        add(Part::Fact, "draws".into(), facts.draws.to_string());
        for (qualifier, bits) in facts.precision.named() {
            add(Part::Fact, format!("{qualifier} claimed bits"), bits.claimed_bits.to_string());
            let measured = bits.measured_bits.map_or("none".into(), |bits| bits.to_string());
            add(Part::Fact, format!("{qualifier} measured bits"), measured);
        }
        for (name, limit) in &facts.limits {
            add(Part::Limit, name.clone(), limit.to_string());
        }
        for name in &facts.extensions {
            add(Part::Limit, plain_extension(name).into(), "present".into());
        }
    }
    for finding in &survey.findings {
        add(Part::Finding, finding.name.clone(), finding.measured.clone());
    }
    for case in &survey.cases {
        add(Part::Case, case.label(), case.status.to_string());
    }
    for check in &survey.checks {
        add(Part::Check, check.name.clone(), check.label());
    }
    let system = survey.system.iter().flat_map(|system| system.entries());
    for (name, value) in system.filter(|(name, _)| !["date", "EGL extensions"].contains(&&**name)) {
        add(Part::System, name, value);
    }
    if let Some(soak) = &survey.soak {
        add(Part::Soak, "soak".into(), if soak.fault().is_some() { "Fail" } else { "Pass" }.into());
    }
    if let Some(score) = &survey.score {
        add(Part::Work, "the score's work".into(), score.status.to_string());
    }
    for timing in &survey.results {
        add(Part::Work, timed(&timing.request), Status::Pass.to_string());
    }
    for skipped in &survey.skipped {
        let status = if skipped.wrong { Status::Fail } else { Status::NotSupported };
        add(Part::Work, timed(&skipped.request), status.to_string());
    }
    let mut add_speed = |part, subject, text, speed| {
        entries.insert((part, subject), Entry { text, speed: Some(speed) })
    };
    if let Some((score, total)) =
        survey.score.as_ref().and_then(|score| Some((score, score.total?)))
    {
        let name = format!("score (version {})", score.version);
        for part in &score.parts {
            add_speed(
                Part::Score,
                format!("{name}, {}", part.name),
                rounded(part.points),
                part.points,
            );
        }
        add_speed(Part::Score, name, rounded(total), total);
    }
    for timing in &survey.results {
        // With any other options, since only timings of the same work compare.
        let Request { scale, set, precision, emulate, .. } = timing.request.clone();
        let options = Request { scale, set, precision, emulate, ..Request::new("") }.command();
        let options = options.find(" --").map_or("", |at| &options[at..]);
        let subject =
            format!("{} {} ({}, {}){options}", timing.demo, timing.scene, timing.path, timing.size);
        add_speed(
            Part::Timing,
            subject,
            format!("{:.3} ms", timing.frame_ms),
            timing.frame_ms.recip(),
        );
    }
    entries
}

/// The name of a scene that was to be timed, whether or not it was.
fn timed(request: &Request) -> String {
    request.command().replacen("retro-gles run", "bench", 1)
}
