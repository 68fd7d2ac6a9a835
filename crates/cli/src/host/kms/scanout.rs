//! Putting framebuffers on the screen, and giving the screen back.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use drm::control::{Device, Event, Mode, PageFlipFlags, connector, crtc, framebuffer};
use drm::{ClientCapability, Device as _};
use retro_gles::{Error, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::card::{self, Card, Socket};
use crate::host::exit::Chore;

/// A flip that takes this long will never come.
const FLIP_LIMIT: Timespec = Timespec { tv_sec: 10, tv_nsec: 0 };

/// The device is ours for as long as this lives. It is taken by opening it and let go by closing it,
/// since before Linux 5.8 only root may do either in any other way.
pub struct Scanout {
    pub card: Arc<Card>,
    mode: Mode,
    connector: connector::Handle,
    before: Arc<Before>,
    /// Whether the screen is in our mode, and shows one of our framebuffers.
    is_ours: bool,
    is_flipping: bool,
    /// When the last flip took place.
    flipped_at: Option<Duration>,
    missed_flips: u32,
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
    }
}

impl Scanout {
    /// Whether another program has the device shows only at [`Self::admit`].
    pub fn new(socket: &Socket, mode: Mode) -> Result<Self> {
        let card = Arc::new(Card::open(&socket.path).map_err(failure)?);
        let info = card.get_connector(socket.handle, false).map_err(failure)?;
        let resources = card.resource_handles().map_err(failure)?;
        let crtc_of = |connector: &connector::Info| card.crtc_of(connector);
        let encoders = info.encoders().iter().filter_map(|&encoder| card.get_encoder(encoder).ok());
        let possible =
            encoders.flat_map(|encoder| resources.filter_crtcs(encoder.possible_crtcs()));
        let crtcs =
            crtc_of(&info).into_iter().chain(possible).filter_map(|crtc| card.get_crtc(crtc).ok());
        // Its own if it has one, and else one that drives no other screen.
        let crtc =
            crtcs.min_by_key(|crtc| Some(crtc.handle()) != crtc_of(&info) && crtc.mode().is_some());
        let crtc =
            crtc.ok_or(Error::Driver(format!("no CRTC can drive {}", socket.described.name)))?;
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

    /// Lets `other`, a second file of the device, use the GPU. Returns false if another program is
    /// the device's master, which alone may do that.
    #[allow(deprecated, reason = "old kernels give an unauthenticated file no buffers")]
    pub fn admit(&self, other: &Card) -> bool {
        let admitted =
            other.generate_auth_token().and_then(|it| self.card.authenticate_auth_token(it));
        !admitted.is_err_and(|error| error.kind() == io::ErrorKind::PermissionDenied)
    }

    /// The formats that the screen's main plane takes. None if the kernel does not tell.
    pub fn formats(&self) -> Option<Vec<u32>> {
        let (card, crtc) = (&self.card, self.before.crtc.handle());
        card.set_client_capability(ClientCapability::UniversalPlanes, true).ok()?;
        let resources = card.resource_handles().ok()?;
        let planes =
            card.plane_handles().ok()?.into_iter().filter_map(|it| card.get_plane(it).ok());
        let mut planes =
            planes.filter(|it| resources.filter_crtcs(it.possible_crtcs()).contains(&crtc));
        let main =
            planes.find(|it| card.property(it.handle(), "type").as_deref() == Some("Primary"));
        Some(main?.formats().to_vec())
    }

    /// How many refreshes have repeated a frame since the last call.
    pub fn take_missed_flips(&mut self) -> u32 {
        std::mem::take(&mut self.missed_flips)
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
                Err(Errno::INTR) => continue,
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
}

impl Drop for Scanout {
    fn drop(&mut self) {
        self.wait().ok();
        self.before.restore();
    }
}

pub fn busy() -> Error {
    let cure = "stop it, switch to a text console (Ctrl-Alt-F3), or run this inside the desktop";
    Error::Driver(format!("the screen is busy: a desktop or another program has it; {cure}"))
}

pub fn failure(cause: io::Error) -> Error {
    match Errno::from_io_error(&cause) {
        Some(Errno::ACCESS | Errno::PERM) => busy(),
        // The second is what a controller says that lacks the bandwidth.
        Some(Errno::NOMEM | Errno::NOSPC) => Error::OutOfMemory,
        _ => Error::Driver(format!("the screen refused a frame: {cause}")),
    }
}
