//! Feeds preprocessed tokens to glsl-lang's parser.

use std::collections::HashSet;

use glsl_lang::ast;
use glsl_lang::lexer::{HasLexerError, Token as Terminal};
use glsl_lang::parse::{HasParser, LangParser, ParseContext};
use lang_util::position::LexerPosition;
use lang_util::{FileId, TextSize};

use super::nesting;
use super::preprocess::{Kind, Token, integer};
use crate::limits;
use crate::source::{Fallible, Span};

pub fn parse(tokens: &[Token]) -> Fallible<ast::TranslationUnit> {
    nesting::check(tokens)?;
    let mut feed = Feed { terminals: terminals(tokens)?.into_iter(), tokens, read: 0 };
    let parser = <<ast::TranslationUnit as HasParser>::Parser as LangParser>::new();
    LangParser::parse(&parser, ParseContext::new(), &mut feed).map_err(|_| {
        // An LR parser stops at the first token that cannot continue the text.
        let previous = feed.read.checked_sub(2).map(|at| &tokens[at]);
        match (tokens.get(feed.read - 1), previous) {
            (Some(token), Some(previous)) => {
                token.span.fault(format!("unexpected `{}` after `{}`", token.text, previous.text))
            }
            (Some(token), None) => token.span.fault(format!("unexpected `{}`", token.text)),
            (None, last) => last
                .map_or(Span::default(), |last| last.span)
                .fault("the shader ends too soon: is a `}` or `;` missing?"),
        }
    })
}

/// Where a node of the syntax tree begins.
pub fn span_of<T: ast::NodeContent>(node: &ast::Node<T>) -> Span {
    node.span.map_or(Span::default(), |span| Span {
        file: span.source_id().number(),
        offset: span.start().offset.into(),
    })
}

struct Feed<'a> {
    terminals: std::vec::IntoIter<Terminal>,
    tokens: &'a [Token],
    read: usize,
}

/// Tokens are checked before the parser sees them.
#[derive(Debug, thiserror::Error)]
enum NoError {}

impl lang_util::error::LexicalError for NoError {
    fn location(&self) -> (LexerPosition, TextSize) {
        match *self {}
    }
}

impl HasLexerError for Feed<'_> {
    type Error = NoError;
}

impl Iterator for Feed<'_> {
    type Item = Result<(LexerPosition, Terminal, LexerPosition), NoError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read = (self.read + 1).min(self.tokens.len() + 1);
        let span = self.tokens.get(self.read - 1)?.span;
        let start = LexerPosition::new(FileId::new(span.file), span.offset.into());
        // The parser insists that a node ends after it starts, which includes and macros upset.
        let end = LexerPosition::new(start.source_id, u32::MAX.into());
        Some(Ok((start, self.terminals.next()?, end)))
    }
}

fn terminals(tokens: &[Token]) -> Fallible<Vec<Terminal>> {
    let mut terminals = tokens.iter().map(terminal).collect::<Fallible<Vec<_>>>()?;
    mark_newer_keywords(tokens, &mut terminals);
    let (mut structs, mut braces) = (HashSet::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        braces += i32::from(token.is("{")) - i32::from(token.is("}"));
        if !matches!(terminals[at], Terminal::Identifier(_)) {
            continue;
        }
        // Telling types by position, not by name, lets a variable or field share a struct's name.
        let is_type = match terminals.get(at + 1) {
            Some(Terminal::Identifier(_)) => true,
            Some(Terminal::LeftBrace) => {
                structs.insert(&token.text);
                false
            }
            Some(Terminal::Comma | Terminal::RightParen | Terminal::LeftBracket) => {
                let opens_parameter = || {
                    matches!(&*tokens[at - 1].text, "(" | "," | "in" | "out" | "inout" | "const")
                };
                structs.contains(&token.text)
                    && (braces == 0 && opens_parameter() || is_array_type(&tokens[at + 1..]))
            }
            _ => false,
        };
        if is_type {
            terminals[at] = Terminal::TypeName(token.text.clone());
        }
    }
    Ok(terminals)
}

/// Whether what follows a struct's name is the rest of `Name[3] list` or `Name[](`.
fn is_array_type(rest: &[Token]) -> bool {
    let close = rest.iter().take(limits::NESTING).position(|token| token.is("]"));
    let next = close.and_then(|close| rest.get(close + 1));
    rest[0].is("[") && next.is_some_and(|next| next.kind == Kind::Word || next.is("("))
}

/// ES 3.00's keywords are ordinary names in older shaders, so each counts only where it fits.
fn mark_newer_keywords(tokens: &[Token], terminals: &mut [Terminal]) {
    let is_type = |token: &Token| {
        let is_old = |name: &str| {
            ["float", "int", "bool", "struct", "vec", "ivec", "bvec", "mat"].contains(&name)
        };
        is_old(token.text.trim_end_matches(['2', '3', '4']))
    };
    let declared: HashSet<_> =
        tokens.windows(2).filter(|pair| is_type(&pair[0])).map(|pair| &pair[1].text).collect();
    let has_switch = tokens.iter().any(|token| token.is("switch"));
    for (at, token) in tokens.iter().enumerate() {
        let next = tokens.get(at + 1).map_or("", |next| next.text.as_str());
        let qualifies = matches!(next, "in" | "out" | "varying" | "centroid");
        terminals[at] = match token.text.as_str() {
            "flat" if qualifies => Terminal::Flat,
            "smooth" | "centroid" if qualifies => Terminal::Smooth,
            _ if token.kind != Kind::Word || declared.contains(&token.text) => continue,
            "layout" if next == "(" => Terminal::Layout,
            "switch" => Terminal::Switch,
            "case" if has_switch => Terminal::Case,
            "default" if has_switch => Terminal::Default,
            "uint" => Terminal::UInt,
            "uvec2" => Terminal::UVec2,
            "uvec3" => Terminal::UVec3,
            "uvec4" => Terminal::UVec4,
            "mat2x3" => Terminal::Mat2x3,
            "mat2x4" => Terminal::Mat2x4,
            "mat3x2" => Terminal::Mat3x2,
            "mat3x4" => Terminal::Mat3x4,
            "mat4x2" => Terminal::Mat4x2,
            "mat4x3" => Terminal::Mat4x3,
            _ => continue,
        };
    }
}

fn terminal(token: &Token) -> Fallible<Terminal> {
    let text = token.text.as_str();
    match token.kind {
        Kind::Word => Ok(keyword(text).unwrap_or_else(|| Terminal::Identifier(token.text.clone()))),
        Kind::Number => {
            number(text).ok_or_else(|| token.span.fault(format!("`{text}` is not a valid number")))
        }
        Kind::Symbol if text.starts_with("/*") => token.span.refuse("this comment has no `*/`"),
        Kind::Symbol | Kind::Placeholder => symbol(text).ok_or_else(|| {
            token
                .span
                .fault(format!("unexpected character {:?}", text.chars().next().unwrap_or(' ')))
        }),
    }
}

fn number(text: &str) -> Option<Terminal> {
    if let Some(digits) = text.strip_suffix(['u', 'U']) {
        return integer(digits).map(|value| Terminal::UIntConstant(value.cast_unsigned()));
    }
    if !text.contains(['.', 'e', 'E']) || text.contains(['x', 'X']) {
        return integer(text).map(Terminal::IntConstant);
    }
    let value: f32 = text.strip_suffix(['f', 'F']).unwrap_or(text).parse().ok()?;
    Some(Terminal::FloatConstant(value.min(f32::MAX)))
}

fn keyword(text: &str) -> Option<Terminal> {
    Some(match text {
        "const" => Terminal::Const,
        "uniform" => Terminal::Uniform,
        "attribute" => Terminal::Attribute,
        "varying" => Terminal::Varying,
        "out" => Terminal::Out,
        "inout" => Terminal::InOut,
        "invariant" => Terminal::Invariant,
        "precision" => Terminal::Precision,
        "highp" => Terminal::HighPrecision,
        "mediump" => Terminal::MediumPrecision,
        "lowp" => Terminal::LowPrecision,
        "void" => Terminal::Void,
        "bool" => Terminal::Bool,
        "int" => Terminal::Int,
        "float" => Terminal::Float,
        "sampler2D" => Terminal::Sampler2D,
        "samplerCube" => Terminal::SamplerCube,
        "struct" => Terminal::Struct,
        "discard" => Terminal::Discard,
        "do" => Terminal::Do,
        "true" => Terminal::BoolConstant(true),
        "false" => Terminal::BoolConstant(false),
        "in" => Terminal::In,
        "if" => Terminal::If,
        "else" => Terminal::Else,
        "for" => Terminal::For,
        "while" => Terminal::While,
        "break" => Terminal::Break,
        "continue" => Terminal::Continue,
        "return" => Terminal::Return,
        "vec2" => Terminal::Vec2,
        "ivec2" => Terminal::IVec2,
        "bvec2" => Terminal::BVec2,
        "mat2" | "mat2x2" => Terminal::Mat2,
        "vec3" => Terminal::Vec3,
        "ivec3" => Terminal::IVec3,
        "bvec3" => Terminal::BVec3,
        "mat3" | "mat3x3" => Terminal::Mat3,
        "vec4" => Terminal::Vec4,
        "ivec4" => Terminal::IVec4,
        "bvec4" => Terminal::BVec4,
        "mat4" | "mat4x4" => Terminal::Mat4,
        _ => return None,
    })
}

fn symbol(text: &str) -> Option<Terminal> {
    Some(match text {
        "<<" => Terminal::LeftOp,
        ">>" => Terminal::RightOp,
        "++" => Terminal::IncOp,
        "--" => Terminal::DecOp,
        "<=" => Terminal::LeOp,
        ">=" => Terminal::GeOp,
        "==" => Terminal::EqOp,
        "!=" => Terminal::NeOp,
        "&&" => Terminal::AndOp,
        "||" => Terminal::OrOp,
        "^^" => Terminal::XorOp,
        "*=" => Terminal::MulAssign,
        "/=" => Terminal::DivAssign,
        "+=" => Terminal::AddAssign,
        "%=" => Terminal::ModAssign,
        "<<=" => Terminal::LeftAssign,
        ">>=" => Terminal::RightAssign,
        "&=" => Terminal::AndAssign,
        "^=" => Terminal::XorAssign,
        "|=" => Terminal::OrAssign,
        "-=" => Terminal::SubAssign,
        "(" => Terminal::LeftParen,
        ")" => Terminal::RightParen,
        "[" => Terminal::LeftBracket,
        "]" => Terminal::RightBracket,
        "{" => Terminal::LeftBrace,
        "}" => Terminal::RightBrace,
        "." => Terminal::Dot,
        "," => Terminal::Comma,
        ":" => Terminal::Colon,
        "=" => Terminal::Equal,
        ";" => Terminal::Semicolon,
        "!" => Terminal::Bang,
        "-" => Terminal::Dash,
        "~" => Terminal::Tilde,
        "+" => Terminal::Plus,
        "*" => Terminal::Star,
        "/" => Terminal::Slash,
        "%" => Terminal::Percent,
        "<" => Terminal::LeftAngle,
        ">" => Terminal::RightAngle,
        "|" => Terminal::VerticalBar,
        "^" => Terminal::Caret,
        "&" => Terminal::Ampersand,
        "?" => Terminal::Question,
        _ => return None,
    })
}
