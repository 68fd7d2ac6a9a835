//! Placeholders: the `${name}` that a page's JavaScript fills in before WebGL sees the shader.

use super::preprocess::{Kind, Token};
use crate::problem::Problem;
use crate::tree::Module;

/// What a placeholder holds unless it is given a value. Zero would often be divided by.
pub const UNFILLED: f32 = 1.0;

/// Puts a float in place of each placeholder.
pub fn fill(module: &mut Module, tokens: Vec<Token>, values: &[(String, f32)]) -> Vec<Token> {
    let mut filled = Vec::with_capacity(tokens.len());
    for token in tokens {
        if token.kind != Kind::Placeholder {
            filled.push(token);
            continue;
        }
        let name = token.text.trim_matches(['$', '{', '}']);
        module.note(Problem::Placeholder, token.span, format!("`{}` is not GLSL", token.text));
        module.placeholders.insert(name.into());
        let value = values.iter().find(|(known, _)| known == name).map_or(UNFILLED, |it| it.1);
        if value < 0.0 {
            filled.push(Token { kind: Kind::Symbol, text: "-".into(), ..token.clone() });
        }
        filled.push(Token {
            kind: Kind::Number,
            text: format!("{:?}", value.abs()).into(),
            ..token
        });
    }
    filled
}
