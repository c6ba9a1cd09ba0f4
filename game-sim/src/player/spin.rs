//! Rolling and the spin dash.

use engine_core::level::SectorEffects;
use engine_core::math::Fixed;
use engine_core::world::{Host, PlayerId};

use super::{Buttons, PlayerFlags};
use crate::Game;
use crate::definitions::{sounds, states};

/// A roll needs more speed than this and a spin dash less, in units per tic.
pub(super) const ROLL_SPEED: i32 = 5;

/// The speed given to a roll that is not allowed to end, in units per tic.
pub(super) const FORCED_ROLL_SPEED: i32 = 10;

impl Game {
    pub(super) fn spin(&mut self, id: PlayerId, grounded: bool) {
        if self[id].input.holds(Buttons::SPIN)
            && self.hook(|hooks, game| hooks.spin_special(game, id))
        {
            return;
        }
        let player = &self[id];
        if player.stats.spins
            && player.exiting == 0
            && !player.is_in_pain()
            && !player.flags.intersects(PlayerFlags::SLIDING | PlayerFlags::GLIDING)
        {
            self.answer_spin_button(id, grounded);
        }
        if grounded {
            self.end_slow_roll(id);
        }
    }

    /// Whether the ground is level enough to stand still on.
    pub(super) fn has_footing(&self, id: PlayerId) -> bool {
        (self.world.slope_under(self[id].object))
            .is_none_or(|slope| !slope.has_physics() || slope.gradient.abs() < Fixed::HALF)
    }

    fn answer_spin_button(&mut self, id: PlayerId, grounded: bool) {
        let footing = self.has_footing(id);
        let (player, body) = self.parts(id);
        let (held, threshold) = (player.input.holds(Buttons::SPIN), body.scaled(ROLL_SPEED));
        let pressed = held
            && grounded
            && body.momentum.z.is_zero()
            && !player.flags.intersects(PlayerFlags::SPIN_HELD | PlayerFlags::SPINNING);
        let released = grounded
            && player.is(PlayerFlags::CHARGING | PlayerFlags::SPINNING)
            && !player.is(PlayerFlags::SPIN_HELD);

        let (state, sound) = if pressed && player.speed < threshold && footing {
            body.momentum.set_xy(player.conveyed);
            player.flags |= PlayerFlags::SPINNING | PlayerFlags::CHARGING | PlayerFlags::SPIN_HELD;
            player.charge = player.stats.min_dash;
            (states::PLAY_SPINDASH, sounds::SPNDSH)
        } else if held && player.is(PlayerFlags::CHARGING) {
            if player.speed < threshold {
                player.charge = (player.charge + Fixed::ONE).min(player.stats.max_dash);
                return;
            }
            player.flags.remove(PlayerFlags::CHARGING);
            (states::PLAY_ROLL, sounds::SPIN)
        } else if pressed && (player.speed > threshold || !footing) {
            player.flags |= PlayerFlags::SPINNING | PlayerFlags::SPIN_HELD;
            (states::PLAY_ROLL, sounds::SPIN)
        } else if released {
            player.flags.remove(PlayerFlags::CHARGING);
            player.speed = std::mem::take(&mut player.charge) * body.scale;
            body.launch(body.angle, player.speed);
            (states::PLAY_ROLL, sounds::ZOOM)
        } else {
            return;
        };
        self.set_pose(id, state);
        self.play(sound, Some(self[id].object));
    }

    fn end_slow_roll(&mut self, id: PlayerId) {
        let (player, body) = (&self[id], self.body(id));
        if !player.is(PlayerFlags::SPINNING)
            || player.is(PlayerFlags::CHARGING)
            || player.speed >= body.scaled(ROLL_SPEED)
            || !self.has_footing(id)
        {
            return;
        }
        let must_roll = body.ceiling - body.floor < self.standing_height(id)
            || self.feels(player.object, SectorEffects::FORCE_SPIN);
        let (player, body) = self.parts(id);
        if must_roll {
            body.launch(body.angle, body.scaled(FORCED_ROLL_SPEED));
        } else {
            player.flags.remove(PlayerFlags::SPINNING);
            body.momentum.set_xy(player.conveyed);
            self.set_pose(id, states::PLAY_STND);
        }
    }
}
