//! Jumping, and what the buttons do in mid-air.

use engine_core::level::SectorEffects;
use engine_core::math::{Fixed, FixedVec3};
use engine_core::world::{Host, Modes, PlayerId, Status};

use super::{Ability, Buttons, PlayerFlags};
use crate::Game;
use crate::definitions::{sounds, states, types};

/// Take-off speeds, in units per tic.
const JUMP_SPEED: Fixed = Fixed::from_f64(9.75);
const GOO_JUMP_SPEED: Fixed = Fixed::from_int(7);
const QUICKSAND_JUMP_LIMIT: Fixed = Fixed::from_int(6);

/// The factor on a jump made underwater, where gravity is weaker too.
const WATER_JUMP_FACTOR: Fixed = Fixed::from_raw(38_338);

impl Game {
    pub(super) fn jump(&mut self, id: PlayerId, grounded: bool) {
        let player = &self[id];
        if player.is(PlayerFlags::NO_JUMPING) {
            return;
        }
        let (input, is_free) = (player.input, player.exiting == 0 && !player.is_in_pain());
        if is_free
            && !grounded
            && input.holds(Buttons::SPIN)
            && player.is(PlayerFlags::JUMPED)
            && !self.use_shield(id)
        {
            self.hook(|hooks, game| hooks.jump_spin_special(game, id));
        }
        let held = input.holds(Buttons::JUMP);
        if is_free
            && held
            && !self.hook(|hooks, game| hooks.jump_special(game, id))
            && !self[id].is(PlayerFlags::JUMP_HELD)
        {
            self.answer_jump_button(id, grounded);
        }

        let (player, body) = self.parts(id);
        player.flags.set(PlayerFlags::JUMP_HELD, held);
        if !held
            && player.is(PlayerFlags::JUMPED | PlayerFlags::RISING_JUMP)
            && body.rise().is_positive()
        {
            body.momentum.z = body.momentum.z >> 1;
            player.flags.remove(PlayerFlags::RISING_JUMP);
        }
    }

    fn answer_jump_button(&mut self, id: PlayerId, grounded: bool) {
        if self[id].climbing > 0 {
            self.leap_from_wall(id);
        } else if self.is_in_quicksand(id) {
            let speed = self.body(id).rise() + JUMP_SPEED / 2;
            let speed = if speed.is_negative() { JUMP_SPEED / 2 } else { speed };
            self.take_off(id, speed.min(QUICKSAND_JUMP_LIMIT));
        } else if grounded {
            self.jump_from_ground(id);
        } else if (self[id].is(PlayerFlags::JUMPED) || self[id].is_flying())
            && !self[id].is(PlayerFlags::SLIDING)
            && !self.hook(|hooks, game| hooks.ability_special(game, id))
        {
            self.use_ability(id);
        }
    }

    /// Jumps as from the ground, wherever the player is.
    pub(crate) fn jump_from_ground(&mut self, id: PlayerId) {
        let (player, body) = self.parts(id);
        let mut speed = if body.status.contains(Status::GOO) { GOO_JUMP_SPEED } else { JUMP_SPEED };
        if body.is_underwater() {
            speed = speed * WATER_JUMP_FACTOR;
        }
        if player.is(PlayerFlags::JUMPED) {
            speed = body.rise() / body.scale;
        } else {
            player.flags.insert(PlayerFlags::RISING_JUMP);
        }
        self.take_off(id, speed);
    }

    pub(super) fn take_off(&mut self, id: PlayerId, speed: Fixed) {
        let flips = self.feels(self[id].object, SectorEffects::JUMP_FLIP);
        let (player, body) = self.parts(id);
        player.flags.remove(PlayerFlags::THOKKED);
        if body.ceiling - body.floor < body.height {
            return;
        }
        body.set_rise(player.stats.jump_factor * speed);
        body.position.z += body.upwards(Fixed::EPSILON);
        let boost = std::mem::take(&mut body.platform_speed);
        if body.upwards(boost).is_positive() {
            body.momentum.z += boost;
        }
        body.status.remove(Status::CARRIED_UP);
        if flips {
            body.modes.toggle(Modes::FLIP);
        }
        player.flags.insert(PlayerFlags::JUMPED);
        player.flags.remove(PlayerFlags::GLIDING);
        self.set_pose(id, states::PLAY_JUMP);
        self.play(sounds::JUMP, Some(self[id].object));
    }

    fn use_ability(&mut self, id: PlayerId) {
        let player = &self[id];
        match player.stats.ability {
            Ability::Fly if player.is_flying() => self.flap(id),
            _ if player.is(PlayerFlags::THOKKED) => {}
            Ability::Thok => self.thok(id),
            Ability::Fly => self.start_flying(id),
            Ability::Glide => self.start_gliding(id),
            Ability::DoubleJump => self.jump_again(id),
            Ability::None => {}
        }
    }

    pub(super) fn jump_again(&mut self, id: PlayerId) {
        self[id].flags.remove(PlayerFlags::JUMPED | PlayerFlags::SPINNING);
        self.jump_from_ground(id);
        self[id].flags.insert(PlayerFlags::THOKKED);
    }

    fn thok(&mut self, id: PlayerId) {
        let (player, body) = self.parts(id);
        let speed = player.stats.action_speed * body.scale;
        body.launch(body.angle, if body.is_underwater() { speed >> 1 } else { speed });
        player.flags.remove(PlayerFlags::SPINNING | PlayerFlags::CHARGING);
        player.flags.insert(PlayerFlags::THOKKED);
        self.leave_trail(id);
        self.play(sounds::THOK, Some(self[id].object));
    }

    /// Leaves a fading ball of the player's colour.
    pub(crate) fn leave_trail(&mut self, id: PlayerId) {
        if let Some(trail) = self.spawn_from(self[id].object, FixedVec3::ZERO, types::THOK) {
            self[trail].look.colour = self[id].colour;
        }
    }
}
