//! Rings, spheres, score and lives. What a sidekick earns goes to its leader.

use engine_core::level::LevelType;
use engine_core::world::PlayerId;

use crate::definitions::sounds;
use crate::{Game, audio};

const RINGS_PER_LIFE: i32 = 100;
pub(crate) const POINTS_PER_LIFE: u32 = 50_000;

const MAX_RINGS: i32 = 9999;
const MAX_LIVES: i32 = 99;
pub(crate) const MAX_POINTS: u32 = 99_999_990;

/// The count of lives that stands for no end of them.
pub(crate) const INFINITE_LIVES: i32 = 0x7F;

/// The player who gets what this one earns.
pub(super) fn earner(game: &Game, id: PlayerId) -> PlayerId {
    game[id].session.bot_leader.filter(|_| game[id].is_sidekick()).unwrap_or(id)
}

/// Adds rings, or takes them away. The first few hundreds each give a life.
#[doc(alias = "P_GivePlayerRings")]
pub(crate) fn give_rings(game: &mut Game, id: PlayerId, count: i32) {
    let id = earner(game, id);
    let (most_lives, player) = (game.config().most_ring_lives.into(), &mut game[id]);
    player.rings = player.rings.saturating_add(count).clamp(0, MAX_RINGS);
    player.records.total_rings = player.records.total_rings.wrapping_add(count as i16);
    let due = (player.rings / RINGS_PER_LIFE).min(most_lives).saturating_sub(player.ring_bonuses);
    if due > 0
        && player.lives != INFINITE_LIVES
        && !game.is_special_stage()
        && !game.is_record_attack()
    {
        game[id].ring_bonuses += due;
        award_lives(game, id, due);
    }
}

#[doc(alias = "P_GivePlayerSpheres")]
pub(crate) fn give_spheres(game: &mut Game, id: PlayerId, count: i32) {
    let id = earner(game, id);
    game[id].spheres = game[id].spheres.saturating_add(count).clamp(0, MAX_RINGS);
}

/// Adds lives, or takes them away down to one. A player with no end of them gets rings.
#[doc(alias = "P_GivePlayerLives")]
pub(crate) fn give_lives(game: &mut Game, id: PlayerId, count: i32) {
    let id = earner(game, id);
    match game[id].lives {
        INFINITE_LIVES => give_rings(game, id, count.saturating_mul(RINGS_PER_LIFE)),
        lives => game[id].lives = lives.saturating_add(count).clamp(1, MAX_LIVES),
    }
}

/// [`give_lives`], with the jingle.
#[doc(alias = "P_GiveCoopLives")]
pub(crate) fn award_lives(game: &mut Game, id: PlayerId, count: i32) {
    give_lives(game, id, count);
    play_life_jingle(game, Some(id));
}

#[doc(alias = "P_PlayLivesJingle")]
pub(crate) fn play_life_jingle(game: &mut Game, player: Option<PlayerId>) {
    if game.level_is(LevelType::MARIO) {
        return audio::play_sound(game, sounds::MARIOA, None);
    }
    if game.config().has_life_sound {
        return audio::play_sound(game, sounds::ONEUP, None);
    }
    if !audio::play_jingle(game, player.unwrap_or(PlayerId(0)), audio::Jingle::ExtraLife) {
        audio::play_sound(game, sounds::ONEUP, None);
    }
    if let Some(id) = player {
        game[id].powers.extra_life = game.config().timers.extra_life.wrapping_add(1);
    }
}

/// Adds points. Every fifty thousand give a life. In NiGHTS they count for the mare alone.
#[doc(alias = "P_AddPlayerScore")]
pub(crate) fn give_score(game: &mut Game, id: PlayerId, points: i32) {
    let id = earner(game, id);
    let add = |score: u32| score.wrapping_add_signed(points).min(MAX_POINTS);
    if game.level_is(LevelType::NIGHTS) {
        let before = game[id].nights.mare.score;
        game[id].nights.mare.score = add(before);
        let has_earned = before < POINTS_PER_LIFE && add(before) >= POINTS_PER_LIFE;
        if has_earned && game.is_special_stage() && game.continues().is_some() {
            give_continue(game, id);
        }
        return;
    }
    let player = &mut game[id];
    let before = player.score;
    (player.score, player.records.record_score) = (add(before), add(player.records.record_score));
    let due = (player.score / POINTS_PER_LIFE).saturating_sub(before / POINTS_PER_LIFE);
    if due > 0 && !game.is_record_attack() {
        award_lives(game, id, due as i32);
    }
}

pub(crate) fn give_continue(game: &mut Game, id: PlayerId) {
    let records = &mut game[id].records;
    (records.continues, records.got_continue) = (records.continues.wrapping_add(1), 1);
    audio::play_sound(game, sounds::S3KAC, None);
}
