//! A player is hit.

use engine_core::level::LevelType;
use engine_core::tick::Damage;
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, PlayerId};

use super::knock_back::{knock_back, object, stun};
use super::life::lose_everything;
use super::powers::{remove_shield, switch_shield};
use super::ring_spill::spill_rings;
use crate::definitions::{SoundId, damage_types, sounds, types};
use crate::objects::attacker;
use crate::state::{Carrier, PlayerFlags, Shield, Strong};
use crate::{Game, audio, objects, progress};

/// What a player scores for hurting a player, and for killing one.
const HIT_POINTS: i32 = 50;
const KILL_POINTS: i32 = 100;

/// What a hit in a special stage takes from the time left.
const TIME_PENALTY: u32 = 175;

/// Hurts a player, and says whether that had any effect. A hit costs the shield, or else the
/// rings, or else a life. Damage that a script has forced gets past most protection.
pub(crate) fn hurt_player(game: &mut Game, id: PlayerId, damage: Damage, is_forced: bool) -> bool {
    if !is_forced && is_untouchable(game, id, damage) {
        return false;
    }
    let is_fatal = damage_types::is_fatal(damage.kind);
    if game[id].is_in_nights() || game.is_special_stage() && !is_fatal {
        return hurt_against_clock(game, id, damage, is_forced);
    }
    if !is_forced && is_harmless(game, id, damage) {
        return false;
    }
    let (player, body) = (&game[id], game[id].object);
    let powers = &player.powers;
    let is_protected = powers.invincibility != 0
        || powers.flashing != 0
        || player.is_super()
        || powers.strong.contains(Strong::GUARD);

    if is_fatal {
        kill(game, id, damage);
    } else if is_protected {
        let stuns = is_forced || object(game, damage.inflictor).is_some_and(is_super_shot);
        if stuns && !is_overruled(game, body, damage) {
            stun(game, id, damage);
        }
        return stuns;
    } else if !is_overruled(game, body, damage) {
        take_hit(game, id, damage);
    }
    true
}

fn is_super_shot(inflictor: &Object) -> bool {
    inflictor.flags.contains(ObjectFlags::MISSILE) && inflictor.modes.contains(Modes::SUPER_FIRE)
}

fn is_overruled(game: &mut Game, body: ObjectId, damage: Damage) -> bool {
    game.hook(|hooks, game| hooks.damage(game, body, damage))
}

fn is_untouchable(game: &Game, id: PlayerId, damage: Damage) -> bool {
    let player = &game[id];
    let is_on_foot_in_nights = game.level_is(LevelType::NIGHTS)
        && !matches!(player.carrier, Some(Carrier::Nights | Carrier::NightsFall));
    player.exiting != 0
        || player.is(PlayerFlags::GOD_MODE)
        || is_on_foot_in_nights
        || player.shield.wards_off(damage.kind)
}

/// Whether it is fire that a shield wards off, or comes from a friend.
fn is_harmless(game: &mut Game, id: PlayerId, damage: Damage) -> bool {
    let is_fire = matches!(damage.kind, damage_types::PLAIN | damage_types::FIRE)
        && object(game, damage.inflictor).is_some_and(|it| it.flags.contains(ObjectFlags::FIRE));
    let Some(friend) = attacker(game, damage) else {
        return is_fire && game[id].shield.wards_off(damage_types::FIRE);
    };
    let hurts_friends = damage.kind.0 & damage_types::CAN_HURT_SELF != 0
        || friend != id && game.scripts.console.has_friendly_fire;
    if friend != id && !is_fire && !hurts_friends {
        take_heart(game, id, damage);
    }
    !hurts_friends
}

/// A friend's heart gives a pink shield, but not to one who throws hearts too.
fn take_heart(game: &mut Game, id: PlayerId, damage: Damage) {
    let player = &game[id];
    if is_heart(game, damage) && player.shield.outer() == Shield::NONE && !player.throws_hearts() {
        switch_shield(game, id, Shield::PINK);
        let sound = game.definitions.types[types::PITY_ICON].see_sound;
        audio::play_sound(game, sound, Some(game[id].object));
    }
}

fn is_heart(game: &Game, damage: Damage) -> bool {
    object(game, damage.inflictor).is_some_and(|inflictor| inflictor.kind == types::LHRT)
}

fn reward_attacker(game: &mut Game, id: PlayerId, damage: Damage, points: i32) {
    if let Some(attacker) = attacker(game, damage).filter(|_| !game[id].is_super()) {
        progress::give_score(game, attacker, points);
    }
}

fn kill(game: &mut Game, id: PlayerId, damage: Damage) {
    lose_everything(game, id);
    reward_attacker(game, id, damage, KILL_POINTS);
    objects::kill_object(game, game[id].object, damage);
}

fn take_hit(game: &mut Game, id: PlayerId, damage: Damage) {
    let (player, body) = (&game[id], game[id].object);
    let is_shielded = player.shield != Shield::NONE || player.is_sidekick();
    if !is_shielded && player.rings <= 0 && !player.is_carried_by(Carrier::NightsFall) {
        return kill(game, id, damage);
    }
    knock_back(game, id, damage.source, damage.inflictor);
    if damage.kind == damage_types::SPIKE {
        audio::play_sound(game, sounds::SPKDTH, Some(body));
    } else if is_shielded {
        audio::play_sound(game, sounds::SHLDLS, Some(body));
    }
    reward_attacker(game, id, damage, HIT_POINTS);
    if is_shielded {
        remove_shield(game, id);
    } else {
        lose_rings(game, id);
    }

    objects::reset_player(game, id);
    let victim = &mut game[body];
    victim.reaction_time = 0;
    victim.target = damage.source.filter(|&source| source != body).or(victim.target);
}

/// One who falls from NiGHTS flight loses spheres instead.
#[doc(alias = "P_RingDamage")]
fn lose_rings(game: &mut Game, id: PlayerId) {
    let sound = ring_loss_sound(game);
    audio::play_sound(game, sound, Some(game[id].object));
    if game[id].is_carried_by(Carrier::NightsFall) {
        spill_rings(game, id, game[id].spheres);
        game[id].spheres = 0;
    } else {
        spill_rings(game, id, game[id].rings);
        game[id].rings = 0;
    }
}

#[doc(alias = "P_PlayRinglossSound")]
pub(crate) fn ring_loss_sound(game: &mut Game) -> SoundId {
    match game.level_is(LevelType::MARIO) {
        true => sounds::MARIO8,
        false => one_of_four(game, sounds::ALTOW1),
    }
}

/// One of the four cries that start at `first`.
pub(crate) fn one_of_four(game: &mut Game, first: SoundId) -> SoundId {
    SoundId(first.0 + game.world.random.below(4) as u32)
}

/// In NiGHTS flight and in special stages, a hit costs time.
fn hurt_against_clock(game: &mut Game, id: PlayerId, damage: Damage, is_forced: bool) -> bool {
    let is_flying = game[id].is_in_nights();
    let is_friendly = is_flying
        && !is_forced
        && attacker(game, damage)
            .is_some_and(|friend| friend == id || !game.scripts.console.has_friendly_fire);
    if game[id].powers.flashing != 0 || is_friendly {
        return false;
    }
    if !is_overruled(game, game[id].object, damage) {
        match game.ride_of(id).hurt {
            Some(hurt) => hurt(game, id),
            None => special_stage_damage(game, id, damage),
        }
    }
    true
}

#[doc(alias = "P_SpecialStageDamage")]
pub(crate) fn special_stage_damage(game: &mut Game, id: PlayerId, damage: Damage) {
    let (player, body) = (&game[id], game[id].object);
    if player.powers.invincibility != 0 || player.powers.flashing != 0 || player.is_super() {
        return;
    }
    if attacker(game, damage).is_some() {
        return take_heart(game, id, damage);
    }
    if is_heart(game, damage) {
        return;
    }
    if player.shield != Shield::NONE || player.is_sidekick() {
        remove_shield(game, id);
        audio::play_sound(game, sounds::SHLDLS, Some(body));
    } else {
        audio::play_sound(game, sounds::NGHURT, Some(body));
        let left = &mut game[id].nights.tics_left;
        *left = left.saturating_sub(TIME_PENALTY).max(1);
    }
    // Here it is the source that the player is thrown back from.
    knock_back(game, id, damage.inflictor, damage.source);
}
