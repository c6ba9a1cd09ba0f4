//! Looking for a player, and walking after one in eight directions as Doom's monsters do.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{self, Ledges, ObjectFlags, ObjectId};

use crate::Game;

/// The direction of an object that is not walking.
const NOWHERE: i32 = -1;

/// A player this near is noticed even from behind, in units.
const EARSHOT: i32 = 64;

/// A walker does not follow an axis on which its target is this near, in units.
const NEAR_ENOUGH: Fixed = Fixed::from_int(10);

/// Each axis of a diagonal step of length 1.
const DIAGONAL: Fixed = Fixed::from_raw(46_341);

fn angle_of(direction: i32) -> Angle {
    Angle::from_raw((direction as u32) << 29)
}

fn unit_step(direction: i32) -> FixedVec2 {
    let step = FixedVec2::polar(angle_of(direction), Fixed::ONE);
    let even = |part: Fixed| if direction % 2 == 0 { part } else { DIAGONAL * part.raw().signum() };
    FixedVec2::new(even(step.x), even(step.y))
}

impl Game {
    /// The first living player that an object can see within `range`, if that is positive.
    pub(crate) fn look_for_player(
        &self,
        id: ObjectId,
        range: Fixed,
        all_round: bool,
    ) -> Option<ObjectId> {
        let looker = &self[id];
        self.player_ids().map(|player| self[player].object).find(|&body| {
            let offset = self[body].position - looker.position;
            let distance = offset.xy().approx_length();
            let bearing = offset.xy().angle() - looker.angle;
            let is_behind = bearing > Angle::DEG_90 && bearing < Angle::DEG_270;
            let in_range = !range.is_positive() || offset.approx_length() <= range;
            self[body].is_alive()
                && in_range
                && (all_round || !is_behind || distance <= looker.scaled(EARSHOT))
                && self.world.can_see(id, body)
        })
    }

    /// An object's target, if that can still be hurt. Otherwise it looks for another, or sleeps.
    pub(super) fn keep_prey(&mut self, id: ObjectId) -> Option<ObjectId> {
        let prey = self.target_of(id).filter(|&id| self[id].flags.contains(ObjectFlags::SHOOTABLE));
        if prey.is_none() {
            self[id].target = self.look_for_player(id, Fixed::ZERO, true);
            if self[id].target.is_none() {
                self.show_state(id, self.type_of(id).spawn_state);
            }
        }
        prey
    }

    /// Turns an eighth of a turn towards the direction of walking.
    pub(super) fn turn_to_walk(&mut self, id: ObjectId) {
        let walker = &mut self[id];
        if walker.move_direction != NOWHERE {
            let facing = (walker.angle.raw() >> 29) as i32;
            let error = (angle_of(facing) - angle_of(walker.move_direction)).signed();
            walker.angle = angle_of(facing - error.signum());
        }
    }

    /// Takes one step after `prey`.
    pub(super) fn walk_after(&mut self, id: ObjectId, prey: ObjectId) {
        self[id].move_count = self[id].move_count.saturating_sub(1);
        if self[id].move_count < 0 || !self.step(id, self[id].move_direction) {
            self.choose_direction(id, prey);
        }
    }

    /// Takes one step in the best direction that is open, and means to keep to it for a while.
    pub(crate) fn choose_direction(&mut self, id: ObjectId, prey: ObjectId) {
        let directions = self.directions_to_try(id, prey);
        let found = directions.into_iter().find(|&direction| self.step(id, direction));
        self[id].move_direction = found.unwrap_or(NOWHERE);
        self[id].move_count = i32::from(self.world.random.byte() & 15);
    }

    fn step(&mut self, id: ObjectId, direction: i32) -> bool {
        self.step_at(id, direction, self.type_of(id).speed)
    }

    /// Tries one step of `speed` units.
    pub(crate) fn step_at(&mut self, id: ObjectId, direction: i32, speed: i32) -> bool {
        let goal = self[id].xy() + unit_step(direction) * self[id].scaled(speed);
        direction != NOWHERE && world::try_move(self, id, goal, Ledges::Avoid)
    }

    /// Towards the prey, then straight on, then any way at all, and only last back.
    fn directions_to_try(&mut self, id: ObjectId, prey: ObjectId) -> Vec<i32> {
        let (offset, old) = (self[prey].xy() - self[id].xy(), self[id].move_direction);
        let back = if old == NOWHERE { NOWHERE } else { (old + 4) & 7 };
        let along = |distance: Fixed, forwards: i32| {
            (distance.abs() > NEAR_ENOUGH).then_some(if distance.is_positive() {
                forwards
            } else {
                forwards + 4
            })
        };
        let mut axes = [along(offset.x, 0), along(offset.y, 2)];
        let diagonal = axes[0].zip(axes[1]).map(|(x, y)| if y - x == 6 { 7 } else { (x + y) / 2 });
        let random = &mut self.world.random;
        if random.chance(Fixed::ONE * 25 / 32) || offset.y.abs() > offset.x.abs() {
            axes.reverse();
        }
        let clockwise = random.chance(Fixed::HALF);
        let all = (0..8).map(|direction| if clockwise { 7 - direction } else { direction });
        let preferred = [diagonal, axes[0], axes[1], Some(old)].into_iter().flatten();
        preferred.chain(all).filter(|&direction| direction != back).chain([back]).collect()
    }
}
