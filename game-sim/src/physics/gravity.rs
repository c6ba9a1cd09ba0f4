//! Gravity.

use engine_core::level::{FofFlags, SectorEffects, SectorFlags, SectorId};
use engine_core::math::Fixed;
use engine_core::world::{Modes, ObjectId, Status};

use crate::Game;
use crate::state::Player;

/// This tic's change to an object's vertical speed. Asking also turns it the right way up.
#[doc(alias = "P_GetMobjGravity")]
pub(crate) fn gravity(game: &mut Game, id: ObjectId) -> Fixed {
    let player = game[id].player.map(|player| &game[player]);
    let divisor = player.map_or(Some(1), Player::gravity_divisor);
    let inverted = player.is_some_and(|player| player.powers.gravity_boots > 0);
    let (source, in_goo) = gravity_source(game, id);
    let mut pull = -(game.world.gravity * gravity_factor(game, source));

    let (level, object) = game.world.level_and(id);
    let sector = &level.sectors[source];
    let mut flipped = sector.flags.contains(SectorFlags::GRAVITY_FLIP) && pull.is_positive();
    if flipped && sector.effects.contains(SectorEffects::GRAVITY_OVERRIDE) {
        object.modes.remove(Modes::FLIP);
    }
    if object.is_underwater() && !in_goo {
        pull = pull / 3;
    }
    pull = divisor.map_or(Fixed::ZERO, |divisor| pull / divisor);
    if object.modes.contains(Modes::FLIP) != inverted {
        (pull, flipped) =
            if object.player.is_some() { (-pull, !flipped) } else { (pull.abs(), true) };
    }
    if in_goo {
        pull = -(pull / 5 + pull / 8);
    }
    object.status.set(Status::FLIPPED, flipped);
    pull * object.scale
}

/// Turns an object the way up that gravity has it.
pub(crate) fn refresh_flip(game: &mut Game, id: ObjectId) {
    gravity(game, id);
}

/// Adds a tic of gravity to an object's momentum: two, if it has no vertical speed yet.
pub(crate) fn apply_gravity(game: &mut Game, id: ObjectId) {
    let pull = gravity(game, id);
    let speed = &mut game[id].momentum.z;
    *speed += if speed.is_zero() { pull * 2 } else { pull };
}

/// A sector's factor on the level's gravity.
fn gravity_factor(game: &Game, sector: SectorId) -> Fixed {
    let sector = &game.world.level.sectors[sector];
    (sector.gravity_source)
        .map_or(sector.gravity, |source| game.world.level.sectors[source].floor.height / 1000)
}

/// The sector whose gravity an object feels, and whether the object is in goo.
fn gravity_source(game: &Game, id: ObjectId) -> (SectorId, bool) {
    let object = &game[id];
    let mut in_goo = false;
    for (_, fof) in game.world.level.fofs_in(object.sector()) {
        if fof.exists()
            && !fof.is_solid_to(object)
            && game.world.level.fof_slab_at(fof, object.xy()).touches(object)
        {
            in_goo |= fof.flags.contains(FofFlags::SWIMMABLE | FofFlags::GOO);
            if gravity_factor(game, fof.control) != Fixed::ONE {
                return (fof.control, in_goo);
            }
        }
    }
    (object.sector(), in_goo)
}
