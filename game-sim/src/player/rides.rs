//! Things that take hold of a player: fans, zoom tubes and ropes.

use engine_core::level::SectorId;
use engine_core::math::Fixed;
use engine_core::world::{ObjectId, PlayerId};

use crate::definitions::{states, types};
use crate::physics::Contact;
use crate::state::Carrier;
use crate::{Game, objects};

pub(super) fn enter_tube(_: &mut Game, _: PlayerId, _: SectorId, _: bool) {}
pub(super) fn catch_rope(_: &mut Game, _: PlayerId, _: Contact) {}
pub(super) fn follow_route(_: &mut Game, _: PlayerId) {}
pub(super) fn ride_fan(_: &mut Game, _: PlayerId) {}

pub(crate) fn fan_reaches(game: &Game, fan: ObjectId, player: PlayerId) -> bool {
    let (body, fan) = (game.body(player), &game[fan]);
    let distance =
        if fan.is_flipped() { fan.top() - body.top() } else { body.position.z - fan.position.z };
    distance <= Fixed::from_int(fan.health)
}

/// Gives a player one gust from a fan, or from a sector that blows.
pub(crate) fn blow_upwards(game: &mut Game, id: PlayerId, fan: Option<ObjectId>) {
    let kind = fan.map_or(types::FAN, |fan| game[fan].kind);
    let top_speed = Fixed::from_raw(game.definitions.types[kind].mass);
    let sign = if fan.is_some_and(|fan| game[fan].is_flipped()) { -1 } else { 1 };
    let (player, body) = game.parts(id);
    body.momentum.z = (body.momentum.z * sign + top_speed / 4).min(top_speed) * sign;
    if player.carrier.is_none() {
        player.reset();
        player.carrier = Some(Carrier::Fan);
        objects::set_pose(game, id, states::PLAY_FALL);
    }
}
