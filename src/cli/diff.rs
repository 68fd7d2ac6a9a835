//! `diff`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::{Outcome, say};
use crate::compare::{Capture, Tolerance, diagnose, measure};
use crate::device::{Difference, differences};
use crate::error::within;
use crate::host::files;
use crate::results::Envelope;
use crate::{Error, Result};

#[derive(Args)]
pub struct Diff {
    /// A PNG or JPEG, or a .json file of results
    a: PathBuf,
    /// Another of the same kind
    b: PathBuf,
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
            (true, true) => self.results(),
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
        let (a, b) = (
            files::load(&self.a, Envelope::from_json)?,
            files::load(&self.b, Envelope::from_json)?,
        );
        let found = differences(&a, &b).map_err(Error::Input)?;
        for Difference { subject, values, matters } in &found {
            let [before, after] =
                values.each_ref().map(|value| value.as_deref().unwrap_or("absent"));
            say(format_args!(
                "{} {subject}: {before} -> {after}",
                if *matters { '!' } else { ' ' }
            ));
        }
        let count = found.iter().filter(|difference| difference.matters).count();
        say(format_args!("findings and cases changed: {count}"));
        Ok(Outcome::passed_if(count == 0))
    }
}
