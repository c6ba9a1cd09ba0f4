//! Floating in the air from a fan, or from a sector that blows.

use engine_core::level::SectorEffects;
use engine_core::math::Fixed;
use engine_core::world::{ObjectId, PlayerId};

use super::let_go;
use crate::definitions::{states, types};
use crate::state::{Carrier, PlayerFlags};
use crate::{Game, objects, physics};

/// Gives a player one gust from a sector. Its own object then stands for the fan.
pub(crate) fn ride_sector_fan(game: &mut Game, id: PlayerId) {
    let top_speed = Fixed::from_raw(game.definitions.types[types::FAN].mass);
    let body = game[id].object;
    game[body].momentum.z = (game[body].momentum.z + top_speed / 4).min(top_speed);
    if game[id].carrier.is_none() {
        objects::reset_player(game, id);
        objects::set_player_state(game, id, states::PLAY_FALL);
        (game[id].carrier, game[body].tracer) = (Some(Carrier::Fan), Some(body));
    }
}

/// A player cannot jump until it is blown out of the air.
pub(super) fn ride_fan(game: &mut Game, id: PlayerId, fan: ObjectId) {
    let is_blown = match game[fan].kind {
        types::FAN => reaches(game, fan, id),
        _ => physics::feels(game, game[id].object, SectorEffects::FAN),
    };
    game[id].flags.set(PlayerFlags::NO_JUMPING, is_blown);
    if !is_blown {
        let_go(game, id);
    }
}

/// A fan's health is its range.
fn reaches(game: &Game, fan: ObjectId, id: PlayerId) -> bool {
    let (body, fan) = (game.body(id), &game[fan]);
    let offset = body.position - fan.position;
    let height = if fan.is_flipped() { body.top() - fan.top() } else { offset.z };
    offset.x.abs().max(offset.y.abs()) <= fan.radius && height <= Fixed::from_int(fan.health)
}
