//! Short ways to make pieces of tree. The caller sees to it that the types fit.

use super::{
    Action, Builtin, Element, Expr, Loop, LoopForm, Module, Op, Operator, Scalar, Statement, Type,
    VariableId,
};
use crate::source::Span;

impl Expr {
    pub(crate) fn literal(value: f64, ty: Type, span: Span) -> Self {
        Self::new(Op::Literal(value), Vec::new(), ty, span)
    }

    pub(crate) fn int(value: impl Into<f64>, span: Span) -> Self {
        Self::literal(value.into(), Type::INT, span)
    }

    pub(crate) fn boolean(value: bool, span: Span) -> Self {
        Self::literal(value.into(), Type::BOOL, span)
    }

    /// A scalar, vector or matrix with these components. One stands for all of a vector's.
    pub(crate) fn from_components(values: &[f64], ty: Type, span: Span) -> Self {
        let scalar = ty.component();
        let literals = values.iter().map(|&value| Self::literal(value, scalar, span));
        match values {
            [value] if ty == scalar => Self::literal(*value, ty, span),
            _ => Self::new(Op::Construct, literals.collect(), ty, span),
        }
    }

    pub(crate) fn builtin(builtin: Builtin, arguments: Vec<Expr>, ty: Type) -> Self {
        let span = arguments[0].span;
        Self::new(Op::Builtin(builtin), arguments, ty, span)
    }

    pub(crate) fn converted(self, ty: Type) -> Self {
        let span = self.span;
        match self.op {
            _ if self.ty == ty => self,
            Op::Literal(value) if ty == Type::FLOAT => Self::literal(value, ty, span),
            _ => Self::new(Op::Construct, vec![self], ty, span),
        }
    }

    pub(crate) fn assign(self, value: Expr) -> Self {
        let (ty, span) = (self.ty, self.span);
        Self::new(Op::Assign(None), vec![self, value], ty, span)
    }

    pub(crate) fn binary(self, operator: Operator, right: Expr) -> Self {
        let (ty, span) = (operator.result_type(self.ty, right.ty).unwrap_or(self.ty), self.span);
        Self::new(Op::Binary(operator), vec![self, right], ty, span)
    }

    pub(crate) fn negated(self) -> Self {
        let span = self.span;
        Self::new(Op::Not, vec![self], Type::BOOL, span)
    }

    /// `self ? yes : no`.
    pub(crate) fn select(self, yes: Expr, no: Expr) -> Self {
        let (ty, span) = (yes.ty, self.span);
        Self::new(Op::Select, vec![self, yes, no], ty, span)
    }

    /// `self[index]`.
    pub(crate) fn item(self, index: Expr) -> Self {
        let (ty, span) = (self.ty.items().map_or(self.ty, |(item, _)| item), self.span);
        Self::new(Op::Index, vec![self, index], ty, span)
    }

    /// `count` components of a vector, from `first` on.
    pub(crate) fn lanes(self, first: u8, count: u8) -> Self {
        if self.ty.size() == count {
            return self;
        }
        self.swizzled(&Vec::from_iter(first..first + count))
    }

    /// These components of a vector.
    pub(crate) fn swizzled(self, lanes: &[u8]) -> Self {
        if lanes.iter().copied().eq(0..self.ty.size()) {
            return self;
        }
        let (scalar, span) = (self.ty.scalar().unwrap_or(Scalar::Float), self.span);
        let padded = [0, 1, 2, 3].map(|at| lanes.get(at).map_or(0, |&lane| lane));
        Self::new(Op::Swizzle(padded), vec![self], Type::vector(scalar, lanes.len() as u8), span)
    }

    /// Joins the parts, in order, by an associative operator. The tree is balanced, so that a long
    /// list does not make it deep.
    pub(crate) fn joined(mut parts: Vec<Expr>, operator: Operator) -> Option<Self> {
        if parts.len() < 2 {
            return parts.pop();
        }
        let right = parts.split_off(parts.len().div_ceil(2));
        Some(Self::joined(parts, operator)?.binary(operator, Self::joined(right, operator)?))
    }

    /// `(effects, self)`.
    pub(crate) fn after(self, effects: Vec<Expr>) -> Self {
        match Self::joined(effects, Operator::Comma) {
            Some(effects) => effects.binary(Operator::Comma, self),
            None => self,
        }
    }
}

impl Module {
    pub(crate) fn field(&self, whole: Expr, field: VariableId) -> Expr {
        let span = whole.span;
        Expr::new(Op::Field(field), vec![whole], self.variables[field].ty, span)
    }

    /// An array's elements, or a struct's fields.
    pub(crate) fn members(&self, whole: &Expr) -> Vec<Expr> {
        match (whole.ty.element, whole.ty.length) {
            (_, Some(length)) => {
                (0..length as u32).map(|at| whole.clone().item(Expr::int(at, whole.span))).collect()
            }
            (Element::Struct(id), None) => {
                let fields = self.structs[id].fields.iter();
                fields.map(|&field| self.field(whole.clone(), field)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// `for (int index = 0; index < end; index++) body`.
    pub(crate) fn count_to(
        &self,
        index: VariableId,
        end: usize,
        body: Vec<Statement>,
    ) -> Statement {
        let span = self.variables[index].span;
        let step = Op::Step { by: Operator::Add, is_postfix: true };
        let repeat = Loop {
            form: LoopForm::For,
            setup: vec![Action::Declare(index, Some(Expr::int(0, span))).at(span)],
            condition: Some(
                self.read(index, span).binary(Operator::Less, Expr::int(end as u32, span)),
            ),
            step: Some(Expr::new(step, vec![self.read(index, span)], Type::INT, span)),
            body,
        };
        Action::Loop(Box::new(repeat)).at(span)
    }
}
