//! `A_SkullAttack`: a frictionless dash at the target, away from it or to one side.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, ObjectFlags, ObjectId};

use super::{call, play_own};
use crate::definitions::types;
use crate::game::Rules;
use crate::physics::Ledges;
use crate::{Game, objects, physics};

/// In units.
const SPEED: i32 = 20;

/// The first argument.
const AWAY: i32 = 1;
const SIDEWAYS: i32 = 2;
const TO_OPEN_SPACE: i32 = 3;

/// The search for open space goes in steps of ten degrees.
const SEARCH_STEP: Angle = Angle::degrees(10);
const SEARCH_STEPS: i32 = 9;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_SkullAttack", charge);
}

fn charge(game: &mut Game, id: ObjectId, args @ [way, is_level]: [i32; 2]) {
    let Some(prey) = objects::target_of(game, id) else { return };
    let (speed, goal) = (game[id].scaled(SPEED), objects::middle(game, prey));
    game[id].modes.insert(Modes::SKULL_FLY);
    play_own(game, id, |kind| kind.active_sound);
    if !call(game, "A_FaceTarget", id, args) {
        return;
    }
    let offset = goal - game[id].position;
    let distance = offset.xy().approx_length();
    let turn = match way {
        AWAY => Angle::DEG_180,
        SIDEWAYS if game.world.random.chance(Fixed::HALF) => Angle::DEG_90,
        SIDEWAYS => Angle::DEG_270,
        TO_OPEN_SPACE => turn_to_open_space(game, id, distance),
        _ => Angle::ZERO,
    };
    let climb = offset.z / distance.raw().checked_div(speed.raw()).unwrap_or(1).max(1);
    let climb = match (is_level, way) {
        (1, _) => Fixed::ZERO,
        (_, AWAY) => -climb,
        _ => climb,
    };
    if let Some(object) = game.world.get_mut(id) {
        object.angle += turn;
        object.momentum = FixedVec2::polar(object.angle, speed).extend(climb);
    }
}

/// Tries turns ever further from straight back and straight on, and settles for the last.
fn turn_to_open_space(game: &mut Game, id: ObjectId, distance: Fixed) -> Angle {
    let back = if game.world.random.chance(Fixed::HALF) { 18 } else { 54 };
    let side = if game.world.random.chance(Fixed::HALF) { 1 } else { -1 };
    let (facing, reach) = (game[id].angle, distance + game[id].radius * 2);
    let spreads = (0..SEARCH_STEPS).map(|spread| spread * side);
    let mut turn = Angle::ZERO;
    for steps in spreads.flat_map(|spread| [back + spread, back - spread, 36 + spread, 36 - spread])
    {
        turn = SEARCH_STEP * steps;
        // As in SRB2, the point is measured from the map's origin.
        if !game.world.contains(id) || could_reach(game, id, FixedVec2::polar(facing + turn, reach))
        {
            break;
        }
    }
    turn
}

/// Whether no wall would stop an object on its way to a point.
fn could_reach(game: &mut Game, id: ObjectId, point: FixedVec2) -> bool {
    let size = (game[id].radius, game[id].height);
    let Some(probe) = objects::spawn_from(game, id, FixedVec3::ZERO, types::RAY) else {
        return false;
    };
    let flags = ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP_THING | ObjectFlags::NO_BLOCKMAP;
    objects::set_flags(game, probe, flags);
    if game[id].is_flipped() {
        game[probe].position.z = game[id].top() - game.type_of(id).height * game[id].scale;
    }
    (game[probe].radius, game[probe].height) = size;
    let is_clear = physics::try_move(game, probe, point, Ledges::Cross);
    objects::remove_object(game, probe);
    is_clear
}
