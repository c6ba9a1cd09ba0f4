//! Fans and steam.

use engine_core::math::Fixed;
use engine_core::world::{Modes, ObjectId, PlayerId};

use super::plain::PLAIN;
use crate::definitions::ObjectType;
use crate::definitions::states;
use crate::game::Behaviour;
use crate::state::Pose;
use crate::{Game, objects, player};

pub(crate) const FAN: Behaviour = Behaviour {
    set_up: |game, id, thing| {
        let ([reach, options, ..], fan) = (thing.args, &mut game[id]);
        let room = (fan.ceiling - fan.floor) * 3 / 4;
        fan.health = if reach == 0 { room.to_int() } else { reach };
        fan.modes.set(Modes::HIDDEN, options & 1 != 0);
    },
    collide: |game, id, player| {
        blow_with_fan(game, id, player);
        None
    },
    ..PLAIN
};

pub(super) const STEAM: Behaviour = Behaviour { touch: blow_with_steam, ..PLAIN };

/// A fan's health is its reach.
fn blow_with_fan(game: &mut Game, fan_id: ObjectId, player: PlayerId) {
    let (body, fan) = (game.body(player), &game[fan_id]);
    let behind =
        if fan.is_flipped() { body.position.z > fan.top() } else { body.top() < fan.position.z };
    if game[player].pose == Pose::Pain || behind {
        return;
    }
    let top_speed = Fixed::from_raw(game.type_of(fan_id).mass) * fan.scale;
    let blows =
        player::fan_reaches(game, fan_id, player) && fan.upwards(body.momentum.z) < top_speed;
    game.parts(player).1.slope = None;
    if blows {
        player::blow_upwards(game, player, Some(fan_id));
    }
}

/// Steam throws a player only in the first frame of each puff.
fn blow_with_steam(game: &mut Game, steam: ObjectId, player: PlayerId) {
    let ObjectType { spawn_state, mass, .. } = *game.type_of(steam);
    if game[steam].state == spawn_state {
        let speed = game[steam].upwards(Fixed::from_raw(mass)) * game[steam].scale;
        let (blown, body) = game.parts(player);
        (body.momentum.z, body.slope) = (speed, None);
        blown.reset();
        objects::set_pose(game, player, states::PLAY_FALL);
    }
}
