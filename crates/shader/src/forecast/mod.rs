//! What a small GPU's arithmetic does to a user's shader over a day, found by drawing it.

mod blame;
mod hazards;
mod images;
mod painter;
mod pictures;
mod raster;
mod sample;
mod verdict;

use std::collections::HashSet;
use std::time::{Duration, Instant};

use glsl::{Location, Options, Precision, Problem, Profile, Repair};
use retro_gles::demos::{Path, Setup};
use retro_gles::{Error, Result, Settings, Size};
use serde::Serialize;

pub use self::blame::{Blame, CHANGED_LEVELS, Culprit, Harm};
pub use self::pictures::Pictures;
pub use self::verdict::{Cause, Verdict, duration};

use self::hazards::{OneEnd, Survey};
use self::painter::{Easel, Halt, Painter, Pixel, Rgb};
use self::sample::{is_spoiled, share_off};
use crate::ShaderFile;
use crate::boards::{self, Trips};
use crate::check::Finding;
use crate::dialects::Role;
use crate::plan::{self, Plan};

/// The frames after the first that are drawn, at 60 a second: from 3 s to a day. None falls on a
/// round time, which a half float would hold exactly.
const FRAMES: [u32; 7] = [0, 199, 643, 4219, 36_019, 216_113, 5_184_043];
/// With feedback every frame must be drawn, so only this many of those are reached.
const MOMENTS_WITH_FEEDBACK: usize = 4;
/// Buffers must be drawn whole, so a shader that has any is drawn at this size at most.
const SIZE_WITH_BUFFERS: Size = Size::new(48, 27);
const MOST_BUFFER_PIXELS: u64 = 1 << 18;
/// How long a quick look may go on searching for a declaration to blame.
const QUICK_BLAME: Duration = Duration::from_secs(1);

/// How much to find out.
#[derive(Clone, Copy)]
pub struct Depth {
    /// Whether to try every declaration, or to stop at the first that spoils the picture alone.
    pub tries_all: bool,
    /// Whether to draw pictures to be shown.
    pub keeps_pictures: bool,
    /// When to stop drawing, and say what is known by then.
    pub deadline: Instant,
}

/// One time, with the percentage of the picture that is far from the one in 32-bit floats.
#[derive(Clone, Debug, Serialize)]
pub struct Moment {
    /// In seconds.
    pub time: f64,
    /// On the faithful path.
    pub as_written: f64,
    /// On the fast path.
    pub repaired: f64,
    /// Where hashes were replaced: how far the fast path is from its own noise in 32-bit floats.
    /// That tells whether anything else is wrong, and never that the picture is right.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apart_from_noise: Option<f64>,
    /// How many pixels were compared.
    pub pixels: usize,
}

/// One shader under one profile.
#[derive(Clone, Debug, Serialize)]
pub struct Forecast {
    /// The GPU that was emulated.
    pub profile: Profile,
    /// In pixels.
    pub size: Size,
    /// What it all comes to.
    pub verdict: Verdict,
    /// In order. They end where a loop stalls, or time runs out.
    pub moments: Vec<Moment>,
    /// The hashes that the repair replaces with noise.
    pub hashes: Vec<Location>,
    /// Why the shader is past the repair's limits, if it is.
    pub not_repaired: Option<String>,
    /// What spoils it as written, if anything does.
    pub cause: Option<Cause>,
    /// What the verdict does not cover, each in a few words.
    pub not_judged: Vec<String>,
    /// For the first moment that is spoiled, or else the first.
    #[serde(skip)]
    pub blame: Option<Blame>,
    /// Of that moment.
    #[serde(skip)]
    pub pictures: Option<Pictures>,
    /// What only drawing could find, but for a spoiled picture: that is [`Self::finding`].
    #[serde(skip)]
    pub findings: Vec<Finding>,
    /// `None` if not one frame was finished.
    #[serde(skip)]
    pub trips: Option<Trips>,
    /// Whether the moments stop short of a day, for a shader that moves.
    #[serde(skip)]
    ends_early: bool,
}

/// The ways in which one shader is drawn.
struct Ways<'a> {
    profile: Profile,
    /// For the shader as written, under the profile.
    options: Options,
    exact: Painter<'a>,
    /// Both are `None` where a comparison would show nothing.
    written: Option<Painter<'a>>,
    repaired: Option<Painter<'a>>,
    /// The repaired shader in 32-bit floats, if it has noise in place of a hash.
    with_noise: Option<Painter<'a>>,
}

/// Draws a user's shader in 32-bit floats and under `profile`, as written and as repaired. It needs
/// no GPU. `known` is what reading the shader has found.
pub fn forecast(
    settings: &Settings,
    profile: Profile,
    known: &[Finding],
    depth: Depth,
) -> Result<Forecast> {
    let file =
        ShaderFile::of(&settings.scene).ok_or(Error::Input("this is no shader file".into()))?;
    let settings = &settings.clone().drawn_with(Path::Faithful, settings.precision, Some(profile));
    let plan = Plan::new(file, &settings.values)?;
    let easel = Easel::new(&plan, settings, setup(&plan, settings), depth.deadline);
    if plan
        .passes
        .iter()
        .any(|it| it.buffer.is_some() && easel.size_of(it.index).area() > MOST_BUFFER_PIXELS)
    {
        return Err(Error::Input(format!("a buffer has more than {MOST_BUFFER_PIXELS} pixels")));
    }
    let (mut ways, unjudged) = Ways::new(&easel, profile)?;
    let repairs =
        || ways.repaired.iter().flat_map(Painter::programs).filter_map(|it| it.1.repairs.as_ref());
    let mut forecast = Forecast {
        profile,
        size: easel.setup.pixels(),
        verdict: Verdict::NotJudged,
        moments: Vec::new(),
        hashes: repairs().flatten().flat_map(|it| it.hashes.clone()).collect(),
        not_repaired: repairs().find_map(|it| it.clone().err()),
        cause: None,
        not_judged: Vec::new(),
        blame: None,
        pictures: None,
        findings: Vec::new(),
        trips: None,
        ends_early: false,
    };
    let count = match plan.has_feedback() {
        _ if !settings.scene.animated => 1,
        true if ways.written.is_none() => 1,
        true => MOMENTS_WITH_FEEDBACK,
        false => FRAMES.len(),
    };
    let frames =
        Vec::from_iter(FRAMES[..count].iter().map(|it| it.saturating_add(settings.frames - 1)));
    let (rounds, mut survey) = (sample::rounds(forecast.size), Survey::new(profile));
    let (mut colours, mut loses_detail, mut halt) = (HashSet::new(), false, None);
    for &frame in &frames {
        match ways.moment(frame, &rounds, &mut survey) {
            Ok((exact, moment)) => {
                colours.extend(exact.iter().copied());
                loses_detail |= moment.as_ref().is_some_and(|it| {
                    [it.as_written, it.repaired]
                        .iter()
                        .any(|&off| sample::loses_detail(&exact, off))
                });
                forecast.trips = Some(survey.trips(&ways.exact));
                forecast
                    .moments
                    .extend(moment.map(|it| Moment { time: settings.time_of(frame), ..it }));
            }
            Err(why) => halt = Some(why),
        }
        let is_lost =
            forecast.moments.last().is_some_and(|it| is_spoiled(it.as_written.min(it.repaired)));
        if halt.is_some() || is_lost && plan.has_feedback() {
            break;
        }
    }
    let is_late = matches!(halt, Some((Halt::OutOfTime, _)));
    forecast.findings.extend(halt.and_then(|it| verdict::stall(profile, it)));

    let frame = frames[forecast.first_spoiled().unwrap_or(0)];
    let is_examined =
        forecast.examine(&ways, &survey, (frame, &rounds[0]), plan.has_feedback()).is_ok();
    if forecast.first_spoiled().is_some() || depth.tries_all {
        let stop_at = (!depth.tries_all).then(|| Instant::now() + QUICK_BLAME);
        forecast.blame = blame::blame(&easel, &ways, (frame, &rounds[0]), stop_at).ok();
    }
    if depth.keeps_pictures {
        let culprits = forecast.blame.as_ref().map_or(&[][..], |it| &it.culprits);
        forecast.pictures = pictures::pictures(&easel, &ways, frame, culprits);
    }
    let mut uniforms = ways.exact.programs().flat_map(|it| &it.1.uniforms);
    let reads_mouse = uniforms.any(|it| matches!(it.role, Some(Role::Mouse(_))));
    let gaps = verdict::Gaps {
        unjudged,
        is_flat: colours.len() == 1,
        loses_detail,
        is_late,
        is_examined,
        reads_mouse,
    };
    forecast.conclude(gaps, &plan, settings, known);
    Ok(forecast)
}

fn setup(plan: &Plan, settings: &Settings) -> Setup {
    let (setup, area) = (settings.setup(), settings.pixels().area());
    if !plan.has_buffers() || area <= SIZE_WITH_BUFFERS.area() {
        return setup;
    }
    let shrink = (SIZE_WITH_BUFFERS.area() as f64 / area as f64).sqrt();
    Setup { size: settings.pixels().scaled(shrink).map(|side| side.max(1)), scale: 1.0, ..setup }
}

impl<'a> Ways<'a> {
    /// Also why there is nothing to compare, if there is not.
    fn new(easel: &'a Easel, profile: Profile) -> Result<(Self, Option<String>)> {
        let floats = easel.settings.compiler().floats;
        let options =
            Options { floats, emulate: Some(profile), ..plan::for_a_board().within(profile) };
        // The CPU takes no notice of precisions, but the shader must take the same `#ifdef`s.
        let in_32_bits =
            |options| Options { emulate: None, has_highp: profile.has_highp(), ..options };
        let (exact, refusal) = match easel.painter(&in_32_bits(options), None) {
            Ok(exact) => (exact, boards::lack(profile, easel.plan)),
            Err(error) => (easel.painter(&plan::for_a_board(), None)?, Some(error.message)),
        };
        let mut ways =
            Self { profile, options, exact, written: None, repaired: None, with_noise: None };
        if refusal.is_some() {
            return Ok((ways, Some(format!("{profile} refuses the shader"))));
        } else if profile.format(Precision::Low) == glsl::Format::Single {
            return Ok((ways, Some(format!("{profile} has none"))));
        }
        let Size { width, height } = easel.setup.pixels();
        let halves = if profile.has_highp() { Precision::Medium } else { Precision::High };
        let repair = Some(Repair { halves, pixels: [width, height], uniform_rows: 128 });
        let repaired = easel.painter(&Options { repair, ..options }, None)?;
        let mut repairs = repaired.programs().filter_map(|it| it.1.repairs.as_ref()?.as_ref().ok());
        if repairs.any(|it| !it.hashes.is_empty()) {
            ways.with_noise =
                Some(easel.painter(&in_32_bits(Options { repair, ..options }), None)?);
        }
        drop(repairs);
        (ways.written, ways.repaired) = (Some(easel.painter(&options, None)?), Some(repaired));
        Ok((ways, None))
    }

    /// Draws rounds of pixels until it is clear whether the frame is spoiled. Gives the pixels in
    /// 32-bit floats too. A halt comes with whether it was in 32-bit floats.
    fn moment(
        &mut self,
        frame: u32,
        rounds: &[Vec<Pixel>],
        survey: &mut Survey,
    ) -> Result<(Vec<Rgb>, Option<Moment>), (Halt, bool)> {
        let (mut exact, mut drawn, mut moment) = (Vec::new(), [const { Vec::new() }; 3], None);
        survey.frame = frame;
        for pixels in rounds {
            exact.extend(self.exact.paint(frame, pixels, survey).map_err(|halt| (halt, true))?);
            let others = [&mut self.written, &mut self.repaired, &mut self.with_noise];
            for (painter, drawn) in others.into_iter().map_while(Option::as_mut).zip(&mut drawn) {
                drawn.extend(painter.paint(frame, pixels, &mut ()).map_err(|halt| (halt, false))?);
            }
            let [written, repaired, with_noise] = &drawn;
            if written.is_empty() {
                break;
            }
            let [as_written, off] = [written, repaired].map(|it| share_off(&exact, it));
            let apart_from_noise =
                (!with_noise.is_empty()).then(|| share_off(with_noise, repaired));
            let pixels = exact.len();
            moment =
                Some(Moment { time: 0.0, as_written, repaired: off, apart_from_noise, pixels });
            if [as_written, off].iter().all(|&share| sample::is_clear(share, pixels)) {
                break;
            }
        }
        Ok((exact, moment))
    }
}

impl Forecast {
    /// Which of the moments is the first that is spoiled as written.
    fn first_spoiled(&self) -> Option<usize> {
        self.moments.iter().position(|it| is_spoiled(it.as_written))
    }

    /// Follows up what the survey noted, and looks for the cause of a spoiled frame.
    fn examine(
        &mut self,
        ways: &Ways,
        survey: &Survey,
        (frame, pixels): (u32, &[Pixel]),
        has_feedback: bool,
    ) -> Result<(), Halt> {
        let is_stalled =
            |it: &Finding| matches!(it.kind, Problem::UnboundedLoop | Problem::EndlessLoop);
        if self.findings.iter().any(is_stalled) {
            return Ok(());
        }
        self.cause = self.first_spoiled().map(|at| match at {
            0 if !self.hashes.is_empty() => Cause::Hash,
            0 => Cause::Digits,
            _ if has_feedback => Cause::Drift,
            _ => Cause::Clock,
        });
        survey.undefined_results(&ways.exact, pixels, &mut self.findings)?;
        self.findings.extend(survey.wide_integer(&ways.exact, ways.repaired.as_ref(), pixels)?);
        if self.cause == Some(Cause::Digits) {
            let exact = ways.exact.anew().paint(frame, pixels, &mut ())?;
            for (cause, is_small_end) in [(Cause::Overflow, false), (Cause::Underflow, true)] {
                let end = &mut OneEnd { profile: self.profile, is_small_end };
                if is_spoiled(share_off(&exact, &ways.exact.anew().paint(frame, pixels, end)?)) {
                    self.cause = Some(cause);
                    break;
                }
            }
        }
        Ok(())
    }
}
