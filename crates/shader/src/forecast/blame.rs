//! Which declarations are to blame for what a profile does to one frame.

use std::cmp::Ordering;

use glsl::{Declaration, Profile};
use retro_gles::compare::{Tolerance, measure};
use retro_gles::{Picture, Result, picture};
use serde::Serialize;

use super::drawing::{Drawing, Way};
use super::{Depth, duration, is_spoiled, share_off};

/// A pixel has changed if a channel is off by more than these levels, which rounding the colour
/// alone never causes.
pub const CHANGED: Tolerance = Tolerance { levels: [2; 3], ..Tolerance::EXACT };
const MOST_CULPRITS: usize = 5;
/// Each try takes a compilation, and the first declarations are the inputs, where most harm starts.
const MOST_QUICK_TRIES: usize = 12;

/// A picture, and how far it is from the one in 32-bit floats.
#[derive(Clone, Debug, Serialize)]
pub struct Harm {
    /// The percentage of pixels that have [`CHANGED`].
    pub changed: f64,
    /// The largest difference in any channel.
    pub worst_level: u8,
    /// The mean difference of a channel.
    pub mean_level: f64,
    /// What was drawn.
    #[serde(skip)]
    pub picture: Picture,
}

/// A declaration, and the harm that it does when all others are exact.
#[derive(Clone, Debug, Serialize)]
pub struct Culprit {
    /// Its name, place and precision.
    #[serde(flatten)]
    pub declaration: Declaration,
    #[serde(skip)]
    pass: usize,
    /// Its line of the source.
    pub source: String,
    /// Whether it spoils the picture alone.
    pub spoils: bool,
    /// What it does alone.
    #[serde(flatten)]
    pub harm: Harm,
}

/// One frame under one profile.
#[derive(Clone, Debug, Serialize)]
pub struct Blame {
    /// The GPU that was emulated.
    pub profile: Profile,
    /// The frame's time, in seconds.
    pub time: f64,
    /// The picture in 32-bit floats.
    #[serde(skip)]
    pub exact: Picture,
    /// Whether that is all one colour, which tells little.
    pub is_flat: bool,
    /// What the profile makes of the shader as it stands.
    #[serde(flatten)]
    pub harm: Harm,
    /// What is left with every declaration at highp. None if the profile has no highp.
    pub at_highp: Option<Harm>,
    /// The worst few, worst first.
    pub culprits: Vec<Culprit>,
}

/// Draws the frame with and without emulation and, if the two differ, once more for each declaration.
pub fn blame(
    drawing: &Drawing,
    frame: u32,
    depth: Depth,
    progress: &dyn Fn(usize, usize),
) -> Result<Blame> {
    let (profile, mut exact) = (drawing.profile, drawing.once(&Way::Exact, frame, false)?);
    let harm_of = |way: &Way| -> Result<Harm> {
        let picture = drawing.once(way, frame, false)?;
        let distance = measure(&exact, &picture, &CHANGED)?;
        let (worst_level, mean_level) = (distance.worst_level, distance.mean_level);
        Ok(Harm { changed: distance.outliers, worst_level, mean_level, picture })
    };
    let mut harm = harm_of(&Way::AsWritten)?;
    let at_highp = profile.has_highp().then(|| harm_of(&Way::AtHighp)).transpose()?;

    let mut suspects = drawing.declarations()?;
    suspects.truncate(match depth.tries_all {
        _ if harm.changed == 0.0 => 0,
        true => usize::MAX,
        false => MOST_QUICK_TRIES,
    });
    let (count, mut culprits) = (suspects.len(), Vec::new());
    for (done, (pass, declaration, source)) in suspects.into_iter().enumerate() {
        progress(done, count);
        let harm = harm_of(&Way::Only(pass, declaration.clone()))?;
        let spoils = is_spoiled(share_off(&exact, &harm.picture));
        if harm.changed > 0.0 {
            culprits.push(Culprit { declaration, pass, source, spoils, harm });
            culprits.sort_by(|one, other| {
                (other.spoils, other.harm.changed)
                    .partial_cmp(&(one.spoils, one.harm.changed))
                    .unwrap_or(Ordering::Equal)
            });
            culprits.truncate(MOST_CULPRITS);
        }
        if spoils && !depth.tries_all {
            break;
        }
    }
    let is_flat = picture::is_flat(&exact);
    if depth.keeps_pictures && drawing.has_strips() {
        exact = drawing.once(&Way::Exact, frame, true)?;
        harm.picture = drawing.once(&Way::AsWritten, frame, true)?;
        for Culprit { declaration, pass, harm, .. } in &mut culprits {
            harm.picture = drawing.once(&Way::Only(*pass, declaration.clone()), frame, true)?;
        }
    }
    Ok(Blame { profile, time: drawing.time(frame), is_flat, harm, at_highp, culprits, exact })
}

impl Blame {
    /// What the figures come to, in sentences.
    pub fn verdict(&self) -> String {
        let Self { profile, harm, .. } = self;
        let advice = match &self.at_highp {
            _ if harm.changed == 0.0 && self.is_flat => {
                " The picture is one flat colour, though: try --set or --time.".into()
            }
            _ if harm.changed == 0.0 => String::new(),
            None => format!(" highp cannot help, since {profile} has none."),
            Some(left) if left.changed == 0.0 => " With highp throughout, nothing changes.".into(),
            Some(left) => format!(
                " With highp throughout, {left}: gl_FragCoord stays mediump, so pass the \
                 position in a varying."
            ),
        };
        let together = match harm.changed > 0.0 && self.culprits.is_empty() {
            true => " No declaration does that alone.",
            false => "",
        };
        format!("As written, under {profile} at {}, {harm}.{together}{advice}", duration(self.time))
    }
}

impl std::fmt::Display for Harm {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { changed, worst_level, .. } = self;
        match changed {
            0.0 => write!(f, "no pixel changes by more than {} levels", CHANGED.levels[0]),
            ..0.01 => {
                write!(f, "under 0.01% of the picture changes, by up to {worst_level} levels")
            }
            _ => write!(f, "{changed:.2}% of the picture changes, by up to {worst_level} levels"),
        }
    }
}

impl std::fmt::Display for Culprit {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Declaration { name, location, precision, .. } = &self.declaration;
        write!(f, "{location}: with only `{name}` at {precision}, {}", self.harm)
    }
}
