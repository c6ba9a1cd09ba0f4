//! A player reaches the drone: to take off, or to hand over a mare's prize.

use engine_core::world::{Modes, ObjectId, PlayerId};

use super::orbit;
use crate::definitions::{sounds, types};
use crate::player::nights;
use crate::{Game, audio, objects, progress};

pub(super) fn reach(game: &mut Game, drone: ObjectId, id: PlayerId) {
    let (body, is_bonus_time) = (game[id].object, game[id].nights.is_bonus_time);
    let is_passing = game[id].is_in_nights() && !is_bonus_time;
    if game[id].is_sidekick() || game[id].exiting > 0 || is_passing {
        return;
    }
    if !is_bonus_time {
        audio::play_sound(game, sounds::SUPERT, Some(body));
    } else if !game.is_special_stage() {
        audio::play_sound(game, game.type_of(drone).active_sound, Some(body));
    } else if !has_emerald(game, id) && game.player_ids().any(|other| has_emerald(game, other)) {
        return;
    }
    nights::show_bonus_spheres(game, false);
    if !game[id].is_in_nights() {
        game[drone].tracer = Some(body);
    }
    game[id].nights.drone = Some(drone);
    nights::begin_mare(game, id, game[drone].health);
    if !game.is_special_stage() {
        hand_over_ideyas(game, drone, id);
    } else if is_bonus_time {
        hand_over_emerald(game, drone, id);
    }
}

fn has_emerald(game: &Game, id: PlayerId) -> bool {
    let prize = objects::tracer_of(game, game[id].object);
    game.body(id).is_alive() && prize.is_some_and(|prize| game[prize].kind == types::GOTEMERALD)
}

/// Only the last mare's emerald is real.
fn hand_over_emerald(game: &mut Game, drone: ObjectId, id: PlayerId) {
    if game[id].exiting > 0 {
        progress::win_emerald(game);
    } else if game[id].nights.mare.number != 0
        && let Some(emerald) = objects::tracer_of(game, game[id].object)
    {
        objects::destroy(game, emerald);
        audio::play_sound(game, sounds::GHOSTY, None);
        game[drone].modes.insert(Modes::HIDDEN);
    }
}

/// The Ideyas join a chain that starts at the goal. At the end they all circle the player.
fn hand_over_ideyas(game: &mut Game, drone: ObjectId, id: PlayerId) {
    let (body, goal) = (game[id].object, objects::target_of(game, drone).unwrap_or(drone));
    if let Some(ideya) = objects::tracer_of(game, body) {
        let (earlier, second) =
            (objects::next_in_chain(game, goal), objects::next_in_chain(game, ideya));
        [Some(ideya), second].into_iter().flatten().for_each(|it| park(game, it, goal));
        (game[goal].chain[0], game[ideya].chain[0]) = (Some(ideya), second.or(earlier));
        game[body].tracer = None;
        earlier.inspect(|&earlier| nights::trail_ideya(game, ideya, earlier));
    }
    if game[id].exiting > 0 {
        for ideya in objects::follow_links(game, goal, objects::next_in_chain) {
            game[ideya].flags.remove(orbit::OWN_ORBIT);
            (game[ideya].threshold, game[ideya].target) = (0, Some(body));
        }
    }
}

/// An Ideya bobs at the anchor that has its number, or else circles the goal.
fn park(game: &mut Game, ideya: ObjectId, goal: ObjectId) {
    let is_its_own = |&anchor: &ObjectId| game[anchor].health == game[ideya].health;
    let anchor = objects::of_type(game, types::IDEYAANCHOR).find(is_its_own);
    let ideya = &mut game[ideya];
    ideya.target = anchor.or(Some(goal));
    if anchor.is_some() {
        ideya.flags.insert(orbit::OWN_ORBIT);
        ideya.threshold = orbit::BOBBING;
    }
}
