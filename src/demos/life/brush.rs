//! Sowing cells under the pointer.

use std::collections::btree_map::{BTreeMap, Entry};

use super::ZOOM;
use crate::demos::{Frame, Setup};
use crate::gl::Target;
use crate::{Result, Size};

/// In points on the screen.
const RADIUS: f64 = 6.0;
/// Texels are read and written in squares of this side.
const PATCH: u32 = 16;
/// Enough for a stroke across any screen.
const MOST_DABS: f32 = 4096.0;

/// One byte of a texture: its texel, its channel and its new value.
pub type Poke = ((u32, u32), usize, u8);

/// About half of the cells along the way from `from` to the pointer: a solid line would just die.
pub fn stroke(
    from: [f32; 2],
    frame: &Frame,
    setup: &Setup,
    cell_under: impl Fn([f32; 2]) -> Option<[i64; 2]>,
) -> Vec<(u32, u32)> {
    let (size, on_screen) = (setup.pixels(), RADIUS * setup.scale);
    let radius = (on_screen / setup.values.number(&ZOOM)).max(2.0) as i64;
    let way = [0, 1].map(|axis| frame.pointer.position[axis] - from[axis]);
    let dabs = (2.0 * way[0].hypot(way[1]) / on_screen as f32).ceil().clamp(1.0, MOST_DABS);
    let centres = (0..=dabs as u32)
        .filter_map(|dab| cell_under([0, 1].map(|at| from[at] + way[at] * dab as f32 / dabs)));
    let square = || (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| (x, y)));
    let disc: Vec<_> = square().filter(|(x, y)| x * x + y * y <= radius * radius).collect();
    // By place and frame, so that dabs which overlap agree.
    let is_fertile = |&(x, y): &(u32, u32)| {
        let seed = u64::from(frame.index) << 40 ^ u64::from(y) << 20 ^ u64::from(x);
        fastrand::Rng::with_seed(seed).fork().bool()
    };
    let dab = |[x, y]: [i64; 2]| disc.iter().map(move |(dx, dy)| size.wrap(x + dx, y + dy));
    centres.flat_map(dab).filter(is_fertile).collect()
}

/// Changes single bytes, at a cost that does not grow with the target.
pub fn poke(target: &Target, pokes: impl Iterator<Item = Poke>) -> Result<()> {
    let mut patches = BTreeMap::new();
    for ((x, y), channel, value) in pokes {
        let corner = (x - x % PATCH, y - y % PATCH);
        let patch = match patches.entry(corner) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let Size { width, height } = target.size();
                let size = Size::new(width - corner.0, height - corner.1);
                entry.insert(target.read_part(corner, size.map(|side| side.min(PATCH)))?)
            }
        };
        patch[(x % PATCH, y % PATCH)][channel] = value;
    }
    patches.iter().for_each(|(&corner, patch)| target.texture().write(corner, patch));
    Ok(())
}
