//! Pictures as files hold them: RGB, top row first.

use std::io::Cursor;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::{Error, Grid, Result, Size, Texels};

/// Eight-bit RGB, top row first.
pub type Picture = image::RgbImage;

/// The most pixels in any picture that is drawn or read: 8192×8192, which takes 256 MiB as RGBA.
pub const MAX_PIXELS: u64 = 1 << 26;

pub(crate) fn size_of(picture: &Picture) -> Size {
    Size::new(picture.width(), picture.height())
}

/// The most levels by which two pixels differ in any channel.
pub fn difference(one: &image::Rgb<u8>, other: &image::Rgb<u8>) -> u8 {
    (0..3).map(|channel| one[channel].abs_diff(other[channel])).max().unwrap_or(0)
}

/// Whether it is all one colour.
pub fn is_flat(picture: &Picture) -> bool {
    picture.pixels().all(|pixel| *pixel == picture[(0, 0)])
}

/// Fails, naming the limit, if a picture of this size would be too large.
pub fn check_area(size: Size) -> Result<(), String> {
    if size.area() > MAX_PIXELS {
        return Err(format!("{size} is past the memory cap of {MAX_PIXELS} pixels (8192x8192)"));
    }
    Ok(())
}

/// Reads a PNG or JPEG as a viewer shows it: upright, with anything transparent over white.
/// `name` is for messages.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Picture> {
    Ok(over_white(read(name, bytes)?.image))
}

/// A picture file's contents, upright.
pub(crate) struct File {
    pub image: DynamicImage,
    pub is_jpeg: bool,
    /// The ICC profile that says what its levels mean.
    pub profile: Option<Vec<u8>>,
}

/// Reads a PNG or JPEG. `name` is for messages.
pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<File> {
    let read = || -> Result<File, Box<dyn std::error::Error>> {
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        let is_jpeg = reader.format().ok_or("not a PNG or JPEG picture")? == ImageFormat::Jpeg;
        if is_jpeg && is_cut_short(bytes) {
            return Err("this JPEG is cut short: it ends before its picture does".into());
        }
        reader.no_limits();
        let mut decoder = reader.into_decoder()?;
        let (width, height) = decoder.dimensions();
        check_area(Size::new(width, height))?;
        let (orientation, profile) = (decoder.orientation()?, decoder.icc_profile()?);
        let mut image = DynamicImage::from_decoder(decoder)?;
        image.apply_orientation(orientation);
        Ok(File { image, is_jpeg, profile })
    };
    read().map_err(|cause| Error::about(name, cause))
}

/// Whether a JPEG lacks its end marker. The decoder would fill what is missing with grey.
fn is_cut_short(jpeg: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END: [u8; 2] = [0xff, 0xd9];
    // The segments before the scan are stepped over, since a thumbnail has an end marker too.
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let &[0xff, marker @ 0xc0..=0xfe, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == END)
}

pub(crate) fn over_white(image: DynamicImage) -> Picture {
    if !image.color().has_alpha() {
        return image.into_rgb8();
    }
    let image = image.into_rgba8();
    Picture::from_fn(image.width(), image.height(), |x, y| {
        let [colour @ .., alpha] = image[(x, y)].0.map(u32::from);
        colour.map(|level| ((level * alpha + 255 * (255 - alpha) + 127) / 255) as u8).into()
    })
}

/// The picture as a PNG file, compressed for speed.
pub fn encode_png(picture: &Picture) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Up);
    picture.write_with_encoder(encoder).expect("writing to memory cannot fail");
    bytes
}

/// Without alpha, and turned so that the top row comes first.
pub fn from_texels(texels: &Texels) -> Picture {
    let Size { width, height } = texels.size();
    let mut picture = Picture::new(width, height);
    let rows = texels.values().chunks_exact(width as usize).rev();
    for (row, texels) in picture.chunks_exact_mut(3 * width as usize).zip(rows) {
        for (pixel, texel) in row.as_chunks_mut::<3>().0.iter_mut().zip(texels) {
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

/// Reads a PNG or JPEG as a texture: with its alpha, and its colours as they are stored.
pub fn decode_texels(name: &str, bytes: &[u8]) -> Result<Texels> {
    let image = read(name, bytes)?.image.into_rgba8();
    let (width, height) = image.dimensions();
    Ok(Grid::from_fn(Size::new(width, height), |x, y| image[(x, height - 1 - y)].0))
}

/// Stretched with a linear filter.
pub fn resampled(texels: &Texels, size: Size) -> Texels {
    let from = texels.size();
    let image = image::RgbaImage::from_fn(from.width, from.height, |x, y| texels[(x, y)].into());
    let filter = image::imageops::FilterType::Triangle;
    let image = image::imageops::resize(&image, size.width, size.height, filter);
    Grid::from_fn(size, |x, y| image[(x, y)].0)
}
