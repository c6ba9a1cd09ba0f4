//! The room between a floor and a ceiling, and how slabs narrow it.

use super::{Footprint, Object, Slab};
use crate::graphics::Assets;
use crate::level::{Fof, Plane, SectorId};
use crate::level::{FofFlags, FofId, Level, Line, LineFlags, LineId, PolyobjectFlags, SlopeId};
use crate::math::{Fixed, FixedVec2};

/// A floor or a ceiling that an object could meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Limit {
    /// Its height under the object's box.
    pub height: Fixed,
    /// The surface's slope, if it has one.
    pub slope: Option<SlopeId>,
    /// The FOF that it belongs to.
    pub fof: Option<FofId>,
}

impl Limit {
    /// A level plane that belongs to no FOF.
    pub fn level(height: Fixed) -> Self {
        Self { height, slope: None, fof: None }
    }

    /// A plane, where it has this height.
    pub fn on(plane: &Plane, height: Fixed, fof: Option<FofId>) -> Self {
        Self { height, slope: plane.slope, fof }
    }
}

/// The room that an object has at a place, or through a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Opening {
    /// The highest floor.
    pub floor: Limit,
    /// The lowest ceiling.
    pub ceiling: Limit,
    /// The lowest floor that the box hangs over.
    pub drop_off: Fixed,
    /// The highest ceiling that it is under, which is the drop for a flipped object.
    pub ceiling_drop_off: Fixed,
}

impl Opening {
    const UNLIMITED: Self = Self {
        floor: Limit { height: Fixed::MIN, slope: None, fof: None },
        ceiling: Limit { height: Fixed::MAX, slope: None, fof: None },
        drop_off: Fixed::MAX,
        ceiling_drop_off: Fixed::MIN,
    };

    /// The space between a sector's own planes, under an object's box.
    #[inline]
    pub fn of_sector(level: &Level, footprint: &Footprint, id: SectorId) -> Self {
        let (sector, floor, ceiling) =
            (&level.sectors[id], footprint.floor(id), footprint.ceiling(id));
        Self {
            floor: Limit::on(&sector.floor, floor, None),
            ceiling: Limit::on(&sector.ceiling, ceiling, None),
            drop_off: floor,
            ceiling_drop_off: ceiling,
        }
    }

    /// From the floor to the ceiling.
    pub fn height(&self) -> Fixed {
        self.ceiling.height - self.floor.height
    }

    /// Takes the new floor if it is strictly higher, and says whether it was.
    pub fn raise_floor(&mut self, floor: Limit) -> bool {
        let higher = floor.height > self.floor.height;
        if higher {
            self.floor = floor;
        }
        higher
    }

    /// Takes the new ceiling if it is strictly lower, and says whether it was.
    pub fn lower_ceiling(&mut self, ceiling: Limit) -> bool {
        let lower = ceiling.height < self.ceiling.height;
        if lower {
            self.ceiling = ceiling;
        }
        lower
    }

    /// Keeps only the room that both openings have. Ties keep this one's planes.
    pub fn intersect(&mut self, other: &Self) {
        self.raise_floor(other.floor);
        self.lower_ceiling(other.ceiling);
        self.drop_off = self.drop_off.min(other.drop_off);
        self.ceiling_drop_off = self.ceiling_drop_off.max(other.ceiling_drop_off);
    }

    fn add_floor(&mut self, floor: Limit) {
        if !self.raise_floor(floor) {
            self.drop_off = self.drop_off.max(floor.height);
        }
    }

    fn add_ceiling(&mut self, ceiling: Limit) {
        if !self.lower_ceiling(ceiling) {
            self.ceiling_drop_off = self.ceiling_drop_off.min(ceiling.height);
        }
    }

    /// The room through a line for an object that is at `point`, if the line has two sides.
    #[doc(alias = "P_LineOpening")]
    pub fn through(
        level: &Level,
        assets: &Assets,
        id: LineId,
        object: &Object,
        point: FixedVec2,
        is_solid: impl Fn(&Fof) -> bool,
    ) -> Option<Self> {
        let line = &level.lines[id];
        let (front, back) = (line.front_sector, line.back_sector?);
        if let Some(polyobject) = line.polyobject.map(|id| &level.polyobjects[id]) {
            let mut opening = Self::UNLIMITED;
            if polyobject.flags.contains(PolyobjectFlags::TEST_HEIGHT) {
                let slab = level.polyobject_slab(polyobject);
                opening.add_slab(slab, slab.is_under(object));
            }
            return Some(opening);
        }

        let footprint = Footprint::at(level, point, object.radius).along(id);
        let mut opening = Self::of_sector(level, &footprint, back);
        opening.intersect(&Self::of_sector(level, &footprint, front));
        if let Some(slab) = opening.solid_middle(level, assets, line) {
            let middle = slab.bottom + (slab.top - slab.bottom) / 2;
            let slope = line.middle_slope.filter(|_| !line.flags.contains(LineFlags::NO_SKEW));
            if (object.position.z - middle).abs() <= (object.top() - middle).abs() {
                opening.raise_floor(Limit { height: slab.top, slope, fof: None });
            } else {
                opening.lower_ceiling(Limit { height: slab.bottom, slope, fof: None });
            }
        }
        for (id, fof) in level.fofs_in(front).chain(level.fofs_in(back)) {
            if !fof.exists() || !is_solid(fof) {
                continue;
            }
            let slab = footprint.fof(fof);
            let one_way = fof.flags & (FofFlags::PLATFORM | FofFlags::REVERSE_PLATFORM);
            if slab.is_under(object) {
                if one_way != FofFlags::REVERSE_PLATFORM {
                    opening.add_floor(Limit::on(level.fof_top(fof), slab.top, Some(id)));
                }
            } else if one_way != FofFlags::PLATFORM {
                opening.add_ceiling(Limit::on(level.fof_bottom(fof), slab.bottom, Some(id)));
            }
        }
        Some(opening)
    }

    fn add_slab(&mut self, slab: Slab, is_floor: bool) {
        if is_floor {
            self.add_floor(Limit::level(slab.top));
        } else {
            self.add_ceiling(Limit::level(slab.bottom));
        }
    }

    /// The heights that a line's middle texture fills, if it is solid.
    fn solid_middle(&self, level: &Level, assets: &Assets, line: &Line) -> Option<Slab> {
        if !line.flags.contains(LineFlags::SOLID_MIDDLE) {
            return None;
        }
        let side = &level.sides[line.front];
        let scale = side.middle.scale.y.abs();
        let copies = 1 + i32::from(side.repeats);
        let height =
            Fixed::from_int(assets.texture(side.middle.texture?).height().into()) / scale * copies;
        let shift = (side.offset.y + side.middle.offset.y) / scale;

        let mut room = Slab { bottom: self.floor.height, top: self.ceiling.height };
        if line.flags.contains(LineFlags::NO_SKEW) {
            let [front, back] = [line.front_sector, line.back_sector?].map(|id| &level.sectors[id]);
            room.bottom = front.floor.height.max(back.floor.height);
            room.top = front.ceiling.height.min(back.ceiling.height);
        }
        Some(if line.flags.contains(LineFlags::WRAP_MIDDLE) && side.repeats == 0 {
            Slab { bottom: room.bottom + shift, top: room.top + shift }
        } else if line.flags.contains(LineFlags::PEG_MIDDLE) {
            Slab { bottom: room.bottom + shift, top: room.bottom + shift + height }
        } else {
            Slab { bottom: room.top + shift - height, top: room.top + shift }
        })
    }
}
