//! A whole game: its levels, their results, its players and its end.

mod demo;
mod levels;
mod results;
mod roster;
mod route;
mod saving;
mod title;

use std::rc::Rc;

use engine_core::load;

use self::results::award_bonuses;
use self::roster::{add_sidekick, latch_inputs, respawn_players};
use crate::game::{GameError, Options, ScriptOptions, Warnings};
use crate::state::{Destination, GamePhase, Input, Life, Player};
use crate::{Game, audio, progress, script, specials, tic};

pub(crate) use self::demo::start_demo;
pub(crate) use self::levels::{set_up_level, start_level, start_map};
pub(crate) use self::roster::{join, leave};
pub(crate) use self::route::{destination, next_map};
pub(crate) use self::saving::saved_game;
pub(crate) use self::title::{run_menu_tag, start_title_map};

/// Gives a new game its players, and what they bring with them.
pub(crate) fn begin(game: &mut Game, options: &Options) -> Result<(), GameError> {
    Rc::make_mut(&mut game.definitions.pack).headers = load::headers(game.assets().files());
    (game.progress, game.campaign.is_saved) = (options.progress.clone(), options.is_saved);
    let mut options = options.clone();
    if let Some(saved) = &options.saved_game {
        options.skin = options.skin.or(Some(saved.skin.clone()).filter(|name| !name.is_empty()));
        options.bot_skin = options.bot_skin.or(saved.bot.clone());
    }
    for _ in 0..options.players {
        join(game, &options)?;
    }
    options.bot_skin.iter().try_for_each(|skin| add_sidekick(game, skin))?;
    options.saved_game.iter().for_each(|saved| saving::take_up(game, saved));
    Ok(())
}

/// What a script does to the emeralds or its banks while it loads does not reach the game.
pub(crate) fn load_scripts(game: &mut Game, options: ScriptOptions) -> Warnings {
    let kept = (game.emeralds, game.campaign.banks);
    let warnings = script::load(game, options);
    (game.emeralds, game.campaign.banks) = kept;
    progress::catch_up(game);
    warnings
}

/// Runs one tic with an input for each slot. A player without one stands idle.
pub(crate) fn tick(game: &mut Game, inputs: &[Input]) {
    game.scratch.events.clear();
    game.scratch.events.append(&mut game.scratch.early_sounds);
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
        for (player, &input) in game.players.iter_mut().zip(inputs) {
            player.session.last_buttons =
                std::mem::replace(&mut player.input, input).buttons.bits();
        }
        script::start_tic(game);
        return game.hook(|hooks, game| hooks.intermission_think(game));
    }
    if game.campaign.has_exited && game.placing.is_some() {
        crate::player::stop_placing(game);
    }
    if game.placing.is_some() {
        game.campaign.tics += 1;
        latch_inputs(game, inputs);
        game.scratch.motion.note(&game.state.world.level);
        script::start_tic(game);
        return crate::player::run_placing(game);
    }
    game.campaign.level_tics = game.campaign.level_tics.saturating_add(1);
    game.progress.play_tics = game.progress.play_tics.saturating_add((!game.is_title_map()).into());
    respawn_players(game);
    latch_inputs(game, inputs);
    for player in game.players.iter_mut().filter(|player| player.is_in_game) {
        player.session.tics_joined = player.session.tics_joined.wrapping_add(1);
    }
    game.scratch.motion.note(&game.state.world.level);
    tic::run(game);
    specials::read_prompt(game);

    let is_out = |it: &Player| it.is_bot() || it.life == Life::Reborn && it.lives <= 0;
    game.campaign.phase = if game.campaign.has_exited {
        finish_level(game);
        GamePhase::Results
    } else if game.players_in_game().next().is_some() && game.players_in_game().all(is_out) {
        GamePhase::GameOver
    } else {
        GamePhase::Level
    };
}

#[doc(alias = "G_DoCompleted")]
fn finish_level(game: &mut Game) {
    route::choose_next_map(game);
    game.campaign.phase = GamePhase::Results;
    award_bonuses(game);
    progress::note_finish(game);
    let destination = destination(game);
    if !matches!(destination, Destination::Map(_)) {
        game.campaign.is_complete = true;
        if destination != Destination::Title && !game.specials.stage_failed {
            progress::note_game_beaten(game);
        }
    }
    progress::grant_awards(game);
    audio::play_results_music(game);
}
