//! Comparing with a user's own capture of an original.

mod crop;
mod find;
mod other_maze;

use image::imageops::{FilterType, resize};

pub use crop::{Crop, Rectangle};

use super::trial::{departure, tolerance_on};
use super::{Case, Status, Trial};
use crate::parameter::no_files;
use crate::picture::{self, size_of};
use crate::{Gpu, Picture, Result, Settings, render};

/// The loose metric averages over blocks of this many pixels a side.
const BLOCK: u32 = 4;

/// A screenshot, or any other picture of an original.
pub struct Capture {
    name: String,
    picture: Picture,
    is_jpeg: bool,
    /// How to cut away the page around the canvas.
    pub crop: Option<Crop>,
    /// Search this many frames for the one that it shows.
    pub find_within: Option<u32>,
}

impl Capture {
    /// Reads a PNG or JPEG. `name` is for messages.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        let is_jpeg =
            image::guess_format(bytes).is_ok_and(|format| format == image::ImageFormat::Jpeg);
        let picture = picture::decode(name, bytes)?;
        Ok(Self { name: name.into(), picture, is_jpeg, crop: None, find_within: None })
    }

    /// Compares with the scene, drawn in each way in which a page may have shown it. The first
    /// way that passes is the result, or else the closest. Unless `size_is_known`, the capture's
    /// own size is one of those ways.
    pub fn compare(&self, gpu: &Gpu, settings: &Settings, size_is_known: bool) -> Result<Trial> {
        let mut notes = Vec::new();
        let canvas = match self.crop {
            None => self.picture.clone(),
            Some(crop) => {
                let rectangle = crop.locate(&self.picture, gpu, settings, self.find_within)?;
                notes.push(format!("cropped to {rectangle}"));
                rectangle.cut(&self.picture)
            }
        };
        let mut closest: Option<(Trial, Settings)> = None;
        for mut way in ways(settings, &canvas, size_is_known) {
            let mut notes = notes.clone();
            if let Some(frames) = self.find_within {
                notes.push(find::moment(gpu, &mut way, &canvas, frames)?);
            }
            let mut trial = self.judge(gpu, &way, &canvas)?;
            // A browser antialiases a canvas unless it is told not to.
            let mut antialiased = way.clone();
            if trial.result.status != Status::Pass
                && antialiased.set("antialias", "true", &no_files).is_ok()
            {
                let other = self.judge(gpu, &antialiased, &canvas)?;
                if other.result.status == Status::Pass {
                    trial = other;
                }
            }
            trial.result.notes.splice(..0, notes);
            if trial.result.status == Status::Pass {
                return Ok(trial);
            }
            // A named fault says more than a small difference does.
            let rank = |trial: &Trial| {
                (
                    trial.result.fault.is_none(),
                    trial.result.distance.map(|distance| distance.mean_level),
                )
            };
            if closest.as_ref().is_none_or(|(best, _)| rank(&trial) < rank(best)) {
                closest = Some((trial, way));
            }
        }
        let (mut trial, way) = closest.expect("there is always the way that was asked for");
        let result = &mut trial.result;
        if result.fault.is_none() && way.scene.demo == "labyrinth" {
            let (agrees, note) = other_maze::examine(gpu, &way, &canvas)?;
            result.status = if agrees { Status::Pass } else { Status::Fail };
            result.notes.push(note);
        }
        if result.status == Status::Fail {
            result.notes.extend(departure(gpu, &way)?);
        }
        Ok(trial)
    }

    fn judge(&self, gpu: &Gpu, settings: &Settings, canvas: &Picture) -> Result<Trial> {
        let recorded_on = format!("the capture {}", self.name);
        let case = Case { name: self.name.clone(), request: settings.request(), recorded_on };
        let (ours, (tolerance, note)) = (render(gpu, settings)?, tolerance_on(gpu, settings));
        let (drawn, shown) = (size_of(&ours), size_of(canvas));
        let why_loose = match (self.is_jpeg, drawn == shown) {
            (false, true) => None,
            (true, true) => Some("a JPEG".into()),
            (_, false) => Some(format!("rescaled from {drawn} to {shown}")),
        };
        let mut trial = match why_loose {
            None => Trial::judge(&case, canvas.clone(), ours, &tolerance)?,
            Some(why) => {
                let [width, height] =
                    [drawn.width.min(shown.width), drawn.height.min(shown.height)];
                let coarse = |picture| {
                    resize(
                        picture,
                        width.div_ceil(BLOCK),
                        height.div_ceil(BLOCK),
                        FilterType::Triangle,
                    )
                };
                let [theirs, ours] = [canvas, &ours]
                    .map(coarse)
                    .map(|blocks| if self.is_jpeg { muted(blocks) } else { blocks });
                let mut trial = Trial::judge(&case, theirs, ours, &tolerance.loosened())?;
                trial
                    .result
                    .notes
                    .push(format!("compared by the looser metric, since the capture is {why}"));
                trial
            }
        };
        trial.result.notes.extend(note);
        Ok(trial)
    }
}

/// What the page may have drawn, from the most exact way to the least.
fn ways(asked: &Settings, canvas: &Picture, size_is_known: bool) -> Vec<Settings> {
    let mut ways = vec![asked.clone()];
    if !size_is_known && asked.pixels() != size_of(canvas) {
        ways.push(asked.clone());
        ways[0].size = size_of(canvas).scaled(1.0 / asked.scale);
    }
    // On a retina screen, a page stretches a canvas that knows nothing of it.
    if asked.scale != 1.0 {
        for mut way in ways.clone() {
            way.scale = 1.0;
            ways.push(way);
        }
    }
    ways
}

/// With a quarter of its colour, which a JPEG keeps far worse than brightness.
fn muted(mut picture: Picture) -> Picture {
    for pixel in picture.pixels_mut() {
        let [red, green, blue] = pixel.0.map(f32::from);
        let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
        pixel.0 = [red, green, blue].map(|level| (luma + (level - luma) / 4.0).round() as u8);
    }
    picture
}
