//! What each phase of a tic does. `engine_core::tick` has their order.

mod object_turn;
mod upkeep;

use std::mem;

use engine_core::tick;
use engine_core::tick::Phase;

use crate::{Game, audio, behaviours, player, progress, script, specials};

pub(crate) fn run(game: &mut Game) {
    tick::run(game, game.player_ids(), |game, phase| {
        if phase == Phase::End {
            run_timers(game);
        }
        run_phase(game, phase);
        if phase == Phase::Finish {
            specials::run_weather(game);
        }
    });
}

/// These tics have no weather, and no time passes in them.
pub(crate) fn warm_up(game: &mut Game) {
    tick::warm_up(game, game.player_ids(), run_warm_up_phase);
    game.hook(|hooks, game| hooks.map_load(game));
}

/// No input has come yet, so the frame's hooks see no angle in it.
fn run_warm_up_phase(game: &mut Game, phase: Phase) {
    if !matches!(phase, Phase::Start | Phase::Finish | Phase::End) {
        return run_phase(game, phase);
    }
    let angles = Vec::from_iter(game.players.iter_mut().map(|it| mem::take(&mut it.input.angle)));
    run_phase(game, phase);
    for (player, angle) in game.players.iter_mut().zip(angles) {
        player.input.angle = angle;
    }
}

pub(crate) fn run_thinkers(game: &mut Game) {
    tick::run_thinkers(game, run_phase);
}

#[inline]
fn run_phase(game: &mut Game, phase: Phase) {
    match phase {
        Phase::Start => {
            game.campaign.tics += 1;
            script::start_tic(game);
            audio::forget_old_sounds(game);
            game.hook(|hooks, game| hooks.pre_think_frame(game));
        }
        Phase::PlayerThink(player) => {
            player::player_think(game, player);
            game.hook(|hooks, game| hooks.player_think(game, player));
        }
        Phase::Thinkers(list) => specials::run_specials(game, list),
        Phase::Object(id) => _ = object_turn::take(game, id),
        Phase::PlayerAfterThink(player) => player::finish_player(game, player),
        Phase::Finish => {
            game.hook(|hooks, game| hooks.think_frame(game));
            finish(game);
        }
        Phase::End => {
            game.hook(|hooks, game| hooks.post_think_frame(game));
            game.probe.mover = None;
            specials::follow_skybox_objects(game);
        }
    }
}

fn run_timers(game: &mut Game) {
    progress::run_sphere_race(game);
    progress::enforce_time_limit(game);
    game.quake.tics = game.quake.tics.saturating_sub(1);
    specials::run_race(game);
    behaviours::sound_radar(game);
    player::keep_to_demo_path(game);
}

fn finish(game: &mut Game) {
    player::move_shields(game);
    behaviours::move_overlays(game);
    if game.world.is_jammed() {
        game.report_over_budget(
            "too many objects move in a pile, so some of them stand still".into(),
        );
    }
}
