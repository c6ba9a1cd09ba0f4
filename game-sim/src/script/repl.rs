//! Lua that is typed at the console.

use std::rc::Rc;

use super::hooks::ScriptHooks;
use super::{api, calls};
use crate::Game;
use crate::game::Message;
use crate::lua::{self, Result, Value};

/// The name that errors give the line.
const NAME: &str = "console";

/// Names that every line can use.
const PRELUDE: &str = "local player = consoleplayer local mo = player and player.realmo";

/// Runs a line of Lua, which is an expression or else statements, and prints its results. That counts as a cheat.
pub fn evaluate(game: &mut Game, line: &str) -> std::result::Result<(), String> {
    if !game.scripts.is_installed() {
        api::install(game);
        game.hooks.get_or_insert_with(|| Rc::new(ScriptHooks));
        game.scripts.levels = u32::from(!game.world.level.sectors.is_empty());
        game.scripts.has_players = game.scripts.has_level();
    }
    game.campaign.has_cheated = true;
    let mut compile =
        |start| game.scripts.lua.load(NAME, format!("{PRELUDE}; {start} {line}").as_bytes());
    let function =
        compile("return").or_else(|_| compile("")).map_err(|error| format!("{NAME}:{error}"))?;
    calls::guarded(game, |game| run(game, function)).map_err(|failure| failure.report)
}

fn run(game: &mut Game, function: Value) -> Result<()> {
    let results = lua::call(game, function, &[])?;
    // A `__tostring` may run the collector.
    let held = game.scratch.calls.held.len();
    game.scratch.calls.held.extend(&results);
    let texts = results.iter().map(|&result| {
        let text = lua::to_string(game, result)?;
        Ok(game.scripts.lua.text_of(text).unwrap_or_default().into_owned())
    });
    let texts: Result<Vec<_>> = texts.collect();
    game.scratch.calls.held.truncate(held);
    if !results.is_empty() {
        game.log.tell(Message::Printed(&texts?.join(&b", "[..])));
    }
    Ok(())
}
