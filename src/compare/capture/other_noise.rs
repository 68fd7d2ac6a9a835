//! A capture that grew from another GPU's noise cannot be matched, and so never passes. It is
//! inconclusive if all that does not depend on the noise is right.

use super::{Canvas, Capture, Showing};
use crate::compare::Status;
use crate::{Gpu, Player, Result, Settings, Texels};

const WHY: &str = "fract(sin()) gives another random field on every GPU";
/// By how many levels a cell's channel may miss the rule, in sRGB and after a change of colour space.
const SLACK: [u8; 2] = [2, 16];

/// The status of `canvas` and the reason, if it has other noise than ours.
pub fn examine(
    capture: &Capture,
    gpu: &Gpu,
    ways: &[Settings],
    canvas: &Canvas,
) -> Result<Option<(Status, String)>> {
    let mut player = Player::new(gpu, &ways[0])?;
    let Some(checks) = player.noise_free_checks() else { return Ok(None) };
    let cells = checks.cells_in(&canvas.srgb);
    if !checks.has_other_noise(&cells) {
        return Ok(None);
    }
    let flaw = checks.flaw(&cells, SLACK[usize::from(capture.colours.is_some())]);
    let flaw = match redrawing_flaw(capture, gpu, ways, canvas, &cells)?.or(flaw) {
        None => growth_flaw(&mut player, &cells, capture.find_within)?,
        found => found,
    };
    Ok(Some(match flaw {
        Some(flaw) => (Status::Fail, format!("its noise may be another GPU's, but {flaw}")),
        None => (
            Status::Inconclusive,
            format!(
                "its noise is not ours, since {WHY}; its cells, grid, growth, green and blue keep the rule"
            ),
        ),
    }))
}

/// Whether the canvas is more than its cells: we draw them again, and must get every pixel.
fn redrawing_flaw(
    capture: &Capture,
    gpu: &Gpu,
    ways: &[Settings],
    canvas: &Canvas,
    cells: &Texels,
) -> Result<Option<String>> {
    let mut nearest = None;
    for way in ways {
        let mut player = Player::new(gpu, way)?;
        player.step();
        player.restore(cells)?;
        nearest = Some(Showing::nearest(player.picture()?, way.clone(), canvas).or_nearer(nearest));
    }
    let showing = nearest.expect("there is always the way that was asked for");
    if capture.is_jpeg || showing.scaling.is_rescaled() {
        return Ok(Some("the rest can be checked only in a PNG that was not rescaled".into()));
    }
    let is_whole = capture.judge(gpu, &showing, canvas)?.result.status == Status::Pass;
    Ok((!is_whole).then(|| "it is not made of flat cells of this scene's size".into()))
}

/// Holds the growth of `cells` against ours at the player's last frame, or at any of `find_within`.
fn growth_flaw(
    player: &mut Player,
    cells: &Texels,
    find_within: Option<u32>,
) -> Result<Option<String>> {
    player.advance(if find_within.is_some() { 1 } else { player.settings().frames })?;
    loop {
        let ours = player.state()?;
        let flaw = player
            .noise_free_checks()
            .zip(ours)
            .and_then(|(checks, ours)| checks.growth_flaw(cells, &ours));
        if flaw.is_none() || find_within.is_none_or(|frames| player.frames_done() >= frames) {
            return Ok(flaw);
        }
        player.step();
    }
}
