//! Brak's chase. The less health he has, the faster he walks and the more he likes his second set
//! of attacks, which start from his melee state at any range.

use engine_core::math::Fixed;
use engine_core::world::{Modes, ObjectId};

use crate::Game;
use crate::actions::{self, play_own};
use crate::behaviours::bosses::parts::{enter, laugh, play_numbered};
use crate::definitions::{sounds, states, types};
use crate::game::Rules;

const GROWL_CHANCE: Fixed = Fixed::ratio(3, 256);

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_BrakChase", chase);
}

/// The arguments are the tics of a step at no health, and its sound.
fn chase(game: &mut Game, id: ObjectId, [shortest, footstep]: [i32; 2]) {
    quicken(game, id, shortest);
    let is_brak = game[id].kind == types::CYBRAKDEMON;
    if is_brak && game[id].reaction_time == 1 {
        laugh(game);
    }
    actions::cool_down(game, id);
    actions::turn_to_walk(game, id);
    if actions::keep_prey(game, id).is_none() || actions::recover_from_attack(game, id) {
        return;
    }
    if actions::decides_to_shoot(game, id) && game[id].move_count == 0 && attack(game, id) {
        return game[id].modes.insert(Modes::JUST_ATTACKED);
    }
    actions::walk_on(game, id);
    if !game.world.contains(id) {
        return;
    }
    play_numbered(game, footstep, Some(id));
    let can_growl = !is_brak && game.type_of(id).active_sound != sounds::NONE;
    if can_growl && game.world.random.chance(GROWL_CHANCE) {
        play_own(game, id, |kind| kind.active_sound);
    }
}

fn quicken(game: &mut Game, id: ObjectId, shortest: i32) {
    let (full_health, walker) = (game.type_of(id).health, &mut game[id]);
    if walker.tics > shortest.max(1) {
        let shortest = shortest.max(0);
        let spare = (walker.tics - shortest).wrapping_mul(walker.health).checked_div(full_health);
        walker.tics = spare.map_or(walker.tics, |spare| spare.wrapping_add(shortest).max(1));
    }
}

/// Says whether he has an attack to make.
fn attack(game: &mut Game, id: ObjectId) -> bool {
    let kind = game.type_of(id);
    let (has_melee, has_missile) =
        (kind.melee_state != states::NULL, kind.missile_state != states::NULL);
    let (low, high) = (kind.health / 4, kind.health.wrapping_mul(3) / 4);
    if has_melee && game.world.random.between(low, high) >= game[id].health {
        play_own(game, id, |kind| kind.attack_sound);
        enter(game, id, |kind| kind.melee_state);
        return true;
    }
    if has_missile {
        enter(game, id, |kind| kind.missile_state);
    }
    has_missile
}
