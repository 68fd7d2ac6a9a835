//! Frame times and sensors over a soak, in a fixed amount of memory.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// When there are this many samples, each two become one.
const MOST_SAMPLES: usize = 240;
const FIRST_SPAN_SECONDS: f64 = 0.25;
/// Less than these shares is taken for noise.
const SLOWER: f64 = 0.1;
const CLOCK_FALL: f64 = 0.05;
/// Growth from one quarter of a run to the next that is taken for a leak, if it goes on.
const LEAKED_MEBIBYTES: f64 = 4.0;
const LEAKED_FILES: f64 = 2.0;

/// What a sensor measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Quantity {
    /// A temperature, in °C.
    Celsius,
    /// A clock, in MHz.
    Megahertz,
    /// How hard the kernel or the firmware is holding a part back. 0 is not at all.
    Throttle,
    /// Memory that the process holds.
    Mebibytes,
    /// A count of open files.
    Files,
}

impl Quantity {
    /// What follows a reading.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Celsius => "°C",
            Self::Megahertz => "MHz",
            Self::Throttle => "(throttle level)",
            Self::Mebibytes => "MiB",
            Self::Files => "files",
        }
    }
}

/// Something that the kernel offers a reading of.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Sensor {
    /// Its kind.
    pub quantity: Quantity,
    /// The kernel's name for it.
    pub name: String,
}

/// A stretch of the soak.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// When it ended.
    pub seconds: f64,
    /// How many frames it had.
    pub frames: u64,
    /// Their mean time.
    pub frame_ms: f64,
    /// The longest one's.
    pub slowest_ms: f64,
    /// One for each of the history's sensors.
    pub readings: Vec<Option<f64>>,
}

/// Stretches of equal length, from the start.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// Those that gave a reading at the start.
    pub sensors: Vec<Sensor>,
    /// The stretches that are over.
    pub samples: Vec<Sample>,
    #[serde(skip)]
    open: Sample,
    #[serde(skip)]
    halvings: i32,
}

impl Sample {
    fn joined(&self, later: &Self) -> Self {
        let frames = self.frames + later.frames;
        let total = self.frame_ms * self.frames as f64 + later.frame_ms * later.frames as f64;
        let mean = |(&one, &other): (&Option<f64>, &Option<f64>)| {
            one.zip(other).map(|(one, other)| one.midpoint(other)).or(one).or(other)
        };
        Self {
            seconds: later.seconds,
            frames,
            frame_ms: total / frames as f64,
            slowest_ms: self.slowest_ms.max(later.slowest_ms),
            readings: self.readings.iter().zip(&later.readings).map(mean).collect(),
        }
    }
}

impl History {
    /// Takes in a frame that ended at `seconds`, and tells whether that ended a stretch.
    pub(super) fn add(
        &mut self,
        seconds: f64,
        frame_seconds: f64,
        read: impl FnOnce() -> BTreeMap<Sensor, f64>,
    ) -> bool {
        let frame_ms = 1000.0 * frame_seconds;
        let frame =
            Sample { seconds, frames: 1, frame_ms, slowest_ms: frame_ms, readings: Vec::new() };
        self.open = self.open.joined(&frame);
        let span = FIRST_SPAN_SECONDS * 2.0_f64.powi(self.halvings);
        if self.samples.last().is_some_and(|last| seconds < last.seconds + span) {
            return false;
        }
        let readings = read();
        if self.samples.is_empty() {
            self.sensors = readings.keys().cloned().collect();
        }
        let readings = self.sensors.iter().map(|sensor| readings.get(sensor).copied()).collect();
        self.samples.push(Sample { readings, ..std::mem::take(&mut self.open) });
        if self.samples.len() == MOST_SAMPLES {
            self.samples = self.samples.chunks(2).map(|two| two[0].joined(&two[1])).collect();
            self.halvings += 1;
        }
        true
    }

    /// What the process has held ever more of, if anything. The first quarter is left out, since
    /// caches fill then. Of the others the least reading counts, since a driver's memory comes and goes.
    pub(super) fn leak(&self) -> Option<String> {
        let length = Some(self.samples.len() / 4).filter(|&length| length >= 8)?;
        self.sensors.iter().enumerate().find_map(|(at, Sensor { quantity, name })| {
            let step = match quantity {
                Quantity::Mebibytes => LEAKED_MEBIBYTES,
                Quantity::Files => LEAKED_FILES,
                _ => return None,
            };
            let least =
                |part: &[Sample]| part.iter().filter_map(|it| it.readings[at]).reduce(f64::min);
            let mut quarters = self.samples.rchunks(length).map(least);
            let (last, middle, first) = (quarters.next()??, quarters.next()??, quarters.next()??);
            let unit = quantity.unit();
            (middle >= first + step && last >= middle + step).then(|| {
                format!("its {name} grew from {first:.0} to {middle:.0} and then {last:.0} {unit}")
            })
        })
    }

    /// Holds the run's slowest eighth against its first.
    pub(super) fn throttling(&self) -> String {
        let mut eighths = self.samples.chunks_exact((self.samples.len() / 8).max(1));
        let frame_ms =
            |part: &[Sample]| median(part, |sample| Some(sample.frame_ms)).unwrap_or(0.0);
        let slower = |one: &&[Sample], other: &&[Sample]| frame_ms(one).total_cmp(&frame_ms(other));
        let Some((first, slowest)) =
            eighths.next().zip(eighths.max_by(slower)).filter(|_| self.samples.len() >= 16)
        else {
            return "Too short to tell whether it throttles.".into();
        };
        let (mut causes, mut heat) = (Vec::new(), None::<(f64, &str)>);
        for (at, Sensor { quantity, name }) in self.sensors.iter().enumerate() {
            let [before, after] =
                [first, slowest].map(|part| median(part, |sample| sample.readings[at]));
            let ever =
                self.samples.iter().filter_map(|sample| sample.readings[at]).fold(0.0, f64::max);
            match (quantity, before.zip(after)) {
                (Quantity::Megahertz, Some((before, after)))
                    if after < before * (1.0 - CLOCK_FALL) =>
                {
                    causes.push(format!("{name} fell from {before:.0} to {after:.0} MHz"));
                }
                (Quantity::Throttle, _) if ever > 0.0 => {
                    causes.push(format!("{name} was in force"))
                }
                (Quantity::Celsius, _) if heat.is_none_or(|(most, _)| ever > most) => {
                    heat = Some((ever, name))
                }
                _ => {}
            }
        }
        let heat = heat.map_or(String::new(), |(most, name)| {
            format!(" The hottest was {name}, at {most:.0} °C.")
        });
        let (before, after, causes) = (frame_ms(first), frame_ms(slowest), causes.join("; "));
        let change = format!(
            "a frame went from {before:.2} to {after:.2} ms by {:.0} s",
            slowest[0].seconds
        );
        match (after > before * (1.0 + SLOWER), causes.is_empty()) {
            (true, false) => format!("Throttled: {change}, and {causes}.{heat}"),
            (true, true) => format!("Slowed: {change}, but the kernel shows no throttling.{heat}"),
            (false, false) => format!("Frames kept to {before:.2} ms, though {causes}.{heat}"),
            (false, true) => format!("No throttling: frames kept to {before:.2} ms.{heat}"),
        }
    }
}

fn median(samples: &[Sample], value: impl Fn(&Sample) -> Option<f64>) -> Option<f64> {
    let mut values = Vec::from_iter(samples.iter().filter_map(value));
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A frame every tenth of a second. Halfway, the frame time and the clock change to these.
    fn run(seconds: u32, frame_ms: f64, megahertz: f64) -> History {
        let mut history = History::default();
        for tenth in 0..10 * seconds {
            let (frame_ms, megahertz) =
                if tenth < 5 * seconds { (10.0, 500.0) } else { (frame_ms, megahertz) };
            let sensor = |quantity, name: &str| Sensor { quantity, name: name.into() };
            let readings = [
                (sensor(Quantity::Megahertz, "gpu"), megahertz),
                (sensor(Quantity::Celsius, "soc"), 81.0),
            ];
            history.add(f64::from(tenth) / 10.0, frame_ms / 1000.0, || readings.into());
        }
        history
    }

    #[test]
    fn throttling_is_named_only_where_frames_slow_and_the_kernel_shows_why() {
        let said = run(60, 16.0, 300.0).throttling();
        assert!(said.starts_with("Throttled: a frame went from 10.00 to 16.00 ms"), "{said}");
        assert!(
            said.contains("gpu fell from 500 to 300 MHz") && said.contains("soc, at 81 °C"),
            "{said}"
        );
        assert!(run(60, 16.0, 500.0).throttling().starts_with("Slowed"));
        assert!(run(60, 10.2, 500.0).throttling().starts_with("No throttling"));
        assert!(run(1, 16.0, 300.0).throttling().starts_with("Too short"));
    }

    #[test]
    fn only_growth_that_goes_on_is_a_leak() {
        let leak = |memory: fn(f64) -> f64| {
            let (mut history, name) = (History::default(), "memory".to_owned());
            let sensor = Sensor { quantity: Quantity::Mebibytes, name };
            (0..1000).map(|tenth| f64::from(tenth) / 10.0).find_map(|seconds| {
                history.add(seconds, 0.1, || [(sensor.clone(), memory(seconds))].into());
                history.leak()
            })
        };
        assert!(leak(|seconds| 80.0 + seconds / 2.0).is_some_and(|it| it.contains("memory grew")));
        // A cache that fills, one step up, and memory that is given back now and then.
        assert_eq!(leak(|seconds| 80.0 + 30.0 * seconds.min(3.0)), None);
        assert_eq!(leak(|seconds| if seconds < 40.0 { 80.0 } else { 160.0 }), None);
        assert_eq!(leak(|seconds| 80.0 + 30.0 * (seconds % 2.0)), None);
    }

    #[test]
    fn a_day_takes_no_more_samples_than_a_minute_and_loses_no_frame() {
        let day = run(86_400, 10.0, 500.0);
        assert!((MOST_SAMPLES / 2..MOST_SAMPLES).contains(&day.samples.len()));
        assert_eq!(day.samples.iter().map(|it| it.frames).sum::<u64>() + day.open.frames, 864_000);
    }
}
