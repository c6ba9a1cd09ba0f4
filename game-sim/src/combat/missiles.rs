//! Firing missiles. Each function returns the missile, unless that has exploded at once.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, ObjectFlags, ObjectId, TypeId};

use crate::definitions::types;
use crate::physics::Ledges;
use crate::state::Ability;
use crate::{Game, audio, objects, physics};

/// The most accurate shots aim where their target will be after this many tics.
const LEAD_TICS: i32 = 6;

/// A missile that splits off another aims as high as that one would be after this many tics.
const SPLIT_TICS: i32 = 800;

/// How much faster some shooters' missiles are.
const BOOST: Fixed = Fixed::from_f64(1.5);

const DEGREE: u32 = 0x00B6_0B61;

/// Fires a missile from the shooter's middle at a target's feet.
#[doc(alias = "P_SpawnMissile")]
pub(crate) fn shoot_at(
    game: &mut Game,
    source: ObjectId,
    target: ObjectId,
    kind: TypeId,
) -> Option<ObjectId> {
    let speed = Fixed::from_raw(game.definitions.types[kind].speed);
    shoot_at_speed(game, source, target, kind, speed)
}

/// [`shoot_at`], with another speed in place of the type's.
pub(crate) fn shoot_at_speed(
    game: &mut Game,
    source: ObjectId,
    target: ObjectId,
    kind: TypeId,
    speed: Fixed,
) -> Option<ObjectId> {
    let shooter = &game[source];
    let muzzle = match (shooter.kind, shooter.is_flipped()) {
        (types::JETTGUNNER, false) => shooter.xy().extend(shooter.position.z + shooter.scaled(4)),
        (types::JETTGUNNER, true) => shooter.xy().extend(shooter.top() - shooter.scaled(4)),
        _ => objects::middle(game, source),
    };
    let is_boosted = shooter.kind == types::METALSONIC_BATTLE && shooter.health < 4;
    let (id, from) = spawn_missile(game, source, kind, muzzle)?;
    let mut speed = if is_boosted { speed * BOOST } else { speed } * game[id].scale;
    if speed.is_zero() {
        speed = type_speed(game, types::TURRETLASER) * game[id].scale;
    }
    audio::play_sound(game, game.type_of(id).see_sound, Some(source));
    let lead = if matches!(kind, types::TURRETLASER | types::ENERGYBALL) { LEAD_TICS } else { 0 };
    let offset = game[target].position + game[target].momentum * Fixed::from_int(lead) - from;
    aim(game, id, offset.xy().angle(), speed, offset);
    launch(game, id)
}

/// Fires a missile from one point towards another.
#[doc(alias = "P_SpawnPointMissile")]
#[doc(alias = "P_SpawnXYZMissile")]
pub(crate) fn shoot(
    game: &mut Game,
    source: ObjectId,
    kind: TypeId,
    from: FixedVec3,
    to: FixedVec3,
) -> Option<ObjectId> {
    let (id, from) = spawn_missile(game, source, kind, from)?;
    audio::play_sound(game, game.type_of(id).see_sound, Some(id));
    aim(game, id, (to - from).xy().angle(), own_speed(game, id), to - from);
    launch(game, id)
}

/// Has a missile fire another for the same owner, some degrees off its own course.
#[doc(alias = "P_SpawnAlteredDirectionMissile")]
pub(crate) fn split_missile(
    game: &mut Game,
    source: ObjectId,
    kind: TypeId,
    from: FixedVec3,
    degrees: i32,
) -> Option<ObjectId> {
    let is_missile = game[source].flags.contains(ObjectFlags::MISSILE);
    let owner = objects::target_of(game, source).filter(|_| is_missile)?;
    let (id, _) = spawn_missile(game, source, kind, from)?;
    game[id].target = Some(owner);
    audio::play_sound(game, game.type_of(id).see_sound, Some(id));
    let course = game[source].momentum;
    let angle = course.xy().angle() + Angle::from_raw(DEGREE.wrapping_mul(degrees as u32));
    aim(game, id, angle, own_speed(game, id), course * Fixed::from_int(SPLIT_TICS));
    if !game[id].flags.contains(ObjectFlags::MISSILE) {
        return Some(id);
    }
    let missile = clear_muzzle(game, id);
    let step = half_step(game, id);
    game[id].position -= step;
    missile
}

/// How far up the player of an object is looking.
pub(crate) fn pitch_of(game: &Game, id: ObjectId) -> Option<Angle> {
    game[id].player.map(|player| game[player].input.pitch)
}

/// Fires a missile from a player's hand, along an angle and perhaps a pitch.
#[doc(alias = "P_SPMAngle")]
#[doc(alias = "P_SpawnPlayerMissile")]
pub(crate) fn shoot_along(
    game: &mut Game,
    source: ObjectId,
    kind: TypeId,
    (angle, pitch): (Angle, Option<Angle>),
    modes: Modes,
) -> Option<ObjectId> {
    let shooter = &game[source];
    let hand = if shooter.is_flipped() { shooter.height * 2 / 3 } else { shooter.height / 3 };
    let flies = shooter.player.is_some_and(|player| game[player].stats.ability == Ability::Fly);
    let (id, _) =
        spawn_missile(game, source, kind, shooter.xy().extend(shooter.position.z + hand))?;
    game[id].modes.insert(modes);
    if !game[id].modes.contains(Modes::RAIL) {
        audio::play_sound(game, game.type_of(id).see_sound, Some(source));
    }
    let speed = type_speed(game, kind) * if flies { BOOST } else { Fixed::ONE };
    let level = FixedVec2::polar(angle, speed);
    let velocity = match pitch {
        Some(pitch) => (level * pitch.cos()).extend(speed * pitch.sin()),
        None => level.extend(Fixed::ZERO),
    };
    let missile = &mut game[id];
    (missile.angle, missile.momentum) = (angle, velocity * missile.scale);
    clear_muzzle(game, id)
}

/// Returns the missile and where it starts. That of an upside-down shooter hangs from the muzzle.
fn spawn_missile(
    game: &mut Game,
    source: ObjectId,
    kind: TypeId,
    mut muzzle: FixedVec3,
) -> Option<(ObjectId, FixedVec3)> {
    let (scale, is_flipped) = (game[source].scale, game[source].is_flipped());
    if is_flipped {
        muzzle.z -= game.definitions.types[kind].height * scale;
    }
    let id = objects::spawn_scaled(game, kind, muzzle, scale)?;
    if is_flipped {
        game[id].modes.insert(Modes::FLIP);
    }
    game[id].target = Some(source);
    Some((id, muzzle))
}

fn type_speed(game: &Game, kind: TypeId) -> Fixed {
    Fixed::from_raw(game.definitions.types[kind].speed)
}

fn own_speed(game: &Game, id: ObjectId) -> Fixed {
    let speed = type_speed(game, game[id].kind) * game[id].scale;
    if speed.is_zero() { type_speed(game, types::ROCKET) } else { speed }
}

/// Sets a missile going at a speed over the ground, and climbing so as to pass through `offset`.
fn aim(game: &mut Game, id: ObjectId, angle: Angle, speed: Fixed, offset: FixedVec3) {
    let tics = offset.xy().approx_length().raw().checked_div(speed.raw()).unwrap_or(1).max(1);
    let missile = &mut game[id];
    (missile.angle, missile.momentum) =
        (angle, FixedVec2::polar(angle, speed).extend(offset.z / tics));
}

fn launch(game: &mut Game, id: ObjectId) -> Option<ObjectId> {
    if game[id].flags.contains(ObjectFlags::MISSILE) { clear_muzzle(game, id) } else { Some(id) }
}

fn half_step(game: &Game, id: ObjectId) -> FixedVec3 {
    game[id].momentum * Fixed::HALF
}

/// Moves a new missile half a step, so that one fired into a wall explodes at once.
#[doc(alias = "P_CheckMissileSpawn")]
pub(crate) fn clear_muzzle(game: &mut Game, id: ObjectId) -> Option<ObjectId> {
    if !game[id].flags.contains(ObjectFlags::GRENADE_BOUNCE) {
        let step = half_step(game, id);
        game[id].position += step;
    }
    let fits = physics::try_move(game, id, game[id].xy(), Ledges::Cross);
    if !fits && game.world.contains(id) {
        objects::explode_missile(game, id);
    }
    (fits && game.world.contains(id)).then_some(id)
}
