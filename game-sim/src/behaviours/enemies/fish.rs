//! The SDURF, a fish that leaps out of the water.

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::{ObjectId, TypeId};

use super::parts::type_named;
use crate::game::Rules;
use crate::objects::{distance_to, thing_arg};
use crate::{Game, objects};

/// It leaps again once it is this deep, in units.
const DEPTH: i32 = 64;
/// In quarters of a unit per tic, as a thing gives it.
const USUAL_STRENGTH: i32 = 44;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_FishJump", leap);
}

/// The arguments are the speed of a leap, if the map is not to give it, and the type of a trail.
fn leap(game: &mut Game, id: ObjectId, [speed, trail]: [i32; 2]) {
    if trail != 0 {
        leave_trail(game, id, type_named(trail));
    }
    let kind = game.type_of(id);
    let (rising, falling) = (kind.see_state, kind.melee_state..=kind.expiry_state);
    let fish = &game[id];
    if fish.position.z <= fish.floor.max(fish.water_top - fish.scaled(DEPTH)) {
        let speed = if speed == 0 { speed_from_map(game, id) } else { Fixed::from_raw(speed) };
        game[id].momentum.z = speed * game[id].scale;
        objects::set_state_silently(game, id, rising);
    }
    if game[id].momentum.z.is_negative() && !falling.contains(&game[id].state) {
        objects::set_state_silently(game, id, *falling.start());
    }
}

fn speed_from_map(game: &Game, id: ObjectId) -> Fixed {
    if game.world.level.binary && game[id].angle != Angle::ZERO {
        return game[id].angle.to_fixed_degrees() >> 2;
    }
    let strength = thing_arg(game, id, 0).filter(|&arg| arg != 0);
    Fixed::from_raw(strength.unwrap_or(USUAL_STRENGTH) << 14)
}

/// There is a trail only while a player is within the range that the type has as its speed.
fn leave_trail(game: &mut Game, id: ObjectId, kind: TypeId) {
    let range = Fixed::from_raw(game.type_of(id).speed);
    if game.player_ids().any(|player| distance_to(game, id, game[player].object) < range) {
        let radius = game[id].radius.to_int();
        let [y, x] = [(); 2].map(|()| game.world.random.between(radius, -radius));
        objects::spawn_from(game, id, FixedVec3::from_int(x, y, 0), kind);
    }
}
