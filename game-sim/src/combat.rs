//! Missiles, blasts and homing.

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{Modes, ObjectFlags, ObjectId, TypeId};

use crate::{Game, audio, objects, physics};

/// How far beyond its prey's edge a close attack reaches, in units.
pub(crate) const MELEE_RANGE: i32 = 44;

/// The speed of a missile whose type has none.
const DEFAULT_MISSILE_SPEED: Fixed = Fixed::from_int(20);

/// Whether an object is near enough to hit its prey.
#[doc(alias = "P_CheckMeleeRange")]
pub(crate) fn can_strike(game: &Game, id: ObjectId, prey: ObjectId) -> bool {
    let (hunter, prey) = (&game[id], &game[prey]);
    (prey.xy() - hunter.xy()).approx_length() < hunter.scaled(MELEE_RANGE) + prey.radius
        && hunter.is_level_with(prey)
}

/// Whether an object is awake and has a clear shot at its prey.
#[doc(alias = "P_CheckMissileRange")]
pub(crate) fn can_shoot(game: &Game, id: ObjectId, prey: ObjectId) -> bool {
    game[id].reaction_time == 0 && game.world.can_see(id, prey)
}

/// Fires a missile at the middle of a target, from the shooter's middle unless told otherwise.
#[doc(alias = "P_SpawnMissile")]
pub(crate) fn shoot_at(
    game: &mut Game,
    source: ObjectId,
    target: ObjectId,
    kind: TypeId,
    from: Option<FixedVec3>,
) -> Option<ObjectId> {
    shoot(
        game,
        source,
        kind,
        from.unwrap_or(objects::middle(game, source)),
        objects::middle(game, target),
    )
}

/// Fires a missile from one point towards another. Its type's speed is its speed over the ground.
pub(crate) fn shoot(
    game: &mut Game,
    source: ObjectId,
    kind: TypeId,
    from: FixedVec3,
    to: FixedVec3,
) -> Option<ObjectId> {
    let offset = to - from;
    let (id, speed) = spawn_missile(game, source, kind, from, offset.xy().angle())?;
    let tics = (offset.xy().approx_length() / speed).to_int().max(1);
    game[id].momentum.z = offset.z / tics;
    clear_muzzle(game, id)
}

/// Fires a missile along an angle, as high or low as the shooter's player is looking.
pub(crate) fn shoot_along(
    game: &mut Game,
    source: ObjectId,
    kind: TypeId,
    angle: Angle,
    modes: Modes,
) -> Option<ObjectId> {
    let pitch = game[source].player.map_or(Angle::ZERO, |player| game[player].input.pitch);
    let from = game[source].xy().extend(game[source].position.z + game[source].height / 3);
    let (id, speed) = spawn_missile(game, source, kind, from, angle)?;
    let missile = &mut game[id];
    missile.modes.insert(modes);
    missile.launch(angle, speed * pitch.cos());
    missile.momentum.z = speed * pitch.sin();
    clear_muzzle(game, id)
}

fn spawn_missile(
    game: &mut Game,
    source: ObjectId,
    kind: TypeId,
    from: FixedVec3,
    angle: Angle,
) -> Option<(ObjectId, Fixed)> {
    let id = objects::spawn(game, kind, from)?;
    objects::set_scale(game, id, game[source].scale);
    if game[source].is_flipped() {
        objects::turn_over(game, id);
    }
    audio::play_sound(game, game.type_of(id).see_sound, Some(source));
    let own = Some(Fixed::from_raw(game.type_of(id).speed)).filter(|speed| !speed.is_zero());
    let missile = &mut game[id];
    let speed = own.unwrap_or(DEFAULT_MISSILE_SPEED) * missile.scale;
    (missile.target, missile.angle, missile.goal_scale) = (Some(source), angle, missile.scale);
    missile.launch(angle, speed);
    Some((id, speed))
}

/// Moves a new missile half a step, so that one fired into a wall explodes at once.
fn clear_muzzle(game: &mut Game, id: ObjectId) -> Option<ObjectId> {
    if game[id].flags.contains(ObjectFlags::MISSILE) {
        let step = game[id].momentum * Fixed::HALF;
        game[id].position.z += step.z;
        if !physics::try_move_by(game, id, step.xy()) && game.world.contains(id) {
            objects::explode_missile(game, id);
            return None;
        }
    }
    game.world.contains(id).then_some(id)
}

/// Moves a missile by one tic's momentum now, and says whether it has stopped.
#[doc(alias = "P_RailThinker")]
pub(crate) fn fly_one_step(game: &mut Game, id: ObjectId) -> bool {
    let start = game[id].position;
    if !game[id].momentum.xy().is_zero() {
        physics::xy_movement(game, id);
    }
    if game.world.contains(id) && !game[id].momentum.z.is_zero() {
        _ = physics::z_movement(game, id);
    }
    game.world.get(id).is_none_or(|missile| missile.position == start)
}

/// Damages everything within `range` of an object, other than to the one to blame.
#[doc(alias = "P_RadiusAttack")]
pub(crate) fn blast(
    game: &mut Game,
    spot: ObjectId,
    range: Fixed,
    damage: Damage,
    needs_sight: bool,
) {
    let (centre, range) = (game[spot].position, range * game[spot].scale);
    let victims = game.objects_where(|game, id| {
        game[id].flags.contains(ObjectFlags::SHOOTABLE)
            && ![Some(spot), damage.source].contains(&Some(id))
            && (Fixed::ZERO..range + game[id].radius)
                .contains(&(game[id].position - centre).approx_length())
            && (!needs_sight || game.world.can_see(id, spot))
    });
    victims.into_iter().for_each(|victim| _ = objects::damage_object(game, victim, damage));
}

/// Sends an object straight at a living target, at its player's or its type's speed.
#[doc(alias = "P_HomingAttack")]
pub(crate) fn home_in(game: &mut Game, id: ObjectId, target: ObjectId) -> bool {
    if !game[target].is_alive() {
        return false;
    }
    let speed = match game[id].player {
        Some(player) => game[player].stats.action_speed * 2 / 3,
        None => Fixed::from_raw(game.type_of(id).speed),
    };
    let offset = game[target].position - game[id].position;
    let object = &mut game[id];
    object.momentum = offset * (speed * object.scale / offset.approx_length().max(Fixed::ONE));
    match object.player {
        Some(player) => objects::turn_player(game, player, offset.xy().angle()),
        None => object.angle = offset.xy().angle(),
    }
    true
}
