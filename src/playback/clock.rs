//! The time that passes for a scene that follows the clock.

use crate::demos::{Date, Tick};
use crate::settings::STEPS_PER_SECOND;

/// A browser's clock may be too coarse to tell two frames apart, and shaders divide by their gap.
const LEAST_DELTA: f64 = 1e-4;
/// The frame rate is counted over this many seconds, so that it is steady enough to read.
const RATE_SPELL: f64 = 0.5;

/// Shares out the host's time among a scene's steps.
pub struct Clock {
    /// When the last steps were taken. None if the time since then does not count.
    last: Option<f64>,
    /// The seconds and the steps since the rate was last counted.
    spell: (f64, u32),
    rate: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { last: None, spell: (0.0, 0), rate: STEPS_PER_SECOND }
    }
}

impl Clock {
    /// The time until the next steps does not count. Each of those takes a fixed step's time.
    pub fn hold(&mut self) {
        self.last = None;
    }

    /// Whether no time has passed since the last steps, as far as the host's clock can tell.
    pub fn stands_at(&self, now: f64) -> bool {
        self.last == Some(now)
    }

    /// The tick for each of `steps` that are taken together at `now`.
    pub fn tick(&mut self, now: f64, steps: u32, speed: f64, date: Option<Date>) -> Tick {
        let Some(last) = self.last.replace(now) else { return self.fixed_tick(date) };
        let seconds = (now - last) * speed;
        self.spell = (self.spell.0 + seconds, self.spell.1 + steps);
        if self.spell.0 >= RATE_SPELL {
            let (seconds, steps) = std::mem::take(&mut self.spell);
            self.rate = f64::from(steps) / seconds;
        }
        Tick { delta: (seconds / f64::from(steps)).max(LEAST_DELTA), rate: self.rate, date }
    }

    /// For a step that has none before it to measure from.
    pub fn fixed_tick(&self, date: Option<Date>) -> Tick {
        Tick { delta: STEPS_PER_SECOND.recip(), rate: self.rate, date }
    }
}
