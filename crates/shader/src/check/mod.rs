//! What will go wrong with a user's shader on a minimal ES 2.0 device.

mod lints;
pub(crate) mod packing;
mod unset;

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::Serialize;

use glsl::tree::{Module, Origin, Storage, Usage};
use glsl::{Extensions, Limits, Location, Note, Options, Problem, Severity, valid};

use crate::dialects::{Dialect, Stages, UserSource};

/// One thing that is wrong with a shader.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    /// Where it is.
    #[serde(flatten)]
    pub location: Location,
    /// How much it matters.
    pub severity: Severity,
    /// What sort of thing it is.
    pub kind: Problem,
    /// What is wrong, as a sentence without its full stop.
    pub message: String,
    /// The GPUs on which it matters.
    pub affects: &'static str,
    /// What the author can do about it.
    pub cure: &'static str,
    /// Whether `run` and `--emit` put it right.
    pub rewritten: bool,
}

impl Finding {
    /// All else follows from its kind.
    pub fn new(kind: Problem, location: Location, message: String) -> Self {
        let (severity, affects, cure, rewritten) =
            (kind.severity(), kind.affects(), kind.cure(), kind.is_rewritten());
        Self { location, severity, kind, message, affects, cure, rewritten }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { location, severity, kind, message, affects, cure, rewritten } = self;
        let done = match kind {
            _ if !rewritten => "",
            Problem::Spoiled | Problem::IntegerRange => " (or let run or --repair mend it)",
            _ => " (run and --emit do this for you)",
        };
        write!(
            f,
            "{location}: {severity}: {message} [{kind}]\n    affects: {affects}\n    cure: {cure}{done}"
        )
    }
}

/// All that reading a shader has found.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// `None` if the shader could not be read.
    pub dialect: Option<Dialect>,
    /// In the order of the source, and at most one of a kind on a line.
    pub findings: Vec<Finding>,
}

impl Report {
    /// Whether any finding is more than a warning.
    pub fn has_errors(&self) -> bool {
        self.findings.iter().any(|finding| finding.severity == Severity::Error)
    }
}

/// Reads the shader as a device without highp or extensions would, so guarded uses are never seen.
pub(crate) fn check(source: &UserSource) -> Report {
    let least = Options {
        has_highp: false,
        extensions: Extensions::NONE,
        is_desktop: false,
        ..Options::default()
    };
    match Stages::read(source, &least) {
        Ok(mut stages) => {
            note_mismatches(&stages.vertex, &mut stages.fragment);
            let mut findings: Vec<_> =
                [stages.vertex, stages.fragment].into_iter().flat_map(findings).collect();
            findings.sort_by(|a, b| a.location.cmp(&b.location));
            Report { dialect: Some(stages.dialect), findings }
        }
        Err(error) => Report {
            dialect: None,
            findings: vec![Finding::new(Problem::Invalid, error.location, error.message)],
        },
    }
}

/// A driver does not link a pair in which one uniform has two precisions.
fn note_mismatches(vertex: &Module, fragment: &mut Module) {
    let uniforms = |module: &Module| {
        let is_live = Usage::of(module).is_live;
        let live = module.globals_in(Storage::Uniform).filter(|(id, _)| is_live[*id]);
        Vec::from_iter(live.map(|(_, it)| (it.name.clone(), it.precision, it.origin, it.span)))
    };
    let own = uniforms(vertex).into_iter().filter(|it| it.2 == Origin::User);
    let theirs = HashMap::<_, _>::from_iter(own.map(|(name, precision, ..)| (name, precision)));
    for (name, precision, _, span) in uniforms(fragment) {
        if let (Some(here), Some(&Some(there))) = (precision, theirs.get(&name))
            && here != there
        {
            let message = format!(
                "`{name}` is {here} here but {there} in the vertex shader, so the two do not link"
            );
            fragment.note(Problem::PrecisionMismatch, span, message);
        }
    }
}

fn findings(mut module: Module) -> Vec<Finding> {
    let mut notes = std::mem::take(&mut module.notes);
    let usage = Usage::of(&module);
    notes.extend(valid::newer_features(&module));
    notes.extend(valid::extensions(&module).into_iter().map(|(extension, span)| Note {
        problem: Problem::Extension,
        span,
        message: format!("this needs {extension}"),
    }));
    lints::run(&module, &usage, &mut notes);
    unset::run(&module, &usage, &mut notes);
    notes.extend(packing::past_limits(&module, &Limits::LEAST));
    let mut seen = HashSet::new();
    notes.retain(|note| {
        // One statement cures every missing precision, so the first stands for them all.
        let is_first_only = note.problem == Problem::MissingPrecision;
        let line = (!is_first_only).then(|| (note.span.file, module.sources.line(note.span)));
        seen.insert((note.problem, line))
    });
    notes
        .into_iter()
        .map(|Note { problem, span, message }| {
            Finding::new(problem, module.sources.locate(span), message)
        })
        .collect()
}
