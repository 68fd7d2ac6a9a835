//! What a program may add to the plain viewer, which has only the keys.

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::terminal::warn;
use super::viewer::{Event, OnEdit, Status};
use crate::playback::keys::Action;
use crate::playback::{Host, Viewport};
use crate::{Error, Gpu, Picture, Result, Settings, picture};

/// Where pictures go when no file is named.
pub const OUT_FOLDER: &str = "retro-gles-out";

/// The names to try for a new picture, in order: `stem.png`, `stem-2.png` and so on in [`OUT_FOLDER`].
pub fn fresh_names(stem: &str) -> impl Iterator<Item = PathBuf> {
    let later = (2_u64..).map(move |number| format!("{stem}-{number}.png"));
    [format!("{stem}.png")].into_iter().chain(later).map(|name| Path::new(OUT_FOLDER).join(name))
}

/// A program's additions to a [`Viewer`](super::Viewer). Each has a plain default.
pub trait Fittings {
    /// How scenes are found and files are read.
    fn host(&self) -> Host {
        Host { read: |name| fs::read(name), log: |line| warn(line), ..Host::default() }
    }

    /// Whether a window should leave room for [`Self::panel`].
    fn has_panel(&self) -> bool {
        false
    }

    /// Controls on the screen, if there are any and this GPU can draw them.
    fn panel(&self, _: &Gpu) -> Option<Box<dyn Panel>> {
        None
    }

    /// Whatever should watch over a scene, such as its files or its frames' time. It is dropped, and
    /// asked for again, when the scene's files or its emulation change.
    fn supervise(&self, _: &Gpu, _: &Settings, _: &OnEdit) -> Option<Box<dyn Any>> {
        None
    }

    /// Saves a PNG under the first of [`fresh_names`] that is free, and returns that.
    fn save(&self, stem: &str, picture: &Picture) -> Result<PathBuf> {
        let save = || {
            fs::create_dir_all(OUT_FOLDER)?;
            let name = fresh_names(stem).find(|name| !name.exists());
            let name = name.ok_or(io::ErrorKind::AlreadyExists)?;
            File::create_new(&name)?.write_all(&picture::encode_png(picture)).map(|()| name)
        };
        save().map_err(|cause| Error::about(format!("cannot write to {OUT_FOLDER}"), cause))
    }
}

/// No additions.
pub struct Plain;

impl Fittings for Plain {}

/// Controls that are drawn on the screen, over the picture or beside it.
pub trait Panel {
    /// Handles an event, and says whether it is the panel's alone.
    fn takes(&mut self, event: Event, viewport: Viewport) -> bool;

    /// When it next wants to be drawn, if nothing else happens.
    fn due(&self) -> Option<Instant>;

    /// Lays the controls out, if they may have changed, and returns what the user asked of them.
    fn lay_out(&mut self, viewport: Viewport, status: &Status) -> Result<Vec<Action>>;

    /// Draws them over what the screen holds.
    fn paint(&mut self, viewport: Viewport) -> Result<()>;
}
