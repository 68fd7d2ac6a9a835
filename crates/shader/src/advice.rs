//! What a shader's author should be told: the compiler's findings, and the inputs that get nothing.

use std::sync::Arc;

use glsl::{Location, Options, Problem};
use retro_gles::settings::Values;

use super::channels::bindings;
use super::graph::Input;
use super::{ShaderFile, parameters};
use crate::check::{Finding, Report};
use crate::dialects::{Conditions, Stages, UserProgram};

impl ShaderFile {
    /// What a minimal device would make of each pass. `is_set` says whether the user gave a
    /// parameter a value, and `values` has those values.
    pub fn check(&self, values: &Values, is_set: &dyn Fn(&str) -> bool) -> Report {
        let mut reports = Vec::from_iter(self.sources().map(|source| crate::check::check(&source)));
        let mut findings =
            Vec::from_iter(reports.iter_mut().flat_map(|it| std::mem::take(&mut it.findings)));
        let mut dialect =
            reports[0].dialect.filter(|_| reports.iter().all(|it| it.dialect.is_some()));
        // Some errors show only as it is lowered.
        let written = |passes: Vec<Arc<Stages>>| {
            let write = |it: &Arc<Stages>| it.write(&Conditions::default(), &Options::default());
            passes.iter().try_for_each(|it| write(it).map(drop)).map(|()| passes)
        };
        match dialect.map(|_| self.read_all().and_then(written)) {
            Some(Ok(passes)) => findings.extend(self.input_findings(&passes, values, is_set)),
            Some(Err(error)) => {
                findings.push(Finding::new(Problem::Invalid, error.location, error.message));
                dialect = None;
            }
            None => {}
        }
        findings.extend(self.omissions());
        Report { dialect, findings: in_order(findings) }
    }

    /// A line for each input that is read and gets nothing, or a stand-in.
    pub(crate) fn unfed_inputs(
        &self,
        values: &Values,
        is_set: &dyn Fn(&str) -> bool,
    ) -> Vec<String> {
        let passes = self.read_all().unwrap_or_default();
        let mut findings = self.input_findings(&passes, values, is_set);
        findings.retain(|finding| finding.kind != Problem::UnsupportedInput);
        findings.extend(self.omissions());
        for (location, message) in passes.iter().flat_map(|it| it.unmatched_varyings()) {
            findings.push(Finding::new(
                Problem::UnmatchedVarying,
                location,
                format!("{message}, so it is zero"),
            ));
        }
        let unfilled = self.placeholders.iter().filter(|(name, _)| !is_set(name));
        let unfilled = unfilled.map(|(name, value)| {
            format!("taking ${{{name}}} to be {value}; --set {name}=NUMBER changes it")
        });
        let unfed = in_order(findings)
            .into_iter()
            .map(|it| format!("{}: {}; {}", it.location, it.message, it.cure));
        unfilled.chain(unfed).collect()
    }

    /// The tabs and the files that are left out.
    pub(super) fn omissions(&self) -> impl Iterator<Item = Finding> {
        let finding = |kind, file: &String, message| {
            Finding::new(kind, Location { file: file.clone(), line: 1, column: 1 }, message)
        };
        let silence = "sound is not supported, so this tab is not played";
        let sound =
            self.graph.sound.iter().map(move |tab| finding(Problem::Silent, tab, silence.into()));
        sound.chain(self.graph.passed_over.iter().map(move |(name, why)| {
            finding(Problem::PassedOver, name, format!("passed over: {why}"))
        }))
    }

    fn input_findings(
        &self,
        passes: &[Arc<Stages>],
        values: &Values,
        is_set: &dyn Fn(&str) -> bool,
    ) -> Vec<Finding> {
        let mut findings = Vec::new();
        let mut say = |kind, place: &Location, message| {
            findings.push(Finding::new(kind, place.clone(), message))
        };
        for (pass, stages) in passes.iter().enumerate() {
            let numeric = stages
                .uniforms
                .iter()
                .filter(|it| it.role.is_none() && it.initial.is_none() && !it.ty.is_sampler());
            let attributes = stages.attributes.iter().filter(|it| it.role.is_none());
            let unknown = numeric
                .map(|it| (&it.name, &it.location))
                .chain(attributes.map(|it| (&it.name, &it.location)));
            // A struct's fields, and the items of an array of structs, get one finding together.
            let whole = |name: &str| name.split(['[', '.']).next().map(String::from);
            for parts in Vec::from_iter(unknown).chunk_by(|a, b| whole(a.0) == whole(b.0)) {
                let unset = Vec::from_iter(parts.iter().filter(|(name, _)| !is_set(name)));
                let message = match unset[..] {
                    [] => continue,
                    [(name, _)] => format!("nothing sets `{name}`, so it is zero"),
                    [(name, _), ..] => format!(
                        "nothing sets {} parts of `{}`, such as `{name}`, so they are zero",
                        unset.len(),
                        whole(name).unwrap_or_default()
                    ),
                };
                say(Problem::Unfed, unset[0].1, message);
            }
            for binding in bindings(&self.graph, pass, stages, values) {
                let name =
                    parameters::for_sampler(&self.graph, pass, &binding.uniform).contents.name;
                let place = &binding.uniform.location;
                match (binding.refusal(), &binding.missing, &binding.input) {
                    (Some(why), ..) => say(Problem::UnsupportedInput, place, why),
                    _ if !binding.uniform.is_read => {}
                    (_, Some(why), Input::Pattern(pattern)) => say(
                        Problem::MissingMedia,
                        place,
                        format!("{why}, so `{name}` shows `{pattern}`"),
                    ),
                    (.., Input::Nothing) => {
                        say(Problem::Unfed, place, format!("nothing sets `{name}`, so it is black"))
                    }
                    _ => {}
                }
            }
        }
        findings
    }
}

/// Passes share text, and what is found there is said once.
fn in_order(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by(|one, other| one.location.cmp(&other.location));
    let mut seen = std::collections::BTreeSet::new();
    findings.retain(|it| seen.insert((it.location.clone(), it.kind, it.message.clone())));
    findings
}

/// Where a repaired shader will not draw the picture that it draws in 32-bit floats.
pub fn repair_remarks(name: &str, program: &UserProgram) -> Vec<String> {
    let replaced = |place| {
        format!(
            "{place}: this hash collapses in half floats, so noise from a texture takes its place"
        )
    };
    match &program.repairs {
        Some(Ok(repairs)) => repairs.hashes.iter().map(replaced).collect(),
        Some(Err(why)) => vec![format!("{name} is not repaired for half floats: {why}")],
        None => Vec::new(),
    }
}
