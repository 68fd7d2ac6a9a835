//! Statements, and ways to walk them.

use super::{Expr, FunctionId, Op, VariableId};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq)]
pub enum LoopForm {
    For,
    While,
    DoWhile,
}

#[derive(Clone)]
pub struct Loop {
    pub form: LoopForm,
    pub setup: Vec<Statement>,
    pub condition: Option<Expr>,
    pub step: Option<Expr>,
    pub body: Vec<Statement>,
}

#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Jump {
    Break,
    Continue,
    Discard,
}

#[derive(Clone)]
pub enum Action {
    Prototype(FunctionId),
    Definition(FunctionId),
    Declare(VariableId, Option<Expr>),
    Evaluate(Expr),
    If(Expr, Vec<Statement>, Vec<Statement>),
    Loop(Box<Loop>),
    /// As in the source, the labels stand among the statements.
    Switch(Expr, Vec<Statement>),
    /// A label directly inside a `switch`. `None` is `default`.
    Case(Option<f64>),
    Block(Vec<Statement>),
    Return(Option<Expr>),
    Jump(Jump),
}

#[derive(Clone)]
pub struct Statement {
    pub action: Action,
    pub span: Span,
}

impl Action {
    pub fn at(self, span: Span) -> Statement {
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

pub fn has_discard(block: &[Statement]) -> bool {
    let mut found = false;
    visit_statements(block, &mut |it| found |= matches!(it.action, Action::Jump(Jump::Discard)));
    found
}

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

pub fn visit_expressions<'a>(block: &'a [Statement], visitor: &mut dyn FnMut(&'a Expr)) {
    visit_statements(block, &mut |statement| {
        statement.parts().0.for_each(|expr| expr.visit(visitor))
    });
}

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
