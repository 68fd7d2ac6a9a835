//! Small draws that each try one feature of ES 2.0, and know the answer from the specification.
//!
//! A check writes a [`Script`] of GL calls. The driver runs it, and so does a [`model`] on the CPU.

mod features;
mod known;
mod language;
mod model;
mod pipeline;
mod random;
mod reproducer;
mod script;
mod shader;
mod sizes;
#[cfg(test)]
mod tests;
mod verdict;

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

pub use self::features::Evidence;
pub(super) use self::features::{Features, of_glsl};
use self::known::Flaw;
pub use self::known::Known;
pub(crate) use self::random::{GROUPS as RANDOM_GROUPS, with_parts};
use crate::Exhibit;
use retro_gles::compare::{Standing, Status};
use retro_gles::{Error, Result};

use self::script::Script;
use super::Facts;
use crate::gl::{Call, Ran, Tested};

type Writer = Arc<dyn Fn(&mut Script) + Send + Sync>;

/// One feature's test.
#[derive(Clone)]
pub struct Check {
    /// `group.feature`.
    pub name: String,
    write: Writer,
}

/// What became of a check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckResult {
    /// The check's name.
    pub name: String,
    /// How it went.
    pub status: Status,
    /// What was expected and what was drawn, or why nothing was.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// Of a failed check: the calls, constants and words of GLSL that no check before it uses.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub suspects: Vec<String>,
    /// Of a failed check: an earlier failure whose suspects it uses, and so probably its cause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follows: Option<String>,
    /// Of a failed check: the known faults of this driver that account for every wrong pixel.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub known: Vec<Known>,
    /// What a baseline makes of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Standing>,
}

/// Every check, each after those that it rests on.
pub fn checks() -> &'static [Check] {
    static CHECKS: LazyLock<Vec<Check>> = LazyLock::new(|| {
        let mut list = List::default();
        pipeline::add_basics(&mut list);
        language::add(&mut list);
        pipeline::add_the_rest(&mut list);
        sizes::add(&mut list);
        random::add(&mut list);
        list.0
    });
    &CHECKS
}

#[derive(Default)]
struct List(Vec<Check>);

impl List {
    fn add(
        &mut self,
        name: impl Into<String>,
        write: impl Fn(&mut Script) + Send + Sync + 'static,
    ) {
        // This is compiled anew for every check, so the work is done elsewhere.
        self.push(name.into(), Arc::new(write))
    }

    /// Any constant in `name` is respelled, as `SRC_ALPHA` is to `src-alpha`.
    fn push(&mut self, name: String, write: Writer) {
        let (group, feature) = name.split_once('.').expect("a check is in a group");
        let has_constant =
            feature.as_bytes().windows(2).any(|two| two.iter().all(u8::is_ascii_uppercase));
        let feature =
            if has_constant { feature.to_lowercase().replace('_', "-") } else { feature.into() };
        self.0.push(Check { name: format!("{group}.{feature}"), write });
    }
}

impl Check {
    /// Fails if there is none of this name.
    pub fn named(name: &str) -> Result<Self> {
        let found = checks()
            .iter()
            .find(|check| check.name == name)
            .cloned()
            .or_else(|| random::named(name));
        found.ok_or_else(|| Error::Input(format!("there is no check '{name}'")))
    }

    /// Those that `wanted` names, each by its own name or its group's. Fails on a name that is neither.
    pub(crate) fn chosen(wanted: &[String]) -> Result<Vec<Self>> {
        let is_listed = |name: &&String| checks().iter().any(|check| check.name == **name);
        let unlisted = Vec::from_iter(
            wanted.iter().filter(|it| !is_listed(it)).filter_map(|it| random::named(it)),
        );
        let all = || checks().iter().chain(&unlisted);
        let is_named =
            |check: &Self, name: &String| check.name == *name || group_of(&check.name) == name;
        if let Some(name) = wanted.iter().find(|name| !all().any(|it| is_named(it, name))) {
            let group = checks().iter().filter(|check| group_of(&check.name) == group_of(name));
            let mut known = Vec::from_iter(group.map(|check| &*check.name));
            if known.is_empty() {
                known.extend(checks().iter().map(|check| group_of(&check.name)));
                known.sort_unstable();
                known.dedup();
            }
            let known = known.join(", ");
            return Err(Error::Input(format!("there is no check '{name}'; try: {known}")));
        }
        Ok(all().filter(|check| wanted.iter().any(|name| is_named(check, name))).cloned().collect())
    }

    /// Draws it and judges it. A failure comes with its pictures.
    pub(crate) fn run(&self, tested: &Tested) -> Result<(CheckResult, Option<Exhibit>)> {
        tested.check_is_es()?;
        let gpu = tested.gpu();
        let (identity, facts) = Facts::of(gpu);
        let script = self.script(&facts);
        if let Some(lack) = script.lack {
            return Err(Error::Unsupported(lack));
        }
        // The model goes first, since it panics on a draw that would read past an array.
        let expected = model::expected(&script.steps, &[]);
        gpu.remark(format_args!("check {}", self.name));
        let result = |status, detail| CheckResult::new(&self.name, status, detail);
        let drawn = match tested.run_script(&Vec::from_iter(script.gl_calls()))? {
            Ran::Drew(drawn) => drawn,
            Ran::Wrong(what) => return Ok((result(Status::Fail, what), None)),
        };
        // Only now, so that even a driver that draws nothing compiles every shader.
        gpu.capabilities().check_testable()?;
        let Some((at, mismatch)) = verdict::first_mismatch(&script.steps, &expected, &drawn) else {
            return Ok((result(Status::Pass, String::new()), None));
        };
        let is_optional =
            |call: &Call| matches!(call, Call::LinkProgram(_, text) if text.may_be_refused(gpu));
        let is_blank = drawn[at].values().iter().all(|texel| *texel == drawn[at][(0, 0)]);
        if is_blank && script.gl_calls().any(is_optional) {
            return Err(Error::Unsupported(
                "it draws nothing with this shader, which it may refuse".into(),
            ));
        }
        let known = known::explaining(&identity, &self.name, |flaws| {
            let flawed = model::expected(&script.steps, flaws);
            verdict::first_mismatch(&script.steps, &flawed, &drawn).is_none()
        });
        let exhibit = verdict::exhibit(&expected[at], &drawn[at]);
        Ok((CheckResult { known, ..result(Status::Fail, mismatch) }, Some(exhibit)))
    }

    /// How many parts a random check has when it is whole. Any other has none.
    pub(crate) fn parts(&self, facts: &Facts) -> u32 {
        self.script(facts).parts
    }

    /// All that it uses on a device with these facts.
    pub(super) fn features(&self, facts: &Facts) -> Features {
        features::of_script(&self.script(facts))
    }

    fn script<'a>(&self, facts: &'a Facts) -> Script<'a> {
        let seed =
            self.name.bytes().fold(0, |seed: u64, byte| seed.rotate_left(7) ^ u64::from(byte));
        let mut script = Script::new(facts, seed);
        (self.write)(&mut script);
        script.finished()
    }
}

impl CheckResult {
    pub(super) fn new(name: &str, status: Status, detail: String) -> Self {
        Self {
            name: name.into(),
            status,
            detail,
            suspects: Vec::new(),
            follows: None,
            known: Vec::new(),
            baseline: None,
        }
    }

    /// Whether it makes the run fail. With `is_strict`, a known fault does.
    pub fn fails_the_run(&self, is_strict: bool) -> bool {
        let is_new = self.status.is_failure() && (is_strict || self.known.is_empty());
        self.baseline.map_or(is_new, |standing| standing != Standing::Excused)
    }

    /// Whether it failed in a way that its driver is not known for.
    pub fn is_unknown_failure(&self) -> bool {
        self.status.is_failure() && self.known.is_empty()
    }

    /// Its status, or `Known`.
    pub fn label(&self) -> String {
        if self.known.is_empty() { self.status.to_string() } else { "Known".into() }
    }

    /// Its detail, and what is known of it, a line each.
    pub fn details(&self) -> Vec<String> {
        let standing = self.baseline.map(|standing| match standing {
            Standing::Excused => "Excused, since the baseline holds the same failure.".into(),
            Standing::WorseThan(before) => {
                format!("It got worse: {before} before, {} now.", self.status)
            }
        });
        let known = self.known.iter().map(Known::to_string);
        [self.detail.clone()].into_iter().chain(known).chain(standing).collect()
    }

    /// The part of its name before the dot.
    pub(crate) fn group(&self) -> &str {
        group_of(&self.name)
    }
}

pub(crate) fn group_of(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}
