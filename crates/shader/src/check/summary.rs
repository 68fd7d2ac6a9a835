//! What the reports on many shaders come to.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use glsl::problem::{Problem, Severity};

use super::Report;

#[derive(Debug, Default, PartialEq)]
pub struct Summary {
    /// No errors.
    clean: usize,
    /// No errors but those that are rewritten.
    rewritten: usize,
    /// They run, but not on a minimal device.
    too_large: usize,
    refused: usize,
    /// How many shaders have each kind of finding.
    kinds: BTreeMap<Problem, usize>,
}

impl Summary {
    pub fn of<'a>(reports: impl Iterator<Item = &'a Report>) -> Self {
        let mut summary = Self::default();
        for report in reports {
            let kinds = BTreeSet::from_iter(report.findings.iter().map(|finding| finding.kind));
            let errors =
                Vec::from_iter(report.findings.iter().filter(|it| it.severity == Severity::Error));
            *match &errors[..] {
                [] => &mut summary.clean,
                errors if errors.iter().any(|it| it.kind.stops_it()) => &mut summary.refused,
                errors if errors.iter().all(|it| it.rewritten) => &mut summary.rewritten,
                _ => &mut summary.too_large,
            } += 1;
            kinds.into_iter().for_each(|kind| *summary.kinds.entry(kind).or_default() += 1);
        }
        summary
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { clean, rewritten, too_large, refused, kinds } = self;
        let all = clean + rewritten + too_large + refused;
        write!(
            f,
            "{all} checked: {clean} without errors, {rewritten} right once rewritten, \
             {too_large} past a minimal device, {refused} refused"
        )?;
        kinds.iter().try_for_each(|(kind, count)| write!(f, "\n{count:>6} {kind}"))
    }
}
