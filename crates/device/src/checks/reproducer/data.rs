//! Text and bytes, as C.

use std::collections::HashMap;
use std::fmt::{Debug, Write};

/// Data of up to this many bytes stands in its call.
const INLINE_BYTES: usize = 256;
/// Longer data is written as pieces and repeats. This is the shortest repeat.
const WINDOW: usize = 32;

/// With commas between.
pub fn list<T: Debug>(values: impl IntoIterator<Item = T>) -> String {
    Vec::from_iter(values.into_iter().map(|value| format!("{value:?}"))).join(", ")
}

/// One line, which nothing in `text` can end early.
pub fn comment(text: &str) -> String {
    let text = text.replace(|letter: char| letter.is_control() || letter == '\\', " ");
    format!("/* {} */", text.replace("*/", "* /").replace("/*", "/ *"))
}

pub fn string(bytes: &[u8]) -> String {
    let letter = |&byte: &u8| match byte {
        b'\n' => "\\n".into(),
        // Two question marks could start a trigraph.
        b'"' | b'\\' | b'?' => format!("\\{}", byte as char),
        b' '..=b'~' => (byte as char).into(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", String::from_iter(bytes.iter().map(letter)))
}

/// The arrays that are too long to stand in a call.
#[derive(Default)]
pub struct Data {
    pub declarations: String,
    /// Statements that fill them.
    pub filling: String,
    count: usize,
}

impl Data {
    /// An expression for `bytes`, which are shown as floats if `may_be_floats` and they look so.
    pub fn of(&mut self, bytes: &[u8], may_be_floats: bool) -> String {
        let (words, rest) = bytes.as_chunks::<4>();
        let floats = words.iter().map(|&word| f32::from_ne_bytes(word));
        let is_plain = |number: f32| number == 0.0 || (1e-9..1e6).contains(&number.abs());
        if bytes.is_empty() {
            return "\"\"".into();
        }
        if bytes.len() <= INLINE_BYTES {
            return match may_be_floats && rest.is_empty() && floats.clone().all(is_plain) {
                true => format!("(GLfloat[]){{{}}}", list(floats)),
                false => format!("(GLubyte[]){{{}}}", list(bytes)),
            };
        }
        self.count += 1;
        let name = format!("data{}", self.count);
        writeln!(self.declarations, "static _Alignas(16) unsigned char {name}[{}];", bytes.len())
            .ok();
        self.fill(&name, bytes);
        name
    }

    fn fill(&mut self, name: &str, bytes: &[u8]) {
        let (mut seen, mut written, mut at) = (HashMap::new(), 0, 0);
        while at < bytes.len() {
            let earlier = bytes.get(at..at + WINDOW).and_then(|window| seen.insert(window, at));
            let same = |from: usize| {
                bytes[at..].iter().zip(&bytes[from..]).take_while(|(a, b)| a == b).count()
            };
            let Some((from, length)) =
                earlier.map(|from| (from, same(from))).filter(|it| it.1 >= 4 * WINDOW)
            else {
                at += 1;
                continue;
            };
            self.copy(name, written, &bytes[written..at]);
            writeln!(self.filling, "    repeat({name} + {at}, {}, {length});", at - from).ok();
            at += length;
            written = at;
        }
        self.copy(name, written, &bytes[written..]);
    }

    fn copy(&mut self, name: &str, offset: usize, bytes: &[u8]) {
        if !bytes.is_empty() {
            let lines = Vec::from_iter(bytes.chunks(32).map(string)).join("\n        ");
            writeln!(
                self.filling,
                "    memcpy({name} + {offset},\n        {lines}, {});",
                bytes.len()
            )
            .ok();
        }
    }
}
