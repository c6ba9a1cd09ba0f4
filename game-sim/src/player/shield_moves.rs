//! What a shield does for a press of spin in mid-air.

use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Host, ObjectFlags, PlayerId};

use super::{PlayerFlags, Shield};
use crate::Game;

/// Speeds, in units per tic.
const STOMP_SPEED: i32 = 24;
const BURST_SPEED: i32 = 30;
const HOMING_SPEED: i32 = 45;

/// How far off an attraction shield finds something to fly at, in units.
const HOMING_RANGE: i32 = 512;

impl Game {
    /// Uses the shield's own move, and says whether it has one.
    pub(super) fn use_shield(&mut self, id: PlayerId) -> bool {
        let player = &self[id];
        if player.flags.intersects(PlayerFlags::SPIN_HELD | PlayerFlags::THOKKED) {
            return false;
        }
        if player.shield != Shield::NONE && self.hook(|hooks, game| hooks.shield_special(game, id))
        {
            return true;
        }
        let (player, body) = self.parts(id);
        let momentum = match player.shield.kind() {
            Shield::WHIRLWIND | Shield::THUNDER => {
                self.jump_again(id);
                return true;
            }
            Shield::ARMAGEDDON => {
                self.detonate_shield(id);
                return true;
            }
            Shield::FORCE => FixedVec3::ZERO,
            Shield::ELEMENTAL | Shield::BUBBLE => {
                FixedVec2::ZERO.extend(-body.upwards(body.scaled(STOMP_SPEED)))
            }
            Shield::FLAME => {
                FixedVec2::polar(body.angle, body.scaled(BURST_SPEED)).extend(Fixed::ZERO)
            }
            Shield::ATTRACTION => self.homing_dash(id).unwrap_or(self.body(id).momentum),
            _ => return false,
        };
        let (player, body) = self.parts(id);
        body.momentum = momentum;
        player.flags.insert(PlayerFlags::THOKKED);
        player.flags.remove(PlayerFlags::RISING_JUMP);
        true
    }

    /// The momentum that takes a player to the nearest enemy or monitor ahead.
    fn homing_dash(&self, id: PlayerId) -> Option<FixedVec3> {
        let body = self.body(id);
        let (ahead, range) = (FixedVec2::polar(body.angle, Fixed::ONE), body.scaled(HOMING_RANGE));
        let prey = ObjectFlags::HOSTILE | ObjectFlags::MONITOR;
        let (distance, offset) = (self.world.objects())
            .filter(|(_, other)| other.flags.intersects(prey) && other.is_alive())
            .map(|(_, other)| other.position - body.position)
            .map(|to| (FixedVec2::new(to.xy().approx_length(), to.z).approx_length(), to))
            .filter(|&(distance, to)| {
                (Fixed::ONE..range).contains(&distance) && !to.xy().dot(ahead).is_negative()
            })
            .min_by_key(|&(distance, _)| distance)?;
        Some(offset * (body.scaled(HOMING_SPEED) / distance))
    }
}
