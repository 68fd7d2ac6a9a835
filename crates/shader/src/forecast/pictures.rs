//! Pictures of a forecast, for a report.

use std::time::{Duration, Instant};

use retro_gles::{Picture, Size};

use super::Ways;
use super::blame::Culprit;
use super::painter::{Easel, Halt, Painter};

/// Each size that is tried is twice as wide as the last, while there is time for it.
const WIDTHS: [u32; 4] = [60, 120, 240, 480];
const PATIENCE: Duration = Duration::from_secs(4);

/// One frame, drawn in several ways. Each has some of the full picture's pixels, in a grid.
#[derive(Clone, Debug)]
pub struct Pictures {
    /// The frame's time, in seconds.
    pub time: f64,
    /// In 32-bit floats.
    pub exact: Picture,
    /// Under the profile, as written and as repaired. `None` if those were not judged.
    pub emulated: Option<[Picture; 2]>,
    /// With only one declaration rounded, for each of the culprits.
    pub culprits: Vec<Picture>,
}

/// The largest that there is time for.
pub fn pictures(easel: &Easel, ways: &Ways, frame: u32, culprits: &[Culprit]) -> Option<Pictures> {
    let alone =
        culprits.iter().map(|it| easel.painter(&ways.options, Some((it.pass, &it.declaration))));
    let (alone, whole) = (Vec::from_iter(alone.map_while(Result::ok)), easel.setup.pixels());
    let (start, mut best) = (Instant::now(), None);
    for width in WIDTHS {
        let size = whole
            .scaled((f64::from(width) / f64::from(whole.longest())).min(1.0))
            .map(|it| it.max(1));
        let along = |at: u32, count: u32, side: u32| {
            ((f64::from(at) + 0.5) * f64::from(side) / f64::from(count)) as u32
        };
        // A picture's rows run from the top.
        let pixels = Vec::from_iter(size.positions().map(|(x, y)| {
            (
                along(x, size.width, whole.width),
                whole.height - 1 - along(y, size.height, whole.height),
            )
        }));
        let draw = |painter: &Painter| -> Result<Picture, Halt> {
            let colours = painter.anew().paint(frame, &pixels, &mut ())?;
            Ok(picture(size, colours.into_flattened()))
        };
        let all = || -> Result<Pictures, Halt> {
            let emulated = match (&ways.written, &ways.repaired) {
                (Some(written), Some(repaired)) => Some([draw(written)?, draw(repaired)?]),
                _ => None,
            };
            let (exact, culprits) =
                (draw(&ways.exact)?, alone.iter().map(draw).collect::<Result<_, _>>()?);
            Ok(Pictures { time: easel.settings.time_of(frame), exact, emulated, culprits })
        };
        let Ok(drawn) = all() else { break };
        best = Some(drawn);
        if size == whole || start.elapsed() * 4 > PATIENCE {
            break;
        }
    }
    best
}

fn picture(size: Size, levels: Vec<u8>) -> Picture {
    Picture::from_raw(size.width, size.height, levels).expect("each pixel was drawn")
}
