//! The pictures that need no file.

use retro_gles::gl::{Filter, Sampling, Wrap};
use retro_gles::{Grid, Size, Texels};
use strum::EnumString;

use crate::materials;

const SIZE: Size = Size::new(256, 256);

#[derive(Clone, Copy, Debug, PartialEq, EnumString, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Pattern {
    Noise,
    Card,
    Stone,
    Wood,
    Sky,
    Silence,
    Black,
    White,
    Clear,
}

impl Pattern {
    pub fn size(self) -> Size {
        match self {
            Self::Noise | Self::Card | Self::Stone | Self::Wood | Self::Sky => SIZE,
            Self::Silence => Size::new(512, 2),
            Self::Black | Self::White | Self::Clear => Size::new(1, 1),
        }
    }

    /// Bottom row first, as a picture's are.
    pub fn texels(self) -> Texels {
        let flat = |colour| Grid::filled(self.size(), colour);
        match self {
            Self::Noise => upside_down(&noise()),
            Self::Card => card(),
            Self::Stone => materials::stone(SIZE),
            Self::Wood => materials::wood(SIZE),
            Self::Sky => materials::sky(SIZE),
            // Shadertoy has the spectrum in the first row, and the wave, about a half, in the second.
            Self::Silence => Grid::from_fn(self.size(), |_, row| [128 * row as u8, 0, 0, 255]),
            Self::Black => flat([0, 0, 0, 255]),
            Self::White => flat([255; 4]),
            Self::Clear => flat([0; 4]),
        }
    }
}

pub fn upside_down(texels: &Texels) -> Texels {
    Grid::from_fn(texels.size(), |x, y| texels[(x, texels.size().height - 1 - y)])
}

/// A chessboard of blue, over red that grows to the right and green that grows upwards.
fn card() -> Texels {
    Grid::from_fn(SIZE, |x, y| [x, y, (x / 32 + y / 32) % 2 * 255, 255].map(|it| it as u8))
}

/// Top row first. Green and alpha are red and blue moved by (37, 17), which Shadertoy's 3D noise
/// functions count on. Flipped, that is (37, 239), which others count on.
fn noise() -> Texels {
    let mut generator = fastrand::Rng::with_seed(0);
    let pairs = Grid::from_fn(SIZE, |_, _| [generator.u8(..), generator.u8(..)]);
    Grid::from_fn(SIZE, |x, y| {
        let ([red, blue], [green, alpha]) =
            (pairs[(x, y)], *pairs.wrapped(i64::from(x) - 37, i64::from(y) - 17));
        [red, green, blue, alpha]
    })
}

pub const WHITE_NOISE_SAMPLING: Sampling = Sampling { filter: Filter::Nearest, wrap: Wrap::Repeat };

/// For the hashes that the repair replaces. No channel is like another.
pub fn white_noise() -> Texels {
    let mut generator = fastrand::Rng::with_seed(1);
    Grid::from_fn(SIZE, |_, _| generator.u32(..).to_le_bytes())
}

/// Whether a shader's text has a 239 just after a 37, and so wants the noise flipped.
pub fn wants_flipped_noise(text: &[u8]) -> bool {
    let is_near =
        |window: &[u8]| window.starts_with(b"37") && window.windows(3).any(|it| it == b"239");
    text.windows(12).any(is_near)
}
