//! The Egg Colosseum's pinch phase. Eggman faces the arena's middle from the distance in
//! `move_factor`, which eases towards that in `threshold`.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectId};

use super::{Phase, arm_speed, arms, keep_target};
use crate::behaviours::bosses::parts::hits_taken_in_pinch;
use crate::definitions::sounds;
use crate::physics::Ledges;
use crate::{Game, audio, objects, physics};

const CLIMB: Fixed = Fixed::from_int(8);
const ALTITUDE: Fixed = Fixed::from_int(400);
const ORBIT: Fixed = Fixed::from_int(1110);

const TAKE_OFF_ARM_SPEED: i32 = -210;
/// Each hit adds as much again.
const ARM_SPEED: i32 = 420;

/// The arms turn this many times as fast as he circles, and the other way.
const GEARING: i32 = 8;
/// Each tic takes him one part in this many of the way to his orbit.
const EASING: i32 = 8;

pub(super) fn take_off(game: &mut Game, id: ObjectId) {
    arms::swing(game, id, arm_speed(TAKE_OFF_ARM_SPEED));
    let boss = &mut game[id];
    if boss.position.z < boss.water_top + ALTITUDE {
        boss.momentum.z = CLIMB;
    } else {
        (boss.momentum.z, boss.move_factor, boss.threshold) =
            (Fixed::ZERO, Fixed::ZERO, ORBIT.raw());
        Phase::FlyingClockwise.begin(boss);
        audio::play_sound(game, sounds::S3K60, None);
    }
    if arms::is_high_enough_to_drag(game, id) {
        arms::drag(game, id);
    } else {
        arms::spread(game, id, arms::angle(game, id), Fixed::ZERO);
    }
}

/// `direction` is that of the arms: 1 for anticlockwise, or -1.
pub(super) fn circle(game: &mut Game, id: ObjectId, direction: i32) {
    let speed = arm_speed(ARM_SPEED) * hits_taken_in_pinch(game, id).wrapping_add(1) * direction;
    arms::swing(game, id, speed);
    let boss = &mut game[id];
    boss.angle -= Angle::from_degrees(speed / GEARING);
    let gap = Fixed::from_raw(boss.threshold) - boss.move_factor;
    if gap >= Fixed::ONE {
        boss.move_factor += gap / EASING;
    } else if !gap.is_zero() {
        // He cannot be hit again until he is back in orbit.
        boss.move_factor += gap;
        boss.modes.remove(Modes::FRET);
    }
    let inwards = FixedVec2::polar(boss.angle, boss.move_factor);
    if let Some(middle) = objects::thing_of(game, id).map(|thing| thing.position) {
        physics::try_move(game, id, middle - inwards, Ledges::Cross);
    }
    if game.world.contains(id) {
        arms::drag(game, id);
        keep_target(game, id);
    }
}
