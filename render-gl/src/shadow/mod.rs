//! The shadows of objects, and of the FOFs and polyobjects that move.
//!
//! A caster's picture, as seen from its light, is rendered into a cell of an atlas. That silhouette
//! is projected along the light's path, onto the level. None of this touches the simulation.

mod atlas;
mod caster;
mod direction;
mod movers;
mod projector;
mod stencil;

use bytemuck::{Pod, Zeroable};
use engine_core::render::{Sprite, SpriteFlags, SpriteGroup};
use glam::{Vec2, Vec3, Vec3A};

use self::atlas::Atlas;
pub use self::atlas::{
    CELL_MARGIN, CELL_SIDE, SILHOUETTE_ATLAS_SIDE, SILHOUETTE_FORMAT, Silhouette,
};
use self::caster::Caster;
pub use self::direction::ShadowSwing;
use self::movers::Mover;
use self::projector::MOVER_FADE;
pub use self::projector::Projector;
use crate::QuickMap;
use crate::baked::keeps_drop_shadow;
use crate::camera::PitchedCamera;
use crate::context::FrameContext;
use crate::geometry::Bounds;
use crate::gpu::Gpu;
use crate::indexed::IndexedStore;
use crate::lighting::ShadowSettings;

/// The most shadows in a frame, blobs included.
pub const MAX_SHADOWS: usize = 96;
/// At most this many of them are those of FOFs and polyobjects.
const MAX_MOVERS: usize = 12;
/// A caster this many times its own size away has no shadow. It fades over the last third.
const FURTHEST: f32 = 90.0;
/// Nor has one that is this many pixels across, which in a small picture comes sooner.
const SMALLEST: f32 = 8.0;
/// The automatic rig's own shadows are light, but players land by an object's.
const READABLE_DARKNESS: f32 = 0.48;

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
    /// The share of the light that it takes away, at least.
    least_darkness: f32,
    /// The corner of its cell in the atlas, in pixels.
    cell: Vec2,
    spare: Vec2,
}

pub struct Shadows {
    /// This frame's shadows, and the box of each.
    pub records: Vec<ShadowRecord>,
    pub projectors: Vec<Projector>,
    pub atlas: Atlas,
    casters: QuickMap<Identity, Caster>,
    /// Those of the level, once it has been drawn.
    movers: Option<Vec<Mover>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity {
    Object(u64),
    Mover(usize),
}

impl Shadows {
    pub fn new(gpu: &Gpu) -> Self {
        let (records, projectors, casters) = Default::default();
        Self { records, projectors, atlas: Atlas::new(gpu), casters, movers: None }
    }

    /// Forgets which light each caster has, for when the lights have changed.
    pub fn forget_lights(&mut self) {
        self.casters.clear();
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

        let mut movers = self.movers.take().unwrap_or_else(|| Mover::all(context));
        for ((number, bounds), opacity) in nearest_movers(context, &movers) {
            let (identity, middle) = (Identity::Mover(number), bounds.low.midpoint(bounds.high));
            let caster =
                Caster::follow(before.remove(&identity), context, settings, middle.into(), 0.0);
            let Some((projector, shape)) = movers[number].shadow(context, caster.direction) else {
                continue;
            };
            if let Some(cell) = self.atlas.cell(store, context.scene, shape) {
                let record =
                    ShadowRecord { silhouette_share: 1.0, cell, opacity, ..projector.record() };
                self.add(record, projector, identity, caster);
            }
        }
        self.movers = Some(movers);

        let least_darkness = READABLE_DARKNESS * f32::from(context.lightmap.rig.is_automatic());
        for (rank, (sprite, opacity)) in
            largest_casters(context, candidates).into_iter().enumerate()
        {
            let (identity, feet) = (Identity::Object(sprite.identity), sprite.position.as_vec3());
            let past = before.remove(&identity).filter(|_| sprite.identity != 0);
            let mut caster = Caster::follow(past, context, settings, feet, sprite.height as f32);
            let own = sprite.shadow_direction.and_then(|own| own.as_vec3().try_normalize());
            let (projector, shape) =
                Projector::of_sprite(context, sprite, own.unwrap_or(caster.direction));
            let wants_silhouette = rank < settings.most_silhouettes;
            let cell = (wants_silhouette || caster.has_silhouette())
                .then(|| self.atlas.cell(store, context.scene, shape))
                .flatten();
            let share = caster.ease_silhouette(context, wants_silhouette && cell.is_some());
            let (silhouette_share, cell) = cell.map(|cell| (share, cell)).unwrap_or_default();
            let record = ShadowRecord {
                silhouette_share,
                cell,
                opacity,
                least_darkness,
                ..projector.record()
            };
            self.add(record, projector, identity, caster);
        }
    }

    fn add(
        &mut self,
        record: ShadowRecord,
        projector: Projector,
        identity: Identity,
        caster: Caster,
    ) {
        let Caster { blocked_light, directness, light, feet, .. } = caster;
        self.records.push(ShadowRecord { blocked_light, directness, light, feet, ..record });
        self.projectors.push(projector);
        self.casters.insert(identity, caster);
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

/// Whether some sprite of a group may be near enough for its shadow to be drawn.
#[inline]
pub fn may_have_caster(group: &SpriteGroup, camera: &PitchedCamera) -> bool {
    let nearest = camera.eye.clamp(group.low.as_vec3a(), group.high.as_vec3a());
    nearest.distance(camera.eye) < furthest(camera) * group.largest as f32
}

/// Whether a sprite casts a shadow, and is near enough for that to be drawn.
#[inline]
pub fn is_caster(sprite: &Sprite, camera: &PitchedCamera) -> bool {
    (sprite.shadow_scale != 0.0 || sprite.flags.contains(SpriteFlags::CASTS_SHADOW))
        && !sprite.flags.contains(SpriteFlags::CASTS_NO_SHADOW)
        && sprite.position.as_vec3a().distance(camera.eye)
            < furthest(camera) * size_of_caster(sprite)
}

/// The objects whose shadows may be in view, from the largest on the screen, each with the strength
/// of its shadow. One that is baked in has none, and nor has a pickup that has its drop shadow.
fn largest_casters<'a>(
    FrameContext { camera, culler, lightmap, surfaces, .. }: FrameContext,
    candidates: &[&'a Sprite],
) -> Vec<(&'a Sprite, f32)> {
    let distance = |it: &Sprite| it.position.as_vec3a().distance(camera.eye) / size_of_caster(it);
    let shows = |&sprite: &&'a Sprite| {
        let (feet, size) = (sprite.position.as_vec3a(), size_of_caster(sprite));
        let reach = Bounds::around([feet]).grown(2.0 * size + lightmap.rig.shadows.distance);
        let has_other = || match sprite.flags.contains(SpriteFlags::CASTS_SHADOW) {
            true => lightmap.survey.things.baked_parts(sprite).shadow,
            false => keeps_drop_shadow(surfaces, sprite),
        };
        (culler.may_show(reach) && !has_other()).then_some(sprite)
    };
    let casters = candidates.iter().map(|&sprite| (sprite, distance(sprite))).collect();
    nearest(casters, shows, MAX_SHADOWS - MAX_MOVERS, furthest(camera))
}

/// The same for movers, each with its place in the list and a box round it.
fn nearest_movers(
    FrameContext { scene, camera, culler, .. }: FrameContext,
    movers: &[Mover],
) -> Vec<((usize, Bounds), f32)> {
    let distances = movers.iter().map(|mover| mover.distance(scene.level, camera.eye));
    let near = distances.enumerate().filter(|&(_, distance)| distance < movers::FURTHEST);
    let may_show = |bounds: Bounds| {
        let high = bounds.high + Vec3A::new(MOVER_FADE[1], MOVER_FADE[1], 0.0);
        culler.may_show(Bounds { high, ..bounds.grown(MOVER_FADE[1]) })
    };
    // A bridge of crumbling blocks has hundreds, and finding one's heights misses the cache.
    let shows = |&number: &usize| {
        let mover = Some(&movers[number]).filter(|it| may_show(it.column(scene.level)))?;
        mover.bounds(scene.level).filter(|&it| may_show(it)).map(|bounds| (number, bounds))
    };
    nearest(near.collect(), shows, MAX_MOVERS, movers::FURTHEST)
}

/// What `shows` gives for the nearest `count` casters that it accepts, each with the strength of its
/// shadow in place of its distance. That reaches zero at `furthest`, or just as it loses its place.
fn nearest<C, T>(
    mut candidates: Vec<(C, f32)>,
    shows: impl Fn(&C) -> Option<T>,
    count: usize,
    furthest: f32,
) -> Vec<(T, f32)> {
    candidates.sort_by(|a, b| a.1.total_cmp(&b.1));
    let shown =
        candidates.iter().filter_map(|(caster, distance)| Some((shows(caster)?, *distance)));
    let mut casters = Vec::from_iter(shown.take(count + 1));
    let limit = casters.get(count).map_or(furthest, |first_left_out| first_left_out.1.max(1.0));
    casters.truncate(count);
    casters.iter_mut().for_each(|(_, it)| *it = (3.0 * (1.0 - *it / limit)).clamp(0.0, 1.0));
    casters
}

#[test]
fn an_object_with_a_drop_shadow_casts_one_unless_it_is_told_not_to() {
    use engine_core::render::{Camera, View};

    let (assets, level) = engine_core::load::MapBuilder::room(256).build();
    let camera =
        PitchedCamera::new(Camera::new(&View::new(glam::DVec3::ZERO, 0.0)), glam::DVec2::X);
    let (sector, picture) =
        (level.sectors.ids().next().unwrap(), assets.sprite_or_stand_in("POSS"));
    let mut sprite = Sprite::new(64.0 * glam::DVec3::X, sector, picture, 0);
    (sprite.shadow_scale, sprite.height) = (1.0, 32.0);
    assert!(is_caster(&sprite, &camera));
    sprite.flags.insert(SpriteFlags::CASTS_NO_SHADOW);
    assert!(!is_caster(&sprite, &camera));
}
