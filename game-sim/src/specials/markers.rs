//! Finding the objects that mark places for executors.

use engine_core::level::Tag;
use engine_core::world::{ObjectId, TypeId};

use crate::Game;

/// An object that marks a place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marker {
    pub kind: TypeId,
    pub tag: Tag,
}

impl Marker {
    /// A binary thing has no tag, so it goes by the first sector that has.
    #[doc(alias = "P_FindObjectTypeFromTag")]
    pub fn find(self, game: &Game) -> Option<ObjectId> {
        if game.world.level.binary {
            let sector = game.world.level.tagged_sectors(self.tag).next()?;
            return game.world.objects_centred_in(sector).find(|&id| game[id].kind == self.kind);
        }
        game.objects_where(|game, id| game[id].kind == self.kind && was_tagged(game, id, self.tag))
            .first()
            .copied()
    }
}

/// Whether an object was spawned from a thing with this tag.
pub(super) fn was_tagged(game: &Game, id: ObjectId, tag: Tag) -> bool {
    game[id].thing.is_some_and(|thing| game.world.level.things[thing].tags.matches(tag))
}
