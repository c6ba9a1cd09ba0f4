//! A player is hit.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::tick::Damage;
use engine_core::world::{ObjectId, PlayerId};

use super::powers::detonate_shield;
use crate::definitions::{damage_types, sounds, states, types};
use crate::state::{FLASHING_TICS, Player, Shield};
use crate::{Game, audio, objects};

/// The upward speed of a knock-back, in air and in water.
const RECOIL: Fixed = Fixed::from_raw(452_198);
const WATER_RECOIL: Fixed = Fixed::from_raw(264_941);

const MOST_SPILLED: i32 = 32;

/// Spilled rings fly out in circles of this many.
const RINGS_PER_CIRCLE: i32 = 16;

const SPILLED_RING_TICS: i32 = 280;

/// Each loss adds this many tics to the time for which spills fly further.
const LOSS_TICS: i32 = 350;

/// A hit costs the shield, or else the rings, or else a life.
pub(crate) fn hurt_player(game: &mut Game, id: PlayerId, damage: Damage) {
    let Player { object: body, shield, rings, .. } = game[id];
    if damage_types::is_fatal(damage.kind) || shield == Shield::NONE && rings <= 0 {
        return objects::kill_object(game, body, damage);
    }
    knock_back(game, id, damage.inflictor);
    if shield == Shield::NONE {
        spill_rings(game, id, rings);
        game[id].rings = 0;
        audio::play_sound(game, sounds::ALTOW1, Some(body));
    } else if shield == Shield::ARMAGEDDON {
        detonate_shield(game, id);
    } else {
        game[id].shield = shield.weakened();
        audio::play_sound(game, sounds::SHLDLS, Some(body));
    }
}

/// Throws a player back from an attacker, or from where it was going.
#[doc(alias = "P_DoPlayerPain")]
pub(crate) fn knock_back(game: &mut Game, id: PlayerId, attacker: Option<ObjectId>) {
    let came_from = |id: ObjectId| game[id].xy() - game[id].momentum.xy();
    let away = attacker.map(|attacker| came_from(game[id].object) - came_from(attacker));
    game[id].reset();
    objects::set_pose(game, id, states::PLAY_PAIN);

    let (player, body) = game.parts(id);
    let backwards = Some(-body.momentum.xy()).filter(|momentum| !momentum.is_zero());
    body.position.z += body.upwards(Fixed::EPSILON);
    body.set_rise(if body.is_underwater() { WATER_RECOIL } else { RECOIL });
    body.launch(away.or(backwards).map_or(body.angle, FixedVec2::angle), body.scaled(4));
    player.powers.flashing = FLASHING_TICS;
}

#[doc(alias = "P_PlayerRingBurst")]
pub(crate) fn spill_rings(game: &mut Game, id: PlayerId, rings: i32) {
    let (count, body) = (rings.min(MOST_SPILLED), game.body(id));
    let (momentum, position, scale) = (body.momentum.xy(), body.position, body.scale);
    let is_moving = momentum.x.abs() > scale || momentum.y.abs() > scale;
    let middle = if is_moving { (-momentum).angle() } else { body.angle };
    let vigour = Fixed::ONE + Fixed::from_int(game[id].loss_time) / Fixed::from_int(LOSS_TICS);
    let (body, is_flipped) = (game[id].object, body.is_flipped());

    for index in 0..count {
        let Some(ring) = objects::spawn(game, types::FLINGRING, position) else { continue };
        objects::set_scale(game, ring, scale);
        if is_flipped {
            objects::turn_over(game, ring);
        }
        let spread = Angle::from_step((512 * index - 256 * (count - 1)) as u32);
        let (across, up) = if index < RINGS_PER_CIRCLE { (2, 3) } else { (3, 4) };
        let ring = &mut game[ring];
        ring.launch(middle + spread, vigour * across * scale);
        ring.set_rise(vigour * up * (1 + index % 2));
        (ring.fuse, ring.target, ring.goal_scale) = (SPILLED_RING_TICS, Some(body), scale);
    }
    game[id].loss_time += LOSS_TICS;
}
