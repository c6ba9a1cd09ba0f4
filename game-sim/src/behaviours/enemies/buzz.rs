//! The Buzz, which flies straight at a player. With its option it stays where it is.

use engine_core::math::Fixed;
use engine_core::world::ObjectId;

use super::parts::{self, halt, has_option, look_round, scaled_speed};
use crate::behaviours::PLAIN;
use crate::behaviours::plain::read_ambush;
use crate::definitions::{SoundId, types};
use crate::game::{Behaviour, Rules};
use crate::objects::offset_to;
use crate::{Game, actions, audio, objects};

/// It does not steer after a player who is further away, in units.
const RANGE: i32 = 3072;

const BUZZ: Behaviour = Behaviour { set_up: read_ambush, default_height: 288, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::GOLDBUZZ, types::REDBUZZ], &BUZZ);
    rules.action("A_BuzzFly", fly);
}

/// The arguments are a sound, and the calls until it is played again, which `threshold` counts.
fn fly(game: &mut Game, id: ObjectId, [sound, interval]: [i32; 2]) {
    if has_option(game, id) {
        return;
    }
    actions::cool_down(game, id);
    let Some(prey) = actions::prey_of(game, id) else {
        if !look_round(game, id) {
            halt(game, id);
        }
        return;
    };
    objects::face(game, id, prey);
    let is_due = game[id].threshold == 0;
    if !game[prey].is_alive() || (is_due && !game.world.can_see(id, prey)) {
        return halt(game, id);
    }
    if offset_to(game, id, prey).approx_length() <= game[id].scaled(RANGE) {
        steer(game, id, prey);
        if sound != 0 && is_due {
            audio::play_sound(game, SoundId(sound as u32), Some(id));
            game[id].threshold = interval;
        }
    }
}

/// It will not follow its prey into water.
fn steer(game: &mut Game, id: ObjectId, prey: ObjectId) {
    let (way, speed) = (offset_to(game, id, prey), scaled_speed(game, id));
    let buzz = &mut game[id];
    buzz.momentum = way / way.approx_length().max(Fixed::EPSILON) * speed;
    let z = buzz.position.z + buzz.momentum.z;
    if parts::is_near_water(buzz, z) && z <= buzz.water_top {
        (buzz.position.z, buzz.momentum.z) = (buzz.water_top, Fixed::ZERO);
    }
}
