//! A bot charges and rolls when its leader does.

use super::{Bot, Keys, TOUCHING, speed_of};
use crate::state::{Buttons, Input, Plan, PlayerFlags};

impl Bot<'_> {
    pub(super) fn copy_spin(&mut self) {
        if self.plan == Plan::Spin && !self.leader.flags.intersects(PlayerFlags::ANY_SPIN) {
            self.plan = Plan::Follow;
            return;
        }
        if !matches!(self.plan, Plan::Follow | Plan::Spin) || !self.player.stats.spins() {
            return;
        }
        let is_charging = !self.leader.charge.is_zero();
        let is_rolling =
            self.leader.is(PlayerFlags::SPINNING) && self.leader.charge == self.player.charge;
        let can_roll = self.player.is(PlayerFlags::SPINNING) || !self.held(Buttons::SPIN);
        let joins = if self.is_two_d {
            let joins = can_roll && (is_rolling || is_charging && speed_of(self.body).is_zero());
            self.keys.set(Keys::SPIN, joins || self.keys.contains(Keys::SPIN));
            joins
        } else if is_charging {
            self.join_charge()
        } else if is_rolling && can_roll {
            self.spin_alongside();
            self.input.forward = Input::FULL;
            true
        } else if is_rolling {
            false
        } else {
            return;
        };
        self.plan = if joins { Plan::Spin } else { Plan::Follow };
    }

    /// Walks up to a leader who is near, and charges beside it. Says whether it is near.
    fn join_charge(&mut self) -> bool {
        let touching = self.units(TOUCHING);
        if self.distance < touching {
            let can_charge =
                !self.player.is(PlayerFlags::SPINNING) || !self.player.charge.is_zero();
            if can_charge && speed_of(self.body).is_zero() {
                self.spin_alongside();
            }
            return true;
        }
        let is_near = self.distance > touching && self.distance < self.units(self.leash.slack);
        if is_near {
            self.turn_to(self.bearing());
            self.input.forward = Input::FULL;
        }
        is_near
    }

    fn spin_alongside(&mut self) {
        self.turn_to(self.goal.angle);
        self.keys.insert(Keys::SPIN);
    }
}
