//! Imports point one way: each module may use only those that come before it here.

use std::collections::BTreeSet;
use std::path::Path;

use crate::strictness::words;
use crate::support::files_under;

const LAYERS: [&str; 13] = [
    "error",
    "grid",
    "picture",
    "pointer",
    "tolerance",
    "parameter",
    "gl",
    "demos",
    "settings",
    "player",
    "compare",
    "playback",
    "host",
];
/// What a layer may not touch besides: other crates, and the parts of `std` that reach outside.
const OUTSIDE: [&str; 8] =
    ["winit::", "glutin::", "drm::", "web_sys::", "std::fs", "std::process", "std::env", "Instant"];

/// The modules that `source` uses. A name that `lib.rs` passes on counts as its own module's.
fn imports(source: &str, lib: &str) -> BTreeSet<&'static str> {
    let module_of = |name: &str| {
        let passes_on = |layer: &str| {
            lib.split(';').any(|line| {
                line.trim()
                    .strip_prefix(&format!("pub use {layer}::"))
                    .is_some_and(|names| words(names).any(|it| it == name))
            })
        };
        LAYERS.into_iter().find(|&layer| layer == name || passes_on(layer))
    };
    let names = source.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => words(list.split(';').next().unwrap()).take(usize::MAX),
        None => words(rest).take(1),
    });
    names.filter_map(module_of).collect()
}

#[test]
fn no_module_uses_one_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (lib, mut faults) = (std::fs::read_to_string(root.join("lib.rs")).unwrap(), Vec::new());
    for file in
        files_under(&root).iter().filter(|file| file.extension().is_some_and(|it| it == "rs"))
    {
        let name = file.strip_prefix(&root).unwrap().to_str().unwrap();
        if name == "lib.rs" || name.contains("tests") {
            continue;
        }
        let layer = name.split(['/', '.']).next().unwrap();
        let height = LAYERS
            .iter()
            .position(|&known| known == layer)
            .unwrap_or_else(|| panic!("{layer} is in no layer"));
        let text = std::fs::read_to_string(file).unwrap();
        // A file's own tests come last, and comments may link to anything.
        let code = text
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .split("#[test]")
            .next()
            .unwrap();
        let code: String =
            code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let above =
            imports(&code, &lib).into_iter().filter(|used| LAYERS[height + 1..].contains(used));
        let outside = OUTSIDE.into_iter().filter(|word| layer != "host" && code.contains(word));
        let is_unsafe = !["gl", "host"].contains(&layer) && code.contains("unsafe_code");
        faults.extend(
            above
                .chain(outside)
                .chain(is_unsafe.then_some("unsafe"))
                .map(|used| format!("{name} uses {used}")),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn an_import_is_seen_however_it_is_written() {
    let source =
        "use crate::{Settings, picture}; use crate::demos::{Scene}; let x = crate::Gpu::new();";
    let lib = "pub use gl::{Capabilities, Gpu};\npub use settings::{Request, Settings};";
    assert_eq!(imports(source, lib), ["demos", "gl", "picture", "settings"].into());
}
