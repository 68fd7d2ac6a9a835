//! `diff`.

use std::path::{Path, PathBuf};

use clap::Args;
use retro_gles::compare::{Capture, Tolerance, diagnose, measure};
use retro_gles::settings::within;
use retro_gles::{Error, Result};
use retro_gles_device::results::Envelope;
use retro_gles_device::{Changes, Difference, changes};

use super::{Outcome, say};
use crate::host::files;

#[derive(Args)]
pub struct Diff {
    /// A PNG or JPEG, or a .json file of results
    a: PathBuf,
    /// Another of the same kind
    b: PathBuf,
    /// More result files, to set beside those two
    more: Vec<PathBuf>,
    /// By how many levels a channel may differ
    #[arg(long, value_name = "N", default_value_t = 0)]
    threshold: u8,
    /// The share of pixels that may differ by more
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, allow_negative_numbers = true)]
    max_outliers: f64,
}

impl Diff {
    pub fn execute(self) -> Result<Outcome> {
        let is_json = |path: &Path| {
            path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json"))
        };
        match (is_json(&self.a), is_json(&self.b)) {
            (true, true) if self.more.iter().all(|path| is_json(path)) => self.results(),
            _ if !self.more.is_empty() => {
                Err(Error::Input("more than two files must all be .json results".into()))
            }
            (false, false) => self.pictures(),
            _ => Err(Error::Input("give two pictures or two .json files, not one of each".into())),
        }
    }

    fn pictures(&self) -> Result<Outcome> {
        let outliers = within("--max-outliers", self.max_outliers, 0.0..=100.0)?;
        let tolerance = Tolerance { levels: [self.threshold; 3], outliers, ..Tolerance::EXACT };
        let load = |path| files::load(path, Capture::decode).map(|capture| capture.srgb());
        let (a, b) = (load(&self.a)?, load(&self.b)?);
        match measure(&a, &b, &tolerance) {
            Ok(distance) if distance.passes() => {
                say(format_args!("Pass: {distance}"));
                return Ok(Outcome::Passed);
            }
            Ok(distance) => {
                let fault = diagnose(&a, &b, &tolerance)
                    .map_or(String::new(), |fault| format!("{fault}; "));
                say(format_args!("Fail: {fault}{distance}"));
            }
            Err(sizes_differ) => say(format_args!("Fail: {sizes_differ}")),
        }
        Ok(Outcome::Failed)
    }

    fn results(&self) -> Result<Outcome> {
        let paths = Vec::from_iter([&self.a, &self.b].into_iter().chain(&self.more));
        let loaded = paths.iter().map(|path| files::load(path, Envelope::from_json));
        let Changes { differences: found, compared, uncompared } =
            changes(&loaded.collect::<Result<Vec<_>>>()?).map_err(Error::Input)?;
        let mut rows = Vec::new();
        for Difference { subject, values, ratios, matters } in &found {
            let cells = values.iter().zip(ratios).enumerate().map(|(at, (value, ratio))| {
                let ratio = ratio.filter(|_| ratios[..at].iter().any(Option::is_some));
                let ratio = ratio.map_or(String::new(), |ratio| format!(" ({ratio:.2}x)"));
                format!("{}{ratio}", value.as_deref().unwrap_or("absent"))
            });
            let subject = format!("{} {subject}", if *matters { '!' } else { ' ' });
            rows.push(Vec::from_iter([subject].into_iter().chain(cells)));
        }
        if self.more.is_empty() {
            rows.iter().for_each(|row| say(format_args!("{}: {} -> {}", row[0], row[1], row[2])));
        } else {
            let names = paths.iter().map(|path| path.display().to_string());
            rows.insert(0, [String::new()].into_iter().chain(names).collect());
            print_columns(&rows);
        }
        let count = found.iter().filter(|difference| difference.matters).count();
        let rest = format!("; {uncompared} more are in only one file");
        say(format_args!(
            "results compared: {compared}{}",
            if uncompared > 0 { &rest } else { "" }
        ));
        say(format_args!("findings and cases changed: {count}"));
        Ok(Outcome::passed_if(count == 0))
    }
}

fn print_columns(rows: &[Vec<String>]) {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths = Vec::from_iter((0..rows[0].len()).map(width));
    for row in rows {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:<width$}  "));
        say(String::from_iter(cells).trim_end());
    }
}
