//! Climbing walls.

use engine_core::level::{Face, FofFlags, LineFlags, LineId};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{PlayerId, Slab};

use super::{Buttons, PlayerFlags};
use crate::Game;
use crate::definitions::{sounds, states};

/// Tics for which a player who has caught a wall is pressed against it.
const GRAB_TICS: u8 = 4;

/// How far beyond the player's box the wall is felt for, in units.
const REACH: i32 = 8;

/// A wall whose top is less than this above the feet is hopped on to, in units.
const LEDGE_HEIGHT: i32 = 16;

/// What is in front of a climber.
#[derive(PartialEq)]
enum Grip {
    Wall,
    Ledge,
    Nothing,
}

impl Game {
    /// Lets a gliding player catch a wall that it meets head on. A climber keeps hold of any.
    pub(crate) fn grab_wall(&mut self, id: PlayerId, line_id: LineId) -> bool {
        let (level, body) = (&self.world.level, self.body(id));
        let line = &level.lines[line_id];
        let inwards = match level.face_towards(line_id, body.xy()) {
            Face::Front => line.delta.angle() + Angle::DEG_90,
            Face::Back => line.delta.angle() - Angle::DEG_90,
        };
        let error = body.angle - inwards;
        if !self[id].is(PlayerFlags::GLIDING)
            || line.flags.contains(LineFlags::NO_CLIMB)
            || error.min(-error) > Angle::DEG_45
        {
            return false;
        }
        self.turn_player(id, inwards);
        let (player, body) = self.parts(id);
        player.reset();
        (player.climbing, player.wall) = (GRAB_TICS + 1, Some(line_id));
        body.momentum = Default::default();
        self.set_pose(id, states::PLAY_CLING);
        true
    }

    pub(super) fn climb(&mut self, id: PlayerId) {
        let (player, body) = self.parts(id);
        if player.climbing == 0 {
            return;
        }
        if player.climbing > 1 {
            player.climbing -= 1;
            return body.launch(body.angle, body.scaled(4));
        }
        if player.input.holds(Buttons::SPIN) {
            body.set_rise(Fixed::from_int(4));
            body.launch(body.angle, body.scaled(-4));
            return self.let_go_of_wall(id);
        }

        let input = player.input;
        let effort = Fixed::from_f64(if body.is_underwater() { 10.0 } else { 7.5 });
        let [up, across] = [input.forward, input.side].map(|n| Fixed::from_int(n.into()) / effort);
        body.set_rise(up);
        body.launch(body.angle - Angle::DEG_90, across * body.scale);
        let reached_ground = body.is_grounded() && up.is_negative();
        match self.feel_wall(id) {
            Grip::Wall if !reached_ground => {
                let state = if input.steers() { states::PLAY_CLIMB } else { states::PLAY_CLING };
                return self.set_pose(id, state);
            }
            Grip::Ledge => {
                let (_, body) = self.parts(id);
                let hop = up + Fixed::from_int(2);
                body.set_rise(if input.forward > 0 { hop * 2 / 3 } else { hop });
                body.launch(body.angle, body.scaled(4));
            }
            _ => {}
        }
        self.let_go_of_wall(id);
    }

    pub(super) fn leap_from_wall(&mut self, id: PlayerId) {
        self.turn_player(id, self.body(id).angle + Angle::DEG_180);
        let (_, body) = self.parts(id);
        body.launch(body.angle, body.scaled(6));
        body.set_rise(Fixed::from_f64(3.75));
        self.let_go_of_wall(id);
        self.play(sounds::JUMP, Some(self[id].object));
    }

    fn let_go_of_wall(&mut self, id: PlayerId) {
        self[id].climbing = 0;
        self[id].flags.insert(PlayerFlags::JUMPED);
        self.set_pose(id, states::PLAY_JUMP);
    }

    fn feel_wall(&mut self, id: PlayerId) -> Grip {
        let (level, body) = (&self.world.level, self.body(id));
        let ahead = body.xy() + FixedVec2::polar(body.angle, body.radius + body.scaled(REACH));
        let sector = level.sector_at(ahead);
        if !level.sector_contains(sector, ahead) {
            return Grip::Wall;
        }
        let rock = [
            (None, Slab { bottom: Fixed::MIN, top: level.floor_at(sector, ahead) }),
            (None, Slab { bottom: level.ceiling_at(sector, ahead), top: Fixed::MAX }),
        ];
        let fofs = level.fofs_in(sector).filter(|(_, fof)| level.fof_blocks(fof, body));
        let blocks = fofs.map(|(id, fof)| (Some(id), level.fof_slab_at(fof, ahead)));
        let held = rock.into_iter().chain(blocks).filter(|(_, slab)| slab.overlaps(body));

        let (mut grip, mut crumbling) = (Grip::Nothing, None);
        for (fof, slab) in held {
            let ends_at_feet = if body.is_flipped() {
                slab.bottom > body.top() - body.scaled(LEDGE_HEIGHT)
            } else {
                slab.top < body.position.z + body.scaled(LEDGE_HEIGHT)
            };
            grip = if ends_at_feet && grip != Grip::Wall { Grip::Ledge } else { Grip::Wall };
            crumbling = fof.filter(|&id| level.fofs[id].flags.contains(FofFlags::CRUMBLE));
        }
        if let Some(fof) = crumbling {
            self.crumble_under(fof, self[id].object);
        }
        grip
    }
}
