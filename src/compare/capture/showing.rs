//! The ways in which a page can have shown a scene, and how a capture of each is compared.

use image::imageops::{FilterType, resize, thumbnail};
use jpeg_encoder::{ChromaSubsamplingMethod, ColorType, Encoder, SamplingFactor};

use super::find;
use crate::picture::{self, size_of};
use crate::{Picture, Settings, Size};

/// The loose metric averages over blocks of this many pixels a side.
const BLOCK: u32 = 4;
const JPEG_QUALITIES: [u8; 3] = [50, 75, 90];
const JPEG_SAMPLINGS: [SamplingFactor; 2] = [SamplingFactor::R_4_4_4, SamplingFactor::R_4_2_0];

/// How the pixels that were drawn became the capture's.
#[derive(Clone, Copy, PartialEq)]
pub enum Scaling {
    None,
    /// By a whole factor, as on a retina screen. We can do the same, and lose nothing.
    Stretched(FilterType),
    /// By another factor, or with a filter that browsers do not use. The pixels then depend on details of the resampler that we do not know.
    Rescaled(FilterType),
}

impl Scaling {
    /// Each that makes `shown` of `drawn`.
    pub fn between(drawn: Size, shown: Size) -> Vec<Self> {
        match whole_factor(drawn, shown) {
            Some(1) => vec![Self::None],
            Some(_) => vec![
                Self::Stretched(FilterType::Nearest),
                Self::Stretched(FilterType::Triangle),
                Self::Rescaled(FilterType::CatmullRom),
            ],
            None => vec![Self::Rescaled(FilterType::Triangle)],
        }
    }

    pub fn is_rescaled(self) -> bool {
        matches!(self, Self::Rescaled(_))
    }

    pub fn apply(self, drawn: &Picture, Size { width, height }: Size) -> Picture {
        match self {
            Self::None => drawn.clone(),
            Self::Stretched(filter) | Self::Rescaled(filter) => {
                resize(drawn, width, height, filter)
            }
        }
    }
}

/// The scene at each scale at which the page may have drawn a canvas of `shown` pixels.
pub fn scales(asked: &Settings, shown: Size, size_is_known: bool) -> Vec<Settings> {
    let mut asked = asked.clone();
    if !size_is_known {
        asked.unchecked().size = shown.scaled(1.0 / asked.scale);
    }
    // On a retina screen a canvas is either drawn sharp, or drawn at scale 1 and stretched.
    let sharp = whole_factor(asked.size, shown).map(f64::from);
    let mut ways: Vec<Settings> = Vec::new();
    for scale in [asked.scale].into_iter().chain(sharp).chain([1.0]) {
        if ways.iter().all(|way| way.scale != scale) {
            asked.unchecked().scale = scale;
            ways.push(asked.clone());
        }
    }
    ways
}

fn whole_factor(small: Size, large: Size) -> Option<u32> {
    Some(large.width / small.width)
        .filter(|&factor| small.map(|side| side.saturating_mul(factor)) == large)
}

/// Back at the size at which it was drawn, where an edge moves by a pixel at most.
pub fn unstretched(picture: &Picture, drawn: Size) -> Picture {
    thumbnail(picture, drawn.width, drawn.height)
}

/// The capture and ours, averaged over blocks for the loose metric. `drawn` is the size of ours
/// before any stretching.
pub fn coarse(theirs: &Picture, ours: &Picture, drawn: Size, is_jpeg: bool) -> [Picture; 2] {
    let shown = size_of(theirs);
    let blocks = Size::new(drawn.width.min(shown.width), drawn.height.min(shown.height))
        .map(|side| side.div_ceil(BLOCK));
    let averaged =
        |picture: &Picture| resize(picture, blocks.width, blocks.height, FilterType::Triangle);
    if !is_jpeg {
        return [theirs, ours].map(averaged);
    }
    // A JPEG shifts the mean of saturated detail, so ours goes through the one that is most like it.
    let (theirs, plain) = (muted(averaged(theirs)), muted(averaged(ours)));
    let ours = resize(ours, shown.width, shown.height, FilterType::Triangle);
    let kinds = JPEG_QUALITIES
        .into_iter()
        .flat_map(|quality| JPEG_SAMPLINGS.map(|sampling| (quality, sampling)));
    let saved = kinds.filter_map(|(quality, sampling)| through_jpeg(&ours, quality, sampling));
    let each = [plain].into_iter().chain(saved.map(|saved| muted(averaged(&saved))));
    let nearest = each.min_by_key(|ours| find::difference(ours, &theirs, u64::MAX));
    [theirs, nearest.expect("there is always the plain one")]
}

/// None for a picture that is too wide for a JPEG.
fn through_jpeg(picture: &Picture, quality: u8, sampling: SamplingFactor) -> Option<Picture> {
    let (width, height, mut bytes) =
        (picture.width().try_into().ok()?, picture.height().try_into().ok()?, Vec::new());
    let mut encoder = Encoder::new(&mut bytes, quality);
    encoder.set_sampling_factor(sampling);
    encoder.set_chroma_subsampling_method(ChromaSubsamplingMethod::Average);
    encoder.encode(picture, width, height, ColorType::Rgb).ok()?;
    picture::decode("", &bytes).ok()
}

/// With a quarter of its colour, which a JPEG keeps far worse than brightness.
fn muted(mut picture: Picture) -> Picture {
    for pixel in picture.pixels_mut() {
        let [red, green, blue] = pixel.0.map(f32::from);
        let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
        pixel.0 = [red, green, blue].map(|level| (luma + (level - luma) / 4.0).round() as u8);
    }
    picture
}
