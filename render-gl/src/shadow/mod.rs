//! The shadows of objects.
//!
//! A caster's picture, as seen from its light, is rendered into a cell of an atlas. That silhouette
//! is projected along the light's path, onto the level. None of this touches the simulation.

mod atlas;
mod caster;
mod direction;
mod projector;

use bytemuck::{Pod, Zeroable};
use engine_core::render::{Sprite, SpriteFlags};
use glam::{Vec2, Vec3};

use self::atlas::Atlas;
pub use self::atlas::{
    CELL_MARGIN, CELL_SIDE, SILHOUETTE_ATLAS_SIDE, SILHOUETTE_FORMAT, Silhouette,
};
use self::caster::Caster;
pub use self::direction::ShadowSwing;
pub use self::projector::Projector;
use crate::QuickMap;
use crate::camera::PitchedCamera;
use crate::context::FrameContext;
use crate::geometry::Bounds;
use crate::gpu::Gpu;
use crate::indexed::IndexedStore;
use crate::lighting::ShadowSettings;

/// The most shadows in a frame, blobs included.
pub const MAX_SHADOWS: usize = 96;
/// A caster this many times its own size away has no shadow. It fades over the last third.
const FURTHEST: f32 = 90.0;
/// Nor has one that is this many pixels across, which in a small picture comes sooner.
const SMALLEST: f32 = 8.0;

/// A shadow as shaders read it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ShadowRecord {
    /// The middle of its picture.
    centre: Vec3,
    /// How far past that it starts, which is negative.
    start: f32,
    /// The products of these with an offset from the centre run from -1 to 1 over the picture.
    across: Vec3,
    fade_start: f32,
    down: Vec3,
    end: f32,
    direction: Vec3,
    /// How much of it is the silhouette, and not a blob.
    silhouette_share: f32,
    /// The light that it takes away, at most.
    blocked_light: Vec3,
    /// How much of its light is a lamp's or the sun's, and not ambient.
    directness: f32,
    light: Vec3,
    opacity: f32,
    feet: Vec3,
    padding: u32,
    /// The corner of its cell in the atlas, in pixels.
    cell: Vec2,
    spare: Vec2,
}

pub struct Shadows {
    /// This frame's shadows, and the box of each.
    pub records: Vec<ShadowRecord>,
    pub projectors: Vec<Projector>,
    pub atlas: Atlas,
    casters: QuickMap<u64, Caster>,
}

impl Shadows {
    pub fn new(gpu: &Gpu) -> Self {
        let (records, projectors, casters) = Default::default();
        Self { records, projectors, atlas: Atlas::new(gpu), casters }
    }

    pub fn update(
        &mut self,
        context: FrameContext,
        settings: &ShadowSettings,
        store: &mut IndexedStore,
        candidates: &[&Sprite],
    ) {
        let mut before = std::mem::take(&mut self.casters);
        self.records.clear();
        self.projectors.clear();
        self.atlas.begin_frame();
        for (rank, (sprite, opacity)) in
            largest_casters(context, candidates).into_iter().enumerate()
        {
            let mut caster =
                Caster::follow(before.remove(&sprite.identity), context, settings, sprite);
            let projector = Projector::new(context, sprite, caster.direction);
            let wants_silhouette = rank < settings.most_silhouettes;
            let cell = (wants_silhouette || caster.has_silhouette())
                .then(|| self.atlas.cell(store, context.scene, projector.patch))
                .flatten();
            let share = caster.ease_silhouette(context, wants_silhouette && cell.is_some());

            self.records.push(ShadowRecord {
                silhouette_share: if cell.is_some() { share } else { 0.0 },
                blocked_light: caster.blocked_light,
                directness: caster.directness,
                light: caster.light,
                opacity,
                feet: sprite.position.as_vec3(),
                cell: cell.unwrap_or_default(),
                ..projector.record()
            });
            self.projectors.push(projector);
            self.casters.extend((sprite.identity != 0).then_some((sprite.identity, caster)));
        }
    }
}

/// The distance past which a caster has no shadow, in its own sizes.
fn furthest(camera: &PitchedCamera) -> f32 {
    FURTHEST.min(camera.level.focal as f32 / SMALLEST)
}

#[inline]
fn size_of_caster(sprite: &Sprite) -> f32 {
    sprite.height.max(2.0 * sprite.radius) as f32
}

/// Whether a sprite casts a shadow, and is near enough for that to be drawn.
#[inline]
pub fn is_caster(sprite: &Sprite, camera: &PitchedCamera) -> bool {
    (sprite.shadow_scale != 0.0 || sprite.flags.contains(SpriteFlags::CASTS_SHADOW))
        && sprite.position.as_vec3a().distance(camera.eye)
            < furthest(camera) * size_of_caster(sprite)
}

/// The casters whose shadows may be in view, from the largest on the screen, each with the
/// strength of its shadow. That reaches zero just as a caster loses its place.
fn largest_casters<'a>(
    FrameContext { camera, culler, lightmap, .. }: FrameContext,
    candidates: &[&'a Sprite],
) -> Vec<(&'a Sprite, f32)> {
    let mut casters = Vec::from_iter(candidates.iter().filter_map(|&sprite| {
        let (feet, size) = (sprite.position.as_vec3a(), size_of_caster(sprite));
        let reach = Bounds::around([feet]).grown(2.0 * size + lightmap.rig.shadows.distance);
        culler.may_show(reach).then(|| (sprite, feet.distance(camera.eye) / size))
    }));
    casters.sort_by(|a, b| a.1.total_cmp(&b.1));
    let limit = casters
        .get(MAX_SHADOWS)
        .map_or(furthest(camera), |first_left_out| first_left_out.1.max(1.0));
    let opacity = |distance: f32| (3.0 * (1.0 - distance / limit)).clamp(0.0, 1.0);
    let kept = casters.into_iter().take(MAX_SHADOWS);
    kept.map(|(sprite, distance)| (sprite, opacity(distance))).collect()
}
