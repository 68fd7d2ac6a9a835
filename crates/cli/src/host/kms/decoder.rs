//! From one input device's events to the viewer's.

use std::collections::BTreeMap;
use std::time::Instant;

use evdev::{AbsoluteAxisCode as Axis, EventSummary, InputEvent, KeyCode, RelativeAxisCode};
use retro_gles::PointerEvent::{Moved, Pressed, Released, Scrolled};
use retro_gles::host::{Event, Phase, Rotation};
use retro_gles::playback::keys::Key;
use retro_gles::{Button, Size};

/// A US keyboard's rows: the code of each one's first key, and its letters without and with Shift.
const ROWS: [(u16, &str, &str); 5] = [
    (2, "1234567890-=", "!@#$%^&*()_+"),
    (16, "qwertyuiop[]", "QWERTYUIOP{}"),
    (30, "asdfghjkl;'`", "ASDFGHJKL:\"~"),
    (43, "\\zxcvbnm,./", "|ZXCVBNM<>?"),
    (57, " ", " "),
];

/// Shift, Ctrl and Alt: the code of each in JavaScript, and its two keys.
pub const MODIFIERS: [(u8, [KeyCode; 2]); 3] = [
    (16, [KeyCode::KEY_LEFTSHIFT, KeyCode::KEY_RIGHTSHIFT]),
    (17, [KeyCode::KEY_LEFTCTRL, KeyCode::KEY_RIGHTCTRL]),
    (18, [KeyCode::KEY_LEFTALT, KeyCode::KEY_RIGHTALT]),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Event(Event),
    /// Ctrl-C.
    Interrupt,
    /// Alt and a function key.
    SwitchConsole(u16),
}

/// The least and the most of x and of y.
type Ranges = [[i32; 2]; 2];

/// What a device's absolute axes mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Surface {
    None,
    /// A tablet, or a touch screen that knows one finger.
    Absolute(Ranges),
    MultiTouch(Ranges),
    /// A finger on it moves the cursor from where that is.
    Pad(Ranges),
}

/// The one pointer that all mice move.
pub struct Cursor {
    screen: [f32; 2],
    rotation: Rotation,
    pub position: [f32; 2],
    /// When a mouse last moved it. A finger needs no mark under it.
    pub moved_at: Option<Instant>,
}

impl Cursor {
    pub fn new(screen: Size, rotation: Rotation) -> Self {
        Self {
            rotation,
            screen: screen.floats(),
            position: screen.floats().map(|side| (side / 2.0).floor() + 0.5),
            moved_at: None,
        }
    }

    /// A mouse moves as its user sees the picture, however the screen is mounted.
    fn shift(&mut self, axis: usize, by: f32) {
        let moved = self.rotation.move_on_screen(if axis == 0 { [by, 0.0] } else { [0.0, by] });
        self.position = [0, 1].map(|axis| self.position[axis] + moved[axis]);
    }
}

pub struct Decoder {
    surface: Surface,
    pub reads_keys: bool,
    /// The keys that are down.
    held: Vec<KeyCode>,
    /// A device reports a change in several events, and then says that it is whole.
    has_moved: bool,
    clicks: Vec<Event>,
    /// On a pad, where the finger was along each axis.
    last_touch: [Option<f32>; 2],
    slot: i32,
    /// Each finger's place, and what it has done in this report.
    fingers: BTreeMap<i32, ([f32; 2], Option<Phase>)>,
}

impl Decoder {
    pub fn new(surface: Surface, reads_keys: bool) -> Self {
        Self {
            surface,
            reads_keys,
            held: Vec::new(),
            has_moved: false,
            clicks: Vec::new(),
            last_touch: [None; 2],
            slot: 0,
            fingers: BTreeMap::new(),
        }
    }

    pub fn decode(&mut self, event: InputEvent, cursor: &mut Cursor) -> Vec<Input> {
        match event.destructure() {
            EventSummary::Synchronization(..) => {
                return self.report(cursor).into_iter().map(Input::Event).collect();
            }
            EventSummary::Key(_, code, value) => match self.button(code) {
                Some(button) => self.clicks.push(Event::Pointer(if value == 0 {
                    Released(button)
                } else {
                    Pressed(button)
                })),
                None if code == KeyCode::BTN_TOUCH => self.last_touch = [None; 2],
                None => return self.key(code, value != 0),
            },
            EventSummary::RelativeAxis(_, RelativeAxisCode::REL_WHEEL, notches) => {
                self.clicks.push(Event::Pointer(Scrolled(notches as f32)))
            }
            EventSummary::RelativeAxis(_, RelativeAxisCode(axis @ 0..=1), by) => {
                cursor.shift(axis.into(), by as f32);
                self.has_moved = true;
            }
            EventSummary::AbsoluteAxis(_, axis, value) => self.absolute(axis, value, cursor),
            _ => {}
        }
        Vec::new()
    }

    fn button(&self, code: KeyCode) -> Option<Button> {
        match code {
            KeyCode::BTN_LEFT => Some(Button::Left),
            KeyCode::BTN_MIDDLE => Some(Button::Middle),
            KeyCode::BTN_RIGHT => Some(Button::Right),
            KeyCode::BTN_TOUCH if matches!(self.surface, Surface::Absolute(_)) => {
                Some(Button::Left)
            }
            _ => None,
        }
    }

    fn absolute(&mut self, code: Axis, value: i32, cursor: &mut Cursor) {
        let axis = usize::from(code == Axis::ABS_Y || code == Axis::ABS_MT_POSITION_Y);
        let on_screen = |ranges: Ranges| {
            let [least, most] = ranges[axis].map(|end| end as f32);
            (value as f32 - least + 0.5) / (most - least + 1.0) * cursor.screen[axis]
        };
        match (self.surface, code) {
            (Surface::Absolute(ranges), Axis::ABS_X | Axis::ABS_Y) => {
                (cursor.position[axis], self.has_moved) = (on_screen(ranges), true)
            }
            (Surface::Pad(ranges), Axis::ABS_X | Axis::ABS_Y) => {
                let now = on_screen(ranges);
                cursor.shift(axis, now - self.last_touch[axis].replace(now).unwrap_or(now));
                self.has_moved = true;
            }
            (Surface::MultiTouch(_), Axis::ABS_MT_SLOT) => self.slot = value,
            (Surface::MultiTouch(_), Axis::ABS_MT_TRACKING_ID) => {
                self.fingers.entry(self.slot).or_default().1 =
                    Some(if value < 0 { Phase::Up } else { Phase::Down });
            }
            (Surface::MultiTouch(ranges), Axis::ABS_MT_POSITION_X | Axis::ABS_MT_POSITION_Y) => {
                let (position, phase) = self.fingers.entry(self.slot).or_default();
                position[axis] = on_screen(ranges);
                phase.get_or_insert(Phase::Moved);
            }
            _ => {}
        }
    }

    /// All that has changed, with the move first so that a click lands where it was meant.
    fn report(&mut self, cursor: &mut Cursor) -> Vec<Event> {
        let mut events = Vec::new();
        if std::mem::take(&mut self.has_moved) {
            cursor.position =
                [0, 1].map(|axis| cursor.position[axis].clamp(0.5, cursor.screen[axis] - 0.5));
            cursor.moved_at = Some(Instant::now());
            events.push(Event::Pointer(Moved(cursor.position)));
        }
        events.append(&mut self.clicks);
        events.extend(self.fingers.iter_mut().filter_map(|(&slot, (position, phase))| {
            Some(Event::Touch { finger: slot as u64, phase: phase.take()?, position: *position })
        }));
        events
    }

    fn key(&mut self, code: KeyCode, is_down: bool) -> Vec<Input> {
        // A shader's keyboard texture needs to know when a key comes up, which no terminal tells.
        let known =
            MODIFIERS.iter().find(|(_, keys)| keys.contains(&code)).map(|&(known, _)| known);
        let known = known.or_else(|| key_for(code, false)?.code());
        let held = known.map(|code| Input::Event(Event::Held { code, is_down }));

        self.held.retain(|&held| held != code);
        self.held.extend(is_down.then_some(code));
        let [shift, control, alt] =
            MODIFIERS.map(|(_, keys)| keys.iter().any(|key| self.held.contains(key)));
        let function_keys = KeyCode::KEY_F1.0..=KeyCode::KEY_F10.0;
        let pressed = match code {
            _ if !is_down || !self.reads_keys => None,
            KeyCode::KEY_C if control => Some(Input::Interrupt),
            KeyCode(number) if alt && function_keys.contains(&number) => {
                Some(Input::SwitchConsole(1 + number - function_keys.start()))
            }
            _ => key_for(code, shift).map(|key| Input::Event(Event::Key(key))),
        };
        held.into_iter().chain(pressed).collect()
    }
}

fn key_for(code: KeyCode, shift: bool) -> Option<Key> {
    Some(match code {
        KeyCode::KEY_ESC => Key::Escape,
        KeyCode::KEY_TAB => Key::Tab,
        KeyCode::KEY_ENTER | KeyCode::KEY_KPENTER => Key::Enter,
        KeyCode::KEY_BACKSPACE => Key::Backspace,
        KeyCode::KEY_DELETE => Key::Delete,
        KeyCode::KEY_LEFT => Key::Left,
        KeyCode::KEY_RIGHT => Key::Right,
        KeyCode::KEY_UP => Key::Up,
        KeyCode::KEY_DOWN => Key::Down,
        KeyCode::KEY_PAGEUP => Key::PageUp,
        KeyCode::KEY_PAGEDOWN => Key::PageDown,
        KeyCode::KEY_HOME => Key::Home,
        KeyCode::KEY_END => Key::End,
        KeyCode::KEY_KPPLUS => Key::Letter('+'),
        KeyCode::KEY_KPMINUS => Key::Letter('-'),
        KeyCode(number) => Key::Letter(ROWS.into_iter().find_map(|(first, plain, shifted)| {
            if shift { shifted } else { plain }.chars().nth(number.checked_sub(first)?.into())
        })?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const SYNC: (u16, u16, i32) = (0, 0, 0);
    const RANGES: Ranges = [[0, 99], [0, 49]];

    fn decoded(surface: Surface, events: &[(u16, u16, i32)]) -> Vec<Input> {
        let (mut decoder, mut cursor) =
            (Decoder::new(surface, true), Cursor::new(Size::new(200, 100), Rotation::None));
        events
            .iter()
            .flat_map(|&(kind, code, value)| {
                decoder.decode(InputEvent::new(kind, code, value), &mut cursor)
            })
            .collect()
    }

    #[test]
    fn on_a_turned_screen_a_mouse_still_moves_to_its_users_right() {
        let mut cursor = Cursor::new(Size::new(200, 100), Rotation::Quarter);
        Decoder::new(Surface::None, true).decode(InputEvent::new(2, 0, 10), &mut cursor);
        assert_eq!(cursor.position, [100.5, 60.5]);
    }

    fn key(code: KeyCode, value: i32) -> (u16, u16, i32) {
        (1, code.0, value)
    }

    fn axis(code: Axis, value: i32) -> (u16, u16, i32) {
        (3, code.0, value)
    }

    #[test]
    fn a_mouse_stays_on_the_screen_and_a_tap_lands_where_the_finger_is() {
        let pointer = |event| Input::Event(Event::Pointer(event));
        assert_eq!(
            decoded(Surface::None, &[(2, 0, 500), (2, 1, -10), SYNC]),
            [pointer(Moved([199.5, 40.5]))]
        );
        let tap = [key(KeyCode::BTN_TOUCH, 1), axis(Axis::ABS_X, 10), axis(Axis::ABS_Y, 20), SYNC];
        assert_eq!(
            decoded(Surface::Absolute(RANGES), &tap),
            [Moved([21.0, 41.0]), Pressed(Button::Left)].map(pointer)
        );
        let stroke = [&tap[..], &[axis(Axis::ABS_X, 15), SYNC]].concat();
        assert_eq!(
            decoded(Surface::Pad(RANGES), &stroke),
            [Moved([100.5, 50.5]), Moved([110.5, 50.5])].map(pointer)
        );
    }

    #[test]
    fn each_finger_keeps_its_own_place() {
        let down = |slot, x| {
            [
                axis(Axis::ABS_MT_SLOT, slot),
                axis(Axis::ABS_MT_TRACKING_ID, 40 + slot),
                axis(Axis::ABS_MT_POSITION_X, x),
                SYNC,
            ]
        };
        let lift = [
            axis(Axis::ABS_MT_SLOT, 0),
            axis(Axis::ABS_MT_POSITION_X, 11),
            SYNC,
            axis(Axis::ABS_MT_TRACKING_ID, -1),
            SYNC,
        ];
        let touches = [
            (0, Phase::Down, 21.0),
            (1, Phase::Down, 161.0),
            (0, Phase::Moved, 23.0),
            (0, Phase::Up, 23.0),
        ];
        assert_eq!(
            decoded(Surface::MultiTouch(RANGES), &[&down(0, 10)[..], &down(1, 80), &lift].concat()),
            touches.map(|(finger, phase, x)| Input::Event(Event::Touch {
                finger,
                phase,
                position: [x, 0.0]
            }))
        );
    }

    #[test]
    fn keys_follow_their_modifiers() {
        let with = |modifier, code| {
            [key(modifier, 1), key(code, 1), key(code, 0), key(modifier, 0), key(code, 1)]
        };
        let is_held = |input: &Input| matches!(input, Input::Event(Event::Held { .. }));
        let pressed = |events: &[_]| {
            Vec::from_iter(decoded(Surface::None, events).into_iter().filter(|it| !is_held(it)))
        };
        assert_eq!(
            decoded(Surface::None, &[key(KeyCode::KEY_W, 0)]),
            [Input::Event(Event::Held { code: b'W', is_down: false })]
        );
        let letter = |letter| Input::Event(Event::Key(Key::Letter(letter)));
        assert_eq!(
            pressed(&with(KeyCode::KEY_RIGHTSHIFT, KeyCode::KEY_EQUAL)),
            ['+', '='].map(letter)
        );
        assert_eq!(
            pressed(&with(KeyCode::KEY_LEFTCTRL, KeyCode::KEY_C)),
            [Input::Interrupt, letter('c')]
        );
        assert_eq!(
            pressed(&with(KeyCode::KEY_LEFTALT, KeyCode::KEY_F2)),
            [Input::SwitchConsole(2)]
        );
    }
}
