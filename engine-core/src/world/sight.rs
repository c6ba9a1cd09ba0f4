//! Lines of sight.

use smallvec::{SmallVec, smallvec};

use super::{ObjectId, World};
use crate::level::{Child, Fof, FofFlags, Level, Line, LineFlags};
use crate::math::{Fixed, FixedVec2, FixedVec3};

/// The fan of rays from an eye to an upright target, and how much of it is still clear.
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
}

fn is_opaque(fof: &Fof) -> bool {
    fof.flags.contains(FofFlags::EXISTS | FofFlags::RENDER_SIDES)
        && !fof.flags.intersects(FofFlags::TRANSLUCENT | FofFlags::FOG)
}

impl World {
    /// Whether any part of `target` can be seen from three quarters of the way up `viewer`.
    pub fn can_see(&self, viewer: ObjectId, target: ObjectId) -> bool {
        let (level, viewer, target) = (&self.level, &self[viewer], &self[target]);
        let eye = viewer.xy().extend(viewer.top() - (viewer.height >> 2));
        let shared_fofs = level.fofs_in(viewer.sector()).filter(|(_, fof)| {
            is_opaque(fof) && level.fofs_in(target.sector()).any(|(_, far)| far.line == fof.line)
        });
        for (_, fof) in shared_fofs {
            let [near, far] = [viewer, target].map(|end| level.fof_slab_at(fof, end.xy()));
            if eye.z >= near.top && target.top() < far.top
                || eye.z <= near.bottom && target.position.z > far.bottom
            {
                return false;
            }
        }

        let (low, high) = (target.position.z - eye.z, target.top() - eye.z);
        let mut sight = Sight { eye, offset: target.xy() - viewer.xy(), low, high };
        let mut pending: SmallVec<[Child; 32]> = smallvec![level.root()];
        while let Some(child) = pending.pop() {
            match child {
                Child::Node(node) => {
                    let node = &level.nodes[node];
                    let [near, far] = [viewer, target].map(|end| node.face_towards(end.xy()));
                    if far != near {
                        pending.push(node.children[far as usize]);
                    }
                    pending.push(node.children[near as usize]);
                }
                Child::Subsector(subsector) => {
                    let segs = level.subsectors[subsector].seg_ids();
                    let lines = segs.filter_map(|seg| Some(&level.lines[level.segs[seg].line?]));
                    let mut walls = lines.filter(|line| line.polyobject.is_none());
                    if !walls.all(|line| sight.pass(level, line)) {
                        return false;
                    }
                }
            }
        }
        true
    }
}
