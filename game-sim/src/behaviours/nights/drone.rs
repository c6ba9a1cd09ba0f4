//! The drone, where flight begins and each mare ends. Its health is a mare's seconds.
//!
//! It is an invisible box. Its target is the goal, whose target is the sparkles round that and
//! whose tracer is the figure that waits for a player on foot.

use std::ops::ControlFlow::{self, Continue};

use engine_core::level::{Thing, ThingFlags};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, Status, TypeId};

use super::{goal, laps};
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{states, types};
use crate::game::{Behaviour, Movement, Rules};
use crate::player::nights::DronePerch;
use crate::{Game, objects, physics};

/// How far below the goal its sparkles are, and how fast the figure hops, in units.
const SPARKLE_DROP: i32 = 15;
const HOP_SPEED: i32 = 5;
const KINDS: [TypeId; 3] =
    [types::NIGHTSDRONE_GOAL, types::NIGHTSDRONE_SPARKLING, types::NIGHTSDRONE_MAN];

const DRONE: Behaviour = Behaviour {
    // Items come back on every lap, so there is no bonus for finding them all.
    spawn: |game, _| game.census.rings = -1,
    set_up,
    think,
    touch: goal::reach,
    movement: Movement { hit: Some(laps::count), be_hit: Some(laps::count), ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::NIGHTSDRONE], &DRONE);
}

/// The goal, the sparkles and the figure.
fn parts(game: &Game, id: ObjectId) -> Option<[ObjectId; 3]> {
    let goal = objects::target_of(game, id)?;
    let parts = [goal, objects::target_of(game, goal)?, objects::tracer_of(game, goal)?];
    (parts.map(|part| game[part].kind) == KINDS).then_some(parts)
}

/// Their heights over the drone's underside, from the figure's and from its spare height over the
/// goal's.
fn layout(drone: &Object, perch: DronePerch, figure: Fixed, spare: Fixed) -> [Fixed; 3] {
    let spare = spare.max(Fixed::ZERO);
    let goal = figure + if perch == DronePerch::Raised { spare } else { spare / 2 };
    let drop = drone.scaled(SPARKLE_DROP);
    [goal, if drone.modes.contains(Modes::FLIP) { goal + drop } else { goal - drop }, figure]
}

fn above(drone: &Object, offset: Fixed) -> FixedVec3 {
    drone.position + FixedVec2::ZERO.extend(offset)
}

/// The goal remembers the box that it was placed in, so that a change shows.
fn shape(drone: &Object) -> (Fixed, Fixed, i32) {
    (drone.position.z, drone.height, (drone.flags & DronePerch::FLAGS).bits() as i32)
}

fn remember_shape(game: &mut Game, id: ObjectId, goal: ObjectId) {
    (game[goal].move_factor, game[goal].friction, game[goal].threshold) = shape(&game[id]);
}

fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    // Once it is placed, the bottom and the raised perch are each taken for the other.
    let (perch, flags) = match thing.args[3] {
        2 => (DronePerch::Bottom, ObjectFlags::empty()),
        4 => (DronePerch::Middle, ObjectFlags::GRENADE_BOUNCE),
        8 => (DronePerch::Top, ObjectFlags::SLIDE),
        _ => (DronePerch::Raised, DronePerch::FLAGS),
    };
    size_box(game, id, thing);
    let [goal_height, _, figure_height] = KINDS.map(|kind| game.definitions.types[kind].height);
    let figure = perch.offset(&game[id], figure_height);
    let offsets = layout(&game[id], perch, figure, figure_height - goal_height);
    let parts = [0, 1, 2].map(|part| {
        objects::spawn_from(game, id, FixedVec2::ZERO.extend(offsets[part]), KINDS[part])
    });
    for (part, offset) in parts.into_iter().zip(offsets) {
        if let Some(part) = part.filter(|_| game[id].is_flipped()) {
            physics::teleport(game, part, above(&game[id], offset));
        }
    }
    game[id].flags = (game[id].flags - DronePerch::FLAGS) | flags;
    game[id].target = parts[0];
    if let [Some(goal), sparkles, figure] = parts {
        (game[goal].target, game[goal].tracer) = (sparkles, figure);
        remember_shape(game, id, goal);
    }
}

fn size_box(game: &mut Game, id: ObjectId, thing: &Thing) {
    let [seconds, height, radius, _, is_deadly, ..] = thing.args;
    let size = |units| Some(Fixed::from_int(units)).filter(|size| size.is_positive());
    let (usual_height, drone) = (game.type_of(id).height, &mut game[id]);
    let old_height = drone.height;
    drone.health = if seconds as i16 > 0 { (seconds as i16).into() } else { drone.health };
    drone.radius = size(radius).unwrap_or(drone.radius);
    drone.height = size(height).unwrap_or(usual_height);
    drone.modes.set(Modes::AMBUSH, is_deadly != 0);
    if thing.flags.contains(ThingFlags::FLIP) {
        if drone.height != old_height {
            let position = above(drone, old_height - drone.height);
            physics::set_origin(game, id, position);
        }
        objects::turn_over(game, id);
    }
}

#[doc(alias = "P_NiGHTSDroneThink")]
fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let Some(parts @ [goal, sparkles, figure]) = parts(game, id) else { return Continue(()) };
    carry_parts(game, id, parts);
    let is_bonus_time =
        game.players_in_game().any(|it| it.nights.is_bonus_time && it.is_in_nights());
    let shown = states::NIGHTSDRONE_SPARKLING1..=states::NIGHTSDRONE_SPARKLING16;
    if shown.contains(&game[sparkles].state) {
        if !is_bonus_time {
            show(game, [goal, sparkles], false);
        }
        return Continue(());
    }
    hop(game, id, figure);
    if is_bonus_time {
        game[figure].modes.insert(Modes::HIDDEN);
        show(game, [goal, sparkles], true);
    } else if !game.is_special_stage() {
        let is_awaited = game.players_in_game().any(|player| !player.is_in_nights());
        game[figure].modes.set(Modes::HIDDEN, !is_awaited);
        let waiting = game.type_of(figure).melee_state;
        if is_awaited {
            show(game, [goal, sparkles], false);
        }
        if is_awaited && game[figure].state != waiting {
            objects::set_state(game, figure, waiting);
        }
    }
    Continue(())
}

fn show(game: &mut Game, parts: [ObjectId; 2], is_shown: bool) {
    for part in parts {
        if (game[part].state == states::INVISIBLE) == is_shown {
            let state = if is_shown { game.type_of(part).melee_state } else { states::INVISIBLE };
            objects::set_state(game, part, state);
        }
    }
}

fn hop(game: &mut Game, id: ObjectId, figure: ObjectId) {
    let drone = &game[id];
    let perch = drone.position.z + DronePerch::of(drone).offset(drone, game[figure].height);
    let up = if drone.modes.contains(Modes::FLIP) { -1 } else { 1 };
    let figure = &mut game[figure];
    figure.angle += Angle::degrees(10);
    if !((figure.position.z - perch) * up).is_positive() {
        figure.momentum.z = figure.scaled(HOP_SPEED * up);
    }
}

/// Keeps the parts with a drone that moves, turns over or changes size.
fn carry_parts(game: &mut Game, id: ObjectId, parts: [ObjectId; 3]) {
    let [goal, sparkles, figure] = parts;
    let (is_flipped, post) = (game[id].modes.contains(Modes::FLIP), &game[goal]);
    let has_turned = post.modes.contains(Modes::FLIP) != is_flipped;
    let has_changed = (post.move_factor, post.friction, post.threshold) != shape(&game[id]);
    if has_turned || has_changed || post.goal_scale != game[id].goal_scale {
        for part in parts {
            game[part].goal_scale = game[id].goal_scale;
            if has_turned {
                game[part].modes.set(Modes::FLIP, is_flipped);
                game[part].status.set(Status::FLIPPED, is_flipped);
            }
        }
        return lay_out_again(game, id, parts);
    }
    let (point, room) = (game[id].xy(), game[id].floor..=game[id].ceiling);
    if game[goal].xy() != point {
        for part in [goal, sparkles] {
            physics::teleport(game, part, point.extend(game[part].position.z));
        }
    }
    if game[figure].xy() != point {
        let z = Some(game[figure].position.z).filter(|z| room.contains(z));
        physics::teleport(game, figure, point.extend(z.unwrap_or(game[id].position.z)));
    }
}

fn lay_out_again(game: &mut Game, id: ObjectId, parts: [ObjectId; 3]) {
    let (drone, [goal, _, figure]) = (&game[id], parts.map(|part| &game[part]));
    let perch = DronePerch::of(drone);
    let offset = match perch {
        DronePerch::Raised if !drone.modes.contains(Modes::FLIP) => {
            Fixed::from_int(DronePerch::RAISED_UNITS)
        }
        _ => perch.offset(drone, figure.height),
    };
    let offsets = layout(drone, perch, offset, figure.height - goal.height);
    // The figure goes on hopping, unless the box itself has changed.
    let has_moved = (goal.move_factor, goal.friction) != (drone.position.z, drone.height);
    for (part, offset) in parts.into_iter().zip(offsets).take(if has_moved { 3 } else { 2 }) {
        physics::teleport(game, part, above(&game[id], offset));
    }
    remember_shape(game, id, parts[0]);
}
