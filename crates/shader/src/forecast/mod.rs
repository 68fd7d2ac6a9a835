//! What a small GPU's arithmetic does to a user's shader over a day, found by drawing it.

mod blame;
mod drawing;

use serde::Serialize;

pub use self::blame::{Blame, CHANGED};
use glsl::{Location, Problem, Profile, Severity};
use retro_gles::picture::difference;
use retro_gles::{Gpu, Picture, Result, Settings, Size};

use self::drawing::{Drawing, Way};
use crate::check::Finding;

/// The frames after the first that are drawn, at 60 a second: from 3 s to a day. None falls on a
/// round time, which a half float would hold exactly.
const FRAMES: [u32; 7] = [0, 199, 643, 4219, 36_019, 216_113, 5_184_043];
/// A picture is spoiled if this percentage of its pixels is more than these levels off.
const SPOILED_SHARE: f64 = 5.0;
const SPOILED_LEVELS: u8 = 8;

/// How much to find out.
#[derive(Clone, Copy)]
pub struct Depth {
    /// Whether to try every declaration, or to stop at the first that spoils the picture alone.
    pub tries_all: bool,
    /// Whether the pictures will be shown, and so must be whole.
    pub keeps_pictures: bool,
}

/// One time, with the percentage of the picture that is far from the one in 32-bit floats.
#[derive(Clone, Debug, Serialize)]
pub struct Moment {
    /// In seconds.
    pub time: f64,
    /// On the faithful path.
    pub as_written: f64,
    /// On the fast path. Where hashes were replaced, it is against the same noise in 32-bit floats.
    pub repaired: f64,
}

/// One shader under one profile.
#[derive(Clone, Debug, Serialize)]
pub struct Forecast {
    /// The GPU that was emulated.
    pub profile: Profile,
    /// In pixels.
    pub size: Size,
    /// In order. They end where a loop is found to stall.
    pub moments: Vec<Moment>,
    /// The hashes that the repair replaces with noise.
    pub hashes: Vec<Location>,
    /// For the first moment that is spoiled, or else the first.
    #[serde(skip)]
    pub blame: Option<Blame>,
    /// That moment's picture, repaired.
    #[serde(skip)]
    pub repaired: Option<Picture>,
    /// A loop that was ended by force, and whether that happened in 32-bit floats too.
    #[serde(skip)]
    stall: Option<(Location, bool)>,
}

/// Draws a user's shader in 32-bit floats and under `profile`, as written and as repaired.
/// `progress` is told how many declarations have been tried, and of how many.
pub fn forecast(
    gpu: &Gpu,
    settings: &Settings,
    profile: Profile,
    depth: Depth,
    progress: &dyn Fn(usize, usize),
) -> Result<Forecast> {
    let drawing = Drawing::new(gpu, settings, profile)?;
    let hashes = drawing.replaced_hashes()?;
    let ways = [Way::Exact, Way::AsWritten, Way::Repaired];
    let ways = ways.into_iter().chain((!hashes.is_empty()).then_some(Way::RepairedButExact));
    let mut players = ways.map(|way| drawing.player(&way, false)).collect::<Result<Vec<_>>>()?;
    let (size, moments) = (settings.pixels(), Vec::new());
    let mut forecast =
        Forecast { profile, size, moments, hashes, blame: None, repaired: None, stall: None };
    for &frame in &FRAMES[..if settings.scene.animated { FRAMES.len() } else { 1 }] {
        let mut pictures = Vec::new();
        for player in &mut players {
            pictures.push(drawing.picture(player, frame)?);
            // The first two tell whether a loop ends. Drawing one that does not is slow.
            if pictures.len() <= 2
                && let Some(place) = drawing.stalled_loop(player, &pictures[pictures.len() - 1])?
            {
                forecast.stall = Some((place, pictures.len() == 1));
                return Ok(forecast);
            }
        }
        forecast.moments.push(Moment {
            time: drawing.time(frame),
            as_written: share_off(&pictures[0], &pictures[1]),
            repaired: share_off(pictures.get(3).unwrap_or(&pictures[0]), &pictures[2]),
        });
    }
    let spoiled = forecast.moments.iter().position(|it| is_spoiled(it.as_written));
    let frame = FRAMES[spoiled.unwrap_or(0)];
    if spoiled.is_some() || depth.tries_all {
        forecast.blame = Some(blame::blame(&drawing, frame, depth, progress)?);
    }
    forecast.repaired =
        depth.keeps_pictures.then(|| drawing.once(&Way::Repaired, frame, true)).transpose()?;
    Ok(forecast)
}

fn is_spoiled(share: f64) -> bool {
    share >= SPOILED_SHARE
}

/// The percentage of pixels that are more than [`SPOILED_LEVELS`] apart.
fn share_off(one: &Picture, other: &Picture) -> f64 {
    let pairs = one.pixels().zip(other.pixels());
    let off = pairs.filter(|(one, other)| difference(one, other) > SPOILED_LEVELS);
    100.0 * off.count() as f64 / one.pixels().len() as f64
}

/// As "3 s", "10 min" or "24 h".
pub fn duration(seconds: f64) -> String {
    match seconds.abs() {
        ..120.0 => format!("{seconds:.0} s"),
        ..3000.0 => format!("{:.0} min", seconds / 60.0),
        _ => format!("{:.0} h", seconds / 3600.0),
    }
}

impl Forecast {
    /// What is wrong with the shader as written. `start` is where to say so if no line is to blame.
    pub fn finding(&self, start: Location, severity: Severity) -> Option<Finding> {
        let (profile, trips) = (self.profile, glsl::stalls::MOST_TRIPS);
        if let Some((place, is_always)) = self.stall.clone() {
            return Some(match is_always {
                true => {
                    let message = format!(
                        "this loop runs more than {trips} times, so the picture was not judged"
                    );
                    Finding::new(Problem::UnboundedLoop, place, message)
                }
                false => {
                    let message = format!(
                        "under {profile} this loop has not ended after {trips} trips, though it does in 32-bit floats"
                    );
                    Finding::new(Problem::EndlessLoop, place, message)
                }
            });
        }
        let at = self.moments.iter().position(|it| is_spoiled(it.as_written))?;
        let when = match (at, duration(self.moments[at].time)) {
            (0, _) => "from the start".into(),
            (_, time) => {
                format!("by {time}, having been right at {}", duration(self.moments[at - 1].time))
            }
        };
        let culprit = self
            .blame
            .iter()
            .flat_map(|it| &it.culprits)
            .find(|it| it.spoils)
            .map(|it| &it.declaration);
        let cause = culprit.map_or(String::new(), |it| format!("; `{}` does that alone", it.name));
        let message = format!("under {profile} the picture is spoiled {when}{cause}");
        let place = culprit.map_or(start, |it| it.location.clone());
        let rewritten = !self.moments.iter().any(|it| is_spoiled(it.repaired));
        Some(Finding { severity, rewritten, ..Finding::new(Problem::Spoiled, place, message) })
    }

    /// What the repair comes to, in a sentence.
    pub fn verdict(&self) -> String {
        let first =
            |share: fn(&Moment) -> f64| self.moments.iter().position(|it| is_spoiled(share(it)));
        let noise =
            if self.hashes.is_empty() { "" } else { ", with other noise in place of its hash" };
        match (first(|it| it.as_written), first(|it| it.repaired)) {
            _ if self.stall.is_some() => "A loop did not end, so the drawing stopped there.".into(),
            (None, None) => format!("It is right as written, and as repaired{noise}."),
            (Some(_), None) => format!("The repair saves it{noise}."),
            (None, Some(_)) => {
                "It is right as written but not as repaired: use --path faithful.".into()
            }
            (Some(written), Some(repaired)) if repaired > written => {
                format!(
                    "The repair saves it up to {}{noise}.",
                    duration(self.moments[repaired - 1].time)
                )
            }
            _ => "The repair does not save it.".into(),
        }
    }

    /// What the table of moments holds.
    pub fn caption(&self) -> String {
        let Self { profile, size, .. } = self;
        format!(
            "Pixels more than {SPOILED_LEVELS} levels from 32-bit floats, under {profile} at {size}"
        )
    }

    /// That table: each row's heading and its cells.
    pub fn table(&self) -> [(&'static str, Vec<String>); 3] {
        let row = |cell: fn(&Moment) -> String| self.moments.iter().map(cell).collect();
        [
            ("time", row(|it| duration(it.time))),
            ("as written", row(|it| format!("{:.1}%", it.as_written))),
            ("repaired", row(|it| format!("{:.1}%", it.repaired))),
        ]
    }
}
