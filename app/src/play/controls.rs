//! Turns keys and mouse movement into the game's input.

use std::collections::HashSet;

use engine_core::math::Angle;
use game_sim::{Buttons, Input};
use glam::{DVec2, DVec3};
use winit::keyboard::KeyCode;

use crate::variables::Settings;

const FORWARD: &[KeyCode] = &[KeyCode::KeyW, KeyCode::ArrowUp];
const BACK: &[KeyCode] = &[KeyCode::KeyS, KeyCode::ArrowDown];
const LEFT: &[KeyCode] = &[KeyCode::KeyA];
const RIGHT: &[KeyCode] = &[KeyCode::KeyD];
const TURN_LEFT: &[KeyCode] = &[KeyCode::ArrowLeft];
const TURN_RIGHT: &[KeyCode] = &[KeyCode::ArrowRight];
const JUMP: &[KeyCode] = &[KeyCode::Space];
const SPIN: &[KeyCode] = &[KeyCode::ShiftLeft, KeyCode::ShiftRight];

const DEGREES_PER_MOUSE_COUNT: f64 = 0.12;
const KEY_TURN_DEGREES_PER_TIC: f64 = 4.5;
/// Looking up or down shears the picture, which looks wrong beyond this many degrees.
const MAX_PITCH: f64 = 60.0;

#[derive(Debug, Default)]
pub struct Controls {
    held: HashSet<KeyCode>,
    /// Keys pressed since the last tic. They count for that tic even if they are up again.
    tapped: HashSet<KeyCode>,
    /// Degrees anticlockwise from east.
    pub angle: f64,
    /// Degrees up from level.
    pub pitch: f64,
}

impl Controls {
    pub fn set_key(&mut self, key: KeyCode, is_down: bool) {
        if is_down {
            self.held.insert(key);
            self.tapped.insert(key);
        } else {
            self.held.remove(&key);
        }
    }

    /// For when the window loses the focus, and so will not hear of keys going up.
    pub fn release_all(&mut self) {
        self.held.clear();
    }

    pub fn move_mouse(&mut self, counts: DVec2, settings: &Settings) {
        let turn = counts * DEGREES_PER_MOUSE_COUNT * settings.mouse_sensitivity;
        let upwards = if settings.invert_mouse { turn.y } else { -turn.y };
        self.angle -= turn.x;
        self.pitch = (self.pitch + upwards).clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// Turns by the arrow keys, for a time in tics.
    pub fn turn(&mut self, tics: f64) {
        self.angle += f64::from(self.axis(TURN_LEFT, TURN_RIGHT)) * KEY_TURN_DEGREES_PER_TIC * tics;
    }

    /// The input for the next tic.
    pub fn take_input(&mut self) -> Input {
        let mut buttons = Buttons::empty();
        buttons.set(Buttons::JUMP, self.is_down(JUMP));
        buttons.set(Buttons::SPIN, self.is_down(SPIN));
        let input = Input {
            forward: Input::FULL * self.axis(FORWARD, BACK),
            side: Input::FULL * self.axis(RIGHT, LEFT),
            angle: Angle::from_degrees_f64(self.angle),
            pitch: Angle::from_degrees_f64(self.pitch),
            buttons,
        };
        self.tapped.clear();
        input
    }

    /// The direction in which the keys would fly a camera: a unit vector, or zero.
    pub fn flight(&self) -> DVec3 {
        let [level, tilt] = [self.angle, self.pitch].map(|a| DVec2::from_angle(a.to_radians()));
        let ahead = (level * tilt.x).extend(tilt.y) * f64::from(self.axis(FORWARD, BACK));
        let aside = level.perp().extend(0.0) * f64::from(self.axis(LEFT, RIGHT));
        (ahead + aside + DVec3::Z * f64::from(self.axis(JUMP, SPIN))).normalize_or_zero()
    }

    fn is_down(&self, keys: &[KeyCode]) -> bool {
        keys.iter().any(|key| self.held.contains(key) || self.tapped.contains(key))
    }

    fn axis(&self, positive: &[KeyCode], negative: &[KeyCode]) -> i8 {
        i8::from(self.is_down(positive)) - i8::from(self.is_down(negative))
    }
}

/// What SRB2's scripts call a key.
pub fn script_name(key: KeyCode) -> String {
    let name = format!("{key:?}").to_ascii_lowercase();
    match (key, name.strip_prefix("arrow")) {
        (_, Some(direction)) => format!("{direction} arrow"),
        (KeyCode::ShiftLeft, _) => "lshift".to_owned(),
        (KeyCode::ShiftRight, _) => "rshift".to_owned(),
        (KeyCode::ControlLeft, _) => "lctrl".to_owned(),
        (KeyCode::ControlRight, _) => "rctrl".to_owned(),
        (KeyCode::AltLeft, _) => "lalt".to_owned(),
        _ => name.trim_start_matches("key").trim_start_matches("digit").to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_two_tics_counts_once() {
        let mut controls = Controls::default();
        controls.set_key(KeyCode::Space, true);
        controls.set_key(KeyCode::Space, false);

        assert_eq!(controls.take_input().buttons, Buttons::JUMP);
        assert_eq!(controls.take_input().buttons, Buttons::empty());
    }
}
