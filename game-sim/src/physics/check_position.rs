//! The position check, on which all collision rests.

use engine_core::level::{Cell, Face, FofFlags, Line, LineFlags, LineId, PolyobjectFlags};
use engine_core::math::{Bounds, Fixed, FixedVec2};
use engine_core::world::{Footprint, Limit, Object, ObjectFlags, ObjectId, Opening, Slab, World};
use smallvec::SmallVec;

use super::collide::collide;
use crate::Game;
use crate::game::CollisionResult;
use crate::state::Probe;

/// Asks whether nothing refuses an object at `point` and its present height, and fills
/// the game's [`Probe`]. Rings are collected, springs fire and hooks run on the way.
#[doc(alias = "P_CheckPosition")]
pub(crate) fn check_position(game: &mut Game, id: ObjectId, point: FixedVec2) -> bool {
    let type_height = game.type_of(id).height;
    if !game.world.contains(id) {
        return false;
    }
    let bounds = Bounds::square(point, game[id].radius);
    let mut opening = opening_at(game, id, point, type_height);
    narrow_by_polyobjects(&game.world, &game[id], bounds, &mut opening);
    game.probe = Probe { point, bounds, opening, ..Probe::default() };
    let flags = game[id].flags;
    if flags.contains(ObjectFlags::NO_CLIP) {
        return true;
    }

    // A refusal ends only its own cell's list.
    let cells = game.world.cells_under(bounds);
    let mut clear = true;
    if !flags.contains(ObjectFlags::NO_CLIP_THING) && can_collide(game, id) {
        for cell in cells.by_column() {
            if collide_with_objects(game, id, cell) {
                let probe = &mut game.probe;
                probe.hit_object = probe.floor_object;
            } else {
                clear = false;
            }
            if !game.world.contains(id) {
                return false;
            }
        }
    }
    let mut seen = Lines::new();
    for cell in cells.by_column() {
        clear &= collide_with_lines(game, id, cell, &mut seen);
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

/// Whether a collision could have any effect. Bubbles, springs and most scenery pass through all
/// that they move into, and a crowd of them would otherwise cost its square.
fn can_collide(game: &Game, id: ObjectId) -> bool {
    let object = &game[id];
    let matters = ObjectFlags::ACTS_ON_MEETING | ObjectFlags::SOLID | ObjectFlags::ENEMY;
    object.flags.intersects(matters) || object.player.is_some() || game.has_hooks()
}

fn collide_with_objects(game: &mut Game, id: ObjectId, cell: Cell) -> bool {
    let reached = |game: &Game, other| other != id && game.probe.reaches(&game[id], &game[other]);
    if game.world.is_barred(id, cell) {
        return true;
    }
    game.world.count_search(cell);
    let Some(first) = game.world.objects_in(cell).position(|other| reached(game, other)) else {
        return true;
    };
    // A collision may relink anything, so from the first one on this works on a copy of the list.
    let rest: SmallVec<[ObjectId; 16]> = game.world.objects_in(cell).skip(first).collect();
    for other in rest {
        if !game.world.contains(id) || !game.world.contains(other) {
            break;
        }
        if reached(game, other) && !collide_with_object(game, id, other) {
            return false;
        }
    }
    true
}

fn collide_with_object(game: &mut Game, id: ObjectId, other: ObjectId) -> bool {
    let both_remain = |game: &Game| game.world.contains(id) && game.world.contains(other);
    if game[id].is_spectator || game[other].is_spectator {
        return true;
    }
    let mut blocks = game.hook(|hooks, game| hooks.collide(game, other, id));
    if blocks.is_none() && both_remain(game) {
        blocks = game.hook(|hooks, game| hooks.move_collide(game, id, other));
    }
    if !both_remain(game) {
        return true;
    }
    if let Some(blocks) = blocks {
        return !blocks;
    }
    let result = collide(game, id, other);
    if result == CollisionResult::Solid && both_remain(game) {
        probe_solid(game, id, other);
    }
    result != CollisionResult::Refuse
}

type Lines = SmallVec<[LineId; 8]>;

fn collide_with_lines(game: &mut Game, id: ObjectId, cell: Cell, seen: &mut Lines) -> bool {
    for line in game.world.lines_crossing(cell, game.probe.bounds) {
        if !seen.contains(&line) {
            seen.push(line);
            if !game.world.contains(id) || !collide_with_line(game, id, line) {
                return false;
            }
        }
    }
    true
}

fn collide_with_line(game: &mut Game, id: ObjectId, line: LineId) -> bool {
    let level = &game.world.level;
    let polyobject = level.lines[line].polyobject.map(|id| &level.polyobjects[id]);
    if polyobject.is_some_and(|polyobject| !polyobject.flags.intersects(PolyobjectFlags::SOLID)) {
        return true;
    }
    game.probe.last_line = Some(line);
    if let Some(blocks) = game.hook(|hooks, game| hooks.line_collide(game, id, line)) {
        return !blocks;
    }

    let (level, object) = (&game.world.level, &game[id]);
    let Some(opening) = Opening::through(level, game.assets(), line, object, game.probe.point)
    else {
        return level.face_towards(line, object.xy()) == Face::Back;
    };
    if bars(&level.lines[line], object) {
        return false;
    }
    game.probe.opening.intersect(&opening);
    true
}

/// Whether a line's flags keep an object out.
pub(super) fn bars(line: &Line, object: &Object) -> bool {
    !object.flags.contains(ObjectFlags::MISSILE)
        && (line.flags.contains(LineFlags::IMPASSABLE)
            || line.flags.contains(LineFlags::BLOCK_ENEMIES)
                && object.flags.intersects(ObjectFlags::HOSTILE))
}

/// Gives an object the floor and ceiling of the latest probe.
pub(crate) fn store_opening(game: &mut Game, id: ObjectId) {
    let Opening { floor, ceiling, .. } = game.probe.opening;
    let object = &mut game[id];
    (object.floor, object.floor_fof) = (floor.height, floor.fof);
    (object.ceiling, object.ceiling_fof) = (ceiling.height, ceiling.fof);
}

/// The room that the sector under `point` and its FOFs leave for an object.
fn opening_at(game: &mut Game, id: ObjectId, point: FixedVec2, type_height: Fixed) -> Opening {
    let sector =
        if point == game[id].xy() { game[id].sector() } else { game.world.locate(point).1 };
    let (level, object) = game.world.level_and(id);
    let footprint = Footprint::at(level, point, object.radius);
    let mut opening = Opening::of_sector(level, &footprint, sector);

    for (fof_id, fof) in level.fofs_in(sector).filter(|(_, fof)| fof.exists()) {
        let is_goo = fof.flags.contains(FofFlags::SWIMMABLE | FofFlags::GOO)
            && !object.flags.contains(ObjectFlags::NO_GRAVITY);
        let is_quicksand = fof.flags.contains(FofFlags::QUICKSAND);
        if !(is_goo || is_quicksand || level.fof_blocks(fof, object)) {
            continue;
        }
        let slab = footprint.fof(fof);
        let top = |height| Limit::on(level.fof_top(fof), height, Some(fof_id));
        let bottom = |height| Limit::on(level.fof_bottom(fof), height, Some(fof_id));
        if is_goo {
            match settle_in_goo(object, slab, type_height) {
                Some(surface) if object.is_flipped() => opening.lower_ceiling(bottom(surface)),
                Some(surface) => opening.raise_floor(top(surface)),
                None => false,
            };
        } else if is_quicksand {
            if slab.overlaps(object) {
                opening.raise_floor(Limit { slope: None, ..top(object.position.z) });
            }
        } else if slab.is_under(object) {
            if !fof.flags.contains(FofFlags::REVERSE_PLATFORM) && opening.raise_floor(top(slab.top))
            {
                opening.drop_off = slab.top;
            }
        } else if !fof.flags.contains(FofFlags::PLATFORM)
            && opening.lower_ceiling(bottom(slab.bottom))
        {
            opening.ceiling_drop_off = slab.bottom;
        }
    }
    opening
}

fn narrow_by_polyobjects(world: &World, object: &Object, bounds: Bounds, opening: &mut Opening) {
    let level = &world.level;
    if level.polyobjects.is_empty() {
        return;
    }
    for cell in world.cells_under(bounds).by_row() {
        for polyobject in world.polyobjects_in(cell).map(|id| &level.polyobjects[id]) {
            if !polyobject.flags.intersects(PolyobjectFlags::SOLID)
                || !level.box_in_polyobject(bounds, polyobject)
            {
                continue;
            }
            let slab = level.polyobject_slab(polyobject);
            if slab.is_under(object) {
                if opening.raise_floor(Limit::level(slab.top)) {
                    opening.drop_off = slab.top;
                }
            } else if opening.lower_ceiling(Limit::level(slab.bottom)) {
                opening.ceiling_drop_off = slab.bottom;
            }
        }
    }
}

/// Makes a solid object a floor or a ceiling. For a player who runs into its side in mid-air
/// it is both, so that nothing fits.
fn probe_solid(game: &mut Game, id: ObjectId, other_id: ObjectId) {
    let (mover, other) = (&game.state.world[id], &game.state.world[other_id]);
    let opening = &mut game.state.probe.opening;
    let flipped = mover.is_flipped();
    if flipped && mover.position.z > other.top() {
        opening.raise_floor(Limit::level(other.top()));
        return;
    }
    if !flipped && mover.top() < other.position.z {
        opening.lower_ceiling(Limit::level(other.position.z));
        return;
    }

    let (surface, feet) = if flipped {
        (Limit::level(other.position.z - other.scale), mover.top())
    } else {
        (Limit::level(other.top() + other.scale), mover.position.z)
    };
    let beside = mover.upwards(surface.height - feet).is_positive();
    let is_ground = if mover.player.is_some() && beside && !mover.reaches_ground() {
        (opening.floor, opening.ceiling) = (surface, surface);
        true
    } else if flipped {
        opening.lower_ceiling(surface)
    } else {
        opening.raise_floor(surface)
    };
    if is_ground {
        game.probe.floor_object = Some(other_id);
    }
}

/// Lets a slow object come to rest just under the surface of goo, and gives that height if it
/// can stand there.
fn settle_in_goo(object: &mut Object, goo: Slab, type_height: Fixed) -> Option<Fixed> {
    let slow = type_height / 9 * object.scale;
    if !goo.overlaps(object) || object.momentum.z.abs() >= slow {
        return None;
    }
    let depth = type_height / 6 * object.scale;
    let (surface, feet) = if object.is_flipped() {
        (goo.bottom + depth, object.top())
    } else {
        (goo.top - depth, object.position.z)
    };
    let above = object.upwards(feet - surface);
    if above.is_positive() && (Fixed::ZERO..slow >> 2).contains(&object.rise()) {
        object.momentum.z += object.upwards(slow >> 2);
    }
    (!above.is_negative() && !object.rise().is_positive()).then_some(surface)
}
