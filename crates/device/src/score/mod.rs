//! One figure for a GPU's speed, from a fixed set of work. It is drawn off screen, and only frames
//! that are verified count.

mod work;

use retro_gles::compare::Status;
use retro_gles::{Error, Gpu, Result};
use serde::{Deserialize, Serialize};

use self::work::{MOST_FRAMES, Work};

/// Scores compare only within one version. Any change to the work needs a new one.
const VERSION: u32 = 1;
/// A batch of frames grows until it takes this long, and a part is timed for this long.
const BATCH_SECONDS: f64 = 0.025;
const PART_SECONDS: f64 = 0.15;
const FEWEST_BATCHES: usize = 3;

/// How fast a GPU is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// Of the work.
    pub version: u32,
    /// The geometric mean of the parts' points. None unless all were drawn right.
    pub total: Option<f64>,
    /// The totals that each part's slowest batch and its fastest would give.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub spread: Option<[f64; 2]>,
    /// Empty without a total.
    pub parts: Vec<Part>,
    /// Whether it was measured.
    pub status: Status,
    /// Why not, if not.
    pub detail: String,
}

/// One kind of work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// Which.
    pub name: String,
    /// In millions of `unit` a second.
    pub rate: f64,
    /// What is counted.
    pub unit: String,
    /// 100 at the version's reference rate.
    pub points: f64,
}

impl Score {
    /// `clock` tells the time in seconds.
    pub(crate) fn measure(gpu: &Gpu, clock: &dyn Fn() -> f64) -> Result<Self> {
        if gpu.emulated().is_some() {
            return Err(Error::Unsupported(
                "emulation does not have the emulated GPU's speed".into(),
            ));
        }
        gpu.remark(format_args!("check score"));
        let (mut parts, mut spread) = (Vec::new(), [1.0; 2]);
        let time = |kind: &work::Kind| frame_seconds(gpu, &mut *(kind.build)(gpu)?, clock);
        // A driver can be slow for a while after much compiling, so one part is run to warm it up.
        let is_first_right = time(&work::KINDS[0])?.is_some();
        for kind in &work::KINDS {
            let Some([least, seconds, most]) = time(kind)?.filter(|_| is_first_right) else {
                if !gpu.capabilities().draws {
                    continue;
                }
                let why = format!(
                    "the work on {} was drawn wrongly, so its speed means nothing",
                    kind.name
                );
                return Ok(Self::without_total(Status::Fail, why));
            };
            spread = [spread[0] * seconds / most, spread[1] * seconds / least];
            let rate = kind.units_a_frame / seconds / 1e6;
            let points = 100.0 * rate / kind.reference_rate;
            parts.push(Part { name: kind.name.into(), rate, unit: kind.unit.into(), points });
        }
        // Only now, so that even a driver that draws nothing compiles every shader.
        gpu.capabilities().check_testable()?;
        let mean = parts.iter().map(|part| part.points.ln()).sum::<f64>() / parts.len() as f64;
        let (total, status) = (Some(mean.exp()), Status::Pass);
        let spread = Some(spread.map(|ratio| mean.exp() * ratio.powf(1.0 / parts.len() as f64)));
        Ok(Self { version: VERSION, total, spread, parts, status, detail: String::new() })
    }

    pub(super) fn without_total(status: Status, detail: String) -> Self {
        Self { version: VERSION, total: None, spread: None, parts: Vec::new(), status, detail }
    }
}

/// To three figures, or to the unit.
pub fn rounded(number: f64) -> String {
    let decimals = if number == 0.0 { 0.0 } else { 2.0 - number.abs().log10().floor() };
    format!("{number:.*}", decimals.clamp(0.0, 6.0) as usize)
}

impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.total {
            Some(total) => {
                let spread = self.spread.map(|ends| ends.map(rounded));
                let spread =
                    spread.map_or_default(|[least, most]| format!(", spread {least} to {most}"));
                write!(f, "Score {} (version {}{spread})", rounded(total), self.version)
            }
            None => write!(f, "No score: {}", self.detail),
        }
    }
}

/// A frame's time in the fastest, the median and the slowest batch, or None if any frame is wrong.
fn frame_seconds(
    gpu: &Gpu,
    work: &mut dyn Work,
    clock: &dyn Fn() -> f64,
) -> Result<Option<[f64; 3]>> {
    let mut batch = |frames: u32| -> Result<Option<f64>> {
        work.wait()?;
        let began = clock();
        for frame in 0..frames {
            work.draw(frame);
            // Or a tiling driver drops what the next frame covers.
            gpu.flush();
        }
        work.wait()?;
        let seconds = clock() - began;
        Ok(work.is_right(frames)?.then_some(seconds))
    };
    // The first frames compile shaders, and are not timed.
    let (mut frames, mut times, mut spent) = (1, Vec::new(), 0.0);
    if batch(2)?.is_none() {
        return Ok(None);
    }
    while spent < PART_SECONDS || times.len() < FEWEST_BATCHES {
        let Some(seconds) = batch(frames)? else { return Ok(None) };
        // Even after a long one, which may have been a stall: waiting outweighs a short batch's frames.
        if seconds < BATCH_SECONDS && frames < MOST_FRAMES {
            (frames, times, spent) = ((4 * frames).min(MOST_FRAMES), Vec::new(), 0.0);
            continue;
        }
        times.push(seconds / f64::from(frames));
        // A browser's clock may not have moved.
        spent += seconds.max(0.001);
    }
    times.sort_by(f64::total_cmp);
    Ok(Some([0, times.len() / 2, times.len() - 1].map(|at| times[at].max(1e-9))))
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// A frame takes 0.1 ms and a wait 1 ms, and the first timed frame stalls.
    struct Stalling<'a> {
        now: &'a Cell<f64>,
        drawn: u32,
    }

    impl Work for Stalling<'_> {
        fn draw(&mut self, _: u32) {
            self.drawn += 1;
            self.now.update(|now| now + if self.drawn == 3 { 0.05 } else { 1e-4 });
        }

        fn wait(&self) -> Result<()> {
            self.now.update(|now| now + 1e-3);
            Ok(())
        }

        fn is_right(&mut self, _: u32) -> Result<bool> {
            Ok(true)
        }
    }

    #[test]
    fn one_stall_does_not_keep_the_batches_short() {
        let (gpu, now) = (retro_gles::host::headless::open(None).unwrap(), Cell::new(0.0));
        let seconds = frame_seconds(&gpu, &mut Stalling { now: &now, drawn: 0 }, &|| now.get());
        assert!(seconds.unwrap().unwrap()[1] < 1.05e-4);
    }
}
