//! Bumpers: springs that throw an object straight away from their middle.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, Object, ObjectId, PlayerId, Status};

use super::springs::place_against;
use super::sprung_player::end_glide;
use crate::state::{Carrier, PlayerFlags};
use crate::{Game, objects, physics};

/// How long a bump takes over NiGHTS flight, and for how much of that another is ignored.
const FLIGHT_TICS: u32 = 17;
const IMMUNE_TICS: u32 = 5;

const LASTING_MOVES: PlayerFlags = PlayerFlags::ANY_JUMP
    .union(PlayerFlags::SPINNING)
    .union(PlayerFlags::THOKKED)
    .union(PlayerFlags::BOUNCING)
    .union(PlayerFlags::CAN_CARRY);

/// Returns whether it fired.
pub(super) fn bump(game: &mut Game, bumper: ObjectId, id: ObjectId, is_strong: bool) -> bool {
    if game.type_of(bumper).mass == 0 {
        return false;
    }
    let (heading, pitch) = aim(game, bumper, id);
    let mut speed = own_speed(game, bumper) * (game[id].scale * game[bumper].scale);
    if let Some(player) = game[id].player {
        speed = speed_for_player(game, player, if is_strong { speed * 2 } else { speed });
        if !game[player].is_carried_by(Carrier::Nights) {
            interrupt(game, player);
        } else if game[player].nights.bumper_tics > FLIGHT_TICS - IMMUNE_TICS {
            return false;
        } else {
            deflect_flight(game, player, bumper, heading);
        }
    }
    if !game[id].is_grounded() {
        game[id].momentum.z = speed * pitch.sin();
    }
    physics::launch(game, id, heading, speed * pitch.cos());
    game[id].status.insert(Status::SPRUNG);
    true
}

/// The heading and pitch of the throw. A homing attack always goes straight up.
fn aim(game: &mut Game, bumper: ObjectId, id: ObjectId) -> (Angle, Angle) {
    if let Some(player) = game[id].player.filter(|&player| game[player].moves.homing != 0) {
        game[player].flags.remove(PlayerFlags::THOKKED);
        place_against(game, id, bumper, !game[bumper].is_flipped());
        return (Angle::ZERO, if game[id].is_flipped() { Angle::DEG_270 } else { Angle::DEG_90 });
    }
    let offset = game[id].xy() - game[bumper].xy();
    (offset.angle(), FixedVec2::new(offset.hypot(), height_over(&game[id], &game[bumper])).angle())
}

fn height_over(object: &Object, bumper: &Object) -> Fixed {
    object.position.z + object.height / 2 - (bumper.position.z + bumper.height / 2)
}

/// A thing's angle can give the speed, in tenths of a unit per tic.
fn own_speed(game: &Game, bumper: ObjectId) -> Fixed {
    let tenths = objects::thing_of(game, bumper).map(|thing| thing.angle).filter(|&it| it > 0);
    let usual = Fixed::from_raw(game.type_of(bumper).mass);
    tenths.map_or(usual, |tenths| Fixed::ratio(tenths.into(), 10))
}

/// A player who comes in faster keeps nine tenths of that speed, unless it came from an ability.
fn speed_for_player(game: &Game, id: PlayerId, least: Fixed) -> Fixed {
    let player = &game[id];
    if player.is(PlayerFlags::THOKKED) || player.moves.homing != 0 {
        return least;
    }
    least.max(FixedVec2::new(player.speed, game.body(id).momentum.z).hypot() * 9 / Fixed::from(10))
}

fn interrupt(game: &mut Game, id: PlayerId) {
    let player = &game[id];
    let kept = (player.flags & LASTING_MOVES, player.moves.second_jump, player.powers.flight);
    end_glide(game, id);
    objects::reset_player(game, id);
    let player = &mut game[id];
    player.flags |= kept.0;
    (player.moves.second_jump, player.powers.flight) = (kept.1, kept.2);
}

/// Turns a NiGHTS flier along the part of the throw that lies in the track's plane.
fn deflect_flight(game: &mut Game, id: PlayerId, bumper: ObjectId, heading: Angle) {
    let (body, bumper) = (game.body(id), &game[bumper]);
    let along = (track_normal(game, id) - heading).sin() * (body.xy() - bumper.xy()).hypot();
    let course = FixedVec2::new(along, height_over(body, bumper)).angle();
    let flight = &mut game[id].nights;
    (flight.fly_angle, flight.bumper_tics) = (course.to_fixed_degrees().to_int(), FLIGHT_TICS);
}

fn track_normal(game: &Game, id: PlayerId) -> Angle {
    let (player, body) = (&game[id], game.body(id));
    let find = |id: Option<ObjectId>| game.world.get(id?);
    match (player.nights.axes.map(find), find(body.target)) {
        ([Some(from), Some(to)], _) if player.is(PlayerFlags::TRANSFER_TO_CLOSEST) => {
            (to.xy() - from.xy()).angle() + Angle::DEG_90
        }
        (_, Some(axis)) if axis.modes.contains(Modes::AMBUSH) => (body.xy() - axis.xy()).angle(),
        (_, Some(axis)) => (axis.xy() - body.xy()).angle(),
        (_, None) => Angle::ZERO,
    }
}
