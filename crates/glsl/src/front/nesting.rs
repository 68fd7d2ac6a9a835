//! Refuses code that is nested too deeply, before the parser builds a tree of it.

use super::preprocess::{Kind, Token};
use crate::limits;
use crate::source::Fallible;

/// What has been seen inside one pair of brackets.
#[derive(Default)]
struct Level {
    is_block: bool,
    /// Whether its commas part arguments, which stand side by side.
    is_call: bool,
    statements: usize,
    commas: usize,
    operators: usize,
    inner: usize,
    deepest: usize,
}

/// It works on tokens, since even dropping a tree recurses.
pub fn check(tokens: &[Token]) -> Fallible<()> {
    let (mut outer, mut level) = (Vec::new(), Level::default());
    for (at, token) in tokens.iter().enumerate() {
        let text_at = |at: usize| tokens.get(at).map_or("", |token| token.text.as_str());
        let mut ends_statement = token.is(";");
        match token.text.as_str() {
            "(" | "[" | "{" => {
                let is_block = token.is("{")
                    && matches!(text_at(at.wrapping_sub(1)), ")" | "else" | "do" | ";" | "{" | "}");
                level.operators += 1;
                let callee = tokens.get(at.wrapping_sub(1)).filter(|_| token.is("("));
                let is_call = callee.is_some_and(|callee| {
                    let statements =
                        ["if", "else", "for", "while", "do", "switch", "case", "return"];
                    callee.is("]")
                        || callee.kind == Kind::Word && !statements.contains(&&*callee.text)
                });
                let inner = Level { is_block, is_call, ..Level::default() };
                outer.push(std::mem::replace(&mut level, inner));
            }
            ")" | "]" | "}" => {
                let closed = std::mem::replace(&mut level, outer.pop().unwrap_or_default());
                level.inner = level.inner.max(closed.deepest);
                ends_statement = closed.is_block;
            }
            "if" | "for" | "while" | "do" | "switch" => level.statements += 1,
            "," if level.is_call => (level.operators, level.inner) = (0, 0),
            "," => (level.commas, level.operators) = (level.commas + 1, 0),
            _ => level.operators += usize::from(token.kind == Kind::Symbol),
        }
        level.deepest =
            level.deepest.max(level.statements + level.commas + level.operators + level.inner);
        if level.deepest.max(outer.len()) > limits::NESTING {
            return token
                .span
                .refuse(format!("the code is nested more than {} deep", limits::NESTING));
        }
        if ends_statement {
            (level.commas, level.operators, level.inner) = (0, 0, 0);
            if !matches!(text_at(at + 1), "else" | "while") {
                level.statements = 0;
            }
        }
    }
    Ok(())
}
