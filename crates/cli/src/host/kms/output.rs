//! One screen in one mode, with a context that draws to it.

use std::cmp::Reverse;

use drm::control::connector::State;
use retro_gles::host::terminal::warn;
use retro_gles::{Error, Result, Size};

use super::allocator::Allocator;
use super::card::{self, Socket};
use super::scanout::{Scanout, busy};
use super::swap_chain::SwapChain;
use crate::host::video_mode::{Choice, Miss, VideoMode};

/// Why there is no output.
pub enum Absence {
    /// A screen may yet be plugged in, or another program may let go of it.
    ForNow(Error),
    ForGood(Error),
}

impl From<Error> for Absence {
    fn from(error: Error) -> Self {
        Self::ForGood(error)
    }
}

pub struct Output {
    /// None while another console is in front. It comes first, so that the console's picture is back
    /// before our buffers go.
    scanout: Option<Scanout>,
    pub chain: SwapChain,
    pub socket: Socket,
    /// Its index among the socket's.
    mode: usize,
    /// Of the card's connectors, as the output was chosen.
    states: Vec<Option<State>>,
}

impl Output {
    /// Nothing shows there until the first frame.
    pub fn open(choice: &Choice) -> Result<Self, Absence> {
        let mut sockets = card::sockets()?;
        if sockets.is_empty() {
            let why = "no device in /dev/dri can drive one. On a Raspberry Pi, config.txt needs dtoverlay=vc4-kms-v3d";
            return Err(Absence::ForNow(Error::Driver(format!("there is no screen: {why}"))));
        }
        let described = Vec::from_iter(sockets.iter().map(|socket| socket.described.clone()));
        let has_screen = described.iter().any(|connector| !connector.modes.is_empty());
        let (socket, mode) = choice.among(&described).map_err(|miss| match miss {
            Miss::NoScreen(why) if has_screen => Absence::ForNow(Error::Input(why)),
            Miss::NoScreen(why) => Absence::ForNow(Error::Driver(why)),
            Miss::NoMode(why) => Absence::ForGood(Error::Input(why)),
        })?;
        Self::on(sockets.swap_remove(socket), mode)
    }

    fn on(socket: Socket, mode: usize) -> Result<Self, Absence> {
        let scanout = Scanout::new(&socket, socket.modes[mode])?;
        let allocator = Allocator::of(&socket.path)?;
        if !scanout.admit(allocator.card) {
            return Err(Absence::ForNow(busy()));
        }
        let VideoMode { size, .. } = socket.described.modes[mode];
        let rate = card::refresh_rate(&socket.modes[mode]);
        warn(format_args!("showing on {}, at {size}@{rate:.0}", socket.described.name));
        let states = scanout.card.states();
        match SwapChain::new(allocator, size, scanout.formats().as_deref()) {
            Ok(chain) => Ok(Self { scanout: Some(scanout), chain, socket, mode, states }),
            Err(Error::OutOfMemory) => {
                drop(scanout);
                Self::below(socket, mode)
            }
            Err(error) => Err(error.into()),
        }
    }

    /// The same screen in a smaller mode, once memory has run out in this one.
    pub fn shrunk(self) -> Result<Self, Absence> {
        let Self { scanout, chain, socket, mode, .. } = self;
        drop((scanout, chain));
        Self::below(socket, mode)
    }

    fn below(socket: Socket, mode: usize) -> Result<Self, Absence> {
        let size = socket.described.modes[mode].size;
        let Some(smaller) = smaller(&socket.described.modes, size) else {
            let cure =
                "try --render-scale, or give the GPU more with cma= on the kernel's command line";
            return Err(
                Error::Driver(format!("there is too little memory for {size}: {cure}")).into()
            );
        };
        warn(format_args!("there is too little memory for {size}, so a smaller mode is tried"));
        Self::on(socket, smaller)
    }

    pub fn refresh_rate(&self) -> f64 {
        card::refresh_rate(&self.socket.modes[self.mode])
    }

    /// Whether a screen has been plugged in or pulled out.
    pub fn has_changed(&self) -> bool {
        self.scanout.as_ref().is_some_and(|scanout| scanout.card.states() != self.states)
    }

    /// Whether frames reach the screen.
    pub fn is_held(&self) -> bool {
        self.scanout.is_some()
    }

    /// Shows what the screen showed before, and lets another program have the device.
    pub fn give_back(&mut self) {
        self.scanout = None;
    }

    /// Does nothing while another program still has the device.
    pub fn take_again(&mut self) {
        let scanout = Scanout::new(&self.socket, self.socket.modes[self.mode]).ok();
        self.scanout = scanout
            .filter(|it| Allocator::of(&self.socket.path).is_ok_and(|other| it.admit(other.card)));
    }

    /// Shows what has been drawn. Returns how many refreshes it came too late for.
    pub fn swap(&mut self) -> Result<u32> {
        let Some(scanout) = &mut self.scanout else { return Ok(0) };
        self.chain.swap(scanout).map(|()| scanout.take_missed_flips())
    }
}

/// The index of a mode to try when there is too little memory for `present`: the largest with about
/// half of its pixels or fewer, and of the same shape if there is one.
fn smaller(modes: &[VideoMode], present: Size) -> Option<usize> {
    let fitting =
        modes.iter().enumerate().filter(|(_, it)| 10 * it.size.area() <= 6 * present.area());
    let rank = |mode: &VideoMode| {
        ((mode.size.aspect() / present.aspect() - 1.0).abs() > 0.02, Reverse(mode.size.area()))
    };
    fitting.min_by_key(|(_, mode)| rank(mode)).map(|(index, _)| index)
}

#[test]
fn a_smaller_mode_keeps_the_shape_where_it_can() {
    let modes = ["3840x2160", "3200x1800", "2048x1536", "1920x1080", "1920x1080@50", "640x480"];
    let modes = modes.map(|mode| mode.parse::<VideoMode>().unwrap());
    assert_eq!([0, 3, 5].map(|at| smaller(&modes, modes[at].size)), [Some(3), Some(5), None]);
}
