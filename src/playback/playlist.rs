//! What a tour goes through, where that is not just the demos' scenes.

use super::RenderScale;
use crate::{Result, Settings};

/// One scene of a playlist.
#[derive(Clone)]
pub struct Stop {
    /// What to show.
    pub settings: Settings,
    /// For how long, in place of [`Options::tour`](super::Options::tour).
    pub seconds: Option<f64>,
    /// In place of [`Options::render_scale`](super::Options::render_scale).
    pub render_scale: Option<RenderScale>,
}

impl Stop {
    /// With the playback's own seconds and render scale.
    pub fn plain(settings: Settings) -> Self {
        Self { settings, seconds: None, render_scale: None }
    }
}

/// A ring of stops that knows which is the present one. It may change while it is played.
pub trait Playlist {
    /// Offers `go` the stops after (1) or before (-1) the present one, until it takes one. With 0 it
    /// offers the present one first, and fails if none is taken. It ends at once on a lost context.
    fn advance(&self, by: isize, go: &mut dyn FnMut(&Stop) -> Result<()>) -> Result<()>;
}
