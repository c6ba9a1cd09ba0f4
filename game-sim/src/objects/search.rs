//! Finding objects.

use engine_core::world::{Object, ObjectId, TypeId};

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
