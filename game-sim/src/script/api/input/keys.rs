//! SRB2's names and numbers for keys and buttons.

use std::sync::LazyLock;

/// How many there are.
pub(super) const KEY_COUNT: usize = 484;
pub(super) const FIRST_MOUSE_BUTTON: i32 = 256;
pub(super) const WHEEL_UP: i32 = 480;

/// Runs of the keys that type no letter, each from a number. A number's first name is its usual one.
const KEYBOARD: [(i32, &str); 19] = [
    (8, "backspace,tab"),
    (13, "enter"),
    (27, "escape"),
    (32, "space"),
    (96, "TILDE"),
    (157, "lctrl,rctrl"),
    (182, "lshift,rshift,lalt,ralt,caps lock,f1,f2,f3,f4,f5,f6,f7,f8,f9,f10,numlock,scrolllock"),
    (199, "keypad 7,keypad 8,keypad 9,keypad -,keypad 4,keypad 5,keypad 6,keypad +"),
    (207, "keypad 1,keypad 2,keypad 3,keypad 0,keypad ."),
    (215, "f11,f12"),
    (219, "leftwin,rightwin,menu"),
    (228, "keypad /,home,up arrow,pgup"),
    (233, "left arrow"),
    (235, "right arrow"),
    (237, "end,down arrow,pgdn,ins,del"),
    (255, "pause/break"),
    (157, "ctrl"),
    (182, "shift"),
    (184, "alt"),
];

static NAMES: LazyLock<Vec<(i32, String)>> = LazyLock::new(|| {
    let runs = KEYBOARD
        .iter()
        .flat_map(|&(first, names)| (first..).zip(names.split(',').map(String::from)));
    let devices = ["", "dbl", "sec_", "dblsec_"].into_iter().flat_map(buttons);
    let wheels = ["1 up", "1 down", "2 up", "2 down"].map(|way| format!("wheel {way}"));
    runs.chain((FIRST_MOUSE_BUTTON..).zip(devices.chain(wheels))).collect()
});

/// The buttons of a mouse, a pad and its hats. A prefix marks double clicks, or the second player's.
fn buttons(prefix: &'static str) -> impl Iterator<Item = String> {
    let first_two = if prefix.ends_with("sec_") { [2, 1] } else { [1, 2] };
    let mouse = first_two.into_iter().chain(3..=8).map(|number| format!("mouse{number}"));
    let pad = (1..=32).map(|number| format!("joy{number}"));
    let hats = ["", "2", "3", "4"]
        .map(|hat| ["up", "down", "left", "right"].map(|way| format!("hat{way}{hat}")));
    mouse.chain(pad).chain(hats.into_iter().flatten()).map(move |name| format!("{prefix}{name}"))
}

fn is_named_by_letter(byte: u8) -> bool {
    (b'!'..=b'z').contains(&byte)
}

/// It is 0 for a name that no key has.
#[doc(alias = "G_KeyNameToNum")]
pub(super) fn key_number(name: &str) -> i32 {
    match (name.as_bytes(), name.strip_prefix("KEY").and_then(|digits| digits.parse().ok())) {
        (&[letter], _) if is_named_by_letter(letter) => letter.into(),
        (_, Some(number @ ..KEY_COUNT)) => number as i32,
        _ => NAMES.iter().find(|key| key.1.eq_ignore_ascii_case(name)).map_or(0, |key| key.0),
    }
}

#[doc(alias = "G_KeyNumToName")]
pub(super) fn key_name(number: i32) -> String {
    let named = NAMES.iter().find(|key| key.0 == number).map(|key| key.1.clone());
    let letter = u8::try_from(number).ok().filter(|&byte| is_named_by_letter(byte));
    named
        .or(letter.map(|letter| char::from(letter).into()))
        .unwrap_or_else(|| format!("KEY{number}"))
}

/// What a key types with Shift, on a US keyboard.
pub(super) fn shifted(key: u8) -> u8 {
    const PLAIN: &[u8] = b"1234567890-=[]\\;',./`";
    const SHIFTED: &[u8] = b"!@#$%^&*()_+{}|:\"<>?~";
    PLAIN
        .iter()
        .position(|&plain| plain == key)
        .map_or(key.to_ascii_uppercase(), |place| SHIFTED[place])
}
