//! Where a film goes, and in which format.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use retro_gles::{Error, Result, Size, picture};

use super::sequence::Sequence;
use super::{Frames, Plan, gif, yuv};
use crate::host::files::Output;

/// A place that a film can be written to.
pub struct Destination(Place);

enum Place {
    Gif(Output),
    Apng(Output),
    Y4m(Output),
    StandardOutput,
    Sequence(Sequence),
}

impl Destination {
    /// Tells the format by the name, and finds out now whether it can be written. None for a
    /// single PNG, which is no film.
    pub fn new(path: &Path) -> Result<Option<Self>> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let place = match ending.as_str() {
            _ if path == Path::new("-") && io::stdout().is_terminal() => {
                let cure = "pipe it to a program, as in `| ffmpeg -i - film.mp4`";
                return Err(Error::about("--out - writes a film, and this is a terminal", cure));
            }
            _ if path == Path::new("-") => Place::StandardOutput,
            "gif" => Place::Gif(Output::new(path)?),
            "apng" => Place::Apng(Output::new(path)?),
            "y4m" => Place::Y4m(Output::new(path)?),
            "png" => {
                let Some(names) = Sequence::parse(path) else { return Ok(None) };
                Place::Sequence(names)
            }
            _ => {
                let known = "the name ends in .png, .gif, .apng or .y4m, or is a numbered one \
                    like f%04d.png; for other formats, pipe `--out -` to ffmpeg";
                return Err(Error::about(path.display(), known));
            }
        };
        Ok(Some(Self(place)))
    }

    /// Finds out now whether all the frames of `plan` can be written.
    pub fn check(&self, plan: &Plan) -> Result<()> {
        match &self.0 {
            Place::Sequence(names) => names.check(plan.count()),
            _ => Ok(()),
        }
    }

    /// What the user should know of how the format will treat `plan`.
    pub fn caveat(&self, plan: &Plan) -> Option<&'static str> {
        (matches!(self.0, Place::Gif(_)) && plan.is_too_fast_for_gif()).then_some(
            "a GIF plays at most 50 frames a second, so this one will be slow: \
            --every or --fps keeps the speed",
        )
    }

    pub(super) fn write(&self, frames: Frames, size: Size, plan: &Plan) -> Result<()> {
        match &self.0 {
            Place::Gif(output) => output.write_with(|file| gif::write(file, frames, size, plan)),
            Place::Apng(output) => output.write_with(|file| apng(file, frames, size, plan)),
            Place::Y4m(output) => output.write_with(|file| y4m(file, frames, size, plan)),
            Place::StandardOutput => match y4m(io::stdout().lock(), frames, size, plan) {
                Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
                other => other.map_err(|why| Error::about("cannot write to standard output", why)),
            },
            Place::Sequence(names) => {
                let written = frames.each(|number, texels| {
                    let output = Output::new(names.name(number));
                    let picture = picture::from_texels(texels);
                    output.and_then(|output| output.write_png(&picture)).map_err(io::Error::other)
                });
                written.map_err(|why| Error::Input(why.to_string()))
            }
        }
    }
}

fn apng(file: impl Write, frames: Frames, size: Size, plan: &Plan) -> io::Result<()> {
    const FOR_EVER: u32 = 0;
    let (count, seconds) = plan.fraction();
    let mut encoder = png::Encoder::new(BufWriter::new(file), size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_animated(plan.count(), FOR_EVER)?;
    encoder.set_frame_delay(seconds, count)?;
    let mut writer = encoder.write_header()?;
    frames.each(|_, texels| Ok(writer.write_image_data(&picture::from_texels(texels))?))?;
    Ok(writer.finish()?)
}

fn y4m(mut file: impl Write, frames: Frames, size: Size, plan: &Plan) -> io::Result<()> {
    let failure = |error| match error {
        y4m::Error::IoError(error) => error,
        other => io::Error::other(other),
    };
    let (count, seconds) = plan.fraction();
    let rate = y4m::Ratio::new(count.into(), seconds.into());
    let range = y4m::VendorExtensionString::new(b"COLORRANGE=LIMITED".into()).map_err(failure)?;
    let mut encoder = y4m::encode(size.width as usize, size.height as usize, rate)
        .with_colorspace(y4m::Colorspace::C420jpeg)
        .append_vendor_extension(range)
        .write_header(&mut file)
        .map_err(failure)?;
    let mut planes = yuv::Planes::new(size);
    frames.each(|_, texels| {
        encoder.write_frame(&y4m::Frame::new(planes.of(texels), None)).map_err(failure)
    })?;
    file.flush()
}
