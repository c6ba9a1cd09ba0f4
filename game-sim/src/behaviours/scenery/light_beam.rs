//! A shaft of light under water, which fades and starts again near where it was placed.

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::ObjectId;

use crate::game::Rules;
use crate::{Game, objects, physics};

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_LightBeamReset", start_again);
}

/// It starts up to 64 units from its thing, and drifts by up to one, across the way that faces.
fn start_again(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let scale = Fixed::ONE + Fixed::ratio(game.world.random.signed(), 256);
    objects::set_scale_and_goal(game, id, scale);
    let Some(thing) = objects::thing_of(game, id) else { return };
    let home = thing.position.extend(Fixed::from_int(thing.height.into()));
    let facing = Angle::degrees(1) * i32::from(thing.angle);
    let across = |[x, y, z]: [i32; 3]| {
        FixedVec3::new(-facing.sin() * x, facing.cos() * y, Fixed::from_int(z))
    };

    let [x, y, z, start_z, start_y, start_x] = [(); 6].map(|()| game.world.random.signed());
    game[id].momentum = across([x, y, z]) / 128;
    physics::set_origin(game, id, home + across([start_x, start_y, start_z]) / 2);
}
