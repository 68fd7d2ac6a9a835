//! Pictures that look like photographs, made from noise. Each repeats without a seam.

use std::f32::consts::TAU;

use retro_gles::{Grid, Size, Texels};

/// Grey and brown blotches, with a fine grain.
pub fn stone(size: Size) -> Texels {
    let [blotches, tint, grain] = [(1, [4, 4]), (2, [2, 2]), (3, [64, 64])].map(Noise::new);
    painted(size, |at| {
        let colour = mix([0.47, 0.46, 0.44], [0.58, 0.47, 0.35], tint.at(at));
        colour.map(|it| it * (0.1 + 1.4 * blotches.at(at) + 0.4 * grain.at(at)))
    })
}

/// Rings that wander along the grain.
pub fn wood(size: Size) -> Texels {
    let [wander, fibres] = [(4, [2, 4]), (5, [4, 64])].map(Noise::new);
    painted(size, |at| {
        let ring = 0.5 + 0.5 * (TAU * (9.0 * at[1] + 3.0 * wander.at(at))).sin();
        mix([0.68, 0.47, 0.26], [0.33, 0.18, 0.09], 0.35 * ring * ring + 0.65 * fibres.at(at))
    })
}

/// Clouds on blue.
pub fn sky(size: Size) -> Texels {
    let clouds = Noise::new((6, [3, 4]));
    painted(size, |at| mix([0.33, 0.52, 0.78], [0.95, 0.95, 0.96], 3.0 * clouds.at(at) - 1.2))
}

/// `colour` is given places from 0 to 1.
fn painted(size: Size, colour: impl Fn([f32; 2]) -> [f32; 3]) -> Texels {
    let [width, height] = size.floats();
    Grid::from_fn(size, |x, y| {
        let [red, green, blue] = colour([x as f32 / width, y as f32 / height]);
        [red, green, blue, 1.0].map(|level| (255.0 * level).round() as u8)
    })
}

fn mix<const N: usize>(from: [f32; N], to: [f32; N], share: f32) -> [f32; N] {
    std::array::from_fn(|at| from[at] + share.clamp(0.0, 1.0) * (to[at] - from[at]))
}

/// Value noise from 0 to 1. Each octave is a lattice of random numbers, twice as fine as the last.
struct Noise(Vec<Grid<f32>>);

impl Noise {
    /// From a seed, and the cells along each side of the coarsest lattice.
    fn new((seed, [across, up]): (u64, [u32; 2])) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let sizes = (0..6).map(|octave| Size::new(across << octave, up << octave));
        let lattice = |size| Grid::from_fn(size, |_, _| random.f32());
        Self(sizes.take_while(|size| size.longest() <= 256).map(lattice).collect())
    }

    fn at(&self, place: [f32; 2]) -> f32 {
        let (mut sum, mut total, mut weight) = (0.0, 0.0, 1.0);
        for lattice in &self.0 {
            let Size { width, height } = lattice.size();
            let (left, right, across) = between(place[0], width);
            let (below, above, up) = between(place[1], height);
            let row = |y| lattice[(left, y)] + across * (lattice[(right, y)] - lattice[(left, y)]);
            let (low, high) = (row(below), row(above));
            sum += weight * (low + up * (high - low));
            (total, weight) = (total + weight, 0.6 * weight);
        }
        sum / total
    }
}

/// The lines of a lattice on each side of a place from 0 to 1, and the second one's share. It runs
/// millions of times before a first frame, so it does without dividing.
fn between(place: f32, cells: u32) -> (u32, u32, f32) {
    let along = place * cells as f32;
    let first = along as u32;
    let part = along - first as f32;
    (first, if first + 1 == cells { 0 } else { first + 1 }, part * part * (3.0 - 2.0 * part))
}

#[test]
fn each_has_detail_and_no_seam() {
    for texels in [stone, wood, sky].map(|material| material(Size::new(256, 256))) {
        // How much one line of texels differs from another, across and then up.
        let step = |one: u32, other: u32| {
            [|along, at| (at, along), |along, at| (along, at)].map(|place: fn(u32, u32) -> _| {
                let apart =
                    |along| texels[place(along, one)][0].abs_diff(texels[place(along, other)][0]);
                (0..256).map(|along| u32::from(apart(along))).sum::<u32>()
            })
        };
        for axis in 0..2 {
            let largest_inside = (0..255).map(|at| step(at, at + 1)[axis]).max().unwrap();
            assert!(step(255, 0)[axis] <= largest_inside && step(0, 100)[axis] > 1000);
        }
    }
}
