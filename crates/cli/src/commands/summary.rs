//! How `device` and `soak` print their results: the verdict, the score, and what failed.

use retro_gles::compare::Status;
use retro_gles_device::results::Envelope;
use retro_gles_device::soak::{History, Quantity, Soaked};
use retro_gles_device::{Failure, Finding, Survey, rounded};

use super::{bench, say};

/// With `is_verbose`, also the probes' advice, the checks that did not run, and the limits.
pub fn print(results: &Envelope<Survey>, is_verbose: bool) {
    let (survey, Some(identity)) = (&results.body, &results.identity) else { return };
    say(survey.verdict());
    if let Some(score) = &survey.score {
        let parts =
            score.parts.iter().map(|part| format!("{} {}", part.name, rounded(part.points)));
        let parts = Vec::from_iter(parts).join(", ");
        say(format_args!("{score}{}{parts}", if parts.is_empty() { "" } else { ": " }));
    }
    say(identity);
    survey.hunt.iter().for_each(say);
    for Failure { name, status, details, command } in survey.failures() {
        say(format_args!("\n{status} {name}"));
        details.iter().chain([&command]).for_each(|line| say(format_args!("    {line}")));
    }
    if !survey.mended.is_empty() {
        say(format_args!("\nMended since the baseline: {}", survey.mended.join(", ")));
    }
    print_accepted(survey);
    survey.soak.iter().for_each(print_soak);
    if !survey.checks.is_empty() {
        say(format_args!("\nChecks: {}", listed(survey.check_tally())));
    }
    if !survey.cases.is_empty() {
        say(format_args!("\nAgainst the originals: {}\n", listed(survey.tally())));
        bench::print_table(survey, None);
    }
    if !is_verbose {
        return;
    }
    print_unrun(survey);
    for Finding { name, claimed, measured, meaning, .. } in &survey.findings {
        let claim = claimed.as_ref().map_or(String::new(), |claim| format!(" (claimed: {claim})"));
        say(format_args!("{name:<36} {measured}{claim}\n    {meaning}"));
    }
    if let Some(facts) = survey.facts.as_ref().filter(|_| !survey.findings.is_empty()) {
        say("");
        facts.limits.iter().for_each(|(name, limit)| say(format_args!("{name:<36} {limit}")));
        say(format_args!("{} extensions: {}", facts.extensions.len(), facts.extensions.join(" ")));
    }
}

pub fn listed(tally: impl IntoIterator<Item = (impl std::fmt::Display, usize)>) -> String {
    Vec::from_iter(tally.into_iter().map(|(status, count)| format!("{count} {status}"))).join(", ")
}

/// The known faults and the excused failures, by their reason.
fn print_accepted(survey: &Survey) {
    let mut accepted = survey.accepted();
    accepted.sort_by(|one, next| one.1.details.get(1..).cmp(&next.1.details.get(1..)));
    for same in accepted.chunk_by(|one, next| one.1.details.get(1..) == next.1.details.get(1..)) {
        let names = Vec::from_iter(same.iter().map(|(_, failure)| &*failure.name)).join(", ");
        say(format_args!("\n{} {names}", same[0].0));
        same[0].1.details.iter().skip(1).for_each(|line| say(format_args!("    {line}")));
    }
}

/// The checks that did not run, by their reason.
fn print_unrun(survey: &Survey) {
    let mut unrun = Vec::from_iter(
        survey
            .checks
            .iter()
            .filter(|check| matches!(check.status, Status::NotSupported | Status::Skipped)),
    );
    unrun.sort_by_key(|check| (check.status, &check.detail));
    for same in unrun.chunk_by(|one, next| one.detail == next.detail) {
        let more =
            if same.len() > 1 { format!(" and {} more", same.len() - 1) } else { String::new() };
        say(format_args!("    {} {}{more}: {}", same[0].status, same[0].name, same[0].detail));
    }
    say("");
}

fn print_soak(soak: &Soaked) {
    let History { sensors, samples, .. } = &soak.history;
    say(format_args!(
        "\n{} frames of {} were right in {:.1} s. {}",
        soak.frames, soak.size, soak.seconds, soak.throttling
    ));
    soak.missed_flips.iter().for_each(|count| say(format_args!("{count} missed flips")));
    plot("frame time", "ms", samples.iter().map(|sample| sample.frame_ms).collect());
    for (at, sensor) in sensors.iter().enumerate() {
        let values = Vec::from_iter(samples.iter().filter_map(|sample| sample.readings[at]));
        if sensor.quantity != Quantity::Throttle || values.iter().any(|&value| value > 0.0) {
            plot(&sensor.name, sensor.quantity.unit(), values);
        }
    }
    if sensors.is_empty() && !samples.is_empty() {
        say("The kernel offers no temperatures or clocks here.");
    }
}

/// One line of bars, from zero up to the highest value.
fn plot(name: &str, unit: &str, values: Vec<f64>) {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    const WIDTH: usize = 40;
    let Some(most) = values.iter().copied().reduce(f64::max) else { return };
    let least = values.iter().copied().fold(most, f64::min);
    let bar = |part: &[f64]| {
        let share = part.iter().sum::<f64>() / part.len() as f64 / most;
        BARS[((7.0 * share).round() as usize).min(7)]
    };
    let bars = String::from_iter(values.chunks(values.len().div_ceil(WIDTH)).map(bar));
    say(format_args!("{name:<20} {bars} {} to {} {unit}", rounded(least), rounded(most)));
}
