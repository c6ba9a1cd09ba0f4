//! Keys, and the hooks that run while the local player's input is made.

use std::collections::BTreeSet;

use super::player::Command;
use super::players::LOCAL;
use super::prelude::*;
use crate::script::hook_names::Hook;
use crate::script::runtime::Runtime;
use crate::{Buttons, Game, Input};

/// The keys that are held, by number.
#[derive(Default)]
pub(in crate::script) struct Keys(BTreeSet<i32>);

impl Keys {
    fn set(&mut self, number: i32, is_held: bool) {
        _ = if is_held { self.0.insert(number) } else { self.0.remove(&number) };
    }
}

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

fn key_of(control: i32) -> i32 {
    CONTROLS.iter().find(|&&(known, _)| known == control).map_or(0, |(_, name)| key_number(name))
}

/// Without a keyboard, as in a replay, a control is down if this tic's input says so.
fn is_down(cx: &Context, control: i32) -> bool {
    let input = cx.players().first().map(|player| player.input).unwrap_or_default();
    let by_input = [
        (1, input.forward > 0),
        (2, input.forward < 0),
        (3, input.side < 0),
        (4, input.side > 0),
        (22, input.holds(Buttons::SPIN)),
        (32, input.holds(Buttons::JUMP)),
    ];
    by_input.contains(&(control, true)) || cx.runtime.keys.borrow().0.contains(&key_of(control))
}

/// The app keeps the mouse for looking about, so scripts see it at rest.
pub(super) static MOUSE: Class = Class {
    name: "mouse",
    inert: "dx dy mlookdy rdx rdy buttons",
    is_global: true,
    ..Class::LASTING
};

pub(super) static HELD_KEYS: Class = Class {
    name: "gamekeydown",
    access: Access::Always,
    is_global: true,
    fields: fields! { |cx, _unused: u8, index|
        "#" => KEY_COUNT;
        "[]" => {
            let number = within(cx, index, KEY_COUNT)? as i32;
            cx.runtime.keys.borrow().0.contains(&number)
        }, |is_held: bool| {
            let number = within(cx, index, KEY_COUNT)? as i32;
            cx.runtime.keys.borrow_mut().set(number, is_held);
        };
    },
    ..Class::LASTING
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |cx| Always;
    gameControlDown(control: i32) => is_down(cx, control);
    gameControlToKeyNum(control: i32) => (key_of(control), 0);
    // The second player of a split screen has no keys.
    gameControl2Down(_control: i32) => false;
    gameControl2ToKeyNum(_control: i32) => (0, 0);
    keyNameToNum(name: String) => key_number(&name);
    keyNumToName(number: i32) => key_name(number);
    keyNumPrintable(number: i32) => (32..127).contains(&number);
};

pub(in crate::script) fn key(
    runtime: &Runtime,
    game: &mut Game,
    name: &str,
    is_down: bool,
    is_repeat: bool,
) -> bool {
    let (number, hook) = (key_number(name), if is_down { Hook::KeyDown } else { Hook::KeyUp });
    if number == 0 {
        return false;
    }
    runtime.keys.borrow_mut().set(number, is_down);
    runtime.fire(game, hook, None, KeyEvent { number, is_repeat }).any
}

struct KeyEvent {
    number: i32,
    is_repeat: bool,
}

impl IntoScript for KeyEvent {
    fn into_script(self, cx: &Context) -> Result<Value> {
        let event = cx.lua().create_table_from([("name", key_name(self.number))])?;
        event.raw_set("num", self.number)?;
        event.raw_set("repeated", self.is_repeat)?;
        Ok(Value::Table(event))
    }
}

pub(in crate::script) fn edit(runtime: &Runtime, game: &mut Game, input: Input) -> Input {
    let Some(player) = game.players.first_mut() else { return input };
    let latched = std::mem::replace(&mut player.input, input);
    runtime.watching(|| runtime.fire(game, Hook::PlayerCmd, None, (LOCAL, Command(LOCAL))));
    std::mem::replace(&mut game[LOCAL].input, latched)
}
