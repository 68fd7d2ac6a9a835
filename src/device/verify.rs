//! Whether a scene is drawn right. A time counts only if so: a driver that skips work is fast.

use crate::compare::{Case, Status, Trial, cases, departure};
use crate::settings::{Path, Precision};
use crate::{Gpu, Picture, Player, Request, Result, Settings, picture};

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
    let must_show = settings.scene.shader.is_none() && request.set.is_empty();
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
fn nearest_case(settings: &Settings) -> &'static Case {
    let distance = |case: &&Case| {
        let (request, scene) = (&case.request, &settings.scene);
        let is_other_scene = !request.check().is_ok_and(|case| case.scene.id() == scene.id());
        (is_other_scene, request.demo != scene.demo, request.frames.filter(|_| !is_other_scene))
    };
    cases().iter().min_by_key(distance).expect("there are recorded cases")
}
