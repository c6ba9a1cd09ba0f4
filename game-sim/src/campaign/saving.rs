//! Saved games, and going on after the last life.

use engine_core::archive::MapName;
use engine_core::world::PlayerId;

use super::route::destination_of;
use crate::Game;
use crate::progress::{INFINITE_LIVES, MAX_POINTS};
use crate::state::{Destination, GamePhase, SavedGame};

/// The lives that a game goes on with, by how many times it has been over.
const LIVES: [i32; 14] = [3, 5, 7, 9, 12, 15, 20, 25, 30, 40, 50, 75, 99, INFINITE_LIVES];

fn fresh_lives(game_overs: u8) -> i32 {
    LIVES[usize::from(game_overs).min(LIVES.len() - 1)]
}

/// The game as it would be taken up again. A special stage is never saved: the map after it is.
#[doc(alias = "G_SaveGame")]
pub(crate) fn saved_game(game: &Game) -> Option<SavedGame> {
    let (player, campaign) = (game.players_in_game().next()?, &game.campaign);
    let has_left = campaign.phase == GamePhase::Results || game.is_special_stage();
    let map = campaign.resume_map.filter(|_| has_left).or(game.map_number())?;
    let is_map = matches!(destination_of(game, map), Destination::Map(_));
    let name = |skin: u8| game.assets().skins().get(usize::from(skin)).map(|it| it.name.clone());
    let sidekick = game.players_in_game().find(|player| player.is_sidekick());
    Some(SavedGame {
        map: if is_map { map } else { game.first_level().map_or(1, MapName::number) },
        skin: name(campaign.own_skin.unwrap_or(player.skin)).unwrap_or_default(),
        bot: sidekick.and_then(|bot| name(bot.skin)),
        lives: player.lives,
        score: player.score,
        continues: player.records.continues,
        game_overs: campaign.game_overs,
        emeralds: game.emeralds,
        is_complete: campaign.is_complete,
        banks: campaign.banks,
    })
}

/// Gives a new game what a saved one had.
#[doc(alias = "G_LoadGame")]
pub(crate) fn take_up(game: &mut Game, saved: &SavedGame) {
    let campaign = &mut game.campaign;
    (campaign.game_overs, campaign.is_complete) = (saved.game_overs, saved.is_complete);
    (campaign.banks, game.emeralds) = (saved.banks, saved.emeralds);
    if let Some(player) = game.players.first_mut() {
        player.lives = match saved.lives {
            ..=0 => fresh_lives(saved.game_overs),
            lives => lives.min(INFINITE_LIVES),
        };
        (player.score, player.records.continues) = (saved.score.min(MAX_POINTS), saved.continues);
    }
}

/// Uses a continue, or with none begins a new game. Either way the level starts from its beginning.
#[doc(alias = "G_DoContinued")]
pub(super) fn go_on_after_game_over(game: &mut Game, id: PlayerId) {
    let continues = game[id].records.continues;
    if game.can_continue() {
        game[id].records.continues = continues.saturating_sub(1).max(0);
    } else {
        (game.campaign.game_overs, game.campaign.triggers, game.emeralds) = (0, 0, 0);
        (game.campaign.banks, game[id].records.continues) = ([0; 16], 1);
    }
    let (lives, player) = (fresh_lives(game.campaign.game_overs), &mut game[id]);
    (player.lives, player.score, player.checkpoint, player.tokens) = (lives, 0, None, 0);
    game.tokens_found = 0;
}
