//! A whole game: its levels, their results, its players and its end.

mod demo;
mod levels;
mod results;
mod roster;
mod route;

use self::results::award_bonuses;
use self::roster::{latch_inputs, respawn_players};
use crate::state::{GamePhase, Input, Life, Player};
use crate::{Game, audio, script, tic};

pub(crate) use self::demo::start_demo;
pub(crate) use self::levels::{set_up_level, start_level, start_map};
pub(crate) use self::roster::{add_sidekick, join, leave};
pub(crate) use self::route::next_map;

/// Runs one tic with an input for each slot. A player without one stands idle.
pub(crate) fn tick(game: &mut Game, inputs: &[Input]) {
    game.scratch.events.clear();
    game.scratch.reset_counts();
    run_tic(game, inputs);
    game.scratch.reset_counts();
}

fn run_tic(game: &mut Game, inputs: &[Input]) {
    audio::advance_music(game);
    crate::player::note_demo_input(game, inputs.first().copied());
    if game.campaign.phase == GamePhase::Results {
        game.campaign.tics += 1;
        game.scratch.motion.note(&game.state.world.level);
        script::start_tic(game);
        return game.hook(|hooks, game| hooks.intermission_think(game));
    }
    game.campaign.level_tics = game.campaign.level_tics.saturating_add(1);
    respawn_players(game);
    latch_inputs(game, inputs);
    game.scratch.motion.note(&game.state.world.level);
    tic::run(game);

    let is_out = |it: &Player| it.is_bot() || it.life == Life::Reborn && it.lives <= 0;
    game.campaign.phase = if game.campaign.has_exited {
        route::choose_next_map(game);
        award_bonuses(game);
        audio::play_results_music(game);
        GamePhase::Results
    } else if game.players_in_game().next().is_some() && game.players_in_game().all(is_out) {
        GamePhase::GameOver
    } else {
        GamePhase::Level
    };
}
