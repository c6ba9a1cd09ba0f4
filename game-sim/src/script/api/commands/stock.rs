//! The engine's console commands that change the game or ask something of the program.

use engine_core::archive::MapName;
use engine_core::tick::TICS_PER_SECOND;

use super::super::console::{self, VariableId};
use super::super::maps::find_map;
use super::super::players::LOCAL;
use super::super::prelude::*;
use super::{Command, tell};
use crate::game::{Message, Request};
use crate::script::loader::run_soc_lump;
use crate::state::{Life, VariableFlags};
use crate::{audio, camera};

/// In a single-player game, SRB2 only says that these need a netgame, or has nobody to use them on.
pub(super) const FOR_NETGAMES: &str = "ban banip changeteam changeteam2 clearbans clearpassword \
    clearscores connect demote downloads drop droprate getplayernum kick login masterserver_update \
    motd muteplayer nodes numnodes password ping promote reloadbans resendgamestate sayteam sayto \
    serverchangeteam showbanlist showscores suicide unmuteplayer";

/// A program that never takes them must not fill its memory.
const MAX_REQUESTS: usize = 16;

pub(super) const COMMANDS: &[Command] = &[
    ("echo", |game, words| tell(game, &words.join(" "))),
    ("say", |game, words| tell(game, &words.join(" "))),
    ("cecho", centre),
    ("csay", centre),
    ("cechoflags", |game, words| {
        game.scripts.console.centre_text.flags = game.definitions.evaluate(words.first()?)?;
        Some(())
    }),
    ("cechoduration", |game, words| {
        let seconds: u32 = words.first()?.parse().ok()?;
        game.scripts.console.centre_text.duration = seconds.saturating_mul(TICS_PER_SECOND);
        Some(())
    }),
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
    ("toggle", |game, words| {
        let id = settable(game, words).filter(|id| console::variable(game, id.0).is_switch())?;
        console::add(game, id, 1).ok()
    }),
    ("add", add),
    ("quit", |game, _| request(game, Request::Quit)),
    ("exitgame", |game, _| request(game, Request::Title)),
    ("pause", |game, _| request(game, Request::Pause)),
    ("screenshot", |game, _| request(game, Request::Screenshot)),
    ("map", go_to_map),
    ("retry", retry),
    ("resetcamera", |game, _| {
        game.player_ids().take(1).for_each(|id| camera::reset_camera(game, id));
        Some(())
    }),
    ("runsoc", |game, words| match words.first()? {
        file if file.contains(".soc") => request(game, Request::AddOn(file.clone())),
        lump => {
            run_soc_lump(game, lump);
            Some(())
        }
    }),
    ("addfile", add_ons),
    ("addfolder", add_ons),
    ("manual", |game, _| request(game, Request::Manual)),
    ("playintro", |game, _| request(game, Request::Intro)),
    ("restartaudio", |game, _| request(game, Request::RestartSound)),
    ("startmovie", |game, _| request(game, Request::StartMovie)),
    ("stopmovie", |game, _| request(game, Request::StopMovie)),
    ("stopdemo", |game, _| request(game, Request::StopRecording)),
    ("vid_info", |game, _| request(game, Request::VideoReport)),
];

fn centre(game: &mut Game, words: &[String]) -> Option<()> {
    let shown = &mut game.scripts.console.centre_text;
    (shown.text, shown.tics_left) = (words.join(" "), shown.duration);
    tell(game, &words.join(" "))
}

fn add_ons(game: &mut Game, names: &[String]) -> Option<()> {
    names.first()?;
    names.iter().try_for_each(|name| request(game, Request::AddOn(name.clone())))
}

/// Tics that are being run again ask for nothing.
fn request(game: &mut Game, request: Request) -> Option<()> {
    if !game.log.is_muted && game.scratch.requests.len() < MAX_REQUESTS {
        game.scratch.requests.push(request);
    }
    Some(())
}

/// Options such as `-force` are passed over.
fn go_to_map(game: &mut Game, words: &[String]) -> Option<()> {
    let query = words[..words.iter().take_while(|word| !word.starts_with('-')).count()].join(" ");
    let map = MapName::from_number(find_map(game, query.as_bytes()))?;
    request(game, Request::Map(map))
}

fn settable(game: &Game, words: &[String]) -> Option<VariableId> {
    console::unlocked(game, console::find(game, words.first()?)?).ok()
}

fn add(game: &mut Game, words: &[String]) -> Option<()> {
    let (id, step) = (settable(game, words)?, words.get(1)?.parse::<f64>().ok()?);
    let variable = console::variable(game, id.0);
    if !variable.flags.contains(VariableFlags::FLOAT) {
        return console::add(game, id, step as i32).ok();
    }
    let sum = Fixed::from_raw(variable.value).to_f64() + step;
    console::choose(game, id, &(sum as f32).to_string()).ok()
}

/// Starts the level again, for a life.
fn retry(game: &mut Game, _: &[String]) -> Option<()> {
    if game.players().first()?.lives <= 1 || game.is_special_stage() {
        return tell(game, "There is no retry on the last life, or in a special stage");
    }
    let player = &mut game[LOCAL];
    player.lives -= i32::from(player.lives != crate::progress::INFINITE_LIVES);
    (player.life, player.checkpoint) = (Life::Reborn, None);
    Some(())
}
