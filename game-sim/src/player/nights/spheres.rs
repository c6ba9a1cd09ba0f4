//! The items of a course: drawing them in, and their look in bonus time.

use engine_core::math::Fixed;
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, PlayerId, TypeId};

use crate::definitions::types;
use crate::{Game, objects};

/// How near an item must be to come to a player on foot, or to one with a helper, in units.
const PULL_REACH: i32 = 128;

/// Whether a type is one that a loop gathers, and that comes back on each bonus lap.
pub(crate) fn is_loop_item(kind: TypeId) -> bool {
    use types::{BLUESPHERE, BOMBSPHERE, COIN, NIGHTSCHIP, NIGHTSSTAR, RING};
    matches!(kind, RING | COIN | BLUESPHERE | BOMBSPHERE | NIGHTSCHIP | NIGHTSSTAR)
}

/// Sends an item to a player's object, through anything.
pub(crate) fn pull_in(item: &mut Object, body: ObjectId) {
    item.flags.insert(ObjectFlags::NO_CLIP | ObjectFlags::NO_CLIP_HEIGHT);
    item.modes.insert(Modes::NIGHTS_PULL);
    (item.move_factor, item.tracer) = (Fixed::ZERO, Some(body));
}

pub(super) fn pull_nearby(game: &mut Game, id: PlayerId) {
    let (body, centre, reach) =
        (game[id].object, game.body(id).position, game.body(id).scaled(PULL_REACH));
    let is_drawn = |item: &Object| {
        is_loop_item(item.kind)
            && item.kind != types::BOMBSPHERE
            && !item.modes.contains(Modes::NIGHTS_PULL)
            && (item.position - centre).approx_length() <= reach
    };
    let drawn = objects::thinkers(game).filter(|(_, item)| is_drawn(item)).map(|(item, _)| item);
    Vec::from_iter(drawn).into_iter().for_each(|item| pull_in(&mut game[item], body));
}

#[doc(alias = "P_SwitchSpheresBonusMode")]
pub(crate) fn show_bonus_spheres(game: &mut Game, is_bonus_time: bool) {
    use types::{BLUESPHERE, FLINGBLUESPHERE, FLINGNIGHTSCHIP, NIGHTSCHIP};
    let is_sphere = |item: &Object| {
        matches!(item.kind, BLUESPHERE | NIGHTSCHIP | FLINGBLUESPHERE | FLINGNIGHTSCHIP)
    };
    let spheres = objects::thinkers(game).filter(|(_, item)| is_sphere(item) && item.health != 0);
    for sphere in Vec::from_iter(spheres.map(|(sphere, _)| sphere)) {
        let kind = game.type_of(sphere);
        let state = if is_bonus_time { kind.raise_state } else { kind.spawn_state };
        objects::set_state(game, sphere, state);
    }
}
