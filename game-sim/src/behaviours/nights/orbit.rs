//! What circles a player or the goal: emeralds, Ideyas and the helper.

use engine_core::level::LevelType;
use engine_core::math::{Angle, FixedVec3};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId};

use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

/// An object with this flag has its orbit's three radii in its `threshold`, ten bits each.
pub(super) const OWN_ORBIT: ObjectFlags = ObjectFlags::GRENADE_BOUNCE;
/// The radii of an orbit that only goes up and down.
pub(super) const BOBBING: i32 = 8 << 20;

/// The options of the action's second argument.
const IS_HELPER: i32 = 1 << 16;
const HAS_RADII: i32 = 1 << 17;
const KEEPS_SCALE: i32 = 1 << 18;

/// In units.
const USUAL_RADII: [i32; 3] = [32, 32, 20];
const HEIGHT: i32 = 16;

const ANCHOR: Behaviour =
    Behaviour { set_up: |game, id, thing| game[id].health = thing.args[0], ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_OrbitNights", orbit);
    rules.behaviour(&[types::IDEYAANCHOR], &ANCHOR);
}

fn radii(object: &Object, options: i32) -> [i32; 3] {
    if object.flags.contains(OWN_ORBIT) {
        [0, 10, 20].map(|shift| object.threshold >> shift & 0x3FF)
    } else if options & HAS_RADII != 0 {
        [10, 20, 26].map(|shift| options >> shift & 0x3F)
    } else {
        USUAL_RADII
    }
}

/// The first extra value is its place in the orbit. The low bits of `options` are the degrees by
/// which its bobbing leads that.
fn orbit(game: &mut Game, id: ObjectId, [step, options]: [i32; 2]) {
    let player = objects::target_player(game, id).map(|player| &game[player]);
    let help_left =
        player.filter(|_| options & IS_HELPER != 0).map(|it| u32::from(it.powers.helper));
    let needs_flight = game.level_is(LevelType::NIGHTS) && game.is_special_stage();
    let is_over =
        help_left == Some(0) || needs_flight && player.is_some_and(|it| !it.is_in_nights());
    let Some(target) = objects::target_of(game, id).filter(|_| !is_over) else {
        return objects::remove_object(game, id);
    };
    if options & KEEPS_SCALE == 0 {
        objects::set_scale_and_goal(game, id, game[target].scale);
    }
    let satellite = &mut game[id];
    satellite.extra[0] = satellite.extra[0].wrapping_add(step);
    let place = Angle::from_raw(satellite.extra[0] as u32);
    let bob = place + Angle::degrees(1) * (options & 0x3FF);
    let [x, y, z] = radii(satellite, options).map(|units| satellite.scaled(units));
    let offset =
        FixedVec3::new(place.cos() * x, place.sin() * y, bob.cos() * z + satellite.scaled(HEIGHT));
    satellite.angle = place + Angle::DEG_90;
    if let Some(tics) = help_left {
        satellite.modes.set(Modes::HIDDEN, tics < TICS_PER_SECOND && tics % 2 == 1);
    }
    objects::move_to(game, id, game[target].position + offset);
}
