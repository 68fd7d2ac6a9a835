//! How a screen is shared between the picture and the panel beside it.

use super::ShowOptions;
use crate::Size;
use crate::playback::Viewport;

/// In points: the panel's width, and the narrowest picture that it leaves room for.
const PANEL_WIDTH: f64 = 300.0;
const LEAST_PICTURE: f64 = 512.0;

fn panel_pixels(scale: f64) -> u32 {
    (PANEL_WIDTH * scale).round() as u32
}

/// The size of a window that holds `picture`, and the panel if that is to lie beside it.
pub fn with_room_for_panel(picture: Viewport, has_panel: bool, options: &ShowOptions) -> Size {
    let Viewport { pixels, scale } = picture;
    let is_shown = has_panel && !options.panel_hidden;
    let is_beside = is_shown && f64::from(pixels.width) / scale >= LEAST_PICTURE;
    Size::new(pixels.width + if is_beside { panel_pixels(scale) } else { 0 }, pixels.height)
}

/// All of `viewport`, less the panel's part where there is room for both.
pub fn picture_in(viewport: Viewport, has_panel: bool, options: &ShowOptions) -> Viewport {
    let Viewport { pixels, scale } = viewport;
    let left = Size::new(pixels.width.saturating_sub(panel_pixels(scale)), pixels.height);
    let picture = Viewport { pixels: left, scale };
    if with_room_for_panel(picture, has_panel, options) == pixels { picture } else { viewport }
}
