//! What the program adds to the port's viewer: shader files, the panel, and a watch on both.

use std::any::Any;
use std::path::PathBuf;
use std::time::Duration;

use retro_gles::host::terminal::warn;
use retro_gles::host::{Fittings, OnEdit};
use retro_gles::playback::Host;
use retro_gles::{Gpu, Picture, Result, Settings};

use crate::host::files::{self, Output};
use crate::host::system;
use crate::host::watch::Watch;
use crate::tour::guard;

/// Finds shader files as well as the demos.
pub const HOST: Host = Host {
    read: |name| files::read(name),
    find: retro_gles_shader::find,
    log: |line| warn(line),
    date: || Some(system::local_date()),
};

#[derive(Default)]
pub struct Full {
    /// The longest that one frame may take, in place of the usual limit for a user's shader.
    pub timeout: Option<Duration>,
}

impl Fittings for Full {
    fn host(&self) -> Host {
        HOST
    }

    fn has_panel(&self) -> bool {
        cfg!(feature = "panel")
    }

    #[cfg(feature = "panel")]
    fn panel(&self, gpu: &Gpu) -> Option<Box<dyn retro_gles::host::Panel>> {
        let tell = |why| warn(format_args!("no panel, since {why}: the keys reach every control"));
        Some(Box::new(crate::panel::Egui::new(gpu).map_err(tell).ok()?))
    }

    fn supervise(&self, gpu: &Gpu, settings: &Settings, on_edit: &OnEdit) -> Option<Box<dyn Any>> {
        // Every scene that has files has a watchdog too.
        let watchdog = guard::watchdog(gpu, settings, self.timeout)?;
        let watch = settings.scene.source.as_ref().and_then(|source| {
            let (files, on_edit) = (source.files().iter().map(String::as_str), on_edit.clone());
            Watch::new(files, move || on_edit()).map_err(warn).ok()
        });
        Some(Box::new((watchdog, watch)))
    }

    fn save(&self, stem: &str, picture: &Picture) -> Result<PathBuf> {
        Output::save_fresh_png(stem, picture)
    }
}
