//! All that is printed. Shaders, files' names and drivers supply parts of it, so control
//! characters are spelled out: a terminal would take them for commands.

use std::fmt::Display;
use std::io::{self, Write};

use crate::{Error, Result};

/// Prints a line of results. A reader that has gone, as `head` does, is no error.
pub fn print(line: impl Display) -> Result<()> {
    match writeln!(io::stdout(), "{}", plain(line)) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::about("cannot write to standard output", cause))
        }
        _ => Ok(()),
    }
}

/// Prints a line on standard error. If that fails, there is nowhere left to report it.
pub fn warn(line: impl Display) {
    writeln!(io::stderr(), "{}", plain(line)).ok();
}

/// With control characters other than line ends and tabs escaped as in JSON, which so stays valid.
pub fn plain(text: impl Display) -> String {
    let mut plain = String::new();
    for letter in text.to_string().chars() {
        match letter.is_control() && !matches!(letter, '\n' | '\t') {
            true => plain += &format!("\\u{:04x}", u32::from(letter)),
            false => plain.push(letter),
        }
    }
    plain
}
