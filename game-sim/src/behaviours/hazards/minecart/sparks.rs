//! The sparks that a cart's wheels strike on a bend.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::ObjectId;

use crate::definitions::types;
use crate::{Game, objects, physics};

const SPEED: i32 = 8;
const LIFETIME: i32 = 11;

/// A streak has this many dots, a unit apart.
const STREAK_LENGTH: i32 = 8;
const STREAK_TICS: i32 = 2;

/// Strikes a spark from each wheel in turn, towards the outside of the bend.
pub(super) fn strike(game: &mut Game, cart: ObjectId, outwards: Angle) {
    let ahead = FixedVec2::polar(game[cart].angle, game[cart].radius);
    let left = FixedVec2::new(-ahead.y, ahead.x);
    let sign = |bit: u32| if game.world.time & bit != 0 { 1 } else { -1 };
    let wheel = game[cart].position + (ahead * sign(1) + left * sign(2)).extend(Fixed::ZERO);
    let [x, y, z] = [(); 3].map(|()| game.world.random.between(-1, 1));

    let Some(spark) = objects::spawn(game, types::MINECARTSPARK, wheel) else { return };
    let fling = FixedVec2::polar(outwards, Fixed::from_int(SPEED)).extend(Fixed::ZERO);
    game[spark].momentum = game[cart].momentum + FixedVec3::from_int(x, y, z) + fling;
    physics::thrust(game, spark, objects::angle_to(game, cart, spark), Fixed::from_int(SPEED));
    objects::set_scale_and_goal(game, spark, Fixed::ratio(1, 4));
    game[spark].fuse = LIFETIME;
}

/// A spark skips along the ground, and draws a streak behind it.
pub(super) fn leave_streak(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    if game[id].momentum.z.is_zero() && game[id].is_grounded() {
        game[id].momentum.z = Fixed::from_int(game.world.random.between(2, 4));
    }
    let direction = game[id].momentum / game[id].momentum.hypot();
    for behind in 1..=STREAK_LENGTH {
        let place = game[id].position - direction * behind;
        if let Some(dot) = objects::spawn(game, types::PARTICLE, place) {
            (game[dot].tics, game[dot].look.sprite) = (STREAK_TICS, game[id].look.sprite);
            objects::set_scale_and_goal(game, dot, game[dot].scale / 4);
        }
    }
}
