//! Zoom tubes. A player in one has a negative `speed` if it goes through the waypoints backwards.

use engine_core::level::SectorId;
use engine_core::math::Angle;
use engine_core::world::{ObjectId, PlayerId};

use super::{ENDED_BY_ROUTE, head_along, let_go, may_join, route_speed};
use crate::definitions::{sounds, states};
use crate::state::{Carrier, PlayerFlags, Pose};
use crate::{Game, audio, objects, physics, specials};

/// The line special that names a tube's waypoints.
const TUBE_LINE: i16 = 3;

#[doc(alias = "P_ProcessZoomTube")]
pub(crate) fn enter_tube(game: &mut Game, id: PlayerId, sector: SectorId, is_backwards: bool) {
    let Some(line) = physics::settings_line(game, sector, TUBE_LINE) else { return };
    let [speed, sequence, from_any_side, ..] = line.special.args;
    let (speed, sequence) = (route_speed(speed), sequence.wrapping_abs());
    let end = if is_backwards { specials::last_waypoint } else { specials::first_waypoint };
    let Some(mouth) = end(game, sequence) else { return };
    let bearing = (game[mouth].xy() - game.body(id).xy()).angle() - game.body(id).angle;
    let is_behind = bearing.abs() > Angle::DEG_90 && from_any_side == 0;
    if speed.is_zero() || is_behind || !may_join(game, id, Carrier::Tube) {
        return;
    }

    let (player, body) = game.parts(id);
    (player.carrier, body.tracer) = (Some(Carrier::Tube), Some(mouth));
    (player.speed, player.climbing) = (if is_backwards { -speed } else { speed }, 0);
    player.flags = (player.flags - ENDED_BY_ROUTE) | PlayerFlags::SPINNING;
    if body.state != states::PLAY_ROLL {
        objects::set_player_state(game, id, states::PLAY_ROLL);
        audio::play_sound(game, sounds::SPIN, Some(game[id].object));
    }
}

#[doc(alias = "P_DoZoomTube")]
pub(super) fn zoom(game: &mut Game, id: PlayerId, waypoint: ObjectId) {
    let body = game[id].object;
    game[body].height = objects::spin_height(game, id);
    game[id].powers.flashing = 1;
    let offset = game[waypoint].position - game[body].position;
    if let Some(rest) = head_along(game, id, offset, game[id].speed.abs()) {
        objects::move_to(game, game[id].object, game[waypoint].position);
        let (level, object) = game.world.level_and(body);
        let sector = &level.sectors[object.sector()];
        (object.floor, object.ceiling) = (sector.floor.height, sector.ceiling.height);

        let is_forwards = game[id].speed.is_positive();
        let step = if is_forwards { specials::next_waypoint } else { specials::previous_waypoint };
        game[body].tracer = step(game, waypoint, false);
        match game[body].tracer {
            Some(next) => _ = head_along(game, id, game[next].position - game[body].position, rest),
            None => let_go(game, id),
        }
    }

    if let Some(ahead) = game[body].tracer {
        objects::turn_player(game, id, (game[ahead].xy() - game[body].xy()).angle());
    }
    if game[id].pose != Pose::Roll {
        objects::set_player_state(game, id, states::PLAY_ROLL);
    }
}
