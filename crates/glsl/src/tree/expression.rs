//! Expressions, with their types.

use super::{Builtin, Element, FunctionId, Precision, Type, VariableId};
use crate::source::Span;

/// A binary operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::EnumString)]
#[expect(missing_docs, reason = "the variants are GLSL's own words")]
pub enum Operator {
    #[strum(to_string = ",")]
    Comma,
    #[strum(to_string = "||")]
    Or,
    #[strum(to_string = "^^")]
    Xor,
    #[strum(to_string = "&&")]
    And,
    #[strum(to_string = "==")]
    Equal,
    #[strum(to_string = "!=")]
    NotEqual,
    #[strum(to_string = "<")]
    Less,
    #[strum(to_string = ">")]
    Greater,
    #[strum(to_string = "<=")]
    AtMost,
    #[strum(to_string = ">=")]
    AtLeast,
    #[strum(to_string = "+")]
    Add,
    #[strum(to_string = "-")]
    Subtract,
    #[strum(to_string = "*")]
    Multiply,
    #[strum(to_string = "/")]
    Divide,
    #[strum(to_string = "%")]
    Remainder,
    #[strum(to_string = "<<")]
    ShiftLeft,
    #[strum(to_string = ">>")]
    ShiftRight,
    #[strum(to_string = "&")]
    BitAnd,
    #[strum(to_string = "|")]
    BitOr,
    #[strum(to_string = "^")]
    BitXor,
}

impl Operator {
    pub(crate) fn symbol(self) -> &'static str {
        self.into()
    }

    pub(crate) fn is_arithmetic(self) -> bool {
        matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide)
    }

    pub(crate) fn is_logical(self) -> bool {
        matches!(self, Self::Or | Self::Xor | Self::And)
    }

    pub(crate) fn is_comparison(self) -> bool {
        self.is_ordering() || matches!(self, Self::Equal | Self::NotEqual)
    }

    pub(crate) fn is_ordering(self) -> bool {
        matches!(self, Self::Less | Self::Greater | Self::AtMost | Self::AtLeast)
    }

    pub(crate) fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    pub(crate) fn is_bitwise(self) -> bool {
        self.is_shift() || matches!(self, Self::BitAnd | Self::BitOr | Self::BitXor)
    }

    /// Whether it takes only integers. GLSL ES 1.00 has none of these.
    pub(crate) fn is_for_integers(self) -> bool {
        self.is_bitwise() || self == Self::Remainder
    }

    /// `None` if it does not take these types.
    pub(crate) fn result_type(self, left: Type, right: Type) -> Option<Type> {
        let is_same = left == right;
        match self {
            Self::Comma => Some(right),
            Self::Equal | Self::NotEqual => (is_same && left.is_value()).then_some(Type::BOOL),
            _ if self.is_logical() => (is_same && left == Type::BOOL).then_some(Type::BOOL),
            _ if self.is_for_integers() && !(left.is_integer() && right.is_integer()) => None,
            _ if self.is_shift() => [1, left.size()].contains(&right.size()).then_some(left),
            _ if !left.is_numeric() || left.scalar() != right.scalar() => None,
            _ if self.is_ordering() => (is_same && left.size() == 1).then_some(Type::BOOL),
            _ if right.size() == 1 => Some(left),
            _ if left.size() == 1 => Some(right),
            Self::Multiply if left.is_matrix() || right.is_matrix() => product(left, right),
            _ => is_same.then_some(left),
        }
    }
}

fn product(left: Type, right: Type) -> Option<Type> {
    let result = match (left.element, right.element) {
        (Element::Matrix(_, rows), Element::Matrix(columns, _)) => Type::matrix(columns, rows),
        (Element::Matrix(_, rows), _) => Type::floats(rows),
        _ => Type::floats(right.size()),
    };
    (left.size() == right.rows()).then_some(result)
}

/// What an expression does with its operands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    /// A number. A bool is 0 or 1.
    Literal(f64),
    /// The variable itself.
    Variable(VariableId),
    /// `-`.
    Negate,
    /// `!`.
    Not,
    /// `~`.
    Complement,
    /// `++` or `--`.
    Step {
        /// [`Operator::Add`] or [`Operator::Subtract`].
        by: Operator,
        /// Whether its value is the one from before.
        is_postfix: bool,
    },
    /// Of two operands.
    Binary(Operator),
    /// `=`, or `+=` and its kin.
    Assign(Option<Operator>),
    /// `a ? b : c`.
    Select,
    /// `a[b]`.
    Index,
    /// The type tells how many of the lanes count.
    Swizzle([u8; 4]),
    /// Of a struct.
    Field(VariableId),
    /// A constructor of the expression's type.
    Construct,
    /// A call of a built-in function.
    Builtin(Builtin),
    /// A call of any other function.
    Call(FunctionId),
}

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Binding {
    Comma,
    Assignment,
    Selection,
    Or,
    Xor,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Order,
    Shift,
    Sum,
    Product,
    Prefix,
    Postfix,
}

impl Op {
    pub(crate) fn binding(self) -> Binding {
        match self {
            Self::Binary(operator) => match operator {
                Operator::Comma => Binding::Comma,
                Operator::Or => Binding::Or,
                Operator::Xor => Binding::Xor,
                Operator::And => Binding::And,
                Operator::Equal | Operator::NotEqual => Binding::Equality,
                Operator::Less | Operator::Greater | Operator::AtMost | Operator::AtLeast => {
                    Binding::Order
                }
                Operator::Add | Operator::Subtract => Binding::Sum,
                Operator::Multiply | Operator::Divide | Operator::Remainder => Binding::Product,
                Operator::ShiftLeft | Operator::ShiftRight => Binding::Shift,
                Operator::BitOr => Binding::BitOr,
                Operator::BitXor => Binding::BitXor,
                Operator::BitAnd => Binding::BitAnd,
            },
            Self::Assign(_) => Binding::Assignment,
            Self::Select => Binding::Selection,
            Self::Negate | Self::Not | Self::Complement | Self::Step { is_postfix: false, .. } => {
                Binding::Prefix
            }
            Self::Literal(value) if value.is_sign_negative() => Binding::Prefix,
            _ => Binding::Postfix,
        }
    }
}

/// An expression, with its type.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it does.
    pub op: Op,
    /// In the order in which they are written.
    pub operands: Vec<Expr>,
    /// The type of its value.
    pub ty: Type,
    /// Set by [`super::precision::infer`].
    pub precision: Option<Precision>,
    /// A constant expression, as section 5.10 defines one.
    pub is_constant: bool,
    /// Where it begins.
    pub span: Span,
}

impl Expr {
    /// Works out whether it is constant.
    pub fn new(op: Op, operands: Vec<Expr>, ty: Type, span: Span) -> Self {
        let may_be_constant = match op {
            Op::Variable(_) | Op::Step { .. } | Op::Assign(_) | Op::Call(_) => false,
            Op::Builtin(builtin) => builtin.extension().is_none() && builtin != Builtin::Modf,
            _ => true,
        };
        let is_constant = may_be_constant && operands.iter().all(|operand| operand.is_constant);
        Self { op, operands, ty, precision: None, is_constant, span }
    }

    /// Moves the expression out, for wrapping it in another.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::literal(0.0, Type::VOID, self.span))
    }

    /// Whether it picks a part of its first operand.
    pub fn is_access(&self) -> bool {
        matches!(self.op, Op::Index | Op::Swizzle(_) | Op::Field(_))
    }

    /// Whether it is an array inside a struct. NVIDIA's compiler refuses one as an `out` or `inout`
    /// argument.
    pub(crate) fn is_array_field(&self) -> bool {
        self.is_access() && self.ty.length.is_some()
    }

    /// Whether working it out twice, or not at all, could change what the shader does.
    pub(crate) fn may_have_effect(&self) -> bool {
        self.any(&|part| {
            matches!(
                part.op,
                Op::Assign(_) | Op::Step { .. } | Op::Call(_) | Op::Builtin(Builtin::Modf)
            )
        })
    }

    /// The `a` of `a.b[i].xy`.
    pub fn root(&self) -> Option<VariableId> {
        match self.op {
            Op::Variable(id) => Some(id),
            _ if self.is_access() => self.operands[0].root(),
            _ => None,
        }
    }

    /// Visits this expression and then those inside it.
    pub fn visit<'a>(&'a self, visitor: &mut dyn FnMut(&'a Expr)) {
        visitor(self);
        for operand in &self.operands {
            operand.visit(visitor);
        }
    }

    /// Whether it, or any expression inside it, passes a test.
    pub fn any(&self, test: &dyn Fn(&Expr) -> bool) -> bool {
        test(self) || self.operands.iter().any(|operand| operand.any(test))
    }
}
