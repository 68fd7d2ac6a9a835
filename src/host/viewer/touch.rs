//! A touch screen as a mouse. The first finger down is the left button, and the others do nothing.

use crate::PointerEvent::{Moved, Pressed, Released};
use crate::{Button, PointerEvent};

/// What a finger did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// It touched the screen.
    Down,
    /// It slid.
    Moved,
    /// It was lifted.
    Up,
}

#[derive(Default)]
pub struct Fingers {
    first: Option<u64>,
}

impl Fingers {
    pub fn follow(&mut self, finger: u64, phase: Phase, position: [f32; 2]) -> Vec<PointerEvent> {
        match (phase, self.first) {
            (Phase::Down, None) => {
                self.first = Some(finger);
                vec![Moved(position), Pressed(Button::Left)]
            }
            (Phase::Moved, Some(first)) if first == finger => vec![Moved(position)],
            (Phase::Up, Some(first)) if first == finger => {
                self.first = None;
                vec![Released(Button::Left)]
            }
            _ => Vec::new(),
        }
    }
}

#[test]
fn a_second_finger_neither_moves_the_drag_nor_ends_it() {
    let mut fingers = Fingers::default();
    let touches = [
        (7, Phase::Down, 1.0),
        (8, Phase::Down, 50.0),
        (8, Phase::Moved, 60.0),
        (7, Phase::Moved, 2.0),
        (8, Phase::Up, 60.0),
        (7, Phase::Moved, 3.0),
        (7, Phase::Up, 3.0),
    ];
    let events = touches.map(|(finger, phase, at)| fingers.follow(finger, phase, [at; 2])).concat();
    let expected = [
        Moved([1.0; 2]),
        Pressed(Button::Left),
        Moved([2.0; 2]),
        Moved([3.0; 2]),
        Released(Button::Left),
    ];
    assert_eq!(events, expected);
}
