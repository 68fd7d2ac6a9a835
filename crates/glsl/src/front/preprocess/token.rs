//! Preprocessing tokens.

use smol_str::SmolStr;

use crate::limits;
use crate::source::Span;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A name or a keyword.
    Word,
    /// Anything that begins as a number does. It may not be a valid one.
    Number,
    /// An operator, a bracket, a string, or any other character.
    Symbol,
    /// JavaScript's `${name}`.
    Placeholder,
}

/// A word, a number or a symbol.
#[derive(Clone, Debug)]
pub struct Token {
    /// Which of those it is.
    pub kind: Kind,
    /// As it is written.
    pub text: SmolStr,
    /// Its first byte. A token of a macro's body has the place of the call.
    pub span: Span,
    /// Whether it is the first on its line.
    pub starts_line: bool,
    /// Whether a space or a comment comes before it.
    pub follows_space: bool,
    /// A macro's name met inside that macro, which must never expand.
    pub is_spent: bool,
}

impl Token {
    /// Whether it is written so.
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub(crate) fn number(value: usize, span: Span) -> Self {
        let (kind, text) = (Kind::Number, value.to_string().into());
        Self { kind, text, span, starts_line: false, follows_space: true, is_spent: false }
    }
}

/// Splits `text`, which begins at `start`, and drops its spaces and comments.
pub fn tokenize(text: &str, start: Span) -> Vec<Token> {
    tokenize_as(100, text, start)
}

/// From version 300 on, a backslash at the end of a comment's line makes the next line comment too.
pub fn tokenize_as(version: usize, text: &str, start: Span) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::with_capacity(text.len() / 4);
    let (mut at, mut starts_line, mut follows_space) = (0, true, true);
    while at < text.len() {
        let (kind, mut length) = lexeme(&text[at..]);
        if version >= 300 && text[at..].starts_with("//") {
            let mut ends = text[at..].match_indices('\n').map(|(end, _)| end);
            length = ends.find(|&end| !text[..at + end].ends_with('\\')).unwrap_or(text.len() - at);
        }
        if text[at..].starts_with("\\\n") {
            // It joins two lines, and so may join the halves of a name or a number.
            let rest = &text[at + 2..];
            let is_open = |last: &&mut Token| !follows_space && last.kind != Kind::Symbol;
            if let Some(last) = tokens
                .last_mut()
                .filter(is_open)
                .filter(|last| last.text.len() <= limits::TOKEN_BYTES)
            {
                let half = rest
                    .bytes()
                    .take_while(|&byte| {
                        byte.is_ascii_alphanumeric()
                            || byte == b'_'
                            || byte == b'.' && last.kind == Kind::Number
                    })
                    .count();
                (last.text, length) = (format!("{}{}", last.text, &rest[..half]).into(), 2 + half);
            }
            at += length;
            continue;
        }
        if let Some(kind) = kind {
            let span = Span { offset: start.offset + at as u32, ..start };
            let text = SmolStr::new(&text[at..at + length]);
            tokens.push(Token { kind, text, span, starts_line, follows_space, is_spent: false });
        }
        follows_space = kind.is_none();
        starts_line = follows_space && (starts_line || text.as_bytes()[at] == b'\n');
        at += length;
    }
    tokens
}

/// The kind and length of what `text` starts with. Spaces and comments have no kind.
fn lexeme(text: &str) -> (Option<Kind>, usize) {
    let bytes = text.as_bytes();
    let until =
        |ends: &dyn Fn(usize) -> bool| (1..bytes.len()).find(|&at| ends(at)).unwrap_or(bytes.len());
    let is_word = |at: usize| bytes[at].is_ascii_alphanumeric() || bytes[at] == b'_';
    match bytes {
        [b'\\', b'\n', ..] => (None, 2),
        [b'/', b'/', ..] => (None, text.find('\n').unwrap_or(text.len())),
        [b'/', b'*', ..] => {
            text[2..].find("*/").map_or((Some(Kind::Symbol), text.len()), |end| (None, end + 4))
        }
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let is_hexadecimal = matches!(bytes, [b'0', b'x' | b'X', ..]);
            let signs_exponent = |at: usize| {
                !is_hexadecimal && matches!(bytes[at - 1..=at], [b'e' | b'E', b'+' | b'-'])
            };
            (
                Some(Kind::Number),
                until(&|at| !is_word(at) && bytes[at] != b'.' && !signs_exponent(at)),
            )
        }
        _ if is_word(0) => (Some(Kind::Word), until(&|at| !is_word(at))),
        [b'$', b'{', _, ..] if is_word(2) => match until(&|at| at > 1 && !is_word(at)) {
            end if bytes.get(end) == Some(&b'}') => (Some(Kind::Placeholder), end + 1),
            _ => (Some(Kind::Symbol), 1),
        },
        [b'"', ..] => {
            (Some(Kind::Symbol), until(&|at| bytes[at] == b'\n' || at > 1 && bytes[at - 1] == b'"'))
        }
        [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] => (Some(Kind::Symbol), 3),
        [first, b'=', ..] if b"+-*/%<>=!&|^".contains(first) => (Some(Kind::Symbol), 2),
        [first, second, ..] if first == second && b"+-<>&|^#".contains(first) => {
            (Some(Kind::Symbol), 2)
        }
        _ => {
            let length = until(&|at| text.is_char_boundary(at));
            ((!text.starts_with(char::is_whitespace)).then_some(Kind::Symbol), length)
        }
    }
}

/// A decimal, octal or hexadecimal integer of up to 32 bits.
pub fn integer(text: &str) -> Option<i32> {
    let (digits, radix) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (&text[2..], 16),
        [b'0', ..] => (text, 8),
        _ => (text, 10),
    };
    u32::from_str_radix(digits, radix).ok().map(u32::cast_signed)
}
