//! Gravity.

use engine_core::level::{Fof, FofFlags, SectorEffects, SectorFlags, SectorId};
use engine_core::math::Fixed;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId, Status};

use crate::Game;
use crate::state::Carrier;

/// This tic's change to an object's vertical speed. Asking also turns it the right way up.
#[doc(alias = "P_GetMobjGravity")]
pub(crate) fn gravity(game: &mut Game, id: ObjectId) -> Fixed {
    let (source, in_goo) = gravity_source(game, id);
    let mut pull = -(game.world.gravity * gravity_factor(game, source));

    let (level, object) = game.world.level_and(id);
    let (sector, was_flipped) = (&level.sectors[source], object.is_flipped());
    let is_reversed = sector.flags.contains(SectorFlags::GRAVITY_FLIP) && pull.is_positive();
    if is_reversed && sector.effects.contains(SectorEffects::GRAVITY_OVERRIDE) {
        object.modes.remove(Modes::FLIP);
    }
    object.status.set(Status::FLIPPED, is_reversed);
    if object.is_underwater() && !in_goo {
        pull = pull / 3;
    }
    pull = match object.player {
        Some(player) => pull_on_player(game, player, pull),
        None => pull_on_object(game, id, pull),
    };
    if game[id].is_flipped() != was_flipped {
        (game.behaviour(id).movement.turn_over)(game, id);
    }
    if in_goo {
        pull = -(pull / 5 + pull / 8);
    }
    pull * game[id].scale
}

fn pull_on_player(game: &mut Game, id: PlayerId, pull: Fixed) -> Fixed {
    let (player, body) = game.parts(id);
    let divisor = player.gravity_divisor().filter(|_| !player.is_carried_by(Carrier::Nights));
    let pull = divisor.map_or(Fixed::ZERO, |divisor| pull / divisor);
    if body.modes.contains(Modes::FLIP) == (player.powers.gravity_boots > 0) {
        return pull;
    }
    body.status.toggle(Status::FLIPPED);
    -pull
}

fn pull_on_object(game: &mut Game, id: ObjectId, pull: Fixed) -> Fixed {
    if !game[id].modes.contains(Modes::FLIP) {
        return if game.behaviour(id).movement.has_half_gravity { pull >> 1 } else { pull };
    }
    game[id].status.insert(Status::FLIPPED);
    if game[id].reaches_ground() { Fixed::ZERO } else { pull.abs() }
}

/// Turns an object the way up that gravity has it.
#[doc(alias = "P_CheckGravity")]
pub(crate) fn refresh_flip(game: &mut Game, id: ObjectId) {
    gravity(game, id);
    stop_on_water(game, id);
}

/// Adds a tic of gravity to an object's momentum: two, if it has no vertical speed yet.
pub(crate) fn apply_gravity(game: &mut Game, id: ObjectId) {
    let pull = gravity(game, id);
    let speed = &mut game[id].momentum.z;
    *speed += if speed.is_zero() { pull * 2 } else { pull };
    stop_on_water(game, id);
}

fn stop_on_water(game: &mut Game, id: ObjectId) {
    if game.behaviour(id).movement.skims_water {
        let object = &mut game[id];
        if (object.position.z + object.momentum.z..=object.position.z).contains(&object.water_top) {
            object.momentum.z = Fixed::ZERO;
            object.flags.insert(ObjectFlags::NO_GRAVITY);
        }
    }
}

/// A sector's factor on the level's gravity.
#[doc(alias = "P_GetSectorGravityFactor")]
pub(crate) fn gravity_factor(game: &Game, sector: SectorId) -> Fixed {
    let sector = &game.world.level.sectors[sector];
    (sector.gravity_source)
        .map_or(sector.gravity, |source| game.world.level.sectors[source].floor.height / 1000)
}

/// The sector whose gravity an object feels, and whether the object is in goo.
fn gravity_source(game: &Game, id: ObjectId) -> (SectorId, bool) {
    let object = &game[id];
    let mut in_goo = false;
    for (_, fof) in game.world.level.fofs_in(object.sector()) {
        if is_inside(game, id, fof) {
            in_goo |= fof.flags.contains(FofFlags::SWIMMABLE | FofFlags::GOO);
            if gravity_factor(game, fof.control) != Fixed::ONE {
                return (fof.control, in_goo);
            }
        }
    }
    (object.sector(), in_goo)
}

/// Whether an object is in or against a FOF that it can pass through.
#[doc(alias = "P_InsideANonSolidFFloor")]
pub(crate) fn is_inside(game: &Game, id: ObjectId, fof: &Fof) -> bool {
    let object = &game[id];
    fof.exists()
        && !fof.is_solid_to(object)
        && game.world.level.fof_slab_at(fof, object.xy()).touches(object)
}
