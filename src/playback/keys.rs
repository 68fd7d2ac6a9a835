//! Keys, whatever they were read from, and what each asks for.

use super::Command;

/// Each key and what it does, for a list of them. A page has the first of them.
pub const KEYS: [(&str, &str); 16] = [
    ("Left, Right", "the step before or after"),
    ("Up, Down", "the demo before or after"),
    ("Space", "pause or play"),
    (".", "one frame"),
    ("R", "restart"),
    ("<, >", "slower or faster"),
    ("W", "wipe against the original's picture"),
    ("L", "the shader's listing"),
    ("F", "full screen"),
    ("H, ?", "these keys"),
    ("[, ]", "choose a control"),
    ("-, +", "change it; Page Down and Page Up go by ten"),
    ("S", "save a PNG"),
    ("C", "print the command for this picture"),
    ("Tab", "show or hide the panel"),
    ("Esc", "close a menu, or quit"),
];
/// Where in [`KEYS`] those start that a page leaves to the browser.
pub const WINDOW_KEYS: usize = 10;

/// The keys that a viewer knows, each under the name that is on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Key {
    Escape,
    Tab,
    Enter,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    PageUp,
    PageDown,
    Home,
    End,
    Letter(char),
}

impl Key {
    /// JavaScript's `keyCode`, by which Shadertoy's keyboard texture knows it.
    pub fn code(self) -> Option<u8> {
        Some(match self {
            Self::Backspace => 8,
            Self::Tab => 9,
            Self::Enter => 13,
            Self::Escape => 27,
            Self::PageUp => 33,
            Self::PageDown => 34,
            Self::End => 35,
            Self::Home => 36,
            Self::Left => 37,
            Self::Up => 38,
            Self::Right => 39,
            Self::Down => 40,
            Self::Delete => 46,
            Self::Letter(letter) if letter.is_ascii_alphanumeric() || letter == ' ' => {
                letter.to_ascii_uppercase() as u8
            }
            Self::Letter(letter) => {
                let after = |first: u8, marks: &str| Some(first + marks.find(letter)? as u8);
                after(186, ";=,-./`").or(after(219, "[\\]'"))?
            }
        })
    }
}

/// What a key or the panel asks for.
#[derive(Clone)]
pub enum Action {
    /// Something that every host does alike.
    Play(Command),
    /// Ends the program.
    Quit,
    /// Shows or hides the controls.
    TogglePanel,
    /// Fills the monitor, or stops doing so.
    FullScreen,
    /// Saves the picture.
    Save,
    /// Prints the command that draws the picture again.
    Print,
    /// Opens or closes the list of keys.
    ToggleHelp,
    /// Opens or closes the scene's shaders.
    ToggleListing,
    /// The host has the recorded pictures.
    ToggleWipe,
}

/// What a key does, if anything.
pub fn action(key: Key) -> Option<Action> {
    Some(Action::Play(match key {
        Key::Escape => return Some(Action::Quit),
        Key::Tab => return Some(Action::TogglePanel),
        Key::Letter('f' | 'F') => return Some(Action::FullScreen),
        Key::Letter('s' | 'S') => return Some(Action::Save),
        Key::Letter('c' | 'C') => return Some(Action::Print),
        Key::Letter('h' | 'H' | '?') => return Some(Action::ToggleHelp),
        Key::Letter('l' | 'L') => return Some(Action::ToggleListing),
        Key::Letter('w' | 'W') => return Some(Action::ToggleWipe),
        Key::Letter('<') => Command::Faster(0.5),
        Key::Letter('>') => Command::Faster(2.0),
        Key::Right => Command::Scene(1),
        Key::Left => Command::Scene(-1),
        Key::Down => Command::Demo(1),
        Key::Up => Command::Demo(-1),
        Key::PageUp => Command::Nudge(10),
        Key::PageDown => Command::Nudge(-10),
        Key::Letter(' ') => Command::Pause,
        Key::Letter('.') => Command::Step,
        Key::Letter(']') => Command::Choose(1),
        Key::Letter('[') => Command::Choose(-1),
        Key::Letter('+' | '=') => Command::Nudge(1),
        Key::Letter('-') => Command::Nudge(-1),
        Key::Letter('r' | 'R') => Command::Restart,
        _ => return None,
    }))
}
