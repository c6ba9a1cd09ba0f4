//! The upright primitives on the sides of a line.
//!
//! Besides its walls, a side carries the primitives that make a depth buffer agree with a column
//! renderer, in which a plane fills whatever is still open when it reaches a line.

use std::ops::Range;

use engine_core::level::{Face, Line, LineFlags, LineId, Portal, SectorId};
use engine_core::render::surfaces::{Edge, Facing, Fill, Flat, SideSurfaces, Trapezoid, WallPart};
use engine_core::table::Id;
use glam::{DVec2, Vec2};

use super::flats::has_skirts;
use super::primitive::ENDLESS;
use super::walls::{WallSection, overlap_depths};
use super::{
    MeshBuilder, POLYOBJECT_RANK, Primitive, PrimitiveFlags, Surface, SurfaceFlags, own_flat,
};
use crate::geometry::Bounds;

/// Skirts and floods are in front of a blank wall, and behind real ones.
const FILLER_RANK: u8 = 1;
const WALL_RANK: u8 = 2;
/// A portal is in front of all its side's walls.
const LINE_PORTAL_RANK: u8 = POLYOBJECT_RANK - 1;

/// Planes this close, in map units, may have a crack between them once they are rounded.
const SEAM: f64 = 0.01;
const WHOLE: [f64; 2] = [0.0, 1.0];

/// What culling needs to know about a line.
#[derive(Clone, Default)]
pub struct LineGeometry {
    pub number: u32,
    /// The left and right ends of its front.
    pub ends: [Vec2; 2],
    /// The lowest and highest that its primitives and its sectors' edges reach.
    pub heights: [f32; 2],
    pub sides: [SideGeometry; 2],
}

impl LineGeometry {
    pub fn bounds(&self) -> Bounds {
        let ([a, b], [bottom, top]) = (self.ends, self.heights);
        Bounds { low: a.min(b).extend(bottom).into(), high: a.max(b).extend(top).into() }
    }
}

#[derive(Clone, Default)]
pub struct SideGeometry {
    /// None if the side has changed since it was last seen.
    pub primitives: Option<Range<u32>>,
    /// Nothing beyond the side is seen through it below these heights at its left and right.
    pub hides_below: Option<Vec2>,
    pub hides_above: Option<Vec2>,
}

/// A side, and the sector that it faces.
struct SideContext<'a> {
    side: &'a SideSurfaces,
    line: &'a Line,
    front: SectorId,
    back: Option<SectorId>,
    floor: Edge,
    ceiling: Edge,
}

impl SideContext<'_> {
    fn between(&self, bottom: Edge, top: Edge) -> Primitive {
        Primitive::upright(self.side.ends, WHOLE, bottom, top)
    }

    fn has(&self, part: WallPart) -> bool {
        self.side.walls.iter().any(|wall| wall.part == part)
    }

    fn edge(&self, facing: Facing) -> Edge {
        if facing == Facing::Up { self.floor } else { self.ceiling }
    }

    fn stops(&self, facing: Facing) -> bool {
        if facing == Facing::Up { self.side.floor_stops } else { self.side.ceiling_stops }
    }

    /// Whether it hides what is beyond it without having the walls to do so.
    fn lacks_solid_wall(&self) -> bool {
        self.side.closed && !self.has(WallPart::Solid)
    }
}

impl<'a> MeshBuilder<'a> {
    /// Brings what culling needs of a line up to date. Each side is rebuilt when next visible.
    pub(super) fn line(&mut self, id: LineId) {
        let mut heights = [f64::INFINITY, f64::NEG_INFINITY];
        let sides = Face::BOTH.map(|face| {
            let Some(context) = self.context(id, face) else {
                return SideGeometry { primitives: Some(0..0), ..SideGeometry::default() };
            };
            let [bottom, top] = self.reach(&context);
            heights = [heights[0].min(bottom), heights[1].max(top)];
            let [hides_below, hides_above] =
                [Facing::Up, Facing::Down].map(|facing| self.silhouette(&context, facing));
            SideGeometry { primitives: None, hides_below, hides_above }
        });
        let ends = self.source.side(id, Face::Front).ends.map(|end| end.as_vec2());
        let line = LineGeometry { number: id.0, ends, heights: heights.map(|z| z as f32), sides };
        if heights[0] <= heights[1] {
            self.mesh.lines.grow(id.index(), line.bounds());
        }
        *self.mesh.lines.item_mut(id.index()) = line;
    }

    fn context(&self, id: LineId, face: Face) -> Option<SideContext<'a>> {
        let (side, line) = (self.source.side(id, face), &self.scene.level.lines[id]);
        let front = line.sector(face).filter(|_| side.ends[0] != side.ends[1])?;
        let back =
            line.sector(face.opposite()).filter(|_| line.flags.contains(LineFlags::TWO_SIDED));
        let [floor, ceiling] = self.flats_of(front).map(|flat| Edge::of(flat.height, side.ends));
        Some(SideContext { side, line, front, back, floor, ceiling })
    }

    /// The lowest and the highest that a side's primitives and silhouettes can reach.
    fn reach(&self, context: &SideContext) -> [f64; 2] {
        let (side, mut reach) = (context.side, [f64::INFINITY, f64::NEG_INFINITY]);
        let mut include = |Edge { left, right }: Edge| {
            reach = [reach[0].min(left.min(right)), reach[1].max(left.max(right))];
        };
        side.walls
            .iter()
            .flat_map(|wall| [wall.shape.bottom, wall.shape.top])
            .for_each(&mut include);
        for (flat, endless) in self.flats_of(context.front).into_iter().zip([-ENDLESS, ENDLESS]) {
            let is_horizon = matches!(side.portal, Some(Portal::Horizon(_)));
            let is_endless = is_horizon || self.has_skirt(context, flat);
            if is_endless {
                include(Edge { left: endless.into(), right: endless.into() });
            }
            if is_endless || context.stops(flat.facing) || side.closed || side.portal.is_some() {
                let beyond = context.back.map(|back| self.flat_of(back, flat.facing));
                include(context.edge(flat.facing));
                beyond.inspect(|flat| include(Edge::of(flat.height, side.ends)));
            }
        }
        reach
    }

    /// Makes a side's primitives.
    pub(super) fn side(&mut self, id: LineId, face: Face) {
        let Some(context @ SideContext { side, line, front, .. }) = self.context(id, face) else {
            return;
        };
        let mut slots = self.mesh.sides[id.index()][face as usize];
        let sections = self.sections(id, face, front);
        let wall_surfaces = self.surfaces.len() as u32;
        self.add_surfaces_behind_walls(&context);
        let first = self.store_surfaces(&mut slots);
        if let Some(Portal::Horizon(sector)) = side.portal {
            self.horizon(&context, sector, first + wall_surfaces);
        } else {
            self.walls(&context, &sections, first);
            self.blank_or_portal(&context, first + wall_surfaces);
        }
        if line.polyobject.is_none() {
            for flat in self.flats_of(front) {
                self.skirt(&context, flat);
                self.flood(&context, flat.facing);
            }
        }
        for primitive in &mut self.primitives {
            let see_through = SurfaceFlags::BLENDED | SurfaceFlags::MASKED;
            let is_solid = !self.mesh.surfaces[primitive.surface].flags.intersects(see_through);
            primitive.flags.set(PrimitiveFlags::DILATED, is_solid);
        }
        let primitives = self.store_primitives(&mut slots);
        self.mesh.sides[id.index()][face as usize] = slots;
        self.mesh.lines.item_mut(id.index()).sides[face as usize].primitives = Some(primitives);
    }

    fn flats_of(&self, sector: SectorId) -> [&'a Flat; 2] {
        let sector = self.source.sector(sector);
        [&sector.floor, &sector.ceiling]
    }

    fn flat_of(&self, sector: SectorId, facing: Facing) -> &'a Flat {
        self.flats_of(sector)[usize::from(facing == Facing::Down)]
    }

    /// The edge past which a floor or a ceiling that stops here, with its step, hides the rest.
    fn silhouette(&self, context: &SideContext, facing: Facing) -> Option<Vec2> {
        let SideContext { side, line, back, .. } = *context;
        if !context.stops(facing) || side.portal.is_some() || line.polyobject.is_some() {
            return None;
        }
        let near = context.edge(facing);
        let far = back.map(|back| Edge::of(self.flat_of(back, facing).height, side.ends));
        let edge = match (facing, far) {
            (Facing::Up, _) if side.closed => return Some(Vec2::splat(ENDLESS)),
            (Facing::Up, Some(far)) if context.has(WallPart::Lower) && near.is_under(far) => far,
            (Facing::Down, Some(far)) if context.has(WallPart::Upper) && far.is_under(near) => far,
            _ => near,
        };
        Some(DVec2::new(edge.left, edge.right).as_vec2())
    }

    /// Adds the surfaces for what shows in place of walls.
    fn add_surfaces_behind_walls(&mut self, context: &SideContext) {
        match context.side.portal {
            Some(Portal::Horizon(sector)) => {
                self.add_fof_flats(sector, context.side.ends[0].as_vec2());
            }
            Some(portal) => {
                let number = self.portal_number(portal);
                self.surfaces.push(Surface::portal(number));
            }
            None => self.surfaces.extend(context.lacks_solid_wall().then(Surface::blank)),
        }
    }

    /// The side's surfaces start at `first`.
    fn walls(&mut self, context: &SideContext, sections: &[WallSection], first: u32) {
        let SideContext { side, line, front, .. } = *context;
        let lowest_rank = if line.polyobject.is_some() { POLYOBJECT_RANK } else { WALL_RANK };
        let depths = overlap_depths(side);
        for &WallSection { shape, wall, surface } in sections {
            let (part, surface) = (side.walls[wall].part, first + surface);
            let primitive = |bottom, top| {
                Primitive::upright(side.ends, shape.span, bottom, top)
                    .showing(surface)
                    .ranked(lowest_rank + depths[wall])
            };
            let mut flags = PrimitiveFlags::RECEIVES;
            flags.set(PrimitiveFlags::OCCLUDES, matches!(part, WallPart::Fof(_)));
            self.primitives.push(primitive(shape.bottom, shape.top).with(flags));

            let hangs = part == WallPart::Middle && line.polyobject.is_none();
            for facing in [Facing::Up, Facing::Down].into_iter().filter(|_| hangs) {
                if let Some((bottom, top)) = self.buried_part(context, shape, facing) {
                    self.primitives.push(primitive(bottom, top).buried_in(own_flat(front, facing)));
                }
            }
        }
    }

    /// The part of a middle texture that reaches through a plane which goes on across the line.
    /// A column renderer shows that part, so it is drawn a second time, over the plane.
    fn buried_part(
        &self,
        context: &SideContext,
        Trapezoid { bottom, top, .. }: Trapezoid,
        facing: Facing,
    ) -> Option<(Edge, Edge)> {
        let outline = &self.mesh.outlines[context.front.index()];
        if context.stops(facing) || has_skirts(self.flat_of(context.front, facing), outline) {
            return None;
        }
        let cut = context.edge(facing).zip(bottom, f64::max).zip(top, f64::min);
        let (bottom, top) = if facing == Facing::Up { (bottom, cut) } else { (cut, top) };
        (!top.is_under(bottom)).then_some((bottom, top))
    }

    /// What a closed side shows between its floor and ceiling, other than its walls.
    fn blank_or_portal(&mut self, context: &SideContext, surface: u32) {
        let whole = context.between(context.floor, context.ceiling).showing(surface);
        if context.side.portal.is_some() {
            self.primitives.push(whole.with(PrimitiveFlags::LINE_PORTAL).ranked(LINE_PORTAL_RANK));
        } else if context.lacks_solid_wall() {
            self.primitives.push(whole);
        }
    }

    /// The flats of `sector`, out to the horizon. Its FOFs' surfaces start at `first`.
    fn horizon(&mut self, context: &SideContext, sector: SectorId, first: u32) {
        let mut add = |flat: &Flat, surface, rank| {
            let edge = Edge::of(flat.height, context.side.ends);
            let flags =
                PrimitiveFlags::UNBOUNDED | PrimitiveFlags::endless(flat.facing == Facing::Up);
            self.primitives
                .push(context.between(edge, edge).showing(surface).with(flags).ranked(rank));
        };
        let source = self.source.sector(sector);
        for flat in [&source.floor, &source.ceiling] {
            let rank = if flat.fill == Fill::SKY { 0 } else { WALL_RANK };
            add(flat, own_flat(sector, flat.facing), rank);
        }
        for (place, flat) in source.fof_flats.iter().enumerate() {
            let behind = (source.fof_flats.len() - place).min(usize::from(u8::MAX - WALL_RANK));
            add(flat, first + place as u32, WALL_RANK + behind as u8);
        }
    }

    fn has_skirt(&self, context: &SideContext, flat: &Flat) -> bool {
        let ends_here = flat.fill != Fill::SKY && context.back != Some(context.front);
        (context.stops(flat.facing) || ends_here)
            && has_skirts(flat, &self.mesh.outlines[context.front.index()])
    }

    /// Shows `flat` from its edge to the edge of the picture, at the depth of the side.
    fn skirt(&mut self, context: &SideContext, flat: &Flat) {
        if self.has_skirt(context, flat) {
            let (edge, surface) = (context.edge(flat.facing), own_flat(context.front, flat.facing));
            let skirt = context.between(edge, edge).showing(surface).ranked(FILLER_RANK);
            self.primitives.push(skirt.with(PrimitiveFlags::endless(flat.facing == Facing::Down)));
        }
    }

    /// Where a step has no texture, the flat behind it spreads into the gap.
    fn flood(&mut self, context: &SideContext, facing: Facing) {
        let Some(back) = context.back.filter(|_| context.stops(facing) && !context.side.closed)
        else {
            return;
        };
        let (flat, here) = (self.flat_of(back, facing), self.flat_of(context.front, facing));
        let (near, far) = (context.edge(facing), Edge::of(flat.height, context.side.ends));
        let (step, bottom, top) = match facing {
            Facing::Up => (WallPart::Lower, near.zip(far, f64::min), far),
            Facing::Down => (WallPart::Upper, far, near.zip(far, f64::max)),
        };
        let rise =
            far.zip(near, |far, near| if facing == Facing::Up { far - near } else { near - far });
        let least = if flat.sloped || here.sloped { -SEAM } else { 0.0 };
        if !context.has(step) && flat.fill != Fill::SKY && rise.left.max(rise.right) > least {
            let flood = context.between(bottom, top).showing(own_flat(back, facing));
            self.primitives.push(flood.ranked(FILLER_RANK));
        }
    }
}
