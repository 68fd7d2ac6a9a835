//! What a small GPU's arithmetic does to a user's shader, and which declarations are to blame.

use serde::Serialize;

use crate::compare::{Tolerance, measure};
use crate::glsl::{self, Declaration, Profile};
use crate::player::gpu_for;
use crate::settings::Precision;
use crate::{Error, Gpu, Picture, Result, Settings, picture, render};

/// A pixel has changed if a channel is off by more than these levels, which rounding the colour
/// alone never causes.
pub const CHANGED: Tolerance = Tolerance { levels: [2; 3], ..Tolerance::EXACT };
const MOST_CULPRITS: usize = 5;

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
    /// Its line of the source.
    pub source: String,
    /// What it does alone.
    #[serde(flatten)]
    pub harm: Harm,
}

/// One shader under one profile.
#[derive(Clone, Debug, Serialize)]
pub struct Blame {
    /// The GPU that was emulated.
    pub profile: Profile,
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

/// Draws a user's shader with and without the settings' emulation and, if the two differ, once
/// more for each declaration. `progress` is told how many are done, and of how many.
pub fn blame(gpu: &Gpu, settings: &Settings, progress: &dyn Fn(usize, usize)) -> Result<Blame> {
    let (Some(file), Some(profile)) = (&settings.scene.shader, settings.emulate) else {
        return Err(Error::Input("blame needs a shader file and a profile to emulate".into()));
    };
    let varied = |change: &dyn Fn(&mut Settings)| {
        let mut settings = settings.clone();
        change(&mut settings);
        render(gpu, &settings)
    };
    let exact = varied(&|plain| (plain.emulate, plain.precision) = (None, Precision::High))?;
    let harm_of = |change: &dyn Fn(&mut Settings)| -> Result<Harm> {
        let picture = varied(change)?;
        let distance = measure(&exact, &picture, &CHANGED)?;
        let (worst_level, mean_level) = (distance.worst_level, distance.mean_level);
        Ok(Harm { changed: distance.outliers, worst_level, mean_level, picture })
    };
    let harm = harm_of(&|_| {})?;
    let at_highp = profile.has_highp().then(|| harm_of(&|high| high.precision = Precision::High));

    let file = file.filled(&settings.values);
    let (options, mut suspects) = (gpu_for(gpu, settings)?.shader_options(), Vec::new());
    for (pass, source) in file.sources().enumerate() {
        suspects.extend(
            glsl::user(&source, &options)?.declarations.into_iter().map(|it| (pass, source, it)),
        );
    }
    suspects.retain(|_| harm.changed > 0.0);
    let mut culprits = Vec::new();
    for (done, (pass, source, declaration)) in suspects.iter().enumerate() {
        progress(done, suspects.len());
        let scene = file.lowering_only(*pass, declaration).scene()?;
        let harm = harm_of(&|alone| alone.scene = scene.clone())?;
        if harm.changed > 0.0 {
            let source = source.line(&declaration.location);
            culprits.push(Culprit { declaration: declaration.clone(), source, harm });
            culprits.sort_by(|one, other| other.harm.changed.total_cmp(&one.harm.changed));
            culprits.truncate(MOST_CULPRITS);
        }
    }
    let is_flat = picture::is_flat(&exact);
    Ok(Blame { profile, is_flat, harm, at_highp: at_highp.transpose()?, culprits, exact })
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
            None => format!(
                " highp cannot help, since {profile} has none: keep the numbers small, or work \
                 them out in the vertex shader."
            ),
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
        format!("Under {profile}, {harm}.{together}{advice}")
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
