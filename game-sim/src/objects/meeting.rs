//! What happens when one object moves into another.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::tick::{Blow, Harm};
use engine_core::world::{Meeting, Modes, ObjectFlags, ObjectId, PlayerId, Status};

use crate::Game;
use crate::definitions::Role;

/// The fastest that a player pushes something, in units per tic on each axis.
const PUSH_SPEED: i32 = 4;

impl Game {
    pub(crate) fn meet_object(&mut self, mover: ObjectId, other: ObjectId) -> Meeting {
        let has = |id: ObjectId, flag| self[id].flags.contains(flag);
        let meeting = match (self[mover].player, self[other].player) {
            (Some(_), Some(_)) => Some(Meeting::Pass),
            _ if has(mover, ObjectFlags::MISSILE) => Some(self.missile_meets(mover, other)),
            (Some(player), None) => {
                self.brush(player, other).or_else(|| self.player_meets(player, other))
            }
            (None, Some(player)) => self.brush(player, mover),
            (None, None) => self.objects_meet(mover, other),
        };
        meeting.unwrap_or_else(|| {
            let solid = [mover, other].map(|id| self[id].flags).iter().all(|flags| {
                flags.contains(ObjectFlags::SOLID) && !flags.contains(ObjectFlags::NO_CLIP)
            });
            if solid { Meeting::Solid } else { Meeting::Pass }
        })
    }

    /// The meetings that are the same whichever of the two is moving.
    fn brush(&mut self, player: PlayerId, other: ObjectId) -> Option<Meeting> {
        let (body, flags) = (self[player].object, self[other].flags);
        if flags.contains(ObjectFlags::PAIN) {
            if self[body].is_level_with(&self[other]) && self[other].is_alive() {
                self.damage(body, Blow { harm: self.element_of(other), ..Blow::by(other) });
            }
        } else if flags.contains(ObjectFlags::SPECIAL) {
            self.touch(player, other);
        } else {
            return None;
        }
        Some(Meeting::Pass)
    }

    /// A harmful type keeps its element in its mass.
    fn element_of(&self, id: ObjectId) -> Harm {
        match u8::try_from(self.type_of(id).mass).map(Harm) {
            Ok(harm @ (Harm::WATER | Harm::FIRE | Harm::ELECTRIC | Harm::SPIKE)) => harm,
            _ if self[id].flags.contains(ObjectFlags::FIRE) => Harm::FIRE,
            _ => Harm::PLAIN,
        }
    }

    fn player_meets(&mut self, player: PlayerId, other: ObjectId) -> Option<Meeting> {
        let (body, flags) = (self[player].object, self[other].flags);
        if flags.contains(ObjectFlags::PUSHABLE) && self[body].overlaps_in_height(&self[other]) {
            self.push(body, other);
        }
        let role = self.type_of(other).role;
        match role {
            Role::Spike if flags.contains(ObjectFlags::SOLID) => self.test_spike(body, other),
            Role::Fan => self.blow_with_fan(player, other),
            _ if flags.contains(ObjectFlags::SPRING) => return Some(self.meet_spring(body, other)),
            _ if flags.contains(ObjectFlags::MONITOR) && self.can_damage(player, other) => {
                return Some(self.attack_monitor(body, other));
            }
            _ => {}
        }
        None
    }

    fn objects_meet(&mut self, mover: ObjectId, other: ObjectId) -> Option<Meeting> {
        let [mover_flags, other_flags] = [mover, other].map(|id| self[id].flags);
        if mover_flags.contains(ObjectFlags::PUSHABLE) && other_flags.contains(ObjectFlags::SPRING)
        {
            return Some(self.meet_spring(mover, other));
        }
        ((mover_flags & other_flags).contains(ObjectFlags::ENEMY)
            && self[mover].is_level_with(&self[other]))
        .then_some(Meeting::Refuse)
    }

    fn missile_meets(&mut self, missile: ObjectId, other: ObjectId) -> Meeting {
        let (shot, victim) = (&self[missile], &self[other]);
        let owner = shot.target.filter(|&owner| self.world.contains(owner));
        // A missile that is itself an enemy has its prey for a target, and not its owner.
        let owner = owner.filter(|_| !shot.flags.contains(ObjectFlags::ENEMY));
        if !shot.is_level_with(victim) || owner.is_some_and(|id| self[id].kind == victim.kind) {
            return Meeting::Pass;
        }
        if victim.flags.contains(ObjectFlags::SHOOTABLE) {
            let harm = self.element_of(missile);
            self.damage(other, Blow { source: owner, harm, ..Blow::by(missile) });
        } else if !victim.flags.contains(ObjectFlags::SOLID) {
            return Meeting::Pass;
        }
        Meeting::Refuse
    }

    fn push(&mut self, body: ObjectId, pushable: ObjectId) {
        let limit = self[pushable].scaled(PUSH_SPEED).max(Fixed::ZERO);
        let FixedVec2 { x, y } = self[body].momentum.xy();
        let mut push = FixedVec2::new(x.clamp(-limit, limit), y.clamp(-limit, limit));
        self[body].momentum.set_xy(push);
        if self[pushable].modes.intersects(Modes::CLASSIC_PUSH | Modes::SLIDE_PUSH) {
            let weaker = if x.abs() < y.abs() { &mut push.x } else { &mut push.y };
            *weaker = Fixed::ZERO;
        }
        if self[pushable].modes.contains(Modes::SLIDE_PUSH) && !push.is_zero() {
            push = FixedVec2::polar(push.angle(), Fixed::from_raw(self.type_of(pushable).speed));
        }
        self[pushable].momentum.set_xy(push);
        self[pushable].target = Some(body);
    }

    /// Spikes hurt only those who come down on their points.
    fn test_spike(&mut self, body: ObjectId, spike_id: ObjectId) {
        let (victim, spike) = (&self[body], &self[spike_id]);
        let gap = if spike.is_flipped() {
            spike.position.z - victim.top()
        } else {
            victim.position.z - spike.top()
        } - spike.scale;
        if !gap.is_negative() && !(gap + spike.upwards(victim.momentum.z)).is_positive() {
            self.damage(body, Blow { harm: Harm::SPIKE, ..Blow::by(spike_id) });
        }
    }

    fn meet_spring(&mut self, id: ObjectId, spring: ObjectId) -> Meeting {
        if !self[id].is_level_with(&self[spring]) || self[id].status.contains(Status::SPRUNG) {
            return Meeting::Pass;
        }
        self.fire_spring(spring, id);
        Meeting::Refuse
    }

    fn attack_monitor(&mut self, body: ObjectId, monitor: ObjectId) -> Meeting {
        let (attacker, target) = (&self[body], &self[monitor]);
        if attacker.position.z > target.top() + target.scale
            || attacker.top() < target.position.z - target.scale
        {
            return Meeting::Pass;
        }
        self.damage(monitor, Blow::by(body));
        let attacker = &mut self[body];
        if attacker.rise().is_negative() {
            attacker.momentum.z = -attacker.momentum.z;
        }
        Meeting::Refuse
    }
}
