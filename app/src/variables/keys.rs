//! Keys and buttons, the things that they can do, and which does which.

use std::fmt;

/// Keys go by their place on the keyboard, and are named as on a US one.
const NAMES: &str = "a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 \
    f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 up down left right space enter tab backspace escape \
    lshift rshift lctrl rctrl lalt ralt capslock backquote minus equal bracketleft bracketright \
    backslash intlbackslash semicolon quote comma period slash insert delete home end pageup \
    pagedown printscreen pause numpad0 numpad1 numpad2 numpad3 numpad4 numpad5 numpad6 numpad7 \
    numpad8 numpad9 numpadadd numpadsubtract numpadmultiply numpaddivide numpaddecimal numpadenter \
    mouse1 mouse2 mouse3 mouse4 mouse5 wheelup wheeldown \
    pad_a pad_b pad_x pad_y pad_l pad_r pad_lt pad_rt pad_ls \
    pad_rs pad_back pad_start pad_up pad_down pad_left pad_right";

const NO_KEY: &str = "none";

/// A key, a mouse button or a gamepad's button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(&'static str);

impl Key {
    pub fn named(name: &str) -> Option<Self> {
        NAMES.split(' ').find(|known| known.eq_ignore_ascii_case(name)).map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn is_on_pad(self) -> bool {
        self.0.starts_with("pad_")
    }

    /// These always open the menu, so that no binding can lock a player out of it.
    pub fn is_pause(self) -> bool {
        matches!(self.0, "escape" | "pad_start")
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.replace('_', " "))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Forward,
    Back,
    Left,
    Right,
    TurnLeft,
    TurnRight,
    Jump,
    Spin,
    Custom1,
    Custom2,
    Custom3,
    Fire,
    FireNormal,
    TossFlag,
    NextWeapon,
    PreviousWeapon,
    CentreView,
    Camera,
    Map,
    Inspector,
    Timings,
    Renderer,
    Console,
    Restart,
    Reload,
    FullScreen,
    Screenshot,
    Rewind,
    QuickSave,
    QuickLoad,
    Freeze,
    StepBack,
    StepOn,
    SkipBack,
    SkipOn,
}

/// Each action in order, with its variable, its label and its usual keys.
const ACTIONS: [(Action, &str, &str, &str); 35] = [
    (Action::Forward, "key_forward", "Run forwards", "w, up, pad_up"),
    (Action::Back, "key_back", "Run back", "s, down, pad_down"),
    (Action::Left, "key_left", "Run left", "a, pad_left"),
    (Action::Right, "key_right", "Run right", "d, pad_right"),
    (Action::TurnLeft, "key_turn_left", "Turn left", "left, pad_l"),
    (Action::TurnRight, "key_turn_right", "Turn right", "right, pad_r"),
    (Action::Jump, "key_jump", "Jump", "space, pad_a"),
    (Action::Spin, "key_spin", "Spin", "lshift, rshift, pad_x"),
    (Action::Custom1, "key_custom1", "Mods' button 1", "mouse1, pad_b"),
    (Action::Custom2, "key_custom2", "Mods' button 2", "mouse2, pad_y"),
    (Action::Custom3, "key_custom3", "Mods' button 3", "mouse3, pad_rt"),
    (Action::Fire, "key_fire", "Mods' fire", "f, rctrl"),
    (Action::FireNormal, "key_fire_normal", "Mods' second fire", "g, ralt"),
    (Action::TossFlag, "key_toss_flag", "Mods' toss flag", "quote, pad_ls"),
    (Action::NextWeapon, "key_next_weapon", "Mods' next weapon", "e, wheelup"),
    (Action::PreviousWeapon, "key_previous_weapon", "Mods' last weapon", "q, wheeldown"),
    (Action::CentreView, "key_centre_view", "Centre view", "lctrl"),
    (Action::Camera, "key_camera", "Next camera", "c, pad_rs"),
    (Action::Map, "key_map", "Overhead map", "m, pad_back"),
    (Action::Inspector, "key_inspector", "Inspector", "i"),
    (Action::Timings, "key_timings", "Frame times", "t"),
    (Action::Renderer, "key_renderer", "Swap renderer", "tab"),
    (Action::Console, "key_console", "Console", "backquote, f1"),
    (Action::Restart, "key_restart", "Restart level", "f2"),
    (Action::Reload, "key_reload", "Reload files", "f5"),
    (Action::FullScreen, "key_full_screen", "Full screen", "f11"),
    (Action::Screenshot, "key_screenshot", "Screenshot", "f12"),
    (Action::Rewind, "key_rewind", "Rewind", "r, pad_lt"),
    (Action::QuickSave, "key_quick_save", "Quick save", "f6"),
    (Action::QuickLoad, "key_quick_load", "Quick load", "f9"),
    (Action::Freeze, "key_freeze", "Stop the clock", "p"),
    (Action::StepBack, "key_step_back", "One tic back", "comma"),
    (Action::StepOn, "key_step_on", "One tic on", "period"),
    (Action::SkipBack, "key_skip_back", "Five seconds back", "bracketleft"),
    (Action::SkipOn, "key_skip_on", "Five seconds on", "bracketright"),
];

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        ACTIONS.iter().map(|row| row.0)
    }

    pub fn variable(self) -> &'static str {
        ACTIONS[self as usize].1
    }

    pub fn label(self) -> &'static str {
        ACTIONS[self as usize].2
    }
}

/// The keys of each action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings([Vec<Key>; ACTIONS.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(ACTIONS.map(|(.., keys)| keys.split(", ").filter_map(Key::named).collect()))
    }
}

impl Bindings {
    pub fn keys(&self, action: Action) -> &[Key] {
        &self.0[action as usize]
    }

    pub fn action(&self, key: Key) -> Option<Action> {
        Action::all().find(|&action| self.keys(action).contains(&key))
    }

    /// The action's keys as a variable's value.
    pub fn spell(&self, action: Action) -> String {
        spell(self.keys(action).iter().copied())
    }

    /// The same, with `key` in place of those on its kind of device.
    pub fn spell_with(&self, action: Action, key: Key) -> String {
        let kept = self.keys(action).iter().filter(|old| old.is_on_pad() != key.is_on_pad());
        let mut keys = Vec::from_iter(kept.copied().chain([key]));
        keys.sort_by_key(|key| key.is_on_pad());
        spell(keys.into_iter())
    }

    /// Gives an action the listed keys, which any other action loses.
    pub fn assign(&mut self, action: Action, list: &str) -> Result<(), String> {
        let names = list.split([',', ' ']).filter(|name| !["", NO_KEY].contains(name));
        let key = |name| match Key::named(name) {
            Some(key) if key.is_pause() => Err(format!("{name} always opens the menu")),
            key => key.ok_or_else(|| format!("there is no key called {name}")),
        };
        let keys = names.map(key).collect::<Result<Vec<_>, _>>()?;
        self.0.iter_mut().for_each(|others| others.retain(|other| !keys.contains(other)));
        self.0[action as usize] = keys;
        Ok(())
    }
}

fn spell(keys: impl Iterator<Item = Key>) -> String {
    let names = Vec::from_iter(keys.map(Key::name));
    if names.is_empty() { NO_KEY.to_owned() } else { names.join(", ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_is_in_order_and_names_real_keys_once() {
        let usual = Bindings::default();
        for (place, (action, .., keys)) in ACTIONS.into_iter().enumerate() {
            assert_eq!((action as usize, usual.spell(action).as_str()), (place, keys));
            assert!(usual.keys(action).iter().all(|&key| usual.action(key) == Some(action)));
        }
    }

    #[test]
    fn a_new_key_leaves_its_old_action_and_keeps_the_pads_button() {
        let mut bindings = Bindings::default();
        let keys = bindings.spell_with(Action::Jump, Key::named("W").unwrap());
        bindings.assign(Action::Jump, &keys).unwrap();

        assert_eq!(bindings.spell(Action::Jump), "w, pad_a");
        assert_eq!(bindings.spell(Action::Forward), "up, pad_up");
        assert!(bindings.assign(Action::Jump, "spcae").unwrap_err().contains("no key called"));
        assert!(bindings.assign(Action::Jump, "escape").is_err());
    }
}
