//! Rings, score and lives.

use engine_core::world::{ObjectId, PlayerId, StateId};

use crate::definitions::{sounds, states, types};
use crate::{Game, audio, objects};

const RINGS_PER_LIFE: i32 = 100;

const POINTS_PER_LIFE: u32 = 50_000;

const MOST_RING_BONUSES: i32 = 2;

const MOST_RINGS: i32 = 9999;

const MOST_LIVES: i32 = 99;

/// Adds rings, or takes them away. The first two hundreds each give a life.
#[doc(alias = "P_GivePlayerRings")]
pub(crate) fn give_rings(game: &mut Game, id: PlayerId, count: i32) {
    let player = &mut game[id];
    player.rings = player.rings.saturating_add(count).clamp(0, MOST_RINGS);
    let due = (player.rings / RINGS_PER_LIFE).min(MOST_RING_BONUSES) - player.ring_bonuses;
    if due > 0 {
        player.ring_bonuses += due;
        give_lives(game, id, due);
    }
}

/// Adds lives, or takes them away down to one.
#[doc(alias = "P_GivePlayerLives")]
pub(crate) fn give_lives(game: &mut Game, id: PlayerId, count: i32) {
    game[id].lives = game[id].lives.saturating_add(count).clamp(1, MOST_LIVES);
    if count > 0 {
        audio::play_sound(game, sounds::ONEUP, None);
    }
}

/// Adds points. Every fifty thousand give a life.
#[doc(alias = "P_AddPlayerScore")]
pub(crate) fn give_score(game: &mut Game, id: PlayerId, points: i32) {
    let before = game[id].score;
    game[id].score = before.saturating_add_signed(points);
    let due = (game[id].score / POINTS_PER_LIFE).saturating_sub(before / POINTS_PER_LIFE);
    if due > 0 {
        give_lives(game, id, due as i32);
    }
}

/// Each kill without touching the ground is worth more than the last.
pub(crate) fn score_kill(game: &mut Game, enemy: ObjectId, player: PlayerId) {
    game[player].kill_chain += 1;
    let (points, picture) = match game[player].kill_chain {
        1 => (100, 0),
        2 => (200, 1),
        3 => (500, 2),
        4..15 => (1000, 3),
        _ => (10_000, 4),
    };
    give_score(game, player, points);
    if let Some(label) = objects::spawn(game, types::SCORE, objects::middle(game, enemy)) {
        objects::set_state(game, label, StateId(states::SCRA.0 + picture));
    }
}
