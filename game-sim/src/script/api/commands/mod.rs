//! Console commands, which scripts and a level's executors send and a player types.

mod cheats;
mod placing;
mod reports;
mod stock;

use std::rc::Rc;

use super::console::{self, VariableId};
use super::players::LOCAL;
use super::prelude::*;
use crate::game::{Message, Request};
use crate::script::calls;
use crate::state::{LocalInput, split_commands};

/// The most arguments that a command is given.
const MAX_WORDS: usize = 80;

/// A command of the engine's. It gives nothing if it does not understand its arguments.
type Command = (&'static str, fn(&mut Game, &[String]) -> Option<()>);

/// A script may do less than a player.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sender {
    Script,
    Player,
}

pub(super) const DECLARING: &[Binding] = functions! { |game| Loads;
    COM_AddCommand(name: String, callback: Function, flags: Value) => add(game, &name, callback, flags)?;
};

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Always;
    COM_BufInsertText(player: Recipient, text: String) => if player.0 { insert(game, text)? };
    COM_BufAddText(player: Recipient, text: String) => if player.0 { send(game, text)? };
};

/// Whether a command is for this machine: it names its player, or none that is in the game.
struct Recipient(bool);

impl FromScript for Recipient {
    fn lua_type() -> String {
        "player_t?".into()
    }

    fn from_script(value: Value, game: &Game) -> Result<Self> {
        Ok(Self(read::<PlayerId>(game, value).ok().is_none_or(|player| player == LOCAL)))
    }
}

fn add(game: &mut Game, name: &str, function: Function, flags: Value) -> Result<()> {
    const FOR_SECOND_PLAYER: i32 = 2;
    if console::find(game, name).is_some() {
        return fail(format!("there is already a variable called '{name}'"));
    }
    // With no split screen, such a command does nothing.
    let is_idle = flags.as_number().is_some_and(|flags| flags & FOR_SECOND_PLAYER != 0);
    let callback = calls::keep(
        game,
        if is_idle { Value::NIL } else { function.0 },
        &format!("command {name}"),
    );
    Rc::make_mut(&mut game.scripts.console.commands).insert(name.to_ascii_lowercase(), callback);
    Ok(())
}

/// The names of the engine's commands that a player can type.
pub fn built_in_commands() -> impl Iterator<Item = &'static str> {
    built_in().map(|command| command.0)
}

fn built_in() -> impl Iterator<Item = &'static Command> {
    [stock::COMMANDS, reports::COMMANDS, cheats::COMMANDS, placing::COMMANDS].into_iter().flatten()
}

fn tell(game: &Game, line: &str) -> Option<()> {
    game.log.tell(Message::Console(line));
    Some(())
}

/// Takes what scripts have asked of the program since the last call.
pub fn take_requests(game: &mut Game) -> Vec<Request> {
    std::mem::take(&mut game.scratch.requests)
}

pub(in crate::script) fn needs_netgame(command: &str) -> bool {
    stock::FOR_NETGAMES.split(' ').any(|known| known == command)
}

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
    split_commands(line).iter().try_for_each(|words| run_words(game, words, Sender::Player))
}

/// Queues commands for the next tic.
fn send(game: &mut Game, text: String) -> Result<()> {
    match game.scratch.calls.are_local {
        true => game.scripts.console.note_local(LocalInput::Command(text)),
        false => game.scripts.console.queue(&text),
    }
    .or_else(fail)
}

/// Runs commands at once, ahead of any that are waiting. Those after a `wait` join the queue.
fn insert(game: &mut Game, text: String) -> Result<()> {
    if game.scratch.calls.are_local {
        return send(game, text);
    }
    let console = &mut game.scripts.console;
    let (behind, wait) = (std::mem::take(&mut console.queued), std::mem::take(&mut console.wait));
    let outcome = console.queue(&text);
    run_due(game);
    let console = &mut game.scripts.console;
    console.queued.extend(behind);
    console.wait = console.wait.saturating_add(wait);
    outcome.or_else(fail)
}

/// Lets a tic pass, and runs the commands that are due.
pub(in crate::script) fn run_queued(game: &mut Game) {
    for input in std::mem::take(&mut game.scripts.console.local) {
        if let LocalInput::Command(text) = input {
            game.queue_commands(&text);
        }
    }
    let console = &mut game.scripts.console;
    console.wait = console.wait.saturating_sub(1);
    console.centre_text.tics_left = console.centre_text.tics_left.saturating_sub(1);
    run_due(game);
}

/// The commands that these queue wait for the next tic.
fn run_due(game: &mut Game) {
    for _ in 0..game.scripts.console.queued.len() {
        if game.scripts.console.wait > 0 {
            return;
        }
        let words = game.scripts.console.queued.pop_front().unwrap_or_default();
        run_words(game, &words, Sender::Script).unwrap_or_else(|refusal| game.warn(refusal));
    }
}

fn run_words(game: &mut Game, words: &[String], sender: Sender) -> std::result::Result<(), String> {
    let [name, arguments @ ..] = words else { return Ok(()) };
    run(game, &name.to_ascii_lowercase(), arguments, sender)
        .map_err(|error| game.scripts.lua.report(&error))
}

fn run(game: &mut Game, name: &str, words: &[String], sender: Sender) -> Result<()> {
    if let Some(&command) = game.scripts.console.commands.get(name) {
        let mut arguments = LOCAL.into_results(game);
        arguments.extend(words.iter().take(MAX_WORDS).map(|word| word.as_str().into_script(game)));
        calls::call(game, command, &arguments);
        return Ok(());
    }
    if let Some(id) = console::find(game, name) {
        let id = if sender == Sender::Script { console::unlocked(game, id)? } else { id };
        return set_or_show(game, id, words.first());
    }
    match built_in().find(|command| command.0 == name) {
        Some((_, run)) => run(game, words).map_or_else(
            || fail(format!("the console cannot make sense of '{name} {}'", words.join(" "))),
            Ok,
        ),
        None if needs_netgame(name) => {
            game.log.tell(Message::Console(&format!("'{name}' works only in a netgame")));
            Ok(())
        }
        None => fail(format!("there is no console command or variable called '{name}'")),
    }
}

fn set_or_show(game: &mut Game, id: VariableId, value: Option<&String>) -> Result<()> {
    if let Some(value) = value {
        return console::choose(game, id, value);
    }
    let variable = console::variable(game, id.0);
    game.log.tell(Message::Console(&format!("{} is {}", variable.name, variable.text)));
    Ok(())
}
