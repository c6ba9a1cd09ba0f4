//! The turn of a boss that a mod defines, and the parts of it that the stock bosses share.

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::{Fixed, FixedVec3};
use engine_core::world::{Modes, ObjectId, PlayerId};
use smallvec::SmallVec;

use super::parts::{is_in, is_in_pinch};
use crate::actions::{self, play_own};
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, PLAYER_SLOTS, Rules};
use crate::{Game, objects};

/// How many players a boss considers, unless it wants the nearest.
const PLAYERS_PER_LOOK: usize = 2;

const SMOKE_RISE: Fixed = Fixed::from_int(2);

/// The gravity of a beaten boss that drops out of the level.
pub(super) const DEATH_GRAVITY: Fixed = Fixed::ratio(2, 3);

const OLD_KNUCKLES: Behaviour = Behaviour {
    boss_think: |game, id| {
        if !game[id].is_alive() {
            game[id].momentum.z -= DEATH_GRAVITY;
        }
        Continue(())
    },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::OLDK], &OLD_KNUCKLES);
}

/// It only keeps a target and recovers from hits. Its states do the rest.
#[doc(alias = "P_GenericBossThinker")]
pub(in crate::behaviours) fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    trail_while_charging(game, id);
    if objects::is_about_to_recover(game, id) {
        game[id].modes.remove(Modes::FRET);
    }
    match actions::prey_of(game, id) {
        Some(prey) => face_while_attacking(game, id, prey),
        None => wake(game, id),
    }
    Continue(())
}

pub(super) fn trail_while_charging(game: &mut Game, id: ObjectId) {
    if game[id].modes.contains(Modes::SKULL_FLY) {
        objects::spawn_ghost(game, id);
    }
}

pub(super) fn face_while_attacking(game: &mut Game, id: ObjectId, prey: ObjectId) {
    if is_in(game, id, |kind| kind.melee_state)
        || is_in(game, id, |kind| kind.missile_state) && !is_in_pinch(game, id)
    {
        objects::face(game, id, prey);
    }
}

/// A living boss looks for a player, and is heard when it finds one.
pub(super) fn wake(game: &mut Game, id: ObjectId) {
    if game[id].is_alive() && find_player(game, id, false) {
        play_own(game, id, |kind| kind.see_sound);
    }
}

/// Makes the first or the nearest player in sight a boss's target, and says whether there was one.
/// A look starts at the slot where the last one ended, at first a random one.
#[doc(alias = "P_BossTargetPlayer")]
pub(crate) fn find_player(game: &mut Game, id: ObjectId, wants_nearest: bool) -> bool {
    let start = match game[id].last_look {
        ..0 => usize::from(game.world.random.byte()),
        slot => slot as usize,
    } % PLAYER_SLOTS;
    let count = game.players.len();
    let slots = (start..count).chain(0..start.min(count));
    let slots = SmallVec::<[usize; 2]>::from_iter(slots.filter(|&it| game.players[it].is_in_game));
    let seen = |&slot: &usize| {
        let body = actions::quarry(game, PlayerId(slot as u32))?;
        (!game[body].is_spectator && game.world.can_see(id, body)).then_some((slot, body))
    };
    let (end, found) = if wants_nearest {
        let bodies = slots.iter().rev().filter_map(seen).map(|(_, body)| body);
        (None, bodies.min_by_key(|&body| objects::distance_to(game, id, body)))
    } else {
        let (slot, body) = slots.iter().take(PLAYERS_PER_LOOK).find_map(seen).unzip();
        (slot.or(slots.get(PLAYERS_PER_LOOK).copied()), body)
    };
    let boss = &mut game[id];
    (boss.last_look, boss.target) = (end.unwrap_or(start) as i32, found.or(boss.target));
    found.is_some()
}

/// Eggman's craft smoke from their upper half once they are badly damaged.
pub(super) fn smoke_in_pinch(game: &mut Game, id: ObjectId) {
    if !is_in_pinch(game, id) || game.world.time & 2 == 0 {
        return;
    }
    let (radius, height) = (game[id].radius.to_int(), game[id].height.to_int());
    let random = &mut game.world.random;
    let z = random.between(height / 2, height);
    let (y, x) = (random.between(radius, -radius), random.between(radius, -radius));
    if let Some(puff) = objects::spawn_from(game, id, FixedVec3::from_int(x, y, z), types::SMOKE) {
        let climb = game[id].momentum.z;
        game[puff].set_rise(SMOKE_RISE);
        game[puff].momentum.z += climb;
    }
}
