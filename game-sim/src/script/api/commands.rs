//! Console commands, which scripts and a level's executors queue, and which run between tics.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use mlua::{Function, MultiValue};

use super::console;
use super::players::LOCAL;
use super::prelude::*;
use crate::Game;
use crate::script::runtime::{Callback, Runtime, root_cause};
use crate::script::{Message, Scripts};

/// The most commands that can be waiting.
const MOST_QUEUED: usize = 4096;

/// The most arguments that a command is given.
const MOST_WORDS: usize = 80;

#[derive(Default)]
pub(in crate::script) struct Commands {
    added: BTreeMap<String, Rc<Callback>>,
    /// The words of each command that is waiting.
    queued: VecDeque<Vec<String>>,
    /// Tics before the next one runs.
    wait: u32,
    /// What has come since the last tic.
    local: Vec<LocalInput>,
}

/// What a `PlayerCmd` or HUD hook has done to the game. Those hooks depend on the machine, so a
/// replay has to store it as it does the player's input.
#[derive(Clone, Debug, PartialEq, Eq)]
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

type BuiltIn = fn(&mut Context, &[String]) -> Option<()>;

/// Each gives nothing if it does not understand its arguments.
const BUILT_IN: [(&str, BuiltIn); 5] = [
    ("echo", echo),
    ("cecho", echo),
    ("wait", |cx, words| {
        cx.runtime.commands.borrow_mut().wait = words.first().map_or(Ok(1), |n| n.parse()).ok()?;
        Some(())
    }),
    ("tunes", |cx, words| {
        let own = cx.level().header.music(&cx.level().name);
        let name = match words.first()?.to_ascii_lowercase().as_str() {
            "-default" => &own,
            "-none" => "",
            _ => &words[0],
        };
        cx.change_music(name, true, false);
        Some(())
    }),
    ("gravity", |cx, words| {
        cx.world.gravity = Fixed::from_f64(words.first()?.parse().ok()?);
        Some(())
    }),
];

fn echo(cx: &mut Context, words: &[String]) -> Option<()> {
    cx.runtime.tell(Message::Console(&words.join(" ")));
    Some(())
}

pub(super) const DECLARING: &[Binding] = functions! { |cx| Loads;
    COM_AddCommand(name: String, callback: Function, _flags: Value) => {
        let callback = cx.runtime.keep(&callback, &format!("command {name}"))?;
        cx.runtime.commands.borrow_mut().added.insert(name.to_ascii_lowercase(), callback);
    };
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |cx| Always;
    COM_BufInsertText(_player: Value, text: String) => send(cx.runtime, text)?;
    COM_BufAddText(_player: Value, text: String) => send(cx.runtime, text)?;
};

impl Scripts {
    /// The names of the console commands that scripts have added, in lower case.
    pub fn commands(&self) -> Vec<String> {
        self.0.commands.borrow().added.keys().cloned().collect()
    }

    /// What `PlayerCmd` and HUD hooks have done since the last tic.
    pub fn local_input(&self) -> Vec<LocalInput> {
        self.0.commands.borrow().local.clone()
    }

    /// Does what a recording's hooks did before the next tic. The commands of this game's own
    /// hooks are dropped.
    pub fn play_local_input(&self, game: &mut Game, recorded: Vec<LocalInput>) {
        let cx = &mut Context { game, runtime: &self.0 };
        for input in &recorded {
            if let LocalInput::Variable { name, value, is_announced } = input
                && let Some(id) = console::find(cx, name)
                && let Err(error) = self.0.watching(|| console::set(cx, id, value, *is_announced))
            {
                self.0.warn_once(root_cause(&error));
            }
        }
        self.0.commands.borrow_mut().local = recorded;
    }

    /// Runs a line that the player has typed.
    pub fn run_command(&self, game: &mut Game, line: &str) -> std::result::Result<(), String> {
        let cx = &mut Context { game, runtime: &self.0 };
        for (name, arguments) in split(line).iter().filter_map(|words| words.split_first()) {
            run(cx, &name.to_ascii_lowercase(), arguments).map_err(|error| root_cause(&error))?;
        }
        Ok(())
    }
}

fn send(runtime: &Runtime, text: String) -> Result<()> {
    match runtime.is_watching.get() {
        true => note_local(runtime, LocalInput::Command(text)),
        false => queue(runtime, &text),
    }
}

pub(super) fn note_local(runtime: &Runtime, input: LocalInput) -> Result<()> {
    let local = &mut runtime.commands.borrow_mut().local;
    check_room(local.len()).map(|()| local.push(input))
}

fn check_room(waiting: usize) -> Result<()> {
    match waiting {
        ..MOST_QUEUED => Ok(()),
        _ => fail(format!("more than {MOST_QUEUED} console commands are waiting")),
    }
}

pub(in crate::script) fn queue(runtime: &Runtime, text: &str) -> Result<()> {
    let queued = &mut runtime.commands.borrow_mut().queued;
    for words in text.lines().flat_map(split).filter(|words| !words.is_empty()) {
        check_room(queued.len())?;
        queued.push_back(words);
    }
    Ok(())
}

/// Runs the commands that are due. Those that they queue wait for the next tic.
pub(in crate::script) fn run_queued(cx: &mut Context) {
    let commands = &cx.runtime.commands;
    let local = std::mem::take(&mut commands.borrow_mut().local);
    for input in local {
        if let LocalInput::Command(text) = input {
            cx.queue_commands(&text);
        }
    }
    let (wait, count) = (commands.borrow().wait, commands.borrow().queued.len());
    commands.borrow_mut().wait = wait.saturating_sub(1);
    for _ in (0..count).take_while(|_| commands.borrow().wait == 0) {
        let words = commands.borrow_mut().queued.pop_front().unwrap_or_default();
        if let [name, arguments @ ..] = &words[..]
            && let Err(error) = run(cx, &name.to_ascii_lowercase(), arguments)
        {
            cx.runtime.warn_once(root_cause(&error));
        }
    }
}

fn run(cx: &mut Context, name: &str, words: &[String]) -> Result<()> {
    let added = cx.runtime.commands.borrow().added.get(name).cloned();
    if let Some(command) = added {
        let words = words.iter().take(MOST_WORDS).map(|word| word.as_str().into_script(cx));
        let arguments: MultiValue =
            [LOCAL.into_script(cx)].into_iter().chain(words).collect::<Result<_>>()?;
        cx.runtime.call(cx.game, &command, arguments);
        return Ok(());
    }
    if let Some(variable) = console::find(cx, name) {
        return console::set_or_show(cx, variable, words.first());
    }
    match BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, run)| run(cx, words)) {
        Some(Some(())) => Ok(()),
        Some(None) => {
            fail(format!("the console cannot make sense of '{name} {}'", words.join(" ")))
        }
        None => fail(format!("the console command '{name}' is not supported")),
    }
}

/// The words of each command on a line. Quotes keep blanks, `;` and `//` inside a word.
fn split(line: &str) -> Vec<Vec<String>> {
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
