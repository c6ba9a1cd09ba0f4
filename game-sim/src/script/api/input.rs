//! Keys, and the hooks that run while the local player's input is made.

use super::player::Command;
use super::players::LOCAL;
use super::prelude::*;
use crate::content::hooks::Hook;
use crate::script::calls;
use crate::script::hooks::fire;
use crate::state::{Buttons, Input};

/// More than SRB2's numbers for keys and buttons.
const KEY_COUNT: usize = 512;

/// SRB2's names and numbers for the keys that type no letter. The others have their ASCII codes.
const NAMED_KEYS: [(&str, i32); 14] = [
    ("backspace", 8),
    ("tab", 9),
    ("enter", 13),
    ("escape", 27),
    ("space", 32),
    ("lctrl", 157),
    ("rctrl", 158),
    ("lshift", 182),
    ("rshift", 183),
    ("lalt", 184),
    ("up arrow", 230),
    ("left arrow", 233),
    ("right arrow", 235),
    ("down arrow", 238),
];

/// The `GC_` number of each control that the game has, and its key.
const CONTROLS: [(i32, &str); 8] = [
    (1, "w"),
    (2, "s"),
    (3, "a"),
    (4, "d"),
    (5, "left arrow"),
    (6, "right arrow"),
    (22, "lshift"),
    (32, "space"),
];

fn key_number(name: &str) -> i32 {
    let named = NAMED_KEYS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    match name.as_bytes() {
        [letter] => letter.to_ascii_lowercase().into(),
        _ => named.map_or(0, |&(_, number)| number),
    }
}

fn key_name(number: i32) -> String {
    let named = NAMED_KEYS.iter().find(|&&(_, known)| known == number);
    let letter = u8::try_from(number).ok().filter(u8::is_ascii_graphic).map(char::from);
    (named.map(|&(name, _)| name.to_owned()).or(letter.map(String::from)))
        .unwrap_or_else(|| format!("KEY{number}"))
}

fn key_of_control(control: i32) -> i32 {
    CONTROLS.iter().find(|&&(known, _)| known == control).map_or(0, |(_, name)| key_number(name))
}

/// Without a keyboard, as in a replay, a control is down if this tic's input says so.
fn is_down(game: &Game, control: i32) -> bool {
    let input = game.players().first().map(|player| player.input).unwrap_or_default();
    let by_input = [
        (1, input.forward > 0),
        (2, input.forward < 0),
        (3, input.side < 0),
        (4, input.side > 0),
        (22, input.holds(Buttons::SPIN)),
        (32, input.holds(Buttons::JUMP)),
    ];
    by_input.contains(&(control, true)) || game.scripts.keys.contains(&key_of_control(control))
}

/// The app keeps the mouse for looking about, so scripts see it at rest.
pub(super) static MOUSE: Class = Class {
    name: "mouse",
    fields: fields! { |game, _unused: u8|
        "dx dy mlookdy rdx rdy buttons" => 0;
    },
    is_global: true,
    ..Class::LASTING
};

pub(super) static HELD_KEYS: Class = Class {
    name: "gamekeydown",
    access: Access::Always,
    is_global: true,
    fields: fields! { |game, _unused: u8, index|
        "#" => KEY_COUNT;
        "[]" => {
            let number = within(game, index, KEY_COUNT)? as i32;
            game.scripts.keys.contains(&number)
        }, |is_held: bool| {
            let number = within(game, index, KEY_COUNT)? as i32;
            hold(game, number, is_held);
        };
    },
    ..Class::LASTING
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Always;
    gameControlDown(control: i32) => is_down(game, control);
    gameControlToKeyNum(control: i32) => (key_of_control(control), 0);
    // The second player of a split screen has no keys.
    gameControl2Down(_control: i32) => false;
    gameControl2ToKeyNum(_control: i32) => (0, 0);
    keyNameToNum(name: String) => key_number(&name);
    keyNumToName(number: i32) => key_name(number);
    keyNumPrintable(number: i32) => (32..127).contains(&number);
};

fn hold(game: &mut Game, number: i32, is_held: bool) {
    let keys = &mut game.scripts.keys;
    _ = if is_held { keys.insert(number) } else { keys.remove(&number) };
}

/// Whether the game has Lua, and that has a number for this key.
pub fn hears_key(game: &Game, name: &str) -> bool {
    game.has_hooks() && key_number(name) != 0
}

/// The names of the keys that scripts take to be held.
pub fn held_keys(game: &Game) -> Vec<String> {
    game.scripts.keys.iter().copied().map(key_name).collect()
}

/// Calls `KeyDown` or `KeyUp`, and says whether a hook has swallowed the key.
pub fn key(game: &mut Game, name: &str, is_down: bool, is_repeat: bool) -> bool {
    let (number, hook) = (key_number(name), if is_down { Hook::KeyDown } else { Hook::KeyUp });
    if number == 0 {
        return false;
    }
    hold(game, number, is_down);
    fire(game, hook, None, KeyEvent { number, is_repeat }).any
}

struct KeyEvent {
    number: i32,
    is_repeat: bool,
}

impl IntoScript for KeyEvent {
    fn into_script(self, game: &mut Game) -> Value {
        let name = key_name(self.number).into_script(game);
        let fields =
            [("name", name), ("num", self.number.into()), ("repeated", self.is_repeat.into())];
        Record(fields).into_script(game)
    }
}

/// Lets `PlayerCmd` hooks change the local player's input before it is used.
pub fn edit_input(game: &mut Game, input: Input) -> Input {
    let Some(player) = game.players.first_mut().filter(|it| it.is_in_game) else { return input };
    let latched = std::mem::replace(&mut player.input, input);
    calls::locally(game, |game| fire(game, Hook::PlayerCmd, None, (LOCAL, Command(LOCAL))));
    std::mem::replace(&mut game[LOCAL].input, latched)
}
