//! One HTML page that needs nothing else.

use crate::Exhibit;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use retro_gles::compare::{CaseResult, Status};

use super::plot;
use crate::results::Envelope;
use crate::{Facts, Failure, Score, Survey, rounded};

/// Nothing may be loaded from anywhere.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// The bytes of pictures that a page shows of cases that did not fail, unless it has only a few.
const PICTURE_BUDGET: usize = 600_000;
const FEW_CASES: usize = 4;

/// The verdict, the score and what failed, and then whatever else the results hold.
pub fn page(results: &Envelope<Survey>) -> String {
    let (survey, identity) = (&results.body, results.identity.clone().unwrap_or_default());
    let (failures, verdict) = (survey.failures(), survey.verdict());
    let accepted = survey.accepted();
    let body = html! {
        header {
            p #verdict {
                @if survey.has_failures() { span.status.Fail { "Failed" } }
                @else if accepted.is_empty() { span.status.Pass { "No failures" } }
                @else { span.status.Known { "No new failures" } }
                " " (verdict.split_once([':', ';']).map_or("", |(_, grounds)| grounds.trim_start().trim_start_matches("no failures, and ")))
                @if let Some(why) = survey.run_failure().filter(|_| !failures.is_empty()) { " Also, " (why) "." }
            }
            @if let Some(score) = &survey.score { p #score { (score) } }
            @if let Some(hunt) = &survey.hunt { p { (hunt) "." } }
            h1 { (identity.renderer) }
            p.quiet { (identity.vendor) " · " (identity.version) " · retro-gles " (results.program) " " (results.command) }
            @if identity.software { p { span.status.Limited { "Software renderer" } " The CPU drew this, not a GPU." } }
            @if survey.facts.as_ref().is_some_and(|facts| !facts.draws) {
                p { span.status.Fail { "Draws nothing" } " This driver accepts every call, but no pixel changes." }
            }
        }
        @if !failures.is_empty() {
            h2 { "What failed" }
            @for failure in &failures { (failure_card(survey, &failure.status.to_string(), failure)) }
        }
        @if !survey.mended.is_empty() { h2 { "Mended since the baseline" } p { (survey.mended.join(", ")) } }
        @if !accepted.is_empty() {
            h2 { "Known and excused faults" }
            @for (label, failure) in &accepted { (failure_card(survey, label, failure)) }
        }
        @if let Some(soak) = &survey.soak { (plot::soak(soak)) }
        @if let Some(score) = survey.score.as_ref().filter(|score| score.total.is_some()) { (score_parts(score)) }
        (checks(survey))
        (cases(survey))
        (timings(survey))
        (findings(survey))
        @if let Some(system) = &survey.system {
            h2 { "System" }
            dl.facts { @for (name, value) in system.entries() {
                dt { (name) }
                dd { @if value.len() > 200 { details { summary { "Show" } (value) } } @else { (value) } }
            } }
        }
        @if let Some(facts) = &survey.facts { (limits(facts)) }
    };
    document(&format!("retro-gles {}: {}", results.command, identity.renderer), body)
}

/// A whole page around `body`, with the reports' style and script.
pub fn document(title: &str, body: Markup) -> String {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                (body)
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    }
    .into_string()
}

fn tally(counts: impl IntoIterator<Item = (impl std::fmt::Display, usize)>) -> Markup {
    html! { p { @for (status, count) in counts { span.status.(status.to_string()) { (count) " " (status.to_string()) } " " } } }
}

fn failure_card(
    survey: &Survey,
    label: &str,
    Failure { name, details, command, .. }: &Failure,
) -> Markup {
    let exhibit = survey.exhibits.get(name);
    if let Some(index) = survey.cases.iter().position(|case| case.label() == *name) {
        return card(index, &survey.cases[index], exhibit);
    }
    html! {
        article {
            h3 { span.status.(label) { (label) } " " (name) }
            @for line in details { p { (line) } }
            @if let Some(Exhibit { original, ours, mask }) = exhibit {
                .three { @for (caption, url) in [("Expected", original), ("Drawn", ours), ("Wrong, in red", mask)] {
                    figure { img src=(url) alt=(caption); figcaption { (caption) } }
                } }
                @if survey.soak.is_none() { p.quiet { "Each picture has its alpha on the right, as grey. Blue pixels are not judged." } }
            }
            pre { (command) }
        }
    }
}

fn score_parts(score: &Score) -> Markup {
    html! {
        h2 { "The score's parts" }
        table {
            tr { th { "Part" } th { "Points" } th { "Millions a second" } }
            @for part in &score.parts {
                tr { td { (part.name) } td { (rounded(part.points)) } td { (rounded(part.rate)) " " (part.unit) } }
            }
        }
    }
}

fn checks(survey: &Survey) -> Markup {
    let mut checks = Vec::from_iter(&survey.checks);
    checks.sort_by_key(|check| check.group());
    html! {
        @if !checks.is_empty() {
            h2 { "Checks of ES 2.0" }
            (tally(survey.check_tally()))
            details {
                summary { "Every check" }
                dl.facts { @for group in checks.chunk_by(|one, next| one.group() == next.group()) {
                    dt { (group[0].group()) }
                    dd { @for check in group {
                        span.status.(check.label()) { (check.name.split_once('.').unwrap_or_default().1) } " "
                        @if check.status != Status::Pass { span.quiet { (check.label()) ": " (check.detail) } br; }
                    } }
                } }
            }
        }
    }
}

/// The cases that did not fail. Those that fit the budget come with their pictures.
fn cases(survey: &Survey) -> Markup {
    let mut cases = Vec::from_iter(survey.cases.iter().enumerate());
    cases.sort_by_key(|(_, case)| std::cmp::Reverse(case.status));
    let mut room = if cases.len() <= FEW_CASES { usize::MAX } else { PICTURE_BUDGET };
    let mut fitting = |case: &CaseResult| {
        let exhibit @ Exhibit { original, ours, mask } = survey.exhibits.get(&case.label())?;
        room = room.checked_sub(original.len() + ours.len() + mask.len())?;
        Some(exhibit)
    };
    html! {
        @if !cases.is_empty() {
            h2 { "Against the originals" }
            (tally(survey.tally()))
            details open[survey.facts.is_none()] {
                summary { "Every case" }
                nav { @for (index, case) in &cases { a.status.(case.status) href={ "#case-" (index) } { (case.label()) } " " } }
                p.quiet { "In an error mask, red is an outlier, yellow is an edge that moved by a pixel, and blue is judged only by its grey and its mean." }
                @if cases.len() > FEW_CASES {
                    p.quiet { "To keep this page small, only some of the cases that did not fail have their pictures. " code { "retro-gles compare NAME --report DIR" } " shows any one." }
                }
                @for (index, case) in cases.iter().filter(|(_, case)| !case.fails_the_run()) { (card(*index, case, fitting(case))) }
            }
        }
    }
}

fn findings(survey: &Survey) -> Markup {
    html! {
        @if !survey.findings.is_empty() {
            h2 { "What this GPU does" }
            dl.findings {
                @for finding in &survey.findings {
                    dt { (finding.name) }
                    dd { b { (finding.measured) } @if let Some(claim) = &finding.claimed { br; span.quiet { "claimed: " (claim) } } }
                    dd { (finding.meaning) }
                }
            }
        }
    }
}

fn timings(survey: &Survey) -> Markup {
    html! {
        @if !survey.results.is_empty() || !survey.skipped.is_empty() {
            h2 { "Frame times" }
            table {
                tr { th { "Scene" } th { "Size" } th { "Median ms" } th { "p95 ms" } th { "Frames/s" } }
                @for timing in &survey.results {
                    tr {
                        td { (timing.demo) " " (timing.scene) }
                        td { (timing.size) }
                        td { (format!("{:.3}", timing.frame_ms)) }
                        td { (format!("{:.3}", timing.p95_ms)) }
                        td { (format!("{:.0}", timing.fps)) }
                    }
                }
                @for skipped in &survey.skipped { tr { td { (skipped.request.demo) } td colspan="4" { (skipped.reason) } } }
            }
        }
    }
}

fn limits(facts: &Facts) -> Markup {
    html! {
        h2 { "Limits and extensions" }
        table { @for (name, limit) in &facts.limits { tr { td { code { (name) } } td { (limit) } } } }
        details {
            summary { (facts.extensions.len()) " extensions" }
            p { @for name in &facts.extensions { code { (name) } " " } }
        }
    }
}

fn card(index: usize, result: &CaseResult, exhibit: Option<&Exhibit>) -> Markup {
    html! {
        article id={ "case-" (index) } {
            h3 { span.status.(result.status) { (result.status) } " " (result.label()) }
            p { (result.detail()) }
            @if let Some(exhibit) = exhibit { (pictures(exhibit, ["Original", "Ours"])) }
            p.quiet {
                "The original picture: " (result.case.recorded_on) "."
                @if let Some(distance) = result.distance {
                    @let [red, green, blue] = distance.tolerance.levels;
                    " Red, green and blue may differ by " (red) ", " (green) " and " (blue) " levels."
                }
            }
            pre { (result.case.request.command()) " --out redrawn.png" }
        }
    }
}

/// Two pictures under a wipe, with their error mask.
pub fn pictures(exhibit: &Exhibit, [before, after]: [&str; 2]) -> Markup {
    let Exhibit { original, ours, mask } = exhibit;
    html! {
        .pictures {
            .viewer {
                .window { .wipe { img.under alt=(after); img.over alt=(before); .seam {} } }
                label.slider { (before) input.position type="range" value="50" step="0.1" aria-label="wipe"; (after) }
                label { "Zoom " select.zoom { option value="0" { "fit" } @for zoom in [1, 2, 4, 8, 16] { option value=(zoom) { (zoom) "×" } } } }
                " " label { input.masked type="checkbox"; " Error mask" }
            }
            .thumbnails {
                @for (class, caption, url) in [("original", before, original), ("ours", after, ours), ("mask", "Error mask", mask)] {
                    figure { img.(class) src=(url) alt=(caption); figcaption { (caption) } }
                }
            }
        }
    }
}
