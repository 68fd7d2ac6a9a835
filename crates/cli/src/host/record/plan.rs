//! Which frames a film keeps, and how fast it plays them.

use retro_gles::settings::within;
use retro_gles::{Error, Result, Settings};

/// Viewers take a GIF's delay of 0 or 1 hundredths of a second for 10.
const FASTEST_GIF: f64 = 50.0;

/// The frames of a film.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    frames: u32,
    skip: u32,
    every: u32,
    /// Frames a second of the film.
    rate: f64,
}

impl Plan {
    /// Of the settings' frames, leaves out the first `skip` and then keeps one in `every`. The
    /// film plays at the scene's own speed.
    pub fn new(settings: &Settings, skip: u32, every: u32) -> Result<Self> {
        let (frames, every) = (settings.frames, within("every", every, 1..=u32::MAX)?);
        if skip >= frames {
            return Err(Error::Input(format!(
                "--skip {skip} leaves none of {frames} frames: --frames counts the skipped ones too"
            )));
        }
        let rate = settings.fps / f64::from(every);
        within("the film's rate, --fps over --every,", rate, 0.002..=10_000.0)?;
        Ok(Self { frames, skip, every, rate })
    }

    /// How many frames the film has.
    pub fn count(&self) -> u32 {
        (self.frames - self.skip).div_ceil(self.every)
    }

    pub(super) fn indices(&self) -> impl Iterator<Item = u32> {
        (self.skip..self.frames).step_by(self.every as usize)
    }

    /// The rate as frames and the seconds that they take: the nearest fraction that APNG can hold.
    pub(super) fn fraction(&self) -> (u16, u16) {
        let error = |&(frames, seconds): &(u16, u16)| {
            (f64::from(frames) / f64::from(seconds) - self.rate).abs()
        };
        let fractions = (1..=u16::MAX)
            .map(|seconds| (((self.rate * f64::from(seconds)).round() as u16).max(1), seconds));
        fractions.min_by(|one, other| error(one).total_cmp(&error(other))).expect("there are some")
    }

    pub(super) fn is_too_fast_for_gif(&self) -> bool {
        self.rate > FASTEST_GIF
    }

    /// In hundredths of a second. Rounding each frame's start keeps the errors from adding up.
    pub(super) fn gif_delay(&self, number: u32) -> u16 {
        let start = |number: f64| (100.0 * number / self.rate.min(FASTEST_GIF)).round();
        (start(f64::from(number) + 1.0) - start(number.into())) as u16
    }
}
