//! Pictures as files hold them: RGB, top row first.

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageDecoder, ImageReader};

use crate::{Error, Grid, Result, Size, Texels};

/// Eight-bit RGB, top row first.
pub type Picture = image::RgbImage;

/// The most pixels in any picture that is drawn or read: 8192×8192, which takes 256 MiB as RGBA.
pub const MAX_PIXELS: u64 = 1 << 26;

pub(crate) fn size_of(picture: &Picture) -> Size {
    Size::new(picture.width(), picture.height())
}

pub(crate) fn is_flat(picture: &Picture) -> bool {
    picture.pixels().all(|pixel| *pixel == picture[(0, 0)])
}

pub(crate) fn check_area(size: Size) -> Result<(), String> {
    if size.area() > MAX_PIXELS {
        return Err(format!("{size} is past the memory cap of {MAX_PIXELS} pixels (8192x8192)"));
    }
    Ok(())
}

/// Reads a PNG or JPEG as a viewer shows it: upright, with anything transparent over white.
/// `name` is for messages.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Picture> {
    let read = || -> Result<DynamicImage, Box<dyn std::error::Error>> {
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        reader.format().ok_or("not a PNG or JPEG picture")?;
        reader.no_limits();
        let mut decoder = reader.into_decoder()?;
        let (width, height) = decoder.dimensions();
        check_area(Size::new(width, height))?;
        let orientation = decoder.orientation()?;
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        Ok(image)
    };
    let image = read().map_err(|cause| Error::about(name, cause))?;
    if !image.color().has_alpha() {
        return Ok(image.into_rgb8());
    }
    let image = image.into_rgba8();
    Ok(Picture::from_fn(image.width(), image.height(), |x, y| {
        let [colour @ .., alpha] = image[(x, y)].0.map(u32::from);
        colour.map(|level| ((level * alpha + 255 * (255 - alpha) + 127) / 255) as u8).into()
    }))
}

/// The picture as a PNG file, compressed for speed.
pub fn encode_png(picture: &Picture) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Up);
    picture.write_with_encoder(encoder).expect("writing to memory cannot fail");
    bytes
}

pub(crate) fn from_texels(texels: &Texels) -> Picture {
    let Size { width, height } = texels.size();
    let mut picture = Picture::new(width, height);
    let rows = texels.values().chunks_exact(width as usize).rev();
    for (row, texels) in picture.chunks_exact_mut(3 * width as usize).zip(rows) {
        for (pixel, texel) in row.chunks_exact_mut(3).zip(texels) {
            pixel.copy_from_slice(&texel[..3]);
        }
    }
    picture
}

pub(crate) fn to_texels(picture: &Picture) -> Texels {
    Grid::from_fn(size_of(picture), |x, y| {
        let [red, green, blue] = picture[(x, picture.height() - 1 - y)].0;
        [red, green, blue, 255]
    })
}
