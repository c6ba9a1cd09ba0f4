//! Finding the water that an object is in.

use engine_core::level::FofFlags;
use engine_core::math::Fixed;
use engine_core::world::{Footprint, ObjectFlags, ObjectId, Status};

use crate::Game;

/// How far below a dry object its water is said to be.
const NO_WATER_DEPTH: Fixed = Fixed::from_int(1000);

/// The factor on the upward speed of an object that leaves water.
const SURFACING_BOOST: Fixed = Fixed::from_raw(111_855);

const WET: Status =
    Status::UNDERWATER.union(Status::TOUCHING_WATER).union(Status::GOO).union(Status::LAVA);

/// Updates an object's water flags, taking it to be `height` tall.
///
/// Returns whether a player or pushable has just passed through the surface of water deep
/// enough to matter, which has then changed its vertical speed.
#[doc(alias = "P_MobjCheckWater")]
pub(crate) fn check_water(game: &mut Game, id: ObjectId, height: Fixed) -> bool {
    let (before, is_first_check) = (game[id].status, game[id].water_top == Fixed::MAX);
    find_water(game, id, height);

    let object = &mut game[id];
    let was_underwater = before.contains(Status::UNDERWATER);
    let feels_it = object.player.is_some() && object.is_alive()
        || object.flags.contains(ObjectFlags::PUSHABLE);
    let depth = if object.is_flipped() {
        object.ceiling - object.water_bottom
    } else {
        object.water_top - object.floor
    };
    if is_first_check
        || was_underwater == object.is_underwater()
        || !feels_it
        || depth <= height >> 1
    {
        return false;
    }

    let (speed, rising) = (object.momentum.z, object.rise().is_positive());
    if (before | object.status).contains(Status::GOO) {
        object.momentum.z = if rising { speed - speed / 8 } else { speed >> 1 };
    } else if was_underwater && rising {
        object.momentum.z = speed * SURFACING_BOOST;
    }
    true
}

fn find_water(game: &mut Game, id: ObjectId, height: Fixed) {
    let (level, object) = game.world.level_and(id);
    let (z, top) = (object.position.z, object.top());
    object.status.remove(WET);
    (object.water_top, object.water_bottom) = (z - NO_WATER_DEPTH, z - NO_WATER_DEPTH);

    for (_, fof) in level.fofs_in(object.sector()) {
        if !fof.flags.contains(FofFlags::EXISTS | FofFlags::SWIMMABLE) || fof.is_solid_to(object) {
            continue;
        }
        let water = Footprint::for_effects(level, object).fof(fof);
        // How far the surface and the bed are above the feet, as the object sees it.
        let (surface, bed) = if object.is_flipped() {
            (top - water.bottom, top - water.top)
        } else {
            (water.top - z, water.bottom - z)
        };
        if surface.is_negative() || bed > height >> 1 {
            continue;
        }
        (object.water_top, object.water_bottom) = (water.top, water.bottom);
        let mut found = Status::empty();
        found.set(Status::TOUCHING_WATER, surface < height);
        found.set(Status::UNDERWATER, surface > height >> 1);
        found.set(Status::LAVA, level.is_lava(fof));
        found.set(
            Status::GOO,
            fof.flags.contains(FofFlags::GOO) && !object.flags.contains(ObjectFlags::NO_GRAVITY),
        );
        object.status |= found;
    }
}
