//! Which cells are alive before the first step.

use strum::{EnumString, VariantNames};

use super::noise;
use crate::demos::Setup;
use crate::parameter::{Change, FileKind, Kind, Parameter, Value};
use crate::{Grid, Result};

pub const START: Parameter = Parameter::new(
    "start",
    "the original's Perlin noise, a random soup, or a .rle, .cells or picture file",
    Kind::Choice { options: Start::VARIANTS, file: Some(FileKind::Pattern) },
    Value::Word("noise"),
    Change::Restarts,
);
pub const DENSITY: Parameter = Parameter::new(
    "density",
    "the share of the soup that starts alive",
    Kind::Number { min: 0.0, max: 1.0, step: 0.01 },
    Value::Number(0.35),
    Change::Restarts,
);

#[derive(EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
enum Start {
    Noise,
    Soup,
}

pub fn is_soup(setup: &Setup) -> bool {
    matches!(setup.values.choice(&START), Some(Start::Soup))
}

pub fn cells(setup: &Setup) -> Result<Grid<bool>> {
    let (size, draws) = (setup.pixels(), &setup.draws);
    match (setup.values.get(&START), setup.values.choice(&START)) {
        (Value::Pattern(name, pattern), _) => pattern.centred_on(name, size),
        (_, Some(Start::Soup)) => {
            // From the draws, so that `--seed` and `--random` each fix the soup.
            let seed =
                draws.iter().fold(0, |seed: u64, draw| seed.rotate_left(21) ^ draw.to_bits());
            let (mut random, density) =
                (fastrand::Rng::with_seed(seed), setup.values.number(&DENSITY));
            Ok(Grid::from_fn(size, |_, _| random.f64() < density))
        }
        // Codea sets whole points, and Life then runs a pixel at a time.
        _ => Ok(noise::start(setup.size, draws).stretched(size)),
    }
}
