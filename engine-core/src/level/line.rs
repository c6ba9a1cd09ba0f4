//! Vertices, lines and their sides.

use bitflags::bitflags;

use super::{
    ColormapId, Level, LineId, PlaneKind, PolyobjectId, Portal, SectorId, SideId, Tag, Tags,
    VertexId,
};
use crate::graphics::{BlendMode, TextureId};
use crate::math::{Bounds, Fixed, FixedVec2};

/// A corner of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is.
    pub position: FixedVec2,
    /// The floor's height here, which slopes a triangular sector.
    pub floor_height: Option<Fixed>,
    /// The ceiling's height here, likewise.
    pub ceiling_height: Option<Fixed>,
}

/// One of the two sides of a line. The front is on the right, going from start to end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Face {
    /// The right-hand side.
    #[default]
    Front,
    /// The left-hand side.
    Back,
}

impl Face {
    /// The front, then the back.
    pub const BOTH: [Self; 2] = [Self::Front, Self::Back];

    /// The other side.
    pub fn opposite(self) -> Self {
        Self::back_if(self == Self::Front)
    }

    pub(crate) fn back_if(behind: bool) -> Self {
        if behind { Self::Back } else { Self::Front }
    }
}

bitflags! {
    /// A line's flags, with SRB2's values.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct LineFlags: u16 {
        /// Blocks everything but missiles.
        const IMPASSABLE = 1;
        /// Blocks enemies and bosses.
        const BLOCK_ENEMIES = 1 << 1;
        /// Can be seen through.
        const TWO_SIDED = 1 << 2;
        /// The upper texture hangs from this side's ceiling.
        const UPPER_UNPEGGED = 1 << 3;
        /// The lower texture, or a solid wall's, stands on this side's floor.
        const LOWER_UNPEGGED = 1 << 4;
        /// The upper and lower textures follow slopes.
        const SKEW = 1 << 5;
        /// Cannot be climbed.
        const NO_CLIMB = 1 << 6;
        /// The middle texture does not follow slopes.
        const NO_SKEW = 1 << 7;
        /// The middle texture stands on the floor.
        const PEG_MIDDLE = 1 << 8;
        /// The middle texture is solid.
        const SOLID_MIDDLE = 1 << 9;
        /// The middle texture repeats to fill the opening.
        const WRAP_MIDDLE = 1 << 10;
        /// The special works only in multiplayer.
        const NET_ONLY = 1 << 11;
        /// The special works only in single player.
        const NO_NET = 1 << 12;
        /// An option of some binary specials.
        const EFFECT_6 = 1 << 13;
        /// Objects rebound.
        const BOUNCY = 1 << 14;
        /// Each side of this line's FOF takes its texture from a different control line.
        const TRANSFER = 1 << 15;
    }
}

/// A line's special in UDMF form, as scripts see it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LineSpecial {
    /// Which special; 0 is none.
    pub number: i16,
    /// The numeric arguments: `arg0` to `arg9` in UDMF.
    pub args: [i32; 10],
    /// The text arguments: `stringarg0` and `stringarg1` in UDMF.
    pub strings: [Option<Box<str>>; 2],
    /// Tics between an executor's trigger and this action.
    pub delay: i32,
}

impl LineSpecial {
    /// An argument that names a tag.
    pub fn tag(&self, arg: usize) -> Tag {
        self.args[arg] as Tag
    }

    /// An argument that is on or off.
    pub fn is_set(&self, arg: usize) -> bool {
        self.args[arg] != 0
    }

    /// Whether an argument has any of the bits in `mask`.
    pub fn has(&self, arg: usize, mask: i32) -> bool {
        self.args[arg] & mask != 0
    }

    /// An argument that chooses the floor (0), the ceiling (1) or both.
    pub fn planes(&self, arg: usize) -> &'static [PlaneKind] {
        match self.args[arg] {
            0 => &[PlaneKind::Floor],
            1 => &[PlaneKind::Ceiling],
            _ => &PlaneKind::BOTH,
        }
    }

    /// Whether it makes FOFs.
    pub fn is_fof(&self) -> bool {
        (100..300).contains(&self.number)
    }
}

/// A wall, or the border between two sectors.
#[derive(Clone, Debug, Hash)]
#[non_exhaustive]
pub struct Line {
    /// The first vertex.
    pub start: VertexId,
    /// The second vertex.
    pub end: VertexId,
    /// From the start to the end. It wraps on a line over 32767 units long.
    pub delta: FixedVec2,
    /// The box around it.
    pub bounds: Bounds,
    /// The right-hand side.
    pub front: SideId,
    /// The left-hand side.
    pub back: Option<SideId>,
    /// The sector of the right-hand side.
    pub front_sector: SectorId,
    /// The sector of the left-hand side.
    pub back_sector: Option<SectorId>,
    /// How it blocks and how its textures hang.
    pub flags: LineFlags,
    /// The tags by which specials name it.
    pub tags: Tags,
    /// What it does.
    pub special: LineSpecial,
    /// The opacity of its middle texture, from 0 to 1.
    pub alpha: Fixed,
    /// How its middle texture blends.
    pub blend_mode: BlendMode,
    /// What its front shows in place of a wall.
    pub portal: Option<Portal>,
    /// The polyobject that it outlines.
    pub polyobject: Option<PolyobjectId>,
    /// The slope of the edges of its middle texture, if that is solid and hangs from a slope.
    pub middle_slope: Option<super::SlopeId>,
}

impl Default for Line {
    fn default() -> Self {
        Self {
            start: VertexId(0),
            end: VertexId(0),
            delta: FixedVec2::ZERO,
            bounds: Bounds::EMPTY,
            front: SideId(0),
            back: None,
            front_sector: SectorId(0),
            back_sector: None,
            flags: LineFlags::empty(),
            tags: Tags::default(),
            special: LineSpecial::default(),
            alpha: Fixed::ONE,
            blend_mode: BlendMode::Translucent,
            portal: None,
            polyobject: None,
            middle_slope: None,
        }
    }
}

impl Line {
    /// The vector of length 1 that points along it.
    pub fn unit_direction(&self) -> FixedVec2 {
        let length = self.delta.length();
        FixedVec2::new(self.delta.x / length, self.delta.y / length)
    }

    /// The side on `face`.
    pub fn side(&self, face: Face) -> Option<SideId> {
        match face {
            Face::Front => Some(self.front),
            Face::Back => self.back,
        }
    }

    /// The sector on `face`.
    pub fn sector(&self, face: Face) -> Option<SectorId> {
        match face {
            Face::Front => Some(self.front_sector),
            Face::Back => self.back_sector,
        }
    }
}

/// One of a side's three textures, with its own alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SidePart {
    /// The texture.
    pub texture: Option<TextureId>,
    /// Texels added to the side's offset.
    pub offset: FixedVec2,
    /// Texels per map unit. Negative mirrors the picture.
    pub scale: FixedVec2,
    /// A light of its own, which scripts can read. As in SRB2's software renderer, it is not drawn.
    pub light: i16,
    /// Whether that would replace the side's light.
    pub light_is_absolute: bool,
}

impl Default for SidePart {
    fn default() -> Self {
        Self {
            texture: None,
            offset: FixedVec2::ZERO,
            scale: FixedVec2::from_int(1, 1),
            light: 0,
            light_is_absolute: false,
        }
    }
}

/// How a line looks from one sector.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct Side {
    /// The sector that it faces.
    pub sector: SectorId,
    /// The offset of all three textures, in texels.
    pub offset: FixedVec2,
    /// Above the opening.
    pub upper: SidePart,
    /// In the opening, or the whole of a solid wall.
    pub middle: SidePart,
    /// Below the opening.
    pub lower: SidePart,
    /// Further copies of a two-sided middle texture, stacked on the first.
    pub repeats: i16,
    /// Added to the sector's light.
    pub light: i16,
    /// Whether `light` replaces the sector's instead.
    pub light_is_absolute: bool,
    /// The size of its luxels, where 1 is 16 units. Zero leaves it to the sector.
    pub lightmap_scale: Fixed,
    /// The colormap that a binary map spells in this side's texture names.
    pub colormap: Option<ColormapId>,
}

impl Level {
    /// The foot of the perpendicular from `point` to a line, which may be beyond its ends.
    pub fn foot_on_line(&self, line: LineId, point: FixedVec2) -> FixedVec2 {
        let line = &self.lines[line];
        let (start, along) = (self.vertices[line.start].position, line.unit_direction());
        start + along * along.dot(point - start)
    }

    /// Brings a line's `delta` and `bounds` up to date with its vertices.
    pub(crate) fn measure_line(&mut self, line: LineId) {
        let [start, end] = self.line_ends(&self.lines[line]);
        let line = &mut self.lines[line];
        line.delta = end - start;
        line.bounds = Bounds::around([start, end]);
    }

    /// Which side of a line `point` is on.
    pub fn face_towards(&self, line: LineId, point: FixedVec2) -> Face {
        let line = &self.lines[line];
        Face::of_line(self.vertices[line.start].position, line.delta, point)
    }
}

impl Face {
    /// Which side `point` is on, of the line that runs from `start` by `delta`.
    #[doc(alias = "P_PointOnLineSide")]
    #[inline]
    pub fn of_line(start: FixedVec2, delta: FixedVec2, point: FixedVec2) -> Self {
        face_of_axis_line(start, delta, point).unwrap_or_else(|| {
            let offset = point - start;
            Self::back_if(offset.y * (delta.x >> 16) >= (delta.y >> 16) * offset.x)
        })
    }
}

/// Which side `point` is on, if the line through `origin` runs along an axis.
pub(crate) fn face_of_axis_line(
    origin: FixedVec2,
    delta: FixedVec2,
    point: FixedVec2,
) -> Option<Face> {
    let behind = if delta.x.is_zero() {
        if point.x <= origin.x { delta.y.is_positive() } else { delta.y.is_negative() }
    } else if delta.y.is_zero() {
        if point.y <= origin.y { delta.x.is_negative() } else { delta.x.is_positive() }
    } else {
        return None;
    };
    Some(Face::back_if(behind))
}
