//! Keys, the mouse and the pad, and the hooks that run while the local player's input is made.

mod keys;

use self::keys::{FIRST_MOUSE_BUTTON, KEY_COUNT, WHEEL_UP, key_name, key_number, shifted};
use super::player::Command;
use super::players::LOCAL;
use super::prelude::*;
use crate::content::hooks::Hook;
use crate::script::calls;
use crate::script::hooks::fire;
use crate::state::{Buttons, CONTROL_COUNT, Input, Motion};

/// SRB2's usual keys for each control, in the order of their `GC_` numbers from 1.
const USUAL_KEYS: &str = "w|s|a|d|left arrow|right arrow|wheel 1 up+hatright|wheel 1 down+hatleft|\
    1|2|3|4|5|6|7|8|9|0|rctrl+mouse1|ralt+mouse2|'+hatup|lshift+joy3|v+joy5|r|up arrow|down arrow|\
    lctrl+joy6||t|y|tab+hatdown|space+joy1|`|p|joy8|f8+joy7|f9|f12+joy10||z+joy2|x+joy4|c+joy9";

/// The `GC_` number of each control that is a button in a tic's input.
const BUTTON_CONTROLS: [(usize, Buttons); 10] = [
    (7, Buttons::NEXT_WEAPON),
    (8, Buttons::PREVIOUS_WEAPON),
    (19, Buttons::ATTACK),
    (20, Buttons::FIRE_NORMAL),
    (21, Buttons::TOSS_FLAG),
    (22, Buttons::SPIN),
    (32, Buttons::JUMP),
    (40, Buttons::CUSTOM1),
    (41, Buttons::CUSTOM2),
    (42, Buttons::CUSTOM3),
];

/// A control's number.
struct Control(usize);

impl FromScript for Control {
    fn lua_type() -> String {
        "integer".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        within(game, value, CONTROL_COUNT).map(Self)
    }
}

/// Without a keyboard, as under `run`, a control is down if this tic's input says so.
fn is_down(game: &Game, Control(control): Control) -> bool {
    let devices = &game.scripts.devices;
    let Input { forward, side, buttons, .. } = devices.input;
    let steering = [(1, forward > 0), (2, forward < 0), (3, side < 0), (4, side > 0)];
    let pressed = BUTTON_CONTROLS.map(|(control, button)| (control, buttons.contains(button)));
    steering.iter().chain(&pressed).any(|&it| it == (control, true))
        || devices.controls[control].iter().any(|&key| devices.keys.contains(&key.into()))
}

fn motion(game: &mut Game) -> Motion {
    game.scratch.has_read_motion = true;
    game.scripts.devices.motion
}

parts! {
    /// The first player's mouse is 0. The second's never moves.
    Mouse(u8) => Mouse;
}

pub(super) static MOUSE: Class = Class {
    name: "mouse_t",
    unknown_fields: UnknownFields::AreErrors,
    fields: fields! { |game, second: u8|
        "#" => second + 1;
        "dx rdx" => if second == 0 { motion(game).mouse[0] } else { 0 };
        "dy mlookdy" => if second == 0 { motion(game).mouse[1] } else { 0 };
        "rdy" => if second == 0 { motion(game).mouse[1].wrapping_neg() } else { 0 };
        "buttons" => {
            let keys = (FIRST_MOUSE_BUTTON..).take(8).chain([WHEEL_UP, WHEEL_UP + 1]);
            let held = keys.map(|key| second == 0 && game.scripts.devices.keys.contains(&key));
            (0..).zip(held).map(|(bit, is_held)| i32::from(is_held) << bit).sum::<i32>()
        };
    },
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
            game.scripts.devices.keys.contains(&number)
        }, |is_held: bool| {
            let number = within(game, index, KEY_COUNT)? as i32;
            hold(game, number, is_held);
        };
    },
    ..Class::LASTING
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Always;
    gameControlDown(control: Control) => i32::from(is_down(game, control));
    gameControlToKeyNum(control: Control) => <(u16, u16)>::from(game.scripts.devices.controls[control.0]);
    joyAxis(axis: usize) => motion(game).sticks.get(axis.wrapping_sub(1)).copied().unwrap_or(0);
    // The second player of a split screen has no devices.
    gameControl2Down(_control: Control) => 0;
    gameControl2ToKeyNum(_control: Control) => (0, 0);
    joy2Axis(_axis: usize) => 0;
    keyNameToNum(name: String) => key_number(&name);
    keyNumToName(number: i32) => key_name(number);
    keyNumPrintable(number: i32) => (32..128).contains(&number);
    shiftKeyNum(number: i32) => if (32..128).contains(&number) { shifted(number as u8).into() } else { number };
    getMouseGrab() => !game.scripts.devices.frees_mouse;
    setMouseGrab(grabs: Boolean) => game.scripts.devices.frees_mouse = !grabs.0;
    getCursorPosition() => <(i32, i32)>::from(motion(game).pointer);
};

/// The field of `input` by which a script keeps the keys from the game.
const IGNORES_INPUT: &str = "ignoregameinputs";

pub(super) fn install(game: &mut Game) {
    for (control, keys) in (1..).zip(USUAL_KEYS.split('|')) {
        bind_control(game, control, &Vec::from_iter(keys.split('+').map(String::from)));
    }
    let [first, second] = [0, 1].map(|number| Mouse(number).into_script(game));
    let keys = handle(game, ClassId::HeldKeys, Key::default()).into();
    let fields = [
        ("mouse", first),
        ("mouse2", second),
        ("gamekeydown", keys),
        (IGNORES_INPUT, false.into()),
    ];
    let lua = &mut game.scripts.lua;
    let table = lua.heap.inner_table(lua.globals, "input");
    fields.into_iter().for_each(|(name, value)| lua.heap.set_field(table, name, value));
}

/// Tells scripts which keys work a control, by its `GC_` number and SRB2's names. They see two.
pub fn bind_control(game: &mut Game, control: usize, keys: &[String]) {
    if let Some(bound) = game.scripts.devices.controls.get_mut(control) {
        *bound = [0, 1].map(|place| keys.get(place).map_or(0, |name| key_number(name) as u16));
    }
}

/// Whether any script has looked at the mouse or a stick, and so should be told of them.
pub fn reads_motion(game: &Game) -> bool {
    game.scratch.has_read_motion
}

/// What scripts see of the mouse and the sticks.
pub fn seen_motion(game: &Game) -> Motion {
    game.scripts.devices.motion
}

/// Sets that, until it is set again.
pub fn set_motion(game: &mut Game, motion: Motion) {
    game.scripts.devices.motion = motion;
}

/// Whether a script has asked for the pointer to be shown and to move freely.
pub fn frees_mouse(game: &Game) -> bool {
    game.scripts.devices.frees_mouse
}

fn hold(game: &mut Game, number: i32, is_held: bool) {
    let keys = &mut game.scripts.devices.keys;
    _ = if is_held { keys.insert(number) } else { keys.remove(&number) };
}

/// Whether the game has Lua, and that has a number for this key.
pub fn hears_key(game: &Game, name: &str) -> bool {
    game.has_hooks() && key_number(name) != 0
}

/// The names of the keys that scripts take to be held.
pub fn held_keys(game: &Game) -> Vec<String> {
    game.scripts.devices.keys.iter().copied().map(key_name).collect()
}

/// Calls `KeyDown` or `KeyUp`, and says whether a hook has swallowed the key.
pub fn key(game: &mut Game, name: &str, is_down: bool, is_repeat: bool) -> bool {
    let (number, hook) = (key_number(name), if is_down { Hook::KeyDown } else { Hook::KeyUp });
    if number == 0 {
        return false;
    }
    hold(game, number, is_down);
    fire(game, hook, None, KeyEvent(number as u32 * 2 + u32::from(is_repeat))).any
}

parts! {
    /// A key's number, doubled, and 1 more if the key is repeating.
    KeyEvent(u32) => KeyEvent;
}

pub(super) static KEY_EVENT: Class = Class {
    name: "keyevent_t",
    unknown_fields: UnknownFields::AreErrors,
    fields: fields! { |game, event: u32|
        "name" => key_name(event as i32 / 2);
        "num" => event / 2;
        "repeated" => event % 2 == 1;
    },
    ..Class::LASTING
};

fn ignores_input(game: &Game) -> bool {
    let lua = &game.scripts.lua;
    let field = |table: TableId, name| Some(lua.heap[table].get(lua.heap.existing_string(name)?));
    let table = field(lua.globals, "input").and_then(Value::as_table);
    table.and_then(|table| field(table, IGNORES_INPUT)).is_some_and(Value::is_true)
}

/// Lets `PlayerCmd` hooks change the local player's input before it is used.
pub fn edit_input(game: &mut Game, input: Input) -> Input {
    let is_ignored = ignores_input(game);
    let Some(player) = game.players.first_mut().filter(|it| it.is_in_game) else { return input };
    if is_ignored {
        return Input {
            pitch: player.input.pitch,
            ..Input::facing(player.turned_to.unwrap_or(player.input.angle))
        };
    }
    let latched = std::mem::replace(&mut player.input, input);
    calls::locally(game, |game| fire(game, Hook::PlayerCmd, None, (LOCAL, Command(LOCAL))));
    std::mem::replace(&mut game[LOCAL].input, latched)
}

/// The same for a player who may have no input. It then has none unless a hook gives it some.
pub fn edit_any_input(game: &mut Game, input: Option<Input>) -> Option<Input> {
    let Some(player) = game.players().first().filter(|_| game.scripts.hooks.has(Hook::PlayerCmd))
    else {
        return input;
    };
    let idle = Input::facing(player.camera.heading);
    Some(edit_input(game, input.unwrap_or(idle)))
        .filter(|&edited| input.is_some() || edited != idle)
}
