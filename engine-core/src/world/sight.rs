//! Lines of sight. Sides are found in whole units, and the faults of that are kept.

use smallvec::{SmallVec, smallvec};

use super::{ObjectId, Slab, World};
use crate::level::{
    Child, Fof, FofFlags, Level, Line, LineFlags, LineId, PolyobjectFlags, SectorId, SubsectorId,
};
use crate::math::{Bounds, Fixed, FixedVec2, FixedVec3};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Front,
    Back,
    On,
}

/// Where `point` is, of the line that runs from `origin` by `delta`.
fn side_of(origin: FixedVec2, delta: FixedVec2, point: FixedVec2) -> Side {
    let (is_on, is_behind) = if delta.x.is_zero() {
        let is_west = point.x < origin.x;
        (point.x == origin.x, if is_west { delta.y.is_positive() } else { delta.y.is_negative() })
    } else if delta.y.is_zero() {
        (point.y == origin.y, (point.y < origin.y) == delta.x.is_negative())
    } else {
        let offset = point - origin;
        let left = delta.y.to_int() * offset.x.to_int();
        let right = offset.y.to_int() * delta.x.to_int();
        (left == right, right > left)
    };
    match (is_on, is_behind) {
        (true, _) => Side::On,
        (_, true) => Side::Back,
        _ => Side::Front,
    }
}

/// The fan of rays from an eye to an upright target, and how much of it is still clear.
struct Sight<'a> {
    level: &'a Level,
    eye: FixedVec3,
    offset: FixedVec2,
    bounds: Bounds,
    /// The lowest clear ray's height at the target, relative to the eye.
    low: Fixed,
    high: Fixed,
    crossed: SmallVec<[LineId; 16]>,
}

impl Sight<'_> {
    /// How far along the sight line it crosses a line that it has not crossed yet, from 0 to 1.
    fn crossing(&mut self, id: LineId) -> Option<Fixed> {
        let (line, eye) = (&self.level.lines[id], self.eye.xy());
        let (near, far) = (line.bounds, self.bounds);
        if near.min.x > far.max.x
            || near.max.x < far.min.x
            || near.min.y > far.max.y
            || near.max.y < far.min.y
        {
            return None;
        }
        let [start, end] = self.level.line_ends(line);
        let delta = end - start;
        if side_of(eye, self.offset, start) == side_of(eye, self.offset, end)
            || side_of(start, delta, eye) == side_of(start, delta, eye + self.offset)
            || self.crossed.contains(&id)
        {
            return None;
        }
        self.crossed.push(id);
        let across = (delta.y >> 8) * self.offset.x - (delta.x >> 8) * self.offset.y;
        let ahead = ((start.x - eye.x) >> 8) * delta.y + ((eye.y - start.y) >> 8) * delta.x;
        Some(if across.is_zero() { Fixed::ZERO } else { ahead / across })
    }

    /// The height at the target of the ray that has this height part of the way there.
    fn at_target(&self, height: Fixed, share: Fixed) -> Fixed {
        (height - self.eye.z) / share
    }

    fn is_hidden_by(&self, slab: Slab, share: Fixed) -> bool {
        self.at_target(slab.bottom, share) <= self.low
            && self.at_target(slab.top, share) >= self.high
    }

    /// Narrows the fan to a line's opening, and says whether any of it is left.
    fn pass(&mut self, line: &Line, share: Fixed) -> bool {
        let Some(back) = line.back_sector.filter(|_| line.flags.contains(LineFlags::TWO_SIDED))
        else {
            return false;
        };
        let (level, point) = (self.level, self.eye.xy() + self.offset * share);
        let sectors = [line.front_sector, back];
        let floors = sectors.map(|sector| level.floor_at(sector, point));
        let ceilings = sectors.map(|sector| level.ceiling_at(sector, point));
        let mut fofs = sectors.iter().flat_map(|&sector| level.fofs_in(sector)).peekable();
        if floors[0] == floors[1] && ceilings[0] == ceilings[1] && fofs.peek().is_none() {
            return true;
        }
        let (floor, ceiling) = (floors[0].max(floors[1]), ceilings[0].min(ceilings[1]));
        if floors[0] != floors[1] {
            self.low = self.low.max(self.at_target(floor, share));
        }
        if ceilings[0] != ceilings[1] {
            self.high = self.high.min(self.at_target(ceiling, share));
        }
        floor < ceiling
            && self.low < self.high
            && !fofs.any(|(_, fof)| {
                is_opaque(fof, FofFlags::RENDER_SIDES)
                    && self.is_hidden_by(level.fof_slab_at(fof, point), share)
            })
    }

    fn pass_subsector(&mut self, world: &World, id: SubsectorId) -> bool {
        let level = self.level;
        for polyobject in world.polyobjects_centred_in(id) {
            if polyobject.flags.intersects(PolyobjectFlags::RENDER_ALL) {
                let inner = &level.sectors[polyobject.inner_sector];
                let slab = Slab { bottom: inner.floor.height, top: inner.ceiling.height };
                let mut lines = polyobject.lines.iter();
                if lines
                    .any(|&line| self.crossing(line).is_some_and(|at| self.is_hidden_by(slab, at)))
                {
                    return false;
                }
            }
        }
        let mut lines = level.subsectors[id].seg_ids().filter_map(|seg| level.segs[seg].line);
        lines.all(|line| {
            self.crossing(line).is_none_or(|share| self.pass(&level.lines[line], share))
        })
    }

    /// Walks the BSP tree from the eye.
    fn reaches(mut self, world: &World) -> bool {
        let ends = [self.eye.xy(), self.eye.xy() + self.offset];
        let mut pending: SmallVec<[Child; 32]> = smallvec![self.level.root()];
        while let Some(mut child) = pending.pop() {
            while let Child::Node(node) = child {
                let node = &self.level.nodes[node];
                let [start, end] = ends.map(|end| side_of(node.origin, node.delta, end));
                let near = usize::from(start == Side::Back);
                if end as usize != near {
                    pending.push(node.children[1 - near]);
                }
                child = node.children[near];
            }
            if matches!(child, Child::Subsector(id) if !self.pass_subsector(world, id)) {
                return false;
            }
        }
        true
    }
}

fn is_opaque(fof: &Fof, part: FofFlags) -> bool {
    fof.flags.contains(FofFlags::EXISTS | part)
        && !fof.flags.intersects(FofFlags::TRANSLUCENT | FofFlags::FOG)
}

impl World {
    /// Whether any part of `target` can be seen from three quarters of the way up `viewer`.
    #[doc(alias = "P_CheckSight")]
    pub fn can_see(&self, viewer: ObjectId, target: ObjectId) -> bool {
        let viewer = &self[viewer];
        let body = Slab { bottom: viewer.position.z, top: viewer.top() };
        self.look(viewer.subsector(), viewer.xy(), body, target)
    }

    /// [`World::can_see`], for a viewer that is no object.
    pub fn can_see_from(&self, point: FixedVec2, body: Slab, target: ObjectId) -> bool {
        self.look(self.level.subsector_at(point), point, body, target)
    }

    fn look(&self, subsector: SubsectorId, point: FixedVec2, body: Slab, target: ObjectId) -> bool {
        let (level, target) = (&self.level, &self[target]);
        let sector = level.subsectors[subsector].sector;
        if level.reject.hides(sector, target.sector()) {
            return false;
        }
        if subsector == target.subsector()
            && self.polyobjects_centred_in(subsector).next().is_none()
        {
            return true;
        }
        let eye = point.extend(body.top - ((body.top - body.bottom) >> 2));
        let sight = Sight {
            level,
            eye,
            offset: target.xy() - point,
            bounds: Bounds::around([point, target.xy()]),
            low: target.position.z - eye.z,
            high: target.top() - eye.z,
            crossed: SmallVec::new(),
        };
        !(sector == target.sector() && sight.is_screened(sector)) && sight.reaches(self)
    }
}

impl Sight<'_> {
    /// Whether the plane of a FOF lies between an eye and a target in one sector.
    fn is_screened(&self, sector: SectorId) -> bool {
        let (eye, level) = (self.eye.z, self.level);
        let (feet, head) = (eye + self.low, eye + self.high);
        let fofs = level.fofs_in(sector).map(|(_, fof)| fof);
        fofs.filter(|fof| is_opaque(fof, FofFlags::RENDER_PLANES)).any(|fof| {
            let near = level.fof_slab_at(fof, self.eye.xy());
            let far = level.fof_slab_at(fof, self.eye.xy() + self.offset);
            let (is_above, is_below) = (eye >= near.top, eye < near.bottom);
            let looks_through = is_below && feet >= far.top || is_above && head < far.bottom;
            let looks_in = is_above && head < far.top || is_below && feet >= far.bottom;
            let looks_out = !is_above && feet >= far.top || !is_below && head < far.bottom;
            let shows = |is_inside| {
                !fof.flags.intersects(FofFlags::SOLID)
                    && (fof.flags.contains(FofFlags::BOTH_PLANES)
                        || fof.flags.contains(FofFlags::INVERT_PLANES) == is_inside)
            };
            looks_through || looks_in && shows(false) || looks_out && shows(true)
        })
    }
}
