//! One HTML page that needs nothing else.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::compare::{CaseResult, Exhibit};
use crate::device::{Facts, Survey};
use crate::results::Envelope;

/// Nothing may be loaded from anywhere.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// The device, then whichever of findings, frame times and cases the results hold.
pub fn page(results: &Envelope<Survey>) -> String {
    let (survey, identity) = (&results.body, results.identity.clone().unwrap_or_default());
    let mut cases: Vec<_> = survey.cases.iter().enumerate().collect();
    cases.sort_by_key(|(_, case)| std::cmp::Reverse(case.status));
    let body = html! {
        header {
            p.quiet { "retro-gles " (results.program) " · " (results.command) }
            h1 { (identity.renderer) }
            p #verdict {
                @if survey.has_failures() { span.status.Fail { "Failed" } } @else { span.status.Pass { "No failures" } }
                @if let Some(why) = survey.run_failure() { " " (why) }
            }
            p { (identity.vendor) " · " (identity.version) }
            @if identity.software { p { span.status.Limited { "Software renderer" } " The CPU drew this, not a GPU." } }
            @if survey.facts.as_ref().is_some_and(|facts| !facts.draws) {
                p { span.status.Fail { "Draws nothing" } " This driver accepts every call, but no pixel changes." }
            }
            p { @for (status, count) in survey.tally() { span.status.(status) { (count) " " (status) } " " } }
        }
        (findings(survey))
        (timings(survey))
        @if let Some(facts) = &survey.facts { (limits(facts)) }
        @if !cases.is_empty() {
            h2 { "Against the originals" }
            nav { @for (index, case) in &cases { a.status.(case.status) href={ "#case-" (index) } { (case.label()) } " " } }
            p.quiet { "In an error mask, red is an outlier, yellow is an edge that moved by a pixel, and blue is judged only by its grey and its mean." }
            @for (index, case) in &cases { (card(*index, case, survey.exhibits.get(&case.label()))) }
        }
    };
    document(&format!("retro-gles {}: {}", results.command, identity.renderer), body)
}

pub(super) fn document(title: &str, body: Markup) -> String {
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
pub(super) fn pictures(exhibit: &Exhibit, [before, after]: [&str; 2]) -> Markup {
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
