//! Console commands, which scripts and a level's executors queue, and which run between tics.

use std::rc::Rc;

use super::console;
use super::players::LOCAL;
use super::prelude::*;
use crate::audio;
use crate::game::Message;
use crate::script::calls;
use crate::state::{LocalInput, split_commands};

/// The most arguments that a command is given.
const MOST_WORDS: usize = 80;

type BuiltIn = fn(&mut Game, &[String]) -> Option<()>;

/// Each gives nothing if it does not understand its arguments.
const BUILT_IN: [(&str, BuiltIn); 5] = [
    ("echo", echo),
    ("cecho", echo),
    ("wait", |game, words| {
        game.scripts.console.wait = words.first().map_or(Ok(1), |n| n.parse()).ok()?;
        Some(())
    }),
    ("tunes", |game, words| {
        if let Some(text) = audio::tunes(game, words) {
            game.log.tell(Message::Console(&text));
        }
        Some(())
    }),
    ("gravity", |game, words| {
        game.world.gravity = Fixed::from_f64(words.first()?.parse().ok()?);
        Some(())
    }),
];

fn echo(game: &mut Game, words: &[String]) -> Option<()> {
    game.log.tell(Message::Console(&words.join(" ")));
    Some(())
}

pub(super) const DECLARING: &[Binding] = functions! { |game| Loads;
    COM_AddCommand(name: String, callback: Function, _flags: Value) => {
        let callback = calls::keep(game, callback.0, &format!("command {name}"));
        Rc::make_mut(&mut game.scripts.console.commands).insert(name.to_ascii_lowercase(), callback);
    };
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Always;
    COM_BufInsertText(_player: Value, text: String) => send(game, text)?;
    COM_BufAddText(_player: Value, text: String) => send(game, text)?;
};

/// The names of the console commands that scripts have added, in lower case.
pub fn commands(game: &Game) -> Vec<String> {
    game.scripts.console.commands.keys().cloned().collect()
}

/// Takes what `PlayerCmd` and HUD hooks have done, in order to store it. Their commands then run
/// only if they are given to [`play_local_input`]. Their variables are set already.
pub fn take_local_input(game: &mut Game) -> Vec<LocalInput> {
    std::mem::take(&mut game.scripts.console.local)
}

/// Does what such a hook has done.
pub fn play_local_input(game: &mut Game, input: &LocalInput) {
    match input {
        LocalInput::Command(text) => game.queue_commands(text),
        LocalInput::Variable { name, value, is_announced } => {
            let Some(id) = console::find(game, name) else { return };
            let outcome = calls::locally(game, |game| console::set(game, id, value, *is_announced));
            outcome.unwrap_or_else(|error| game.warn(game.scripts.lua.report(&error)));
            // Whatever that has set off was stored too.
            game.scripts.console.local.clear();
        }
    }
}

/// Runs a line that the player has typed.
pub fn run_command(game: &mut Game, line: &str) -> std::result::Result<(), String> {
    split_commands(line).iter().try_for_each(|words| run_words(game, words))
}

fn send(game: &mut Game, text: String) -> Result<()> {
    match game.scratch.calls.are_local {
        true => game.scripts.console.note_local(LocalInput::Command(text)),
        false => game.scripts.console.queue(&text),
    }
    .or_else(fail)
}

/// Runs the commands that are due. Those that they queue wait for the next tic.
pub(in crate::script) fn run_queued(game: &mut Game) {
    for input in std::mem::take(&mut game.scripts.console.local) {
        if let LocalInput::Command(text) = input {
            game.queue_commands(&text);
        }
    }
    game.scripts.console.wait = game.scripts.console.wait.saturating_sub(1);
    for _ in 0..game.scripts.console.queued.len() {
        if game.scripts.console.wait > 0 {
            return;
        }
        let words = game.scripts.console.queued.pop_front().unwrap_or_default();
        run_words(game, &words).unwrap_or_else(|refusal| game.warn(refusal));
    }
}

fn run_words(game: &mut Game, words: &[String]) -> std::result::Result<(), String> {
    let [name, arguments @ ..] = words else { return Ok(()) };
    run(game, &name.to_ascii_lowercase(), arguments)
        .map_err(|error| game.scripts.lua.report(&error))
}

fn run(game: &mut Game, name: &str, words: &[String]) -> Result<()> {
    if let Some(&command) = game.scripts.console.commands.get(name) {
        let mut arguments = LOCAL.into_results(game);
        arguments.extend(words.iter().take(MOST_WORDS).map(|word| word.as_str().into_script(game)));
        calls::call(game, command, &arguments);
        return Ok(());
    }
    if let Some(variable) = console::find(game, name) {
        return console::set_or_show(game, variable, words.first());
    }
    match BUILT_IN.iter().find(|(known, _)| *known == name).map(|(_, run)| run(game, words)) {
        Some(Some(())) => Ok(()),
        Some(None) => {
            fail(format!("the console cannot make sense of '{name} {}'", words.join(" ")))
        }
        None => fail(format!("the console command '{name}' is not supported")),
    }
}
