//! Moving planes and polyobjects between tics.
//!
//! The game notes where they were when each tic began, and a stage blends from there in its own
//! copy of the level. Both touch only the entries that have changed.

use engine_core::level::{Level, Polyobject, Sector, Slope, Vertex};
use engine_core::math::{Angle, Bounds, Fixed, FixedVec2};
use engine_core::table::{Id, Revision, Table};

/// A move longer than this in one tic is a jump, and is not smoothed.
const LONGEST_GLIDE: Fixed = Fixed::from_int(256);

fn glide(from: Fixed, to: Fixed, fraction: f64) -> Fixed {
    if (to - from).abs() > LONGEST_GLIDE {
        to
    } else {
        from + (to - from) * Fixed::from_f64(fraction)
    }
}

fn glide_point(from: FixedVec2, to: FixedVec2, fraction: f64) -> FixedVec2 {
    FixedVec2::new(glide(from.x, to.x, fraction), glide(from.y, to.y, fraction))
}

/// Turns the short way round.
pub(crate) fn angle_between(from: Angle, to: Angle, fraction: f64) -> Angle {
    from + Angle::from_raw((f64::from((to - from).signed()) * fraction) as i32 as u32)
}

/// A part of a level that moves smoothly.
trait Glides: Clone {
    /// As much of it as moves.
    type Pose: PartialEq;

    fn pose(&self) -> Self::Pose;

    fn copy(&mut self, now: &Self) {
        self.clone_from(now);
    }

    /// Puts this copy of `now` a `fraction` of the way there from an earlier pose.
    fn wind_back(&mut self, earlier: &Self::Pose, now: &Self, fraction: f64);
}

impl Glides for Sector {
    type Pose = [Fixed; 2];

    fn pose(&self) -> Self::Pose {
        [self.floor.height, self.ceiling.height]
    }

    fn copy(&mut self, now: &Self) {
        self.catch_up_with(now);
    }

    fn wind_back(&mut self, &[floor, ceiling]: &Self::Pose, now: &Self, fraction: f64) {
        self.floor.height = glide(floor, now.floor.height, fraction);
        self.ceiling.height = glide(ceiling, now.ceiling.height, fraction);
    }
}

impl Glides for Vertex {
    type Pose = FixedVec2;

    fn pose(&self) -> Self::Pose {
        self.position
    }

    fn wind_back(&mut self, &earlier: &Self::Pose, now: &Self, fraction: f64) {
        self.position = glide_point(earlier, now.position, fraction);
    }
}

impl Glides for Slope {
    type Pose = Self;

    fn pose(&self) -> Self {
        self.clone()
    }

    fn wind_back(&mut self, earlier: &Self, now: &Self, fraction: f64) {
        self.equation = earlier.equation.lerp(now.equation, fraction);
        if earlier.direction == self.direction {
            self.origin.z = glide(earlier.origin.z, now.origin.z, fraction);
            self.gradient = glide(earlier.gradient, now.gradient, fraction);
        }
    }
}

impl Glides for Polyobject {
    type Pose = (FixedVec2, Angle);

    fn pose(&self) -> Self::Pose {
        (self.centre, self.angle)
    }

    fn wind_back(&mut self, &(centre, angle): &Self::Pose, now: &Self, fraction: f64) {
        self.centre = glide_point(centre, now.centre, fraction);
        self.angle = angle_between(angle, now.angle, fraction);
    }
}

/// Each entry's pose at one revision of a table.
struct Trail<T: Glides> {
    revision: Revision,
    poses: Vec<T::Pose>,
}

impl<T: Glides> Default for Trail<T> {
    fn default() -> Self {
        Self { revision: Revision::default(), poses: Vec::new() }
    }
}

impl<T: Glides> Trail<T> {
    fn note<I: Id>(&mut self, table: &Table<I, T>) {
        if self.revision.same_table(table.revision()) && self.poses.len() == table.len() {
            for id in table.changed_since(self.revision) {
                self.poses[id.index()] = table[id].pose();
            }
        } else {
            self.poses = table.iter().map(T::pose).collect();
        }
        self.revision = table.revision();
    }

    /// Brings `copy` up to date, and then winds back what has moved since the trail was noted.
    fn blend<I: Id>(&self, table: &Table<I, T>, copy: &mut Table<I, T>, seen: &mut Seen, by: f64) {
        let blended_at = (table.revision(), self.revision, by);
        if seen.blended_at.replace(blended_at) == Some(blended_at) {
            return;
        }
        // What was wound back in an earlier tic may have stopped since.
        if let Some(start) = seen.wound_since.take_if(|start| *start != self.revision) {
            seen.copied = start;
        }
        catch_up_by(table, copy, seen, T::copy);
        if self.revision.same_table(table.revision()) {
            for id in table.changed_since(self.revision) {
                // Most changes move nothing, and need not be noticed again in every frame.
                let has_moved = |earlier: &&T::Pose| **earlier != table[id].pose();
                if let Some(earlier) = self.poses.get(id.index()).filter(has_moved) {
                    copy[id].wind_back(earlier, &table[id], by);
                }
            }
            seen.wound_since = Some(self.revision);
        }
    }
}

/// How far the copy of a table has followed it.
#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    copied: Revision,
    /// The entries that have changed since this revision have been wound back.
    wound_since: Option<Revision>,
    /// The table's revision, its trail's and the fraction, at the last blend.
    blended_at: Option<(Revision, Revision, f64)>,
}

impl Seen {
    fn all_of<I: Id, T>(table: &Table<I, T>) -> Self {
        Self { copied: table.revision(), ..Self::default() }
    }
}

fn catch_up<I: Id, T: Clone>(table: &Table<I, T>, copy: &mut Table<I, T>, seen: &mut Seen) {
    catch_up_by(table, copy, seen, T::clone_from);
}

fn catch_up_by<I: Id, T: Clone>(
    table: &Table<I, T>,
    copy: &mut Table<I, T>,
    seen: &mut Seen,
    update: impl Fn(&mut T, &T),
) {
    for id in table.changed_since(seen.copied) {
        if id.index() < copy.len() {
            update(&mut copy[id], &table[id]);
        } else {
            copy.push(table[id].clone());
        }
    }
    seen.copied = table.revision();
}

/// Where a level's moving parts were when the latest tic began.
#[derive(Default)]
pub(crate) struct Motion {
    sectors: Trail<Sector>,
    vertices: Trail<Vertex>,
    slopes: Trail<Slope>,
    polyobjects: Trail<Polyobject>,
}

impl Motion {
    pub(crate) fn note(&mut self, level: &Level) {
        self.sectors.note(&level.sectors);
        self.vertices.note(&level.vertices);
        self.slopes.note(&level.slopes);
        self.polyobjects.note(&level.polyobjects);
    }
}

/// A copy of a level that is kept up to date with it, apart from the blending.
#[derive(Debug, Default)]
pub(crate) struct InterpolatedLevel {
    pub(crate) level: Level,
    /// For each table that changes.
    seen: [Seen; 8],
}

impl InterpolatedLevel {
    pub(crate) fn follow(&mut self, level: &Level, motion: &Motion, fraction: f64) {
        let (copy, [sectors, vertices, slopes, polyobjects, lines, sides, fofs, colormaps]) =
            (&mut self.level, &mut self.seen);
        if !sectors.copied.same_table(level.sectors.revision()) {
            *copy = level.clone();
            // The small tables are simply copied once more.
            (*sectors, *lines) = (Seen::all_of(&level.sectors), Seen::all_of(&level.lines));
            *sides = Seen::all_of(&level.sides);
        }
        catch_up(&level.lines, &mut copy.lines, lines);
        catch_up(&level.sides, &mut copy.sides, sides);
        catch_up(&level.fofs, &mut copy.fofs, fofs);
        catch_up(&level.colormaps, &mut copy.colormaps, colormaps);
        (copy.sky, copy.skybox) = (level.sky, level.skybox);
        if copy.light_switches != level.light_switches {
            copy.light_switches = level.light_switches.clone();
        }

        let before = copy.polyobjects.revision();
        motion.sectors.blend(&level.sectors, &mut copy.sectors, sectors, fraction);
        motion.vertices.blend(&level.vertices, &mut copy.vertices, vertices, fraction);
        motion.slopes.blend(&level.slopes, &mut copy.slopes, slopes, fraction);
        motion.polyobjects.blend(&level.polyobjects, &mut copy.polyobjects, polyobjects, fraction);
        for id in copy.polyobjects.changed_since(before) {
            for &line in &copy.polyobjects[id].lines {
                let line = &mut copy.lines[line];
                let [start, end] = [line.start, line.end].map(|id| copy.vertices[id].position);
                (line.delta, line.bounds) = (end - start, Bounds::around([start, end]));
            }
        }
    }
}
