//! What takes the panel's place in a build without it.

use std::time::Instant;

use super::{Action, Event, Status};
use crate::Gpu;
use crate::playback::Viewport;

/// There is never one.
pub enum Panel {}

impl Panel {
    pub fn check(gpu: &Gpu) -> Result<(), String> {
        Self::new(gpu).map(drop)
    }

    pub fn new(_: &Gpu) -> Result<Self, String> {
        Err("this build lacks the feature `panel`".into())
    }

    pub fn takes(&mut self, _: Event, _: Viewport) -> bool {
        match *self {}
    }

    pub fn due(&self) -> Option<Instant> {
        match *self {}
    }

    pub fn lay_out(&mut self, _: Viewport, _: &Status) -> crate::Result<Vec<Action>> {
        match *self {}
    }

    pub fn paint(&mut self, _: Viewport) -> crate::Result<()> {
        match *self {}
    }
}
