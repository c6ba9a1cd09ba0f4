//! Robo-Hood, who lobs arrows and hops away from a player, unless he has his option.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::ObjectId;

use super::parts::{self, enter, reset_reaction, type_named};
use crate::behaviours::PLAIN;
use crate::behaviours::plain::read_ambush;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::objects::{angle_to, distance_to, offset_to};
use crate::{Game, actions, combat, objects};

/// He hops away from a player who is this near on the map, and in height.
const SHY_RANGE: Fixed = Fixed::from_int(256);
const SHY_HEIGHT: Fixed = Fixed::from_int(128);
const SHOT_RANGE: Fixed = Fixed::from_int(3072);

const ROBO_HOOD: Behaviour = Behaviour { set_up: read_ambush, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::ROBOHOOD], &ROBO_HOOD);

    rules.action("A_HoodThink", watch);
    rules.action("A_HoodFire", shoot);
    rules.action("A_HoodFall", land);
}

fn target_or_rest(game: &mut Game, id: ObjectId) -> Option<ObjectId> {
    if objects::target_of(game, id).is_none() {
        reset_reaction(game, id);
    }
    parts::target_or_rest(game, id)
}

/// The reaction time counts down to the next shot.
fn watch(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let Some(prey) = target_or_rest(game, id) else { return };
    let range = distance_to(game, id, prey);
    let is_near = range < SHY_RANGE && offset_to(game, id, prey).z.abs() < SHY_HEIGHT;
    if is_near && !parts::has_option(game, id) {
        actions::play_own(game, id, |kind| kind.attack_sound);
        enter(game, id, |kind| kind.raise_state);
        return;
    }
    let sees = game.world.can_see(id, prey);
    if sees {
        let half = |angle: Angle| Angle::from_raw((angle.signed() / 2) as u32);
        game[id].angle = half(game[id].angle) + half(angle_to(game, id, prey));
    }
    game[id].reaction_time = game[id].reaction_time.wrapping_sub(1);
    if game[id].reaction_time <= 0 {
        reset_reaction(game, id);
        if sees && range < SHOT_RANGE {
            enter(game, id, |kind| kind.missile_state);
        }
    }
}

/// The first argument is the arrow's type.
fn shoot(game: &mut Game, id: ObjectId, [kind, _]: [i32; 2]) {
    if let Some(prey) = target_or_rest(game, id)
        && parts::face_target(game, id)
        && let Some(arrow) = combat::shoot_at(game, id, prey, type_named(kind))
    {
        lob(game, arrow, offset_to(game, arrow, prey));
    }
}

/// Sends an arrow along an arc, at its type's speed over the ground.
#[doc(alias = "P_ParabolicMove")]
fn lob(game: &mut Game, id: ObjectId, way: FixedVec3) {
    let (speed, gravity) = (Fixed::from_raw(game.type_of(id).speed), game.world.gravity);
    let range = way.xy().approx_length();
    game[id].momentum.set_xy(way.xy() / range * speed);
    if !gravity.is_zero() {
        let speed_lost = range * gravity / speed;
        game[id].momentum.z = (speed_lost >> 1) + way.z / (speed_lost << 1);
    }
}

fn land(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    if game[id].is_grounded() {
        game[id].momentum.set_xy(FixedVec2::ZERO);
        reset_reaction(game, id);
        enter(game, id, |kind| kind.see_state);
    }
}
