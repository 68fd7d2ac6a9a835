//! Tells when files are saved.

use std::path::{Path, PathBuf};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::{Error, Result};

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
        // An editor may rename a new file over the old one, so it is the folders that are watched.
        let folders =
            Vec::from_iter(paths.iter().filter_map(|path| path.parent()).map(Path::to_owned));
        let on_event = move |event: notify::Result<Event>| {
            let matters = |event: Event| {
                (event.kind.is_create() || event.kind.is_modify())
                    && event.paths.iter().any(|path| paths.contains(path))
            };
            if event.is_ok_and(matters) {
                on_change();
            }
        };
        let start = || -> notify::Result<_> {
            let mut watcher = notify::recommended_watcher(on_event)?;
            for folder in &folders {
                watcher.watch(folder, RecursiveMode::NonRecursive)?;
            }
            Ok(Self { _watcher: watcher })
        };
        start().map_err(|cause| Error::about("cannot watch for edits", cause))
    }
}

/// Where a file's name is and, if that is a link, where its contents are.
fn places(file: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let name = || {
        let folder = std::path::absolute(file).ok()?.parent()?.canonicalize().ok()?;
        Some(folder.join(file.file_name()?))
    };
    name().into_iter().chain(file.canonicalize())
}
