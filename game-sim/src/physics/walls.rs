//! Finding the wall that has blocked a move.

use engine_core::level::{Face, Line, LineFlags, LineId};
use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{Hit, Object, ObjectFlags, ObjectId};

use super::opening::opening_through;
use super::try_move::{STEP_HEIGHT, fits_gap, try_move_by};
use crate::Game;

/// The share of a move by which an object stops short of a wall.
pub(super) const WALL_MARGIN: Fixed = Fixed::from_raw(0x800);

/// From an object's centre to the corner that is ahead on both axes.
pub(super) fn leading_corner(object: &Object) -> FixedVec2 {
    let leading = |speed: Fixed| if speed.is_positive() { object.radius } else { -object.radius };
    FixedVec2::new(leading(object.momentum.x), leading(object.momentum.y))
}

/// Casts a move from the object's three leading corners. Catching a wall may change the
/// momentum, and so the casts that are left.
pub(super) fn nearest_wall(game: &mut Game, id: ObjectId, mut movement: FixedVec2) -> Option<Hit> {
    let (centre, FixedVec2 { x, y }) = (game[id].xy(), leading_corner(&game[id]));
    let is_momentum = movement == game[id].momentum.xy();
    let mut nearest: Option<Hit> = None;
    for corner in [(x, y), (-x, y), (x, -y)].map(|(x, y)| centre + FixedVec2::new(x, y)) {
        let mut hits = game.world.cast(corner, corner + movement).into_iter();
        let Some(hit) = hits.find(|hit| is_blocking(game, id, hit.line)) else { continue };
        let is_caught = (game.behaviour(id).movement.catch_wall)(game, id, hit.line);
        if !is_caught && nearest.is_none_or(|nearest| hit.fraction < nearest.fraction) {
            nearest = Some(hit);
        }
        if is_momentum {
            movement = game[id].momentum.xy();
        }
    }
    nearest
}

/// Makes nearly this fraction of a move, and says whether that was possible.
pub(super) fn approach_wall(
    game: &mut Game,
    id: ObjectId,
    movement: FixedVec2,
    fraction: Fixed,
) -> bool {
    let share = fraction - WALL_MARGIN;
    !share.is_positive() || try_move_by(game, id, movement * share)
}

/// Whether a line's flags keep an object out.
pub(super) fn bars(line: &Line, object: &Object) -> bool {
    !object.flags.contains(ObjectFlags::MISSILE)
        && (line.flags.contains(LineFlags::IMPASSABLE)
            || line.flags.contains(LineFlags::BLOCK_ENEMIES)
                && object.flags.intersects(ObjectFlags::HOSTILE))
}

#[doc(alias = "P_LineIsBlocking")]
pub(crate) fn is_blocking(game: &mut Game, id: ObjectId, line: LineId) -> bool {
    let (level, object) = (&game.world.level, &game[id]);
    let Some(opening) = opening_through(game, id, line) else {
        return level.face_towards(line, object.xy()) == Face::Front;
    };
    bars(&level.lines[line], object)
        || opening.ceiling.height - object.position.z < object.height
        || opening.floor.height - object.position.z > object.scaled(STEP_HEIGHT)
        || !fits_gap(game, id, opening.height())
}
