//! Tells when files are saved.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use retro_gles::{Error, Result};

/// Watches until it is dropped.
pub struct Watch {
    _watcher: RecommendedWatcher,
}

impl Watch {
    /// Calls `on_change`, from another thread, when one of `files` is written or replaced.
    pub fn new<'a>(
        files: impl Iterator<Item = &'a str>,
        on_change: impl Fn() + Send + 'static,
    ) -> Result<Self> {
        let paths: Vec<_> = files.flat_map(|name| places(Path::new(name))).collect();
        // An editor may rename a new file over the old one, and a build may make its folder anew. So
        // it is the folders that are watched, all the way up.
        let folders =
            paths.iter().flat_map(|path| path.ancestors().skip(1)).filter(|folder| folder.is_dir());
        let folders = BTreeSet::from_iter(folders.map(Path::to_owned));
        let own =
            BTreeSet::from_iter(paths.iter().filter_map(|path| path.parent()).map(Path::to_owned));
        let on_event = move |event: notify::Result<Event>| {
            let Ok(Event { kind, paths: changed, .. }) = event else { return };
            let is_new = kind.is_create() || matches!(kind, EventKind::Modify(ModifyKind::Name(_)));
            let matters = |changed: &PathBuf| {
                paths.iter().any(|path| {
                    if path == changed {
                        is_new || kind.is_modify()
                    } else {
                        is_new && path.starts_with(changed)
                    }
                })
            };
            if changed.iter().any(matters) {
                on_change();
            }
        };
        let start = || -> notify::Result<_> {
            let mut watcher = notify::recommended_watcher(on_event)?;
            for folder in &folders {
                // One further up may be closed to us.
                let watched = watcher.watch(folder, RecursiveMode::NonRecursive);
                if own.contains(folder) {
                    watched?;
                }
            }
            Ok(Self { _watcher: watcher })
        };
        start().map_err(|cause| Error::about("cannot watch for edits", cause))
    }
}

/// Where a file's name is and, if that is a link, where its contents are.
fn places(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let name = || {
        let file = std::path::absolute(file).ok()?;
        // Its folder may be gone for the moment.
        let Ok(folder) = file.parent()?.canonicalize() else { return Some(file) };
        Some(folder.join(file.file_name()?))
    };
    name().into_iter().chain(file.canonicalize())
}
