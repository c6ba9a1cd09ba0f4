//! The steps by which a tic's input steers a player, before anything moves.

use engine_core::level::LevelType;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::tick::{Blow, Harm};
use engine_core::world::{Host, Modes, PlayerId};

use super::{Buttons, Carrier, Conveyance, Life, PlayerFlags, Pose};
use crate::definitions::states;
use crate::{Event, Game};

impl Game {
    pub(crate) fn control(&mut self, id: PlayerId) {
        self.count_down_exit(id);
        self.check_player_water(id);
        if self[id].life != Life::Alive {
            return self.wait_to_respawn(id);
        }
        self.restrict_input(id);

        let (player, body) = self.parts(id);
        if body.reaction_time > 0 {
            body.reaction_time -= 1;
        } else if let Some(Carrier::Chain(handle)) = player.carrier {
            self.hang_from_chain(id, handle);
        } else if player.carrier.is_some_and(|carrier| carrier.has_route()) {
            self.follow_route(id);
        } else {
            self.steer(id);
        }
        self.end_control(id);
    }

    /// Turns a player, and tells the app to turn its input too.
    pub fn turn_player(&mut self, id: PlayerId, angle: Angle) {
        let (player, body) = self.parts(id);
        (body.angle, player.input.angle) = (angle, angle);
        self.announce(Event::Turned(id, angle));
    }

    /// Whether a player is seen from the side and moves along x only.
    pub(crate) fn is_two_d(&self, id: PlayerId) -> bool {
        self.world.level.header.kind.contains(LevelType::TWO_D)
            || self.body(id).modes.contains(Modes::TWO_D)
    }

    /// A player's height when not curled up.
    pub(crate) fn standing_height(&self, id: PlayerId) -> Fixed {
        self[id].stats.height * self.body(id).scale
    }

    fn restrict_input(&mut self, id: PlayerId) {
        let two_d = self.is_two_d(id);
        let (player, body) = self.parts(id);
        player.apply_stasis();
        let input = &mut player.input;
        if player.exiting > 0 || player.flags.contains(PlayerFlags::NO_STEERING) {
            (input.forward, input.side) = (0, 0);
        }
        if two_d {
            // Left and right turn the player and run; up and down only climb.
            let west = if input.side == 0 || player.climbing > 0 {
                body.angle.cos().is_negative()
            } else {
                input.side < 0
            };
            input.angle = if west { Angle::DEG_180 } else { Angle::ZERO };
            if player.climbing == 0 {
                input.forward = input.side.saturating_abs();
            }
            (input.side, body.momentum.y) = (0, Fixed::ZERO);
        }
    }

    fn steer(&mut self, id: PlayerId) {
        let (player, body) = self.parts(id);
        if player.climbing == 0 {
            body.angle = Angle::from_raw(player.input.angle.raw() & 0xFFFF_0000);
        }
        // These steps all go by where the player was before the first of them.
        let grounded = body.is_grounded();
        self.thrust(id, grounded);
        self.review_pose(id, grounded);
        self.glide(id, grounded);
        self.spin(id, grounded);
        self.jump(id, grounded);
        self.fly(id);
        self.climb(id);
        if !self[id].is(PlayerFlags::SPINNING) {
            self[id].flags.remove(PlayerFlags::CHARGING);
        }
        self.fit_height(id);

        self.bust_blocks(id);
        self.bounce_off_blocks(id);
        self.sink_in_quicksand(id);
        let (_, body) = self.parts(id);
        if body.is_grounded() {
            body.platform_speed = Fixed::ZERO;
        }
    }

    fn review_pose(&mut self, id: PlayerId, grounded: bool) {
        let (player, body) = self.parts(id);
        let (falling, level) = (body.rise().is_negative(), body.momentum.z.is_zero());
        if !grounded {
            player.flags.remove(PlayerFlags::CHARGING);
            player.charge = Fixed::ZERO;
        } else if !player.is_rolling() {
            player.kill_chain = 0;
        }

        if grounded && falling && player.is(PlayerFlags::JUMPED) {
            player.flags.remove(PlayerFlags::AIRBORNE);
            self.take_ground_pose(id);
        } else if falling && player.pose == Pose::Spring {
            self.set_pose(id, states::PLAY_FALL);
        } else if grounded && level && matches!(player.pose, Pose::Spring | Pose::Fall | Pose::Jump)
        {
            self.take_ground_pose(id);
        }
        self.refine_pose(id, grounded);
    }

    /// Curls or uncurls the player's box. One that no longer fits rolls, or is crushed.
    fn fit_height(&mut self, id: PlayerId) {
        let height = self.hook(|hooks, game| hooks.player_height(game, id));
        self[id].gap_ruling = self.hook(|hooks, game| hooks.can_enter_spin_gaps(game, id));
        let (player, body) = self.parts(id);
        let is_low = player.fits_spin_gaps()
            || player.is_flying()
            || matches!(player.pose, Pose::Roll | Pose::Pain);
        let top = body.top();
        let usual = if is_low { player.stats.spin_height } else { player.stats.height };
        body.height = height.unwrap_or(usual * body.scale);
        if body.is_flipped() {
            body.position.z = top - body.height;
        }

        if body.ceiling - body.floor >= body.height || !body.is_alive() {
            return;
        }
        if is_low {
            self.damage(self[id].object, Blow::of(Harm::CRUSHED));
        } else {
            player.flags.insert(PlayerFlags::SPINNING);
            self.set_pose(id, states::PLAY_ROLL);
        }
    }

    fn end_control(&mut self, id: PlayerId) {
        self.auto_brake(id);
        let (player, body) = self.parts(id);
        body.move_factor = Fixed::ONE;
        player
            .flags
            .remove(PlayerFlags::NO_JUMPING | PlayerFlags::NO_STEERING | PlayerFlags::SLIDING);
        player.flags.set(PlayerFlags::SPIN_HELD, player.input.holds(Buttons::SPIN));
        match player.conveyance {
            Conveyance::PolyobjectLastTic => player.conveyed = FixedVec2::ZERO,
            Conveyance::Polyobject => player.conveyance = Conveyance::PolyobjectLastTic,
            _ => {}
        }
        self.run_down_powers(id);
    }
}
