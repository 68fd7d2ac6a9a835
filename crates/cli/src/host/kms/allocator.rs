//! The file of a DRM device that our buffers belong to. It is not the one that is the device's master,
//! so that the screen can be let go, by closing that one, while the scene lives on.

use std::cell::RefCell;
use std::collections::HashMap;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use drm::Device as _;
use retro_gles::Result;
use retro_gles::host::gbm::Device;

use super::card::Card;
use super::scanout::failure;

#[derive(Clone, Copy)]
pub struct Allocator {
    pub card: &'static Card,
    pub device: Device,
}

impl Allocator {
    /// The device must have a master, or this would become it. Since EGL never lets go of one, each
    /// device gets only one, however often its screen comes and goes.
    pub fn of(path: &Path) -> Result<Self> {
        thread_local!(static MADE: RefCell<HashMap<PathBuf, Allocator>> = RefCell::default());
        MADE.with_borrow_mut(|made| {
            // The firmware's device may have given its name to the real one since.
            if let Some(&known) = made.get(path).filter(|it| it.card.get_driver().is_ok()) {
                return Ok(known);
            }
            let card: &'static Card = Box::leak(Card::open(path).map_err(failure)?.into());
            let allocator = Self { card, device: Device::new(card.as_fd())? };
            made.insert(path.into(), allocator);
            Ok(allocator)
        })
    }
}
