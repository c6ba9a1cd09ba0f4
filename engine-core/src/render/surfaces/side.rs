//! The walls of one side of a line.

mod fof;
mod light;
mod middle;

use glam::DVec2;

use self::light::Lighting;
use super::{Edge, Fill, SectorSurfaces, Trapezoid, Wall, WallBand, WallMapping, WallPart};
use crate::graphics::{Blend, TextureId};
use crate::level::{Face, Game, Line, LineFlags, LineId, Portal, SectorId, Side, SidePart};
use crate::math::FixedVec2;
use crate::render::{Falloff, Scene};
use crate::table::Id;

/// What there is to draw on one side of a line, for an eye on that side.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SideSurfaces {
    /// Its left and right ends.
    pub ends: [DVec2; 2],
    /// Its walls. Of two that overlap, the earlier is in front.
    pub walls: Vec<Wall>,
    /// The light on them.
    pub bands: Vec<WallBand>,
    /// Whether the floor stops here. If so, it fills all of the picture below its edge that
    /// nothing nearer has, as far as it faces the eye. That is how a floor floods the gap left by
    /// a missing texture, and how a sky floor hides what is beyond it.
    pub floor_stops: bool,
    /// Whether the ceiling stops here, likewise. Sky that goes on across the line does not stop,
    /// whatever its heights, so taller things behind stay in view.
    pub ceiling_stops: bool,
    /// Whether the two sectors' FOFs have different flats.
    pub(crate) fofs_change: bool,
    /// Whether nothing beyond it can be seen.
    pub closed: bool,
    /// What it shows between its floor and ceiling in place of its walls, portal depth allowing.
    pub portal: Option<Portal>,
}

impl SideSurfaces {
    /// The light on one of its walls, from the top down.
    pub fn bands_of(&self, wall: &Wall) -> &[WallBand] {
        &self.bands[wall.bands.start as usize..wall.bands.end as usize]
    }

    /// Whether the picture would be the same without the line.
    #[inline]
    pub fn is_invisible(&self) -> bool {
        self.walls.is_empty() && !(self.floor_stops | self.ceiling_stops | self.fofs_change)
    }

    /// Works a side out in this one's memory, and returns a copy that has none to spare. Most
    /// sides never change, and a level has tens of thousands.
    pub(super) fn fair_copy(
        &mut self,
        scene: &Scene,
        sectors: &[SectorSurfaces],
        id: LineId,
        face: Face,
    ) -> Self {
        let Self { walls, bands, .. } = std::mem::take(self);
        (self.walls, self.bands) = (walls, bands);
        self.rebuild(scene, sectors, id, face);
        self.clone()
    }

    pub(super) fn rebuild(
        &mut self,
        scene: &Scene,
        sectors: &[SectorSurfaces],
        id: LineId,
        face: Face,
    ) {
        self.walls.clear();
        self.bands.clear();
        let (level, line) = (scene.level, &scene.level.lines[id]);
        let (Some(side), Some(front)) = (line.side(face), line.sector(face)) else { return };
        let [start, end] = level.line_ends(line).map(FixedVec2::to_f64);
        let ends = if face == Face::Front { [start, end] } else { [end, start] };
        let room = |id: SectorId| Room::new(id, &sectors[id.index()], ends);
        let back =
            line.sector(face.opposite()).filter(|_| line.flags.contains(LineFlags::TWO_SIDED));

        self.ends = ends;
        self.portal = line.portal.filter(|_| face == Face::Front);
        let mut builder =
            Builder { scene, id, line, side: &level.sides[side], front: room(front), out: self };
        match back.map(room) {
            Some(inner) if line.polyobject.is_some() => builder.polyobject(&inner, face),
            Some(back) => builder.two_sided(&back),
            None => builder.one_sided(),
        }
        if self.portal.is_some() {
            (self.closed, self.floor_stops, self.ceiling_stops) = (true, true, true);
        }
    }
}

/// A sector where it meets the side.
struct Room<'a> {
    id: SectorId,
    surfaces: &'a SectorSurfaces,
    floor: Edge,
    ceiling: Edge,
}

impl<'a> Room<'a> {
    fn new(id: SectorId, surfaces: &'a SectorSurfaces, ends: [DVec2; 2]) -> Self {
        let [floor, ceiling] = [&surfaces.floor, &surfaces.ceiling].map(|flat| flat.height);
        Self { id, surfaces, floor: Edge::of(floor, ends), ceiling: Edge::of(ceiling, ends) }
    }

    /// The floor as a texture hangs from it: along its slope, or at its stored height.
    fn floor_anchor(&self, skewed: bool) -> Edge {
        if skewed { self.floor } else { Edge::level(self.surfaces.stored_floor) }
    }

    fn ceiling_anchor(&self, skewed: bool) -> Edge {
        if skewed { self.ceiling } else { Edge::level(self.surfaces.stored_ceiling) }
    }
}

/// A wall's looks, before it is cut into pieces.
struct WallStyle<'a> {
    part: WallPart,
    texture: TextureId,
    mapping: WallMapping,
    blend: Blend,
    lighting: Lighting<'a>,
}

struct Builder<'a> {
    scene: &'a Scene<'a>,
    id: LineId,
    line: &'a Line,
    side: &'a Side,
    front: Room<'a>,
    out: &'a mut SideSurfaces,
}

impl Builder<'_> {
    fn has(&self, flag: LineFlags) -> bool {
        self.line.flags.contains(flag)
    }

    fn one_sided(&mut self) {
        let out = &mut *self.out;
        (out.closed, out.floor_stops, out.ceiling_stops, out.fofs_change) =
            (true, true, true, true);
        let (front, skewed) = (&self.front, !self.has(LineFlags::NO_SKEW));
        let anchor = if self.has(LineFlags::LOWER_UNPEGGED) {
            front.floor_anchor(skewed)
        } else {
            front.ceiling_anchor(skewed)
        };
        let whole = Trapezoid::between(front.floor, front.ceiling);
        self.add_solid(WallPart::Solid, &self.side.middle, anchor, whole);
    }

    fn two_sided(&mut self, back: &Room) {
        let (here, there) = (self.front.surfaces, back.surfaces);
        let is_doom = self.scene.level.game == Game::Doom;
        let open_above = here.ceiling.fill == Fill::SKY && there.ceiling.fill == Fill::SKY;
        let open_below = here.floor.fill == Fill::SKY && there.floor.fill == Fill::SKY && !is_doom;

        let (seam, closed) =
            (here.seam_with(there), !open_above && !open_below && self.is_shut(back));
        self.out.closed = closed;
        self.out.ceiling_stops = closed || (!open_above && seam.ceiling);
        self.out.floor_stops = closed || (!open_below && seam.floor);
        self.out.fofs_change = seam.fofs;

        if !open_above {
            self.upper(back);
        }
        if !open_below {
            self.lower(back, is_doom);
        }
        if !closed {
            self.middle(back, open_below, open_above);
            self.fof_sides(back, open_below, open_above);
        }
    }

    fn is_shut(&self, back: &Room) -> bool {
        let front = &self.front;
        let upper_hides = self.side.upper.texture.is_some() || front.ceiling.is_under(back.ceiling);
        let lower_hides = self.side.lower.texture.is_some() || back.floor.is_under(front.floor);
        back.ceiling.is_under(front.floor)
            || front.ceiling.is_under(back.floor)
            || (back.ceiling.is_under(back.floor) && upper_hides && lower_hides)
    }

    fn upper(&mut self, back: &Room) {
        let (front, skewed, part) = (&self.front, self.has(LineFlags::SKEW), &self.side.upper);
        let Some(texture) = part.texture else { return };
        let anchor = if self.has(LineFlags::UPPER_UNPEGGED) {
            front.ceiling_anchor(skewed)
        } else {
            // A skewed texture is lifted by its own height in map units, whatever its scale.
            let lift = if skewed { self.texture_size(texture).y } else { 0.0 };
            back.ceiling_anchor(skewed).map(|z| z + lift)
        };
        let (step, floor) = (Trapezoid::between(back.ceiling, front.ceiling), front.floor);
        let pieces = step.into_iter().flat_map(|step| step.over(floor));
        self.add_solid(WallPart::Upper, part, anchor, pieces);
    }

    fn lower(&mut self, back: &Room, is_doom: bool) {
        let (front, skewed) = (&self.front, self.has(LineFlags::SKEW));
        let anchor = match (self.has(LineFlags::LOWER_UNPEGGED), is_doom) {
            (false, _) => back.floor_anchor(skewed),
            (true, false) => front.floor_anchor(skewed),
            (true, true) => front.ceiling_anchor(skewed),
        };
        // Where the ceiling goes on across the line, nothing cuts the step short.
        let limit = if self.out.ceiling_stops { front.ceiling } else { back.floor };
        let step = Trapezoid::between(front.floor, back.floor);
        let pieces = step.into_iter().flat_map(|step| step.under(limit));
        self.add_solid(WallPart::Lower, &self.side.lower, anchor, pieces);
    }

    fn add_solid(
        &mut self,
        part: WallPart,
        look: &SidePart,
        anchor: Edge,
        pieces: impl IntoIterator<Item = Trapezoid>,
    ) {
        let Some(texture) = look.texture else { return };
        let offset = self.side.offset.to_f64() + look.offset.to_f64();
        let mapping = self.mapping(offset, look.scale.to_f64(), anchor);
        let lighting = Lighting::Solid(&self.front.surfaces.lights);
        self.add(&WallStyle { part, texture, mapping, blend: Blend::OPAQUE, lighting }, pieces);
    }

    /// The mapping that puts texel `offset` at the left end of `anchor`.
    fn mapping(&self, offset: DVec2, scale: DVec2, anchor: Edge) -> WallMapping {
        let left = offset.x * scale.x.signum();
        let length = self.out.ends[0].distance(self.out.ends[1]);
        WallMapping {
            u: Edge { left, right: left + length * scale.x },
            v: anchor.map(|z| z * scale.y + offset.y),
            v_scale: scale.y,
        }
    }

    fn texture_size(&self, texture: TextureId) -> DVec2 {
        let picture = self.scene.assets.texture(texture);
        DVec2::new(picture.width().into(), picture.height().into())
    }

    fn add(&mut self, wall_style: &WallStyle, pieces: impl IntoIterator<Item = Trapezoid>) {
        let &WallStyle { part, texture, mapping, blend, .. } = wall_style;
        let masked = matches!(part, WallPart::Middle | WallPart::Fof(_));
        let reach = Falloff::WALL_REACH / if masked { mapping.v_scale.abs() as f32 } else { 1.0 };
        let falloff = Falloff::Smooth { reach: reach.min(f32::MAX) };
        for piece in pieces {
            let bands = self.light(piece, &wall_style.lighting);
            let (negative, shift) = self.negative_columns(piece, wall_style);
            for shape in piece.replace_where(negative, piece) {
                let shift = if Some(shape.span) == negative { shift } else { 0.0 };
                let mapping = WallMapping { u: mapping.u.map(|u| u + shift), ..mapping };
                let bands = bands.clone();
                let wall = Wall { part, shape, texture, mapping, masked, blend, falloff, bands };
                self.out.walls.push(wall);
            }
        }
    }

    /// SRB2 reads a negative texel column as unsigned, which shifts a texture whose width is not
    /// a power of two. Gives the span where that happens, and by how much.
    fn negative_columns(
        &self,
        piece: Trapezoid,
        wall_style: &WallStyle,
    ) -> (Option<[f64; 2]>, f64) {
        let span = Edge::level(0.0).above(wall_style.mapping.u, piece.span);
        if span.is_none() || self.scene.level.game == Game::Doom {
            return (None, 0.0);
        }
        let shift = 2_f64.powi(32) % self.texture_size(wall_style.texture).x;
        (span.filter(|_| shift > 0.0), shift)
    }
}
