//! From the space that a host has to the size and scale of a picture.

use std::str::FromStr;

use glsl::Profile;

use super::Options;
use crate::picture::MAX_PIXELS;
use crate::{Gpu, Settings, Size};

/// The window, screen or canvas that a picture fills.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// Its size.
    pub pixels: Size,
    /// Its pixels to a point.
    pub scale: f64,
}

/// The share of a viewport's pixels that is drawn along each side, and then stretched to fill it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RenderScale {
    /// This one, from 0.05 to 1.
    Fixed(f64),
    /// The largest that keeps up with the screen.
    Auto,
}

impl Default for RenderScale {
    fn default() -> Self {
        Self::Fixed(1.0)
    }
}

impl FromStr for RenderScale {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            _ if text == "auto" => Ok(Self::Auto),
            Ok(share @ 0.05..=1.0) => Ok(Self::Fixed(share)),
            _ => Err("write auto, or a number from 0.05 to 1"),
        }
    }
}

/// The settings that fill `viewport`, and the magnification that they need to. The scale is lowered
/// where the GPU, or the one that is emulated, cannot hold the picture.
pub fn fitted(
    gpu: &Gpu,
    settings: &Settings,
    viewport: Viewport,
    options: &Options,
    render_scale: f64,
) -> (Settings, f64) {
    let wanted = options.scale.unwrap_or(viewport.scale);
    let size = options.size.unwrap_or(viewport.pixels.scaled(1.0 / wanted));
    let emulated = settings.emulate.and_then(Profile::max_texture_size).unwrap_or(u32::MAX);
    let by_side =
        f64::from(gpu.capabilities().max_texture_size.min(emulated)) / f64::from(size.longest());
    let by_memory = 0.999 * (MAX_PIXELS as f64 / size.area() as f64).sqrt();
    let mut fitted = settings.clone();
    fitted.unchecked().size = size;
    fitted.unchecked().scale = (wanted * render_scale).min(by_side).min(by_memory);
    let magnification = wanted / fitted.scale;
    (fitted, magnification)
}
