//! Textures as the CPU samples them.

use std::cell::OnceCell;
use std::rc::Rc;

use glsl::execute::{Level, Textures};
use retro_gles::gl::{Filter, Sampling, Wrap};
use retro_gles::{Grid, Size, Texels};

pub type Colour = [f32; 4];

/// A flat texture, or one face of a cube.
pub struct Image {
    largest: Largest,
    /// Its other mipmap levels.
    smaller: OnceCell<Vec<Grid<Colour>>>,
}

enum Largest {
    Bytes(Texels),
    Floats(Grid<Colour>),
}

impl Image {
    pub fn of_bytes(texels: Texels) -> Rc<Self> {
        Rc::new(Self { largest: Largest::Bytes(texels), smaller: OnceCell::new() })
    }

    pub fn of_floats(colours: Grid<Colour>) -> Rc<Self> {
        Rc::new(Self { largest: Largest::Floats(colours), smaller: OnceCell::new() })
    }

    pub fn size(&self) -> Size {
        match &self.largest {
            Largest::Bytes(texels) => texels.size(),
            Largest::Floats(colours) => colours.size(),
        }
    }

    pub fn texel(&self, at: (u32, u32)) -> Colour {
        match &self.largest {
            Largest::Bytes(texels) => texels[at].map(|level| f32::from(level) / 255.0),
            Largest::Floats(colours) => colours[at],
        }
    }

    fn smaller(&self) -> &[Grid<Colour>] {
        let halved = |size: Size, texel: &dyn Fn((u32, u32)) -> Colour| {
            let half = size.map(|side| (side / 2).max(1));
            let mean = |x: u32, y: u32| {
                let place = [(x, half.width), (y, half.height)]
                    .map(|(at, side)| (at as f32 + 0.5) / side as f32);
                filtered(size, texel, place, Sampling { filter: Filter::Linear, wrap: Wrap::Clamp })
            };
            (size.longest() > 1).then(|| Grid::from_fn(half, mean))
        };
        self.smaller.get_or_init(|| {
            let first = halved(self.size(), &|at| self.texel(at));
            std::iter::successors(first, |last| halved(last.size(), &|at| last[at])).collect()
        })
    }

    fn sample(&self, place: [f32; 2], level: f32, sampling: Sampling) -> Colour {
        let largest = || filtered(self.size(), &|at| self.texel(at), place, sampling);
        if sampling.filter != Filter::Mipmap || level <= 0.0 || level.is_nan() {
            return largest();
        }
        let smaller = self.smaller();
        let level = level.min(smaller.len() as f32);
        let [near, far] = [level.floor(), level.ceil()].map(|level| match level as usize {
            0 => largest(),
            level => {
                filtered(smaller[level - 1].size(), &|at| smaller[level - 1][at], place, sampling)
            }
        });
        mixed(near, far, level.fract())
    }
}

fn mixed(one: Colour, other: Colour, share: f32) -> Colour {
    // With no share of it, a neighbour that is infinite must not count.
    if share == 0.0 { one } else { [0, 1, 2, 3].map(|at| one[at] + (other[at] - one[at]) * share) }
}

fn filtered(
    size: Size,
    texel: &dyn Fn((u32, u32)) -> Colour,
    place: [f32; 2],
    how: Sampling,
) -> Colour {
    let wrapped = |at: f32, side: u32| match how.wrap {
        Wrap::Repeat => (at.floor() as i64).rem_euclid(side.into()) as u32,
        Wrap::Clamp => (at as u32).min(side - 1),
    };
    let at = |x, y| texel((wrapped(x, size.width), wrapped(y, size.height)));
    let (x, y) = (place[0] * size.width as f32, place[1] * size.height as f32);
    if how.filter == Filter::Nearest {
        return at(x, y);
    }
    // GPUs weigh the four texels in 256ths.
    let [across, up] = [x, y].map(|it| ((it - 0.5).rem_euclid(1.0) * 256.0).round() / 256.0);
    let [low, high] = [y - 0.5, y + 0.5].map(|y| mixed(at(x - 0.5, y), at(x + 0.5, y), across));
    mixed(low, high, up)
}

/// What each of a pass's samplers shows: one image, or a cube's six.
pub struct Samplers(pub Vec<(Vec<Rc<Image>>, Sampling)>);

impl Textures for Samplers {
    fn look_up(&self, sampler: usize, is_cube: bool, place: [f32; 3], level: Level) -> Colour {
        let Some((faces, sampling)) = self.0.get(sampler) else { return [0.0, 0.0, 0.0, 1.0] };
        let (face, place, scale) =
            if is_cube { on_a_face(place) } else { (0, [place[0], place[1]], 1.0) };
        let image = &faces[face % faces.len()];
        let [width, height] = image.size().floats();
        let level = match level {
            _ if sampling.filter != Filter::Mipmap => 0.0,
            Level::Given(level) => level,
            Level::Stride { moves, bias } => {
                let texels = moves.map(|[x, y, z]| (x * width).hypot(y * height).hypot(z * width));
                (texels[0].max(texels[1]) * scale).log2() + bias
            }
        };
        let wrap = if is_cube { Wrap::Clamp } else { sampling.wrap };
        image.sample(place, level, Sampling { wrap, ..*sampling })
    }
}

/// The face of a cube that a direction points at, in GL's order; the place on it; and how far that
/// moves as the direction does.
fn on_a_face([x, y, z]: [f32; 3]) -> (usize, [f32; 2], f32) {
    let (axis, along, across, up) = if x.abs() >= y.abs().max(z.abs()) {
        (0, x, -z * x.signum(), -y)
    } else if y.abs() >= z.abs() {
        (1, y, x, z * y.signum())
    } else {
        (2, z, x * z.signum(), -y)
    };
    let scale = 0.5 / along.abs();
    (2 * axis + usize::from(along < 0.0), [across, up].map(|it| it * scale + 0.5), scale)
}
