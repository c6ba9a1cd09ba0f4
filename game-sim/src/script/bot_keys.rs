//! The `BotAI` hook, whose functions answer with the keys that a bot holds.

use engine_core::world::ObjectId;

use super::calls;
use super::convert::IntoResults;
use crate::Game;
use crate::lua::{self, Value};

/// A function returns these in order, or else a table that has them as fields.
const KEYS: [&str; 8] =
    ["forward", "backward", "left", "right", "strafeleft", "straferight", "jump", "spin"];

/// One bit for each key that any function holds, if the bot's skin has a function.
pub(super) fn ask(game: &mut Game, leader: ObjectId, bot: ObjectId) -> Option<u8> {
    let table = game.scripts.hooks.clone();
    let skin = game.assets().skins().get(usize::from(game[bot].look.skin?))?;
    let lists = [table.bots.get(""), table.bots.get(&skin.name.to_ascii_lowercase())];
    let answers = lists.into_iter().flatten().flatten().filter_map(|&callback| {
        let arguments = (leader, bot).into_results(game);
        let results = calls::call_by(game, callback, |game, it| lua::call(game, it, &arguments))?;
        Some(read_keys(game, &results))
    });
    answers.reduce(|all, more| all | more)
}

fn read_keys(game: &Game, results: &[Value]) -> u8 {
    let heap = &game.scripts.lua.heap;
    let answer = |place: usize| match results.first()?.as_table() {
        Some(table) => Some(heap[table].get(heap.existing_string(KEYS[place])?)),
        None => results.get(place).copied(),
    };
    let held = (0..KEYS.len()).filter(|&place| answer(place).is_some_and(Value::is_true));
    held.map(|place| 1 << place).sum()
}
