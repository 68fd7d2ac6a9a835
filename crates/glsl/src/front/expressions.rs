//! Operators, variables and their parts.

use super::preprocess::Token;
use super::syntax::{self, Form};
use super::{Analyser, Symbol};
use crate::problem::Problem;
use crate::source::{Fallible, Span};
use crate::tree::{Element, Expr, Op, Operator, Stage, Storage, Type, VariableId, constant};

impl Analyser<'_> {
    /// Recursion passes through here alone, so that its stack frames stay small.
    pub(super) fn expression(&mut self, node: &syntax::Expr) -> Fallible<Expr> {
        let mut operands = Vec::with_capacity(node.operands.len());
        for child in &node.operands {
            operands.push(self.expression(child)?);
        }
        self.combine(node, operands)
    }

    pub(super) fn expression_of(&mut self, node: &syntax::Expr, ty: Type) -> Fallible<Expr> {
        let expr = self.expression(node)?;
        self.coerce(expr, ty)
    }

    #[inline(never)]
    fn combine(&mut self, node: &syntax::Expr, mut operands: Vec<Expr>) -> Fallible<Expr> {
        let span = node.span;
        match node.form {
            Form::Name(name) => self.variable(name).map(|id| self.module.read(id, span)),
            Form::Literal(value, scalar) => Ok(Expr::literal(value, Type::vector(scalar, 1), span)),
            Form::Plus => Ok(operands.remove(0)),
            Form::Operation(Op::Binary(operator)) => self.binary(operator, operands, span),
            Form::Operation(Op::Assign(operator)) => self.assignment(operator, operands, span),
            Form::Operation(Op::Select) => self.select(operands, span),
            Form::Operation(Op::Index) => self.index(operands, span),
            Form::Operation(op) => self.unary(op, operands, span),
            Form::Member(name) => self.member(operands, name),
            Form::Length => self.array_length(&operands, span),
            Form::Call(name) => self.call(&name.text, operands, span),
            Form::Array { element, has_size } => {
                let size = has_size.then(|| operands.remove(0));
                let ty = self.array_of(self.element(element)?, size, span)?;
                self.construct(ty, operands, span)
            }
        }
    }

    pub(super) fn variable(&mut self, name: &Token) -> Fallible<VariableId> {
        let Some((_, Symbol::Variable(id))) = self.scopes.nearest(&name.text) else {
            return name.span.refuse(format!("no variable `{}` is declared", name.text));
        };
        Ok(id)
    }

    /// Turns integers into floats, as desktop GLSL does, and leaves all else alone.
    pub(super) fn promote(&mut self, expr: &mut Expr) {
        if expr.ty.is_integer() {
            self.module.note(
                Problem::NewerSyntax,
                expr.span,
                "GLSL ES never turns an int into a float by itself",
            );
            let floats = Type::floats(expr.ty.size());
            *expr = expr.take().converted(floats);
        }
    }

    pub(super) fn coerce(&mut self, mut expr: Expr, ty: Type) -> Fallible<Expr> {
        let found = expr.ty;
        if ty.is_float() {
            self.promote(&mut expr);
        }
        if expr.ty != ty {
            return expr.span.refuse(format!(
                "expected {}, found {}",
                self.module.describe(ty),
                self.module.describe(found)
            ));
        }
        Ok(expr)
    }

    fn balance(&mut self, operands: &mut [Expr]) {
        if operands.iter().any(|operand| operand.ty.is_float()) {
            operands.iter_mut().for_each(|operand| self.promote(operand));
        }
    }

    pub(super) fn mismatch<T>(&self, what: &str, operands: &[Expr], span: Span) -> Fallible<T> {
        let types: Vec<_> =
            operands.iter().map(|operand| self.module.describe(operand.ty)).collect();
        span.refuse(format!("`{what}` does not take ({})", types.join(", ")))
    }

    pub(super) fn require_writable(&self, target: &Expr) -> Fallible<()> {
        let Some(id) = target.root() else {
            return target.span.refuse("only a variable can be written to");
        };
        if let Op::Swizzle(lanes) = target.op
            && (1..target.ty.components()).any(|at| lanes[..at].contains(&lanes[at]))
        {
            return target.span.refuse("a component cannot be written twice at once");
        }
        let variable = &self.module.variables[id];
        let is_output = variable.storage == Storage::Varying && self.module.stage == Stage::Vertex;
        if variable.storage == Storage::Const || variable.storage.is_interface() && !is_output {
            return target.span.refuse(format!("`{}` is read-only", variable.name));
        }
        Ok(())
    }

    fn unary(&mut self, op: Op, operands: Vec<Expr>, span: Span) -> Fallible<Expr> {
        let ty = operands[0].ty;
        match op {
            Op::Not if ty != Type::BOOL => return self.mismatch("!", &operands, span),
            Op::Complement if !ty.is_integer() => return self.mismatch("~", &operands, span),
            Op::Negate if !ty.is_numeric() => return self.mismatch("-", &operands, span),
            Op::Step { by, .. } if !ty.is_numeric() => {
                return self.mismatch(&by.symbol().repeat(2), &operands, span);
            }
            Op::Step { .. } => self.require_writable(&operands[0])?,
            _ => {}
        }
        Ok(Expr::new(op, operands, ty, span))
    }

    fn binary(
        &mut self,
        operator: Operator,
        mut operands: Vec<Expr>,
        span: Span,
    ) -> Fallible<Expr> {
        if operator != Operator::Comma && !operator.is_for_integers() {
            self.balance(&mut operands);
        }
        match operator.result_type(operands[0].ty, operands[1].ty) {
            Some(ty) => Ok(Expr::new(Op::Binary(operator), operands, ty, span)),
            None => self.mismatch(operator.symbol(), &operands, span),
        }
    }

    fn assignment(
        &mut self,
        operator: Option<Operator>,
        mut operands: Vec<Expr>,
        span: Span,
    ) -> Fallible<Expr> {
        self.require_writable(&operands[0])?;
        let ty = operands[0].ty;
        if ty.is_float() {
            self.promote(&mut operands[1]);
        }
        let result = operator
            .map_or(Some(operands[1].ty), |operator| operator.result_type(ty, operands[1].ty));
        if result != Some(ty) || !ty.is_value() {
            return self.mismatch(
                &format!("{}=", operator.map_or("", Operator::symbol)),
                &operands,
                span,
            );
        }
        Ok(Expr::new(Op::Assign(operator), operands, ty, span))
    }

    fn select(&mut self, mut operands: Vec<Expr>, span: Span) -> Fallible<Expr> {
        self.balance(&mut operands[1..]);
        let ty = operands[1].ty;
        if operands[0].ty != Type::BOOL || operands[2].ty != ty {
            return self.mismatch("?:", &operands, span);
        }
        Ok(Expr::new(Op::Select, operands, ty, span))
    }

    fn index(&mut self, operands: Vec<Expr>, span: Span) -> Fallible<Expr> {
        let whole = operands[0].ty;
        let is_index = [Type::INT, Type::UINT].contains(&operands[1].ty);
        let Some((ty, count)) = whole.items().filter(|_| is_index) else {
            return self.mismatch("[]", &operands, span);
        };
        if let Some(at) = constant::scalar(self.module, &operands[1])
            && !(0.0..count as f64).contains(&at)
        {
            return operands[1]
                .span
                .refuse(format!("index {at} is outside {}", self.module.describe(whole)));
        }
        Ok(Expr::new(Op::Index, operands, ty, span))
    }

    fn member(&mut self, operands: Vec<Expr>, name: &Token) -> Fallible<Expr> {
        let whole = operands[0].ty;
        let found = match (whole.element, whole.length) {
            (Element::Struct(id), None) => {
                let field = self.module.structs[id]
                    .fields
                    .iter()
                    .find(|&&field| self.module.variables[field].name == name.text);
                field.map(|&field| (Op::Field(field), self.module.variables[field].ty))
            }
            (Element::Vector(scalar, size @ 2..), None) => lanes(&name.text, size)
                .map(|lanes| (Op::Swizzle(lanes), Type::vector(scalar, name.text.len() as u8))),
            _ => None,
        };
        let Some((op, ty)) = found else {
            return name.span.refuse(format!(
                "{} has no `.{}`",
                self.module.describe(whole),
                name.text
            ));
        };
        let span = operands[0].span;
        Ok(Expr::new(op, operands, ty, span))
    }
}

fn lanes(letters: &str, size: u8) -> Option<[u8; 4]> {
    ["xyzw", "rgba", "stpq"].iter().find_map(|set| {
        let mut lanes = [0; 4];
        for (at, letter) in letters.chars().enumerate() {
            *lanes.get_mut(at)? = set[..size.into()].find(letter)? as u8;
        }
        Some(lanes)
    })
}
