//! The shadows of objects.
//!
//! A caster's picture, as seen from its light, is rendered into a cell of an atlas. That
//! silhouette stands on a card across the light's path, and **resolve** looks back from each pixel
//! to see whether the card hides the light. None of this touches the simulation.

mod atlas;
mod card;
mod caster;
mod direction;

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use engine_core::render::{RenderError, Sprite, SpriteFlags};
use glam::{Vec2, Vec3, Vec4};

#[cfg(test)]
pub use self::atlas::Silhouette;
pub use self::atlas::{ATLAS_FORMAT, ATLAS_SIDE, Atlas, CELL_MARGIN, CELL_SIDE};
use self::card::Card;
use self::caster::Caster;
pub use self::direction::ShadowSwing;
use crate::art::Art;
use crate::gpu::Gpu;
use crate::lighting::ShadowSettings;
use crate::memory::Mirror;
use crate::moment::Moment;
use crate::tilt::Bins;

/// The most shadows in a frame, blobs included.
const MAX_SHADOWS: usize = Bins::FIRST_GLOW;
/// A caster this many times its own size away has no shadow. It fades over the last third.
const FURTHEST: f32 = 90.0;

/// A shadow as shaders read it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct ShadowRecord {
    /// The middle of its card.
    centre: Vec3,
    /// How far past that it starts, which is negative.
    start: f32,
    /// The products of these with an offset from the centre run from -1 to 1 over the card.
    across: Vec3,
    fade_start: f32,
    down: Vec3,
    end: f32,
    direction: Vec3,
    /// How much of it is the silhouette, and not a blob.
    likeness: f32,
    /// The light that it takes away, at most.
    withheld: Vec3,
    /// How much of its light is a lamp's or the sun's, and not ambient.
    directness: f32,
    light: Vec3,
    opacity: f32,
    feet: Vec3,
    padding: u32,
    /// The corner of its cell in the atlas, in pixels.
    cell: Vec2,
    /// The range of the shields that may stop it.
    shields: [u32; 2],
}

/// Something solid near a caster: its plane, and then its edges.
pub type Shield = [Vec4; 5];

pub struct Shadows {
    pub records: Mirror<ShadowRecord>,
    pub shields: Mirror<Shield>,
    pub atlas: Atlas,
    casters: HashMap<u64, Caster>,
}

impl Shadows {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            records: Mirror::new(gpu, "shadows"),
            shields: Mirror::new(gpu, "shields"),
            atlas: Atlas::new(gpu),
            casters: HashMap::new(),
        }
    }

    /// Works out this frame's shadows, and marks them in `bins`.
    pub fn update(
        &mut self,
        moment: Moment,
        settings: &ShadowSettings,
        art: &mut Art,
        bins: &mut Bins,
    ) {
        let mut before = std::mem::take(&mut self.casters);
        self.records.clear();
        self.shields.clear();
        self.atlas.begin_frame();
        for (rank, (sprite, opacity)) in largest_casters(moment).into_iter().enumerate() {
            let mut caster =
                Caster::follow(before.remove(&sprite.identity), moment, settings, sprite);
            let card = Card::new(moment, sprite, caster.direction);
            let wants_silhouette = rank < settings.most_silhouettes;
            let cell = (wants_silhouette || caster.has_likeness())
                .then(|| self.atlas.cell(art, moment.scene, card.patch))
                .flatten();
            let likeness = caster.ease_likeness(moment, wants_silhouette && cell.is_some());

            let (middle, radius) = card.sphere();
            if let Some(cover) = moment.tilt.cover(middle, radius) {
                bins.mark(cover, self.records.len());
                let first_shield = self.shields.len() as u32;
                card.shields(moment).into_iter().for_each(|shield| self.shields.push(shield));
                self.records.push(ShadowRecord {
                    likeness: if cell.is_some() { likeness } else { 0.0 },
                    withheld: caster.withheld,
                    directness: caster.directness,
                    light: caster.light,
                    opacity,
                    feet: sprite.position.as_vec3(),
                    cell: cell.unwrap_or_default(),
                    shields: [first_shield, self.shields.len() as u32],
                    ..card.record()
                });
            }
            self.casters.extend((sprite.identity != 0).then_some((sprite.identity, caster)));
        }
    }

    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), RenderError> {
        self.records.upload(gpu)?;
        self.shields.upload(gpu)?;
        self.atlas.redrawn.upload(gpu)
    }
}

/// The casters whose shadows may be in view, from the largest on the screen, each with the
/// strength of its shadow. That reaches zero just as a caster loses its place.
fn largest_casters(Moment { scene, tilt, lightmap, .. }: Moment<'_>) -> Vec<(&Sprite, f32)> {
    let mut casters = Vec::from_iter(scene.sprites.iter().filter_map(|sprite| {
        let (feet, size) =
            (sprite.position.as_vec3(), sprite.height.max(2.0 * sprite.radius) as f32);
        let casts = sprite.shadow_scale != 0.0 || sprite.flags.contains(SpriteFlags::CASTS_SHADOW);
        let remoteness = casts.then(|| tilt.relative(feet).length() / size)?;
        let reach = 2.0 * size + lightmap.rig.shadows.distance;
        (remoteness < FURTHEST && tilt.cover(feet, reach).is_some()).then_some((sprite, remoteness))
    }));
    casters.sort_by(|a, b| a.1.total_cmp(&b.1));
    let limit =
        casters.get(MAX_SHADOWS).map_or(FURTHEST, |first_left_out| first_left_out.1.max(1.0));
    let opacity = |remoteness: f32| (3.0 * (1.0 - remoteness / limit)).clamp(0.0, 1.0);
    let kept = casters.into_iter().take(MAX_SHADOWS);
    kept.map(|(sprite, remoteness)| (sprite, opacity(remoteness))).collect()
}
