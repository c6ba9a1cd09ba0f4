//! A bot that flies offers its leader a lift, hovers for it, and flies where that steers.

use engine_core::world::Object;

use super::{Bot, CATCH_UP_GAP, Keys, TOUCHING, speed_of};
use crate::state::{Ability, Buttons, Carrier, Plan, PlayerFlags};

impl Bot<'_> {
    /// A leader who jumps takes up the offer of a lift. Says whether it has.
    pub(super) fn accept_jump(&mut self) -> bool {
        let accepts = self.plan == Plan::OfferLift
            && !self.body.is_underwater()
            && self.leader.exiting == 0
            && self.leader.is(PlayerFlags::JUMPED)
            && !self.held(Buttons::JUMP);
        if accepts {
            self.keys.insert(Keys::JUMP);
            self.plan = Plan::Hover;
        }
        accepts
    }

    /// Whether the two stand still, side by side.
    fn can_offer_lift(&self) -> bool {
        let is_at_rest = |body: &Object| body.is_grounded() && speed_of(body).is_zero();
        self.player.stats.ability == Ability::Fly
            && is_at_rest(self.body)
            && is_at_rest(self.goal)
            && !self.body.is_underwater()
            && self.distance < self.units(TOUCHING)
            && self.body.xy() != self.goal.xy()
            && !self.leader.input.steers()
            && self.leader.charge.is_zero()
            && !self.leader.is(PlayerFlags::NO_STEERING)
            && self.leader.exiting == 0
    }

    pub(super) fn give_lift(&mut self) {
        let is_carried = self.leader.is_carried_by(Carrier::Player);
        if is_carried && self.goal.tracer == Some(self.player.object) {
            self.plan = Plan::Carry;
        } else if self.can_offer_lift() {
            self.plan = Plan::OfferLift;
        } else if self.plan == Plan::OfferLift {
            self.plan = Plan::Follow;
        }
        let (sinks, gives_up) = match self.plan {
            Plan::Hover => (
                self.gap < self.units(-CATCH_UP_GAP) || self.body.rise() > self.body.scale,
                self.distance > self.units(self.leash.slack) || !self.leader.charge.is_zero(),
            ),
            Plan::Carry => {
                (self.input.forward, self.input.side) =
                    (self.leader.input.forward, self.leader.input.side);
                (self.leader.input.holds(Buttons::SPIN), !is_carried)
            }
            _ => return,
        };
        if sinks {
            self.keys.insert(Keys::SPIN);
        } else {
            self.tap_jump();
        }
        if gives_up || self.body.is_grounded() && !self.leader.input.holds(Buttons::JUMP) {
            self.plan = Plan::Follow;
        }
    }
}
