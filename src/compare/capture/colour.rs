//! A capture's own colour space: a Mac saves its screenshots in that of its screen.

use std::sync::Arc;

use moxcms::{ColorProfile, Layout, Transform8BitExecutor, TransformOptions};

use crate::Picture;

pub struct ColourSpace {
    to_srgb: Arc<Transform8BitExecutor>,
    from_srgb: Arc<Transform8BitExecutor>,
}

impl ColourSpace {
    /// None for a profile that is sRGB in all but name, and, as in a viewer, for one that is broken
    /// or is not of RGB.
    pub fn of(icc: &[u8]) -> Option<Self> {
        let (own, srgb) = (ColorProfile::new_from_slice(icc).ok()?, ColorProfile::new_srgb());
        let options = TransformOptions { prefer_fixed_point: false, ..TransformOptions::default() };
        let between = |from: &ColorProfile, to| {
            from.create_transform_8bit(Layout::Rgb, to, Layout::Rgb, options).ok()
        };
        let space = Self { to_srgb: between(&own, &srgb)?, from_srgb: between(&srgb, &own)? };
        let samples =
            Picture::from_fn(36, 6, |x, y| [x / 6, x % 6, y].map(|step| 51 * step as u8).into());
        let is_srgb =
            samples.iter().zip(space.encode(&samples).iter()).all(|(a, b)| a.abs_diff(*b) <= 1);
        (!is_srgb).then_some(space)
    }

    /// From this space to sRGB. A saturated colour's dark channels can end several levels off.
    pub fn decode(&self, picture: &Picture) -> Picture {
        converted(picture, &*self.to_srgb)
    }

    /// From sRGB to this space, as the screen's compositor did.
    pub fn encode(&self, picture: &Picture) -> Picture {
        converted(picture, &*self.from_srgb)
    }
}

fn converted(picture: &Picture, transform: &Transform8BitExecutor) -> Picture {
    let mut result = picture.clone();
    transform.transform(picture, &mut result).expect("both are RGB, and of one size");
    result
}
