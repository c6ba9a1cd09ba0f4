//! A blocked object slides along what it hit.

use engine_core::level::{Face, Level, LineFlags, LineId};
use engine_core::math::{Angle, Bounds, Fixed, FixedVec2};
use engine_core::tick::Damage;
use engine_core::world::{Hit, ObjectFlags, ObjectId};

use super::bounce::bounce;
use super::paper::Sheet;
use super::try_move::{Ledges, try_move, try_move_by};
use super::walls::{approach_wall, leading_corner, nearest_wall};
use crate::definitions::damage_types;
use crate::{Game, objects};

/// The shortest try of a slide, which bounds the work for a tiny object.
const SHORTEST_TRY: Fixed = Fixed::from_raw(1 << 12);

/// What an object slides along.
#[derive(Clone, Copy)]
struct Wall {
    start: FixedVec2,
    delta: FixedVec2,
    angle: Angle,
}

/// Uses up an object's horizontal move by sliding along whatever blocked it.
#[doc(alias = "P_SlideMove")]
pub(crate) fn slide(game: &mut Game, id: ObjectId) {
    let obstacle = game.probe.hit_object.and_then(|other| game.world.get(other));
    let is_done = match obstacle.filter(|other| other.overlaps_in_height(&game[id])) {
        None => slide_along_lines(game, id),
        Some(other) if other.flags.contains(ObjectFlags::PUSHABLE) => true,
        Some(other) => match Sheet::of(other, other.xy()) {
            Some(sheet) => slide_along_sheet(game, id, sheet),
            None => {
                if !slide_along_box(game, id, other.bounds(), [true; 2]) {
                    game[id].momentum.set_xy(FixedVec2::ZERO);
                }
                true
            }
        },
    };
    if !is_done && game.world.contains(id) {
        try_each_axis(game, id);
    }
}

fn try_each_axis(game: &mut Game, id: ObjectId) {
    if !try_move_by(game, id, FixedVec2::new(Fixed::ZERO, game[id].momentum.y)) {
        try_move_by(game, id, FixedVec2::new(game[id].momentum.x, Fixed::ZERO));
    }
}

/// Moves up against the side of a box, if the object is clear of it on an axis that counts.
fn slide_along_box(game: &mut Game, id: ObjectId, other: Bounds, [on_x, on_y]: [bool; 2]) -> bool {
    let object = &mut game[id];
    let (own, radius) = (object.bounds(), object.radius);
    let mut goal = object.xy() + object.momentum.xy();
    if on_y && own.max.y <= other.min.y {
        (goal.y, object.momentum.y) = (other.min.y - radius, Fixed::ZERO);
    } else if on_y && own.min.y >= other.max.y {
        (goal.y, object.momentum.y) = (other.max.y + radius, Fixed::ZERO);
    } else if on_x && own.max.x <= other.min.x {
        (goal.x, object.momentum.x) = (other.min.x - radius, Fixed::ZERO);
    } else if on_x && own.min.x >= other.max.x {
        (goal.x, object.momentum.x) = (other.max.x + radius, Fixed::ZERO);
    } else {
        return false;
    }
    try_move(game, id, goal, Ledges::Cross);
    true
}

fn slide_along_sheet(game: &mut Game, id: ObjectId, sheet: Sheet) -> bool {
    let has_extent = [sheet.half.x, sheet.half.y].map(|half| !half.is_zero());
    if slide_along_box(game, id, Bounds::around(sheet.ends()), has_extent) {
        return true;
    }
    // SRB2 slides along a slanted sheet as if it ran east.
    let wall = Wall { start: sheet.ends()[0], delta: sheet.half * 2, angle: Angle::ZERO };
    let object = &game[id];
    let (corner, momentum) = (object.xy() + leading_corner(object), object.momentum.xy());
    let across = (wall.delta.y >> 8) * momentum.x - (wall.delta.x >> 8) * momentum.y;
    let ahead = ((wall.start.x - corner.x) >> 8) * wall.delta.y
        + ((corner.y - wall.start.y) >> 8) * wall.delta.x;
    let fraction = if across.is_zero() { Fixed::ZERO } else { ahead / across };
    fraction <= Fixed::ONE && follow(game, id, wall, fraction) == Some(true)
}

/// Gives `false` if the object is stuck, and should try each axis alone instead.
fn slide_along_lines(game: &mut Game, id: ObjectId) -> bool {
    for _ in 0..2 {
        let momentum = game[id].momentum.xy();
        let Some(Hit { fraction, line }) = nearest_wall(game, id, momentum) else { return false };
        burn_on_lava(game, id, line);
        let level = &game.world.level;
        let line = &level.lines[line];
        if line.flags.contains(LineFlags::BOUNCY) {
            bounce(game, id);
            return true;
        }
        let start = level.vertices[line.start].position;
        let wall = Wall { start, delta: line.delta, angle: line.delta.angle() };
        match follow(game, id, wall, fraction) {
            Some(false) if game.world.contains(id) => {}
            outcome => return outcome.is_some(),
        }
    }
    false
}

/// Moves up to a wall and then along it. Gives `None` if it cannot get there, and `false` if it
/// can go no further.
fn follow(game: &mut Game, id: ObjectId, wall: Wall, fraction: Fixed) -> Option<bool> {
    approach_wall(game, id, game[id].momentum.xy(), fraction).then_some(())?;
    let rest = (Fixed::ONE - fraction).min(Fixed::ONE);
    if !rest.is_positive() {
        return Some(true);
    }
    let left = game[id].momentum.xy() * rest;
    let mut along = wall.project(game[id].xy(), left, left.length());
    game[id].momentum.x = along.x;
    if game[id].player.is_some_and(|player| objects::is_two_d(game, player)) {
        along.y = Fixed::ZERO;
    } else {
        game[id].momentum.y = along.y;
    }
    Some(advance(game, id, along))
}

/// Moves in tries of at most the object's radius, and says whether the first one succeeded.
fn advance(game: &mut Game, id: ObjectId, mut left: FixedVec2) -> bool {
    let (longest, mut moved) = (game[id].radius.max(SHORTEST_TRY), false);
    loop {
        let part = left.limited(longest);
        if !try_move_by(game, id, part) {
            return moved;
        }
        (moved, left) = (true, left - part);
        if left.is_zero() {
            return true;
        }
    }
}

/// The part of a camera's `movement` that runs along a line. It goes by the rough length.
pub(crate) fn along_line(
    level: &Level,
    id: LineId,
    from: FixedVec2,
    movement: FixedVec2,
) -> FixedVec2 {
    let line = &level.lines[id];
    let wall =
        Wall { start: level.line_ends(line)[0], delta: line.delta, angle: line.delta.angle() };
    wall.project(from, movement, movement.approx_length())
}

impl Wall {
    /// The part of `movement`, which has this length, that runs along it.
    fn project(self, from: FixedVec2, movement: FixedVec2, length: Fixed) -> FixedVec2 {
        if self.delta.x.is_zero() {
            return FixedVec2::new(Fixed::ZERO, movement.y);
        }
        if self.delta.y.is_zero() {
            return FixedVec2::new(movement.x, Fixed::ZERO);
        }
        let turned_if = |angle, turn| if turn { angle + Angle::DEG_180 } else { angle };
        let along =
            turned_if(self.angle, Face::of_line(self.start, self.delta, from) == Face::Back);
        let between = movement.angle() - along;
        let between = turned_if(between, between > Angle::DEG_180);
        FixedVec2::polar(along, length * between.cos())
    }
}

/// Lava is solid to a player, but its side still burns.
fn burn_on_lava(game: &mut Game, id: ObjectId, line: LineId) {
    let (level, body) = (&game.world.level, &game[id]);
    if body.player.is_none() || level.lines[line].back.is_none() {
        return;
    }
    let beyond = level.lines[line].sector(level.face_towards(line, body.xy()).opposite());
    let low = body.position.z - if body.is_flipped() { body.height } else { Fixed::ZERO };
    let burns = beyond.into_iter().flat_map(|sector| level.fofs_in(sector)).any(|(_, fof)| {
        let lava = level.fof_slab_at(fof, body.xy());
        fof.exists() && level.is_lava(fof) && lava.top >= low && lava.bottom <= low + body.height
    });
    if burns {
        objects::damage_object(game, id, Damage::of(damage_types::FIRE));
    }
}
