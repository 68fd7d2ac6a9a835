//! Which features a check uses, so that one broken feature is reported once and not a hundred times.
//!
//! The checks are listed from the simplest up. When one fails, the suspects are the features that no
//! check before it in that list uses. A later check that fails, and uses a suspect, probably has the
//! same cause.

use std::collections::{BTreeMap, BTreeSet};

use super::script::Script;
use super::{Check, checks, language};
use crate::Facts;
use crate::gl::Call;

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
        let is_built_in =
            ["gl_", "discard", "texture2D", "textureCube"].iter().any(|it| word.starts_with(it));
        (is_built_in || language::is_subject(word)).then(|| word.into())
    };
    words.chain(operators).filter_map(feature).collect()
}

/// Which features the failed checks have put under suspicion.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evidence {
    /// The features of the first `checks_seen` checks of the whole list.
    used: Features,
    checks_seen: usize,
    /// Each with the check that failed.
    suspects: BTreeMap<String, String>,
}

impl Evidence {
    /// Takes in that `check` failed, and returns its suspects. They are the same whichever other
    /// checks were chosen: one that was left out is no reason to blame all that it uses.
    pub(crate) fn failed(&mut self, check: &Check, facts: &Facts) -> Vec<String> {
        let unseen = checks().iter().skip(self.checks_seen);
        for earlier in unseen.take_while(|it| it.name != check.name) {
            self.checks_seen += 1;
            let script = earlier.script(facts);
            if script.lack.is_none() {
                self.used.extend(of_script(&script));
            }
        }
        let suspects = Vec::from_iter(check.features(facts).difference(&self.used).cloned());
        self.suspects.extend(suspects.iter().map(|feature| (feature.clone(), check.name.clone())));
        suspects
    }

    pub(crate) fn has_suspects(&self) -> bool {
        !self.suspects.is_empty()
    }

    /// Each of `features` that is a suspect, with the check that made it one.
    pub(crate) fn among(&self, features: &Features) -> impl Iterator<Item = (&String, &String)> {
        self.suspects.iter().filter(|(feature, _)| features.contains(*feature))
    }
}
