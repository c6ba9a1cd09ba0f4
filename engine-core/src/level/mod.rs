//! A loaded map: its geometry, and everything about it that specials can change.
//!
//! Data sits in flat [`Table`]s behind typed ids. The loader has checked every id, so indexing
//! with one that came from the same level never fails.

mod blockmap;
mod bsp;
mod changes;
mod fof;
mod header;
mod light;
mod line;
mod movement;
mod polyobject;
mod portal;
mod reject;
mod sector;
mod slope;
mod tags;
mod thing;

pub use blockmap::{Blockmap, Cell};
pub use bsp::{Child, Node, Seg, Subsector};
pub use fof::{Bustable, Fof, FofFlags, Toughness};
pub use header::{LevelFlags, LevelHeader, LevelMusic, LevelType, MenuFlags, Weather};
pub use light::{LightKind, LightSwitches};
pub(crate) use line::face_of_axis_line;
pub use line::{Face, Line, LineFlags, LineSpecial, Side, SidePart, Vertex};
pub use movement::{Moved, Movement};
pub use polyobject::{Polyobject, PolyobjectFlags};
pub use portal::{Portal, Skybox, SkyboxPoint};
pub use sector::{
    CullingPlane, Damage, Plane, PlaneKind, Sector, SectorEffects, SectorFlags, Triggerer,
};
pub use slope::{Slope, SlopeFlags};
pub use tags::{Tag, Tags};
pub use thing::{Thing, ThingFlags};

pub(crate) use changes::LevelChanges;
pub(crate) use reject::Reject;
pub(crate) use slope::{SlopePoint, SlopeSource};
use tags::TagIndex;

use crate::graphics::{Colormap, TextureId};
use crate::math::{Fixed, FixedVec2};
use crate::table::{Table, ids};

ids! {
    /// A [`Vertex`].
    VertexId;
    /// A [`Line`].
    LineId;
    /// A [`Side`].
    SideId;
    /// A [`Sector`].
    SectorId;
    /// A [`Seg`].
    SegId;
    /// A [`Subsector`].
    SubsectorId;
    /// A [`Node`].
    NodeId;
    /// A [`Fof`].
    FofId;
    /// A [`Slope`].
    SlopeId;
    /// One of a level's extra [`Colormap`]s.
    ColormapId;
    /// A [`Polyobject`].
    PolyobjectId;
    /// A [`Thing`].
    ThingId;
}

/// Whose rules a map was made for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Game {
    /// Sonic Robo Blast 2.
    #[default]
    Srb2,
    /// Doom: its pegging and its sky, and none of SRB2's specials.
    Doom,
}

/// One map.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Level {
    /// The map's name, such as `MAP01`.
    pub name: String,
    /// Whose rules the map was made for.
    pub game: Game,
    /// Whether the map was stored in the binary format. A few specials behave differently if so.
    pub binary: bool,
    /// The settings from its level header.
    pub header: LevelHeader,

    /// The map's own vertices, then those that the nodes add.
    pub vertices: Table<VertexId, Vertex>,
    /// How many of the vertices are the map's own.
    pub map_vertex_count: usize,
    /// The lines.
    pub lines: Table<LineId, Line>,
    /// The sides of the lines.
    pub sides: Table<SideId, Side>,
    /// The sectors.
    pub sectors: Table<SectorId, Sector>,
    /// The things placed in the editor.
    pub things: Table<ThingId, Thing>,

    /// The pieces of sides that the BSP tree cuts.
    pub segs: Table<SegId, Seg>,
    /// The leaves of the BSP tree. There is at least one.
    pub subsectors: Table<SubsectorId, Subsector>,
    /// The branches of the BSP tree. The last is the root.
    pub nodes: Table<NodeId, Node>,
    /// The lines by position.
    pub blockmap: Blockmap,

    /// One FOF for each pair of a control line and a target sector.
    pub fofs: Table<FofId, Fof>,
    /// The slopes, which planes may share.
    pub slopes: Table<SlopeId, Slope>,
    /// The extra colormaps, which sectors may share.
    pub colormaps: Table<ColormapId, Colormap>,
    /// The polyobjects.
    pub polyobjects: Table<PolyobjectId, Polyobject>,
    /// Which of the named lights are on.
    pub light_switches: LightSwitches,

    /// The picture that sky planes show.
    pub sky: TextureId,
    /// The view that sky planes show instead, if there is one.
    pub skybox: Option<Skybox>,
    /// The places that a skybox can be seen from, by number.
    pub skybox_viewpoints: [Option<SkyboxPoint>; 16],
    /// The points that a skybox's viewpoint can stand for, by number.
    pub skybox_centres: [Option<FixedVec2>; 16],

    pub(crate) reject: Reject,
    pub(crate) dynamic_slopes: Vec<(SlopeId, SlopeSource)>,
    sector_tags: TagIndex<SectorId>,
    line_tags: TagIndex<LineId>,
    thing_tags: TagIndex<ThingId>,
}

impl Level {
    /// The sector under `point`.
    pub fn sector_at(&self, point: FixedVec2) -> SectorId {
        self.subsectors[self.subsector_at(point)].sector
    }

    /// The height of `plane` at `point`, following its slope.
    #[inline]
    pub fn height_at(&self, plane: &Plane, point: FixedVec2) -> Fixed {
        plane.slope.map_or(plane.height, |slope| self.slopes[slope].height_at(point))
    }

    /// The height of a sector's floor at `point`.
    pub fn floor_at(&self, sector: SectorId, point: FixedVec2) -> Fixed {
        self.height_at(&self.sectors[sector].floor, point)
    }

    /// The height of a sector's ceiling at `point`.
    pub fn ceiling_at(&self, sector: SectorId, point: FixedVec2) -> Fixed {
        self.height_at(&self.sectors[sector].ceiling, point)
    }

    /// The FOFs of a sector, in order, whether they exist at present or not.
    pub fn fofs_in(&self, sector: SectorId) -> impl Iterator<Item = (FofId, &Fof)> + Clone {
        self.sectors[sector].fofs.iter().map(|&id| (id, &self.fofs[id]))
    }

    /// The FOFs that a control line has made.
    pub fn fofs_made_by(&self, line: LineId) -> impl Iterator<Item = FofId> {
        let fofs = &self.sectors[self.lines[line].front_sector].controlled_fofs;
        fofs.iter().copied().filter(move |&id| self.fofs[id].line == line)
    }

    /// A FOF's top, which is its control sector's ceiling.
    pub fn fof_top(&self, fof: &Fof) -> &Plane {
        &self.sectors[fof.control].ceiling
    }

    /// A FOF's bottom, which is its control sector's floor.
    pub fn fof_bottom(&self, fof: &Fof) -> &Plane {
        &self.sectors[fof.control].floor
    }

    /// The id of `colormap`, which is added if it is new. The game's own colormap has no id.
    pub fn colormap_id(&mut self, colormap: Colormap) -> Option<ColormapId> {
        let known = self.colormaps.entries().find(|(_, other)| **other == colormap);
        let known = known.map(|(id, _)| id);
        known.or_else(|| (colormap != Colormap::default()).then(|| self.colormaps.push(colormap)))
    }

    /// The colormap that a special hands out. A binary line spells it. Any other takes it from
    /// the first sector that argument `arg` tags, or from its own; that sector may be missing.
    pub fn colormap_offered_by(&self, line: LineId, arg: usize) -> Option<Option<ColormapId>> {
        if self.binary {
            return Some(self.sides[self.lines[line].front].colormap);
        }
        let sources = self.tagged_or_front_sector(line, self.lines[line].special.tag(arg));
        sources.first().map(|&sector| self.sectors[sector].colormap)
    }

    /// Where a line starts and ends.
    #[inline]
    pub fn line_ends(&self, line: &Line) -> [FixedVec2; 2] {
        [self.vertices[line.start].position, self.vertices[line.end].position]
    }
}
