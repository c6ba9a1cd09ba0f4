//! A ring of dust that spreads from a point.

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::TypeId;

use crate::{Game, objects, physics};

/// Each puff grows to at least this many times the ring's scale, by one part in 24 a tic.
const FULL_SIZE: Fixed = Fixed::from_int(4);
const GROWTH_TICS: i32 = 24;

/// Puffs that start at one point, and grow as they fly apart.
#[doc(alias = "P_DustRing")]
#[derive(Clone, Copy)]
pub(crate) struct DustRing {
    pub kind: TypeId,
    pub count: i32,
    /// The least speed of a puff, whatever the scale.
    pub speed: Fixed,
    /// The size of a new puff at scale 1.
    pub first_size: Fixed,
}

impl DustRing {
    pub fn spawn(self, game: &mut Game, centre: FixedVec3, scale: Fixed) {
        let spacing = Angle::from_degrees(Fixed::from_int(360) / Fixed::from_int(self.count));
        for index in 0..self.count {
            let Some(id) = objects::spawn(game, self.kind, centre) else { continue };
            objects::set_scale_and_goal(game, id, self.first_size * scale);
            let random = &mut game.world.random;
            let (size, speed, rise) = (random.fraction(), random.fraction(), random.signed());
            let heading = spacing * index;
            let puff = &mut game[id];
            puff.angle = heading + Angle::DEG_90;
            (puff.goal_scale, puff.scale_speed) = ((FULL_SIZE + size) * scale, scale / GROWTH_TICS);
            puff.momentum.z = scale * rise / 64;
            physics::thrust(game, id, heading, self.speed + speed * scale);
        }
    }
}
