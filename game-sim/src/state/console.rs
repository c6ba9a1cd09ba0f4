//! The console's variables, and the commands that wait for the next tic.

use std::collections::{BTreeMap, VecDeque};
use std::hash::Hash;
use std::rc::Rc;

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
}

impl Console {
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

#[derive(Clone, Default, Hash)]
pub(crate) struct Variable {
    pub name: String,
    pub default: String,
    pub text: String,
    pub value: i32,
    pub flags: i32,
    pub range: Option<(i32, i32)>,
    /// Values with names. Without a range, there are no others.
    pub words: Vec<(String, i32)>,
    pub callback: Option<CallbackId>,
    pub is_fixed: bool,
}

/// The most commands that can be waiting.
const MOST_QUEUED: usize = 4096;
const LONGEST_COMMAND: usize = 2048;

/// What a `PlayerCmd` or HUD hook has done to the game. Those hooks depend on the machine, so a
/// replay has to store it as it does the player's input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LocalInput {
    /// Console text, which runs in the next tic.
    Command(String),
    /// A variable has been set.
    Variable {
        /// Its name.
        name: String,
        /// Its new value.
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
        (MOST_QUEUED.., _) => Err(format!("more than {MOST_QUEUED} console commands are waiting")),
        (_, ..=LONGEST_COMMAND) => Ok(()),
        _ => Err(format!("a console command has at most {LONGEST_COMMAND} bytes")),
    }
}
