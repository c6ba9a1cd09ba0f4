//! Players joining, leaving and coming back to life.

use engine_core::graphics::Assets;
use engine_core::level::LevelFlags;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use super::levels::{restart_level, restart_objects};
use super::saving::go_on_after_game_over;
use crate::game::{Event, GameError, Options, PLAYER_SLOTS};
use crate::state::{GamePhase, Input, Life, Player, PlayerFlags};
use crate::{Game, camera, objects, player, progress};

/// Puts a new player in the first empty slot, if there is one. It spawns at once in a level.
pub(crate) fn join(game: &mut Game, options: &Options) -> Result<Option<PlayerId>, GameError> {
    let skin = options.skin.as_deref().map_or(Ok(0), |name| find_skin(game.assets(), name))?;
    let player = Player::new(game.assets(), &game.definitions, skin, options.auto_brake);
    let slot = game.players.iter().take_while(|player| player.is_in_game).count();
    if slot == PLAYER_SLOTS {
        return Ok(None);
    }
    let (id, count) = (PlayerId(slot as u32), game.players.len().max(slot + 1));
    game.players.resize_with(count, Player::default);
    game[id] = player;
    if let Some(style) = options.control_style {
        game[id].camera.style = style;
        game[id].flags |= style.flags();
    }
    game.hook(|hooks, game| hooks.player_join(game, id));
    if !game.world.level.sectors.is_empty() {
        player::spawn_player(game, id);
    }
    Ok(Some(id))
}

/// Adds a bot that follows the first player.
pub(super) fn add_sidekick(game: &mut Game, skin: &str) -> Result<(), GameError> {
    let skin = find_skin(game.assets(), skin)?;
    if let Some(id) = player::add_bot(game, skin, Player::SIDEKICK_BOT) {
        game[id].flags |= PlayerFlags::FACES_MOVEMENT | PlayerFlags::AUTO_BRAKE;
    }
    Ok(())
}

/// Empties a slot, and removes its player's objects.
pub(crate) fn leave(game: &mut Game, id: PlayerId) {
    if !game.players.get(id.0 as usize).is_some_and(|player| player.is_in_game) {
        return;
    }
    game.hook(|hooks, game| hooks.player_quit(game, id));
    remove_body(game, id);
    game[id] = Player::default();
    for other in &mut game.players {
        other.session.bot_leader.take_if(|leader| *leader == id);
    }
}

pub(super) fn remove_body(game: &mut Game, id: PlayerId) {
    player::dismiss_follower(game, id);
    let body = game[id].object;
    if let Some(body) = game.world.get_mut(body) {
        body.player = None;
    }
    objects::remove_object(game, body);
}

/// A lone human gets the whole level back. Anyone else returns to it as it is.
#[doc(alias = "G_DoReborn")]
pub(super) fn respawn_players(game: &mut Game) {
    if game.campaign.phase == GamePhase::GameOver {
        game.campaign.results.clear();
    }
    for id in (0..game.players.len() as u32).map(PlayerId) {
        if game[id].bot.is_leaving {
            leave(game, id);
        }
        if game[id].life != Life::Reborn {
            continue;
        }
        let is_bot = game[id].is_bot();
        let is_over = game[id].lives <= 0 && !is_bot;
        if is_over {
            go_on_after_game_over(game, id);
            game.announce(Event::GameOver);
        }
        let keeps_level = game.world.level.header.flags.contains(LevelFlags::NO_RELOAD);
        if !is_bot {
            game.campaign.is_retry = !is_over;
        }
        if is_bot || game.players_in_game().filter(|player| !player.is_bot()).count() > 1 {
            replace_body(game, id);
        } else if keeps_level && !is_over && !progress::is_time_up(game) {
            restart_objects(game);
        } else {
            restart_level(game, game.world.level_as_loaded().clone());
        }
    }
}

/// The old body's missiles pass to the new one.
fn replace_body(game: &mut Game, id: PlayerId) {
    let old = game[id].object;
    remove_body(game, id);
    if game[id].is_sidekick() {
        player::respawn_sidekick(game, id);
    } else {
        player::spawn_player(game, id);
    }
    let is_orphan = |game: &Game, it: ObjectId| {
        game[it].flags.contains(ObjectFlags::MISSILE) && game[it].target == Some(old)
    };
    if game[id].object != old {
        for missile in game.objects_where(is_orphan) {
            game[missile].target = Some(game[id].object);
            game[missile].modes.insert(Modes::BEYOND_THE_GRAVE);
        }
    }
}

/// Gives each player its input for a tic. Bots come first, and so see their leaders' last.
pub(super) fn latch_inputs(game: &mut Game, inputs: &[Input]) {
    for id in (0..game.players.len() as u32).map(PlayerId) {
        let player = &mut game[id];
        player.session.last_buttons = player.input.buttons.bits();
        (player.previous_draw_angle, player.view_z) = (player.draw_angle, None);
        if player.is_automatic() {
            player::build_bot_input(game, id);
        }
    }
    for id in (0..game.players.len() as u32).map(PlayerId) {
        let (given, player) = (inputs.get(id.0 as usize).copied(), &mut game[id]);
        let idle = Input::facing(player.turned_to.take().unwrap_or(player.input.angle));
        if !player.is_automatic() {
            player.input = given.unwrap_or(idle);
            camera::steer_camera(game, id, given);
        }
    }
}

fn find_skin(assets: &Assets, name: &str) -> Result<usize, GameError> {
    let names = || assets.skins().iter().map(|skin| skin.name.clone());
    names().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        GameError::NoSuchSkin { wanted: name.to_owned(), available: names().collect() }
    })
}
