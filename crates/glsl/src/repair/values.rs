//! What is known of each number as the shader runs.

use std::collections::BTreeMap;

use super::terms::{Known, Term};
use crate::source::Span;
use crate::tree::{Expr, Operator, Type, VariableId};

/// One number of a value: the sum of its rest and its offset.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lane {
    /// `None` if only the fragment shader can work it out. The new code then holds it.
    pub rest: Known,
    /// A large uniform term that the new code leaves out, or zero.
    pub offset: Term,
    /// Whether a rest that the new code holds may be as large as a position in pixels.
    pub is_long: bool,
    /// Whether such a rest is sure to be a whole number.
    pub is_whole: bool,
}

impl Lane {
    /// A number that is held as it was written.
    pub const PLAIN: Self =
        Self { rest: None, offset: Term::ZERO, is_long: false, is_whole: false };

    pub fn known(term: Term) -> Self {
        Self { rest: Some(term), ..Self::PLAIN }
    }
}

/// The numbers of each variable that is in scope, and that the repair follows.
pub type State = BTreeMap<VariableId, Vec<Lane>>;

#[derive(Clone)]
pub struct Value {
    /// Empty for a type that is not followed.
    pub lanes: Vec<Lane>,
    /// The new code, which gives the rests. If they are all terms, this is just what must still run,
    /// such as an assignment inside the expression.
    pub code: Option<Expr>,
    pub ty: Type,
    pub span: Span,
}

/// Whether every rest is a term, so that the new code need hold nothing.
pub fn are_known(lanes: &[Lane]) -> bool {
    !lanes.is_empty() && lanes.iter().all(|lane| lane.rest.is_some())
}

impl Value {
    pub fn rests(&self) -> Vec<Known> {
        self.lanes.iter().map(|lane| lane.rest).collect()
    }

    pub fn offsets(&self) -> Vec<Term> {
        self.lanes.iter().map(|lane| lane.offset).collect()
    }

    pub fn has_offset(&self) -> bool {
        self.lanes.iter().any(|lane| lane.offset != Term::ZERO)
    }
}

/// `(first, second)`, or whichever there is.
pub fn sequence(first: Option<Expr>, second: Option<Expr>) -> Option<Expr> {
    Expr::joined(first.into_iter().chain(second).collect(), Operator::Comma)
}
