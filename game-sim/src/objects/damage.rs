//! Hurting and killing.

use engine_core::math::FixedVec3;
use engine_core::tick::Damage;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use super::states::set_state;
use crate::definitions::damage_types;
use crate::{Game, audio};

/// Damages an object, and says whether that had any effect.
#[doc(alias = "P_DamageMobj")]
pub(crate) fn damage_object(game: &mut Game, id: ObjectId, damage: Damage) -> bool {
    if !game.world.get(id).is_some_and(|victim| victim.is_alive()) {
        return false;
    }
    let verdict = game.hook(|hooks, game| hooks.should_damage(game, id, damage));
    let Some(victim) = game.world.get(id) else { return verdict == Some(true) };
    if !verdict.unwrap_or_else(|| is_vulnerable(game, id, damage)) {
        return false;
    }
    let (player, is_hostile) = (victim.player, victim.flags.intersects(ObjectFlags::HOSTILE));
    // `MobjDamage` is not called for damage that kills a player outright.
    let is_open = if player.is_some() { !damage_types::is_fatal(damage.kind) } else { is_hostile };
    if is_open && game.hook(|hooks, game| hooks.damage(game, id, damage))
        || !game.world.contains(id)
    {
        return true;
    }
    (game.behaviour(id).pain)(game, id, damage);
    true
}

fn is_vulnerable(game: &Game, id: ObjectId, damage: Damage) -> bool {
    let victim = &game[id];
    let by_player = damage.source.is_some_and(|source| game[source].player.is_some());
    victim.flags.contains(ObjectFlags::SHOOTABLE)
        && match victim.player {
            Some(player) => !victim.is_spectator && !game[player].is_immune_to(damage.kind),
            None if victim.flags.contains(ObjectFlags::MONITOR) => by_player,
            None => {
                !(victim.flags.intersects(ObjectFlags::HOSTILE)
                    && victim.modes.contains(Modes::FRET))
            }
        }
}

/// Kills an object, whatever protects it.
#[doc(alias = "P_KillMobj")]
pub(crate) fn kill_object(game: &mut Game, id: ObjectId, damage: Damage) {
    let victim = &mut game[id];
    victim.health = 0;
    victim.flags.remove(ObjectFlags::SHOOTABLE | ObjectFlags::SPECIAL | ObjectFlags::FLOAT);
    victim.modes.remove(Modes::SKULL_FLY);
    if game.hook(|hooks, game| hooks.death(game, id, damage)) || !game.world.contains(id) {
        return;
    }
    (game.behaviour(id).death)(game, id, damage);
}

/// Stops a missile and shows its explosion.
#[doc(alias = "P_ExplodeMissile")]
pub(crate) fn explode_missile(game: &mut Game, id: ObjectId) {
    let missile = &mut game[id];
    missile.momentum = FixedVec3::ZERO;
    missile.flags.remove(ObjectFlags::MISSILE | ObjectFlags::SHOOTABLE);
    missile.flags.insert(ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP_THING);
    audio::play_sound(game, game.type_of(id).death_sound, Some(id));
    set_state(game, id, game.type_of(id).death_state);
}

/// Whether a player breaks an enemy or a monitor by running into it.
#[doc(alias = "P_PlayerCanDamage")]
pub(crate) fn can_damage(game: &mut Game, id: PlayerId, object: ObjectId) -> bool {
    game.hook(|hooks, game| hooks.can_damage(game, id, object)).unwrap_or_else(|| {
        let is_monitor = game[object].flags.contains(ObjectFlags::MONITOR);
        game[id].is_attacking() || game[id].powers.invincibility > 0 && !is_monitor
    })
}
