//! Players joining, leaving and coming back to life.

use engine_core::graphics::Assets;
use engine_core::world::PlayerId;

use super::levels::restart_level;
use crate::game::{Event, GameError, Options, PLAYER_SLOTS};
use crate::state::{GamePhase, Life, Player};
use crate::{Game, objects, player};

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
    game.hook(|hooks, game| hooks.player_join(game, id));
    if !game.world.level.sectors.is_empty() {
        player::spawn_player(game, id);
    }
    Ok(Some(id))
}

/// Empties a slot, and removes its player's objects.
pub(crate) fn leave(game: &mut Game, id: PlayerId) {
    if !game.players.get(id.0 as usize).is_some_and(|player| player.is_in_game) {
        return;
    }
    game.hook(|hooks, game| hooks.player_quit(game, id));
    let Player { object, follower, shield_orb, .. } = std::mem::take(&mut game[id]);
    if let Some(body) = game.world.get_mut(object) {
        body.player = None;
    }
    [Some(object), follower, shield_orb]
        .into_iter()
        .flatten()
        .for_each(|it| objects::remove_object(game, it));
}

/// A lone player gets the whole level back. One of several returns to it as it is.
pub(super) fn respawn_players(game: &mut Game) {
    if game.campaign.phase == GamePhase::GameOver {
        game.campaign.results.clear();
    }
    for player in game.player_ids() {
        if game[player].life != Life::Reborn {
            continue;
        }
        if game[player].lives <= 0 {
            game[player].start_new_game();
            game.announce(Event::GameOver);
        }
        if game.players_in_game().count() == 1 {
            restart_level(game, game.world.level_as_loaded().clone());
        } else {
            let body = game[player].object;
            game.world.remove(body);
            player::spawn_player(game, player);
        }
    }
}

fn find_skin(assets: &Assets, name: &str) -> Result<usize, GameError> {
    let names = || assets.skins().iter().map(|skin| skin.name.clone());
    names().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        GameError::NoSuchSkin { wanted: name.to_owned(), available: names().collect() }
    })
}
