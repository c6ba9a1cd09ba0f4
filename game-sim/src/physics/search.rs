//! Going through the objects near a place.

use engine_core::math::{Bounds, Fixed};
use engine_core::tick::{Damage, DamageType};
use engine_core::world::{ObjectFlags, ObjectId};
use smallvec::SmallVec;

use super::check_position::mover;
use crate::{Game, objects};

/// The bit of a kind of damage that lets it hurt its source's own type.
const HURTS_OWN_TYPE: u8 = 0x40;

/// Visits the objects of each blockmap cell under a box. One that covers several of those cells is
/// visited once for each, as SRB2's rules expect. Until something has checked its position in this
/// tic, or if the latest to do so is gone, only the first object of each cell is visited.
#[doc(alias = "P_DoBlockThingsIterate", alias = "P_BlockThingsIterator")]
pub(crate) fn for_each_in_cells(
    game: &mut Game,
    bounds: Bounds,
    mut visit: impl FnMut(&mut Game, ObjectId),
) {
    for cell in game.world.cells_under(bounds).by_column() {
        game.world.count_search(cell);
        if game.world.is_jammed() {
            return;
        }
        let objects: SmallVec<[ObjectId; 16]> = game.world.objects_in(cell).collect();
        for id in objects {
            if game.world.contains(id) {
                visit(game, id);
            }
            if mover(game).is_none() {
                break;
            }
        }
    }
}

/// Damages all but monitors within `range` of `spot`, given for scale 1.
#[doc(alias = "P_RadiusAttack")]
pub(crate) fn radius_attack(
    game: &mut Game,
    spot: ObjectId,
    source: Option<ObjectId>,
    range: Fixed,
    kind: DamageType,
    needs_sight: bool,
) {
    let range = range * game[spot].scale;
    let damage = Damage { source, kind, ..Damage::by(spot) };
    let spared = source.filter(|_| kind.0 & HURTS_OWN_TYPE == 0).map(|source| game[source].kind);
    for_each_in_cells(game, Bounds::square(game[spot].xy(), range), |game, id| {
        if id == spot || Some(game[id].kind) == spared {
            return;
        }
        (game.behaviour(id).movement.feel_blast)(game, id, damage, needs_sight);
        if is_in_blast(game, id, spot, range) && (!needs_sight || game.world.can_see(id, spot)) {
            objects::damage_object(game, id, damage);
        }
    });
}

fn is_in_blast(game: &Game, id: ObjectId, spot: ObjectId, range: Fixed) -> bool {
    let (object, blast) = (&game[id], &game[spot]);
    let (z, blast_z) = (object.position.z, blast.position.z);
    let offset = object.xy().extend(z + (object.height >> 1)) - blast.position;
    let is_sheltered =
        object.floor > blast_z && blast.ceiling < z || object.ceiling < blast_z && blast.floor > z;
    object.flags & (ObjectFlags::MONITOR | ObjectFlags::SHOOTABLE) == ObjectFlags::SHOOTABLE
        && (offset.approx_length() - object.radius).max(Fixed::ZERO) < range
        && !is_sheltered
}
