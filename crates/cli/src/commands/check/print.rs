//! `check` on a terminal: one shader in full, or a folder as a table.

use std::collections::BTreeMap;

use retro_gles_shader::boards::{BOARDS, Fits};

use super::job::Checked;
use super::words::{self, ESTIMATES, FORBIDS};
use crate::commands::say;

const TITLE_WIDTH: usize = 28;
const AUTHOR_WIDTH: usize = 16;
const ANSWER_WIDTH: usize = 10;

pub fn in_full(checked: &Checked, lists_mended: bool) {
    say(checked.verdict());
    checked.not_judged().iter().for_each(say);
    if checked.credit.forbids_showing {
        say(format_args!("Note that {FORBIDS}."));
    }
    if !checked.report.findings.iter().any(|it| it.kind.stops_it()) {
        boards(checked);
    }
    say("");
    let findings = checked.report.findings.iter();
    findings.filter(|it| lists_mended || !words::is_mended(it)).for_each(say);
    say(checked.tally(lists_mended));
    if let Some(forecast) = checked.half_floats.as_ref().filter(|it| !it.moments.is_empty()) {
        say(format_args!("\n{}:", forecast.caption()));
        for (heading, cells) in forecast.table() {
            let cells = String::from_iter(cells.iter().map(|it| format!("{it:>8}")));
            say(format_args!("    {heading:<10}{cells}"));
        }
    }
    if let Some(blame) = &checked.emulation {
        say(blame.verdict());
        for culprit in &blame.culprits {
            say(format_args!("{culprit}\n    {}", culprit.source));
        }
    }
}

fn boards(checked: &Checked) {
    let row = |name: &str, fits: &str, rest: &str| {
        say(format!("    {name:<9}{fits:<7}{rest}").trim_end())
    };
    let columns = |count: &str, [small, large]: [&str; 2]| format!("{count:<14}{small:<33}{large}");
    say("");
    row("board", "fits", &columns("instructions", ["frames a second at 720p", "at 1080p"]));
    for board in &checked.boards {
        let (name, fits) = (board.name.to_string(), board.fits.to_string());
        let Some(estimates) = &board.estimates else {
            row(&name, &fits, board.why.as_deref().unwrap_or_default());
            continue;
        };
        let count = board.instructions.map_or_default(|it| it.to_string());
        let [small, large] = [&estimates.at_720p, &estimates.at_1080p].map(words::speed);
        row(&name, &fits, &columns(&count, [&small, &large]));
        board.why.iter().for_each(|why| row("", "", why));
    }
    let mut estimates = checked.boards.iter().flat_map(|it| &it.estimates).peekable();
    if estimates.peek().is_some() {
        let is_counted = estimates.all(|it| it.trips_counted);
        let loops = if is_counted { "" } else { " Every loop is taken to run to its end." };
        say(format_args!("    {ESTIMATES}{loops}"));
    }
}

/// A table of shaders, whose rows are printed one at a time.
pub struct Table {
    /// Of the name, the title and the author. A column that would be empty has none.
    widths: [usize; 3],
}

impl Table {
    /// Prints the headings.
    pub fn begin(shaders: &[Checked]) -> Self {
        let width = |at: usize, most: usize| {
            let longest =
                shaders.iter().map(|it| labels(it)[at].chars().count()).max().unwrap_or(0);
            if longest == 0 { 0 } else { longest.clamp("shader".len(), most) }
        };
        let table =
            Self { widths: [width(0, usize::MAX), width(1, TITLE_WIDTH), width(2, AUTHOR_WIDTH)] };
        say(format_args!(
            "Under each board: whether it fits, and frames a second at 720p. {ESTIMATES}"
        ));
        table.line(
            ["shader", "title", "author"].map(String::from),
            BOARDS.map(|it| it.to_string()),
            "half floats",
        );
        table
    }

    fn line(&self, labels: [String; 3], answers: impl IntoIterator<Item = String>, last: &str) {
        let labels = labels.iter().zip(self.widths).filter(|it| it.1 > 0);
        let labels =
            String::from_iter(labels.map(|(text, width)| format!("{text:<width$.width$}  ")));
        let answers =
            String::from_iter(answers.into_iter().map(|it| format!("{it:<ANSWER_WIDTH$}  ")));
        say(format_args!("{labels}{answers}{last}"));
    }

    pub fn row(&self, checked: &Checked) {
        self.line(labels(checked), checked.boards.iter().map(words::answer), &checked.halves());
    }
}

fn labels(checked: &Checked) -> [String; 3] {
    let credit = checked.credit.clone();
    [checked.name(), credit.title.unwrap_or_default(), credit.author.unwrap_or_default()]
}

/// What follows the table: what stops a shader or was left out of one, who forbids showing, and totals.
pub fn summary(shaders: &[Checked], lists_mended: bool) {
    say("");
    for finding in shaders.iter().flat_map(|it| &it.report.findings) {
        if finding.kind.stops_it()
            || finding.kind.is_omission()
            || lists_mended && words::is_mended(finding)
        {
            say(format_args!(
                "{}: {}: {} [{}]",
                finding.location, finding.severity, finding.message, finding.kind
            ));
        }
    }
    for checked in shaders.iter().filter(|it| it.credit.forbids_showing) {
        say(format_args!("{}: {FORBIDS}", checked.name()));
    }
    say(format_args!("{} checked. For the reasons, check one alone.", shaders.len()));
    for (at, board) in BOARDS.into_iter().enumerate() {
        let [yes, maybe, no] = [Fits::Yes, Fits::Maybe, Fits::No]
            .map(|fits| shaders.iter().filter(|it| it.boards[at].fits == fits).count());
        say(format_args!("    {board}: {yes} fit, {maybe} may, {no} do not"));
    }
    let mut halves = BTreeMap::<_, usize>::new();
    shaders.iter().for_each(|it| *halves.entry(it.halves()).or_default() += 1);
    let halves = Vec::from_iter(halves.iter().map(|(verdict, count)| format!("{count} {verdict}")));
    say(format_args!("    half floats: {}", halves.join(", ")));
}
