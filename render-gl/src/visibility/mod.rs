//! Finding what a view may see, from near to far.

mod horizon;

use std::ops::Range;

use engine_core::level::{Face, LineId};
use engine_core::math::{Fixed, FixedVec2};
use engine_core::render::{Camera, Outlook, Scene, Sighting, SpriteGroup, Surfaces};
use engine_core::table::Id;
use glam::{Vec2, Vec3A};

use self::horizon::{End, OcclusionHorizon};
use crate::camera::{Frustum, PitchedCamera};
use crate::geometry::{Bounds, Rect};
use crate::mesh::{
    FlatGroup, LineGeometry, Mesh, PrimitiveFlags, SideGeometry, Surface, SurfaceFlags,
};

/// What is less deep than this, in map units, is beside the eye.
const LEAST_DEPTH: f32 = 1.0 / 256.0;
/// Occluders are shrunk, and what they hide is grown, by this many map units against rounding.
const MARGIN: f32 = 0.25;
/// No height in a level is further from zero.
const DEEPEST: f64 = 65536.0;
/// A line that is narrower than this on the screen, in units of slant, hides too little to be
/// worth adding.
const NARROWEST_OCCLUDER: f32 = 1.0 / 128.0;

/// The primitives that one pipeline draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Opaque,
    /// Opaque, with a lightmap that takes more than one look-up.
    Styled,
    /// It may leave pixels out, or sway.
    Masked,
    Blank,
    Blended,
    /// See-through, with a lightmap.
    BlendedLit,
    Portal,
}

impl Class {
    const COUNT: usize = Self::Portal as usize + 1;

    #[inline]
    fn of(&Surface { flags: surface, chart, .. }: &Surface, primitive: PrimitiveFlags) -> Self {
        if surface.contains(SurfaceFlags::PORTAL) {
            Self::Portal
        } else if surface.contains(SurfaceFlags::BLANK) {
            Self::Blank
        } else if surface.contains(SurfaceFlags::BLENDED)
            || primitive.contains(PrimitiveFlags::BURIED)
        {
            if chart == 0 { Self::Blended } else { Self::BlendedLit }
        } else if surface.intersects(SurfaceFlags::MASKED | SurfaceFlags::RIPPLES)
            || primitive.contains(PrimitiveFlags::UNBOUNDED)
        {
            Self::Masked
        } else if surface.intersects(SurfaceFlags::STYLED | SurfaceFlags::BORROWED) {
            Self::Styled
        } else {
            Self::Opaque
        }
    }
}

/// What one view may see. Its memory is used again for the next.
pub struct Culler {
    /// The numbers of the primitives of each class: walls from near to far, then flats, and then
    /// walls that have just been rebuilt.
    lists: [Vec<u32>; Class::COUNT],
    /// The numbers of their vertices.
    indices: [Vec<u32>; Class::COUNT],
    /// The sides in sight that have to be built before their primitives can be listed.
    pub stale_sides: Vec<(LineId, Face)>,
    /// The primitives of the sides in sight, and the flats of the groups in sight, to be classed.
    walls: Vec<u32>,
    flats: Vec<(Range<u32>, FlatGroup)>,
    horizon: OcclusionHorizon,
    /// The level camera that the horizon is for. A view that looks nearly straight up or down has
    /// none, and hides only what is outside its frustum.
    top_down: Option<TopDownView>,
    frustum: Option<Frustum>,
}

/// A level camera, seen from above.
#[derive(Clone, Copy)]
struct TopDownView {
    eye: Vec3A,
    forward: Vec2,
    focal: f32,
    centre: f32,
    width: u32,
    /// Slants a little outside the picture's left and right edges.
    edges: [f32; 2],
    /// Whether its columns are those of the picture.
    is_exact: bool,
    /// Whether the eye is between a floor and a ceiling. Otherwise it can look under one.
    is_enclosed: bool,
}

impl TopDownView {
    /// How far `point` is to the right of the eye, and ahead of it.
    #[inline]
    fn relative(&self, point: Vec2) -> Vec2 {
        let offset = point - self.eye.truncate();
        Vec2::new(offset.perp_dot(self.forward), offset.dot(self.forward))
    }

    /// The rises of whatever is between two heights and two inverse depths.
    #[inline]
    fn rises(&self, [bottom, top]: [f32; 2], [near, far]: [f32; 2]) -> [f32; 2] {
        let (bottom, top) = (bottom - MARGIN - self.eye.z, top + MARGIN - self.eye.z);
        [(bottom * near).min(bottom * far), (top * near).max(top * far)]
    }

    /// Far away, most lines fall between two columns.
    #[inline]
    fn crosses_a_column(&self, slants: [f32; 2]) -> bool {
        const ROUNDING: f32 = 1.0 / 16.0;
        let [left, right] = slants.map(|slant| self.centre + self.focal * slant);
        !self.is_exact || left < 1.0 || (left - ROUNDING) as i32 != (right + ROUNDING) as i32
    }
}

/// A view to cull for.
pub struct CullingView<'a> {
    pub camera: &'a PitchedCamera,
    pub rect: Rect,
    /// Whether portals can nest no further.
    pub is_deepest: bool,
}

impl Culler {
    pub fn new() -> Self {
        let (lists, indices, stale_sides, walls, flats, top_down, frustum) = Default::default();
        let horizon = OcclusionHorizon::new();
        Self { lists, indices, stale_sides, walls, flats, horizon, top_down, frustum }
    }

    pub fn cull(&mut self, scene: &Scene, surfaces: &Surfaces, mesh: &Mesh, view: &CullingView) {
        self.lists.iter_mut().chain(&mut self.indices).for_each(Vec::clear);
        self.stale_sides.clear();
        self.frustum = Some(view.camera.frustum(view.rect));
        self.top_down = view.camera.enclosing().map(|camera| {
            let outlook = surfaces.outlook(scene.level, &camera);
            self.horizon.reset(&camera, &outlook);
            TopDownView {
                eye: view.camera.eye,
                forward: camera.forward.as_vec2(),
                focal: camera.focal as f32,
                centre: camera.centre.x as f32,
                width: camera.size.width(),
                edges: [-8.0, f64::from(camera.size.width()) + 8.0]
                    .map(|column| ((column - camera.centre.x) / camera.focal) as f32),
                is_exact: view.camera.is_level(),
                is_enclosed: is_enclosed(scene, surfaces, &camera, &outlook),
            }
        });

        let eye = view.camera.eye;
        mesh.lines.walk(eye, self, Self::may_show, |culler, line| culler.line(mesh, eye, line));
        self.class_walls(mesh, view);
        mesh.flats.walk(eye, self, Self::may_show, |culler, group| {
            culler.flats.extend(group.runs().map(|run| (run, group.clone())));
        });
        self.class_flats(mesh, view);
    }

    fn class_walls(&mut self, mesh: &Mesh, view: &CullingView) {
        let mut walls = std::mem::take(&mut self.walls);
        mesh.prefetch(walls.iter().copied());
        walls.drain(..).for_each(|number| self.add_run(mesh, view, number..number + 1));
        self.walls = walls;
    }

    fn class_flats(&mut self, mesh: &Mesh, view: &CullingView) {
        let mut flats = std::mem::take(&mut self.flats);
        mesh.prefetch(flats.iter().map(|(run, _)| run.start));
        for (run, group) in flats.drain(..) {
            let support = &mesh.surfaces[mesh.primitives[run.start].support];
            if support.faces(view.camera.eye) && self.may_show(group.bounds_on(support)) {
                self.add_run(mesh, view, run);
            }
        }
        self.flats = flats;
    }

    /// Lists the stale sides' primitives, once they have been built.
    pub fn add_stale_sides(&mut self, mesh: &Mesh, view: &CullingView) {
        for (line, face) in std::mem::take(&mut self.stale_sides) {
            let side = &mesh.lines.item(line.index()).sides[face as usize];
            self.walls.extend(side.primitives.clone().unwrap_or_default());
        }
        self.class_walls(mesh, view);
    }

    pub fn primitives(&self, class: Class) -> &[u32] {
        &self.lists[class as usize]
    }

    pub fn indices(&self, class: Class) -> &[u32] {
        &self.indices[class as usize]
    }

    /// Whether any part of a box may be seen.
    #[inline]
    pub fn may_show(&self, bounds: Bounds) -> bool {
        if !self.frustum.is_some_and(|frustum| frustum.may_contain(bounds)) {
            return false;
        }
        let Some(top_down) = &self.top_down else { return true };
        let middle = top_down.relative(bounds.low.midpoint(bounds.high).truncate());
        let (half, forward) = (bounds.size().truncate() / 2.0 + MARGIN, top_down.forward.abs());
        let reach = Vec2::new(half.dot(forward.perp().abs()), half.dot(forward));
        let (low, high) = (middle - reach, middle + reach);
        if low.y < 1.0 {
            return true;
        }
        let [near, far] = [low.y, high.y].map(f32::recip);
        let slants = [(low.x * near).min(low.x * far), (high.x * near).max(high.x * far)];
        self.horizon.may_show(
            slants,
            low.y,
            top_down.rises([bounds.low.z, bounds.high.z], [near, far]),
        )
    }

    /// Whether any sprite of a group may be seen.
    #[inline]
    pub fn may_show_group(&self, group: &SpriteGroup) -> bool {
        let [bottom, top] = group.heights.map(|z| z.clamp(-DEEPEST, DEEPEST));
        let (low, high) = (group.low.with_z(bottom).as_vec3a(), group.high.with_z(top).as_vec3a());
        // A sprite may start up to two columns from where its box does.
        let slack = self.top_down.map(|it| 2.0 * it.eye.distance(low.with_z(it.eye.z)) / it.focal);
        slack.is_none_or(|slack| self.may_show(Bounds { low, high }.grown(slack)))
    }

    /// Whether a sprite may be seen. `sighting` is that of the widened camera.
    #[inline]
    pub fn may_show_sprite(&self, scene: &Scene, sighting: &Sighting) -> bool {
        let Some(top_down) = self.top_down.filter(|_| sighting.inverse_depth.is_finite()) else {
            return true;
        };
        let columns = [sighting.columns.start, sighting.columns.end];
        let slants = columns.map(|column| (column as f32 - top_down.centre) / top_down.focal);
        let near = sighting.inverse_depth as f32;
        // Its bounding circle is as deep as it is wide. The screen's edge may hide that width.
        let is_whole = columns[0] > 0 && columns[1] < top_down.width;
        let far = if is_whole { near / (1.0 + slants[1] - slants[0]) } else { f32::MIN_POSITIVE };
        let heights = sighting.heights(scene).map(|height| height as f32);
        self.horizon.may_show(slants, near.recip(), top_down.rises(heights, [near, far]))
    }

    #[inline]
    fn line(&mut self, mesh: &Mesh, eye: Vec3A, line: &LineGeometry) {
        let [start, end] = line.ends;
        let is_back = (end - start).perp_dot(eye.truncate() - start) > 0.0;
        let face = if is_back { Face::Back } else { Face::Front };
        let side = &line.sides[face as usize];
        let is_empty = side.primitives.as_ref().is_some_and(Range::is_empty);
        if is_empty && side.hides_below.or(side.hides_above).is_none() {
            return;
        }
        let Some(top_down) = self.top_down else {
            if self.may_show(line.bounds()) {
                self.add_side(line, face);
            }
            return;
        };
        let ends = if is_back { [end, start] } else { [start, end] };
        let Some(span) = Span::new(ends.map(|end| top_down.relative(end)), top_down.edges) else {
            return;
        };
        let [a, b] = span.inverse_depths;
        let (near, far) = (a.max(b), a.min(b));
        let rises = top_down.rises(line.heights, [near, far]);
        if !top_down.crosses_a_column(span.slants)
            || !self.horizon.may_show(span.slants, near.recip() - MARGIN, rises)
        {
            return;
        }
        self.add_side(line, face);
        if top_down.is_enclosed && span.slants[1] - span.slants[0] > NARROWEST_OCCLUDER {
            self.add_occluders(mesh, side, &span, top_down.eye.z);
        }
    }

    fn add_occluders(&mut self, mesh: &Mesh, side: &SideGeometry, span: &Span, eye: f32) {
        let mut add = |bottom: Option<Vec2>, top: Option<Vec2>| {
            self.horizon.add([0, 1].map(|end| {
                let at = |edge: Vec2| edge.x + (edge.y - edge.x) * span.along[end] - eye;
                let bottom = bottom.map_or(f32::NEG_INFINITY, |edge| at(edge) + MARGIN);
                let top = top.map_or(f32::INFINITY, |edge| at(edge) - MARGIN);
                let (slant, inverse_depth) = (span.slants[end], span.inverse_depths[end]);
                End { slant, inverse_depth, heights: [bottom, top] }
            }));
        };
        side.hides_below.inspect(|&top| add(None, Some(top)));
        side.hides_above.inspect(|&bottom| add(Some(bottom), None));
        for wall in mesh.primitives.slice(side.primitives.clone().unwrap_or_default()) {
            let is_whole = wall.points[2] == Vec2::Y;
            if is_whole && wall.flags.contains(PrimitiveFlags::OCCLUDES | PrimitiveFlags::DILATED) {
                let is_grounded = side.hides_below.is_some_and(|it| wall.bottom.cmple(it).all());
                add(Some(wall.bottom).filter(|_| !is_grounded), Some(wall.top));
            }
        }
    }

    #[inline]
    fn add_side(&mut self, line: &LineGeometry, face: Face) {
        match line.sides[face as usize].primitives.clone() {
            Some(primitives) => self.walls.extend(primitives),
            None => self.stale_sides.push((LineId(line.number), face)),
        }
    }

    /// Lists primitives that differ only in their corners, if they show from this side.
    #[inline]
    fn add_run(&mut self, mesh: &Mesh, view: &CullingView, run: Range<u32>) {
        let (primitive, eye) = (&mesh.primitives[run.start], view.camera.eye);
        let (surface, has) = (&mesh.surfaces[primitive.surface], |it| primitive.flags.contains(it));
        let class = Class::of(surface, primitive.flags);
        let shows = matches!(class, Class::Blank | Class::Portal) || surface.faces(eye);
        let is_left_out = has(PrimitiveFlags::HIDDEN)
            || (has(PrimitiveFlags::LINE_PORTAL) && view.is_deepest)
            || (has(PrimitiveFlags::BURIED) && !mesh.surfaces[primitive.support].faces(eye));
        if shows && !is_left_out {
            primitive.add_indices(run.clone(), &mut self.indices[class as usize]);
            self.lists[class as usize].extend(run);
        }
    }
}

/// The part of a side that is in view, from left to right.
struct Span {
    slants: [f32; 2],
    inverse_depths: [f32; 2],
    /// How far along the side each end is.
    along: [f32; 2],
}

impl Span {
    /// The ends are relative to the eye, and `edges` are the slants at which to cut it.
    #[inline]
    fn new([left, right]: [Vec2; 2], edges: [f32; 2]) -> Option<Self> {
        let inside = |end: Vec2| Vec2::new(end.x - edges[0] * end.y, edges[1] * end.y - end.x);
        let (from, to) = (inside(left), inside(right));
        if from.max(to).min_element() < 0.0 {
            return None;
        }
        let crossings = from / (from - to);
        let along = [
            Vec2::select(from.cmplt(Vec2::ZERO), crossings, Vec2::ZERO).max_element(),
            Vec2::select(to.cmplt(Vec2::ZERO), crossings, Vec2::ONE).min_element(),
        ];
        let ends = [0, 1].map(|end| {
            if along[end] == end as f32 { [left, right][end] } else { left.lerp(right, along[end]) }
        });
        let inverse_depths = ends.map(|end| end.y.max(LEAST_DEPTH).recip());
        let slants = [0, 1].map(|end| ends[end].x * inverse_depths[end]);
        (along[0] < along[1] && slants[0] < slants[1]).then_some(Self {
            slants,
            inverse_depths,
            along,
        })
    }
}

/// Fake planes can draw a sector's floor above an eye that is inside it.
fn is_enclosed(scene: &Scene, surfaces: &Surfaces, camera: &Camera, outlook: &Outlook) -> bool {
    let place = FixedVec2::new(Fixed::from_f64(camera.eye.x), Fixed::from_f64(camera.eye.y));
    let sector = surfaces.sector(scene.level.sector_at(place));
    outlook.is_enclosed() && sector.floor.faces(camera.eye) && sector.ceiling.faces(camera.eye)
}
