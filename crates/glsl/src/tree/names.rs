//! Names in the output. Ours and the user's cannot meet, whatever the user's are.

use std::fmt::Display;

use smol_str::SmolStr;

use super::Builtin;

const PREFIX: &str = "rg_";

/// Words that ES 1.00 reserves, or that drivers take for keywords of later versions.
const RESERVED: &[&str] = &[
    "active",
    "asm",
    "buffer",
    "case",
    "cast",
    "centroid",
    "char",
    "class",
    "common",
    "default",
    "double",
    "dvec2",
    "dvec3",
    "dvec4",
    "enum",
    "extern",
    "external",
    "filter",
    "fixed",
    "flat",
    "fvec2",
    "fvec3",
    "fvec4",
    "goto",
    "half",
    "hvec2",
    "hvec3",
    "hvec4",
    "inline",
    "input",
    "interface",
    "layout",
    "long",
    "namespace",
    "noinline",
    "noperspective",
    "output",
    "packed",
    "partition",
    "patch",
    "precise",
    "public",
    "sample",
    "shared",
    "short",
    "sizeof",
    "smooth",
    "static",
    "superp",
    "switch",
    "template",
    "this",
    "typedef",
    "uint",
    "union",
    "unsigned",
    "using",
    "volatile",
];

pub(crate) fn helper(name: &str) -> SmolStr {
    format!("{PREFIX}{name}").into()
}

/// A name of ours, which `number` tells from others of the same purpose.
pub fn numbered(purpose: &str, number: impl Display) -> SmolStr {
    helper(&format!("{purpose}{number}"))
}

/// The user's name, unless it is reserved, would hide a built-in function, or looks like ours.
/// It depends on nothing else, so both stages agree on it.
pub fn user(name: &SmolStr) -> SmolStr {
    let is_taken = name.starts_with(PREFIX)
        || name.contains("__")
        || RESERVED.contains(&name.as_str())
        || name.parse().is_ok_and(|builtin: Builtin| !builtin.is_newer());
    if is_taken { helper(&format!("user_{}", name.replace('_', "u_"))) } else { name.clone() }
}
