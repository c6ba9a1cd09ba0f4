//! What a blocked object does next: slide along what it hit, or rebound from it.

use engine_core::level::{Face, Level, LineFlags, LineId};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Hit, ObjectFlags, ObjectId, Opening};

use super::check_position::bars;
use super::try_move::{Ledges, STEP_HEIGHT, headroom, limited, try_move, try_move_by};
use crate::Game;

/// The share of a move by which an object stops short of a wall.
const WALL_MARGIN: Fixed = Fixed::from_raw(0x800);

/// The share of its speed that a bouncing object keeps.
const BOUNCE_DAMPING: Fixed = Fixed::from_f64(0.625);

/// Uses up an object's horizontal move by sliding along whatever blocked it.
#[doc(alias = "P_SlideMove")]
pub(crate) fn slide(game: &mut Game, id: ObjectId) {
    let obstacle = (game.probe.hit_object).filter(|&other| {
        game.world.get(other).is_some_and(|other| other.overlaps_in_height(&game[id]))
    });
    if let Some(obstacle) = obstacle {
        slide_along_object(game, id, obstacle);
    } else if slide_along_walls(game, id).is_none() {
        let FixedVec2 { x, y } = game[id].momentum.xy();
        if !try_move_by(game, id, FixedVec2::new(Fixed::ZERO, y)) {
            try_move_by(game, id, FixedVec2::new(x, Fixed::ZERO));
        }
    }
}

fn slide_along_object(game: &mut Game, id: ObjectId, obstacle: ObjectId) {
    if game[obstacle].flags.contains(ObjectFlags::PUSHABLE) {
        return;
    }
    let other = game[obstacle].bounds();
    let object = &mut game[id];
    let (own, radius) = (object.bounds(), object.radius);
    let mut goal = object.xy() + object.momentum.xy();
    if own.max.y <= other.min.y {
        (goal.y, object.momentum.y) = (other.min.y - radius, Fixed::ZERO);
    } else if own.min.y >= other.max.y {
        (goal.y, object.momentum.y) = (other.max.y + radius, Fixed::ZERO);
    } else if own.max.x <= other.min.x {
        (goal.x, object.momentum.x) = (other.min.x - radius, Fixed::ZERO);
    } else if own.min.x >= other.max.x {
        (goal.x, object.momentum.x) = (other.max.x + radius, Fixed::ZERO);
    } else {
        return object.momentum.set_xy(FixedVec2::ZERO);
    }
    try_move(game, id, goal, Ledges::Cross);
}

/// Gives `None` if the object is stuck, and should try each axis alone instead.
fn slide_along_walls(game: &mut Game, id: ObjectId) -> Option<()> {
    for _ in 0..2 {
        let Hit { fraction, line } = nearest_wall(game, id)?;
        if (game.behaviour(id).movement.catch_wall)(game, id, line) {
            return Some(());
        }
        if game.world.level.lines[line].flags.contains(LineFlags::BOUNCY) {
            rebound(game, id, Some(line), Fixed::ONE);
            return Some(());
        }
        let approach = fraction - WALL_MARGIN;
        let momentum = game[id].momentum.xy();
        if approach.is_positive() && !try_move_by(game, id, momentum * approach) {
            return None;
        }
        if fraction >= Fixed::ONE {
            return Some(());
        }

        let rest = game[id].momentum.xy() * (Fixed::ONE - fraction);
        let along = project(&game.world.level, line, game[id].xy(), rest);
        game[id].momentum.set_xy(along);
        if advance(game, id, along) {
            return Some(());
        }
    }
    None
}

/// Moves in tries of at most the object's radius, and says whether the first one succeeded.
fn advance(game: &mut Game, id: ObjectId, mut left: FixedVec2) -> bool {
    let mut moved = false;
    loop {
        let part = limited(left, game[id].radius.max(Fixed::ONE));
        if !try_move_by(game, id, part) {
            return moved;
        }
        (moved, left) = (true, left - part);
        if left.is_zero() {
            return true;
        }
    }
}

/// The part of `movement` that runs along a line.
fn project(level: &Level, line: LineId, from: FixedVec2, movement: FixedVec2) -> FixedVec2 {
    let delta = level.lines[line].delta;
    if delta.x.is_zero() {
        return FixedVec2::new(Fixed::ZERO, movement.y);
    }
    if delta.y.is_zero() {
        return FixedVec2::new(movement.x, Fixed::ZERO);
    }
    let turned_if = |angle, turn| if turn { angle + Angle::DEG_180 } else { angle };
    let along = turned_if(delta.angle(), level.face_towards(line, from) == Face::Back);
    let between = movement.angle() - along;
    let between = turned_if(between, between > Angle::DEG_180);
    FixedVec2::polar(along, movement.length() * between.cos())
}

/// Casts the object's move from its three leading corners.
fn nearest_wall(game: &Game, id: ObjectId) -> Option<Hit> {
    let object = &game[id];
    let momentum = object.momentum.xy();
    let leading = |speed: Fixed| if speed.is_positive() { object.radius } else { -object.radius };
    let (x, y) = (leading(momentum.x), leading(momentum.y));
    [(x, y), (-x, y), (x, -y)]
        .into_iter()
        .map(|(x, y)| object.xy() + FixedVec2::new(x, y))
        .filter_map(|corner| {
            let hits = game.world.cast(corner, corner + momentum);
            hits.into_iter().find(|hit| stops(game, id, hit.line))
        })
        .min_by_key(|hit| hit.fraction)
}

fn stops(game: &Game, id: ObjectId, line: LineId) -> bool {
    let (level, object) = (&game.world.level, &game[id]);
    let Some(opening) = Opening::through(level, game.assets(), line, object, game.probe.point)
    else {
        return level.face_towards(line, object.xy()) == Face::Front;
    };
    bars(&level.lines[line], object)
        || opening.height() < headroom(game, id)
        || opening.ceiling.height - object.position.z < object.height
        || opening.floor.height - object.position.z > object.scaled(STEP_HEIGHT)
}

/// Sends a blocked object back from what it hit, more slowly.
#[doc(alias = "P_BounceMove")]
pub(crate) fn bounce(game: &mut Game, id: ObjectId) {
    let wall = nearest_wall(game, id).map(|hit| hit.line);
    rebound(game, id, wall, BOUNCE_DAMPING);
}

fn rebound(game: &mut Game, id: ObjectId, wall: Option<LineId>, keep: Fixed) {
    let momentum = game[id].momentum.xy();
    let mirrored = wall.map_or(-momentum, |wall| {
        let along = game.world.level.lines[wall].delta.angle();
        FixedVec2::polar(along + along - momentum.angle(), momentum.length())
    });
    game[id].momentum.set_xy(mirrored * keep);
    try_move_by(game, id, mirrored * keep);
}
