//! Triggers that objects other than players set off.

use engine_core::level::{Sector, SectorFlags, Triggerer};
use engine_core::world::ObjectId;

use super::run_executor;
use crate::{Game, physics};

/// Tests an object against the triggers that are meant for objects, in its own sector only.
#[doc(alias = "P_CheckMobjTrigger")]
pub(crate) fn trigger_by_object(game: &mut Game, id: ObjectId) {
    let wanted = |sector: &Sector| sector.trigger_tag != 0 && sector.triggerer == Triggerer::Object;
    let home = game[id].sector();
    for contact in physics::contacts(game, id, wanted).into_iter().filter(|it| it.place == home) {
        let sector = &game.world.level.sectors[contact.sector];
        if game.world.get(id).is_some_and(|object| object.sector() == home)
            && (contact.touching || !sector.flags.contains(SectorFlags::TRIGGER_ON_PLANE))
        {
            run_executor(game, sector.trigger_tag, Some(id), Some(contact.sector));
        }
    }
}
