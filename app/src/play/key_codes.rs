//! Our names for winit's keys and mouse buttons.

use winit::event::MouseButton;
use winit::keyboard::{KeyCode, PhysicalKey};

use crate::variables::Key;

pub fn keyboard_key(key: PhysicalKey) -> Option<Key> {
    let PhysicalKey::Code(code) = key else { return None };
    let name = format!("{code:?}");
    Key::named(match code {
        KeyCode::ShiftLeft => "lshift",
        KeyCode::ShiftRight => "rshift",
        KeyCode::ControlLeft => "lctrl",
        KeyCode::ControlRight => "rctrl",
        KeyCode::AltLeft => "lalt",
        KeyCode::AltRight => "ralt",
        _ => ["Key", "Digit", "Arrow"]
            .iter()
            .find_map(|kind| name.strip_prefix(kind))
            .unwrap_or(&name),
    })
}

pub fn mouse_key(button: MouseButton) -> Option<Key> {
    use MouseButton::{Back, Forward, Left, Middle, Right};
    let place = [Left, Right, Middle, Back, Forward].iter().position(|&known| known == button)?;
    Key::named(&format!("mouse{}", place + 1))
}
