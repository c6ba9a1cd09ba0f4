//! Polyobjects: groups of lines that slide and turn.

use bitflags::bitflags;

use super::{Level, LineId, PolyobjectId, SectorId, Tag, VertexId};
use crate::math::{Angle, Fixed, FixedVec2};

bitflags! {
    /// How a polyobject blocks and draws, with SRB2's values.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct PolyobjectFlags: u32 {
        /// Objects collide with the sides.
        const CLIP_LINES = 1;
        /// Its top and bottom block.
        const CLIP_PLANES = 1 << 1;
        /// It blocks only between its bottom and its top.
        const TEST_HEIGHT = 1 << 2;
        /// The sides are drawn.
        const RENDER_SIDES = 1 << 3;
        /// The top is drawn.
        const RENDER_TOP = 1 << 4;
        /// The bottom is drawn.
        const RENDER_BOTTOM = 1 << 5;
        /// A pushable in the way stops it.
        const STOPPED_BY_PUSHABLES = 1 << 9;
        /// Standing on it runs its trigger tag.
        const RUNS_EXECUTOR = 1 << 10;
        /// Its sides are not drawn from inside.
        const ONE_SIDED = 1 << 11;
        /// Its sector's effects are off.
        const NO_EFFECTS = 1 << 12;
        /// The top and bottom have see-through holes.
        const SPLAT = 1 << 13;

        /// Sides and planes block.
        const SOLID = Self::CLIP_LINES.bits() | Self::CLIP_PLANES.bits();
        /// Top and bottom are drawn.
        const RENDER_PLANES = Self::RENDER_TOP.bits() | Self::RENDER_BOTTOM.bits();
        /// Sides and planes are drawn.
        const RENDER_ALL = Self::RENDER_SIDES.bits() | Self::RENDER_PLANES.bits();
    }
}

/// A block whose outline moves. Moving it rewrites its vertices and lines in the level.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct Polyobject {
    /// The number by which specials name it.
    pub number: i32,
    /// The polyobject that it moves with.
    pub parent: Option<PolyobjectId>,
    /// Its outline, in order, fronts outwards. Empty if it could not be built.
    pub lines: Vec<LineId>,
    /// Its vertices, each with its offset from the pivot at angle 0.
    pub vertices: Vec<(VertexId, FixedVec2)>,
    /// The sector inside the outline, which gives its top, bottom, flats and effects.
    pub inner_sector: SectorId,
    /// The point that it turns about.
    pub pivot: FixedVec2,
    /// The mean of its vertices.
    pub centre: FixedVec2,
    /// How far it has turned.
    pub angle: Angle,
    /// How it blocks and draws.
    pub flags: PolyobjectFlags,
    /// Its flags when the level began, which a fade restores.
    pub spawn_flags: PolyobjectFlags,
    /// Tenths of transparency, from 0 to 10.
    pub translucency: u8,
    /// Whether it crushes what it cannot push.
    pub crushes: bool,
    /// The executor tag that standing on it runs.
    pub trigger_tag: Tag,
    /// Whether any special in the map can move it.
    pub movable: bool,
}

impl Level {
    /// The first polyobject that specials know by `number`.
    pub fn polyobject_numbered(&self, number: i32) -> Option<PolyobjectId> {
        self.polyobjects.ids().find(|&id| self.polyobjects[id].number == number)
    }

    /// A polyobject and all its descendants, each before its children.
    pub fn polyobject_family(&self, id: PolyobjectId) -> Vec<PolyobjectId> {
        let (mut family, mut waiting) = (Vec::new(), vec![id]);
        while let Some(member) = waiting.pop() {
            family.push(member);
            // A map can make a polyobject its own ancestor.
            let is_child =
                |&child: &_| child != id && self.polyobjects[child].parent == Some(member);
            waiting.extend(self.polyobjects.ids().rev().filter(is_child));
        }
        family
    }

    /// Slides a polyobject by `step`, whatever is in the way.
    pub fn move_polyobject(&mut self, id: PolyobjectId, step: FixedVec2) {
        self.polyobjects[id].pivot += step;
        self.place_polyobject(id);
    }

    /// Turns a polyobject anticlockwise about its pivot, whatever is in the way.
    pub fn turn_polyobject(&mut self, id: PolyobjectId, turn: Angle) {
        self.polyobjects[id].angle += turn;
        self.place_polyobject(id);
    }

    /// Every placement starts from the first shape, so that rounding never builds up.
    pub(crate) fn place_polyobject(&mut self, id: PolyobjectId) {
        let polyobject = &mut self.polyobjects[id];
        let count = Fixed::from_int(polyobject.vertices.len() as i32);
        polyobject.centre = FixedVec2::ZERO;
        for &(vertex, offset) in &polyobject.vertices {
            let position = polyobject.pivot + offset.rotated(polyobject.angle);
            self.vertices[vertex].position = position;
            polyobject.centre += FixedVec2::new(position.x / count, position.y / count);
        }
        for index in 0..polyobject.lines.len() {
            self.measure_line(self.polyobjects[id].lines[index]);
        }
    }
}
