//! Xor's Origami, from jmatsushita's WGSL notebook.

mod faithful;
mod fast;
pub(super) mod lessons;

use super::scene::Original;
use super::{Frame, Path, Scene};
use crate::Size;

const ORIGINAL: Original = Original {
    demo: "origami",
    credit: "Xor's Origami, in jmatsushita's WGSL notebook",
    size: Size::new(1920, 1080),
    random_draws: 0,
};

pub fn scenes() -> Vec<Scene> {
    let about = "Six sheets of paper turn, a quarter at a time";
    let scene = ORIGINAL.scene("origami", about, |gpu, setup| match setup.path {
        Path::Faithful => faithful::Faithful::build(gpu, &setup.compiler, setup.pixels()),
        Path::Fast => fast::Fast::build(gpu, &setup.compiler, setup.pixels()),
    });
    vec![Scene { time: 1.0, ..scene.ported_in(&[faithful::SHADER]).animated(1) }]
}

/// The turns and the colours repeat together after 6π seconds. Keeping the time within that period
/// keeps the sines right on any GPU, however long the demo runs.
fn time_in_period(frame: &Frame) -> f64 {
    frame.time.rem_euclid(6.0 * std::f64::consts::PI)
}
