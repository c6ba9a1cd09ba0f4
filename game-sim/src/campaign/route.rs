//! Which map comes next: the one that the level names, or a special stage on the way there.

use engine_core::archive::MapName;

use crate::Game;

/// The special stage of the first emerald. Those of the other six follow it.
const FIRST_SPECIAL_STAGE: u16 = 50;

/// Settles the next map as a level ends. A token is spent on the first missing emerald's stage,
/// and the game goes on afterwards from where it would have.
#[doc(alias = "G_GetNextMap")]
pub(super) fn choose_next_map(game: &mut Game) {
    let is_special = game.is_special_stage();
    if !is_special {
        game.campaign.resume_map = named_next(game);
    }
    let onwards = game.campaign.next_map.or(game.campaign.resume_map);
    game.campaign.next_map = spend_token(game).or(onwards);
}

fn spend_token(game: &mut Game) -> Option<u16> {
    let tokens = game.players_in_game().next()?.tokens.checked_sub(1)?;
    let emerald = game.emeralds.trailing_ones() as u16;
    let is_open = |&stage: &u16| !game.has_all_emeralds() && find_map(game, stage).is_some();
    let stage = Some(FIRST_SPECIAL_STAGE + emerald).filter(is_open);
    let left = if stage.is_some() { tokens } else { 0 };
    game.players.iter_mut().for_each(|player| player.tokens = left);
    stage
}

fn named_next(game: &Game) -> Option<u16> {
    let following = || Some(game.map_number()? + 1);
    game.campaign.next_map.or(game.world.level.header.next_map).or_else(following)
}

fn find_map(game: &Game, number: u16) -> Option<MapName> {
    game.assets().files().maps().into_iter().find(|map| map.number() == number)
}

/// The map that follows this one, if the files have it.
pub(crate) fn next_map(game: &Game) -> Option<MapName> {
    find_map(game, named_next(game)?)
}
