//! How the engine's movement and tick reach the rules.

use std::ops::ControlFlow;
use std::rc::Rc;

use engine_core::graphics::TextureId;
use engine_core::level::LineId;
use engine_core::math::{Fixed, FixedVec2};
use engine_core::tick::{Blow, Harm, Hooks, Machinery, Rules};
use engine_core::world::{Host, Meeting, ObjectId, PlayerId, STEP_HEIGHT, Weight, World};

use super::Game;
use crate::definitions::Role;
use crate::player::PlayerFlags;

impl Host for Game {
    #[inline]
    fn world(&self) -> &World {
        &self.world
    }

    #[inline]
    fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    #[inline]
    fn hooks(&self) -> Option<Rc<dyn Hooks<Self>>> {
        self.hooks.clone()
    }

    fn texture_height(&self, texture: TextureId) -> Fixed {
        Fixed::from_int(self.assets.texture(texture).height().into())
    }

    fn type_height(&self, id: ObjectId) -> Fixed {
        self.type_of(id).height
    }

    fn headroom(&self, id: ObjectId) -> Fixed {
        let object = &self[id];
        let upright = object.player.filter(|&player| !self[player].fits_spin_gaps());
        upright.map_or(object.height, |player| self.standing_height(player).max(object.height))
    }

    fn step_height(&self, id: ObjectId, goal: FixedVec2) -> Fixed {
        match self[id].player {
            Some(player) => self.player_step_height(player, goal),
            None if self.type_of(id).role == Role::Skim => Fixed::ZERO,
            None => self[id].scaled(STEP_HEIGHT),
        }
    }

    fn weight(&self, id: ObjectId) -> Weight {
        let plain = Weight { divisor: Some(1), inverted: false };
        self[id].player.map_or(plain, |player| self[player].weight())
    }

    fn is_jumping(&self, id: ObjectId) -> bool {
        self[id].player.is_some_and(|player| self[player].is(PlayerFlags::JUMPED))
    }

    fn meet(&mut self, mover: ObjectId, other: ObjectId) -> Meeting {
        self.meet_object(mover, other)
    }

    fn land(&mut self, id: ObjectId, from_air: bool) {
        if let Some(player) = self[id].player {
            self.land_player(player, from_air);
        }
    }

    fn catch_wall(&mut self, id: ObjectId, line: LineId) -> bool {
        self[id].player.is_some_and(|player| self.grab_wall(player, line))
    }

    fn ran_up_wall(&mut self, id: ObjectId) {
        if let Some(player) = self[id].player.filter(|&id| self[id].is(PlayerFlags::SPINNING)) {
            self[player].flags.insert(PlayerFlags::THOKKED);
        }
    }

    fn slow_player(&mut self, player: PlayerId, friction: Fixed) {
        self.apply_player_friction(player, friction);
    }

    fn explode(&mut self, id: ObjectId) {
        self.explode_missile(id);
    }

    fn crush(&mut self, id: ObjectId, fatal: bool) {
        self.damage(id, Blow::of(if fatal { Harm::CRUSHED } else { Harm::PLAIN }));
    }
}

impl Rules for Game {
    fn player_count(&self) -> u32 {
        self.player_ids().count() as u32
    }

    fn start_tic(&mut self) {
        self.start_scripts_tic();
        self.read_prompt();
        self.forget_old_sounds();
    }

    fn control_player(&mut self, player: PlayerId) {
        self.control(player);
    }

    fn move_player(&mut self, player: PlayerId) {
        self.move_body(player);
    }

    fn after_think(&mut self, player: PlayerId) {
        self.finish_player(player);
    }

    fn run_machinery(&mut self, list: Machinery) {
        self.run_specials(list);
    }

    fn run_object_triggers(&mut self, id: ObjectId) {
        self.trigger_by_object(id);
    }

    fn resize(&mut self, id: ObjectId, scale: Fixed) {
        self.set_scale(id, scale);
    }

    #[inline]
    fn behave(&mut self, id: ObjectId) -> ControlFlow<()> {
        self.play_role(id)
    }

    fn expire(&mut self, id: ObjectId) {
        self.end_fuse(id);
    }

    fn remove(&mut self, id: ObjectId) {
        self.remove_object(id);
    }

    fn move_vertically(&mut self, id: ObjectId) -> ControlFlow<()> {
        self.rise_or_fall(id)
    }

    fn finish_move(&mut self, id: ObjectId) {
        self.settle_object(id);
    }

    #[inline]
    fn animate(&mut self, id: ObjectId) {
        self.advance_state(id);
    }

    fn finish_tic(&mut self) {
        self.move_overlays();
        self.run_weather();
        self.quake.tics = self.quake.tics.saturating_sub(1);
        if self.world.is_jammed() {
            self.report_over_budget(
                "too many objects move in a pile, so some of them stand still".into(),
            );
        }
    }
}
