//! Gamepads. All that are plugged in act as one, laid out as an Xbox pad is.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod devices;

use std::collections::HashSet;

use glam::DVec2;

use self::devices::Devices;
use crate::variables::Key;

/// A stick that is pushed less than this is at rest, and more than that is at its limit.
const DEAD_ZONE: f64 = 0.2;
const FULL_PUSH: f64 = 0.95;

/// What a device tells.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Report {
    /// The name of a [`Key`], and whether it is down.
    Button(&'static str, bool),
    /// Which stick, which of its axes, and how far right or up it is, from -1 to 1.
    Stick(usize, usize, f64),
    Unplugged,
}

pub struct Pads {
    devices: Devices,
    state: State,
}

#[derive(Default)]
struct State {
    held: HashSet<Key>,
    sticks: [DVec2; 2],
}

impl Pads {
    pub fn open() -> Self {
        Self { devices: Devices::open(), state: State::default() }
    }

    /// The buttons that have gone down or up since the last call.
    pub fn poll(&mut self) -> Vec<(Key, bool)> {
        self.devices.reports().flat_map(|report| self.state.apply(report)).collect()
    }

    /// The left and right sticks.
    pub fn sticks(&self) -> [DVec2; 2] {
        self.state.sticks()
    }
}

impl State {
    fn apply(&mut self, report: Report) -> Vec<(Key, bool)> {
        match report {
            Report::Button(name, is_down) => {
                let has_changed = |key: &Key| {
                    if is_down { self.held.insert(*key) } else { self.held.remove(key) }
                };
                Vec::from_iter(Key::named(name).filter(has_changed).map(|key| (key, is_down)))
            }
            Report::Stick(stick, axis, push) => {
                self.sticks[stick][axis] = push;
                Vec::new()
            }
            Report::Unplugged => {
                std::mem::take(self).held.into_iter().map(|key| (key, false)).collect()
            }
        }
    }

    fn sticks(&self) -> [DVec2; 2] {
        self.sticks.map(|stick| {
            let push = (stick.length() - DEAD_ZONE) / (FULL_PUSH - DEAD_ZONE);
            stick.normalize_or_zero() * push.clamp(0.0, 1.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resting_stick_is_still_and_unplugging_lets_go_of_everything() {
        let (mut state, jump) = (State::default(), Key::named("pad_a").unwrap());
        state.apply(Report::Stick(0, 0, 0.1));
        state.apply(Report::Stick(1, 1, -0.97));
        assert_eq!(state.sticks(), [DVec2::ZERO, DVec2::NEG_Y]);
        assert_eq!(state.apply(Report::Button("pad_a", true)), [(jump, true)]);
        assert_eq!(state.apply(Report::Button("pad_a", true)), []);

        assert_eq!(state.apply(Report::Unplugged), [(jump, false)]);
        assert_eq!(state.sticks(), [DVec2::ZERO; 2]);
    }
}
