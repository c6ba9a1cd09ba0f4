//! Telling scripts of the player's keys, devices and settings, in SRB2's terms.

use game_sim::Game;
use game_sim::script::{self, Motion};
use glam::DVec2;

use super::controls::Controls;
use crate::replay::Command;
use crate::variables::{Action, Key, Settings};

/// Our names for keys that SRB2 calls something else, each before SRB2's.
const RENAMED: &str = "up=up arrow|down=down arrow|left=left arrow|right=right arrow|\
    capslock=caps lock|backquote=`|minus=-|equal==|bracketleft=[|bracketright=]|backslash=\\|\
    semicolon=;|quote='|comma=,|period=.|slash=/|insert=ins|delete=del|pageup=pgup|pagedown=pgdn|\
    pause=pause/break|numpadadd=keypad +|numpadsubtract=keypad -|numpadmultiply=*|\
    numpaddivide=keypad /|numpaddecimal=keypad .|numpadenter=enter|wheelup=wheel 1 up|\
    wheeldown=wheel 1 down|pad_a=joy1|pad_b=joy2|pad_x=joy3|pad_y=joy4|pad_l=joy5|pad_r=joy6|\
    pad_back=joy7|pad_start=joy8|pad_ls=joy9|pad_rs=joy10|pad_lt=joy11|pad_rt=joy12|pad_up=hatup|\
    pad_down=hatdown|pad_left=hatleft|pad_right=hatright";

/// The `GC_` number of each action that is one of SRB2's controls.
const CONTROLS: [(usize, Action); 21] = [
    (1, Action::Forward),
    (2, Action::Back),
    (3, Action::Left),
    (4, Action::Right),
    (5, Action::TurnLeft),
    (6, Action::TurnRight),
    (7, Action::NextWeapon),
    (8, Action::PreviousWeapon),
    (19, Action::Fire),
    (20, Action::FireNormal),
    (21, Action::TossFlag),
    (22, Action::Spin),
    (23, Action::Camera),
    (27, Action::CentreView),
    (31, Action::Map),
    (32, Action::Jump),
    (33, Action::Console),
    (36, Action::Screenshot),
    (40, Action::Custom1),
    (41, Action::Custom2),
    (42, Action::Custom3),
];

/// How far SRB2's sticks go.
const STICK_RANGE: f64 = 1023.0;

pub fn srb2_name(key: Key) -> String {
    let renamed =
        RENAMED.split('|').find_map(|pair| pair.strip_prefix(key.name())?.strip_prefix('='));
    renamed.unwrap_or(key.name()).replace("numpad", "keypad ")
}

/// What a game's scripts have been told so far.
#[derive(Default)]
pub struct ReportedInput {
    commands: Vec<Command>,
    /// Whether the view was in first person when the player and the scripts last agreed on it.
    pub is_first_person: bool,
}

impl ReportedInput {
    /// The commands that bring them up to date, before a tic.
    pub fn news(&mut self, game: &Game, controls: &Controls, settings: &Settings) -> Vec<Command> {
        let keys = |action| settings.bindings.keys(action).iter().copied().map(srb2_name).collect();
        let now = Vec::from_iter(
            (CONTROLS.into_iter().map(|(control, action)| Command::Bind(control, keys(action))))
                .chain([Command::Set("fov".to_owned(), settings.fov.to_string())]),
        );
        let before = std::mem::replace(&mut self.commands, now);
        let changed = self.commands.iter().filter(|command| !before.contains(command)).cloned();
        let motion = Some(motion(controls))
            .filter(|&it| script::reads_motion(game) && it != script::seen_motion(game));
        changed.chain(motion.map(|it| Command::Motion(it.mouse, it.pointer, it.sticks))).collect()
    }
}

fn motion(controls: &Controls) -> Motion {
    let flip = DVec2::new(1.0, -1.0);
    let [left, right] = controls.sticks.map(|stick| (stick * flip * STICK_RANGE).as_ivec2());
    let (mouse, pointer) =
        ((controls.mouse * flip).as_ivec2().into(), controls.pointer.as_ivec2().into());
    Motion { mouse, pointer, sticks: [right.x, left.y, right.y, left.x] }
}
