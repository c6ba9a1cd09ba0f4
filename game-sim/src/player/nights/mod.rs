//! NiGHTS: flight along a track, against the clock, through one mare after another.

mod capsule;
mod figure;
mod flight;
mod handling;
mod mare;
mod spheres;
mod track;
mod transfer;

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::LevelType;
use engine_core::tick::{Damage, TICS_PER_SECOND};
use engine_core::world::PlayerId;

use super::blocks;
use crate::definitions::{damage_types, sounds};
use crate::game::{Ride, Rules};
use crate::state::{Carrier, Notice};
use crate::{Game, audio, objects, physics};

pub(crate) use self::capsule::{pool_spheres, reset_capsule, trail_ideya};
pub(crate) use self::flight::rebound_from_wall;
pub(crate) use self::handling::FULL_METER;
pub(crate) use self::mare::{DronePerch, begin_mare};
pub(crate) use self::spheres::{is_loop_item, pull_in, show_bonus_spheres};
pub(crate) use self::track::nearest_axis;

/// How long a bumper takes over the flight.
pub(crate) const BUMP_TICS: u32 = TICS_PER_SECOND / 2;
/// How long most notices stay on the screen.
const NOTICE_TICS: u8 = 4 * TICS_PER_SECOND as u8;
const EXIT_TICS: u32 = 99;

pub(crate) fn register(rules: &mut Rules) {
    rules.rides.set(Carrier::Nights, Ride { hurt: Some(flight::stun), ..Ride::NONE });
}

/// What comes before any steering.
pub(super) fn think(game: &mut Game, id: PlayerId) {
    if game.level_is(LevelType::NIGHTS) && (!game[id].is_in_nights() || game[id].powers.helper != 0)
    {
        spheres::pull_nearby(game, id);
    }
    let player = &mut game[id];
    if player.nights.link_tics != 0 && player.powers.link_freeze == 0 {
        player.nights.link_tics -= 1;
        if player.nights.link_tics == 0 {
            player.nights.link = 0;
        }
    }
}

/// A bumper cannot move a player while it is being touched, so it is kept as the next in the
/// player's chain until now.
pub(super) fn centre_on_bumper(game: &mut Game, id: PlayerId) {
    let body = game[id].object;
    if game[id].nights.bumper_tics == BUMP_TICS
        && let Some(bumper) = objects::next_in_chain(game, body)
    {
        let mut centre = game[bumper].position;
        centre.z += game[bumper].height / 4 * game[bumper].scale;
        physics::teleport(game, body, centre);
        game[body].chain[0] = None;
    }
}

/// Breaks if the player is not on its own feet in this tic.
pub(super) fn steer(game: &mut Game, id: PlayerId) -> ControlFlow<()> {
    if !game.level_is(LevelType::NIGHTS) {
        return Continue(());
    }
    figure::shimmer(game, id);
    capsule::attend(game, id)?;
    if let Some(drone) = game[id].nights.drone.take().filter(|&it| game.world.contains(it)) {
        mare::enter_drone(game, id, drone);
        return Break(());
    }
    if game[id].is_in_nights() {
        flight::fly(game, id);
        blocks::meet_blocks(game, id);
        return Break(());
    }
    if game[id].is_carried_by(Carrier::NightsFall) && game.body(id).is_grounded() {
        land(game, id);
    }
    Continue(())
}

/// The end of the fall loses a special stage, and elsewhere all that has been gathered.
fn land(game: &mut Game, id: PlayerId) {
    if game.is_special_stage() {
        audio::play_sound(game, sounds::S3K6A, None);
        game.player_ids().for_each(|player| game[player].exiting = EXIT_TICS);
    } else {
        objects::damage_object(game, game[id].object, Damage::of(damage_types::PLAIN));
        mare::forfeit(&mut game[id]);
    }
    game[id].carrier = None;
}

/// Once the notice that opens a mare has gone, another asks for its spheres.
pub(super) fn count_down_notice(game: &mut Game, id: PlayerId) {
    let player = &mut game[id];
    let Some(tics) = player.nights.text_tics.checked_sub(1) else { return };
    player.nights.text_tics = tics;
    let is_opening = [Notice::NONE, Notice::MARE_ENDED].contains(&player.nights.text);
    if tics == 0 && player.exiting == 0 && is_opening {
        let capsule = player.nights.capsule.filter(|&it| game.world.contains(it));
        let is_damaged =
            capsule.is_some_and(|it| objects::thing_arg(game, it, 1) != Some(game[it].health));
        notify(game, id, if is_damaged { Notice::MORE_SPHERES } else { Notice::GET_SPHERES });
    }
}

fn notify(game: &mut Game, id: PlayerId, notice: u8) {
    (game[id].nights.text, game[id].nights.text_tics) = (notice, NOTICE_TICS);
}
