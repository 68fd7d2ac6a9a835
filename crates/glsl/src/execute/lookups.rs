//! Texture lookups and derivatives, for a batch whose pixels come in squares of four.

use super::Number;
use crate::tree::{self, Builtin, Element, Expr, Lookup};

/// Which of a texture's mipmap levels a lookup reads.
#[derive(Clone, Copy)]
pub enum Level {
    /// This one. 0 is the largest.
    Given(f32),
    /// The one that suits how far the coordinate moves from one pixel to the next, plus a bias.
    Stride {
        /// To the right, and up.
        moves: [[f32; 3]; 2],
        /// In levels.
        bias: f32,
    },
}

/// What a shader's samplers show. A sampler is the number that its uniform was given.
pub trait Textures {
    /// The colour at `place`, which is a direction if the sampler `is_cube`.
    fn look_up(&self, sampler: usize, is_cube: bool, place: [f32; 3], level: Level) -> [f32; 4];
}

/// The change across a pixel's square: `side` is 1 for across, and 2 for up.
fn change(number: &Number, pixel: usize, side: usize) -> f32 {
    match number.pixels() {
        Some(pixels) if pixel | side < pixels => {
            (number.at(pixel | side) - number.at(pixel & !side)) as f32
        }
        _ => 0.0,
    }
}

pub fn derivative(builtin: Builtin, number: &Number, pixels: usize) -> Number {
    let of = |pixel| match builtin {
        Builtin::DFdx => change(number, pixel, 1),
        Builtin::DFdy => change(number, pixel, 2),
        _ => change(number, pixel, 1).abs() + change(number, pixel, 2).abs(),
    };
    (0..pixels).map(of).collect()
}

pub fn look_up(
    textures: &dyn Textures,
    (call, lookup): (&Expr, Lookup),
    operands: &[Vec<Number>],
    running: &Number,
    pixels: usize,
) -> Vec<Number> {
    let is_cube = call.operands[0].ty.element == Element::SamplerCube;
    let mut place = operands[1].clone();
    if lookup.is_projected {
        let by = &operands[1][place.len() - 1];
        let divided = |it: &Number| (0..pixels).map(|at| (it.at(at) / by.at(at)) as f32).collect();
        place = place[..2].iter().map(divided).collect();
    }
    let colour = |pixel: usize| {
        if running.at(pixel) == 0.0 {
            return [0.0; 4];
        }
        let vector = |numbers: &[Number], of: &dyn Fn(&Number) -> f32| {
            [0, 1, 2].map(|at| numbers.get(at).map_or(0.0, of))
        };
        let here = |number: &Number| number.at(pixel) as f32;
        let third = operands.get(2).map_or(0.0, |it| here(&it[0]));
        let level = match lookup.level {
            tree::Level::Implicit => Level::Stride {
                moves: [1, 2].map(|side| vector(&place, &|it| change(it, pixel, side))),
                bias: third,
            },
            tree::Level::Gradients => {
                Level::Stride { moves: [2, 3].map(|at| vector(&operands[at], &here)), bias: 0.0 }
            }
            tree::Level::Explicit | tree::Level::Texel => Level::Given(third),
        };
        textures.look_up(operands[0][0].at(pixel) as usize, is_cube, vector(&place, &here), level)
    };
    let colours = Vec::from_iter((0..pixels).map(colour));
    (0..4).map(|channel| colours.iter().map(|colour| colour[channel]).collect()).collect()
}
