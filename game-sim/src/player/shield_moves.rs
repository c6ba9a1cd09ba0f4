//! What a shield does for a press of spin in mid-air.

use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectFlags, ObjectId, PlayerId};

use super::jump::jump_again;
use super::powers::detonate_shield;
use crate::definitions::sounds;
use crate::state::{PlayerFlags, Shield};
use crate::{Game, audio};

/// Speeds, in units per tic.
const STOMP_SPEED: i32 = 24;
const BURST_SPEED: i32 = 30;
const HOMING_SPEED: i32 = 45;

/// How far off an attraction shield finds something to fly at, in units.
const HOMING_RANGE: i32 = 512;

/// Uses the shield's own move, and says whether it has one.
pub(super) fn use_shield(game: &mut Game, id: PlayerId) -> bool {
    let player = &game[id];
    if player.flags.intersects(PlayerFlags::SPIN_HELD | PlayerFlags::THOKKED) {
        return false;
    }
    if player.shield != Shield::NONE && game.hook(|hooks, game| hooks.shield_special(game, id)) {
        return true;
    }
    let (player, body) = game.parts(id);
    let momentum = match player.shield.kind() {
        Shield::WHIRLWIND | Shield::THUNDER => {
            jump_again(game, id);
            audio::play_sound(game, sounds::WDJUMP, Some(game[id].object));
            return true;
        }
        Shield::ARMAGEDDON => {
            detonate_shield(game, id);
            return true;
        }
        Shield::FORCE => FixedVec3::ZERO,
        Shield::ELEMENTAL | Shield::BUBBLE => {
            FixedVec2::ZERO.extend(-body.upwards(body.scaled(STOMP_SPEED)))
        }
        Shield::FLAME => FixedVec2::polar(body.angle, body.scaled(BURST_SPEED)).extend(Fixed::ZERO),
        Shield::ATTRACTION => homing_dash(game, id).unwrap_or(game.body(id).momentum),
        _ => return false,
    };
    let (player, body) = game.parts(id);
    body.momentum = momentum;
    player.flags.insert(PlayerFlags::THOKKED);
    player.flags.remove(PlayerFlags::RISING_JUMP);
    audio::play_sound(game, sounds::THOK, Some(game[id].object));
    true
}

/// The momentum that takes a player to its prey.
fn homing_dash(game: &Game, id: PlayerId) -> Option<FixedVec3> {
    let offset = game[homing_prey(game, id)?].position - game.body(id).position;
    Some(offset * (game.body(id).scaled(HOMING_SPEED) / offset.approx_length()))
}

/// The nearest enemy or monitor ahead of a player.
#[doc(alias = "P_LookForEnemies")]
pub(crate) fn homing_prey(game: &Game, id: PlayerId) -> Option<ObjectId> {
    let body = game.body(id);
    let (ahead, range) = (FixedVec2::polar(body.angle, Fixed::ONE), body.scaled(HOMING_RANGE));
    let prey = ObjectFlags::HOSTILE | ObjectFlags::MONITOR;
    (game.world.objects())
        .filter(|(_, other)| other.flags.intersects(prey) && other.is_alive())
        .map(|(id, other)| (id, other.position - body.position))
        .filter(|(_, to)| {
            (Fixed::ONE..range).contains(&to.approx_length()) && !to.xy().dot(ahead).is_negative()
        })
        .min_by_key(|(_, to)| to.approx_length())
        .map(|(id, _)| id)
}
