//! What differs between boards, or between versions of a driver.

use std::collections::{BTreeMap, BTreeSet};

use super::facts::plain_extension;
use super::{Survey, rounded};
use crate::Request;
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
    /// Whether it is a check, a finding or a case, and not a name, a limit, an extension or a speed.
    pub matters: bool,
}

/// Everything that differs, with what matters first. Fails if no two files hold anything in common.
pub fn differences(files: &[Envelope<Survey>]) -> Result<Vec<Difference>, String> {
    let all = Vec::from_iter(files.iter().map(entries));
    // A part that a file lacks altogether was not run there, which is no change.
    let has_run = |entries: &Entries, part: Part| entries.keys().any(|(other, _)| *other == part);
    let is_shared = |part| all.iter().filter(|entries| has_run(entries, part)).count() > 1;
    let results = [Part::Check, Part::Finding, Part::Case, Part::Soak, Part::Score, Part::Timing];
    if !results.into_iter().any(is_shared) {
        let commands =
            Vec::from_iter(files.iter().map(|file| format!("`{}`", file.command))).join(" and ");
        return Err(format!("these results of {commands} share no findings, cases or frame times"));
    }
    let subjects = BTreeSet::from_iter(all.iter().flat_map(Entries::keys));
    let difference = |key @ (part, subject): &(Part, String)| {
        let found = Vec::from_iter(all.iter().map(|entries| entries.get(key)));
        // Nor is a check that only one release has, or that only one run chose.
        let counts = |(entries, found): &(&Entries, _)| {
            has_run(entries, *part) && (*part != Part::Check || Option::is_some(found))
        };
        let compared = all.iter().zip(found.iter().copied()).filter(counts);
        let texts = BTreeSet::from_iter(compared.map(|(_, entry)| entry.map(|it| &it.text)));
        let first_speed = found.iter().flatten().find_map(|entry| entry.speed);
        (texts.len() > 1 || first_speed.is_some() && is_shared(*part)).then(|| Difference {
            subject: subject.clone(),
            values: found.iter().map(|entry| entry.map(|it| it.text.clone())).collect(),
            ratios: found.iter().map(|entry| Some((*entry)?.speed? / first_speed?)).collect(),
            matters: *part <= Part::Soak,
        })
    };
    Ok(subjects.into_iter().filter_map(difference).collect())
}

struct Entry {
    text: String,
    /// In any unit in which more is faster.
    speed: Option<f64>,
}

type Entries = BTreeMap<(Part, String), Entry>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Check,
    Finding,
    Case,
    Soak,
    Score,
    Timing,
    Identity,
    System,
    Limit,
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
    add(
        Part::Identity,
        "run".into(),
        if survey.unfinished { "unfinished" } else { "finished" }.into(),
    );
    if let Some(facts) = &survey.facts {
        add(Part::Finding, "draws".into(), facts.draws.to_string());
        for (qualifier, bits) in facts.precision.named() {
            add(Part::Finding, format!("{qualifier} claimed bits"), bits.claimed_bits.to_string());
            let measured = bits.measured_bits.map_or("none".into(), |bits| bits.to_string());
            add(Part::Finding, format!("{qualifier} measured bits"), measured);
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
        add(Part::Check, check.name.clone(), check.status.to_string());
    }
    let system = survey.system.iter().flat_map(|system| system.entries());
    for (name, value) in system.filter(|(name, _)| !["date", "EGL extensions"].contains(&&**name)) {
        add(Part::System, name, value);
    }
    if let Some(soak) = &survey.soak {
        add(Part::Soak, "soak".into(), if soak.wrong.is_some() { "Fail" } else { "Pass" }.into());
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
