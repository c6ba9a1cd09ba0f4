//! An elemental shield's flames.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId, Status};

use crate::definitions::types;
use crate::{Game, objects, physics};

const RING_FLAMES: u32 = 8;
const RING_FLAME_TICS: i32 = 245;
const RING_FLAME_SPEED: Fixed = Fixed::from_int(3);

/// How many degrees either way the ring may be turned.
const RING_TWIST: i32 = 22;

const TRAIL_FLAME_TICS: i32 = 210;

/// How far from the player a trail's flames start, in units.
const TRAIL_DISTANCE: i32 = 24;

/// A flame at rest keeps this speed, as only a missile that moves hits anything.
pub(crate) const FLAME_CREEP: Fixed = Fixed::from_raw(8);

/// Throws a ring of flames from a stomp, or else leaves a pair behind a roll.
#[doc(alias = "P_ElementalFire")]
pub(crate) fn elemental_fire(game: &mut Game, id: PlayerId, is_ring: bool) {
    if is_ring { throw_ring(game, id) } else { leave_trail(game, id) }
}

fn throw_ring(game: &mut Game, id: PlayerId) {
    let twist = Angle::degrees(1) * game.world.random.between(-RING_TWIST, RING_TWIST);
    let body = game.body(id);
    let z = flame_z(game, id, ground(game, id)) + body.upwards(Fixed::EPSILON);
    let (position, first) = (body.xy().extend(z), body.angle + twist);
    for index in 0..RING_FLAMES {
        let angle = first + Angle::from_raw(u32::MAX / RING_FLAMES * index);
        if let Some(flame) = light_flame(game, id, position, angle, RING_FLAME_TICS) {
            game[flame].flags.remove(ObjectFlags::NO_GRAVITY);
            physics::launch(game, flame, angle, RING_FLAME_SPEED * game[flame].scale);
            game[flame].set_rise(RING_FLAME_SPEED);
        }
    }
}

/// A flame that is not on the ground goes out at once.
fn leave_trail(game: &mut Game, id: PlayerId) {
    let heading = game[id].own_momentum.angle();
    let back = Angle::DEG_90 + Angle::DEG_45;
    for side in [heading + back, heading - back] {
        let body = game.body(id);
        let point = body.xy() + FixedVec2::polar(side, body.scaled(TRAIL_DISTANCE));
        let on_slope = body.slope.map(|slope| game.world.level.slopes[slope].height_at(point));
        let position = point.extend(flame_z(game, id, on_slope.unwrap_or(ground(game, id))));
        let Some(flame) = light_flame(game, id, position, heading, TRAIL_FLAME_TICS) else {
            continue;
        };
        game[flame].momentum.x = FLAME_CREEP;
        physics::xy_movement(game, flame);
        if game.world.get(flame).is_some_and(|flame| !flame.reaches_ground()) {
            objects::remove_object(game, flame);
        }
    }
}

fn ground(game: &Game, id: PlayerId) -> Fixed {
    let body = game.body(id);
    if body.is_flipped() { body.ceiling } else { body.floor }
}

/// The underside of a flame that stands on `ground`.
fn flame_z(game: &Game, id: PlayerId, ground: Fixed) -> Fixed {
    let body = game.body(id);
    let height = game.definitions.types[types::SPINFIRE].height * body.scale;
    if body.is_flipped() { ground - height } else { ground }
}

fn light_flame(
    game: &mut Game,
    id: PlayerId,
    position: FixedVec3,
    angle: Angle,
    tics: i32,
) -> Option<ObjectId> {
    let flame = objects::spawn_scaled(game, types::SPINFIRE, position, game.body(id).scale)?;
    let (player, body) = (&game[id], game.body(id));
    let falls_up = body.modes.contains(Modes::FLIP) != (player.powers.gravity_boots != 0);
    let (owner, is_flipped) = (player.object, body.is_flipped());
    let object = &mut game[flame];
    (object.target, object.angle, object.fuse) = (Some(owner), angle, tics);
    if falls_up {
        object.modes.insert(Modes::FLIP);
    }
    object.status.set(Status::FLIPPED, is_flipped);
    Some(flame)
}
