//! A mouse or a finger, whatever the host. Positions are in the picture's pixels, from its bottom
//! left corner.

/// A mouse button. A finger is the left one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// What a host tells a [`Player`](crate::Player) of the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerEvent {
    /// To this position, which may lie outside the picture.
    Moved([f32; 2]),
    /// Where it last moved to.
    Pressed(Button),
    /// Wherever it is.
    Released(Button),
    /// By this many notches of a wheel, away from the user.
    Scrolled(f32),
}

/// The pointer as a frame sees it. Every position is (0, 0) until the pointer has been there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    /// Where it is.
    pub position: [f32; 2],
    /// Where the left button last went down.
    pub pressed_at: [f32; 2],
    /// Where it last was with the left button down.
    pub dragged_to: [f32; 2],
    /// Whether the left button went down since the frame before.
    pub just_pressed: bool,
    held: [bool; 3],
}

/// What an event means to a scene.
#[derive(Clone, Copy)]
pub enum Gesture {
    /// From here to the pointer's position. A press is a drag of no length.
    Drag {
        /// Where the pointer was at the last event, in pixels.
        from: [f32; 2],
    },
    /// In notches, inwards.
    Zoom(f32),
}

impl Pointer {
    /// Whether `button` is down.
    pub fn holds(&self, button: Button) -> bool {
        self.held[button as usize]
    }

    pub(crate) fn follow(&mut self, event: PointerEvent) -> Option<Gesture> {
        let from = self.position;
        match event {
            PointerEvent::Moved(position) => self.position = position,
            PointerEvent::Pressed(Button::Left) => {
                self.held[Button::Left as usize] = true;
                (self.pressed_at, self.just_pressed) = (from, true);
            }
            PointerEvent::Pressed(button) => self.held[button as usize] = true,
            PointerEvent::Released(button) => self.held[button as usize] = false,
            PointerEvent::Scrolled(notches) => return Some(Gesture::Zoom(notches)),
        }
        self.holds(Button::Left).then(|| {
            self.dragged_to = self.position;
            Gesture::Drag { from }
        })
    }
}
