//! The picture under the cover.

use image::imageops::{self, FilterType};

use crate::demos::{self, Frame, Path, Setup};
use crate::gl::{Compiler, Gpu, Target};
use crate::parameter::{Change, FileKind, Kind, Parameter, Value, Values};
use crate::{Picture, Result, Size, picture};

pub const PICTURE: Parameter = Parameter::new(
    "picture",
    "what lies under the cover: one of these demos, or a PNG or JPEG",
    Kind::Choice { options: &["origami", "landscape", "sdf"], file: Some(FileKind::Picture) },
    Value::Word("origami"),
    Change::Recompiles,
);

/// At the grid's own size, so it fits on the GPU however large its file is.
pub fn picture(gpu: &Gpu, setup: &Setup) -> Result<Target> {
    match setup.values.get(&PICTURE) {
        Value::Picture(_, picture) => {
            Target::holding(gpu, &picture::to_texels(&filling(picture, setup.pixels())))
        }
        demo => first_frame(gpu, &demo.to_string(), setup),
    }
}

/// Always from the fast path, so that both of Life's paths uncover the same picture.
fn first_frame(gpu: &Gpu, demo: &str, life: &Setup) -> Result<Target> {
    let scene = demos::find(demo, None)?;
    let (path, values) = (Path::Fast, Values::default());
    let compiler = Compiler::new(life.precision.floats(path, false));
    let setup = Setup { time: scene.time, path, compiler, values, ..life.clone() };
    let target = Target::new(gpu, setup.pixels())?;
    scene.build(gpu, &setup)?.draw(&Frame::fixed(0, setup.time), &target);
    Ok(target)
}

/// The largest middle part that has the shape of `size`, scaled to it.
fn filling(picture: &Picture, size: Size) -> Picture {
    let whole = picture::size_of(picture);
    let ratio = |own: u32, wanted: u32| f64::from(own) / f64::from(wanted);
    let part = size.scaled(ratio(whole.width, size.width).min(ratio(whole.height, size.height)));
    let (left, top) = ((whole.width - part.width) / 2, (whole.height - part.height) / 2);
    let middle = imageops::crop_imm(picture, left, top, part.width, part.height);
    imageops::resize(&*middle, size.width, size.height, FilterType::Triangle)
}
