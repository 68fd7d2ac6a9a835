//! Chooses the render scale for `auto`.
//!
//! Vsync hides how much time a frame has to spare, so the only way to find out whether a larger
//! scale keeps up is to try it. After each try that fails, the next waits four times as long.

use super::RenderScale;
use crate::settings::STEPS_PER_SECOND;

/// Each has about three quarters of the pixels of the one before.
const SCALES: [f64; 11] = [1.0, 0.875, 0.75, 0.65, 0.57, 0.5, 0.43, 0.375, 0.33, 0.29, 0.25];
/// Frames are judged in spells of at least this many seconds and frames.
const SPELL: (f64, u32) = (0.5, 3);
/// A spell keeps up if its frames take at most this many times the screen's interval.
const SLACK: f64 = 1.08;
/// Seconds of keeping up before the first try at a larger scale.
const FIRST_WAIT: f64 = 2.0;

pub struct Governor {
    mode: RenderScale,
    /// An index of [`SCALES`].
    level: usize,
    /// When this spell's first frame was drawn, and how many have followed.
    spell: Option<(f64, u32)>,
    /// Whether the next frame pays for building the scene, and so tells nothing.
    is_settling: bool,
    /// Whether this spell is the first at a larger scale.
    is_trying: bool,
    kept_up_for: f64,
    wait: f64,
}

impl Governor {
    pub fn new(mode: RenderScale) -> Self {
        Self {
            mode,
            level: 0,
            spell: None,
            is_settling: true,
            is_trying: false,
            kept_up_for: 0.0,
            wait: FIRST_WAIT,
        }
    }

    pub fn scale(&self) -> f64 {
        match self.mode {
            RenderScale::Fixed(scale) => scale,
            RenderScale::Auto => SCALES[self.level],
        }
    }

    /// Takes in that a frame is drawn at `now`, which is None for one that is not part of an
    /// animation, where `frame_rate` are wanted in a second. Returns whether the scale has changed.
    pub fn observe(&mut self, now: Option<f64>, frame_rate: f64) -> bool {
        let now = now
            .filter(|_| self.mode == RenderScale::Auto && !std::mem::take(&mut self.is_settling));
        let (Some(now), Some((began, frames))) = (now, self.spell) else {
            self.spell = now.map(|now| (now, 0));
            return false;
        };
        let (seconds, frames) = (now - began, frames + 1);
        if seconds < SPELL.0 || frames < SPELL.1 {
            self.spell = Some((began, frames));
            return false;
        }
        let lateness = seconds / f64::from(frames) * frame_rate.min(STEPS_PER_SECOND);
        let (level, was_trying) = (self.level, std::mem::take(&mut self.is_trying));
        self.kept_up_for = if lateness > SLACK { 0.0 } else { self.kept_up_for + seconds };
        if lateness > SLACK && was_trying {
            (self.level, self.wait) = (level + 1, 4.0 * self.wait);
        } else if lateness > SLACK {
            // A frame's time goes with its pixels, and so with the square of the scale.
            let enough = SCALES[level] / lateness.sqrt();
            self.level =
                SCALES.iter().position(|&scale| scale <= enough).unwrap_or(SCALES.len() - 1);
        } else if level > 0 && (was_trying || self.kept_up_for >= self.wait) {
            (self.level, self.is_trying) = (level - 1, true);
        }
        (self.spell, self.is_settling) = (Some((now, 0)), self.level != level);
        self.is_settling
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two minutes at 60 Hz on a GPU that needs `load` intervals for a frame at full scale. Returns
    /// the usual scale, how often it changed, and the share of frames that were late.
    fn play(mode: RenderScale, load: impl Fn(f64) -> f64) -> (f64, u32, f64) {
        let (mut governor, mut now, mut changes, mut scales, mut late) =
            (Governor::new(mode), 0.0, 0, Vec::new(), 0);
        while now < 120.0 {
            changes += u32::from(governor.observe(Some(now), 60.0));
            let intervals = (load(now) * governor.scale().powi(2)).ceil();
            scales.push(governor.scale());
            late += u32::from(intervals > 1.0);
            now += intervals / 60.0;
        }
        (scales[scales.len() * 9 / 10], changes, f64::from(late) / scales.len() as f64)
    }

    #[test]
    fn it_settles_on_the_largest_scale_that_keeps_up() {
        for (load, best) in [(0.9, 1.0), (1.2, 0.875), (3.0, 0.57), (8.0, 0.33)] {
            let (scale, changes, late) = play(RenderScale::Auto, |_| load);
            assert!(
                scale == best && changes <= 12 && late < 0.02,
                "{load}: {scale} {changes} {late}"
            );
        }
    }

    #[test]
    fn it_recovers_from_a_busy_spell_and_stops_at_a_quarter() {
        assert_eq!(play(RenderScale::Auto, |now| if now < 5.0 { 6.0 } else { 0.5 }).0, 1.0);
        assert_eq!(play(RenderScale::Auto, |_| 40.0).0, 0.25);
        assert_eq!(play(RenderScale::Fixed(0.8), |_| 40.0), (0.8, 0, 1.0));
    }
}
