//! Frame times, measured off screen so that no vsync caps them.

use retro_gles::compare::Case;
use retro_gles::demos::{self, Scene};
use retro_gles::settings::Path;
use retro_gles::{Error, Gpu, Picture, Player, Request, Result, Settings, Size};
use serde::{Deserialize, Serialize};

use super::Screen;
use super::verify::fault_in;

/// Frames are timed in this many batches, so that waiting for the GPU adds little to each.
const BATCHES: f64 = 40.0;
/// However slow a frame is, a median needs this many.
const FEWEST_BATCHES: usize = 3;

/// How long one scene's frames take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// The demo.
    pub demo: String,
    /// Its scene.
    pub scene: String,
    /// The path that drew it.
    pub path: Path,
    /// In points.
    pub size: Size,
    /// The median frame time.
    pub frame_ms: f64,
    /// The 95th percentile.
    pub p95_ms: f64,
    /// Frames a second at the median.
    pub fps: f64,
    /// Building the scene and drawing its first frame.
    pub setup_ms: f64,
    /// How many frames were timed.
    pub frames: u32,
    /// All that was asked for.
    pub request: Request,
    /// On a screen: how many of its refreshes came before the next frame was ready.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub missed_flips: Option<u32>,
}

/// `asked` for every scene that has all that it names. An empty `demo` names any.
pub fn requests(asked: &Request) -> Result<Vec<Request>> {
    let applies = |scene: &&Scene| {
        (asked.demo.is_empty() || asked.demo == scene.demo)
            && asked.scene.as_ref().is_none_or(|name| *name == scene.name)
            && asked.set.keys().all(|name| scene.parameter_index(name).is_ok())
            && asked.random.as_ref().is_none_or(|draws| draws.len() == scene.random_draws)
    };
    let request = |scene: &Scene| Request {
        demo: scene.demo.clone(),
        scene: Some(scene.name.clone()),
        ..asked.clone()
    };
    let requests: Vec<_> = demos::scenes().iter().filter(applies).map(request).collect();
    match (requests.is_empty(), asked.demo.is_empty()) {
        (false, _) => Ok(requests),
        // This is a shader file, or checking it will say what is wrong.
        (true, false) => Ok(vec![asked.clone()]),
        (true, true) => {
            Err(Error::Input("no scene has all that the options name; see `list`".into()))
        }
    }
}

/// As [`measure`], but a scene that this GPU cannot draw, or draws wrong, is skipped. The host
/// supplies the recorded pictures.
pub fn verified(
    gpu: &Gpu,
    settings: &Settings,
    seconds: f64,
    clock: &dyn Fn() -> f64,
    recorded: &dyn Fn(&Case) -> Result<Picture>,
    screen: Option<&mut (dyn Screen + '_)>,
) -> Result<Result<Timing, Skipped>> {
    // Timed first, so that its set-up finds no shader compiled already.
    let timed = measure_on(screen, gpu, settings, seconds, clock);
    let (reason, wrong) =
        match timed.and_then(|timing| Ok((timing, fault_in(gpu, settings, recorded)?))) {
            Ok((timing, None)) => return Ok(Ok(timing)),
            Ok((_, Some(fault))) => (fault, true),
            Err(Error::Unsupported(reason)) => (reason, false),
            Err(error) => return Err(error),
        };
    Ok(Err(Skipped { request: settings.request(), reason, wrong }))
}

/// Times whole frames, each simulated, displayed and flushed, for about `seconds` after a warm-up.
/// `clock` tells the time in seconds.
pub fn measure(
    gpu: &Gpu,
    settings: &Settings,
    seconds: f64,
    clock: &dyn Fn() -> f64,
) -> Result<Timing> {
    measure_on(None, gpu, settings, seconds, clock)
}

/// As [`measure`]. With a `screen`, each frame is shown there, so the times include waiting for it.
fn measure_on(
    mut screen: Option<&mut (dyn Screen + '_)>,
    gpu: &Gpu,
    settings: &Settings,
    seconds: f64,
    clock: &dyn Fn() -> f64,
) -> Result<Timing> {
    gpu.remark(format_args!("scene {} {}", settings.scene.id(), settings.path));
    let began = clock();
    let mut player = Player::new(gpu, settings)?;
    player.wait()?;
    let setup_ms = 1000.0 * (clock() - began);

    let mut batch = |frames: u32| -> Result<(f64, Option<u32>)> {
        let began = clock();
        for _ in 0..frames {
            player.step();
            player.target();
            // Or a tiling driver drops each frame that the next one covers.
            gpu.flush();
            screen.as_mut().map(|screen| screen.show(&mut player)).transpose()?;
        }
        player.wait()?;
        Ok((clock() - began, screen.as_ref().map(|screen| screen.missed_flips())))
    };
    // The first frame that simulates may compile shaders; then batches grow until they are long enough.
    batch(1)?;
    let mut frames = 1;
    while batch(frames)?.0 < seconds / BATCHES {
        frames *= 2;
    }

    let missed_before = batch(1)?.1;
    let (mut times, mut spent, mut missed_flips) = (Vec::new(), 0.0, None);
    while spent < seconds || times.len() < FEWEST_BATCHES {
        let (time, missed) = batch(frames)?;
        missed_flips = missed.zip(missed_before).map(|(now, before)| now - before);
        times.push(1000.0 * time / f64::from(frames));
        spent += time;
    }
    times.sort_by(f64::total_cmp);
    let percentile = |share: f64| times[((times.len() - 1) as f64 * share).round() as usize];
    Ok(Timing {
        demo: settings.scene.demo.clone(),
        scene: settings.scene.name.clone(),
        path: settings.path,
        size: settings.size,
        frame_ms: percentile(0.5),
        p95_ms: percentile(0.95),
        fps: 1000.0 / percentile(0.5),
        setup_ms,
        frames: frames * times.len() as u32,
        request: settings.request(),
        missed_flips,
    })
}

impl Timing {
    /// Among `timings`, that of the same work on `path`.
    pub fn counterpart<'a>(&self, timings: &'a [Self], path: Path) -> Option<&'a Self> {
        let wanted = Request { path, ..self.request.clone() };
        timings.iter().find(|timing| timing.request == wanted)
    }

    /// How much longer a frame takes than `before`, in percent.
    pub fn slowdown(&self, before: &Self) -> f64 {
        100.0 * (self.frame_ms / before.frame_ms - 1.0)
    }
}

/// A scene that was not timed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skipped {
    /// What was asked for.
    pub request: Request,
    /// Why not.
    pub reason: String,
    /// Whether the GPU got it wrong, and did not merely lack what it needs.
    #[serde(default)]
    pub wrong: bool,
}
