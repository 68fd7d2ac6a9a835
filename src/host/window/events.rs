//! From winit's keys, mouse and touches to the viewer's.

use winit::dpi::PhysicalPosition;
use winit::event::{MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};
use winit::keyboard::{self, NamedKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use crate::Button;
use crate::PointerEvent::{Moved, Pressed, Released, Scrolled};
use crate::host::viewer::{Event, Phase};
use crate::playback::keys::Key;

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f64 = 50.0;

pub fn translate(event: &WindowEvent) -> Option<Event> {
    Some(Event::Pointer(match *event {
        WindowEvent::KeyboardInput { ref event, is_synthetic: false, .. }
            if event.state.is_pressed() =>
        {
            return key(&event.logical_key).map(Event::Key);
        }
        WindowEvent::Touch(Touch { id, phase, location, .. }) => {
            let phase = match phase {
                TouchPhase::Started => Phase::Down,
                TouchPhase::Moved => Phase::Moved,
                TouchPhase::Ended | TouchPhase::Cancelled => Phase::Up,
            };
            return Some(Event::Touch { finger: id, phase, position: middle_of(location) });
        }
        WindowEvent::CursorMoved { position, .. } => Moved(middle_of(position)),
        WindowEvent::MouseInput { state, button, .. } => {
            let button = match button {
                MouseButton::Left => Button::Left,
                MouseButton::Middle => Button::Middle,
                MouseButton::Right => Button::Right,
                _ => return None,
            };
            if state.is_pressed() { Pressed(button) } else { Released(button) }
        }
        WindowEvent::MouseWheel { delta, .. } => Scrolled(match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches,
            MouseScrollDelta::PixelDelta(pixels) => (pixels.y / PIXELS_A_NOTCH) as f32,
        }),
        _ => return None,
    }))
}

/// For a shader that reads the keyboard. Synthetic events count, so that no key stays down when the
/// window loses the focus.
pub fn held(event: &WindowEvent) -> Option<Event> {
    let WindowEvent::KeyboardInput { event, .. } = event else { return None };
    let code = match event.key_without_modifiers() {
        keyboard::Key::Named(NamedKey::Shift) => 16,
        keyboard::Key::Named(NamedKey::Control) => 17,
        keyboard::Key::Named(NamedKey::Alt) => 18,
        other => key(&other)?.code()?,
    };
    Some(Event::Held { code, is_down: event.state.is_pressed() })
}

fn middle_of(pixel: PhysicalPosition<f64>) -> [f32; 2] {
    [pixel.x, pixel.y].map(|along| along as f32 + 0.5)
}

fn key(key: &keyboard::Key) -> Option<Key> {
    let keyboard::Key::Named(named) = key else {
        return key.to_text()?.chars().next().map(Key::Letter);
    };
    Some(match named {
        NamedKey::Space => Key::Letter(' '),
        NamedKey::Escape => Key::Escape,
        NamedKey::Tab => Key::Tab,
        NamedKey::Enter => Key::Enter,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::Delete => Key::Delete,
        NamedKey::ArrowLeft => Key::Left,
        NamedKey::ArrowRight => Key::Right,
        NamedKey::ArrowUp => Key::Up,
        NamedKey::ArrowDown => Key::Down,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::PageDown => Key::PageDown,
        NamedKey::Home => Key::Home,
        NamedKey::End => Key::End,
        _ => return None,
    })
}
