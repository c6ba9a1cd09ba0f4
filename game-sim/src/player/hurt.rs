//! A player is hit.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::tick::{Blow, Harm};
use engine_core::world::{Host, ObjectFlags, ObjectId, PlayerId};

use super::powers::FLASHING_TICS;
use super::{Player, PlayerFlags, Shield};
use crate::Game;
use crate::definitions::{sounds, states, types};

/// Rings cannot be collected until the flashing timer is down to this.
const RECOVERED: u16 = 78;

/// The upward speed of a knock-back, in air and in water.
const RECOIL: Fixed = Fixed::from_raw(452_198);
const WATER_RECOIL: Fixed = Fixed::from_raw(264_941);

const MOST_SPILLED: i32 = 32;

/// Spilled rings fly out in circles of this many.
const RINGS_PER_CIRCLE: i32 = 16;

const SPILLED_RING_TICS: i32 = 280;

/// Each loss adds this many tics to the time for which spills fly further.
const LOSS_TICS: i32 = 350;

impl Player {
    pub(crate) fn is_immune_to(&self, harm: Harm) -> bool {
        let is_protected = self.powers.flashing > 0
            || self.powers.invincibility > 0
            || self.shield.wards_off(harm);
        self.exiting > 0 || self.is(PlayerFlags::GOD_MODE) || is_protected && !harm.is_fatal()
    }

    pub(crate) fn can_collect(&self) -> bool {
        !(RECOVERED + 1..=FLASHING_TICS).contains(&self.powers.flashing)
    }
}

impl Game {
    /// A hit costs the shield, or else the rings, or else a life.
    pub(crate) fn hurt_player(&mut self, id: PlayerId, blow: Blow) {
        let Player { object: body, shield, rings, .. } = self[id];
        if blow.harm.is_fatal() || shield == Shield::NONE && rings <= 0 {
            return self.kill(body, blow);
        }
        self.knock_back(id, blow.inflictor);
        if shield == Shield::NONE {
            self.spill_rings(id, rings);
            self[id].rings = 0;
            self.play(sounds::ALTOW1, Some(body));
        } else if shield == Shield::ARMAGEDDON {
            self.detonate_shield(id);
        } else {
            self[id].shield = shield.weakened();
            self.play(sounds::SHLDLS, Some(body));
        }
    }

    /// Whether a player breaks an enemy or a monitor by running into it.
    pub(crate) fn can_damage(&mut self, id: PlayerId, object: ObjectId) -> bool {
        self.hook(|hooks, game| hooks.can_damage(game, id, object)).unwrap_or_else(|| {
            let is_monitor = self[object].flags.contains(ObjectFlags::MONITOR);
            self[id].is_attacking() || self[id].powers.invincibility > 0 && !is_monitor
        })
    }

    /// Throws a player back from an attacker, or from where it was going.
    pub(crate) fn knock_back(&mut self, id: PlayerId, attacker: Option<ObjectId>) {
        let came_from = |id: ObjectId| self[id].xy() - self[id].momentum.xy();
        let away = attacker.map(|attacker| came_from(self[id].object) - came_from(attacker));
        self[id].reset();
        self.set_pose(id, states::PLAY_PAIN);

        let (player, body) = self.parts(id);
        let backwards = Some(-body.momentum.xy()).filter(|momentum| !momentum.is_zero());
        body.position.z += body.upwards(Fixed::EPSILON);
        body.set_rise(if body.is_underwater() { WATER_RECOIL } else { RECOIL });
        body.launch(away.or(backwards).map_or(body.angle, FixedVec2::angle), body.scaled(4));
        player.powers.flashing = FLASHING_TICS;
    }

    pub(crate) fn spill_rings(&mut self, id: PlayerId, rings: i32) {
        let (count, body) = (rings.min(MOST_SPILLED), self.body(id));
        let (momentum, position, scale) = (body.momentum.xy(), body.position, body.scale);
        let is_moving = momentum.x.abs() > scale || momentum.y.abs() > scale;
        let middle = if is_moving { (-momentum).angle() } else { body.angle };
        let vigour = Fixed::ONE + Fixed::from_int(self[id].loss_time) / Fixed::from_int(LOSS_TICS);
        let (body, is_flipped) = (self[id].object, body.is_flipped());

        for index in 0..count {
            let Some(ring) = self.spawn(types::FLINGRING, position) else { continue };
            self.set_scale(ring, scale);
            if is_flipped {
                self.turn_over(ring);
            }
            let spread = Angle::from_step((512 * index - 256 * (count - 1)) as u32);
            let (across, up) = if index < RINGS_PER_CIRCLE { (2, 3) } else { (3, 4) };
            let ring = &mut self[ring];
            ring.launch(middle + spread, vigour * across * scale);
            ring.set_rise(vigour * up * (1 + index % 2));
            (ring.fuse, ring.target, ring.goal_scale) = (SPILLED_RING_TICS, Some(body), scale);
        }
        self[id].loss_time += LOSS_TICS;
    }
}
