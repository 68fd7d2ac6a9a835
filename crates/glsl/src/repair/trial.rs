//! A trial run of the shader on the CPU, for a few pixels, to see what its hashes are really given.

use std::collections::{HashMap, HashSet};

use super::{Quantity, Surroundings};
use crate::emulate::{self, Format, Profile};
use crate::execute::pixels::{Batch, Observer, Outputs, Running};
use crate::execute::{Level, Number, Textures};
use crate::source::Span;
use crate::tree::{
    Builtin, Expr, FunctionId, Module, Op, Origin, Scalar, Storage, Type, Variable, hash,
};

const PIXELS: usize = 256;
const MOST_STATEMENTS: usize = 100_000;
/// A pixel is wrong if a channel is off by more than this.
const TOLERANCE: f64 = 8.0 / 255.0;
/// A picture is spoiled from 5% of wrong pixels on. So few pixels can be 3% out.
const FEW_WRONG: f64 = 0.08;
/// What is kept of each call, and of all the calls of one function.
const KEPT_OF_A_CALL: usize = 16;
const MOST_KEPT: usize = 1024;
/// Each pixel is drawn at its own time, up to this many seconds. A hash that is right at the start
/// is left alone, though a clock in its argument may spoil it later.
const SECONDS: f64 = 4.0;

/// What the trial saw. Code that none of its pixels reached is not in it.
#[derive(Default)]
pub struct Trial {
    /// Whether half floats leave the picture right, whatever they do to its hashes.
    pub is_right_as_written: bool,
    /// By function: some of the calls' arguments, each as up to four numbers in a row.
    pub arguments: HashMap<FunctionId, Vec<Vec<f64>>>,
    /// By the place of a `fract(sin(x) * 43758.5)`: what half floats do to each fraction.
    pub errors: HashMap<Span, Vec<f64>>,
}

struct Recorder<'a> {
    module: &'a Module,
    trial: Trial,
    /// The places of the `fract`s that are no such hash.
    plain: HashSet<Span>,
}

/// A point between 0 and 1 for each pixel, spread evenly along each of three axes.
fn spread(pixel: usize, axis: usize) -> f64 {
    (0.5 + pixel as f64 * [0.819_172_5, 0.671_043_6, 0.549_700_5][axis % 3]).fract()
}

impl Trial {
    pub fn of(module: &Module, surroundings: &Surroundings) -> Self {
        let inputs = |variable: &Variable, _: &str, ty: Type| {
            let scalar = Type::from(ty.element).scalar().unwrap_or(Scalar::Float);
            let number = |lane: usize| {
                let side = surroundings.pixels[lane % 2];
                let each =
                    |rule: &dyn Fn(usize) -> f64| (0..PIXELS).map(|it| rule(it) as f32).collect();
                match (variable.storage, (surroundings.quantity)(variable)) {
                    (Storage::Varying, _) if variable.origin == Origin::Language => {
                        each(&|pixel| (spread(pixel, lane) * side).floor() + 0.5)
                    }
                    (Storage::Varying, _) => each(&|pixel| spread(pixel, lane)),
                    (_, Quantity::Clock) if ty.is_int() => Number::same(SECONDS * 60.0, scalar),
                    (_, Quantity::Clock | Quantity::Date) => each(&|it| spread(it, 2) * SECONDS),
                    (_, Quantity::Resolution | Quantity::Pixels) => Number::same(side, scalar),
                    (_, Quantity::Other) => Number::same(1.0, scalar),
                }
            };
            (0..module.components(ty)).map(number).collect()
        };
        let goes_on = &|statements| statements < MOST_STATEMENTS;
        let batch = Batch { size: PIXELS, inputs: &inputs, textures: &Ramps, goes_on };
        let mut recorder = Recorder { module, trial: Self::default(), plain: HashSet::new() };
        // What was seen before a run stopped is as good as the rest.
        let exact = batch.run(module, &mut recorder).ok();
        let in_halves = || {
            let mut emulated = module.clone();
            emulate::apply(&mut emulated, Profile::Mali400, None).ok()?;
            batch.run(&emulated, &mut ()).ok()
        };
        let is_right =
            exact.is_some_and(|exact| in_halves().is_some_and(|it| are_alike(&exact, &it)));
        Self { is_right_as_written: is_right, ..recorder.trial }
    }
}

/// Whether few pixels are wrong, also among those that stand out from the background: a sky that
/// loses its few stars is not right.
fn are_alike(exact: &Outputs, emulated: &Outputs) -> bool {
    let [mut exact, emulated] = [exact, emulated].map(|outputs| {
        let colour = &outputs.values["gl_FragColor"];
        let shown = |level: f64| if level > 0.0 { level.min(1.0) } else { 0.0 };
        Vec::from_iter((0..PIXELS).map(|pixel| [0, 1, 2].map(|at| shown(colour[at].at(pixel)))))
    });
    let differ = |a: &[f64; 3], b: &[f64; 3]| (0..3).any(|at| (a[at] - b[at]).abs() > TOLERANCE);
    let wrong = exact.iter().zip(&emulated).filter(|(a, b)| differ(a, b)).count();
    exact.sort_by(|a, b| a.iter().sum::<f64>().total_cmp(&b.iter().sum()));
    let standing_out = exact.iter().filter(|it| differ(it, &exact[PIXELS / 2])).count();
    (wrong as f64) < FEW_WRONG * PIXELS as f64 && 4 * wrong < 3 * standing_out
}

impl Observer for Recorder<'_> {
    fn call(&mut self, function: FunctionId, arguments: &[Vec<Number>], running: &Running) {
        if arguments.iter().map(Vec::len).sum::<usize>() <= 4 {
            let of = |pixel| arguments.iter().flatten().map(|number| number.at(pixel)).collect();
            keep(self.trial.arguments.entry(function).or_default(), running, of);
        }
    }

    fn operands(&mut self, expr: &Expr, operands: &mut [Vec<Number>], running: &Running) {
        if expr.op != Op::Builtin(Builtin::Fract) || self.plain.contains(&expr.span) {
            return;
        }
        if hash::angle_of(self.module, expr).is_none() {
            self.plain.insert(expr.span);
            return;
        }
        let fraction = |value: f32| f64::from(value - value.floor());
        for number in &operands[0] {
            keep(self.trial.errors.entry(expr.span).or_default(), running, |pixel| {
                let value = number.at(pixel) as f32;
                (fraction(value) - fraction(Format::Half.round(value))).abs()
            });
        }
    }
}

/// Keeps something of a few pixels, which are others at each call.
fn keep<T>(kept: &mut Vec<T>, running: &Running, of: impl Fn(usize) -> T) {
    if kept.len() < MOST_KEPT {
        let pixels = Vec::from_iter(running.pixels());
        let turn = pixels.iter().cycle().skip(kept.len() % PIXELS);
        kept.extend(turn.take(KEPT_OF_A_CALL.min(pixels.len())).map(|&pixel| of(pixel)));
    }
}

/// Stands in for the host's textures.
struct Ramps;

impl Textures for Ramps {
    fn look_up(&self, _: usize, _: bool, [x, y, _]: [f32; 3], _: Level) -> [f32; 4] {
        [x, y, x + y, x - y].map(|it| it.rem_euclid(1.0))
    }
}
