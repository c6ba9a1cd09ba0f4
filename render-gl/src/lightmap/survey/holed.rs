//! The blockers that light passes through the holes of: fences, foliage, grates and scenery.

use std::collections::HashSet;
use std::sync::Arc;

use engine_core::graphics::{HOLE, PatchId, Picture, TextureId};
use engine_core::level::{Face, Fof, Line, PlaneKind};
use engine_core::math::Angle;
use engine_core::render::surfaces::{Edge, Fill, Flat, SideSurfaces, Wall, WallPart};
use engine_core::render::{Field, Sprite, SpriteFlags, SpriteShape};
use engine_core::table::Id;
use glam::{Vec2, Vec3A, Vec4};

use super::blockers::{blocks_light, flat_blockers, is_matter, stays_put, wall_blocker};
use super::{SurveyBuilder, props};
use crate::QuickMap;
use crate::geometry::plane_through;
use crate::lightmap::blocker::{Blocker, Kinds};
use crate::lightmap::mask::{Mask, Transparency};
use crate::outline::Outline;

/// The disc that shades the ground under a prop is this share of its picture's greatest width.
const CROWN: f32 = 0.8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Texture(TextureId),
    Patch(PatchId),
    Disc,
}

struct Found<'a> {
    survey: &'a SurveyBuilder<'a>,
    blockers: Vec<Blocker>,
    transparencies: QuickMap<Source, Arc<Transparency>>,
    /// The row at which each picture is widest, and its width there.
    crowns: QuickMap<PatchId, Vec2>,
}

impl SurveyBuilder<'_> {
    pub(super) fn holed_blockers(&self) -> Vec<Blocker> {
        let (blockers, transparencies, crowns) = Default::default();
        let (level, mut found) =
            (self.level, Found { survey: self, blockers, transparencies, crowns });
        for id in level.sectors.ids() {
            for flat in &self.surfaces.sector(id).fof_flats {
                if flat.block.is_some_and(|(fof, _)| self.is_holed(&level.fofs[fof])) {
                    found.add_flat(&self.outlines[id.index()], flat);
                }
            }
        }
        for (id, polyobject) in level.polyobjects.entries().filter(|(_, one)| !one.movable) {
            for flat in self.surfaces.polyobject_flats(id).iter().filter(|flat| flat.masked) {
                found.add_flat(&Outline::of_polyobject(level, polyobject), flat);
            }
        }
        for (id, line) in level.lines.entries() {
            for side in Face::BOTH.map(|face| self.surfaces.side(id, face)) {
                let walls = side.walls.iter().filter(|wall| self.hangs_still(line, wall));
                walls.for_each(|wall| found.add_wall(side, wall));
            }
        }
        // A sheet has a picture on each side, and either blocks light that comes from both.
        let mut places = HashSet::new();
        found.blockers.retain(|blocker| {
            let mut corners = blocker.corners.map(|it| it.round().as_ivec3().to_array()).to_vec();
            corners.sort_unstable();
            corners.dedup();
            places.insert(corners)
        });
        let sprites = self.props.iter().map(|prop| &prop.sprite);
        sprites.filter(|it| props::has_baked_shadow(it)).for_each(|it| found.add_cards(it));
        found.blockers
    }

    fn is_holed(&self, fof: &Fof) -> bool {
        is_matter(fof) && stays_put(self.level, fof) && !blocks_light(self.level, fof)
    }

    /// Whether a wall is in the open, and nothing can move it.
    fn hangs_still(&self, line: &Line, wall: &Wall) -> bool {
        let level = self.level;
        let sectors = Face::BOTH.into_iter().filter_map(|face| line.sector(face));
        match (wall.part, line.polyobject) {
            (_, Some(id)) => !level.polyobjects[id].movable,
            (WallPart::Middle, _) => sectors
                .flat_map(|id| PlaneKind::BOTH.map(|it| level.sectors[id].plane(it)))
                .all(|it| !it.movable),
            (WallPart::Fof(control), _) => {
                let mut fofs = sectors.flat_map(|id| level.fofs_in(id));
                fofs.any(|(_, fof)| fof.control == control && self.is_holed(fof))
            }
            _ => false,
        }
    }
}

impl Found<'_> {
    fn add(
        &mut self,
        blockers: impl IntoIterator<Item = Blocker>,
        source: Source,
        axes: [Vec4; 2],
    ) {
        let assets = self.survey.assets;
        let transparency = self.transparencies.entry(source).or_insert_with(|| {
            Arc::new(match source {
                Source::Texture(id) => Transparency::of(assets.texture(id)),
                Source::Patch(id) => Transparency::of(assets.patch(id)),
                Source::Disc => Transparency::disc(),
            })
        });
        let mask = Some(Arc::new(Mask { axes, transparency: transparency.clone() }));
        let kind = if matches!(source, Source::Texture(_)) { Kinds::HOLED } else { Kinds::CARD };
        self.blockers.extend(blockers.into_iter().map(|it| Blocker {
            kind,
            mask: mask.clone(),
            ..it
        }));
    }

    fn add_flat(&mut self, outline: &Outline, flat: &Flat) {
        if let (Fill::Texture(texture), true) = (flat.fill, flat.blend.is_opaque()) {
            let axis = |Field { slope, base }| slope.extend(base).as_vec4();
            let blockers = flat_blockers(outline, flat.height, flat.facing);
            self.add(blockers, Source::Texture(texture), flat.texel_fields().map(axis));
        }
    }

    fn add_wall(&mut self, side: &SideSurfaces, wall: &Wall) {
        let ([left, right], shape) = (side.ends, wall.shape);
        if !wall.blend.is_opaque() || left == right {
            return;
        }
        let axis = |edge: Edge, rise: f64| {
            let slope = (right - left) * (edge.right - edge.left) / left.distance_squared(right);
            slope.extend(rise).extend(edge.left - slope.dot(left)).as_vec4()
        };
        let part =
            |edge: Edge| Edge { left: edge.at(shape.span[0]), right: edge.at(shape.span[1]) };
        let ends = shape.span.map(|along| left.lerp(right, along));
        let axes = [axis(wall.mapping.u, 0.0), axis(wall.mapping.v, -wall.mapping.v_scale)];
        self.add(
            wall_blocker(ends, part(shape.bottom), part(shape.top)),
            Source::Texture(wall.texture),
            axes,
        );
    }

    /// A picture that always faces the eye stands for a round thing. Two crossed cards give its
    /// outline from any side, and a disc gives it from above.
    fn add_cards(&mut self, sprite: &Sprite) {
        let assets = self.survey.assets;
        let (patch, _) = assets.sprite_frame(sprite.sprite, sprite.frame).seen_from(Angle::ZERO);
        let (picture, is_flipped) =
            (assets.patch(patch), sprite.flags.contains(SpriteFlags::FLIP_Y));
        let size = Vec2::new(picture.width().into(), picture.height().into());
        let (origin, scale) = (Vec2::from(picture.origin().map(f32::from)), sprite.scale.as_vec2());
        let anchor =
            sprite.position.as_vec3a() + Vec3A::Z * sprite.height as f32 * f32::from(is_flipped);
        let down = Vec3A::Z * if is_flipped { scale.y } else { -scale.y };
        let top = anchor - down * origin.y;

        let facing = Vec2::from_angle(sprite.angle.to_radians() as f32);
        let is_round = sprite.shape == SpriteShape::Upright;
        let ways = if is_round { &[Vec2::X, Vec2::Y][..] } else { &[facing] };
        for right in ways.iter().map(|way| Vec3A::from(way.extend(0.0)) * scale.x) {
            self.add_card(top - right * origin.x, [right, down], size, Source::Patch(patch));
        }
        if is_round {
            let crown = *self.crowns.entry(patch).or_insert_with(|| widest_row(picture));
            let sides = [Vec3A::X, Vec3A::Y].map(|axis| axis * crown.x * scale.x * CROWN);
            self.add_card(
                top + down * crown.y - (sides[0] + sides[1]) / 2.0,
                sides,
                Vec2::ONE,
                Source::Disc,
            );
        }
    }

    /// `steps` go from one texel to the next, across and down.
    fn add_card(&mut self, corner: Vec3A, steps: [Vec3A; 2], size: Vec2, source: Source) {
        let [across, down] = [steps[0] * size.x, steps[1] * size.y];
        let corners = [corner, corner + down, corner + down + across, corner + across];
        let axes = steps.map(|step| plane_through(corner, step / step.length_squared()));
        self.add(Blocker::new(corners, Kinds::CARD), source, axes);
    }
}

/// The most texels in any row of a picture, and the number of that row.
fn widest_row(picture: &Picture) -> Vec2 {
    let width = |row: u16| {
        (0..picture.width()).filter(|&x| picture.column(x)[usize::from(row)] != HOLE).count()
    };
    let (width, row) = (0..picture.height()).map(|row| (width(row), row)).max().unwrap_or_default();
    Vec2::new(width as f32, row.into())
}
