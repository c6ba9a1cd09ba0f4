//! The music of a player's powers, which interrupts the level's.

use engine_core::level::{LevelFlags, LevelType};
use engine_core::world::PlayerId;

use super::change_music;
use crate::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Jingle {
    Shoes,
    Invincibility,
    Drowning,
    Super,
    /// The last seconds of a mare or a special stage.
    TimeOut,
}

pub(crate) fn has_music(game: &Game, name: &str) -> bool {
    let files = game.assets().files();
    ["O_", "D_"].iter().any(|prefix| files.find(&format!("{prefix}{name}")).is_some())
}

/// Plays a jingle for a human player. Where the files lack it, the music goes on.
#[doc(alias = "P_PlayJingle")]
pub(crate) fn play_jingle(game: &mut Game, id: PlayerId, jingle: Jingle) {
    let name = match jingle {
        Jingle::Shoes => "_shoes",
        Jingle::Invincibility if game.level_is(LevelType::MARIO) => "_minv",
        Jingle::Invincibility => "_inv",
        Jingle::TimeOut if !game.is_special_stage() => "_ntime",
        Jingle::Drowning | Jingle::TimeOut => "_drown",
        Jingle::Super => "_super",
    };
    let music = &game.music;
    let interrupted = music.interrupted.clone().unwrap_or((music.name.clone(), music.loops));
    let loops = matches!(jingle, Jingle::Shoes | Jingle::Super);
    if !game[id].is_bot() && has_music(game, name) && change_music(game, name, loops, false) {
        game.music.interrupted = Some(interrupted);
    }
}

/// Plays the jingle of the strongest power that is left, or else what the jingles interrupted.
#[doc(alias = "P_RestoreMusic")]
pub(crate) fn restore_music(game: &mut Game, id: PlayerId) {
    let (player, flags) = (&game[id], game.world.level.header.flags);
    let jingle = match player.is_super() {
        _ if player.is_bot() => return,
        true if flags.contains(LevelFlags::NO_SS_MUSIC) => None,
        true => Some(Jingle::Super),
        false if player.powers.invincibility > 1 => Some(Jingle::Invincibility),
        false => (player.powers.speed_shoes > 1).then_some(Jingle::Shoes),
    };
    if let Some(jingle) = jingle {
        play_jingle(game, id, jingle);
    } else if let Some((name, loops)) = game.music.interrupted.take() {
        change_music(game, &name, loops, false);
    }
}
