//! What comes next: the map that the level names, a special stage on the way there, or the end.

use engine_core::archive::MapName;
use engine_core::level::LevelType;

use crate::Game;
use crate::state::Destination;

/// The numbers that stand for the screens that end a game.
const ENDS: [(u16, Destination); 4] = [
    (1100, Destination::Title),
    (1101, Destination::Evaluation),
    (1102, Destination::Credits),
    (1103, Destination::Ending),
];

/// Settles the next map as a level ends. A token is spent on the first missing emerald's stage,
/// and the game goes on afterwards from where it would have.
#[doc(alias = "G_GetNextMap")]
pub(super) fn choose_next_map(game: &mut Game) {
    let onwards = onwards(game);
    if !game.is_special_stage() {
        game.campaign.resume_map = onwards;
    }
    game.campaign.next_map = spend_token(game).or(onwards);
}

fn spend_token(game: &mut Game) -> Option<u16> {
    let tokens = game.players_in_game().next()?.tokens.checked_sub(1)?;
    let (first, emerald) = (*game.config().special_stages.start(), game.emeralds.trailing_ones());
    let is_open = |&stage: &u16| !game.has_all_emeralds() && find_map(game, stage).is_some();
    let stage = Some((first as u16).wrapping_add(emerald as u16)).filter(is_open);
    let left = if stage.is_some() { tokens } else { 0 };
    game.players.iter_mut().for_each(|player| player.tokens = left);
    stage
}

/// Where the game goes from this level, but for tokens.
fn onwards(game: &Game) -> Option<u16> {
    let resumed = game.campaign.resume_map.filter(|_| game.is_special_stage());
    let own = || game.world.level.header.next_map.or(game.map_number().map(|map| map + 1));
    match (game.campaign.next_map, resumed) {
        (None, Some(map)) => Some(map),
        (chosen, _) => chosen.or_else(own).map(|map| first_for_one_player(game, map)),
    }
}

/// Maps for other game types are passed over, if that leads to one for a single player.
fn first_for_one_player(game: &Game, named: u16) -> u16 {
    let headers = &game.pack().headers;
    let next = |map: &u16| Some(headers.get(map)?.next_map.unwrap_or(map + 1));
    let suits =
        |map: &u16| headers.get(map).is_some_and(|it| it.kind.contains(LevelType::SINGLE_PLAYER));
    std::iter::successors(Some(named), next).take(headers.len()).find(suits).unwrap_or(named)
}

fn find_map(game: &Game, number: u16) -> Option<MapName> {
    game.assets().files().maps().into_iter().find(|map| map.number() == number)
}

/// The map that follows this one, if the files have it.
pub(crate) fn next_map(game: &Game) -> Option<MapName> {
    find_map(game, next_number(game)?)
}

fn next_number(game: &Game) -> Option<u16> {
    if game.campaign.phase == crate::state::GamePhase::Results {
        game.campaign.next_map
    } else {
        onwards(game)
    }
}

/// A game whose next map does not exist is over too.
pub(crate) fn destination(game: &Game) -> Destination {
    next_number(game).map_or(Destination::Evaluation, |number| destination_of(game, number))
}

pub(super) fn destination_of(game: &Game, number: u16) -> Destination {
    let end = ENDS.iter().find(|end| end.0 == number).map(|end| end.1);
    end.or_else(|| find_map(game, number).map(Destination::Map)).unwrap_or(Destination::Evaluation)
}
