//! The rings that fly from a player who is hit.

use engine_core::level::LevelType;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::table::Id;
use engine_core::world::{Modes, ObjectId, PlayerId, TypeId};

use crate::definitions::types;
use crate::player::drops;
use crate::state::Carrier;
use crate::{Game, objects};

const MAX_RINGS: i32 = 32;

/// Spheres have no limit in SRB2, but no player can hold more than this.
const MAX_SPHERES: i32 = 9999;

/// They fly out in circles of this many.
const PER_CIRCLE: i32 = 16;

const RING_TICS: i32 = 280;
const SPHERE_TICS: i32 = 700;
const SPHERE_RISE: Fixed = Fixed::from_int(8);

/// Each loss adds this many tics to the time for which spills fly further.
const LOSS_TICS: i32 = 350;

/// Throws out rings, in a fan that faces away from the player's movement. It keeps its own count.
#[doc(alias = "P_PlayerRingBurst")]
pub(crate) fn spill_rings(game: &mut Game, id: PlayerId, count: i32) {
    drops::spill_emeralds(game, id, false);
    drops::spill_weapons(game, id);
    let (player, body) = (&game[id], game.body(id));
    let is_nights_level = game.level_is(LevelType::NIGHTS);
    let held = if is_nights_level { player.spheres } else { player.rings };
    let is_falling = player.is_carried_by(Carrier::NightsFall);
    let most = if is_falling { MAX_SPHERES } else { MAX_RINGS };
    let count = if held > 0 { count.clamp(0, most) } else { 0 };

    let momentum = body.momentum.xy();
    let is_moving = momentum.x.abs() > body.scale || momentum.y.abs() > body.scale;
    let middle = if is_moving { (-momentum).angle() } else { body.angle };
    let first = middle - Angle::DEG_11_25 * (count - 1);
    for index in 0..count {
        let Some(ring) = drop_one(game, id) else { continue };
        let angle = first + Angle::DEG_22_5 * index;
        if is_falling {
            throw_sphere(game, id, ring, angle, index);
        } else {
            throw_ring(game, id, ring, angle, index);
        }
        if game.body(id).is_flipped()
            && let Some(ring) = game.world.get_mut(ring)
        {
            ring.momentum.z = -ring.momentum.z;
            ring.modes.insert(Modes::FLIP);
        }
    }
    game[id].loss_time = game[id].loss_time.wrapping_add(LOSS_TICS);
}

/// A pickup's type holds the type that it is spilled as in its reaction time.
fn spilled_type(game: &Game, id: PlayerId) -> Option<TypeId> {
    let level = game.world.level.header.kind;
    let pickup = match game[id].is_carried_by(Carrier::NightsFall) {
        _ if level.contains(LevelType::MARIO) => types::COIN,
        true if level.contains(LevelType::NIGHTS) && !game.is_special_stage() => types::NIGHTSCHIP,
        true => types::BLUESPHERE,
        false => types::RING,
    };
    let kind = TypeId(game.definitions.types[pickup].reaction_time as u32);
    (kind.index() < game.definitions.types.entries().len()).then_some(kind)
}

fn drop_one(game: &mut Game, id: PlayerId) -> Option<ObjectId> {
    let (kind, body) = (spilled_type(game, id)?, game.body(id));
    let mut position = body.position;
    if body.is_flipped() {
        position.z = body.top() - game.definitions.types[kind].height;
    }
    let ring = objects::spawn_scaled(game, kind, position, body.scale)?;
    (game[ring].fuse, game[ring].target) = (RING_TICS, Some(game[id].object));
    Some(ring)
}

fn send_out(game: &mut Game, id: PlayerId, ring: ObjectId, angle: Angle, speed: Fixed) {
    let FixedVec2 { x, y } = FixedVec2::polar(angle, speed * game[ring].scale);
    game[ring].momentum.x = x;
    if !objects::is_two_d(game, id) {
        game[ring].momentum.y = y;
    }
}

/// The second circle flies faster, and every other ring twice as high.
fn throw_ring(game: &mut Game, id: PlayerId, ring: ObjectId, angle: Angle, index: i32) {
    let vigour = Fixed::ONE + Fixed::from_int(game[id].loss_time) / Fixed::from_int(LOSS_TICS);
    let (across, up) = if index < PER_CIRCLE { (2, 3) } else { (3, 4) };
    send_out(game, id, ring, angle, vigour * across);
    let ring = &mut game[ring];
    ring.set_rise(vigour * up);
    ring.momentum.z = ring.momentum.z * (1 + index % 2);
}

/// Each sphere flies a little faster than the last, so that they make a spiral.
fn throw_sphere(game: &mut Game, id: PlayerId, sphere: ObjectId, angle: Angle, index: i32) {
    send_out(game, id, sphere, angle, Fixed::from_int(2) + Fixed::ratio(index, PER_CIRCLE));
    game[sphere].set_rise(SPHERE_RISE);
    game[sphere].fuse = SPHERE_TICS;
    let kind = game.type_of(sphere);
    let state = if game[id].nights.is_bonus_time { kind.raise_state } else { kind.spawn_state };
    objects::set_state(game, sphere, state);
}
