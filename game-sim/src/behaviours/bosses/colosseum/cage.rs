//! The cage: the FOFs whose control sectors have the tag of the boss's pinch executor.

use engine_core::level::{FofFlags, SectorId};
use engine_core::math::Fixed;
use engine_core::world::ObjectId;

use crate::behaviours::bosses::arena::Cue;
use crate::state::thinkers::planes::Squeeze;
use crate::{Game, physics, specials};

fn control_sectors(game: &Game, id: ObjectId) -> Vec<SectorId> {
    let tag = Cue::Pinch.tag(game, id);
    tag.into_iter().flat_map(|tag| game.world.level.tagged_sectors(tag)).collect()
}

/// Says whether there is a cage.
#[doc(alias = "P_Boss4MoveCage")]
pub(super) fn lift(game: &mut Game, id: ObjectId, rise: Fixed) -> bool {
    let sectors = control_sectors(game, id);
    for &control in &sectors {
        let sector = &mut game.world.level.sectors[control];
        sector.floor.height += rise;
        sector.ceiling.height += rise;
        physics::refit_sector(game, control, Squeeze::Harmless);
    }
    !sectors.is_empty()
}

/// What can be seen of it breaks into pieces, and the rest just goes.
#[doc(alias = "P_Boss4DestroyCage")]
pub(super) fn destroy(game: &mut Game, id: ObjectId) {
    for control in control_sectors(game, id) {
        let fofs = &game.world.level.fofs;
        let parts = fofs.ids().filter(|&fof| fofs[fof].control == control && fofs[fof].exists());
        for part in Vec::from_iter(parts) {
            let flags = &mut game.world.level.fofs[part].flags;
            if flags.intersects(FofFlags::RENDER_PLANES | FofFlags::RENDER_SIDES) {
                specials::shatter_part(game, part);
            } else {
                flags.remove(FofFlags::EXISTS);
            }
        }
    }
}
