//! Finding the water that an object is in.

use engine_core::level::{Damage, FofFlags};
use engine_core::math::Fixed;
use engine_core::world::{Footprint, Object, ObjectFlags, ObjectId, PlayerId, Status};

use super::pushing::counts_as_pushable;
use super::splash::{Crossing, cross_surface};
use crate::state::{Life, PlayerFlags, Shield};
use crate::{Game, objects};

/// How far below a dry object its water is said to be.
const NO_WATER_DEPTH: Fixed = Fixed::from_int(1000);

const IN_WATER: Status = Status::UNDERWATER.union(Status::TOUCHING_WATER);

/// Updates an object's water flags. A player or a pushable that passes through the surface
/// changes speed, and makes a splash.
#[doc(alias = "P_MobjCheckWater")]
pub(crate) fn check_water(game: &mut Game, id: ObjectId) {
    let object = &game[id];
    let (before, is_first_check) = (object.status, object.water_top == Fixed::MAX);
    let height = object.player.map_or(object.height, |it| objects::standing_height(game, it));
    find_water(game, id, height);

    let mut is_pounding = false;
    if let Some(player) = game[id].player {
        if game[id].is_spectator || game[player].life != Life::Alive {
            return;
        }
        is_pounding = submerge(game, player);
    }
    let object = &game[id];
    let depth = match object.is_flipped() {
        true => object.ceiling - object.water_bottom,
        false => object.water_top - object.floor,
    };
    if !is_first_check
        && before.contains(Status::UNDERWATER) != object.is_underwater()
        && (object.player.is_some() || counts_as_pushable(game, id))
        && depth > height >> 1
    {
        let is_goo = (before | object.status).contains(Status::GOO);
        cross_surface(game, id, Crossing { height, is_goo, is_pounding });
    }
}

/// Goo halves and ends a shield's dive. Returns whether that dive spares the player the usual
/// loss of speed at the surface.
fn submerge(game: &mut Game, id: PlayerId) -> bool {
    let (player, body) = (&game[id], game[id].object);
    let is_pounding = player.is(PlayerFlags::SHIELD_ABILITY)
        && [Shield::ELEMENTAL, Shield::BUBBLE].contains(&player.shield.outer());
    if !game[body].is_underwater() {
        return is_pounding;
    }
    (game.behaviour(body).movement.submerged)(game, body);
    let (player, body) = game.parts(id);
    let is_caught = is_pounding && body.status.contains(Status::GOO);
    if is_caught {
        player.flags.remove(PlayerFlags::SHIELD_ABILITY);
        body.momentum.z = body.momentum.z >> 1;
    }
    is_caught
}

fn dry(object: &mut Object, flags: Status) {
    object.status.remove(flags);
    object.water_top = object.position.z - NO_WATER_DEPTH;
    object.water_bottom = object.water_top;
}

fn find_water(game: &mut Game, id: ObjectId, height: Fixed) {
    let (level, object) = game.world.level_and(id);
    let (z, top) = (object.position.z, object.top());
    dry(object, IN_WATER | Status::GOO | Status::LAVA);

    for (_, fof) in level.fofs_in(object.sector()) {
        if !fof.flags.contains(FofFlags::EXISTS | FofFlags::SWIMMABLE) || fof.is_solid_to(object) {
            continue;
        }
        let water = Footprint::for_effects(level, object).fof(fof);
        // The surface, and whether the bed is above the middle, as the object sees them.
        let (surface, is_below) = match object.is_flipped() {
            true => (top.raw().checked_sub(water.bottom.raw()), water.top < top - (height >> 1)),
            false => (water.top.raw().checked_sub(z.raw()), water.bottom > z + (height >> 1)),
        };
        let Some(surface) =
            surface.map(Fixed::from_raw).filter(|it| !it.is_negative() && !is_below)
        else {
            continue;
        };
        (object.water_top, object.water_bottom) = (water.top, water.bottom);
        let mut found = Status::empty();
        found.set(Status::TOUCHING_WATER, surface < height);
        found.set(Status::UNDERWATER, surface > height >> 1);
        let damage = level.sectors[fof.control].damage;
        found.set(Status::LAVA, matches!(damage, Some(Damage::Fire | Damage::Lava)));
        found.set(
            Status::GOO,
            fof.flags.contains(FofFlags::GOO) && !object.flags.contains(ObjectFlags::NO_GRAVITY),
        );
        object.status |= found;
    }
}

/// The plainer check of scenery, which takes no account of which way up it is.
#[doc(alias = "P_SceneryCheckWater")]
pub(crate) fn scenery_check_water(game: &mut Game, id: ObjectId) {
    let (level, object) = game.world.level_and(id);
    let (z, middle) = (object.position.z, object.position.z + (object.height >> 1));
    dry(object, IN_WATER);
    for (_, fof) in level.fofs_in(object.sector()) {
        if !fof.flags.contains(FofFlags::EXISTS | FofFlags::SWIMMABLE)
            || fof.flags.contains(FofFlags::BLOCK_OTHERS)
        {
            continue;
        }
        let water = level.fof_slab_at(fof, object.xy());
        if water.top > z && water.bottom <= middle {
            (object.water_top, object.water_bottom) = (water.top, water.bottom);
            object.status.set(Status::TOUCHING_WATER, object.top() > water.top);
            object.status.set(Status::UNDERWATER, middle < water.top);
        }
    }
}
