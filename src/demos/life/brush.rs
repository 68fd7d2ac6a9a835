//! Sowing cells under the pointer.

use std::collections::btree_map::{BTreeMap, Entry};

use super::ZOOM;
use crate::demos::{Frame, Setup};
use crate::gl::{Compiler, Draw, Gpu, LoadOp, Mesh, Program, ProgramDescriptor, Target, Texture};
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

/// Changes a target by drawing. A Raspberry Pi 3 and a Vivante GC2000 get an upload wrong, if it
/// goes into a texture that was drawn to.
pub struct Brush {
    gpu: Gpu,
    program: Program,
    rectangle: Mesh,
}

impl Brush {
    pub fn new(gpu: &Gpu, compiler: &Compiler) -> Result<Self> {
        let descriptor = ProgramDescriptor::new("life/patch.vert", "life/patch.frag")
            .uniforms(&["texels", "part"]);
        let program = Program::new(gpu, compiler, &descriptor)?;
        Ok(Self { gpu: gpu.clone(), program, rectangle: Mesh::rectangle(gpu)? })
    }

    /// Changes single bytes, at a cost that does not grow with the target.
    pub fn poke(&self, target: &Target, pokes: impl Iterator<Item = Poke>) -> Result<()> {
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
        let [width, height] = target.size().floats();
        for ((x, y), patch) in patches {
            let [across, up] = patch.size().floats();
            let part = [x as f32 / width, y as f32 / height, across / width, up / height];
            let how = Draw {
                load: LoadOp::Load,
                only_part: Some(((x, y), patch.size())),
                ..Draw::default()
            };
            let texels = Texture::new(&self.gpu, &patch)?;
            self.program.draw_with(how, &self.rectangle, target, &[(&texels).into(), part.into()]);
        }
        Ok(())
    }
}
