//! Keys from the terminal that the program was started in: the console itself, or SSH.

use std::os::fd::BorrowedFd;

use retro_gles::playback::keys::Key;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::stdio::stdin;
use rustix::termios::{self, LocalModes, OptionalActions, SpecialCodeIndex, Termios};

use crate::host::exit::Chore;

/// An arrow key is Esc and two more bytes, which a network may deliver apart.
const REST_OF_A_KEY: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };

/// Until it is dropped, standard input gives each key at once, and does not echo it.
pub struct TerminalKeys {
    before: Termios,
    _chore: Chore,
}

impl TerminalKeys {
    /// None unless standard input is a terminal, with this program in its foreground.
    pub fn open() -> Option<Self> {
        let before = termios::tcgetattr(stdin()).ok()?;
        if termios::tcgetpgrp(stdin())
            .is_ok_and(|group| group.as_raw_pid() != unsafe { libc::getpgrp() })
        {
            return None;
        }
        let (mut raw, at_exit) = (before.clone(), before.clone());
        raw.local_modes -= LocalModes::ICANON | LocalModes::ECHO;
        (raw.special_codes[SpecialCodeIndex::VMIN], raw.special_codes[SpecialCodeIndex::VTIME]) =
            (0, 0);
        // Ctrl-C still works. Ctrl-Z and Ctrl-\ would leave the picture over the shell.
        (raw.special_codes[SpecialCodeIndex::VSUSP], raw.special_codes[SpecialCodeIndex::VQUIT]) =
            (0, 0);
        let keys = Self { before, _chore: Chore::new(move || restore(&at_exit)) };
        termios::tcsetattr(stdin(), OptionalActions::Now, &raw).ok().map(|()| keys)
    }

    pub fn descriptor(&self) -> BorrowedFd<'_> {
        stdin()
    }

    /// The keys that are waiting. None once the terminal has hung up.
    pub fn read(&self) -> Option<Vec<Key>> {
        let (mut bytes, mut buffer) = (Vec::new(), [0; 256]);
        loop {
            let length = rustix::io::read(stdin(), &mut buffer).ok()?;
            bytes.extend(&buffer[..length]);
            let is_cut = bytes.ends_with(b"\x1b") || bytes.ends_with(b"\x1b[");
            let more = || {
                poll(&mut [PollFd::from_borrowed_fd(stdin(), PollFlags::IN)], Some(&REST_OF_A_KEY))
            };
            if length == 0 || !is_cut || more() != Ok(1) {
                return termios::isatty(stdin()).then(|| parse(&String::from_utf8_lossy(&bytes)));
            }
        }
    }
}

impl Drop for TerminalKeys {
    fn drop(&mut self) {
        restore(&self.before);
    }
}

fn restore(before: &Termios) {
    // Keys that were meant for the picture must not reach the shell.
    termios::tcflush(stdin(), termios::QueueSelector::IFlush).ok();
    termios::tcsetattr(stdin(), OptionalActions::Now, before).ok();
}

fn parse(text: &str) -> Vec<Key> {
    let (mut letters, mut keys) = (text.chars().peekable(), Vec::new());
    while let Some(letter) = letters.next() {
        keys.extend(match letter {
            '\x1b' if letters.next_if(|&next| next == '[' || next == 'O').is_some() => {
                // The console's own F1 to F5 have a second bracket, and then the arrows' letters.
                let is_function_key = letters.next_if_eq(&'[').is_some();
                let numbers: String =
                    std::iter::from_fn(|| letters.next_if(|&next| next < '@')).collect();
                letters.next().filter(|_| !is_function_key).and_then(|last| escaped(&numbers, last))
            }
            // That is how a terminal sends a key with Alt.
            '\x1b' if letters.next_if(|&next| next != '\x1b').is_some() => None,
            '\x1b' => Some(Key::Escape),
            '\t' => Some(Key::Tab),
            '\n' | '\r' => Some(Key::Enter),
            '\x7f' | '\x08' => Some(Key::Backspace),
            _ => (!letter.is_control()).then_some(Key::Letter(letter)),
        });
    }
    keys
}

fn escaped(numbers: &str, last: char) -> Option<Key> {
    Some(match (numbers, last) {
        (_, 'A') => Key::Up,
        (_, 'B') => Key::Down,
        (_, 'C') => Key::Right,
        (_, 'D') => Key::Left,
        (_, 'H') | ("1", '~') => Key::Home,
        (_, 'F') | ("4", '~') => Key::End,
        ("3", '~') => Key::Delete,
        ("5", '~') => Key::PageUp,
        ("6", '~') => Key::PageDown,
        _ => return None,
    })
}

#[test]
fn keys_are_read_as_the_console_and_xterm_send_them() {
    use Key::*;
    assert_eq!(
        parse("r\x1b[C\x1bOA\x1b[5~[é\t\x1b"),
        [Letter('r'), Right, Up, PageUp, Letter('['), Letter('é'), Tab, Escape]
    );
    // F3 twice, F12 and Alt-S do nothing: above all, they do not quit.
    assert_eq!(parse("\x1b[[C\x1bOR\x1b[24~\x1bs."), [Letter('.')]);
}
