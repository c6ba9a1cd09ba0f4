//! Springs, fans and steam.

use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{self, Ledges, ObjectId, PlayerId, Status};

use crate::Game;
use crate::definitions::{ObjectType, states, types};
use crate::player::{Carrier, PlayerFlags, Pose};

impl Game {
    /// Launches an object by the speeds that the spring's type holds.
    pub(crate) fn fire_spring(&mut self, spring: ObjectId, id: ObjectId) {
        let ObjectType { mass, damage, raise_state, .. } = *self.type_of(spring);
        let scale = (self[id].scale * self[spring].scale).sqrt();
        let vertical = self[spring].upwards(Fixed::from_raw(mass)) * scale;
        let (horizontal, angle) = (Fixed::from_raw(damage) * scale, self[spring].angle);
        self[id].status.insert(Status::SPRUNG);
        self[id].slope = None;
        self.place_on_spring(id, spring, vertical, horizontal);

        let object = &mut self[id];
        object.slope = None;
        if !vertical.is_zero() {
            object.momentum.z = vertical;
        }
        if !horizontal.is_zero() {
            object.launch(angle, horizontal);
        }
        if let Some(player) = object.player {
            if !horizontal.is_zero() {
                self.turn_player(player, angle);
            }
            self.pose_for_spring(player, vertical);
        }
        if raise_state != states::NULL && self[spring].state < raise_state {
            self.set_state(spring, raise_state);
        }
    }

    /// Lines an object up with a spring, so that every launch from it follows the same path.
    fn place_on_spring(&mut self, id: ObjectId, spring: ObjectId, vertical: Fixed, across: Fixed) {
        if !across.is_zero() {
            let mut goal = self[spring].xy();
            if vertical.is_zero() {
                let reach = self[id].radius + self[spring].radius + Fixed::EPSILON;
                let FixedVec2 { x, y } = FixedVec2::polar(self[spring].angle, reach * 2);
                goal += FixedVec2::new(x.min(reach).max(-reach), y.min(reach).max(-reach));
            }
            self[id].momentum.set_xy(FixedVec2::ZERO);
            world::try_move(self, id, goal, Ledges::Cross);
        }
        if vertical.is_positive() {
            self[id].position.z = self[spring].top() + Fixed::EPSILON;
        } else if vertical.is_negative() {
            self[id].position.z = self[spring].position.z - self[id].height - Fixed::EPSILON;
        }
    }

    fn pose_for_spring(&mut self, id: PlayerId, vertical: Fixed) {
        const KEPT: PlayerFlags =
            PlayerFlags::JUMPED.union(PlayerFlags::RISING_JUMP).union(PlayerFlags::SPINNING);
        let (player, body) = self.parts(id);
        let (before, had_charge) = (player.flags & KEPT, !player.charge.is_zero());
        player.reset();
        player.flags.remove(PlayerFlags::BRAKE_ARMED);

        let state = if !vertical.is_zero() {
            if body.upwards(vertical).is_positive() {
                states::PLAY_SPRING
            } else {
                states::PLAY_FALL
            }
        } else if before.intersects(PlayerFlags::JUMPED | PlayerFlags::SPINNING) {
            player.flags |= before;
            if !had_charge {
                return;
            }
            states::PLAY_ROLL
        } else if body.is_grounded() {
            states::PLAY_WALK
        } else if body.momentum.z.is_positive() {
            states::PLAY_SPRING
        } else {
            states::PLAY_FALL
        };
        self.set_pose(id, state);
    }

    /// A fan's health is its reach.
    pub(super) fn blow_with_fan(&mut self, player: PlayerId, fan_id: ObjectId) {
        let (body, fan) = (self.body(player), &self[fan_id]);
        let behind = if fan.is_flipped() {
            body.position.z > fan.top()
        } else {
            body.top() < fan.position.z
        };
        if self[player].pose == Pose::Pain || behind {
            return;
        }
        let top_speed = Fixed::from_raw(self.type_of(fan_id).mass) * fan.scale;
        let blows = self.fan_reaches(fan_id, player) && fan.upwards(body.momentum.z) < top_speed;
        self.parts(player).1.slope = None;
        if blows {
            self.blow_upwards(player, Some(fan_id));
        }
    }

    pub(crate) fn fan_reaches(&self, fan: ObjectId, player: PlayerId) -> bool {
        let (body, fan) = (self.body(player), &self[fan]);
        let distance = if fan.is_flipped() {
            fan.top() - body.top()
        } else {
            body.position.z - fan.position.z
        };
        distance <= Fixed::from_int(fan.health)
    }

    /// Gives a player one gust from a fan, or from a sector that blows.
    pub(crate) fn blow_upwards(&mut self, id: PlayerId, fan: Option<ObjectId>) {
        let kind = fan.map_or(types::FAN, |fan| self[fan].kind);
        let top_speed = Fixed::from_raw(self.definitions.types[kind].mass);
        let sign = if fan.is_some_and(|fan| self[fan].is_flipped()) { -1 } else { 1 };
        let (player, body) = self.parts(id);
        body.momentum.z = (body.momentum.z * sign + top_speed / 4).min(top_speed) * sign;
        if player.carrier.is_none() {
            player.reset();
            player.carrier = Some(Carrier::Fan(fan));
            self.set_pose(id, states::PLAY_FALL);
        }
    }

    /// Steam throws a player only in the first frame of each puff.
    pub(super) fn blow_with_steam(&mut self, player: PlayerId, steam: ObjectId) {
        let ObjectType { spawn_state, mass, .. } = *self.type_of(steam);
        if self[steam].state == spawn_state {
            let speed = self[steam].upwards(Fixed::from_raw(mass)) * self[steam].scale;
            let (blown, body) = self.parts(player);
            (body.momentum.z, body.slope) = (speed, None);
            blown.reset();
            self.set_pose(player, states::PLAY_FALL);
        }
    }
}
