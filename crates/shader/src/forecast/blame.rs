//! Which declarations are to blame for what a profile does to one frame.

use std::cmp::Ordering;
use std::time::Instant;

use glsl::{Declaration, Floats, Options, Profile};
use serde::Serialize;

use super::painter::{Easel, Halt, Painter, Pixel, Rgb};
use super::sample::{differences, is_spoiled, share_off, share_past};
use super::{Ways, duration};

/// A pixel has changed if a channel is off by more than these levels, which rounding the colour
/// alone never causes.
pub const CHANGED_LEVELS: u8 = 2;
const MOST_CULPRITS: usize = 5;
/// The first declarations are the inputs, where most harm starts.
const MOST_QUICK_TRIES: usize = 12;

/// How far a picture is from the one in 32-bit floats.
#[derive(Clone, Debug, Serialize)]
pub struct Harm {
    /// The percentage of pixels that are more than [`CHANGED_LEVELS`] off.
    pub changed: f64,
    /// The largest difference in any channel.
    pub worst_level: u8,
    /// The mean difference of a channel.
    pub mean_level: f64,
}

/// A declaration, and the harm that it does when all others are exact.
#[derive(Clone, Debug, Serialize)]
pub struct Culprit {
    /// Its name, place and precision.
    #[serde(flatten)]
    pub declaration: Declaration,
    #[serde(skip)]
    pub(super) pass: usize,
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
    /// Whether the picture is all one colour in 32-bit floats, which tells little.
    pub is_flat: bool,
    /// What the profile makes of the shader as it stands.
    #[serde(flatten)]
    pub harm: Harm,
    /// What is left with every declaration at highp. None if the profile has no highp.
    pub at_highp: Option<Harm>,
    /// The worst few, worst first.
    pub culprits: Vec<Culprit>,
    /// How many declarations were not tried alone.
    pub untried: usize,
}

impl Harm {
    fn new(exact: &[Rgb], drawn: &[Rgb]) -> Self {
        let channels = exact.as_flattened().iter().zip(drawn.as_flattened());
        let sum: f64 = channels.map(|(a, &b)| f64::from(a.abs_diff(b))).sum();
        Self {
            changed: share_past(CHANGED_LEVELS, exact, drawn),
            worst_level: differences(exact, drawn).fold(0, u8::max),
            mean_level: sum / (3 * exact.len()) as f64,
        }
    }
}

/// Draws the frame with and without emulation and, if the two differ, once more for each
/// declaration. With a time to stop at, it also stops at the first that spoils the picture alone.
pub fn blame(
    easel: &Easel,
    ways: &Ways,
    (frame, pixels): (u32, &[Pixel]),
    stop_at: Option<Instant>,
) -> Result<Blame, Halt> {
    let (profile, exact) = (ways.profile, ways.exact.anew().paint(frame, pixels, &mut ())?);
    let drawn = |options: &Options, only| {
        // A loop may stall when only some of its numbers are rounded, which blames nobody.
        match easel.painter(options, only).map(|mut it| it.paint(frame, pixels, &mut ())) {
            Ok(Err(Halt::OutOfTime)) => Err(Halt::OutOfTime),
            drawn => Ok(drawn.ok().and_then(Result::ok)),
        }
    };
    let Some(written) = &ways.written else { return Err(Halt::OutOfTime) };
    let harm = Harm::new(&exact, &written.anew().paint(frame, pixels, &mut ())?);
    let at_highp = match profile.has_highp() {
        true => drawn(&Options { floats: Floats::High, ..ways.options }, None)?,
        false => None,
    };
    let suspects = if harm.changed > 0.0 { suspects(written) } else { Vec::new() };
    let mut blame = Blame {
        profile,
        time: easel.settings.time_of(frame),
        is_flat: exact.iter().all(|it| *it == exact[0]),
        harm,
        at_highp: at_highp.map(|it| Harm::new(&exact, &it)),
        culprits: Vec::new(),
        untried: suspects.len(),
    };
    for (tried, (pass, declaration)) in suspects.into_iter().enumerate() {
        let has_enough = tried == MOST_QUICK_TRIES || blame.culprits.iter().any(|it| it.spoils);
        if stop_at.is_some_and(|end| has_enough || tried > 0 && Instant::now() > end) {
            break;
        }
        let Ok(alone) = drawn(&ways.options, Some((pass, declaration))) else { break };
        blame.untried -= 1;
        let Some(alone) = alone else { continue };
        let (harm, spoils) = (Harm::new(&exact, &alone), is_spoiled(share_off(&exact, &alone)));
        if harm.changed > 0.0 {
            let source = easel.plan.file.source_of(pass).line(&declaration.location);
            blame.culprits.push(Culprit {
                declaration: declaration.clone(),
                pass,
                source,
                spoils,
                harm,
            });
        }
    }
    let rank = |it: &Culprit| (it.spoils, it.harm.changed);
    blame
        .culprits
        .sort_by(|one, other| rank(other).partial_cmp(&rank(one)).unwrap_or(Ordering::Equal));
    blame.culprits.truncate(MOST_CULPRITS);
    Ok(blame)
}

fn suspects<'a>(written: &'a Painter) -> Vec<(usize, &'a Declaration)> {
    written
        .programs()
        .flat_map(|(pass, it)| it.declarations.iter().map(move |it| (pass, it)))
        .collect()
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
        let together = match self.untried {
            0 if harm.changed > 0.0 && self.culprits.is_empty() => {
                " No declaration does that alone.".into()
            }
            0 => String::new(),
            untried => format!(" Time ran out with {untried} declarations still to try."),
        };
        format!("As written, under {profile} at {}, {harm}.{together}{advice}", duration(self.time))
    }
}

impl std::fmt::Display for Harm {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { changed, worst_level, .. } = self;
        match changed {
            0.0 => write!(f, "no pixel changes by more than {} levels", CHANGED_LEVELS),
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
