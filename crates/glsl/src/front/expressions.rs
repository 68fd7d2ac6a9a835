//! Operators, variables and their parts.

use glsl_lang::ast;

use super::{Analyser, Symbol, span_of};
use crate::problem::Problem;
use crate::source::{Fallible, Span};
use crate::tree::{Element, Expr, Op, Operator, Stage, Storage, Type, VariableId, constant};

impl Analyser<'_> {
    /// Recursion passes through here alone, so that its stack frames stay small.
    pub(super) fn expression(&mut self, node: &ast::Expr) -> Fallible<Expr> {
        let mut operands = Vec::new();
        for child in children(node) {
            operands.push(self.expression(child)?);
        }
        self.combine(node, operands)
    }

    pub(super) fn expression_of(&mut self, node: &ast::Expr, ty: Type) -> Fallible<Expr> {
        let expr = self.expression(node)?;
        self.coerce(expr, ty)
    }

    #[inline(never)]
    fn combine(&mut self, node: &ast::Expr, mut operands: Vec<Expr>) -> Fallible<Expr> {
        use ast::{ExprData as Node, UnaryOpData as Unary};
        let span = span_of(node);
        match &**node {
            Node::Variable(name) => self.variable(name).map(|id| self.module.read(id, span)),
            Node::IntConst(value) => Ok(Expr::literal((*value).into(), Type::INT, span)),
            Node::FloatConst(value) => Ok(Expr::literal((*value).into(), Type::FLOAT, span)),
            Node::BoolConst(value) => Ok(Expr::literal((*value).into(), Type::BOOL, span)),
            Node::UIntConst(value) => Ok(Expr::literal((*value).into(), Type::UINT, span)),
            Node::DoubleConst(_) => span.refuse("unexpected number"),
            Node::Unary(operator, _) => match **operator {
                Unary::Inc => {
                    self.unary(Op::Step { by: Operator::Add, is_postfix: false }, operands, span)
                }
                Unary::Dec => self.unary(
                    Op::Step { by: Operator::Subtract, is_postfix: false },
                    operands,
                    span,
                ),
                Unary::Add => Ok(operands.remove(0)),
                Unary::Minus => self.unary(Op::Negate, operands, span),
                Unary::Not => self.unary(Op::Not, operands, span),
                Unary::Complement => self.unary(Op::Complement, operands, span),
            },
            Node::PostInc(_) => {
                self.unary(Op::Step { by: Operator::Add, is_postfix: true }, operands, span)
            }
            Node::PostDec(_) => {
                self.unary(Op::Step { by: Operator::Subtract, is_postfix: true }, operands, span)
            }
            Node::Binary(operator, ..) => self.binary(binary_operator(operator), operands, span),
            Node::Comma(..) => self.binary(Operator::Comma, operands, span),
            Node::Assignment(_, operator, _) => self.assignment(operator, operands, span),
            Node::Ternary(..) => self.select(operands, span),
            Node::Bracket(..) => self.index(operands, span),
            Node::Dot(_, name) => self.member(operands, name),
            Node::FunCall(callee, _) => self.call(callee, operands, span),
        }
    }

    pub(super) fn variable(&mut self, name: &ast::Identifier) -> Fallible<VariableId> {
        let Some((_, Symbol::Variable(id))) = self.scopes.nearest(&name.0) else {
            return span_of(name).refuse(format!("no variable `{}` is declared", name.0));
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

    pub(super) fn check_writable(&self, target: &Expr) -> Fallible<()> {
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
            Op::Step { .. } => self.check_writable(&operands[0])?,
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
        operator: &ast::AssignmentOp,
        mut operands: Vec<Expr>,
        span: Span,
    ) -> Fallible<Expr> {
        use ast::AssignmentOpData as Written;
        self.check_writable(&operands[0])?;
        let operator = match **operator {
            Written::Equal => None,
            Written::Add => Some(Operator::Add),
            Written::Sub => Some(Operator::Subtract),
            Written::Mult => Some(Operator::Multiply),
            Written::Div => Some(Operator::Divide),
            Written::Mod => Some(Operator::Remainder),
            Written::LShift => Some(Operator::ShiftLeft),
            Written::RShift => Some(Operator::ShiftRight),
            Written::And => Some(Operator::BitAnd),
            Written::Or => Some(Operator::BitOr),
            Written::Xor => Some(Operator::BitXor),
        };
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

    fn member(&mut self, operands: Vec<Expr>, name: &ast::Identifier) -> Fallible<Expr> {
        let whole = operands[0].ty;
        let found = match (whole.element, whole.length) {
            (Element::Struct(id), None) => {
                let field = self.module.structs[id]
                    .fields
                    .iter()
                    .find(|&&field| self.module.variables[field].name == name.0);
                field.map(|&field| (Op::Field(field), self.module.variables[field].ty))
            }
            (Element::Vector(scalar, size @ 2..), None) => lanes(&name.0, size)
                .map(|lanes| (Op::Swizzle(lanes), Type::vector(scalar, name.0.len() as u8))),
            _ => None,
        };
        let Some((op, ty)) = found else {
            return span_of(name).refuse(format!(
                "{} has no `.{}`",
                self.module.describe(whole),
                name.0
            ));
        };
        let span = operands[0].span;
        Ok(Expr::new(op, operands, ty, span))
    }
}

fn children(node: &ast::Expr) -> Vec<&ast::Expr> {
    use ast::ExprData as Node;
    match &**node {
        Node::Unary(_, a) | Node::Dot(a, _) | Node::PostInc(a) | Node::PostDec(a) => vec![a],
        Node::Binary(_, a, b)
        | Node::Assignment(a, _, b)
        | Node::Bracket(a, b)
        | Node::Comma(a, b) => vec![a, b],
        Node::Ternary(a, b, c) => vec![a, b, c],
        Node::FunCall(callee, arguments) => receiver(callee).into_iter().chain(arguments).collect(),
        _ => Vec::new(),
    }
}

/// The `list` of `list.length()`.
fn receiver(callee: &ast::FunIdentifier) -> Option<&ast::Expr> {
    let ast::FunIdentifierData::Expr(callee) = &**callee else { return None };
    if let ast::ExprData::Dot(receiver, _) = &***callee { Some(receiver) } else { None }
}

fn binary_operator(operator: &ast::BinaryOp) -> Operator {
    use ast::BinaryOpData as Written;
    match **operator {
        Written::Or => Operator::Or,
        Written::Xor => Operator::Xor,
        Written::And => Operator::And,
        Written::Equal => Operator::Equal,
        Written::NonEqual => Operator::NotEqual,
        Written::Lt => Operator::Less,
        Written::Gt => Operator::Greater,
        Written::Lte => Operator::AtMost,
        Written::Gte => Operator::AtLeast,
        Written::Add => Operator::Add,
        Written::Sub => Operator::Subtract,
        Written::Mult => Operator::Multiply,
        Written::Div => Operator::Divide,
        Written::Mod => Operator::Remainder,
        Written::LShift => Operator::ShiftLeft,
        Written::RShift => Operator::ShiftRight,
        Written::BitAnd => Operator::BitAnd,
        Written::BitOr => Operator::BitOr,
        Written::BitXor => Operator::BitXor,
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
