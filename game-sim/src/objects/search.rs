//! Finding objects.

use engine_core::math::{Bounds, Fixed, FixedVec2};
use engine_core::world::{Object, ObjectId, TypeId};
use smallvec::SmallVec;

use crate::Game;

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
