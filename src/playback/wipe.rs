//! A recorded case on the screen: the original's picture left of a seam, and ours right of it.

use super::Viewport;
use crate::compare::{Case, Tolerance, cases, measure};
use crate::gl::{Blit, Draw, Filter, LoadOp, Part, Sampling, Texture};
use crate::{Gpu, Grid, Picture, Request, Result, Settings, Size, picture, render};

const SEAM_COLOUR: [u8; 4] = [255, 0, 255, 255];

pub struct Wipe {
    original: Texture,
    ours: Texture,
    seam: Texture,
    /// The seam's place, as a share of the picture's width.
    pub position: f32,
    pub is_dragged: bool,
    /// Which case it is, and how close ours comes.
    pub caption: String,
}

/// Of the scene's recorded cases, the one whose parameters and frame are most like these.
pub fn nearest_case(settings: &Settings, frame: u32) -> Option<&'static Case> {
    let distance = |case: &'static Case| {
        let recorded =
            case.request.check().ok().filter(|it| it.scene.id() == settings.scene.id())?;
        Some((
            (
                recorded.values.changed_from(&settings.values).count(),
                recorded.frames.abs_diff(frame),
            ),
            case,
        ))
    };
    let of_demo = cases().iter().filter(|case| case.request.demo == settings.scene.demo);
    of_demo.filter_map(distance).min_by_key(|&(distance, _)| distance).map(|(_, case)| case)
}

impl Wipe {
    /// Draws `case` on the fast path, since a faithful maze takes minutes, with the floats of `settings`.
    pub fn new(gpu: &Gpu, case: &Case, original: &Picture, settings: &Settings) -> Result<Self> {
        let (precision, emulate) = (settings.precision, settings.emulate);
        let settings = Request { precision, emulate, ..case.request.clone() }.check()?;
        let ours = render(gpu, &settings)?;
        let distance = measure(original, &ours, &Tolerance::of(&settings))?;
        Ok(Self {
            original: Texture::new(gpu, &picture::to_texels(original))?,
            ours: Texture::new(gpu, &picture::to_texels(&ours))?,
            seam: Texture::new(gpu, &Grid::filled(Size::new(1, 1), SEAM_COLOUR))?,
            position: 0.5,
            is_dragged: false,
            caption: format!("{}: {distance}", case.name),
        })
    }

    /// Where the pictures go: in the middle, and sharp if they fit.
    fn place(&self, screen: Size) -> Part {
        let size = self.ours.size();
        let room = (f64::from(screen.width) / f64::from(size.width))
            .min(f64::from(screen.height) / f64::from(size.height));
        let shown = size.scaled(if room >= 1.0 { room.floor() } else { room });
        (((screen.width - shown.width) / 2, (screen.height - shown.height) / 2), shown)
    }

    /// Moves the seam to this column of the viewport.
    pub fn drag_to(&mut self, x: f32, viewport: Viewport) {
        let ((left, _), shown) = self.place(viewport.pixels);
        self.position = ((x - left as f32) / shown.width as f32).clamp(0.0, 1.0);
    }

    pub fn present(&self, blit: &Blit, Viewport { pixels: screen, scale }: Viewport) {
        let ((left, bottom), shown) = self.place(screen);
        let ([width, height], [across, up]) = (shown.floats(), screen.floats());
        let part = [-(left as f32) / width, -(bottom as f32) / height, across / width, up / height];
        let seam = (self.position * width) as u32;
        let filter =
            if shown.width < self.ours.size().width { Filter::Linear } else { Filter::Nearest };
        let strips = [
            (&self.ours, LoadOp::Clear([0.0, 0.0, 0.0, 1.0]), 0, shown.width),
            (&self.original, LoadOp::Load, 0, seam),
            (&self.seam, LoadOp::Load, seam, scale.ceil() as u32),
        ];
        for (texture, load, from, columns) in strips.into_iter().filter(|strip| strip.3 > 0) {
            texture.set_sampling(Sampling { filter, ..Sampling::default() });
            let only_part = Some(((left + from, bottom), Size::new(columns, shown.height)));
            blit.present(Draw { load, only_part, ..Draw::default() }, texture, part, screen);
        }
    }
}
