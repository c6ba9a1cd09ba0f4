//! Triggers that objects other than players set off.

use engine_core::level::{Sector, SectorFlags, Triggerer};
use engine_core::world::ObjectId;

use super::run_executor;
use crate::{Game, physics};

/// Tests any object against the triggers that are meant for objects.
pub(crate) fn trigger_by_object(game: &mut Game, id: ObjectId) {
    let wanted = |sector: &Sector| sector.trigger_tag != 0 && sector.triggerer == Triggerer::Object;
    for contact in physics::contacts(game, id, wanted) {
        let sector = &game.world.level.sectors[contact.sector];
        if game.world.contains(id)
            && (contact.touching || !sector.flags.contains(SectorFlags::TRIGGER_ON_PLANE))
        {
            run_executor(game, sector.trigger_tag, Some(id), Some(contact.sector));
        }
    }
}

/// Pushables set off those triggers anywhere, and not only where a sector invites it.
pub(crate) fn trigger_by_pushable(game: &mut Game, id: ObjectId) {
    let sector = &game.world.level.sectors[game[id].sector()];
    if !sector.flags.contains(SectorFlags::TRIGGER_BY_OBJECTS) {
        trigger_by_object(game, id);
    }
}
