//! The integer expressions of `#if` and `#elif`.

use super::macros::Macros;
use super::token::{Kind, Token, integer};
use crate::limits;
use crate::source::{Fallible, Sources, Span};

/// Loosest first.
const OPERATORS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// With `is_strict`, a name that is no macro is an error, as the specification has it.
pub fn holds(
    mut tokens: &[Token],
    macros: &mut Macros,
    sources: &Sources,
    span: Span,
    is_strict: bool,
) -> Fallible<bool> {
    let mut resolved = Vec::new();
    while let [first, rest @ ..] = tokens {
        tokens = rest;
        if !first.is("defined") {
            resolved.push(first.clone());
            continue;
        }
        let name;
        (name, tokens) = match rest {
            [open, name, close, rest @ ..] if open.is("(") && close.is(")") => (name, rest),
            [name, rest @ ..] if name.kind == Kind::Word => (name, rest),
            _ => return first.span.refuse("`defined` needs a name"),
        };
        resolved.push(Token::number(macros.is_defined(&name.text).into(), first.span));
    }
    let expanded = macros.expand(&resolved, sources)?;
    let mut reader = Reader { tokens: &expanded, span, is_strict, unknown: None };
    let value = reader.binary(0, 0)?;
    match (reader.tokens, value) {
        ([extra, ..], _) => {
            extra.span.refuse(format!("unexpected `{}` in a condition", extra.text))
        }
        (_, None) => match reader.unknown {
            Some(name) => name.span.refuse(format!("`{}` is not defined", name.text)),
            None => span.refuse("the condition divides by zero or shifts too far"),
        },
        (_, Some(value)) => Ok(value != 0),
    }
}

struct Reader<'a> {
    tokens: &'a [Token],
    span: Span,
    is_strict: bool,
    unknown: Option<&'a Token>,
}

/// `None` is undefined, which is no error on the side that `&&` or `||` skips.
type Value = Option<i32>;

impl<'a> Reader<'a> {
    fn take(&mut self) -> Fallible<&'a Token> {
        self.tokens.split_off_first().ok_or_else(|| self.span.fault("the condition is incomplete"))
    }

    fn binary(&mut self, loosest: usize, depth: usize) -> Fallible<Value> {
        let mut left = self.unary(depth)?;
        while let Some(next) = self.tokens.first()
            && let Some(level) = OPERATORS.iter().position(|level| level.contains(&&*next.text))
            && level >= loosest
        {
            left = apply(&self.take()?.text, left, self.binary(level + 1, depth + 1)?);
        }
        Ok(left)
    }

    fn unary(&mut self, depth: usize) -> Fallible<Value> {
        if depth > limits::NESTING {
            return self
                .span
                .refuse(format!("the condition is nested more than {} deep", limits::NESTING));
        }
        let token = self.take()?;
        Ok(match token.text.as_str() {
            "+" => self.unary(depth + 1)?,
            "-" => self.unary(depth + 1)?.map(i32::wrapping_neg),
            "~" => self.unary(depth + 1)?.map(|value| !value),
            "!" => self.unary(depth + 1)?.map(|value| (value == 0).into()),
            "(" => match (self.binary(0, depth + 1)?, self.take()?) {
                (value, close) if close.is(")") => value,
                (_, other) => return other.span.refuse("expected `)`"),
            },
            _ if token.kind == Kind::Word && self.is_strict => {
                self.unknown.get_or_insert(token);
                None
            }
            // As in C and on desktop drivers, a name that is no macro is 0.
            _ if token.kind == Kind::Word => Some(0),
            text => Some(integer(text).ok_or_else(|| {
                token.span.fault(format!("a condition needs an integer, not `{text}`"))
            })?),
        })
    }
}

fn apply(operator: &str, left: Value, right: Value) -> Value {
    let a = left?;
    Some(match operator {
        "||" => (a != 0 || right? != 0).into(),
        "&&" => (a != 0 && right? != 0).into(),
        "|" => a | right?,
        "^" => a ^ right?,
        "&" => a & right?,
        "==" => (a == right?).into(),
        "!=" => (a != right?).into(),
        "<" => (a < right?).into(),
        ">" => (a > right?).into(),
        "<=" => (a <= right?).into(),
        ">=" => (a >= right?).into(),
        "<<" => a.checked_shl(right?.cast_unsigned())?,
        ">>" => a.checked_shr(right?.cast_unsigned())?,
        "+" => a.wrapping_add(right?),
        "-" => a.wrapping_sub(right?),
        "*" => a.wrapping_mul(right?),
        "/" => a.checked_div(right?)?,
        _ => a.checked_rem(right?)?,
    })
}
