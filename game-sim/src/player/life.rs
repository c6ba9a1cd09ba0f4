//! Dying, and waiting to come back.

use engine_core::math::{Fixed, FixedVec3};
use engine_core::tick::{Damage, TICS_PER_SECOND};
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use super::hurt::one_of_four;
use crate::definitions::{damage_types, sounds, types};
use crate::state::{Buttons, Life, PlayerFlags, Shield, SkinFlags};
use crate::{Game, audio, objects, progress};

/// Tics from death to respawning, with and without a press of jump.
const SHORTEST_DEATH: u32 = TICS_PER_SECOND;
const LONGEST_DEATH: u32 = 2 * TICS_PER_SECOND;

/// Tics from the last death to the end of the game, with such a press.
const SHORTEST_GAME_OVER: u32 = 3 * TICS_PER_SECOND;

/// How fast a body is thrown up, the gravity on it, and for how long it is seen.
const DEATH_LEAP: Fixed = Fixed::from_int(14);
const CORPSE_GRAVITY: Fixed = Fixed::ratio(2, 3);
const DROWNED_GRAVITY: Fixed = Fixed::HALF;
const CORPSE_TICS: i32 = 105;

/// A dead machine explodes once in this many tics.
const EXPLOSION_PERIOD: i32 = 8;

/// What a fatal hit does before any script can stop the death.
#[doc(alias = "P_KillPlayer")]
pub(super) fn lose_everything(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    player.flags.remove(PlayerFlags::SLIDING);
    (player.carrier, player.shield, player.powers.emeralds) = (None, Shield::NONE, 0);
    body.look.colour = player.colour;
    body.modes.remove(Modes::HIDDEN);
    objects::reset_player(game, id);
    objects::set_player_state(game, id, game.type_of(game[id].object).death_state);
}

/// A player's health is gone. Its body keeps the manner of a drowning as its `move_direction`.
pub(crate) fn kill_player(game: &mut Game, id: PlayerId, damage: Damage) {
    let body = game[id].object;
    turn_into_corpse(game, id);
    if std::mem::take(&mut game[id].powers.super_form) != 0 {
        audio::restore_music_by(game, id, audio::Resume::FromStart);
    }
    lose_life(game, id);
    let killer =
        damage.source.filter(|&it| game.world.get(it).is_some_and(|it| it.player.is_some()));
    if killer.is_some() {
        let taunt = one_of_four(game, sounds::VICTR1);
        audio::play_sound(game, taunt, killer);
    }

    let sound = match damage.kind {
        damage_types::DROWNED if game[id].stats.has(SkinFlags::MACHINE) => sounds::FIZZLE,
        damage_types::DROWNED => sounds::DROWN,
        damage_types::SPIKE => sounds::SPKDTH,
        _ => one_of_four(game, sounds::ALTDI1),
    };
    audio::play_sound(game, sound, Some(body));
    if damage.kind == damage_types::DROWNED {
        game[body].move_direction = damage.kind.0.into();
    } else {
        game[body].set_rise(DEATH_LEAP);
    }
    let kind = game.type_of(body);
    let lacked_air = matches!(damage.kind, damage_types::DROWNED | damage_types::SUFFOCATED);
    objects::set_state(game, body, if lacked_air { kind.expiry_state } else { kind.death_state });
}

fn turn_into_corpse(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    player.life = Life::Dead;
    body.modes.remove(Modes::HIDDEN);
    body.flags.remove(ObjectFlags::SOLID | ObjectFlags::SHOOTABLE);
    body.flags |= ObjectFlags::NO_BLOCKMAP
        | ObjectFlags::NO_CLIP
        | ObjectFlags::NO_CLIP_HEIGHT
        | ObjectFlags::NO_GRAVITY;
    (body.momentum, body.slope, body.platform_speed) = (FixedVec3::ZERO, None, Fixed::ZERO);
    (body.look.colour, body.look.is_colourised) = (player.colour, false);
    body.fuse = CORPSE_TICS;
    let body = player.object;
    game.world.relink(body);
}

fn lose_life(game: &mut Game, id: PlayerId) {
    let (uses_lives, player) = (game.uses_lives(), &mut game[id]);
    if !uses_lives || player.is_sidekick() || player.lives == progress::INFINITE_LIVES {
        return;
    }
    player.lives = player.lives.wrapping_sub((!player.is(PlayerFlags::FINISHED)).into());
    if player.lives <= 0 && !player.is_bot() {
        game.campaign.game_overs = game.campaign.game_overs.saturating_add(1);
        audio::play_game_over_music(game);
    }
}

/// A dead player's body falls until its fuse is out, and is then hidden.
pub(crate) fn corpse_think(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if body.fuse == 0 {
        body.momentum.z = Fixed::ZERO;
        return body.modes.insert(Modes::HIDDEN);
    }
    let has_drowned = body.move_direction == damage_types::DROWNED.0.into();
    let gravity = if has_drowned { DROWNED_GRAVITY } else { CORPSE_GRAVITY };
    body.momentum.z += body.upwards(-gravity) * body.scale;
    if body.fuse % EXPLOSION_PERIOD == 0 && player.stats.has(SkinFlags::MACHINE) {
        let body = player.object;
        explode_within(game, body);
    }
}

/// Sets off an explosion somewhere inside a dying machine.
pub(crate) fn explode_within(game: &mut Game, id: ObjectId) {
    let (radius, height) = (game[id].radius.to_int(), game[id].height.to_int());
    let random = &mut game.world.random;
    let z = random.below(height);
    let (y, x) = (random.between(radius, -radius), random.between(radius, -radius));
    let position = game[id].position + FixedVec3::from_int(x, y, z);
    if let Some(explosion) = objects::spawn(game, types::SONIC3KBOSSEXPLODE, position) {
        audio::play_sound(game, sounds::S3KB4, Some(explosion));
    }
}

#[doc(alias = "P_DeathThink")]
pub(crate) fn death_think(game: &mut Game, id: PlayerId) {
    let (is_special_stage, can_continue) = (game.is_special_stage(), game.can_continue());
    let longest_game_over = (game.config().timers.game_over.max(1) - 1) as u32;
    let player = &mut game[id];
    player.tics_dead = player.tics_dead.saturating_add(1);
    let is_pressing = |buttons| player.input.buttons.intersects(buttons);
    let wait = match player.lives > 0 {
        // A sidekick comes back when its leader is ready, and a special stage ends instead.
        _ if player.is_sidekick() => return,
        true if is_special_stage => return,
        true if is_pressing(Buttons::JUMP) => SHORTEST_DEATH,
        true => LONGEST_DEATH,
        false if player.is_bot() => return,
        false if can_continue && is_pressing(Buttons::JUMP | Buttons::SPIN) => SHORTEST_GAME_OVER,
        false => longest_game_over,
    };
    if player.tics_dead > wait {
        player.life = Life::Reborn;
    }
}
