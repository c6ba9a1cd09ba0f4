//! Boxes against lines, and the heights of planes under boxes.

use std::cmp::Ordering;

use super::Object;
use crate::level::{
    Damage, Face, Fof, FofFlags, Level, LineId, Plane, PlaneKind, Polyobject, PolyobjectFlags,
    SectorId, Slope,
};
use crate::math::{Bounds, Fixed, FixedVec2};

/// The heights that a FOF or a polyobject fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slab {
    /// The height of the underside.
    pub bottom: Fixed,
    /// The height of the top.
    pub top: Fixed,
}

impl Slab {
    /// Whether the object's feet are nearer the slab's middle than its head is, so that the
    /// slab is a floor for it and not a ceiling.
    pub fn is_under(self, object: &Object) -> bool {
        self.is_below(Self { bottom: object.position.z, top: object.top() })
    }

    /// The same for any body.
    pub fn is_below(self, body: Self) -> bool {
        self.compare_ends(body).is_lt()
    }

    /// How far the feet are from the middle, against how far the head is.
    fn compare_ends(self, body: Self) -> Ordering {
        let middle = self.bottom + (self.top - self.bottom) / 2;
        (body.bottom - middle).abs().cmp(&(body.top - middle).abs())
    }

    /// Whether the object is inside by more than an edge.
    pub fn overlaps(self, object: &Object) -> bool {
        object.position.z < self.top && object.top() > self.bottom
    }

    /// Whether the object is inside or against it.
    pub fn touches(self, object: &Object) -> bool {
        object.position.z <= self.top && object.top() >= self.bottom
    }
}

/// How to measure a slope when the box's extreme corner is outside the slope's sector.
#[derive(Clone, Copy, Debug)]
enum Overhang {
    AtCentre,
    Along(LineId),
    AlongEveryLine,
}

/// A box under which planes are measured. Floors give their highest point, ceilings their lowest.
#[derive(Clone, Copy, Debug)]
pub struct Footprint<'a> {
    level: &'a Level,
    centre: FixedVec2,
    radius: Fixed,
    overhang: Overhang,
}

impl<'a> Footprint<'a> {
    /// For deciding whether an object fits at `centre`.
    pub fn at(level: &'a Level, centre: FixedVec2, radius: Fixed) -> Self {
        Self { level, centre, radius, overhang: Overhang::AtCentre }
    }

    /// For deciding whether water, friction or a sector's effect reaches an object.
    pub fn for_effects(level: &'a Level, object: &Object) -> Self {
        Self { overhang: Overhang::AlongEveryLine, ..Self::at(level, object.xy(), object.radius) }
    }

    /// For deciding whether the box can cross `line`.
    pub fn along(self, line: LineId) -> Self {
        Self { overhang: Overhang::Along(line), ..self }
    }

    /// A sector's floor.
    #[inline]
    pub fn floor(&self, sector: SectorId) -> Fixed {
        self.measure(&self.level.sectors[sector].floor, sector, PlaneKind::Floor)
    }

    /// A sector's ceiling.
    #[inline]
    pub fn ceiling(&self, sector: SectorId) -> Fixed {
        self.measure(&self.level.sectors[sector].ceiling, sector, PlaneKind::Ceiling)
    }

    /// A FOF's bottom and top.
    #[inline]
    pub fn fof(&self, fof: &Fof) -> Slab {
        Slab {
            bottom: self.measure(self.level.fof_bottom(fof), fof.target, PlaneKind::Ceiling),
            top: self.measure(self.level.fof_top(fof), fof.target, PlaneKind::Floor),
        }
    }

    #[inline]
    fn measure(&self, plane: &Plane, sector: SectorId, role: PlaneKind) -> Fixed {
        plane.slope.map_or(plane.height, |id| self.on_slope(&self.level.slopes[id], sector, role))
    }

    fn on_slope(&self, slope: &Slope, sector: SectorId, role: PlaneKind) -> Fixed {
        let highest = role == PlaneKind::Floor;
        let against = |part: Fixed| if part.is_negative() { self.radius } else { -self.radius };
        let back = FixedVec2::new(against(slope.direction.x), against(slope.direction.y));
        let corner =
            self.centre + if slope.gradient.is_positive() == highest { -back } else { back };
        if self.level.sector_contains(sector, corner) {
            return slope.height_at(corner);
        }

        let extreme = if highest { Fixed::max } else { Fixed::min };
        let along = |line| {
            let [start, end] = self.ends_pulled_in(line).map(|end| slope.height_at(end));
            extreme(start, end)
        };
        match self.overhang {
            Overhang::AtCentre => slope.height_at(self.centre),
            Overhang::Along(line) => along(line),
            Overhang::AlongEveryLine => {
                let bounds = Bounds::square(self.centre, self.radius);
                let lines = self.level.sectors[sector].lines.iter().copied();
                lines
                    .filter(|&line| self.level.box_crosses(bounds, line))
                    .map(along)
                    .fold(if highest { Fixed::MIN } else { Fixed::MAX }, extreme)
            }
        }
    }

    /// A line's ends, slid along it until they reach the box.
    fn ends_pulled_in(&self, line: LineId) -> [FixedVec2; 2] {
        let line = &self.level.lines[line];
        let pull = |main: &mut Fixed, cross: &mut Fixed, centre: Fixed, gradient: Fixed| {
            let excess = (*main - centre).abs() - self.radius;
            if excess.is_positive() {
                let sign = if *main < centre { 1 } else { -1 };
                *main += excess * sign;
                *cross += excess * gradient * sign;
            }
        };
        self.level.line_ends(line).map(|mut end| {
            pull(&mut end.x, &mut end.y, self.centre.x, line.delta.y / line.delta.x);
            pull(&mut end.y, &mut end.x, self.centre.y, line.delta.x / line.delta.y);
            end
        })
    }
}

impl Fof {
    /// Whether it has the flag that makes it solid to this object, be it there at present or not.
    pub fn is_solid_to(&self, object: &Object) -> bool {
        let player = object.player.is_some();
        self.flags.contains(if player { FofFlags::BLOCK_PLAYER } else { FofFlags::BLOCK_OTHERS })
    }
}

impl Level {
    /// The side of a line that a box is wholly on, or `None` if the endless line cuts it.
    pub(crate) fn box_face(&self, bounds: Bounds, id: LineId) -> Option<Face> {
        let line = &self.lines[id];
        let (start, delta) = (self.vertices[line.start].position, line.delta);
        let Bounds { min, max } = bounds;
        let [first, second] = if delta.x.is_zero() {
            [min.x, max.x].map(|x| Face::back_if((x < start.x) != delta.y.is_negative()))
        } else if delta.y.is_zero() {
            [min.y, max.y].map(|y| Face::back_if((y > start.y) != delta.x.is_negative()))
        } else if delta.x.is_positive() == delta.y.is_positive() {
            [FixedVec2::new(min.x, max.y), FixedVec2::new(max.x, min.y)]
                .map(|corner| self.face_towards(id, corner))
        } else {
            [max, min].map(|corner| self.face_towards(id, corner))
        };
        (first == second).then_some(first)
    }

    /// Whether a line runs through a box.
    #[inline]
    pub fn box_crosses(&self, bounds: Bounds, line: LineId) -> bool {
        bounds.overlaps(self.lines[line].bounds) && self.box_face(bounds, line).is_none()
    }

    /// Whether a box reaches inside a polyobject's outline, which is taken to be convex.
    pub fn box_in_polyobject(&self, bounds: Bounds, polyobject: &Polyobject) -> bool {
        !polyobject.lines.is_empty()
            && polyobject.lines.iter().all(|&line| self.box_face(bounds, line) != Some(Face::Front))
    }

    /// Whether `point` is inside a sector's outline. This does not ask the BSP tree.
    pub fn sector_contains(&self, sector: SectorId, point: FixedVec2) -> bool {
        let wide = |n: Fixed| i64::from(n.raw());
        let lines = self.sectors[sector].lines.iter().map(|&line| &self.lines[line]);
        let crossings = lines.filter(|line| {
            if point.y <= line.bounds.min.y
                || point.y > line.bounds.max.y
                || line.back_sector == Some(line.front_sector)
            {
                return false;
            }
            let [start, end] = self.line_ends(line);
            let (low, high) = if start.y < end.y { (start, end) } else { (end, start) };
            let run = (wide(high.x) - wide(low.x)).wrapping_mul(wide(point.y) - wide(low.y));
            wide(low.x) + run / (wide(high.y) - wide(low.y)).max(1) < wide(point.x)
        });
        crossings.count() % 2 == 1
    }

    /// A FOF's bottom and top at one point.
    pub fn fof_slab_at(&self, fof: &Fof, point: FixedVec2) -> Slab {
        Slab { bottom: self.floor_at(fof.control, point), top: self.ceiling_at(fof.control, point) }
    }

    /// The floor and ceiling around a body at a point, with slopes, solid FOFs and quicksand.
    #[doc(alias = "P_FloorzAtPos", alias = "P_CeilingzAtPos")]
    pub fn gap_at(&self, point: FixedVec2, body: Slab) -> Slab {
        let sector = self.sector_at(point);
        let mut gap =
            Slab { bottom: self.floor_at(sector, point), top: self.ceiling_at(sector, point) };
        let firm = self.fofs_in(sector).map(|(_, fof)| fof).filter(|fof| {
            fof.exists()
                && fof.flags.intersects(FofFlags::SOLID | FofFlags::QUICKSAND)
                && !fof.flags.contains(FofFlags::SWIMMABLE)
        });
        for fof in firm {
            let slab = self.fof_slab_at(fof, point);
            if fof.flags.contains(FofFlags::QUICKSAND) {
                if body.bottom < slab.top && slab.bottom < body.top {
                    gap = Slab { bottom: gap.bottom.max(body.bottom), top: gap.top.min(body.top) };
                }
                continue;
            }
            match slab.compare_ends(body) {
                Ordering::Less => gap.bottom = gap.bottom.max(slab.top),
                Ordering::Greater => gap.top = gap.top.min(slab.bottom),
                Ordering::Equal => {}
            }
        }
        gap
    }

    /// The heights between which a polyobject blocks.
    pub fn polyobject_slab(&self, polyobject: &Polyobject) -> Slab {
        if !polyobject.flags.contains(PolyobjectFlags::CLIP_PLANES) {
            return Slab { bottom: Fixed::MIN, top: Fixed::MAX };
        }
        let inner = &self.sectors[polyobject.inner_sector];
        Slab { bottom: inner.floor.height, top: inner.ceiling.height }
    }

    /// Whether a FOF stops an object. Players stand on lava.
    #[inline]
    pub fn fof_blocks(&self, fof: &Fof, object: &Object) -> bool {
        fof.exists() && (fof.is_solid_to(object) || object.player.is_some() && self.is_lava(fof))
    }

    /// Whether a FOF that can be swum in is lava.
    pub fn is_lava(&self, fof: &Fof) -> bool {
        fof.flags.contains(FofFlags::SWIMMABLE)
            && self.sectors[fof.control].damage == Some(Damage::Lava)
    }
}
