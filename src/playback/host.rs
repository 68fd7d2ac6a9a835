//! What a playback cannot do by itself, since it knows of no files and no terminal.

use crate::demos::{Date, Scene};
use crate::parameter::{ReadFile, no_files};
use crate::{Request, Result, Settings};

/// What a host lends a [`Playback`](super::Playback).
#[derive(Clone, Copy)]
pub struct Host {
    /// Reads a file that a parameter or the playlist names.
    pub read: fn(&str) -> std::io::Result<Vec<u8>>,
    /// Finds the scene that a request names, among all that the program can play.
    pub find: fn(&Request, ReadFile) -> Result<Scene>,
    /// Takes a remark for the user, such as that a scene was skipped.
    pub log: fn(&str),
    /// The local date and time. With none, a shader gets the date that it has in a film.
    pub date: fn() -> Option<Date>,
}

impl Default for Host {
    /// It has only the six demos, has no files and no calendar, and keeps no log.
    fn default() -> Self {
        Self {
            read: no_files,
            find: |request, _| request.demo_scene().cloned(),
            log: |_| {},
            date: || None,
        }
    }
}

impl Host {
    /// Checks a request for any scene that it can find, and logs what that scene's source remarks.
    pub fn check(&self, request: &Request) -> Result<Settings> {
        self.check_for(request, &(self.find)(request, &self.read)?)
    }

    /// The same, where the scene has been found.
    pub fn check_for(&self, request: &Request, scene: &Scene) -> Result<Settings> {
        let settings = request.check_for(scene, &self.read)?;
        if let Some(source) = &settings.scene.source {
            let remarks = source.remarks(&settings.values, &|name| request.set.contains_key(name));
            remarks.iter().for_each(|remark| (self.log)(remark));
        }
        Ok(settings)
    }
}
