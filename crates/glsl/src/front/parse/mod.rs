//! The parser: recursive descent, from the preprocessor's tokens to the syntax tree.
//!
//! It looks up no names. Two names in a row begin a declaration, so a variable or a field may share
//! a struct's name. ES 3.00's keywords are ordinary names in older shaders, so each counts as a
//! keyword only where it fits.
//!
//! Every later pass recurses over the tree, so the parser keeps it within [`limits::NESTING`].

mod declarations;
mod expressions;
mod statements;

use super::preprocess::{Kind, Token};
use super::syntax::Declaration;
use crate::limits;
use crate::source::{Fallible, Fault, Span};

/// A file's top level, with the place where each declaration begins.
pub fn parse(tokens: &[Token]) -> Fallible<Vec<(Declaration<'_>, Span)>> {
    let (mut parser, mut file) = (Parser { tokens, at: 0, depth: 0, in_switch: false }, Vec::new());
    while parser.at < tokens.len() {
        let start = parser.span();
        if !parser.skip(";") {
            file.push((*parser.declaration()?, start));
        }
    }
    Ok(file)
}

struct Parser<'a> {
    tokens: &'a [Token],
    /// The index of the next token.
    at: usize,
    /// The levels of the tree above what is being read.
    depth: usize,
    in_switch: bool,
}

/// The keywords of ES 1.00 that are not types.
fn is_keyword(word: &str) -> bool {
    declarations::begins_specifier(word)
        || matches!(word, "if" | "else" | "for" | "while" | "do" | "break" | "continue")
        || matches!(word, "return" | "discard" | "precision" | "true" | "false")
}

impl<'a> Parser<'a> {
    /// The text of the token at `at`, or nothing past the end.
    fn text_at(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text.as_str())
    }

    fn is_word_at(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == Kind::Word)
    }

    fn peek(&self) -> &'a str {
        self.text_at(self.at)
    }

    /// The place of the next token, or else of the last.
    fn span(&self) -> Span {
        self.tokens.get(self.at).or(self.tokens.last()).map_or_default(|token| token.span)
    }

    /// Moves past the next token if it is `text`.
    fn skip(&mut self, text: &str) -> bool {
        let is_next = self.peek() == text;
        self.at += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, text: &str) -> Fallible<()> {
        if self.skip(text) { Ok(()) } else { Err(self.expected_one_of(&[text])) }
    }

    /// After an item of a list: whether a comma follows it, rather than the list's `end`.
    fn goes_on(&mut self, end: &str) -> Fallible<bool> {
        if self.skip(end) {
            return Ok(false);
        }
        if self.skip(",") { Ok(true) } else { Err(self.expected_one_of(&[",", end])) }
    }

    /// A word that is no keyword, though it may be a type.
    fn word(&mut self, what: &str) -> Fallible<&'a Token> {
        if !self.is_word_at(self.at) || is_keyword(self.peek()) {
            return Err(self.expected(what));
        }
        self.at += 1;
        Ok(&self.tokens[self.at - 1])
    }

    /// A word that a shader may give to something of its own.
    fn name(&mut self) -> Fallible<&'a Token> {
        if is_old_type(self.peek()) { Err(self.expected("a name")) } else { self.word("a name") }
    }

    /// The index after the bracket that closes the one at `open`.
    fn after_brackets(&self, open: usize) -> usize {
        let mut depth = 0;
        let length = self.tokens[open..].iter().position(|token| {
            depth += i32::from(token.is("(") || token.is("["));
            depth -= i32::from(token.is(")") || token.is("]"));
            depth == 0
        });
        length.map_or(self.tokens.len(), |length| open + length + 1)
    }

    /// Goes down the tree. The caller takes `levels` from `depth` again, unless it fails.
    fn descend(&mut self, levels: usize) -> Fallible<()> {
        self.depth += levels;
        self.limit_height(0)
    }

    fn limit_height(&self, height: usize) -> Fallible<()> {
        if self.depth + height > limits::NESTING {
            let most = limits::NESTING;
            return self.span().refuse(format!("the code is nested more than {most} deep"));
        }
        Ok(())
    }

    #[cold]
    fn expected_one_of(&self, symbols: &[&str]) -> Fault {
        self.expected(&format!("`{}`", symbols.join("` or `")))
    }

    #[cold]
    fn expected(&self, what: &str) -> Fault {
        let before = self.at.checked_sub(1).map(|at| self.text_at(at));
        let after = before.map_or_default(|text| format!(" after `{text}`"));
        let found = self.peek();
        self.span().fault(match found.chars().next() {
            None => format!("the shader ends too soon: expected {what}{after}"),
            _ if found.starts_with("/*") => "this comment has no `*/`".into(),
            // It may be invisible, or open a string of any length.
            Some(odd) if odd == '"' || !odd.is_ascii_graphic() => {
                format!("expected {what}{after}, found the character {odd:?}")
            }
            Some(_) => format!("expected {what}{after}, found `{found}`"),
        })
    }
}

/// Whether ES 1.00 has this type, so that nothing else can have its name.
fn is_old_type(word: &str) -> bool {
    word.parse().is_ok_and(|element: crate::tree::Element| !element.is_newer())
}
