//! Going from one scene to another, by a key or on a tour.

use super::governor::Governor;
use super::{Host, Playback, Playlist, Stop};
use crate::demos::{self, Scene};
use crate::{Error, Result, Settings};

/// Some of the demos' scenes. Each takes over what it can of the present settings.
pub struct Scenes {
    ring: Vec<&'static Scene>,
    /// Where the present scene is in the ring, if it is in it.
    here: Option<usize>,
    settings: Settings,
    host: Host,
}

impl Scenes {
    /// Every scene, in the gallery's order.
    pub fn all(settings: &Settings, host: Host) -> Self {
        Self::new(demos::gallery(), |scene| scene.id() == settings.scene.id(), settings, host)
    }

    fn new(
        ring: impl Iterator<Item = &'static Scene>,
        is_here: impl Fn(&Scene) -> bool,
        settings: &Settings,
        host: Host,
    ) -> Self {
        let ring = Vec::from_iter(ring);
        let here = ring.iter().position(|scene| is_here(scene));
        Self { ring, here, settings: settings.clone(), host }
    }
}

impl Playlist for Scenes {
    fn advance(&self, by: isize, go: &mut dyn FnMut(&Stop) -> Result<()>) -> Result<()> {
        let mut others = match self.here {
            Some(here) => [&self.ring[here + 1..], &self.ring[..here]].concat(),
            None => Vec::new(),
        };
        if by < 0 {
            others.reverse();
        }
        let present = (by == 0).then(|| self.settings.clone());
        let mut outcome = Ok(());
        for settings in
            present.into_iter().chain(others.iter().map(|it| self.settings.for_scene(it)))
        {
            let name = settings.scene.id();
            match go(&Stop::plain(settings)) {
                ended @ (Ok(()) | Err(Error::ContextLost)) => return ended,
                Err(error) => {
                    (self.host.log)(&format!("skipping {name}: {error}"));
                    outcome = outcome.and(Err(error));
                }
            }
        }
        if by == 0 { outcome } else { Ok(()) }
    }
}

impl Playback {
    pub(super) fn go_among_scenes(&mut self, by: isize) -> Result<()> {
        if let Some(playlist) = self.options.playlist.clone() {
            return self.follow(&*playlist, by);
        }
        let here = self.settings();
        let siblings = demos::gallery().filter(|scene| scene.demo == here.scene.demo);
        self.follow(&Scenes::new(siblings, |it| it.name == here.scene.name, here, self.host), by)
    }

    pub(super) fn go_among_demos(&mut self, by: isize) -> Result<()> {
        let (firsts, here) = (demos::demos().map(|scenes| &scenes[0]), self.settings());
        self.follow(&Scenes::new(firsts, |it| it.demo == here.scene.demo, here, self.host), by)
    }

    pub(super) fn go_on_tour(&mut self) -> Result<()> {
        (self.paused, self.leaves_at) = (false, None);
        match self.options.playlist.clone() {
            Some(playlist) => self.follow(&*playlist, 1),
            None => self.follow(&Scenes::all(self.settings(), self.host), 1),
        }
    }

    fn follow(&mut self, playlist: &dyn Playlist, by: isize) -> Result<()> {
        playlist.advance(by, &mut |stop| self.start(stop))
    }

    /// Goes to `stop`, at its first frame. After an error nothing has changed.
    pub(super) fn start(&mut self, stop: &Stop) -> Result<()> {
        let governor = Governor::new(stop.render_scale.unwrap_or(self.options.render_scale));
        let (fitted, magnification) = super::fit::fitted(
            &self.gpu,
            &stop.settings,
            self.viewport,
            &self.options,
            governor.scale(),
        );
        self.player.restart(&fitted)?;
        (self.governor, self.magnification) = (governor, magnification);
        (self.chosen, self.turn, self.leaves_at) = (None, stop.seconds.or(self.options.tour), None);
        Ok(())
    }
}
