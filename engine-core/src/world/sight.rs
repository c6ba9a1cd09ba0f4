//! Lines of sight.

use smallvec::{SmallVec, smallvec};

use super::object::Occluders;
use super::{Object, ObjectId, World};
use crate::level::{Child, Fof, FofFlags, Level, Line, LineFlags};
use crate::math::{Fixed, FixedVec2, FixedVec3};

/// The fan of rays from an eye to an upright target, and how much of it is still clear.
#[derive(Clone, Copy)]
struct Sight {
    eye: FixedVec3,
    offset: FixedVec2,
    /// The lowest clear ray's height at the target, relative to the eye.
    low: Fixed,
    high: Fixed,
}

impl Sight {
    /// How far along the sight line it crosses `line`, from 0 to 1.
    fn crossing(&self, level: &Level, line: &Line) -> Option<Fixed> {
        // Sixty-fourths of a unit are fine enough, and keep the products within 64 bits.
        let cross = |a: FixedVec2, b: FixedVec2| {
            let coarse = |n: Fixed| i64::from(n.raw() >> 10);
            coarse(a.x) * coarse(b.y) - coarse(a.y) * coarse(b.x)
        };
        let to_start = level.vertices[line.start].position - self.eye.xy();
        let across = cross(self.offset, line.delta);
        let [along_line, along_sight] =
            [self.offset, line.delta].map(|direction| cross(to_start, direction) * across.signum());
        let within = 0..=across.abs();
        (across != 0 && within.contains(&along_line) && within.contains(&along_sight))
            .then(|| Fixed::from_raw(((along_sight << 16) / across.abs()) as i32))
    }

    /// Narrows the fan to a line's opening, and says whether any of it is left.
    fn pass(&mut self, level: &Level, line: &Line) -> bool {
        let Some(share) = self.crossing(level, line) else { return true };
        let Some(back) = line.back_sector.filter(|_| line.flags.contains(LineFlags::TWO_SIDED))
        else {
            return false;
        };
        let (point, eye_z) = (self.eye.xy() + self.offset * share, self.eye.z);
        let at_target = |height: Fixed| (height - eye_z) / share;
        for sector in [line.front_sector, back] {
            self.low = self.low.max(at_target(level.floor_at(sector, point)));
            self.high = self.high.min(at_target(level.ceiling_at(sector, point)));
            let mut opaque = level.fofs_in(sector).filter(|(_, fof)| is_opaque(fof));
            if opaque.any(|(_, fof)| {
                let slab = level.fof_slab_at(fof, point);
                at_target(slab.bottom) <= self.low && at_target(slab.top) >= self.high
            }) {
                return false;
            }
        }
        self.low < self.high
    }

    /// Walks the BSP tree from the eye, and gives the lines that shut the fan if any do.
    fn occluders(mut self, level: &Level) -> Option<Occluders> {
        let ends = [self.eye.xy(), self.eye.xy() + self.offset];
        let (mut raised, mut lowered) = (None, None);
        let mut pending: SmallVec<[Child; 32]> = smallvec![level.root()];
        while let Some(child) = pending.pop() {
            match child {
                Child::Node(node) => {
                    let node = &level.nodes[node];
                    let (near, far) = (node.face_towards(ends[0]), node.face_towards(ends[1]));
                    if far != near {
                        pending.push(node.children[far as usize]);
                    }
                    pending.push(node.children[near as usize]);
                }
                Child::Subsector(subsector) => {
                    let segs = level.subsectors[subsector].seg_ids();
                    for id in segs.filter_map(|seg| level.segs[seg].line) {
                        let (line, before) = (&level.lines[id], self);
                        if line.polyobject.is_none() && !self.pass(level, line) {
                            return Some([raised, lowered, Some(id)]);
                        }
                        raised = if self.low > before.low { Some(id) } else { raised };
                        lowered = if self.high < before.high { Some(id) } else { lowered };
                    }
                }
            }
        }
        None
    }
}

fn is_opaque(fof: &Fof) -> bool {
    fof.flags.contains(FofFlags::EXISTS | FofFlags::RENDER_SIDES)
        && !fof.flags.intersects(FofFlags::TRANSLUCENT | FofFlags::FOG)
}

impl World {
    /// [`World::can_see`], for a viewer that is no object.
    pub fn can_see_from(&self, point: FixedVec2, body: super::Slab, target: ObjectId) -> bool {
        let target = &self[target];
        let eye = point.extend(body.top - ((body.top - body.bottom) >> 2));
        let (low, high) = (target.position.z - eye.z, target.top() - eye.z);
        Sight { eye, offset: target.xy() - point, low, high }.occluders(&self.level).is_none()
    }

    /// [`World::can_see`], with no trace left in the world's cache.
    pub fn could_see(&self, viewer: ObjectId, target: ObjectId) -> bool {
        let cache = &self[viewer].occluders.0;
        let (before, sees) = (cache.get(), self.can_see(viewer, target));
        cache.set(before);
        sees
    }

    /// Whether any part of `target` can be seen from three quarters of the way up `viewer`.
    pub fn can_see(&self, viewer: ObjectId, target: ObjectId) -> bool {
        let (level, viewer, target) = (&self.level, &self[viewer], &self[target]);
        let eye = viewer.xy().extend(viewer.top() - (viewer.height >> 2));
        let (low, high) = (target.position.z - eye.z, target.top() - eye.z);
        let sight = Sight { eye, offset: target.xy() - viewer.xy(), low, high };

        // Most lookers are far off, behind the same lines as last time.
        let (mut retry, mut suspects) = (sight, viewer.occluders.0.get().into_iter().flatten());
        if suspects.any(|line| !retry.pass(level, &level.lines[line]))
            || is_screened(level, eye, viewer, target)
        {
            return false;
        }
        let occluders = sight.occluders(level);
        viewer.occluders.0.set(occluders.unwrap_or_default());
        occluders.is_none()
    }
}

/// Whether a FOF that both objects' sectors share lies between them.
fn is_screened(level: &Level, eye: FixedVec3, viewer: &Object, target: &Object) -> bool {
    level.fofs_in(viewer.sector()).any(|(_, fof)| {
        let is_shared = || level.fofs_in(target.sector()).any(|(_, far)| far.line == fof.line);
        is_opaque(fof) && is_shared() && {
            let [near, far] = [viewer, target].map(|end| level.fof_slab_at(fof, end.xy()));
            eye.z >= near.top && target.top() < far.top
                || eye.z <= near.bottom && target.position.z > far.bottom
        }
    })
}
