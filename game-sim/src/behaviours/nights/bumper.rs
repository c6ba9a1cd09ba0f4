//! A bumper throws a player along the track. Its `threshold` is its heading, in twelfths of a turn.

use engine_core::level::Thing;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{ObjectId, PlayerId};

use crate::behaviours::PLAIN;
use crate::definitions::{states, types};
use crate::game::{Behaviour, Rules};
use crate::player::nights::BUMP_TICS;
use crate::{Game, audio, objects, physics};

/// For this long after a bump, another is ignored.
const IMMUNE_TICS: u32 = 5;

const BUMPER: Behaviour = Behaviour { set_up, touch, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::NIGHTSBUMPER], &BUMPER);
}

fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    let twelfths = (i32::from(thing.pitch) / 30 + 3) % 12;
    game[id].threshold = twelfths;
    objects::set_state(game, id, objects::state_after(game.type_of(id).spawn_state, twelfths));
}

fn touch(game: &mut Game, id: ObjectId, player: PlayerId) {
    if game[player].exiting > 0 || game[player].nights.bumper_tics > BUMP_TICS - IMMUNE_TICS {
        return;
    }
    let (body, twelfths) = (game[player].object, game[id].threshold);
    audio::play_sound(game, game.type_of(id).see_sound, Some(body));
    game[player].nights.bumper_tics = BUMP_TICS;
    let degrees = if twelfths > 0 { twelfths.wrapping_mul(30).wrapping_sub(1) } else { twelfths };
    if game[player].is_in_nights() {
        game[player].nights.fly_angle = degrees;
        game[player].speed = Fixed::from_raw(game.type_of(id).speed) * game[id].scale;
        game[body].chain[0] = Some(id);
    } else {
        throw_walker(game, id, player, Angle::from_degrees(Fixed::from_int(degrees.max(0))));
    }
}

fn throw_walker(game: &mut Game, id: ObjectId, player: PlayerId, pitch: Angle) {
    let (body, bumper) = (game[player].object, &game[id]);
    let strength = Fixed::from_int(game.type_of(id).speed) / Fixed::from_int(75);
    let throw = FixedVec2::polar(pitch, strength * (game[body].scale * bumper.scale).sqrt());
    let (angle, seat) = (bumper.angle, bumper.position + FixedVec2::ZERO.extend(bumper.height / 4));
    objects::move_to(game, body, seat);
    physics::launch(game, body, angle, throw.x / 10);
    game[body].momentum.z = throw.y / 11;
    objects::turn_player(game, player, angle);
    objects::reset_player(game, player);
    objects::set_player_state(game, player, states::PLAY_FALL);
}
