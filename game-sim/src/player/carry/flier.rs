//! Being carried by a player who flies.

use engine_core::math::FixedVec2;
use engine_core::world::{ObjectId, PlayerId};

use super::let_go;
use crate::definitions::{animations, sounds, states};
use crate::physics::Ledges;
use crate::state::{Carrier, PlayerFlags};
use crate::{Game, audio, objects, physics};

/// How far it hangs under the flier, and how far ahead, in units.
const ARM_LENGTH: i32 = 12;
const LEAD: i32 = 4;

/// A flier picks up a player whose head is at its feet, if there is room.
#[doc(alias = "P_DoTailsCarry")]
pub(crate) fn carry_player(game: &mut Game, id: PlayerId, flier_id: PlayerId) {
    if !is_free_to_carry(game, flier_id) || game[id].carrier.is_some() {
        return;
    }
    let (body, flier) = (game.body(id), game.body(flier_id));
    if body.is_flipped() != flier.is_flipped() || flier.altitude() < body.height - body.scaled(2) {
        return;
    }
    let drop = if flier.is_flipped() {
        body.top() - flier.top()
    } else {
        flier.position.z - body.position.z
    };
    let is_in_reach = drop <= body.height + body.scale && drop > body.height * 2 / 3;
    if !is_in_reach || body.rise().is_positive() || !game[id].powers.can_latch() {
        return let_go(game, id);
    }

    let (point, body) = (flier.xy(), game[id].object);
    objects::reset_player(game, id);
    (game[id].carrier, game[body].tracer) = (Some(Carrier::Player), Some(game[flier_id].object));
    audio::play_sound(game, sounds::S3K4A, Some(body));
    game.world.place(body, point);
}

fn is_free_to_carry(game: &Game, id: PlayerId) -> bool {
    let is_rider = |other: PlayerId| {
        game[other].is_carried_by(Carrier::Player)
            && game.body(other).tracer == Some(game[id].object)
    };
    game[id].carrier.is_none()
        && game[id].is(PlayerFlags::CAN_CARRY)
        && !game.player_ids().any(is_rider)
}

pub(super) fn hang_from_flier(game: &mut Game, id: PlayerId, flier: ObjectId) {
    let (body, pilot) = (game[id].object, game[flier].player);
    game[body].height = objects::hanging_height(game, id);
    let has_room = hang_under(game, body, flier);
    let is_willing = pilot.is_none_or(|pilot| game[pilot].is(PlayerFlags::CAN_CARRY));
    let is_held = has_room && is_willing && game[flier].is_alive();
    if !is_held {
        game[id].carrier = None;
    }
    if game[flier].is_alive() {
        let heading = pilot.map_or(game[flier].angle, |pilot| game[pilot].draw_angle);
        let goal = game[flier].xy() + FixedVec2::polar(heading, game[flier].scaled(LEAD));
        physics::try_move(game, body, goal, Ledges::Cross);
        let Some(flier) = game.world.get(flier) else { return let_go(game, id) };
        game[body].momentum = flier.momentum;
    }
    if pilot.is_some_and(|pilot| !game[pilot].is_sidekick()) {
        objects::turn_player(game, id, game[flier].angle);
    }

    let has_slipped = (game[body].xy() - game[flier].xy()).approx_length() > game[flier].radius;
    if has_slipped || game[id].carrier.is_none() {
        let_go(game, id);
    } else if game[id].is_carried_by(Carrier::Player) {
        objects::set_pose(game, id, states::PLAY_RIDE);
        pilot.into_iter().for_each(|pilot| tire_swimmer(game, pilot));
    }
}

/// Says whether there is room.
fn hang_under(game: &mut Game, body: ObjectId, flier: ObjectId) -> bool {
    let (rider, flier) = (&game[body], &game[flier]);
    let has_room =
        rider.is_flipped() == flier.is_flipped() && flier.altitude() >= rider.height + rider.scale;
    let z = match rider.is_flipped() {
        true => flier.top() + rider.scaled(ARM_LENGTH),
        false => flier.position.z - rider.height - rider.scaled(ARM_LENGTH),
    };
    if has_room {
        game[body].position.z = z;
    }
    has_room
}

/// One who can swim cannot do so with a load.
fn tire_swimmer(game: &mut Game, id: PlayerId) {
    let body = game.body(id);
    let swims = body.look.skin.is_some_and(|it| objects::has_animation(game, it, animations::SWIM));
    if swims && body.is_underwater() {
        game[id].powers.flight = 0;
    }
}
