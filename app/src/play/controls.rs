//! Turns keys, the mouse and the sticks into the game's input.

use std::collections::HashSet;

use engine_core::math::Angle;
use game_sim::{Buttons, Input};
use glam::{DVec2, DVec3};

use crate::variables::{Action, Bindings, Key, Settings};

const DEGREES_PER_MOUSE_COUNT: f64 = 0.12;
/// For a key, or a stick that is pushed all the way.
const TURN_DEGREES_PER_TIC: f64 = 4.5;
/// Looking up or down shears the picture, which looks wrong beyond this many degrees.
const MAX_PITCH: f64 = 60.0;

/// Only scripts read those after the first two.
const BUTTONS: [(Action, Buttons); 10] = [
    (Action::Jump, Buttons::JUMP),
    (Action::Spin, Buttons::SPIN),
    (Action::Custom1, Buttons::CUSTOM1),
    (Action::Custom2, Buttons::CUSTOM2),
    (Action::Custom3, Buttons::CUSTOM3),
    (Action::Fire, Buttons::ATTACK),
    (Action::FireNormal, Buttons::FIRE_NORMAL),
    (Action::TossFlag, Buttons::TOSS_FLAG),
    (Action::NextWeapon, Buttons::NEXT_WEAPON),
    (Action::PreviousWeapon, Buttons::PREVIOUS_WEAPON),
];

/// These choose a mod's weapon, unless they are bound to something.
const WEAPON_KEYS: [&str; 10] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0"];

#[derive(Debug, Default)]
pub struct Controls {
    held: HashSet<Key>,
    /// Keys pressed since the last tic. They count for that tic even if they are up again.
    tapped: HashSet<Key>,
    /// The left and right sticks. Right and up are positive.
    pub sticks: [DVec2; 2],
    /// Degrees anticlockwise from east.
    pub angle: f64,
    /// Degrees up from level.
    pub pitch: f64,
    /// Whether the keys that turn move sideways instead.
    pub turning_strafes: bool,
    /// Whether those that move sideways, and the left stick, turn instead.
    pub strafing_turns: bool,
    /// The counts that the mouse has moved right and down since the last tic.
    pub mouse: DVec2,
    /// The pointer's place, in pixels of the picture.
    pub pointer: DVec2,
}

impl Controls {
    pub fn press(&mut self, key: Key) {
        self.held.insert(key);
        self.tapped.insert(key);
    }

    pub fn release(&mut self, key: Key) {
        self.held.remove(&key);
    }

    /// For when the keys go to something else. Gives those that were down.
    pub fn release_all(&mut self) -> HashSet<Key> {
        self.tapped.clear();
        std::mem::take(&mut self.held)
    }

    pub fn move_mouse(&mut self, counts: DVec2, settings: &Settings) {
        self.mouse += counts;
        let turn = counts * DEGREES_PER_MOUSE_COUNT * settings.mouse_sensitivity;
        self.look(turn.with_y(-turn.y), settings);
    }

    /// Turns by the keys and the right stick, for a time in tics.
    pub fn turn(&mut self, tics: f64, settings: &Settings) {
        let keys = if self.turning_strafes { 0.0 } else { self.turn_keys(&settings.bindings) };
        let sideways = if self.strafing_turns { self.pushed(&settings.bindings).x } else { 0.0 };
        let stick = self.sticks[1] * DVec2::new(1.0, 0.5) * settings.pad_sensitivity;
        self.look(
            (DVec2::X * (keys + sideways).clamp(-1.0, 1.0) + stick) * TURN_DEGREES_PER_TIC * tics,
            settings,
        );
    }

    /// Looks up or down as the game has said.
    pub fn aim(&mut self, pitch: Angle) {
        self.pitch =
            ((pitch.to_degrees() + 180.0).rem_euclid(360.0) - 180.0).clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// The input for the next tic.
    pub fn take_input(&mut self, bindings: &Bindings) -> Input {
        let held = BUTTONS.into_iter().filter(|&(action, _)| self.is_down(bindings, action));
        let steering = (self.steering(bindings) * f64::from(Input::FULL)).round();
        let input = Input {
            forward: steering.y as i8,
            side: steering.x as i8,
            angle: Angle::from_degrees_f64(self.angle),
            pitch: Angle::from_degrees_f64(self.pitch),
            buttons: held.map(|(_, button)| button).chain(self.weapon_slot(bindings)).collect(),
        };
        self.tapped.clear();
        self.mouse = DVec2::ZERO;
        input
    }

    /// How the controls would fly a camera: a vector no longer than 1.
    pub fn flight(&self, bindings: &Bindings) -> DVec3 {
        let [level, tilt] = [self.angle, self.pitch].map(|a| DVec2::from_angle(a.to_radians()));
        let steering = self.steering(bindings);
        let ahead = (level * tilt.x).extend(tilt.y) * steering.y;
        let aside = -level.perp().extend(0.0) * steering.x;
        let rise = DVec3::Z * self.axis(bindings, Action::Jump, Action::Spin);
        (ahead + aside + rise).clamp_length_max(1.0)
    }

    /// Turns right and up, in degrees.
    fn look(&mut self, turn: DVec2, settings: &Settings) {
        let upwards = if settings.invert_mouse { -turn.y } else { turn.y };
        self.angle -= turn.x;
        self.pitch = (self.pitch + upwards).clamp(-MAX_PITCH, MAX_PITCH);
    }

    /// Rightwards and forwards, each from -1 to 1.
    fn steering(&self, bindings: &Bindings) -> DVec2 {
        let pushed = self.pushed(bindings);
        if self.strafing_turns { pushed.with_x(0.0) } else { pushed }
    }

    fn pushed(&self, bindings: &Bindings) -> DVec2 {
        let keys = [(Action::Right, Action::Left), (Action::Forward, Action::Back)];
        let keys = DVec2::from(keys.map(|(more, less)| self.axis(bindings, more, less)));
        let turn_keys = if self.turning_strafes { self.turn_keys(bindings) } else { 0.0 };
        (keys + DVec2::X * turn_keys + self.sticks[0]).clamp(DVec2::NEG_ONE, DVec2::ONE)
    }

    fn weapon_slot(&self, bindings: &Bindings) -> Option<Buttons> {
        let free = self.held.union(&self.tapped).filter(|&&key| bindings.action(key).is_none());
        let slot =
            free.filter_map(|key| WEAPON_KEYS.iter().position(|&name| name == key.name())).min()?;
        Some(Buttons::from_bits_retain(slot as u16 + 1))
    }

    fn turn_keys(&self, bindings: &Bindings) -> f64 {
        self.axis(bindings, Action::TurnRight, Action::TurnLeft)
    }

    pub fn is_down(&self, bindings: &Bindings, action: Action) -> bool {
        bindings.keys(action).iter().any(|key| self.held.contains(key) || self.tapped.contains(key))
    }

    fn axis(&self, bindings: &Bindings, more: Action, less: Action) -> f64 {
        f64::from(self.is_down(bindings, more)) - f64::from(self.is_down(bindings, less))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_between_two_tics_counts_once() {
        let (mut controls, space) = (Controls::default(), Key::named("space").unwrap());
        controls.press(space);
        controls.release(space);

        assert_eq!(controls.take_input(&Bindings::default()).buttons, Buttons::JUMP);
        assert_eq!(controls.take_input(&Bindings::default()).buttons, Buttons::empty());
    }

    #[test]
    fn a_turning_key_either_turns_or_strafes() {
        let effect = |turning_strafes| {
            let mut controls = Controls { turning_strafes, ..Controls::default() };
            controls.press(Key::named("right").unwrap());
            controls.turn(2.0, &Settings::default());
            (controls.angle, controls.take_input(&Bindings::default()).side)
        };
        assert_eq!([false, true].map(effect), [(-9.0, 0), (0.0, 50)]);
    }

    #[test]
    fn a_stick_steers_in_part_and_adds_nothing_to_a_key() {
        let mut controls = Controls { sticks: [DVec2::splat(0.5); 2], ..Controls::default() };
        controls.press(Key::named("w").unwrap());

        let input = controls.take_input(&Bindings::default());
        assert_eq!((input.forward, input.side), (50, 25));
    }
}
