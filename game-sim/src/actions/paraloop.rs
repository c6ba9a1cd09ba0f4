//! A ring of sparkles that closes on its centre, or bursts from it.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectFlags, ObjectId, StateId, TypeId};

use crate::definitions::states;
use crate::{Game, objects, physics};

const SPEED: Fixed = Fixed::from_int(5);
/// The sparkles start at the radius divided by this.
const SHRINKAGE: Fixed = Fixed::ratio(5, 4);
/// A sparkle lasts a tic for each of this many units, and spends its last tics fading.
const UNITS_PER_TIC: i32 = 4;
const FADING_TICS: i32 = 7;
/// The steps of the sine table.
const STEPS: i32 = 8192;

#[doc(alias = "P_SpawnParaloop")]
#[derive(Clone, Copy)]
pub(crate) struct Paraloop {
    pub centre: FixedVec3,
    pub radius: Fixed,
    pub count: i32,
    pub kind: TypeId,
    /// In place of the type's first state, unless it is null.
    pub state: StateId,
    /// How far the ring leans about the x axis, from upright.
    pub tilt: Angle,
    /// Whether the sparkles start at the centre.
    pub bursts: bool,
}

impl Paraloop {
    pub fn spawn(self, game: &mut Game) {
        let radius = self.radius / SHRINKAGE;
        for index in 0..self.count.min(STEPS) {
            let angle = Angle::from_step((STEPS / self.count * index) as u32);
            let FixedVec2 { x, y: up } = FixedVec2::polar(angle, radius);
            let offset = FixedVec3::new(x, up * -self.tilt.sin(), up * self.tilt.cos());
            if let Some(id) = objects::spawn(game, self.kind, self.centre + offset) {
                self.send_inwards(game, id, (radius / UNITS_PER_TIC).to_int() + 1);
            }
        }
    }

    fn send_inwards(self, game: &mut Game, id: ObjectId, tics: i32) {
        let sparkle = &mut game[id];
        sparkle.position.z -= sparkle.height >> 1;
        let way = self.centre - sparkle.position;
        sparkle.angle = way.xy().angle();
        if self.state != states::NULL && !objects::set_state(game, id, self.state) {
            return;
        }
        game[id].momentum = way / way.approx_length().max(Fixed::EPSILON) * SPEED;
        if self.bursts {
            physics::set_origin(game, id, self.centre);
        }
        let Some(sparkle) = game.world.get_mut(id) else { return };
        sparkle.flags = (sparkle.flags | ObjectFlags::NO_CLIP_THING) - ObjectFlags::SPECIAL;
        (sparkle.fuse, sparkle.tics) = (tics.max(2), (tics - FADING_TICS).max(1));
    }
}
