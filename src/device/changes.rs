//! What changed between two boards, or two versions of a driver.

use std::collections::BTreeMap;

use super::Survey;
use crate::results::Envelope;

/// One thing that is not the same in two result files.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// What it is.
    pub subject: String,
    /// Its value in each file, if that has it.
    pub values: [Option<String>; 2],
    /// Whether it is a finding or a case, and not a name, a limit, an extension or a frame time.
    pub matters: bool,
}

/// Everything that differs, with what matters first. Fails if the files hold nothing in common.
pub fn differences(
    before: &Envelope<Survey>,
    after: &Envelope<Survey>,
) -> Result<Vec<Difference>, String> {
    let [old, new] = [before, after].map(entries);
    let mut subjects: Vec<_> = old.keys().chain(new.keys()).collect();
    subjects.sort();
    subjects.dedup();
    // A part that one file lacks altogether was not run there, which is no change.
    let was_run = |part: &Part| {
        [&old, &new].iter().all(|entries| entries.keys().any(|(other, _)| other == part))
    };
    if ![Part::Finding, Part::Case, Part::Timing].iter().any(was_run) {
        return Err(format!(
            "these results of `{}` and `{}` share no findings, cases or frame times",
            before.command, after.command
        ));
    }
    let differences =
        subjects.into_iter().filter(|(part, _)| was_run(part)).map(|key| Difference {
            subject: key.1.clone(),
            values: [old.get(key).cloned(), new.get(key).cloned()],
            matters: key.0 <= Part::Case,
        });
    Ok(differences.filter(|found| found.values[0] != found.values[1]).collect())
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Finding,
    Case,
    Identity,
    Limit,
    Timing,
}

fn entries(results: &Envelope<Survey>) -> BTreeMap<(Part, String), String> {
    let (survey, mut entries) = (&results.body, BTreeMap::new());
    let mut add = |part, subject: String, value: String| entries.insert((part, subject), value);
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
            add(Part::Limit, name.clone(), "present".into());
        }
    }
    for finding in &survey.findings {
        add(Part::Finding, finding.name.clone(), finding.measured.clone());
    }
    for case in &survey.cases {
        add(Part::Case, case.label(), case.status.to_string());
    }
    for timing in &survey.results {
        let subject =
            format!("{} {} ({}, {})", timing.demo, timing.scene, timing.path, timing.size);
        add(Part::Timing, subject, format!("{:.3} ms", timing.frame_ms));
    }
    entries
}
