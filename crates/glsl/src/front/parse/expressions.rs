//! Expressions, by precedence climbing.

use super::{Parser, is_old_type};
use crate::front::preprocess::{Kind, integer};
use crate::front::syntax::{Expr, Form};
use crate::source::{Fallible, Span};
use crate::tree::{Binding, Op, Operator, Scalar};

impl<'a> Parser<'a> {
    pub(super) fn expression(&mut self) -> Fallible<Expr<'a>> {
        self.climb(Binding::Comma as u8)
    }

    /// An expression that ends at a comma, as an argument or an initialiser does.
    pub(super) fn item(&mut self) -> Fallible<Expr<'a>> {
        self.climb(Binding::Assignment as u8)
    }

    /// Reads up to an operator that binds more loosely than `least`.
    fn climb(&mut self, least: u8) -> Fallible<Expr<'a>> {
        let start = self.span();
        let mut left = self.operand()?;
        while let Some(op) = infix(self.peek()).filter(|op| op.binding() as u8 >= least) {
            self.at += 1;
            self.descend(1)?;
            let mut operands = vec![left];
            if op == Op::Select {
                operands.push(self.expression()?);
                self.expect(":")?;
            }
            // Binary operators group to the left, and the others to the right.
            let right = if let Op::Binary(_) = op {
                op.binding() as u8 + 1
            } else {
                Binding::Assignment as u8
            };
            operands.push(self.climb(right)?);
            self.depth -= 1;
            left = self.node(Form::Operation(op), operands, start)?;
        }
        Ok(left)
    }

    /// What stands between binary operators.
    fn operand(&mut self) -> Fallible<Expr<'a>> {
        let start = self.span();
        self.descend(1)?;
        let mut expr = if let Some(form) = prefix(self.peek()) {
            self.at += 1;
            let operand = self.operand()?;
            self.depth -= 1;
            return self.node(form, vec![operand], start);
        } else if self.skip("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            inner
        } else {
            self.leaf()?
        };
        while matches!(self.peek(), "(" | "[" | "." | "++" | "--") {
            let (form, mut operands) = self.suffix(expr)?;
            if matches!(form, Form::Call(_) | Form::Array { .. } | Form::Length) {
                self.arguments(&mut operands)?;
            }
            expr = self.node(form, operands, start)?;
        }
        self.depth -= 1;
        Ok(expr)
    }

    #[inline(never)]
    fn leaf(&mut self) -> Fallible<Expr<'a>> {
        let (text, span) = (self.peek(), self.span());
        let is_number = self.tokens.get(self.at).is_some_and(|token| token.kind == Kind::Number);
        let form = if is_number {
            self.at += 1;
            number(text).ok_or_else(|| span.fault(format!("`{text}` is not a valid number")))?
        } else if self.skip("true") || self.skip("false") {
            Form::Literal((text == "true").into(), Scalar::Bool)
        } else {
            Form::Name(self.word("an expression")?)
        };
        if !matches!(self.peek(), "(" | "[") && is_old_type(text) {
            return Err(self.expected_one_of(&["("]));
        }
        Ok(Expr { form, operands: Vec::new(), span, height: 0 })
    }

    /// What follows an operand, up to the arguments of a call.
    #[inline(never)]
    fn suffix(&mut self, before: Expr<'a>) -> Fallible<(Form<'a>, Vec<Expr<'a>>)> {
        let symbol = self.peek();
        self.at += 1;
        Ok(match (symbol, before.form) {
            ("(", Form::Name(name)) => (Form::Call(name), Vec::new()),
            ("(", Form::Member(method)) if method.is("length") => (Form::Length, before.operands),
            ("(", _) => return before.span.refuse("only a function or a type can be called"),
            ("[", Form::Name(element)) if self.skip("]") => {
                self.expect("(")?;
                (Form::Array { element, has_size: false }, Vec::new())
            }
            ("[", form) => {
                let inside = self.expression()?;
                self.expect("]")?;
                match form {
                    Form::Name(element) if self.skip("(") => {
                        (Form::Array { element, has_size: true }, vec![inside])
                    }
                    _ => (Form::Operation(Op::Index), vec![before, inside]),
                }
            }
            (".", _) => (Form::Member(self.name()?), vec![before]),
            _ => (step(symbol, true), vec![before]),
        })
    }

    /// What follows a call's `(`.
    fn arguments(&mut self, operands: &mut Vec<Expr<'a>>) -> Fallible<()> {
        if self.peek() == "void" && self.text_at(self.at + 1) == ")" {
            self.at += 1;
        }
        let mut has_more = !self.skip(")");
        while has_more {
            operands.push(self.item()?);
            has_more = self.goes_on(")")?;
        }
        Ok(())
    }

    /// `a + b + c` makes the tree deeper with no recursion here, so its height is checked too.
    fn node(&self, form: Form<'a>, operands: Vec<Expr<'a>>, span: Span) -> Fallible<Expr<'a>> {
        let height = 1 + operands.iter().map(|operand| operand.height).max().unwrap_or(0);
        self.limit_height(height)?;
        Ok(Expr { form, operands, span, height })
    }
}

fn step(symbol: &str, is_postfix: bool) -> Form<'static> {
    let by = if symbol == "++" { Operator::Add } else { Operator::Subtract };
    Form::Operation(Op::Step { by, is_postfix })
}

fn prefix(symbol: &str) -> Option<Form<'static>> {
    Some(match symbol {
        "+" => Form::Plus,
        "-" => Form::Operation(Op::Negate),
        "!" => Form::Operation(Op::Not),
        "~" => Form::Operation(Op::Complement),
        "++" | "--" => step(symbol, false),
        _ => return None,
    })
}

fn infix(symbol: &str) -> Option<Op> {
    Some(match symbol {
        "?" => Op::Select,
        "=" => Op::Assign(None),
        _ if let Ok(operator) = symbol.parse() => Op::Binary(operator),
        _ => Op::Assign(Some(symbol.strip_suffix('=')?.parse().ok()?)),
    })
}

fn number(text: &str) -> Option<Form<'static>> {
    if let Some(digits) = text.strip_suffix(['u', 'U']) {
        return Some(Form::Literal(integer(digits)?.cast_unsigned().into(), Scalar::Uint));
    }
    if !text.contains(['.', 'e', 'E']) || text.contains(['x', 'X']) {
        return Some(Form::Literal(integer(text)?.into(), Scalar::Int));
    }
    let value: f32 = text.strip_suffix(['f', 'F']).unwrap_or(text).parse().ok()?;
    Some(Form::Literal(value.min(f32::MAX).into(), Scalar::Float))
}
