//! The shock wave of a heavy landing.

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::{ObjectId, PlayerId};

use super::sound;
use crate::definitions::{damage_types, sounds, types};
use crate::state::Quake;
use crate::{Game, objects, physics};

/// How far a super glider's blow is felt, in units.
const THUMP_RANGE: i32 = 256;

const SPARKS: i32 = 16;

/// The sparks reach the edge of the blast in this many tics.
const SPARK_TICS: i32 = 12;

/// The view shakes by this many units, for as many tics.
const SHAKE: i32 = 8;

/// A super player hits the ground or a wall.
pub(super) fn thump(game: &mut Game, id: PlayerId) {
    let body = game[id].object;
    earthquake(game, body, Some(body), Fixed::from_int(THUMP_RANGE));
    sound(game, id, sounds::S3K49);
}

/// Hurts what is near, and sends a ring of sparks along the ground or else up a wall.
#[doc(alias = "P_Earthquake")]
pub(crate) fn earthquake(game: &mut Game, id: ObjectId, source: Option<ObjectId>, range: Fixed) {
    let object = &game[id];
    let (is_level, across) = (object.is_grounded(), object.angle + Angle::DEG_90);
    let (speed, strength) = (range * object.scale / SPARK_TICS, object.scaled(SHAKE));
    let is_felt = object.player.is_some_and(|player| !game[player].is_bot());
    for angle in (0..SPARKS).map(|n| Angle::DEG_22_5 * n) {
        if !game.world.contains(id) {
            return;
        }
        let Some(spark) = objects::spawn_from(game, id, FixedVec3::ZERO, types::SUPERSPARK) else {
            continue;
        };
        let (sine, cosine) = (angle.sin() * speed, angle.cos() * speed);
        if is_level {
            (game[spark].momentum.x, game[spark].momentum.y) = (sine, cosine);
        } else {
            physics::launch(game, spark, across, cosine);
            game[spark].momentum.z = sine;
        }
    }
    if is_felt {
        game.quake = Quake::new(SHAKE as u32, strength);
    }
    physics::radius_attack(game, id, source, range, damage_types::PLAIN, false);
}
