//! The box through which a silhouette is projected, and the solid things that stop its shadow.

use bytemuck::Zeroable;
use engine_core::level::{PlaneKind, SectorId};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::render::surfaces::Facing;
use engine_core::render::{Sprite, SpriteFlags};
use glam::{Mat3A, Vec2, Vec3, Vec3A, Vec4};

use super::atlas::Shape;
use super::movers::Prism;
use super::stencil::Stencil;
use super::{CELL_MARGIN, CELL_SIDE, ShadowRecord};
use crate::context::FrameContext;
use crate::geometry::{Bounds, plane_through};
use crate::lightmap::blocker::{Blocker, Kinds};
use crate::lightmap::rays::Rays;
use crate::lightmap::survey::{blocks_light, flat_blockers};
use crate::outline::Outline;

/// A sprite stands for a body this many times as deep as it is wide.
const DEPTH: f32 = 0.7;
const WITH_MARGIN: f32 = CELL_SIDE as f32 / (CELL_SIDE - 2 * CELL_MARGIN) as f32;
/// The shadow of a FOF or a polyobject starts to fade this many units past it, and ends at this.
pub const MOVER_FADE: [f32; 2] = [448.0, 768.0];

/// A picture that faces the light. An upright one would shrink to a line under a high sun.
#[derive(Clone, PartialEq)]
pub struct Projector {
    owner: Owner,
    centre: Vec3,
    /// From the centre to the middle of the right edge of its cell, and of the bottom edge.
    half_sides: [Vec3; 2],
    direction: Vec3,
    /// The distances past the centre at which the shadow starts, begins to fade, and ends.
    depths: [f32; 3],
}

#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Object(SectorId),
    /// A FOF or a polyobject, which fills this box.
    Mover(Bounds),
}

impl Projector {
    /// The shadow of some prisms. It falls at least a little downwards.
    pub fn of_prisms(prisms: &[Prism], direction: Vec3) -> (Self, Shape) {
        let direction = direction.with_z(direction.z.min(-0.3)).normalize();
        let right = (-direction.truncate().normalize_or(Vec2::X).perp()).extend(0.0);
        let axes = Mat3A::from_cols(right.into(), direction.cross(right).into(), direction.into());
        let corners = || prisms.as_flattened().iter().copied();
        let (solid, to_axes) = (Bounds::around(corners()), axes.transpose());
        let seen = Bounds::around(corners().map(|corner| to_axes * (corner - solid.low)));
        let centre = solid.low + axes * seen.low.midpoint(seen.high);
        let half = (seen.size() / 2.0).max(Vec3A::ONE) * Vec3A::new(WITH_MARGIN, WITH_MARGIN, 1.0);
        let stencil = Stencil::of(prisms, |point| (to_axes * (point - centre) / half).truncate());
        let projector = Self {
            owner: Owner::Mover(solid),
            centre: centre.into(),
            half_sides: [axes.x_axis * half.x, axes.y_axis * half.y].map(Vec3::from),
            direction,
            depths: [-half.z, half.z + MOVER_FADE[0], half.z + MOVER_FADE[1]],
        };
        (projector, Shape::Solid(Box::new(stencil)))
    }

    pub fn of_sprite(context: FrameContext, sprite: &Sprite, direction: Vec3) -> (Self, Shape) {
        let (assets, has) = (context.scene.assets, |flag| sprite.flags.contains(flag));
        let away =
            direction.truncate().normalize_or(Vec2::from_angle(sprite.angle.to_radians() as f32));
        let turn = Angle::from_degrees_f64(away.to_angle().to_degrees().into()) - sprite.angle;
        let frame = assets.sprite_frame(sprite.sprite, sprite.frame);
        let (patch, mirrored) =
            frame.seen_from(if has(SpriteFlags::MIRRORED) { -turn } else { turn });
        let sign = |flipped| if flipped { -1.0 } else { 1.0 };
        let right = (-away.perp()).extend(0.0);
        let flip = Vec2::new(
            sign(mirrored ^ has(SpriteFlags::FLIP_X) ^ has(SpriteFlags::MIRRORED)),
            sign(has(SpriteFlags::FLIP_Y)),
        );

        let (picture, scale) = (assets.patch(patch), sprite.scale.as_vec2());
        let texels = Vec2::new(picture.width().into(), picture.height().into());
        let offset = (texels / 2.0 - Vec2::from(picture.origin().map(f32::from))) * scale * flip;
        let hang = if has(SpriteFlags::FLIP_Y) { sprite.height as f32 } else { 0.0 };
        let centre = sprite.position.as_vec3() + right * offset.x + Vec3::Z * (hang - offset.y);

        // The body is a box, which is `length` long as the light sees it, and `depth` deep.
        let half = (texels * scale.abs() / 2.0).max(Vec2::splat(0.5));
        let (body, slant) = (
            Vec2::new(half.x * DEPTH, half.y),
            Vec2::new(direction.z.abs(), direction.truncate().length()),
        );
        let (length, depth) = ((body * slant).length(), body.x * slant.y + body.y * slant.x);
        let half_sides = [right * half.x * flip.x, direction.cross(right) * length * flip.y];
        let radius = body.extend(half.x).length();
        let projector = Self {
            owner: Owner::Object(sprite.sector),
            centre,
            half_sides: half_sides.map(|side| side * WITH_MARGIN),
            direction,
            depths: [-depth, radius, radius + context.lightmap.rig.shadows.distance],
        };
        (projector, Shape::Picture(patch))
    }

    /// A box round the FOF or polyobject whose shadow it is.
    pub fn solid(&self) -> Option<Bounds> {
        if let Owner::Mover(bounds) = self.owner { Some(bounds) } else { None }
    }

    /// The part of a record that is the shadow's shape.
    pub fn record(&self) -> ShadowRecord {
        let [across, down] = self.half_sides.map(|side| side / side.length_squared());
        let Self { centre, direction, depths: [start, fade_start, end], .. } = *self;
        ShadowRecord {
            centre,
            start,
            across,
            fade_start,
            down,
            end,
            direction,
            ..ShadowRecord::zeroed()
        }
    }

    pub fn direction(&self) -> Vec3A {
        self.direction.into()
    }

    /// The corners of the end of the box that is nearest the light, and the way to the other end.
    fn corners(&self) -> ([Vec3A; 4], Vec3A) {
        let ([right, down], [start, _, end]) = (self.half_sides, self.depths);
        let corners = [right + down, right - down, down - right, -right - down]
            .map(|corner| Vec3A::from(self.centre + corner + self.direction * start));
        (corners, self.direction() * (end - start))
    }

    pub fn bounds(&self) -> Bounds {
        let (corners, path) = self.corners();
        Bounds::around(corners.into_iter().flat_map(|corner| [corner, corner + path]))
    }

    /// The sides of the part of the box that the silhouette can cover, facing inwards.
    pub fn planes(&self) -> [Vec4; 7] {
        let ([right, down], [start, _, end]) = (self.half_sides, self.depths);
        let inset = 1.0 - CELL_MARGIN as f32 / CELL_SIDE as f32;
        let ends = [self.direction * start, self.direction * end];
        let [a, b, c, d] = [right, -right, down, -down].map(|side| (side * inset, -side));
        let first = (ends[0], self.direction);
        // What is higher than a platform is never in its shadow, though it may be in the box.
        let top = self.solid().map_or(first, |it| (Vec3::from(it.high) - self.centre, Vec3::NEG_Z));
        [a, b, c, d, first, top, (ends[1], -self.direction)]
            .map(|(offset, normal)| plane_through((self.centre + offset).into(), normal.into()))
    }

    /// What lies in the shadow's path, from the largest. Only the first along each ray is darkened.
    pub fn blockers(&self, context: FrameContext) -> Vec<Blocker> {
        let ((corners, path), bounds) = (self.corners(), self.bounds());
        let mut rays = Rays::new(&corners);
        rays.aim_along(path);

        let mut near = match self.owner {
            Owner::Object(sector) => self.moving_flats(context, sector, bounds),
            Owner::Mover(_) => Vec::new(),
        };
        let top = self.solid().map_or(f32::INFINITY, |solid| solid.high.z);
        let may_stop = |it: &Blocker| {
            let faces = it.normal().dot(self.direction()) < 0.0 && it.bounds().low.z < top;
            faces && it.kind.intersects(Kinds::WALLS) && rays.entry(it.bounds()).is_some()
        };
        near.retain(may_stop);
        near.extend(
            context.lightmap.survey.tracer.within(bounds).filter(|it| may_stop(it)).cloned(),
        );
        near.sort_by(|a, b| {
            b.bounds().size().length_squared().total_cmp(&a.bounds().size().length_squared())
        });
        near
    }

    /// The lifts, platforms and polyobjects along the shadow, which the baker knows nothing of.
    fn moving_flats(
        &self,
        FrameContext { scene, surfaces, mesh, .. }: FrameContext,
        sector: SectorId,
        bounds: Bounds,
    ) -> Vec<Blocker> {
        let (level, mut flats) = (scene.level, Vec::new());
        let along = [0.0, self.depths[1], self.depths[2]].map(|depth| {
            let point = (self.centre + self.direction * depth).as_dvec3();
            level.sector_at(FixedVec2::new(Fixed::from_f64(point.x), Fixed::from_f64(point.y)))
        });
        let mut sectors = Vec::from_iter(along.into_iter().chain([sector]));
        sectors.sort_by_key(|id| id.0);
        sectors.dedup();
        for id in sectors {
            let drawn = surfaces.sector(id);
            let tops = drawn.fof_flats.iter().filter(|flat| {
                matches!(flat.block, Some((fof, PlaneKind::Ceiling)) if !blocks_light(level, &level.fofs[fof]))
            });
            let floor = level.sectors[id].floor.movable.then_some(&drawn.floor);
            for flat in tops.chain(floor).filter(|flat| flat.blend.is_opaque()) {
                flats.extend(flat_blockers(mesh.outline(id), flat.height, Facing::Up));
            }
        }
        for (id, polyobject) in level.polyobjects.entries().filter(|(_, one)| one.movable) {
            if mesh.may_polyobject_cover(id, bounds) {
                let outline = Outline::of_polyobject(level, polyobject);
                flats.extend(
                    surfaces
                        .polyobject_flats(id)
                        .iter()
                        .flat_map(|flat| flat_blockers(&outline, flat.height, Facing::Up)),
                );
            }
        }
        flats
    }
}
