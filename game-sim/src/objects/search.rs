//! Finding objects.

use engine_core::math::{Bounds, Fixed, FixedVec2};
use engine_core::world::{Object, ObjectId, PlayerId, TypeId};
use smallvec::SmallVec;

use crate::Game;
use crate::game::PLAYER_SLOTS;

const PLAYERS_PER_LOOK: usize = 2;

/// The objects that take turns, in the order in which they do.
#[doc(alias = "thlist")]
pub(crate) fn thinkers(game: &Game) -> impl Iterator<Item = (ObjectId, &Object)> {
    game.world.thinkers().iter().filter_map(|&id| {
        game.scratch.searched.update(|count| count + 1);
        Some((id, game.world.get(id)?))
    })
}

/// Those of the [`thinkers`] that are of one type.
pub(crate) fn of_type(game: &Game, kind: TypeId) -> impl Iterator<Item = ObjectId> {
    thinkers(game).filter(move |(_, object)| object.kind == kind).map(|(id, _)| id)
}

/// Visits the [`thinkers`] of one type. The visits may spawn and remove objects.
pub(crate) fn for_each_of_type(
    game: &mut Game,
    kind: TypeId,
    mut visit: impl FnMut(&mut Game, ObjectId),
) {
    for id in Vec::from_iter(of_type(game, kind)) {
        if game.world.contains(id) {
            visit(game, id);
        }
    }
}

/// Visits the objects in the blockmap cells that a square covers, once for each cell they are in.
#[doc(alias = "P_DoBlockThingsIterate")]
pub(crate) fn for_each_near(
    game: &mut Game,
    centre: FixedVec2,
    radius: Fixed,
    mut visit: impl FnMut(&mut Game, ObjectId),
) {
    for cell in game.world.cells_under(Bounds::square(centre, radius)).by_column() {
        let found = SmallVec::<[ObjectId; 16]>::from_iter(game.world.objects_in(cell));
        game.scratch.searched.update(|count| count + found.len());
        for id in found {
            if game.world.contains(id) {
                visit(game, id);
            }
        }
    }
}

/// The first player that an object notices. It goes on round the slots from where it last stopped,
/// which is random the first time, and leaves out the slot before that.
pub(crate) fn look_round_players(
    game: &mut Game,
    id: ObjectId,
    notices: impl Fn(&Game, PlayerId) -> bool,
) -> Option<PlayerId> {
    let start = match game[id].last_look {
        ..0 => usize::from(game.world.random.byte()),
        slot => slot as usize,
    } % PLAYER_SLOTS;
    let left_out = (start + PLAYER_SLOTS - 1) % PLAYER_SLOTS;
    let count = game.players.len();
    let slots = (start..count).chain(0..start.min(count));
    let mut slots = slots.filter(|&slot| slot != left_out && game.players[slot].is_in_game);
    let seen = slots.by_ref().take(PLAYERS_PER_LOOK).find(|&slot| notices(game, PlayerId(slot as u32)));
    let end = seen.or_else(|| slots.next()).unwrap_or(left_out);
    game[id].last_look = end as i32;
    seen.map(|slot| PlayerId(slot as u32))
}
