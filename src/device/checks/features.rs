//! Which features a check uses, so that one broken feature fails one check and not a hundred.
//!
//! The checks run from the simplest up. When one fails, the suspects are the features that it was
//! the first to use. A later check that uses a suspect rests on the failed one.

use std::collections::{BTreeMap, BTreeSet};

use super::script::Script;
use super::{Check, CheckResult, language};
use crate::compare::Status;
use crate::device::Facts;
use crate::gl::script::Call;

/// Calls such as `glDepthFunc`, their constants such as `glDepthFunc(GL_LESS)`, and words of GLSL.
pub type Features = BTreeSet<String>;

pub fn of_script(script: &Script) -> Features {
    let mut features = Features::from_iter(script.features.iter().map(|&name| name.into()));
    for call in script.gl_calls() {
        let function = call.function();
        features.extend(call.enums().iter().map(|value| format!("{function}(GL_{})", value.name)));
        features.insert(function);
        if let Call::LinkProgram(_, text) = call {
            features.extend([&text.vertex, &text.fragment].into_iter().flat_map(|it| of_glsl(it)));
        }
    }
    features
}

/// The operators, keywords and built-in names in `source` that some check is about.
pub fn of_glsl(source: &str) -> Features {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let code = || source.lines().filter_map(|line| line.split("//").next());
    let words = code().flat_map(|line| line.split(|letter| !is_in_word(letter)));
    let operators = code().flat_map(|line| line.split(|letter| !"+-*/<>=!&|^?".contains(letter)));
    let feature = |word: &str| {
        if word.starts_with("sampler") {
            return Some("sampling a texture".into());
        }
        let is_built_in = ["gl_", "texture2D", "textureCube"].iter().any(|it| word.starts_with(it));
        (is_built_in || language::is_subject(word)).then(|| word.into())
    };
    words.chain(operators).filter_map(feature).collect()
}

/// What the checks so far have shown.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evidence {
    /// The features of those that passed, among this many results.
    working: Features,
    results_seen: usize,
    /// Each with the check that failed.
    suspects: BTreeMap<String, String>,
}

impl Evidence {
    /// Takes in that `check` failed after the `earlier` ones, and returns its suspects.
    pub(crate) fn failed(
        &mut self,
        check: &str,
        earlier: &[CheckResult],
        facts: &Facts,
    ) -> Vec<String> {
        let features_of =
            |name: &str| Check::named(name).map(|it| it.features(facts)).unwrap_or_default();
        let unseen = &earlier[std::mem::replace(&mut self.results_seen, earlier.len())..];
        let passed = unseen.iter().filter(|result| result.status == Status::Pass);
        self.working.extend(passed.flat_map(|result| features_of(&result.name)));
        let features = features_of(check);
        let suspects = Vec::from_iter(features.difference(&self.working).cloned());
        self.suspects.extend(suspects.iter().map(|feature| (feature.clone(), check.into())));
        suspects
    }

    pub(crate) fn has_suspects(&self) -> bool {
        !self.suspects.is_empty()
    }

    /// Why it is no use to run something that has these features.
    pub(crate) fn reason_to_skip(&self, features: &Features) -> Option<String> {
        let (feature, check) = self.suspects.iter().find(|(it, _)| features.contains(*it))?;
        Some(format!("it rests on {check}, which failed: both use {feature}"))
    }
}
