//! Putting framebuffers on the screen, and giving the screen back.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use drm::Device as _;
use drm::control::{Device, Event, Mode, PageFlipFlags, connector, crtc, framebuffer};
use retro_gles::{Error, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::card::{self, Card, Socket};
use crate::host::exit::Chore;

/// A flip that takes this long will never come.
const FLIP_LIMIT: Timespec = Timespec { tv_sec: 10, tv_nsec: 0 };

pub struct Scanout {
    pub card: Arc<Card>,
    pub mode: Mode,
    connector: connector::Handle,
    before: Arc<Before>,
    /// Whether the screen is in our mode, and shows one of our framebuffers.
    is_ours: bool,
    is_flipping: bool,
    /// When the last flip took place.
    flipped_at: Option<Duration>,
    pub missed_flips: u32,
    _chore: Chore,
}

/// What the screen showed before.
struct Before {
    card: Arc<Card>,
    crtc: crtc::Info,
    connectors: Vec<connector::Handle>,
}

impl Before {
    /// Does nothing unless we are the device's master.
    fn restore(&self) {
        let Self { card, crtc, connectors } = self;
        card.set_crtc(crtc.handle(), crtc.framebuffer(), crtc.position(), connectors, crtc.mode())
            .ok();
        card.release_master_lock().ok();
    }
}

impl Scanout {
    pub fn new(Socket { card, info, described, .. }: Socket, mode: Mode) -> Result<Self> {
        // Without privileges this can fail although we are the master. Setting the mode then tells.
        if card
            .acquire_master_lock()
            .is_err_and(|error| error.kind() == io::ErrorKind::ResourceBusy)
        {
            return Err(busy());
        }
        let resources = card.resource_handles().map_err(failure)?;
        let crtc_of = |connector: &connector::Info| {
            card.get_encoder(connector.current_encoder()?).ok()?.crtc()
        };
        let encoders = info.encoders().iter().filter_map(|&encoder| card.get_encoder(encoder).ok());
        let possible =
            encoders.flat_map(|encoder| resources.filter_crtcs(encoder.possible_crtcs()));
        let crtcs =
            crtc_of(&info).into_iter().chain(possible).filter_map(|crtc| card.get_crtc(crtc).ok());
        // Its own if it has one, and else one that drives no other screen.
        let crtc =
            crtcs.min_by_key(|crtc| Some(crtc.handle()) != crtc_of(&info) && crtc.mode().is_some());
        let crtc = crtc.ok_or(Error::Driver(format!("no CRTC can drive {}", described.name)))?;
        let is_driven = |&handle: &_| {
            card.get_connector(handle, false).is_ok_and(|it| crtc_of(&it) == Some(crtc.handle()))
        };
        let connectors = resources.connectors.iter().copied().filter(is_driven).collect();

        let before = Arc::new(Before { card: card.clone(), crtc, connectors });
        let at_exit = before.clone();
        Ok(Self {
            card,
            mode,
            connector: info.handle(),
            before,
            is_ours: false,
            is_flipping: false,
            flipped_at: None,
            missed_flips: 0,
            _chore: Chore::new(move || at_exit.restore()),
        })
    }

    /// Shows `framebuffer` from the next refresh on. The flip before must have been waited for.
    pub fn flip_to(&mut self, framebuffer: framebuffer::Handle) -> Result<()> {
        let crtc = self.before.crtc.handle();
        if self.is_ours {
            self.card.page_flip(crtc, framebuffer, PageFlipFlags::EVENT, None).map_err(failure)?;
            self.is_flipping = true;
        } else {
            self.card
                .set_crtc(crtc, Some(framebuffer), (0, 0), &[self.connector], Some(self.mode))
                .map_err(failure)?;
            self.is_ours = true;
        }
        Ok(())
    }

    /// Waits until the last framebuffer is on the screen, and the one before is free.
    pub fn wait(&mut self) -> Result<()> {
        while self.is_flipping {
            match poll(&mut [PollFd::new(&*self.card, PollFlags::IN)], Some(&FLIP_LIMIT)) {
                Ok(0) => return Err(Error::Driver("the screen has stopped taking frames".into())),
                Err(rustix::io::Errno::INTR) => continue,
                polled => polled.map_err(|error| failure(error.into()))?,
            };
            for event in self.card.receive_events().map_err(failure)? {
                let Event::PageFlip(flip) = event else { continue };
                // By the clock, since not every driver counts refreshes.
                let gap = self
                    .flipped_at
                    .replace(flip.duration)
                    .map(|last| flip.duration.saturating_sub(last));
                let refreshes =
                    gap.unwrap_or_default().as_secs_f64() * card::refresh_rate(&self.mode);
                self.missed_flips += (refreshes.round() as u32).saturating_sub(1);
                self.is_flipping = false;
            }
        }
        Ok(())
    }

    /// Shows what the screen showed before, and lets another program have the device.
    pub fn give_back(&mut self) {
        self.wait().ok();
        self.before.restore();
        (self.is_ours, self.is_flipping, self.flipped_at) = (false, false, None);
    }

    /// Fails while another program still has the device.
    pub fn take_again(&self) -> io::Result<()> {
        self.card.acquire_master_lock()
    }
}

impl Drop for Scanout {
    fn drop(&mut self) {
        self.give_back();
    }
}

fn busy() -> Error {
    let cure = "stop it, switch to a text console (Ctrl-Alt-F3), or run this inside the desktop";
    Error::Driver(format!("the screen is busy: a desktop or another program has it; {cure}"))
}

pub fn failure(cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::PermissionDenied => busy(),
        _ => Error::Driver(format!("the screen refused a frame: {cause}")),
    }
}
