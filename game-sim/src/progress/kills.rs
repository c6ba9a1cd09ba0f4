//! Points that grow along a chain: of kills without touching the ground, or of NiGHTS items.

use engine_core::level::LevelType;
use engine_core::math::Fixed;
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use super::score::{award_lives, earner, give_score};
use crate::definitions::types;
use crate::{Game, objects};

const BOSS_POINTS: i32 = 1000;
const NIGHTS_ENEMY_POINTS: i32 = 200;

/// The points that each of the label's states shows. The one after these shows an extra life.
const LABELS: [i32; 10] = [100, 200, 500, 1000, 10_000, 400, 800, 2000, 4000, 8000];
const MARIO_CHAIN: [i32; 8] = [100, 200, 400, 800, 1000, 2000, 4000, 8000];

/// A monitor that is allowed to comes back after this long.
const MONITOR_RESPAWN_TICS: i32 = 30 * TICS_PER_SECOND as i32 + 2;

const LINK_POINTS: i32 = 10;
/// Longer links are worth no more than this one.
const BEST_LINK: i32 = 10;
/// The label of a link changes its colours after so many items, twice.
const LINKS_PER_PALETTE: i32 = 300;

/// Credits a player with what it has destroyed.
pub(crate) fn score_kill(game: &mut Game, id: ObjectId, player: PlayerId) {
    let flags = game[id].flags;
    if flags.contains(ObjectFlags::MONITOR) {
        claim_monitor(game, id, player);
    }
    let is_boss = flags.contains(ObjectFlags::BOSS);
    let is_enemy = flags.contains(ObjectFlags::ENEMY) && !flags.contains(ObjectFlags::MISSILE);
    if game.level_is(LevelType::NIGHTS) {
        if is_enemy && !is_boss {
            extend_link(game, player);
            give_score(game, player, NIGHTS_ENEMY_POINTS * bonus_factor(game, player));
        }
    } else if is_boss {
        give_score(game, player, BOSS_POINTS);
    } else if is_enemy && game.type_of(id).health != 0 {
        extend_kill_chain(game, id, player);
    }
}

fn claim_monitor(game: &mut Game, id: ObjectId, player: PlayerId) {
    game[id].target = Some(game[player].object);
    game[player].records.monitors_broken = game[player].records.monitors_broken.wrapping_add(1);
    if !game[id].modes.contains(Modes::NO_RESPAWN) {
        game[id].fuse = MONITOR_RESPAWN_TICS;
    }
}

/// An enemy counts once for each hit that it takes to destroy.
fn extend_kill_chain(game: &mut Game, id: ObjectId, player: PlayerId) {
    let length = (game[player].kill_chain as u8).wrapping_add(game.type_of(id).health as u8);
    let label = objects::spawn(game, types::SCORE, objects::middle(game, id));
    let points = match length {
        _ if game.level_is(LevelType::MARIO) => {
            let points = MARIO_CHAIN.get(usize::from(length.wrapping_sub(1))).copied();
            points.or(game.is_record_attack().then_some(10_000))
        }
        1 => Some(100),
        2 => Some(200),
        3 => Some(500),
        4..15 => Some(1000),
        _ => Some(10_000),
    };
    if let Some(label) = label {
        let place = LABELS.iter().position(|&it| Some(it) == points).unwrap_or(LABELS.len());
        let state = objects::state_after(game.type_of(label).spawn_state, place as i32);
        objects::set_state(game, label, state);
    }
    game[player].kill_chain = length.into();
    match points {
        Some(points) => give_score(game, player, points),
        None => award_lives(game, player, 1),
    }
}

fn bonus_factor(game: &Game, player: PlayerId) -> i32 {
    if game[player].nights.is_bonus_time { 2 } else { 1 }
}

fn extend_link(game: &mut Game, player: PlayerId) -> i32 {
    let (tics, nights) = (game.config().timers.link, &mut game[player].nights);
    (nights.link, nights.link_tics) = (nights.link.wrapping_add(1), tics.into());
    nights.longest_link = nights.longest_link.max(nights.link);
    nights.link
}

/// Scores an item or a hoop in NiGHTS, and shows what it was worth.
#[doc(alias = "P_DoNightsScore")]
pub(crate) fn score_link(game: &mut Game, player: PlayerId) {
    if game[player].exiting != 0 {
        return;
    }
    let label = objects::spawn(game, types::NIGHTSCORE, objects::middle(game, game[player].object));
    let player = earner(game, player);
    let link = extend_link(game, player);
    let (Some(label), worth) = (label, link.min(BEST_LINK)) else { return };
    give_score(game, player, worth.wrapping_mul(LINK_POINTS * bonus_factor(game, player)));
    let kind = game.type_of(label);
    let first =
        if game[player].nights.is_bonus_time { kind.expiry_state } else { kind.spawn_state };
    objects::set_state(game, label, objects::state_after(first, worth.wrapping_sub(1)));
    let (label, earlier) = (&mut game[label], link.wrapping_sub(1));
    (label.momentum.z, label.fuse) = (Fixed::ONE, 3 * TICS_PER_SECOND as i32);
    (label.goal_scale, label.scale_speed) = (Fixed::from_int(2), Fixed::ONE / 25);
    label.extra = [earlier, (earlier / LINKS_PER_PALETTE).clamp(0, 2)];
}
