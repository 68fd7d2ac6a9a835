//! So many steps a second, whatever the screen's refresh rate.

/// When an animation's next step is due. All times are seconds on the host's clock.
#[derive(Default)]
pub struct Pace {
    due: f64,
}

impl Pace {
    pub fn due(&self) -> f64 {
        self.due
    }

    /// How many steps to take at `now`. A screen slower than the steps gets several a frame. A
    /// slow device gets no more than that: it slows down, and does not catch up.
    pub fn steps(&mut self, now: f64, steps_a_second: f64, refresh_rate: f64) -> u32 {
        let interval = steps_a_second.recip();
        // After a change of speed, a slow step's wait is not sat out.
        self.due = self.due.min(now + interval);
        // 59.94 Hz counts as 60.
        let most = (steps_a_second / refresh_rate - 0.02).ceil().max(1.0);
        let steps = ((now - self.due) / interval + 1.0).floor().clamp(0.0, most);
        self.due = (self.due + steps * interval).max(now - interval);
        steps as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps_in_ten_seconds(frames_a_second: u32, refresh_rate: f64) -> u32 {
        let mut pace = Pace::default();
        let times =
            (0..10 * frames_a_second).map(|frame| f64::from(frame) / f64::from(frames_a_second));
        times.map(|now| pace.steps(now, 60.0, refresh_rate)).sum()
    }

    #[test]
    fn every_refresh_rate_gets_sixty_steps_a_second() {
        for rate in [24, 30, 50, 60, 75, 144, 240] {
            assert!(steps_in_ten_seconds(rate, rate.into()).abs_diff(600) <= 3, "{rate} Hz");
        }
    }

    #[test]
    fn a_slow_device_does_not_catch_up() {
        assert_eq!(steps_in_ten_seconds(7, 60.0), 70);
    }
}
