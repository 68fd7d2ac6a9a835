//! Checks that are made from a seed: `scene.N` and `shader.N`, for any N.
//!
//! Each is made of numbered parts, any of which can be left out. `scene.7:2+40` is what remains of
//! `scene.7` with only parts 2 and 40, so a reduced failure has a name that runs it again.

mod scene;
mod shader;

use std::sync::Arc;

use super::script::Script;
use super::{Check, List};

/// A kind of random check.
pub struct Group {
    pub name: &'static str,
    /// The default run has the seeds from 1 to this.
    count: u64,
    write: fn(&mut Script, u64),
}

pub const GROUPS: [Group; 2] = [
    Group { name: "shader", count: 24, write: shader::write },
    Group { name: "scene", count: 32, write: scene::write },
];

/// Failures that hunts have reduced, and whose cause is not known well enough for a check of its own.
/// A change to the generators changes what these names stand for.
const FOUND: [&str; 7] = [
    "scene.2012:82+101+102+103",
    "shader.100961:3+4+5+6+7+32+56+58+60+61+62",
    "shader.200204:23+25+42+50",
    "shader.200872:21+60+61+62+63+68+69",
    "shader.200904:45+79",
    "shader.300580:41+42+72+73+77",
    "shader.400410:26+27+28+40+41+44+57",
];

pub fn add(list: &mut List) {
    for group in &GROUPS {
        list.0.extend((1..=group.count).map(|seed| group.check(seed, None)));
    }
    list.0.extend(FOUND.map(|name| named(name).expect("it names a random check")));
}

/// The random check of this name, if it is the name of one.
pub fn named(name: &str) -> Option<Check> {
    let (group, rest) = name.split_once('.')?;
    let group = GROUPS.iter().find(|it| it.name == group)?;
    let check = match rest.split_once(':') {
        None => group.check(rest.parse().ok()?, None),
        Some((seed, parts)) => {
            let parts = parts.split_terminator('+').map(|part| part.parse().ok());
            group.check(seed.parse().ok()?, Some(parts.collect::<Option<_>>()?))
        }
    };
    Some(check).filter(|check| check.name == name)
}

impl Group {
    pub fn check(&self, seed: u64, kept: Option<Vec<u32>>) -> Check {
        let (write, name) = (self.write, format!("{}.{seed}", self.name));
        let name = kept.as_ref().map_or(name.clone(), |kept| with_parts(&name, kept));
        let write = move |s: &mut Script| {
            (s.random, s.kept) = (fastrand::Rng::with_seed(seed).fork(), kept.clone());
            write(s, seed);
        };
        Check { name, write: Arc::new(write) }
    }
}

/// The name of the check `name` with only these parts.
pub fn with_parts(name: &str, parts: &[u32]) -> String {
    let whole = name.split(':').next().unwrap_or(name);
    format!("{whole}:{}", Vec::from_iter(parts.iter().map(u32::to_string)).join("+"))
}
