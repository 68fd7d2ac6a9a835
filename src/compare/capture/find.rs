//! Finding the frame or time at which a capture was taken.

use image::imageops::{FilterType, resize};

use crate::{Gpu, Picture, Player, Result, Settings, render};

/// Smooth scenes are searched at this many pixels a side first.
const SKETCH: f64 = 200.0;

/// Moves `settings` to the one of the first `frames` frames that looks most like `canvas`, and
/// says which that is.
pub fn moment(gpu: &Gpu, settings: &mut Settings, canvas: &Picture, frames: u32) -> Result<String> {
    if !settings.scene.animated {
        return Ok("the scene is still, so there was no moment to find".into());
    }
    let is_cellular = Player::new(gpu, settings)?.state()?.is_some();
    let mut sketch = settings.clone();
    if !is_cellular {
        sketch.unchecked().scale = settings.scale.min(SKETCH / f64::from(settings.size.longest()));
    }
    let (mut player, wanted) = (Player::new(gpu, &sketch)?, fitted(canvas, &sketch));
    let mut best = (u64::MAX, 1);
    for frame in 1..=frames {
        player.step();
        best = best.min((difference(&player.picture()?, &wanted, best.0), frame));
        if best.0 == 0 {
            break;
        }
    }
    settings.unchecked().frames = best.1;
    if is_cellular {
        return Ok(format!("found at frame {}", settings.frames));
    }

    // At full size, a frame either way; then between frames, in case the scene follows a clock.
    let wanted = fitted(canvas, settings);
    let mut least = difference(&render(gpu, settings)?, &wanted, u64::MAX);
    let mut improves = |settings: &mut Settings, frames: i32, seconds: f64| -> Result<bool> {
        let mut moved = settings.clone();
        moved.unchecked().frames = moved.frames.saturating_add_signed(frames).max(1);
        moved.unchecked().time += seconds;
        let found = difference(&render(gpu, &moved)?, &wanted, least);
        let is_better = found < least;
        if is_better {
            (least, *settings) = (found, moved);
        }
        Ok(is_better)
    };
    while improves(settings, 1, 0.0)? || improves(settings, -1, 0.0)? {}
    for halvings in 1..=10 {
        let seconds = 0.5_f64.powi(halvings) / settings.fps;
        let _ = improves(settings, 0, seconds)? || improves(settings, 0, -seconds)?;
    }
    let time = settings.time_of(settings.frames - 1);
    Ok(format!("found at frame {}, time {time:.4} s", settings.frames))
}

fn fitted(canvas: &Picture, settings: &Settings) -> Picture {
    resize(canvas, settings.pixels().width, settings.pixels().height, FilterType::Triangle)
}

/// The sum of all differences, or any figure past `enough` once it is known to be that large.
pub fn difference(one: &Picture, other: &Picture, enough: u64) -> u64 {
    let mut sum = 0;
    for (one, other) in one.chunks(1 << 16).zip(other.chunks(1 << 16)) {
        sum +=
            u64::from(one.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(*b))).sum::<u32>());
        if sum > enough {
            break;
        }
    }
    sum
}
