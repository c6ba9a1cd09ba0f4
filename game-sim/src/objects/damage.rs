//! Hurting and killing.

use engine_core::math::{Fixed, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use super::states::set_state;
use crate::definitions::{damage_types, sounds, types};
use crate::{Game, audio};

/// Damages an object, and says whether that had any effect.
#[doc(alias = "P_DamageMobj")]
pub(crate) fn damage_object(game: &mut Game, id: ObjectId, damage: Damage) -> bool {
    if !game.world.get(id).is_some_and(|victim| victim.is_alive()) {
        return false;
    }
    let verdict = game.hook(|hooks, game| hooks.should_damage(game, id, damage));
    let (is_forced, damage) = (verdict == Some(true), without_stale_ids(game, damage));
    if !game.world.contains(id) || !verdict.unwrap_or_else(|| is_vulnerable(game, id, damage)) {
        return is_forced;
    }
    let victim = &mut game[id];
    if victim.modes.contains(Modes::SKULL_FLY) {
        victim.momentum = FixedVec3::ZERO;
    }
    if victim.flags.intersects(ObjectFlags::HOSTILE) {
        if victim.modes.contains(Modes::FRET) && !is_forced {
            return false;
        }
        if game.hook(|hooks, game| hooks.damage(game, id, damage)) || !game.world.contains(id) {
            return true;
        }
        if game[id].health > 1 {
            game[id].modes.insert(Modes::FRET);
        }
    }
    (game.behaviour(id).take_damage)(game, id, damage, is_forced)
}

fn without_stale_ids(game: &Game, damage: Damage) -> Damage {
    let present = |id: Option<ObjectId>| id.filter(|&id| game.world.contains(id));
    Damage { inflictor: present(damage.inflictor), source: present(damage.source), ..damage }
}

/// The player who is to blame for some damage.
pub(crate) fn attacker(game: &Game, damage: Damage) -> Option<PlayerId> {
    game.world.get(damage.source?)?.player
}

fn is_vulnerable(game: &Game, id: ObjectId, damage: Damage) -> bool {
    let flags = game[id].flags;
    flags.contains(ObjectFlags::SHOOTABLE)
        && !(game.behaviour(id).is_immune)(game, id, damage)
        && (!flags.contains(ObjectFlags::MONITOR) || breaks_monitors(game, damage))
}

/// Only a player does, and not with a thrown ring.
fn breaks_monitors(game: &Game, damage: Damage) -> bool {
    let is_thrown_ring = damage.inflictor.map(|id| game[id].kind).is_some_and(|kind| {
        kind == types::REDRING || (types::THROWNBOUNCE..=types::THROWNGRENADE).contains(&kind)
    });
    attacker(game, damage).is_some_and(|player| !game[player].is_sidekick()) && !is_thrown_ring
}

/// Takes the health that some damage costs. The object dies, or else turns on its attacker.
pub(crate) fn lose_health(game: &mut Game, id: ObjectId, damage: Damage) -> bool {
    let victim = &mut game[id];
    let is_fatal = damage_types::is_fatal(damage.kind);
    victim.health = if is_fatal { 0 } else { victim.health.wrapping_sub(damage.amount) };
    if !victim.is_alive() {
        kill_object(game, id, damage);
        return true;
    }
    (game.behaviour(id).pain)(game, id);
    let Some(victim) = game.world.get_mut(id) else { return false };
    victim.reaction_time = 0;
    victim.target = damage.source.filter(|&source| source != id).or(victim.target);
    true
}

/// Kills an object, whatever protects it.
#[doc(alias = "P_KillMobj")]
pub(crate) fn kill_object(game: &mut Game, id: ObjectId, damage: Damage) {
    if !game.world.contains(id) {
        return;
    }
    let damage = without_stale_ids(game, damage);
    if damage.inflictor.is_some_and(|id| matches!(game[id].kind, types::SHELL | types::FIREBALL)) {
        audio::play_sound(game, sounds::MARIO2, Some(id));
    }
    make_corpse(game, id);
    if game.hook(|hooks, game| hooks.death(game, id, damage)) || !game.world.contains(id) {
        return;
    }
    let behaviour = game.behaviour(id);
    if let Some(killer) = attacker(game, damage) {
        (behaviour.reward)(game, id, killer);
    }
    (behaviour.death)(game, id, damage);
    if game.world.contains(id) {
        (behaviour.enter_death_state)(game, id, damage);
    }
}

/// [`kill_object`], with nobody to blame.
pub(crate) fn destroy(game: &mut Game, id: ObjectId) {
    kill_object(game, id, Damage::of(damage_types::PLAIN));
}

fn make_corpse(game: &mut Game, id: ObjectId) {
    let victim = &mut game[id];
    if victim.flags.intersects(ObjectFlags::HOSTILE) {
        victim.momentum = FixedVec3::ZERO;
    }
    if victim.kind != types::PLAYER && !victim.flags.contains(ObjectFlags::MONITOR) {
        victim.flags |=
            ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP | ObjectFlags::NO_CLIP_HEIGHT;
    }
    if victim.modes.contains(Modes::NIGHTS_PULL) {
        (victim.tracer, victim.move_factor) = (None, Fixed::ZERO);
    }
    victim.flags.remove(ObjectFlags::SHOOTABLE | ObjectFlags::SPECIAL | ObjectFlags::FLOAT);
    victim.modes.remove(Modes::SKULL_FLY | Modes::NIGHTS_PULL);
    victim.health = 0;
}

/// Stops a missile and, the first time, shows its explosion.
#[doc(alias = "P_ExplodeMissile")]
pub(crate) fn explode_missile(game: &mut Game, id: ObjectId) {
    game[id].momentum = FixedVec3::ZERO;
    if game[id].flags.contains(ObjectFlags::NO_CLIP_THING) {
        return;
    }
    (game.behaviour(id).explode)(game, id);
    let missile = &mut game[id];
    missile.flags.remove(ObjectFlags::MISSILE);
    missile.flags.insert(ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP_THING);
    if !missile.modes.contains(Modes::DEBRIS) {
        audio::play_sound(game, game.type_of(id).death_sound, Some(id));
    }
    set_state(game, id, game.type_of(id).death_state);
}
