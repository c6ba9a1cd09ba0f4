//! The courses of a NiGHTS level, which are called mares, and the emerald of a special stage.

use engine_core::level::LevelHeader;
use engine_core::math::FixedVec2;
use engine_core::world::{ObjectId, PlayerId};

use crate::definitions::{sounds, types};
use crate::state::{Carrier, Mare};
use crate::{Game, audio, objects};

/// The first mare whose capsule is still whole.
#[doc(alias = "P_FindLowestMare")]
pub(crate) fn lowest_mare(game: &Game) -> Option<u8> {
    let capsules = objects::of_type(game, types::EGGCAPSULE).filter(|&id| game[id].is_alive());
    capsules.map(|id| game[id].threshold as u8).min().filter(|&mare| mare != u8::MAX)
}

/// How many of the six scores in the header's `GradesN` a mare has reached, if it has grades.
#[doc(alias = "P_GetGrade")]
pub(crate) fn grade(header: &LevelHeader, mare: &Mare) -> Option<usize> {
    let scores = header.grades.get(usize::from(mare.number))?;
    Some(scores.iter().filter(|&&score| score <= mare.score).count())
}

/// The number of the emerald that this special stage gives.
#[doc(alias = "P_GetNextEmerald")]
pub(crate) fn stage_emerald(game: &Game) -> u8 {
    let (map, config) = (game.map_number().unwrap_or_default() as i16, game.config());
    let runs = [&config.special_stages, &config.shared_special_stages];
    let first = runs.into_iter().find(|run| run.contains(&map)).map_or(map, |run| *run.start());
    map.wrapping_sub(first) as u8 % 8
}

#[doc(alias = "P_GiveEmerald")]
pub(crate) fn win_emerald(game: &mut Game) {
    audio::play_sound(game, sounds::CGOT, None);
    game.emeralds |= 1 << stage_emerald(game);
    game.specials.stage_failed = false;
}

/// Sets the stage's emerald circling a player, whose tracer it becomes.
pub(crate) fn show_emerald(game: &mut Game, id: PlayerId) -> Option<ObjectId> {
    let emerald = spawn_prize(game, id)?;
    let state = objects::state_after(game.type_of(emerald).melee_state, stage_emerald(game).into());
    objects::set_state(game, emerald, state);
    let (player, body) = game.parts(id);
    player.carrier.take_if(|&mut carrier| carrier != Carrier::Nights);
    body.tracer = Some(emerald);
    Some(emerald)
}

/// Spawns an emerald or an Ideya over a player's head, in no state of its own yet.
pub(crate) fn spawn_prize(game: &mut Game, id: PlayerId) -> Option<ObjectId> {
    let body = game[id].object;
    let overhead = FixedVec2::ZERO.extend(game[body].height);
    let prize = objects::spawn_from(game, body, overhead, types::GOTEMERALD)?;
    game[prize].target = Some(body);
    Some(prize)
}
