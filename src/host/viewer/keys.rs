//! Keys, whatever they were read from, and what each asks for.

use crate::playback::Command;

pub const HELP: &str = "Esc quits, space pauses, . steps, R restarts, left and right change the \
    scene, up and down the demo, [ and ] choose a control, - and + change it, Tab shows or hides the \
    panel, F is full screen, S saves a PNG, C prints the command for this picture";

#[derive(Clone, Copy, Debug, PartialEq)]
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

/// What a key or the panel asks for.
#[derive(Clone)]
pub enum Action {
    Play(Command),
    Quit,
    TogglePanel,
    FullScreen,
    Save,
    Print,
}

pub fn action(key: Key) -> Option<Action> {
    Some(Action::Play(match key {
        Key::Escape => return Some(Action::Quit),
        Key::Tab => return Some(Action::TogglePanel),
        Key::Letter('f' | 'F') => return Some(Action::FullScreen),
        Key::Letter('s' | 'S') => return Some(Action::Save),
        Key::Letter('c' | 'C') => return Some(Action::Print),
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
