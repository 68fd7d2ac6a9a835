//! Going from one scene to another, by a key or on a tour.

use super::governor::Governor;
use super::{Host, Options, Playback};
use crate::demos::{self, Scene};
use crate::{Error, Request, Result, Settings};

/// Somewhere to go.
pub enum Stop {
    /// It takes over what it can of the present settings.
    Scene(&'static Scene),
    Listed(Box<Request>),
}

impl Playback {
    pub(super) fn go_among_scenes(&mut self, by: isize) -> Result<()> {
        let here = &self.settings().scene;
        if !self.options.playlist.is_empty() {
            return self.go_to_first(&tour(self.settings(), &self.options, by));
        }
        let siblings = demos::gallery().filter(|scene| scene.demo == here.demo);
        let stops = after(siblings.collect(), by, |scene| scene.name == here.name);
        self.go_to_first(&Vec::from_iter(stops.map(Stop::Scene)))
    }

    pub(super) fn go_among_demos(&mut self, by: isize) -> Result<()> {
        let firsts = demos::demos().map(|scenes| &scenes[0]).collect();
        let stops = after(firsts, by, |scene| scene.demo == self.settings().scene.demo);
        self.go_to_first(&Vec::from_iter(stops.map(Stop::Scene)))
    }

    pub(super) fn go_on_tour(&mut self) -> Result<()> {
        (self.paused, self.leaves_at) = (false, None);
        self.go_to_first(&tour(self.settings(), &self.options, 1))
    }

    fn go_to_first(&mut self, stops: &[Stop]) -> Result<()> {
        let (here, host) = (self.settings().clone(), self.host);
        first_good(stops, &here, host, |settings| self.go_to(settings)).map(drop)
    }

    pub(super) fn go_to(&mut self, settings: &Settings) -> Result<()> {
        let before =
            std::mem::replace(&mut self.governor, Governor::new(self.options.render_scale));
        self.apply(settings).inspect_err(|_| self.governor = before)?;
        (self.chosen, self.leaves_at) = (None, None);
        Ok(())
    }
}

/// The other stops of the playlist, or else all other scenes, in the direction `by` from `here`.
pub fn tour(here: &Settings, options: &Options, by: isize) -> Vec<Stop> {
    let here = &here.scene;
    if options.playlist.is_empty() {
        let scenes = after(demos::gallery().collect(), by, |scene| scene.id() == here.id());
        return scenes.map(Stop::Scene).collect();
    }
    let is_here = |it: &Request| {
        it.demo == here.demo && it.scene.as_ref().is_none_or(|name| *name == here.name)
    };
    // A key may have led away from the playlist. The tour then starts it again.
    let listed = match options.playlist.iter().any(is_here) {
        true => after(options.playlist.clone(), by, is_here).collect(),
        false => options.playlist.clone(),
    };
    listed.into_iter().map(|request| Stop::Listed(request.into())).collect()
}

/// The rest of a ring, from the one after that which `is_here`. Empty if none is.
fn after<T>(mut ring: Vec<T>, by: isize, is_here: impl Fn(&T) -> bool) -> impl Iterator<Item = T> {
    if by < 0 {
        ring.reverse();
    }
    match ring.iter().position(is_here) {
        Some(here) => ring.rotate_left(here),
        None => ring.clear(),
    }
    ring.into_iter().skip(1)
}

/// What `build` makes of the first of `stops` that can be read and drawn. The others are logged.
pub fn first_good<T>(
    stops: &[Stop],
    here: &Settings,
    host: Host,
    mut build: impl FnMut(&Settings) -> Result<T>,
) -> Result<Option<T>> {
    for stop in stops {
        let (name, settings) = match stop {
            Stop::Scene(scene) => (scene.id(), Ok(here.for_scene(scene))),
            Stop::Listed(request) => (request.demo.clone(), host.check(request)),
        };
        match settings.and_then(|settings| build(&settings)) {
            Ok(built) => return Ok(Some(built)),
            Err(Error::ContextLost) => return Err(Error::ContextLost),
            Err(error) => (host.log)(&format!("skipping {name}: {error}")),
        }
    }
    Ok(None)
}
