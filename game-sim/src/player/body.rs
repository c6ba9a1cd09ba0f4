//! A player's turn: moving, slowing and landing.

use engine_core::level::PolyobjectFlags;
use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{self, ObjectFlags, PlayerId, Status};

use super::spin::ROLL_SPEED;
use super::{Buttons, PlayerFlags, Pose};
use crate::Game;
use crate::definitions::{sounds, states, types};

/// The fastest that a player skips up from water, in units per tic.
const SKIP_LIMIT: i32 = 6;

impl Game {
    pub(crate) fn move_body(&mut self, id: PlayerId) {
        let body = self[id].object;
        if !self[body].is_alive() {
            return self.drop_corpse(id);
        }
        self.check_player_water(id);
        self.pull_downhill(body);
        world::refresh_flip(self, body);
        self[body].status.remove(Status::JUST_STEPPED);
        if self[id].carrier.is_some_and(|carrier| carrier.has_route()) {
            self.keep_up_with_chain(id);
            return world::teleport(self, body, self[body].position + self[body].momentum);
        }

        if self[body].momentum.xy().is_zero() {
            world::try_move_by(self, body, FixedVec2::ZERO);
        } else {
            world::move_sideways(self, body);
        }
        self.weigh_on_blocks(id);
        let object = &mut self[body];
        if !object.momentum.z.is_zero() || !object.altitude().is_zero() || object.is_in_goo() {
            self.move_body_vertically(id);
            world::check_in_place(self, body);
        } else {
            object.status.remove(Status::JUST_HIT_FLOOR);
        }
    }

    pub(crate) fn apply_player_friction(&mut self, id: PlayerId, friction: Fixed) {
        let footing = self.has_footing(id);
        let (player, body) = self.parts(id);
        let own = player.own_momentum;
        let spins = player.is(PlayerFlags::SPINNING);
        let rolls_on = spins && !player.is(PlayerFlags::CHARGING) && !own.is_zero();
        if rolls_on || !body.reaches_ground() && !player.is(PlayerFlags::SLIDING) {
            return;
        }
        let is_slow = own.x.abs() < body.scale && own.y.abs() < body.scale;
        if is_slow && !player.input.steers() && !spins && footing {
            body.momentum.set_xy(player.conveyed);
        } else if !body.status.contains(Status::SPRUNG) {
            body.momentum.set_xy(body.momentum.xy() * friction);
        }
    }

    fn move_body_vertically(&mut self, id: PlayerId) {
        let body = self[id].object;
        self.world.advance_vertically(body);
        if !self[body].is_alive() {
            return;
        }
        let (grounded, flags) = (self[body].is_grounded(), self[body].flags);
        let is_ghostly = flags.contains(ObjectFlags::NO_CLIP_HEIGHT);
        if !grounded {
            self.world.leave_slope(body);
        }

        if grounded && !is_ghostly {
            self.meet_ground(id);
        } else if !flags.contains(ObjectFlags::NO_GRAVITY) {
            let object = &mut self[body];
            let within = object.position.z.min(object.ceiling - object.height).max(object.floor);
            if object.is_in_goo() && !is_ghostly && within != object.position.z {
                (object.position.z, object.momentum.z) = (within, Fixed::ZERO);
            }
            world::apply_gravity(self, body);
        }
        if !is_ghostly && self.bump_head(body) {
            self.bump_blocks_above(id);
        }
    }

    fn meet_ground(&mut self, id: PlayerId) {
        let body = self[id].object;
        self[body].snap_to_ground();
        if self[id].pose == Pose::Pain {
            self.set_pose(id, states::PLAY_WALK);
        }
        if self[body].slope.is_none()
            && let Some(slope) = self.world.probe.ground(&self[body]).slope
        {
            self.world.land_on_slope(body, slope);
        }
        if self[body].rise().is_negative() {
            self.end_fall(id);
        }
        if let Some(speed) = self.floor_object_speed() {
            self[body].momentum.z = speed;
        }
    }

    fn end_fall(&mut self, id: PlayerId) {
        self.land_player(id, true);
        let (in_pit, rides) = (self.is_in_death_pit(self[id].object), self.rides_polyobject(id));
        let (player, body) = self.parts(id);
        body.platform_speed = Fixed::ZERO;
        body.status.insert(Status::JUST_HIT_FLOOR);
        if !player.is(PlayerFlags::SPINNING) {
            player.flags.remove(PlayerFlags::CHARGING);
            // Letting go of the controls lets a player land on a small platform and stay there.
            if !player.input.steers() && player.conveyed.is_zero() && !rides {
                (body.momentum.x, body.momentum.y) = (body.momentum.x >> 1, body.momentum.y >> 1);
            }
        }
        if !in_pit {
            body.momentum.z = Fixed::ZERO;
        }
    }

    fn rides_polyobject(&self, id: PlayerId) -> bool {
        let (level, body) = (&self.world.level, self.body(id));
        level.polyobjects.entries().any(|(id, polyobject)| {
            let home = level.subsectors[self.world.polyobject_subsector(id)].sector;
            polyobject.flags.intersects(PolyobjectFlags::SOLID)
                && level.polyobject_slab(polyobject).top == body.position.z
                && body.touched_sectors().any(|sector| sector == home)
                && level.box_in_polyobject(body.bounds(), polyobject)
                && self.polyobject_is_moving(id)
        })
    }

    /// Ends a jump. Coming `from_air`, it also starts or ends a roll as the spin button says.
    pub(crate) fn land_player(&mut self, id: PlayerId, from_air: bool) {
        if self.is_in_death_pit(self[id].object) {
            return;
        }
        let (player, body) = self.parts(id);
        if from_air {
            let rolls = player.stats.spins
                && player.input.holds(Buttons::SPIN)
                && body.momentum.xy().hypot() >= body.scaled(ROLL_SPEED)
                && (player.is(PlayerFlags::SPINNING) || !player.is(PlayerFlags::THOKKED));
            if rolls || !player.is(PlayerFlags::CHARGING) {
                player.flags.set(PlayerFlags::SPINNING, rolls);
            }
        }
        self.check_player_water(id);

        let player = &mut self[id];
        player.flags.remove(PlayerFlags::AIRBORNE);
        if player.is(PlayerFlags::SPINNING) {
            if !player.is(PlayerFlags::CHARGING) && player.pose != Pose::Dash {
                self.set_pose(id, states::PLAY_ROLL);
            }
        } else if from_air && !player.is(PlayerFlags::GLIDING) && player.climbing == 0 {
            self.take_ground_pose(id);
        }
    }

    pub(super) fn check_player_water(&mut self, id: PlayerId) {
        let body_id = self[id].object;
        if !self.world.check_water(body_id, self.standing_height(id)) {
            return;
        }
        let (player, body) = self.parts(id);
        let (speed, surface) = (body.momentum.z, body.water_top);
        let came_from_above = if body.is_flipped() {
            body.position.z - speed < body.water_bottom
        } else {
            body.top() - speed > surface
        };
        if body.rise().is_negative()
            && player.is(PlayerFlags::SPINNING)
            && !player.is(PlayerFlags::JUMPED)
            && player.speed / 2 > speed.abs()
            && came_from_above
        {
            body.momentum.z = body.upwards(body.upwards(-speed / 2).min(body.scaled(SKIP_LIMIT)));
        }
        let splash = FixedVec3 { z: surface, ..body.position };
        self.spawn(types::SPLISH, splash);
        self.play(sounds::SPLISH, Some(body_id));
    }
}
