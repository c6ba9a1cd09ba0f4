//! The floors and ceilings that a camera knows. They are not quite those of an object.

use engine_core::level::{FofFlags, Level, LineId, PolyobjectFlags, SectorFlags, SectorId};
use engine_core::math::{Bounds, Fixed, FixedVec2};
use engine_core::world::{Footprint, Slab, World};

use crate::state::Camera;

/// A camera's box, somewhere that it might be.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub world: &'a World,
    pub centre: FixedVec2,
    pub radius: Fixed,
    /// The heights that it fills.
    pub body: Slab,
}

impl<'a> Probe<'a> {
    pub fn new(world: &'a World, camera: &Camera, centre: FixedVec2, z: Fixed) -> Self {
        let body = Slab { bottom: z, top: z + camera.height };
        Self { world, centre, radius: camera.radius, body }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::square(self.centre, self.radius)
    }

    fn footprint(&self) -> Footprint<'a> {
        Footprint::at(&self.world.level, self.centre, self.radius)
    }

    /// The room in a sector, between its planes and blocks.
    pub fn room_in(&self, sector: SectorId) -> Slab {
        let level = &self.world.level;
        let planes = match stand_in(level, sector).map(|id| &level.sectors[id]) {
            Some(other) => Slab { bottom: other.floor.height, top: other.ceiling.height },
            None => planes(self.footprint(), sector),
        };
        self.blocks_in(sector).fold(planes, |room, block| self.narrow(room, block))
    }

    /// The blocks in a sector that stop a camera.
    pub fn blocks_in(&self, sector: SectorId) -> impl Iterator<Item = Slab> + use<'a> {
        blocks(&self.world.level, self.footprint(), sector)
    }

    /// `room`, less what the polyobjects near `bounds` fill at `point`.
    pub fn less_polyobjects(&self, room: Slab, bounds: Bounds, point: FixedVec2) -> Slab {
        let level = &self.world.level;
        let near =
            self.world.cells_under(bounds).by_row().flat_map(|it| self.world.polyobjects_in(it));
        near.map(|id| &level.polyobjects[id])
            .filter(|polyobject| {
                polyobject.flags.intersects(PolyobjectFlags::SOLID)
                    && !lets_through(level, polyobject.inner_sector)
                    && level.box_in_polyobject(Bounds::square(point, Fixed::ZERO), polyobject)
            })
            .fold(room, |room, polyobject| self.narrow(room, level.polyobject_slab(polyobject)))
    }

    /// The room through a line with two sides, for a camera that has come from `origin`.
    #[doc(alias = "P_CameraLineOpening")]
    pub fn room_through(&self, id: LineId, origin: FixedVec2) -> Option<Slab> {
        let (level, footprint) = (&self.world.level, self.footprint().along(id));
        let sides = [level.lines[id].front_sector, level.lines[id].back_sector?];
        let [front, back] = sides.map(|sector| match stand_in(level, sector) {
            Some(it) => {
                Slab { bottom: level.floor_at(it, origin), top: level.ceiling_at(it, origin) }
            }
            None => planes(footprint, sector),
        });
        let blocks = sides.into_iter().flat_map(|sector| blocks(level, footprint, sector));
        Some(blocks.fold(overlap(front, back), |room, block| self.narrow(room, block)))
    }

    fn narrow(&self, room: Slab, block: Slab) -> Slab {
        match block.is_below(self.body) {
            true => Slab { bottom: room.bottom.max(block.top), ..room },
            false => Slab { top: room.top.min(block.bottom), ..room },
        }
    }
}

pub(super) fn overlap(one: Slab, other: Slab) -> Slab {
    Slab { bottom: one.bottom.max(other.bottom), top: one.top.min(other.top) }
}

pub(super) fn lets_through(level: &Level, sector: SectorId) -> bool {
    level.sectors[sector].flags.contains(SectorFlags::NO_CLIP_CAMERA)
}

/// The sector whose planes a camera meets in place of this one's.
fn stand_in(level: &Level, sector: SectorId) -> Option<SectorId> {
    level.sectors[sector].camera_planes.or(level.sectors[sector].fake_planes)
}

fn planes(footprint: Footprint, sector: SectorId) -> Slab {
    Slab { bottom: footprint.floor(sector), top: footprint.ceiling(sector) }
}

fn blocks<'a>(
    level: &'a Level,
    footprint: Footprint<'a>,
    sector: SectorId,
) -> impl Iterator<Item = Slab> + use<'a> {
    let stopping = level.fofs_in(sector).filter(|(_, fof)| {
        fof.flags.contains(FofFlags::EXISTS | FofFlags::BLOCK_OTHERS)
            && fof.flags.intersects(FofFlags::RENDER_SIDES | FofFlags::RENDER_PLANES)
            && !lets_through(level, fof.control)
    });
    stopping.map(move |(_, fof)| footprint.fof(fof))
}
