//! The syntax tree: a file as it is written, before any name is looked up.

use super::preprocess::Token;
use crate::source::Span;
use crate::tree::{Jump, LoopForm, Op, Precision, Scalar, Storage};

pub struct Expr<'a> {
    pub form: Form<'a>,
    pub operands: Vec<Expr<'a>>,
    /// Its first token.
    pub span: Span,
    /// The levels from here down to its deepest operand.
    pub height: usize,
}

#[derive(Clone, Copy)]
pub enum Form<'a> {
    Literal(f64, Scalar),
    Name(&'a Token),
    /// `+a`, which the typed tree leaves out.
    Plus,
    /// An operator that the typed tree has as it is written.
    Operation(Op),
    /// A field or a swizzle.
    Member(&'a Token),
    /// `a.length()`.
    Length,
    /// Of a function or a constructor.
    Call(&'a Token),
    /// `float[2](a, b)`. If it has a size, that is its first operand.
    Array {
        element: &'a Token,
        has_size: bool,
    },
}

/// `[3]` or `[]`.
pub struct Brackets<'a> {
    pub size: Option<Expr<'a>>,
    pub span: Span,
}

/// All that comes before the names in a declaration.
pub struct Specifier<'a> {
    pub qualifiers: Qualifiers<'a>,
    pub element: Element<'a>,
    pub brackets: Option<Brackets<'a>>,
    /// The first token after the qualifiers.
    pub span: Span,
}

#[derive(Default)]
pub struct Qualifiers<'a> {
    /// As written: a global's `in` is [`Storage::In`].
    pub storage: Option<Storage>,
    pub precision: Option<Precision>,
    pub is_invariant: bool,
    pub layout: Option<Span>,
    /// The `location` in its `layout`.
    pub location: Option<Box<Expr<'a>>>,
}

pub enum Element<'a> {
    Named(&'a Token),
    Struct(Option<&'a Token>, Vec<Variables<'a>>),
}

/// `float a, b[2] = c`, or a line of a struct.
pub struct Variables<'a> {
    pub specifier: Specifier<'a>,
    pub declarators: Vec<Declarator<'a>>,
}

pub struct Declarator<'a> {
    pub name: &'a Token,
    pub brackets: Option<Brackets<'a>>,
    pub value: Option<Expr<'a>>,
}

pub struct Function<'a> {
    pub result: Specifier<'a>,
    pub name: &'a Token,
    pub parameters: Vec<(Specifier<'a>, Option<Declarator<'a>>)>,
    /// `None` for a prototype.
    pub body: Option<Vec<Statement<'a>>>,
}

pub enum Declaration<'a> {
    Variables(Variables<'a>),
    Function(Function<'a>),
    /// `precision highp float`.
    Precision(Precision, Specifier<'a>),
    /// `invariant gl_Position`.
    Invariant(Vec<&'a Token>),
}

pub struct Statement<'a> {
    pub action: Action<'a>,
    pub span: Span,
}

pub enum Action<'a> {
    Declare(Box<Declaration<'a>>),
    Evaluate(Expr<'a>),
    Block(Vec<Statement<'a>>),
    If(Box<Expr<'a>>, Vec<Statement<'a>>, Vec<Statement<'a>>),
    Loop(Box<Loop<'a>>),
    Switch(Box<Expr<'a>>, Vec<Statement<'a>>),
    /// `None` is `default`.
    Case(Option<Expr<'a>>),
    Return(Option<Expr<'a>>),
    Jump(Jump),
    /// A `;` alone.
    Nothing,
}

pub struct Loop<'a> {
    pub form: LoopForm,
    pub setup: Option<Statement<'a>>,
    pub condition: Option<Condition<'a>>,
    pub step: Option<Expr<'a>>,
    pub body: Vec<Statement<'a>>,
}

pub enum Condition<'a> {
    Test(Expr<'a>),
    /// `while (bool b = x)`.
    Declare(Box<(Specifier<'a>, Declarator<'a>)>),
}
