//! Statements, and ways to walk them.

use super::{Expr, FunctionId, Op, VariableId};
use crate::source::Span;

/// How a loop is written.
#[derive(Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "the variants are GLSL's own words")]
pub enum LoopForm {
    For,
    While,
    DoWhile,
}

/// Any of the three loops.
#[derive(Clone)]
pub struct Loop {
    /// Which one.
    pub form: LoopForm,
    /// Runs once, before it.
    pub setup: Vec<Statement>,
    /// `None` is always true.
    pub condition: Option<Expr>,
    /// Runs after each trip.
    pub step: Option<Expr>,
    /// What is repeated.
    pub body: Vec<Statement>,
}

/// A jump that carries no value.
#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "the variants are GLSL's own words")]
pub enum Jump {
    Break,
    Continue,
    Discard,
}

/// What a statement does.
#[derive(Clone)]
pub enum Action {
    /// Declares a function. Only at the top level.
    Prototype(FunctionId),
    /// Defines one, likewise.
    Definition(FunctionId),
    /// With its initialiser.
    Declare(VariableId, Option<Expr>),
    /// An expression, for its effects.
    Evaluate(Expr),
    /// The test, then the two branches.
    If(Expr, Vec<Statement>, Vec<Statement>),
    /// `for`, `while` or `do`.
    Loop(Box<Loop>),
    /// As in the source, the labels stand among the statements.
    Switch(Expr, Vec<Statement>),
    /// A label directly inside a `switch`. `None` is `default`.
    Case(Option<f64>),
    /// Statements in braces.
    Block(Vec<Statement>),
    /// With the function's result.
    Return(Option<Expr>),
    /// `break`, `continue` or `discard`.
    Jump(Jump),
}

/// A statement, with its place.
#[derive(Clone)]
pub struct Statement {
    /// What it does.
    pub action: Action,
    /// Where it begins.
    pub span: Span,
}

impl Action {
    pub(crate) fn at(self, span: Span) -> Statement {
        Statement { action: self, span }
    }
}

impl From<Expr> for Statement {
    fn from(expr: Expr) -> Self {
        Self { span: expr.span, action: Action::Evaluate(expr) }
    }
}

/// Defines a method that lists a statement's own expressions and blocks.
macro_rules! parts {
    ($name:ident, $as_ref:ident $(, $mut:tt)?) => {
        /// Its own expressions, and then its own blocks.
        pub fn $name(&$($mut)? self) -> (impl Iterator<Item = &$($mut)? Expr>, impl Iterator<Item = &$($mut)? Vec<Statement>>) {
            let (expressions, blocks) = match &$($mut)? self.action {
                Action::Declare(_, value) | Action::Return(value) => ([value.$as_ref(), None], [None, None]),
                Action::Evaluate(expr) => ([Some(expr), None], [None, None]),
                Action::If(test, yes, no) => ([Some(test), None], [Some(yes), Some(no)]),
                Action::Switch(selector, body) => ([Some(selector), None], [Some(body), None]),
                Action::Block(body) => ([None, None], [Some(body), None]),
                Action::Loop(repeat) => {
                    let Loop { setup, condition, step, body, .. } = &$($mut)? **repeat;
                    ([condition.$as_ref(), step.$as_ref()], [Some(setup), Some(body)])
                }
                _ => ([None, None], [None, None]),
            };
            (expressions.into_iter().flatten(), blocks.into_iter().flatten())
        }
    };
}

impl Statement {
    parts!(parts, as_ref);
    parts!(parts_mut, as_mut, mut);
}

/// Visits each statement, and then those inside it.
pub fn visit_statements<'a>(block: &'a [Statement], visitor: &mut dyn FnMut(&'a Statement)) {
    for statement in block {
        visitor(statement);
        for inner in statement.parts().1 {
            visit_statements(inner, visitor);
        }
    }
}

/// The variable of each expression that is one, with repeats.
pub fn named_variables(block: &[Statement]) -> Vec<VariableId> {
    let mut named = Vec::new();
    visit_expressions(block, &mut |expr| {
        if let Op::Variable(id) = expr.op {
            named.push(id);
        }
    });
    named
}

/// Whether any statement in it is a `discard`.
pub fn has_discard(block: &[Statement]) -> bool {
    let mut found = false;
    visit_statements(block, &mut |it| found |= matches!(it.action, Action::Jump(Jump::Discard)));
    found
}

/// As [`visit_statements`].
pub fn visit_statements_mut(block: &mut [Statement], visitor: &mut dyn FnMut(&mut Statement)) {
    for statement in block {
        visitor(statement);
        for inner in statement.parts_mut().1 {
            visit_statements_mut(inner, visitor);
        }
    }
}

/// Whether the body of a loop has such a jump of its own, and not only in the loops inside it.
pub fn has_own_jump(body: &[Statement], kind: Jump) -> bool {
    body.iter().any(|statement| match statement.action {
        Action::Jump(jump) => jump == kind,
        Action::Loop(_) => false,
        _ => statement.parts().1.any(|inner| has_own_jump(inner, kind)),
    })
}

/// Makes the statements that take the place of one.
type Replacer<'a> = &'a mut dyn FnMut(Statement) -> Vec<Statement>;

/// Replaces each `break` and `continue` of the loop whose body this is, in order.
pub fn replace_own_jumps(body: &mut Vec<Statement>, replacer: Replacer) {
    let is_jump = |it: &Action| matches!(it, Action::Jump(Jump::Break | Jump::Continue));
    replace(body, is_jump, false, replacer)
}

/// Replaces each `return`, in order.
pub fn replace_returns(body: &mut Vec<Statement>, replacer: Replacer) {
    replace(body, |it| matches!(it, Action::Return(_)), true, replacer)
}

fn replace(
    block: &mut Vec<Statement>,
    is_wanted: fn(&Action) -> bool,
    enters_loops: bool,
    replacer: Replacer,
) {
    for mut statement in std::mem::take(block) {
        if is_wanted(&statement.action) {
            block.extend(replacer(statement));
            continue;
        }
        if enters_loops || !matches!(statement.action, Action::Loop(_)) {
            statement.parts_mut().1.for_each(|it| replace(it, is_wanted, enters_loops, replacer));
        }
        block.push(statement);
    }
}

/// Visits each expression of each statement, and then those inside it.
pub fn visit_expressions<'a>(block: &'a [Statement], visitor: &mut dyn FnMut(&'a Expr)) {
    visit_statements(block, &mut |statement| {
        statement.parts().0.for_each(|expr| expr.visit(visitor))
    });
}

/// Whether every way through it ends in a `return`.
pub fn always_returns(block: &[Statement]) -> bool {
    block.iter().any(|statement| match &statement.action {
        Action::Return(_) => true,
        Action::Block(inner) => always_returns(inner),
        Action::If(_, yes, no) => always_returns(yes) && always_returns(no),
        Action::Switch(_, body) => {
            let mut may_break = false;
            visit_statements(body, &mut |inner| {
                may_break |= matches!(inner.action, Action::Jump(Jump::Break))
            });
            let last_case = body.rsplit(|inner| matches!(inner.action, Action::Case(_))).next();
            let has_default = body.iter().any(|inner| matches!(inner.action, Action::Case(None)));
            has_default && !may_break && last_case.is_some_and(always_returns)
        }
        _ => false,
    })
}
