//! Comparing with a user's own capture of an original.
//!
//! First the capture is told apart: of the ways in which a page can show the scene, the nearest is
//! taken. Then it is judged once, by the metric that belongs to that way.

mod colour;
mod crop;
mod find;
mod other_noise;
mod showing;

use image::imageops::FilterType;

use self::colour::ColourSpace;
pub use self::crop::{Crop, Rectangle};
use self::showing::Scaling;
use super::metric::EDGE_CONTRAST;
use super::trial::tolerance_on;
use super::{Case, Fault, Status, Trial, measure};
use crate::parameter::no_files;
use crate::picture::{self, difference, size_of};
use crate::{Error, Gpu, Picture, Result, Settings, render};

/// A canvas with a shorter side shows too little to tell one picture from another.
const LEAST_SIDE: u32 = 16;

/// A screenshot, or any other picture of an original.
pub struct Capture {
    name: String,
    /// In its own colour space.
    picture: Picture,
    /// None for sRGB.
    colours: Option<ColourSpace>,
    is_jpeg: bool,
    /// How to cut away the page around the canvas.
    pub crop: Option<Crop>,
    /// Search this many frames for the one that it shows.
    pub find_within: Option<u32>,
}

/// The part of a capture that shows the scene.
struct Canvas {
    /// In the capture's colour space.
    own: Picture,
    srgb: Picture,
}

/// One way in which a page may have shown the scene, and what it would then have shown.
struct Showing {
    settings: Settings,
    scaling: Scaling,
    drawn: Picture,
    /// How far it is from the canvas.
    miss: u64,
    notes: Vec<String>,
}

impl Capture {
    /// Reads a PNG or JPEG. `name` is for messages.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self> {
        let picture::File { image, is_jpeg, profile } = picture::read(name, bytes)?;
        let (picture, colours) =
            (picture::over_white(image), profile.and_then(|icc| ColourSpace::of(&icc)));
        Ok(Self { name: name.into(), picture, colours, is_jpeg, crop: None, find_within: None })
    }

    /// All of it, in sRGB.
    pub fn srgb(&self) -> Picture {
        self.colours
            .as_ref()
            .map_or_else(|| self.picture.clone(), |space| space.decode(&self.picture))
    }

    /// Compares with the scene. Unless `size_is_known`, that is drawn at the capture's own size.
    pub fn compare(&self, gpu: &Gpu, settings: &Settings, size_is_known: bool) -> Result<Trial> {
        let mut canvas = Canvas { own: self.picture.clone(), srgb: self.srgb() };
        let locate =
            |crop: Crop| crop.locate(&canvas.srgb, self.is_jpeg, gpu, settings, self.find_within);
        let part = self.crop.map(locate).transpose()?;
        if let Some(part) = part {
            canvas = Canvas { own: part.cut(&canvas.own), srgb: part.cut(&canvas.srgb) };
        }
        let shown = size_of(&canvas.own);
        if shown.width.min(shown.height) < LEAST_SIDE
            && !(size_is_known && shown == settings.pixels())
        {
            let why = format!(
                "a canvas of {shown} pixels is too small to judge, unless --size names just that"
            );
            return Err(Error::about(&self.name, why));
        }

        let ways = showing::scales(settings, shown, size_is_known);
        let showing = self.nearest(gpu, &ways, &canvas)?;
        let mut trial = self.judge(gpu, &showing, &canvas)?;
        if trial.result.status == Status::Fail {
            match other_noise::examine(self, gpu, &ways, &canvas)? {
                Some((status, note)) => trial.overrule(status, note),
                None => trial.trace(gpu, &showing.settings)?,
            }
        }
        trial.result.notes.splice(..0, part.map(|part| format!("cropped to {part}")));
        Ok(trial)
    }

    /// Draws the scene in each way, and keeps the one that comes nearest to the canvas.
    fn nearest(&self, gpu: &Gpu, ways: &[Settings], canvas: &Canvas) -> Result<Showing> {
        let mut nearest = None;
        for mut way in ways.iter().cloned() {
            let find = |frames| find::moment(gpu, &mut way, &canvas.srgb, frames);
            let notes = Vec::from_iter(self.find_within.map(find).transpose()?);
            // A browser antialiases a canvas unless it is told not to.
            let mut antialiased = way.clone();
            let switch = way.scene.antialias.as_ref().filter(|switch| !way.values.is_on(switch));
            let switched =
                switch.map(|it| antialiased.set(&it.name, "true", &no_files)).transpose()?;
            for settings in [way].into_iter().chain(switched.map(|()| antialiased)) {
                let showing = Showing::nearest(render(gpu, &settings)?, settings, canvas);
                nearest = Some(Showing { notes: notes.clone(), ..showing }.or_nearer(nearest));
            }
        }
        Ok(nearest.expect("there is always the way that was asked for"))
    }

    fn judge(&self, gpu: &Gpu, showing: &Showing, canvas: &Canvas) -> Result<Trial> {
        let Showing { settings, scaling, drawn, .. } = showing;
        let recorded_on = format!("the capture {}", self.name);
        let case = Case { name: self.name.clone(), request: settings.request(), recorded_on };
        let (mut tolerance, note) = tolerance_on(gpu, settings);
        let mut notes = [showing.notes.clone(), Vec::from_iter(note)].concat();
        let (size, shown) = (size_of(drawn), size_of(&canvas.own));
        let mut pair = [canvas.own.clone(), scaling.apply(drawn, shown)];

        if self.is_jpeg || scaling.is_rescaled() {
            let is_stretched = matches!(scaling, Scaling::Stretched(_));
            let ours = if is_stretched { &pair[1] } else { drawn };
            (pair, tolerance) =
                (showing::coarse(&canvas.srgb, ours, size, self.is_jpeg), tolerance.loosened());
            let why = match scaling {
                Scaling::Rescaled(_) => format!("rescaled from {size} to {shown}"),
                _ => "a JPEG".into(),
            };
            notes.push(format!("compared by the looser metric, since the capture is {why}"));
        } else {
            if let Some(space) = &self.colours {
                (pair[1], tolerance) = (space.encode(&pair[1]), tolerance.rounded_again());
                notes.push("compared in the colours of the capture's own profile".into());
            }
            if let Scaling::Stretched(filter) = scaling {
                pair = pair.map(|picture| showing::unstretched(&picture, size));
                tolerance =
                    if *filter == FilterType::Nearest { tolerance } else { tolerance.blurred() };
                notes.push(format!("stretched from {size} to {shown}, as on a retina screen"));
            }
        }
        let [theirs, ours] = pair;
        // A stray line in the capture brings its own edges, so they must be edges in ours as well.
        let by_our_edges = measure(&ours, &theirs, &tolerance)?;
        let mut trial = Trial::judge(&case, theirs, ours, &tolerance)?;
        if trial.result.status == Status::Pass && !by_our_edges.passes() {
            (trial.result.status, trial.result.distance) = (Status::Fail, Some(by_our_edges));
        }
        // Averaging can hide something small, but not that there is nothing at all.
        if contrast(&canvas.srgb) <= tolerance.levels[1] && contrast(drawn) > EDGE_CONTRAST {
            (trial.result.status, trial.result.fault) = (Status::Fail, Some(Fault::Blank));
        }
        trial.result.notes = notes;
        Ok(trial)
    }
}

impl Showing {
    /// `drawn`, under the scaling that brings it nearest to the canvas.
    fn nearest(drawn: Picture, settings: Settings, canvas: &Canvas) -> Self {
        let shown = size_of(&canvas.srgb);
        // The looser metric must be earned: a way that takes it has to explain the canvas far better.
        let miss = |scaling: Scaling| {
            let sum = find::difference(&scaling.apply(&drawn, shown), &canvas.srgb, u64::MAX);
            (if scaling.is_rescaled() { 2 * sum } else { sum }, scaling)
        };
        let misses = Scaling::between(size_of(&drawn), shown).into_iter().map(miss);
        let (miss, scaling) = misses.min_by_key(|&(miss, _)| miss).expect("there is always one");
        Self { settings, scaling, drawn, miss, notes: Vec::new() }
    }

    /// `earlier` wins a tie.
    fn or_nearer(self, earlier: Option<Self>) -> Self {
        earlier.filter(|earlier| earlier.miss <= self.miss).unwrap_or(self)
    }
}

/// How far any pixel is from the first.
fn contrast(picture: &Picture) -> u8 {
    picture.pixels().map(|pixel| difference(pixel, &picture[(0, 0)])).max().unwrap_or(0)
}
