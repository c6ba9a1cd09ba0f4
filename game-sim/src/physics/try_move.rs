//! Trying to move an object horizontally, in steps.

use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Object, ObjectFlags, ObjectId, Status};

use super::check_position::{check_position, refresh_opening, store_opening};
use super::contact::player_step_height;
use super::slopes::land_on_slope;
use crate::{Game, objects};

/// The highest step that an object of scale 1 takes, in units.
pub(crate) const STEP_HEIGHT: i32 = 24;

/// The longest step of an object of scale 1, in units on each axis.
const LONGEST_STRIDE: i32 = 16;

/// Bounds the work of moving a tiny object.
const SHORTEST_STRIDE: Fixed = Fixed::from_raw(655);

/// Whether a move may end with the object hanging over a drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ledges {
    /// It may.
    Cross,
    /// It fails at a drop of more than a step, as a walking enemy does.
    Avoid,
}

/// Moves an object to `goal` if it fits all the way there, stepping up and down as it goes.
///
/// A failed try leaves x and y alone, but keeps the height that its earlier steps climbed.
#[doc(alias = "P_TryMove")]
pub(crate) fn try_move(game: &mut Game, id: ObjectId, goal: FixedVec2, ledges: Ledges) -> bool {
    let object = &game[id];
    let longest =
        object.radius.max(object.scale).min(object.scaled(LONGEST_STRIDE)).max(SHORTEST_STRIDE);
    try_steps(game, id, goal, ledges, longest)
}

/// [`try_move`], with a position check after each step of at most `longest`.
pub(super) fn try_steps(
    game: &mut Game,
    id: ObjectId,
    goal: FixedVec2,
    ledges: Ledges,
    longest: Fixed,
) -> bool {
    let object = &game[id];
    let was_grounded = object.is_grounded();
    let mut point = object.xy();
    loop {
        let ghostly = game[id].flags.contains(ObjectFlags::NO_CLIP);
        point = if ghostly { goal } else { point + limited(goal - point, longest) };
        if !check_position(game, id, point) || !(ghostly || fit(game, id, goal, ledges)) {
            return false;
        }
        if point == goal {
            break;
        }
    }

    store_opening(game, id);
    find_footing(game, id, was_grounded);
    let on_plane = game.probe.floor_object.is_none();
    game[id].status.set(Status::ON_GROUND, on_plane);
    game.world.place(id, goal);
    true
}

/// [`try_move`] by an offset, over any ledge.
pub(crate) fn try_move_by(game: &mut Game, id: ObjectId, offset: FixedVec2) -> bool {
    let goal = game[id].xy() + offset;
    try_move(game, id, goal, Ledges::Cross)
}

/// Puts an object at `position` whatever is there, and finds its floor and ceiling.
#[doc(alias = "P_MoveOrigin")]
pub(crate) fn teleport(game: &mut Game, id: ObjectId, position: FixedVec3) {
    game[id].position.z = position.z;
    game.world.place(id, position.xy());
    refresh_opening(game, id);
}

/// Cuts each axis down to `longest`.
pub(super) fn limited(offset: FixedVec2, longest: Fixed) -> FixedVec2 {
    FixedVec2::new(offset.x.clamp(-longest, longest), offset.y.clamp(-longest, longest))
}

/// Fits the object into the opening that the latest probe found.
fn fit(game: &mut Game, id: ObjectId, goal: FixedVec2, ledges: Ledges) -> bool {
    let (headroom, step) = (headroom(game, id), step_height(game, id, goal));
    if game.probe.opening.height() < headroom {
        game.probe.hit_object = game.probe.floor_object.or(game.probe.hit_object);
        return false;
    }
    take_step(game, id, step) && (ledges == Ledges::Cross || !is_at_ledge(game, &game[id], step))
}

fn find_footing(game: &mut Game, id: ObjectId, was_grounded: bool) {
    if game[id].flags.contains(ObjectFlags::NO_CLIP_HEIGHT) {
        game[id].slope = None;
        return;
    }
    if !game[id].reaches_ground() {
        return;
    }
    let slope = game.probe.ground(&game[id]).slope;
    if let Some(slope) = slope.filter(|_| !was_grounded) {
        land_on_slope(game, id, slope);
    }
    let object = &mut game[id];
    if !object.rise().is_positive() {
        object.slope = slope;
        if !was_grounded && object.momentum.z.is_zero() {
            (game.behaviour(id).movement.land)(game, id, true);
        }
    }
}

fn take_step(game: &mut Game, id: ObjectId, step: Fixed) -> bool {
    let (floor, ceiling) = (game.probe.opening.floor, game.probe.opening.ceiling);
    let object = &mut game[id];
    let (z, top) = (object.position.z, object.top());
    let (to_floor, distance) = if z < floor.height {
        (true, floor.height - z)
    } else if top > ceiling.height {
        (false, top - ceiling.height)
    } else if top == object.ceiling && ceiling.height > top && ceiling.height - top <= step {
        (false, Fixed::ZERO)
    } else if z == object.floor && floor.height < z && z - floor.height <= step {
        (true, Fixed::ZERO)
    } else {
        return true;
    };
    if distance > step {
        return false;
    }

    if to_floor {
        (object.floor, object.floor_fof) = (floor.height, floor.fof);
        object.position.z = floor.height;
    } else {
        (object.ceiling, object.ceiling_fof) = (ceiling.height, ceiling.fof);
        object.position.z = ceiling.height - object.height;
    }
    object.status.insert(Status::JUST_STEPPED);
    true
}

fn is_at_ledge(game: &Game, object: &Object, step: Fixed) -> bool {
    let opening = &game.probe.opening;
    let drop = if object.is_flipped() {
        opening.ceiling_drop_off - opening.ceiling.height
    } else {
        opening.floor.height - opening.drop_off
    };
    drop > step && !object.flags.contains(ObjectFlags::FLOAT) && game.probe.floor_object.is_none()
}

/// The lowest gap that an object may enter.
pub(super) fn headroom(game: &Game, id: ObjectId) -> Fixed {
    let object = &game[id];
    let upright = object.player.filter(|&player| !game[player].fits_spin_gaps());
    upright
        .map_or(object.height, |player| objects::standing_height(game, player).max(object.height))
}

/// The highest step that an object takes on its way to `goal`.
fn step_height(game: &Game, id: ObjectId, goal: FixedVec2) -> Fixed {
    match game[id].player {
        Some(player) => player_step_height(game, player, goal),
        None if game.behaviour(id).movement.takes_steps => game[id].scaled(STEP_HEIGHT),
        None => Fixed::ZERO,
    }
}
