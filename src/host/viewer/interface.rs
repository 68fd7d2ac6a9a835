//! What passes between a viewer, its host and its panel.

use std::rc::Rc;
use std::sync::Arc;

use super::{Phase, Rotation};
use crate::PointerEvent;
use crate::host::fittings::{Fittings, Plain};
use crate::playback::keys::Key;
use crate::playback::{self, Playback, Viewport};

/// How a scene is shown in a window, or on a bare screen.
#[derive(Clone)]
pub struct ShowOptions {
    /// What every host has.
    pub playback: playback::Options,
    /// Whether a window fills its monitor.
    pub fullscreen: bool,
    /// Whether the on-screen controls are hidden.
    pub panel_hidden: bool,
    /// How the picture is turned. With none it is as the screen is mounted, where a host knows that.
    pub rotation: Option<Rotation>,
    /// Whether each scene's title and author are written on it.
    pub captions: bool,
    /// What the program adds.
    pub fittings: Rc<dyn Fittings>,
}

impl Default for ShowOptions {
    fn default() -> Self {
        let playback = playback::Options::default();
        Self {
            playback,
            fullscreen: false,
            panel_hidden: false,
            rotation: None,
            captions: false,
            fittings: Rc::new(Plain),
        }
    }
}

/// What a host tells its viewer. Positions are in the screen's pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A key was pressed, or repeats.
    Key(Key),
    /// Any key went down or up, by its code in JavaScript. It comes before that key's [`Self::Key`].
    Held {
        /// As in JavaScript: 65 for A.
        code: u8,
        /// Whether it went down, or up.
        is_down: bool,
    },
    /// The mouse did something.
    Pointer(PointerEvent),
    /// A finger did.
    Touch {
        /// Any number that is the same all through one touch.
        finger: u64,
        /// What it did.
        phase: Phase,
        /// Where.
        position: [f32; 2],
    },
    /// The screen has another size or scale.
    Resized(Viewport),
    /// One of the scene's files was saved.
    Edited,
}

/// Makes the host send [`Event::Edited`]. It is called on another thread.
pub type OnEdit = Arc<dyn Fn() + Send + Sync>;

/// What the panel shows.
pub struct Status<'a> {
    /// What is playing.
    pub playback: &'a Playback,
    /// How long a frame takes to draw.
    pub frame_seconds: f64,
    /// Whether nothing has happened since the last redraw, but that a scene has played on.
    pub only_plays: bool,
    /// In points, where the panel has the right of the screen to itself.
    pub beside: Option<f32>,
    /// Whether the user has hidden the controls.
    pub is_hidden: bool,
    /// Whether the list of keys is open.
    pub shows_help: bool,
    /// Whether the scene's shaders are.
    pub shows_listing: bool,
    /// Whether the scene's title and author are to be written on it.
    pub shows_caption: bool,
    /// What the last action had to say.
    pub notice: Option<&'a str>,
}
