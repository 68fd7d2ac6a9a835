//! Runs a lowered shader on the CPU, for many pixels at once, as a GPU does.
//!
//! A `Walker` goes through the tree once for all of them. Where the pixels disagree on an `if`,
//! it takes both ways, and afterwards each pixel keeps what its own way wrote. What a number is, is
//! up to a `Machine`: [`pixels`] has real values, and [`count`] only notes each instruction.

mod batch;
pub mod count;
mod expressions;
mod instructions;
mod lookups;
pub mod pixels;
mod statements;
mod variables;

#[cfg(test)]
pub(crate) mod tests;

pub use batch::Number;
pub use lookups::{Level, Textures};

use self::variables::Variables;
use crate::source::Span;
use crate::tree::arithmetic::Arithmetic;
use crate::tree::{Expr, FunctionId, Loop, Module, Operator};

/// Expressions, blocks and calls inside one another.
const MOST_DEPTH: usize = 500;

/// Why a run did not reach the shader's end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    /// This loop had not ended after [`pixels::MOST_TRIPS`].
    Stalled(Span),
    /// It has had all the time that it may take, or it is nested too deeply.
    TooLong,
}

type Step<T = ()> = Result<T, Stop>;

/// What a [`Walker`] computes with. A *mask* is a boolean that says which pixels run some code.
trait Machine: Arithmetic {
    /// The number's value, if that is the same for every pixel.
    fn known(&self, number: &Self::Number) -> Option<f64>;

    /// Whether the two are surely equal.
    fn are_same(one: &Self::Number, other: &Self::Number) -> bool;

    /// `a && b`, `a || b`, or `a > b`, which is `a && !b`.
    fn mask(&mut self, a: &Self::Number, operator: Operator, b: &Self::Number) -> Self::Number;

    /// A variable's number, where the pixels of `mask` have written `new` and the others keep `old`.
    fn merge(&mut self, mask: &Self::Number, new: Self::Number, old: Self::Number) -> Self::Number {
        self.select(mask.clone(), new, old)
    }

    /// The values below `count` that an index may have.
    fn indices(&mut self, index: &Self::Number, count: usize) -> Vec<usize>;

    /// An operator, constructor or built-in function, for the pixels that are `running`.
    fn operate(
        &mut self,
        expr: &Expr,
        operands: Vec<Vec<Self::Number>>,
        running: &Self::Number,
    ) -> Vec<Self::Number>;

    /// Is shown each call, and may give its result in place of the function's body.
    fn intercept(
        &mut self,
        _function: FunctionId,
        _arguments: &[Vec<Self::Number>],
        _running: &Self::Number,
    ) -> Option<Vec<Self::Number>> {
        None
    }

    /// Runs a loop whose setup is done, by [`Walker::trips`].
    fn repeat(walker: &mut Walker<Self>, repeat: &Loop, span: Span) -> Step;

    /// Is asked before each statement.
    fn goes_on(&mut self) -> bool;
}

struct Walker<'a, M: Machine> {
    module: &'a Module,
    machine: M,
    variables: Variables<M::Number>,
    /// The pixels that run the current statement.
    running: M::Number,
    /// Those that a `discard` has dropped.
    discarded: M::Number,
    jumps: statements::Jumps<M::Number>,
    /// The function whose body this is.
    function: FunctionId,
    depth: usize,
}
