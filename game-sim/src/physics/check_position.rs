//! The position check, on which all collision rests.

use engine_core::level::{Cell, Face, LineId, PolyobjectFlags};
use engine_core::math::{Bounds, FixedVec2};
use engine_core::world::{Limit, Modes, ObjectFlags, ObjectId, Opening};
use smallvec::SmallVec;

use super::collide::collide;
use super::opening::{find_opening, opening_through};
use super::paper::Sheet;
use super::walls::bars;
use crate::Game;
use crate::game::CollisionResult;

/// Asks whether nothing refuses an object at `point` and its present height, and fills
/// the game's [`PositionCheck`](crate::state::PositionCheck). Rings are collected, springs fire and hooks run on the way.
#[doc(alias = "P_CheckPosition")]
pub(crate) fn check_position(game: &mut Game, id: ObjectId, point: FixedVec2) -> bool {
    if !game.world.contains(id) {
        return false;
    }
    let bounds = Bounds::square(point, game[id].radius);
    game.probe.begin(id, point, bounds);
    find_opening(game, id);
    let flags = game[id].flags;
    if flags.contains(ObjectFlags::NO_CLIP) {
        return true;
    }

    // A refusal ends only its own cell's list.
    let cells = game.world.cells_under(bounds);
    let mut clear = true;
    if !flags.contains(ObjectFlags::NO_CLIP_THING) && can_collide(game, id) {
        for cell in cells.by_column() {
            if collide_with_objects(game, cell) {
                let probe = &mut game.probe;
                probe.hit_object = probe.floor_object;
            } else {
                clear = false;
            }
            if mover(game).is_none() {
                return false;
            }
        }
    }
    // A check inside this one leaves its own box in the probe.
    if game.probe.bounds != bounds || game.world.may_cross_lines(id, point) {
        let mut seen = Lines::new();
        for cell in cells.by_column() {
            clear &= collide_with_lines(game, cell, &mut seen);
        }
    }
    clear && game.world.contains(id)
}

/// Checks an object where it is, for the side effects.
pub(crate) fn check_in_place(game: &mut Game, id: ObjectId) -> bool {
    let point = game[id].xy();
    check_position(game, id, point)
}

/// Checks an object where it is, and stores the floor and ceiling found.
pub(crate) fn refresh_opening(game: &mut Game, id: ObjectId) {
    check_in_place(game, id);
    store_opening(game, id);
}

/// Gives an object the floor and ceiling of the latest probe.
pub(crate) fn store_opening(game: &mut Game, id: ObjectId) {
    let Opening { floor, ceiling, .. } = game.probe.opening;
    let object = &mut game[id];
    (object.floor, object.floor_fof) = (floor.height, floor.fof);
    (object.ceiling, object.ceiling_fof) = (ceiling.height, ceiling.fof);
}

/// Whether a collision could have any effect. Bubbles, springs and most scenery pass through all
/// that they move into, and a crowd of them would otherwise cost its square.
fn can_collide(game: &Game, id: ObjectId) -> bool {
    let (object, movement) = (&game[id], &game.behaviour(id).movement);
    object
        .flags
        .intersects(ObjectFlags::ACTS_ON_MEETING | ObjectFlags::SOLID | ObjectFlags::HOSTILE)
        || object.modes.contains(Modes::SKULL_FLY)
        || object.player.is_some()
        || movement.hit.or(movement.intercept).is_some()
        || game.hooks.as_ref().is_some_and(|hooks| hooks.hears_collisions(game))
}

/// The object of the latest check, unless it is gone. A check that starts inside another
/// leaves its own object here, and the rest of the outer one is done with that.
pub(super) fn mover(game: &Game) -> Option<ObjectId> {
    game.probe.mover.filter(|&id| game.world.contains(id))
}

/// Runs something for a script, whose checks leave the latest mover as it was.
pub(crate) fn keeping_mover<R>(game: &mut Game, run: impl FnOnce(&mut Game) -> R) -> R {
    let before = game.probe.mover;
    let result = run(game);
    game.probe.mover = before;
    result
}

fn collide_with_objects(game: &mut Game, cell: Cell) -> bool {
    let Some(id) = mover(game) else { return true };
    let reached =
        |game: &Game, id, other| other != id && game.probe.reaches(&game[id], &game[other]);
    if game.world.is_barred(id, cell) {
        return true;
    }
    game.world.count_search(cell);
    let Some(first) = game.world.objects_in(cell).position(|other| reached(game, id, other)) else {
        return true;
    };
    // A collision may relink anything, so from the first one on this works on a copy of the list.
    let mut rest: SmallVec<[ObjectId; 16]> = game.world.objects_in(cell).skip(first).collect();
    rest.reverse();
    let mut cell = Some(cell);
    while let Some((other, id)) = rest.pop().zip(mover(game)) {
        if !game.world.contains(other) || !reached(game, id, other) {
            continue;
        }
        let next = rest.last().map(|&next| (next, game.world.link_of(next)));
        if !collide_with_object(game, id, other) {
            return false;
        }
        // If the next object has been relinked, SRB2 follows its link into another list, and so
        // meets some objects again. Once is enough for any stock object, and cannot loop.
        if let Some(((next, link), from)) = next.zip(cell)
            && let Some(moved) = game.world.moved_link(next, from, link)
        {
            rest = game.world.objects_in(moved).skip_while(|&it| it != next).collect();
            rest.reverse();
            cell = None;
        }
    }
    true
}

fn collide_with_object(game: &mut Game, id: ObjectId, other: ObjectId) -> bool {
    match collide(game, id, other) {
        CollisionResult::Pass => true,
        CollisionResult::Refuse => false,
        CollisionResult::Solid => probe_solid(game, id, other),
    }
}

type Lines = SmallVec<[LineId; 8]>;

fn collide_with_lines(game: &mut Game, cell: Cell, seen: &mut Lines) -> bool {
    for line in game.world.lines_crossing(cell, game.probe.bounds) {
        if !seen.contains(&line) {
            seen.push(line);
            if !mover(game).is_some_and(|id| collide_with_line(game, id, line)) {
                return false;
            }
        }
    }
    true
}

#[doc(alias = "PIT_CheckLine")]
fn collide_with_line(game: &mut Game, id: ObjectId, line: LineId) -> bool {
    let level = &game.world.level;
    let polyobject = level.lines[line].polyobject.map(|id| &level.polyobjects[id]);
    let faces = Sheet::of(&game[id], game.probe.point)
        .map(|sheet| sheet.ends().map(|end| level.face_towards(line, end)));
    if polyobject.is_some_and(|polyobject| !polyobject.flags.intersects(PolyobjectFlags::SOLID))
        || faces.is_some_and(|[start, end]| start == end)
    {
        return true;
    }
    game.probe.last_line = Some(line);
    if let Some(blocks) = game.hook(|hooks, game| hooks.line_collide(game, id, line)) {
        return !blocks;
    }

    let (level, object) = (&game.world.level, &game[id]);
    let Some(opening) = opening_through(game, id, line) else {
        return level.face_towards(line, object.xy()) == Face::Back;
    };
    if bars(&level.lines[line], object) {
        return false;
    }
    let probe = &mut game.probe;
    if opening.ceiling.height < probe.opening.ceiling.height {
        probe.ceiling_line = Some(line);
    }
    probe.opening.intersect(&opening);
    true
}

/// Makes a solid object a floor or a ceiling. For a player who runs into its side in mid-air
/// it is both, so that nothing fits. A golden monitor refuses such a player outright.
fn probe_solid(game: &mut Game, id: ObjectId, other_id: ObjectId) -> bool {
    let type_flags = game.type_of(other_id).flags;
    let (mover, other) = (&game.state.world[id], &game.state.world[other_id]);
    let opening = &mut game.state.probe.opening;
    let flipped = mover.is_flipped();
    if flipped && mover.position.z > other.top() {
        opening.raise_floor(Limit::level(other.top()));
        return true;
    }
    if !flipped && mover.top() < other.position.z {
        opening.lower_ceiling(Limit::level(other.position.z));
        return true;
    }

    let (surface, feet) = if flipped {
        (Limit::level(other.position.z - other.scale), mover.top())
    } else {
        (Limit::level(other.top() + other.scale), mover.position.z)
    };
    let beside = mover.upwards(surface.height - feet).is_positive();
    let is_ground = if mover.player.is_some() && beside && !mover.reaches_ground() {
        if other.flags.contains(ObjectFlags::GRENADE_BOUNCE)
            && (other.flags | type_flags).contains(ObjectFlags::MONITOR)
        {
            return false;
        }
        (opening.floor.height, opening.ceiling.height) = (surface.height, surface.height);
        *if flipped { &mut opening.ceiling } else { &mut opening.floor } = surface;
        true
    } else if flipped {
        opening.lower_ceiling(surface)
    } else {
        opening.raise_floor(surface)
    };
    if is_ground {
        game.probe.floor_object = Some(other_id);
    }
    true
}
