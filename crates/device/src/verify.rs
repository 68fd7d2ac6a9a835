//! Whether a scene is drawn right. A time counts only if so: a driver that skips work is fast.

use retro_gles::compare::{Case, Status, Trial, cases, departure};
use retro_gles::settings::{Path, Precision};
use retro_gles::{Gpu, Picture, Player, Request, Result, Settings, picture};

/// In a picture with a shorter side, a scene may rightly show nothing.
const LEAST_SIDE: u32 = 16;

/// What is wrong with the scene of `settings` on this GPU, if anything can be found. The host
/// supplies the recorded pictures.
pub fn fault_in(
    gpu: &Gpu,
    settings: &Settings,
    recorded: &dyn Fn(&Case) -> Result<Picture>,
) -> Result<Option<String>> {
    if !gpu.capabilities().draws {
        return Ok(None);
    }
    let (mut player, request, pixels) =
        (Player::new(gpu, settings)?, settings.request(), settings.pixels());
    let must_show = settings.scene.source.is_none() && request.set.is_empty();
    if must_show
        && pixels.width.min(pixels.height) >= LEAST_SIDE
        && picture::is_flat(&player.picture()?)
    {
        return Ok(Some("its first frame is blank".into()));
    }

    // The driver is on trial, not a precision or an emulation that the user chose.
    let nearest = nearest_case(settings);
    let on = |path| Request { path, precision: Precision::High, ..nearest.request.clone() };
    // A faithful labyrinth takes minutes to reach a recorded frame, so the rule checks its steps.
    let is_long = settings.path == Path::Faithful && player.state()?.is_some();
    if is_long {
        let first_steps = Request { frames: Some(3), ..on(Path::Faithful) }.check()?;
        if let Some(Err(departure)) = departure(gpu, &first_steps)? {
            return Ok(Some(departure));
        }
    }
    let case =
        Case { request: on(if is_long { Path::Fast } else { settings.path }), ..nearest.clone() };
    let result = Trial::run(gpu, &case, &recorded(&case)?)?.result;
    Ok((result.status == Status::Fail).then(|| format!("{} fails: {}", case.name, result.detail())))
}

/// The shortest recorded case of this scene, or else its demo's first. A user's shader gets Life's,
/// which draws, fetches and feeds back.
pub(super) fn nearest_case(settings: &Settings) -> &'static Case {
    let distance = |case: &&Case| {
        let (request, scene) = (&case.request, &settings.scene);
        let is_other_scene = !request.check().is_ok_and(|case| case.scene.id() == scene.id());
        (is_other_scene, request.demo != scene.demo, request.frames.filter(|_| !is_other_scene))
    };
    cases().iter().min_by_key(distance).expect("there are recorded cases")
}

/// Tries `case`. Where a software renderer is spared a part of the work, the case must also pass
/// as a GPU draws it, or a fault in that part would go unseen.
pub(super) fn as_a_board_too(gpu: &Gpu, case: &Case, recorded: &Picture) -> Result<Trial> {
    let (first, settings) = (Trial::run(gpu, case, recorded)?, case.request.check()?);
    let was_spared =
        settings.scene.spares_software && settings.path == Path::Fast && gpu.is_software();
    if !was_spared || first.result.status != Status::Pass {
        return Ok(first);
    }
    let mut capabilities = gpu.capabilities().clone();
    capabilities.identity.software = false;
    let second = Trial::run(&gpu.with_capabilities(capabilities), case, recorded)?;
    let (mut trial, when) = match second.result.status {
        Status::Pass => (first, "also drawn"),
        _ => (second, "when drawn"),
    };
    trial.result.notes.push(format!("{when} as on a GPU, with every triangle and the depth test"));
    Ok(trial)
}
