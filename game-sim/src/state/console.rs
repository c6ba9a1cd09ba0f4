//! The console's variables, and the commands that wait for the next tic.

use std::collections::{BTreeMap, VecDeque};
use std::hash::Hash;
use std::rc::Rc;

use bitflags::bitflags;
use engine_core::math::{Angle, Fixed};
use engine_core::tick::TICS_PER_SECOND;

use super::variable::Variable;
use crate::definitions::CallbackId;

#[derive(Clone, Default, Hash)]
pub(crate) struct Console {
    pub variables: Rc<Vec<Variable>>,
    /// The commands that scripts have added, in lower case.
    pub commands: Rc<BTreeMap<String, CallbackId>>,
    /// The words of each command that is waiting.
    pub queued: VecDeque<Vec<String>>,
    /// Tics before the next one runs.
    pub wait: u32,
    /// What has come since the last tic.
    pub local: Vec<LocalInput>,
    pub camera: CameraTuning,
    pub centre_text: CentreText,
    pub has_friendly_fire: bool,
    pub has_emblem_radar: bool,
    pub throws_rings: bool,
    /// Whether `devmode` is on, which some cheats need.
    pub is_developing: bool,
}

/// What the variables say about the chase camera.
#[derive(Clone, Hash)]
pub(crate) struct CameraTuning {
    /// Each has the usual value, and then that of the automatic style.
    pub distance: [Fixed; 2],
    pub height: [Fixed; 2],
    /// The share of the way to its goal that it moves each tic.
    pub speed: Fixed,
    pub is_still: bool,
    pub rotation: Angle,
    /// How far a button swings it round its player in a tic, in degrees.
    pub swing: Fixed,
    /// The most that it leans, as a share of its distance.
    pub lean: Fixed,
    /// Whether it rises with its own ground, and whether it sinks as its player looks up.
    pub follows_ground: bool,
    pub orbits: bool,
    pub turn_rates: TurnRates,
    pub lock: LockTuning,
}

/// What the button that centres the view does with automatic control.
#[derive(Clone, Copy, Hash)]
pub(crate) struct LockTuning {
    pub button: CentreButton,
    pub targets: LockTargets,
    pub strafing_turns: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum CentreButton {
    Hold,
    Toggle,
    /// A toggle while there is a target, and otherwise to be held.
    StickyHold,
}

bitflags! {
    /// What the camera locks on to.
    #[derive(Clone, Copy, Hash)]
    pub(crate) struct LockTargets: i32 {
        const BOSSES = 1;
        const ENEMIES = 2;
        /// Monitors, and what can be pushed.
        const INTERESTS = 4;
    }
}

/// How fast an automatic camera comes round.
#[derive(Clone, Copy, Hash)]
pub(crate) struct TurnRates {
    /// The share of the way to the player's facing that it turns in a tic.
    pub running: Fixed,
    pub gliding: Fixed,
    pub charging: Fixed,
    /// The turn for each unit of sideways input and each half unit of sideways speed.
    pub sidestep: Fixed,
}

impl Default for CameraTuning {
    fn default() -> Self {
        Self {
            distance: [192, 256].map(Fixed::from_int),
            height: [40, 60].map(Fixed::from_int),
            speed: Fixed::ratio(3, 10),
            is_still: false,
            rotation: Angle::ZERO,
            swing: Fixed::from_int(10),
            lean: Fixed::ratio(3, 8),
            follows_ground: true,
            orbits: false,
            turn_rates: TurnRates {
                running: Fixed::ratio(1, 32),
                gliding: Fixed::ratio(1, 32),
                charging: Fixed::ratio(1, 16),
                sidestep: Fixed::ratio(3, 8),
            },
            lock: LockTuning {
                button: CentreButton::Hold,
                targets: LockTargets::all(),
                strafing_turns: false,
            },
        }
    }
}

/// What `cecho` has put in the middle of the screen.
#[derive(Clone, Hash)]
pub(crate) struct CentreText {
    /// A backslash starts a new line.
    pub text: String,
    pub tics_left: u32,
    /// For how many tics the next one will show.
    pub duration: u32,
    /// Its `V_` flags.
    pub flags: i32,
}

impl Default for CentreText {
    fn default() -> Self {
        Self { text: String::new(), tics_left: 0, duration: 5 * TICS_PER_SECOND, flags: 0 }
    }
}

impl Console {
    /// A variable's place in the list.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.variables.iter().position(|variable| variable.name.eq_ignore_ascii_case(name))
    }

    /// A variable's number. There are none until the scripts have been loaded.
    pub fn value(&self, name: &str) -> Option<i32> {
        self.find(name).map(|place| self.variables[place].value)
    }

    pub fn queue(&mut self, text: &str) -> Result<(), String> {
        for words in text.lines().flat_map(split_commands).filter(|words| !words.is_empty()) {
            check_room(self.queued.len(), words.iter().map(|word| word.len() + 1).sum())?;
            self.queued.push_back(words);
        }
        Ok(())
    }

    pub fn note_local(&mut self, input: LocalInput) -> Result<(), String> {
        let (LocalInput::Command(text) | LocalInput::Variable { value: text, .. }) = &input;
        check_room(self.local.len(), text.len()).map(|()| self.local.push(input))
    }
}

/// The most commands that can be waiting.
const MAX_QUEUED: usize = 4096;
const LONGEST_COMMAND: usize = 2048;

/// What a `PlayerCmd` or HUD hook has done to the game. Those hooks depend on the machine, so a
/// replay has to store it as it does the player's input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LocalInput {
    /// Console text, which runs in the next tic.
    Command(String),
    /// A variable has been set.
    Variable {
        /// The variable's name.
        name: String,
        /// The variable's new value.
        value: String,
        /// Whether its callback was called.
        is_announced: bool,
    },
}

/// The words of each command on a line. Quotes keep blanks, `;` and `//` inside a word.
pub(crate) fn split_commands(line: &str) -> Vec<Vec<String>> {
    let (mut commands, mut words) = (Vec::new(), Vec::new());
    for (place, part) in line.split('"').enumerate() {
        if place % 2 == 1 {
            words.push(part.to_owned());
            continue;
        }
        let code = part.split_once("//").map(|(code, _comment)| code);
        for (place, piece) in code.unwrap_or(part).split(';').enumerate() {
            if place > 0 {
                commands.push(std::mem::take(&mut words));
            }
            words.extend(piece.split_whitespace().map(str::to_owned));
        }
        if code.is_some() {
            break;
        }
    }
    commands.push(words);
    commands
}

fn check_room(waiting: usize, length: usize) -> Result<(), String> {
    match (waiting, length) {
        (MAX_QUEUED.., _) => Err(format!("more than {MAX_QUEUED} console commands are waiting")),
        (_, ..=LONGEST_COMMAND) => Ok(()),
        _ => Err(format!("a console command has at most {LONGEST_COMMAND} bytes")),
    }
}
