//! Looking for players, and facing what has been found.

use engine_core::math::{Angle, Fixed};
use engine_core::world::{ObjectId, PlayerId};
use smallvec::SmallVec;

use super::{call, halves};
use crate::game::{PLAYER_SLOTS, Rules};
use crate::state::PlayerFlags;
use crate::{Game, objects};

/// A player this near is noticed even from behind, in units.
const EARSHOT: i32 = 64;

/// How many players one look considers.
const PLAYERS_PER_LOOK: usize = 2;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_Look", look);
    rules.action("A_FaceTarget", |game, id, _| face_link(game, id, false));
    rules.action("A_FaceTracer", |game, id, _| face_link(game, id, true));
}

/// The range is the first argument's high half, and its low half is set to look all round.
/// The second limits the reaction to the see state (1) or the see sound (2).
fn look(game: &mut Game, id: ObjectId, args @ [sight, reaction]: [i32; 2]) {
    let (range, all_round) = halves(sight);
    if !target_player(game, id, game[id].scaled(range), all_round != 0) {
        return;
    }
    if matches!(reaction, 0 | 1) {
        objects::set_state(game, id, game.type_of(id).see_state);
    }
    if matches!(reaction, 0 | 2) {
        call(game, "A_PlaySeeSound", id, args);
    }
}

fn face_link(game: &mut Game, id: ObjectId, tracer: bool) {
    if let Some(other) = objects::linked(game, id, tracer) {
        objects::face(game, id, other);
    }
}

/// Makes a player that an object can see its target, and says whether there was one.
#[doc(alias = "P_LookForPlayers")]
pub(crate) fn target_player(game: &mut Game, id: ObjectId, range: Fixed, all_round: bool) -> bool {
    let found = look_for_player(game, id, range, all_round);
    game[id].target = found.or(game[id].target);
    found.is_some()
}

/// A player that an object can see within `range`, if that is positive.
pub(crate) fn look_for_player(
    game: &mut Game,
    id: ObjectId,
    range: Fixed,
    all_round: bool,
) -> Option<ObjectId> {
    let seen = scan_players(game, id, |game, player| {
        quarry(game, player).is_some_and(|body| notices(game, id, body, range, all_round))
    });
    seen.map(|player| game[player].object)
}

/// The first player in one look by an object who passes a test.
///
/// A look starts at the slot where the last one ended, at first a random one, and leaves out the
/// slot before that. So an object that sees nobody overlooks each player once in 32 looks.
pub(crate) fn scan_players(
    game: &mut Game,
    id: ObjectId,
    test: impl Fn(&Game, PlayerId) -> bool,
) -> Option<PlayerId> {
    let start = match game[id].last_look {
        ..0 => usize::from(game.world.random.byte()),
        slot => slot as usize,
    } % PLAYER_SLOTS;
    let left_out = (start + PLAYER_SLOTS - 1) % PLAYER_SLOTS;
    let count = game.players.len();
    let slots = (start..count).chain(0..start.min(count));
    let mut slots = slots.filter(|&slot| slot != left_out && game.players[slot].is_in_game);
    let seen = slots.by_ref().take(PLAYERS_PER_LOOK).find(|&it| test(game, PlayerId(it as u32)));
    let end = seen.or_else(|| slots.next()).unwrap_or(left_out);
    game[id].last_look = end as i32;
    seen.map(|slot| PlayerId(slot as u32))
}

/// Makes a random player an object's target, seen or not, and says whether there was one.
#[doc(alias = "P_SupermanLook4Players")]
pub(crate) fn target_any_player(game: &mut Game, id: ObjectId) -> bool {
    let players = game.player_ids().filter_map(|player| quarry(game, player));
    let bodies: SmallVec<[ObjectId; 2]> = players.filter(|&it| !game[it].is_spectator).collect();
    if !bodies.is_empty() {
        let choice = game.world.random.below(bodies.len() as i32);
        game[id].target = Some(bodies[choice as usize]);
    }
    !bodies.is_empty()
}

/// A player's object, if enemies take an interest in it. They ignore a sidekick.
pub(crate) fn quarry(game: &Game, id: PlayerId) -> Option<ObjectId> {
    let player = &game[id];
    let is_ignored = player.flags.contains(PlayerFlags::INVISIBLE) || game[id].is_sidekick();
    (!is_ignored && game.world.get(player.object)?.is_alive()).then_some(player.object)
}

fn notices(game: &Game, id: ObjectId, body: ObjectId, range: Fixed, all_round: bool) -> bool {
    let looker = &game[id];
    let offset = game[body].position - looker.position;
    let is_behind = || {
        let bearing = offset.xy().angle() - looker.angle;
        bearing > Angle::DEG_90 && bearing < Angle::DEG_270
    };
    (!range.is_positive() || offset.approx_length() <= range)
        && (all_round || !is_behind() || offset.xy().approx_length() <= looker.scaled(EARSHOT))
        && game.world.can_see(id, body)
}
