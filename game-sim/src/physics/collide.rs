//! What happens when one object moves into another.

use engine_core::math::FixedVec3;
use engine_core::tick::{Damage, DamageType};
use engine_core::world::{Modes, ObjectFlags, ObjectId};

use super::missiles::collide_as_missile;
use super::paper::sheets_meet;
use super::pushing::{crush_player, push};
use crate::definitions::{SoundId, damage_types};
use crate::game::CollisionFn;
use crate::game::CollisionResult::{self, Pass, Refuse, Solid};
use crate::state::Carrier;
use crate::{Game, audio, objects};

/// Each is given the mover and then the obstacle. The first result decides.
const RULES: [CollisionFn; 11] = [
    intercept,
    miss,
    ask_scripts,
    apply_own_rules,
    hurt_player,
    end_charge,
    hit_as_missile,
    push_or_touch,
    spring_or_jostle,
    meet_player,
    block_if_solid,
];

/// Applies the rules to two objects whose boxes overlap from above.
#[doc(alias = "PIT_CheckThing")]
pub(super) fn collide(game: &mut Game, mover: ObjectId, other: ObjectId) -> CollisionResult {
    let edits = game.world.object_edits();
    for rule in RULES {
        if let Some(result) = rule(game, mover, other) {
            return result;
        }
        let is_gone = |id| !game.world.contains(id);
        if game.world.object_edits() != edits && (is_gone(mover) || is_gone(other)) {
            break;
        }
    }
    Pass
}

fn intercept(game: &mut Game, mover: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    if game[mover].is_spectator || game[other].is_spectator {
        return Some(Pass);
    }
    let own = game.behaviour(mover).movement.intercept;
    own.and_then(|rule| rule(game, mover, other))
        .or_else(|| game.behaviour(other).movement.be_intercepted?(game, other, mover))
}

fn miss(game: &mut Game, mover: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let flags = game[other].flags;
    let players = game[mover].player.zip(game[other].player);
    let is_flying = |player| game.players[player as usize].is_carried_by(Carrier::Nights);
    let meets = !players.is_some_and(|(first, second)| is_flying(first.0) || is_flying(second.0))
        && flags.intersects(ObjectFlags::TANGIBLE)
        && !flags.contains(ObjectFlags::NO_CLIP_THING)
        && sheets_meet(&game[mover], game.probe.point, &game[other]);
    (!meets).then_some(Pass)
}

fn ask_scripts(game: &mut Game, mover: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let both_remain = |game: &Game| game.world.contains(mover) && game.world.contains(other);
    let mut blocks = game.hook(|hooks, game| hooks.collide(game, other, mover));
    if blocks.is_none() && both_remain(game) {
        blocks = game.hook(|hooks, game| hooks.move_collide(game, mover, other));
    }
    blocks.map(|blocks| if blocks && both_remain(game) { Refuse } else { Pass })
}

fn apply_own_rules(game: &mut Game, mover: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let own = game.behaviour(mover).movement.hit;
    own.and_then(|rule| rule(game, mover, other))
        .or_else(|| game.behaviour(other).movement.be_hit?(game, other, mover))
}

fn hurt_player(game: &mut Game, mover: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let (hazard, body) = [(other, mover), (mover, other)].into_iter().find(|&(hazard, body)| {
        game[hazard].flags.contains(ObjectFlags::PAIN) && game[body].player.is_some()
    })?;
    if game[body].is_level_with(&game[hazard])
        && game[body].flags.contains(ObjectFlags::SHOOTABLE)
        && game[hazard].is_alive()
    {
        let damage = Damage { kind: element_of(game, hazard), ..Damage::by(hazard) };
        let sound = SoundId((game.type_of(hazard).mass >> 8) as u32);
        if objects::damage_object(game, body, damage)
            && (sound.0 as usize) < game.definitions.sounds.entries().len()
        {
            audio::play_sound(game, sound, Some(hazard));
        }
    }
    Some(Pass)
}

/// A harmful type keeps its kind of damage in the low byte of its mass, and a sound above that.
pub(super) fn element_of(game: &Game, id: ObjectId) -> DamageType {
    match game.type_of(id).mass as u8 {
        0 if game[id].flags.contains(ObjectFlags::FIRE) => damage_types::FIRE,
        kind => DamageType(kind),
    }
}

fn end_charge(game: &mut Game, mover: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    if !game[mover].modes.contains(Modes::SKULL_FLY) {
        return None;
    }
    if game.behaviour(mover).movement.charges_through || !game[mover].is_level_with(&game[other]) {
        return Some(Pass);
    }
    game[mover].modes.remove(Modes::SKULL_FLY);
    game[mover].momentum = FixedVec3::ZERO;
    Some(Refuse)
}

fn hit_as_missile(game: &mut Game, mover: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    game[mover].flags.contains(ObjectFlags::MISSILE).then(|| collide_as_missile(game, mover, other))
}

/// Players and pushables both push, and both touch what is special.
fn push_or_touch(game: &mut Game, mover: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let is_toucher = |game: &Game, id: ObjectId| {
        game[id].player.is_some() || game[id].flags.contains(ObjectFlags::PUSHABLE)
    };
    if game[other].flags.contains(ObjectFlags::PUSHABLE)
        && is_toucher(game, mover)
        && game[mover].overlaps_in_height(&game[other])
    {
        push(game, mover, other);
    }
    let (special, toucher) =
        [(other, mover), (mover, other)].into_iter().find(|&(special, id)| {
            game[special].flags.contains(ObjectFlags::SPECIAL) && is_toucher(game, id)
        })?;
    if objects::is_within_reach(game, special, toucher) {
        objects::touch_special(game, special, toucher);
    }
    Some(Pass)
}

fn spring_or_jostle(game: &mut Game, mover: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let [own, theirs] = [mover, other].map(|id| game[id].flags);
    if own.contains(ObjectFlags::PUSHABLE) && theirs.contains(ObjectFlags::SPRING) {
        return Some(collide_with_spring(game, mover, other));
    }
    let are_hostile =
        own.intersects(ObjectFlags::HOSTILE) && theirs.intersects(ObjectFlags::HOSTILE);
    (are_hostile && game[mover].is_level_with(&game[other])).then_some(Refuse)
}

fn meet_player(game: &mut Game, mover: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    match (game[mover].player, game[other].player) {
        (Some(_), Some(_)) => Some(Pass),
        (Some(_), None) if !game[mover].is_alive() => Some(Pass),
        (Some(player), None) => (game.behaviour(other).movement.collide)(game, other, player),
        (None, Some(_)) => {
            crush_player(game, mover, other);
            game[mover].flags.contains(ObjectFlags::SPRING).then_some(Pass)
        }
        (None, None) => None,
    }
}

fn block_if_solid(game: &mut Game, mover: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let is_solid = |id: ObjectId| {
        game[id].flags & (ObjectFlags::SOLID | ObjectFlags::NO_CLIP) == ObjectFlags::SOLID
    };
    (is_solid(mover) && is_solid(other)).then_some(Solid)
}

pub(crate) fn collide_with_spring(
    game: &mut Game,
    id: ObjectId,
    spring: ObjectId,
) -> CollisionResult {
    let is_riding = game[id].player.is_some_and(|it| game[it].is_carried_by(Carrier::Minecart));
    let is_fired =
        !is_riding && game[id].is_level_with(&game[spring]) && fire_spring(game, spring, id);
    if is_fired { Refuse } else { Pass }
}

/// Launches an object by the speeds that the spring's type holds. Returns whether that has
/// replaced the object's move.
#[doc(alias = "P_DoSpring")]
pub(crate) fn fire_spring(game: &mut Game, spring: ObjectId, id: ObjectId) -> bool {
    (game.behaviour(spring).movement.launch)(game, spring, id)
}
