//! A special stage that is run on foot: enough spheres must be found before the time is up.

use engine_core::level::LevelType;
use engine_core::math::FixedVec2;
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, PlayerId, Status};

use super::{show_emerald, win_emerald};
use crate::definitions::{damage_types, sounds};
use crate::state::PlayerFlags;
use crate::{Game, audio};

/// The clock runs out at this many tics, and not at 0.
const LAST_TICS: u32 = 6;
/// What a tic in water costs besides.
const WATER_PENALTY: u32 = 5;
const WARNING_TICS: u32 = 10 * TICS_PER_SECOND;
const EXIT_TICS: u32 = 99;
/// A binary sector with this in its second section has the seconds as its floor's height, and
/// the spheres as its ceiling's.
const SETTINGS_SECTOR: u16 = 10;

fn is_on_foot_stage(game: &Game) -> bool {
    game.is_special_stage() && !game.level_is(LevelType::NIGHTS)
}

/// Reads the stage's time and goal, and gives that time to a player who starts it.
pub(crate) fn start_sphere_race(game: &mut Game, id: PlayerId) {
    if game.world.time != 0 {
        return;
    }
    let level = &game.world.level;
    let holder = level.sectors.iter().rfind(|it| it.binary_section(2) == SETTINGS_SECTOR);
    let [seconds, spheres] = match holder {
        Some(sector) => [sector.floor.height.to_int(), sector.ceiling.height.to_int()],
        None => [level.header.stage_seconds, level.header.stage_spheres],
    };
    let tics = (seconds as u32).wrapping_mul(TICS_PER_SECOND).wrapping_add(LAST_TICS);
    (game.census.stage_tics, game.census.spheres_wanted) = (tics, spheres);
    if is_on_foot_stage(game) {
        game[id].nights.tics_left = tics;
    }
}

#[doc(alias = "P_DoSpecialStageStuff")]
pub(crate) fn run_sphere_race(game: &mut Game) {
    if !is_on_foot_stage(game) {
        return;
    }
    for id in game.player_ids() {
        (game[id].powers.air, game[id].powers.space_air) = (0, 0);
    }
    if game.census.stage_tics == 0 {
        return;
    }
    let racers = game.player_ids().filter(|&id| count_down(game, id)).count();
    let spheres: i32 = game.players_in_game().map(|player| player.spheres).sum();
    if racers == 0 {
        game.census.stage_tics = 0;
    } else if spheres >= game.census.spheres_wanted {
        game.census.stage_tics = 0;
        win(game);
    }
}

/// Says whether the player still has time.
fn count_down(game: &mut Game, id: PlayerId) -> bool {
    let (player, body) = game.parts(id);
    let before = player.nights.tics_left;
    if before == 0 {
        return false;
    }
    let element =
        if body.status.contains(Status::LAVA) { damage_types::FIRE } else { damage_types::WATER };
    let is_wet = body.status.intersects(Status::TOUCHING_WATER | Status::UNDERWATER);
    let penalty = if is_wet && !player.shield.wards_off(element) { WATER_PENALTY } else { 0 };
    let left = before.wrapping_sub(1 + penalty);
    player.nights.tics_left = left;
    if left <= LAST_TICS && player.exiting == 0 {
        (player.exiting, player.nights.tics_left) = (EXIT_TICS, 0);
        player.flags.remove(PlayerFlags::GLIDING | PlayerFlags::BOUNCING);
        audio::play_sound(game, sounds::S3K66, None);
    } else if before > WARNING_TICS && left <= WARNING_TICS {
        audio::start_countdown(game, id);
    }
    left > LAST_TICS
}

fn win(game: &mut Game) {
    win_emerald(game);
    for (place, id) in game.player_ids().enumerate() {
        let (player, body) = game.parts(id);
        if player.exiting == 0 {
            player.exiting = EXIT_TICS;
            body.momentum.set_xy(FixedVec2::ZERO);
        }
        if let Some(emerald) = show_emerald(game, id) {
            game[emerald].modes.set(Modes::HIDDEN, place > 0);
        }
        audio::restore_music(game, id);
    }
}
