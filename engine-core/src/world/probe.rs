//! The position check, on which all collision rests.

use smallvec::SmallVec;

use super::{Footprint, Host, Limit, Meeting, Object, ObjectFlags, ObjectId, Opening, Slab, World};
use crate::level::{Cell, Face, FofFlags, Line, LineFlags, LineId, PolyobjectFlags};
use crate::math::{Bounds, Fixed, FixedVec2};

/// What the latest position check found.
///
/// There is one record for the whole world. Later rules read whatever is in it, even if the check
/// was refused or ran inside another, and the game's feel depends on that.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Probe {
    /// The position that was asked about.
    pub point: FixedVec2,
    /// The object's box there.
    pub bounds: Bounds,
    /// The floor and ceiling there.
    pub opening: Opening,
    /// The object whose top is that floor.
    pub floor_object: Option<ObjectId>,
    /// The object to slide along if the move fails.
    pub(crate) hit_object: Option<ObjectId>,
    /// The last line that the box crossed.
    pub last_line: Option<LineId>,
}

impl Probe {
    /// The plane that is the ground for `object`, whichever way up it is.
    pub fn ground(&self, object: &Object) -> Limit {
        if object.is_flipped() { self.opening.ceiling } else { self.opening.floor }
    }

    fn reaches(&self, mover: &Object, other: &Object) -> bool {
        let (offset, reach) = (other.xy() - self.point, mover.radius + other.radius);
        offset.x.abs() < reach
            && offset.y.abs() < reach
            && other.flags.intersects(ObjectFlags::TANGIBLE)
            && !other.flags.contains(ObjectFlags::NO_CLIP_THING)
    }
}

/// Asks whether nothing refuses an object at `point` and its present height, and fills
/// [`World::probe`]. Rings are collected, springs fire and hooks run on the way.
pub fn check_position<G: Host>(game: &mut G, id: ObjectId, point: FixedVec2) -> bool {
    let type_height = game.type_height(id);
    let world = game.world_mut();
    if !world.contains(id) {
        return false;
    }
    world.probe_planes(id, point, type_height);
    world.probe_polyobjects(id);
    let flags = world[id].flags;
    if flags.contains(ObjectFlags::NO_CLIP) {
        return true;
    }

    // A refusal ends only its own cell's list.
    let cells = world.cells_under(world.probe.bounds);
    let mut clear = true;
    if !flags.contains(ObjectFlags::NO_CLIP_THING) && can_meet(game, id) {
        for cell in cells.by_column() {
            if meet_objects(game, id, cell) {
                let probe = &mut game.world_mut().probe;
                probe.hit_object = probe.floor_object;
            } else {
                clear = false;
            }
            if !game.world().contains(id) {
                return false;
            }
        }
    }
    let mut seen = Lines::new();
    for cell in cells.by_column() {
        clear &= meet_lines(game, id, cell, &mut seen);
    }
    clear && game.world().contains(id)
}

/// Checks an object where it is, for the side effects.
pub fn check_in_place<G: Host>(game: &mut G, id: ObjectId) -> bool {
    let point = game.world()[id].xy();
    check_position(game, id, point)
}

/// Checks an object where it is, and stores the floor and ceiling found.
pub fn refresh_opening<G: Host>(game: &mut G, id: ObjectId) {
    check_in_place(game, id);
    game.world_mut().store_opening(id);
}

/// Whether a meeting could come to anything. Bubbles, springs and most scenery pass through all
/// that they move into, and a crowd of them would otherwise cost its square.
fn can_meet<G: Host>(game: &G, id: ObjectId) -> bool {
    let object = &game.world()[id];
    let matters = ObjectFlags::ACTS_ON_MEETING | ObjectFlags::SOLID | ObjectFlags::ENEMY;
    object.flags.intersects(matters) || object.player.is_some() || game.hooks().is_some()
}

fn meet_objects<G: Host>(game: &mut G, id: ObjectId, cell: Cell) -> bool {
    let reached =
        |world: &World, other| other != id && world.probe.reaches(&world[id], &world[other]);
    let world = game.world_mut();
    if world.is_barred(id, cell) {
        return true;
    }
    world.count_search(cell);
    let Some(first) = world.objects_in(cell).position(|other| reached(world, other)) else {
        return true;
    };
    // A meeting may relink anything, so from the first one on this works on a copy of the list.
    let rest: SmallVec<[ObjectId; 16]> = world.objects_in(cell).skip(first).collect();
    for other in rest {
        let world = game.world();
        if !world.contains(id) || !world.contains(other) {
            break;
        }
        if reached(world, other) && !meet_object(game, id, other) {
            return false;
        }
    }
    true
}

fn meet_object<G: Host>(game: &mut G, id: ObjectId, other: ObjectId) -> bool {
    let both_remain = |game: &G| game.world().contains(id) && game.world().contains(other);
    if game.world()[id].is_spectator || game.world()[other].is_spectator {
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
    let meeting = game.meet(id, other);
    if meeting == Meeting::Solid && both_remain(game) {
        game.world_mut().probe_solid(id, other);
    }
    meeting != Meeting::Refuse
}

type Lines = SmallVec<[LineId; 8]>;

fn meet_lines<G: Host>(game: &mut G, id: ObjectId, cell: Cell, seen: &mut Lines) -> bool {
    let world = game.world();
    let level = &world.level;
    let mut crossed = Lines::new();
    world.lines_in(cell).for_each(|line| {
        if level.box_crosses(world.probe.bounds, line) {
            crossed.push(line);
        }
    });
    for line in crossed {
        if !seen.contains(&line) {
            seen.push(line);
            if !game.world().contains(id) || !meet_line(game, id, line) {
                return false;
            }
        }
    }
    true
}

fn meet_line<G: Host>(game: &mut G, id: ObjectId, line: LineId) -> bool {
    let level = &game.world().level;
    let polyobject = level.lines[line].polyobject.map(|id| &level.polyobjects[id]);
    if polyobject.is_some_and(|polyobject| !polyobject.flags.intersects(PolyobjectFlags::SOLID)) {
        return true;
    }
    game.world_mut().probe.last_line = Some(line);
    if let Some(blocks) = game.hook(|hooks, game| hooks.line_collide(game, id, line)) {
        return !blocks;
    }

    let (level, object) = (&game.world().level, &game.world()[id]);
    let Some(opening) = Opening::through(game, line, object) else {
        return level.face_towards(line, object.xy()) == Face::Back;
    };
    if bars(&level.lines[line], object) {
        return false;
    }
    game.world_mut().probe.opening.intersect(&opening);
    true
}

/// Whether a line's flags keep an object out.
pub(super) fn bars(line: &Line, object: &Object) -> bool {
    !object.flags.contains(ObjectFlags::MISSILE)
        && (line.flags.contains(LineFlags::IMPASSABLE)
            || line.flags.contains(LineFlags::BLOCK_ENEMIES)
                && object.flags.intersects(ObjectFlags::HOSTILE))
}

impl World {
    /// Gives an object the floor and ceiling of the latest probe.
    pub(crate) fn store_opening(&mut self, id: ObjectId) {
        let Opening { floor, ceiling, .. } = self.probe.opening;
        let object = &mut self[id];
        (object.floor, object.floor_fof) = (floor.height, floor.fof);
        (object.ceiling, object.ceiling_fof) = (ceiling.height, ceiling.fof);
    }

    /// Starts a probe from the sector under `point` and its FOFs.
    fn probe_planes(&mut self, id: ObjectId, point: FixedVec2, type_height: Fixed) {
        let (level, object) = (&self.level, self.objects.at_mut(id));
        let sector = if point == object.xy() { object.sector() } else { level.sector_at(point) };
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
                if !fof.flags.contains(FofFlags::REVERSE_PLATFORM)
                    && opening.raise_floor(top(slab.top))
                {
                    opening.drop_off = slab.top;
                }
            } else if !fof.flags.contains(FofFlags::PLATFORM)
                && opening.lower_ceiling(bottom(slab.bottom))
            {
                opening.ceiling_drop_off = slab.bottom;
            }
        }
        let bounds = Bounds::square(point, object.radius);
        self.probe = Probe { point, bounds, opening, ..Probe::default() };
    }

    fn probe_polyobjects(&mut self, id: ObjectId) {
        if self.level.polyobjects.is_empty() {
            return;
        }
        let Probe { bounds, mut opening, .. } = self.probe;
        for cell in self.cells_under(bounds).by_row() {
            for polyobject in self.polyobjects_in(cell).map(|id| &self.level.polyobjects[id]) {
                if !polyobject.flags.intersects(PolyobjectFlags::SOLID)
                    || !self.level.box_in_polyobject(bounds, polyobject)
                {
                    continue;
                }
                let slab = self.level.polyobject_slab(polyobject);
                if slab.is_under(&self[id]) {
                    if opening.raise_floor(Limit::level(slab.top)) {
                        opening.drop_off = slab.top;
                    }
                } else if opening.lower_ceiling(Limit::level(slab.bottom)) {
                    opening.ceiling_drop_off = slab.bottom;
                }
            }
        }
        self.probe.opening = opening;
    }

    /// Makes a solid object a floor or a ceiling. For a player who runs into its side in mid-air
    /// it is both, so that nothing fits.
    fn probe_solid(&mut self, id: ObjectId, other_id: ObjectId) {
        let (mover, other) = (self.objects.at(id), self.objects.at(other_id));
        let opening = &mut self.probe.opening;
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
            self.probe.floor_object = Some(other_id);
        }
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
