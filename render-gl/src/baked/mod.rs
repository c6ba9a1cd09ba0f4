//! Baked lighting on the graphics adapter.
//!
//! It draws the same primitives as classic lighting, with shaders that sample two atlases: one of
//! textures and one of luxels. Shadows and carried lights are decals on top.

mod atlas;
mod charts;
mod decals;
mod gamut;
mod kept;
mod lights;
mod luxels;
mod materials;
mod objects;
mod occluders;
mod pieces;
mod styles;
mod table;

use std::sync::Arc;

use bitflags::bitflags;
use bytemuck::{Pod, Zeroable};
use engine_core::graphics::Colours;
use engine_core::render::{Cutout, RenderError, Scene, SpriteGroup, Surfaces};
use glam::Vec3;

use self::charts::Charts;
use self::decals::Decals;
pub use self::decals::{DecalRanges, DecalVertex};
pub use self::gamut::GAMUT_STEPS;
pub use self::lights::MAX_LIGHTS;
use self::lights::PointLight;
use self::luxels::Luxels;
use self::materials::Materials;
use self::objects::SpriteLight;
pub use self::objects::keeps_drop_shadow;
use self::objects::{ObjectLights, Surroundings};
pub use self::pieces::DECAL_LIFT;
use self::styles::Styles;
pub use self::styles::{LAST_STYLE, STEADY_STYLE};
pub use self::table::TABLE_WIDTH;
#[cfg(test)]
pub use self::{charts::ChartRecord, materials::Material};
use crate::buffer::SyncedBuffer;
use crate::camera::PitchedCamera;
use crate::context::FrameContext;
use crate::geometry::Bounds;
use crate::gpu::Gpu;
use crate::indexed::IndexedStore;
use crate::lighting::{BakedLighting, BakedSettings};
use crate::lightmap::Lightmap;
use crate::mesh::Mesh;
use crate::shadow::{MAX_SHADOWS, ShadowRecord, Shadows, is_caster, may_have_caster};
use crate::visibility::Culler;

/// Settings that shaders keep in one word with a surface's flags.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Options(u32);

bitflags! {
    impl Options: u32 {
        /// Light is in proportion to sector light, and fades with distance as that does.
        const FOLLOWS_SECTORS = 1 << 11;
        const FILTERED = 1 << 22;
        const ONLY_LIGHT = 1 << 23;
    }
}

/// All that the shaders need to know about one frame's light.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct LightingRecord {
    styles: Styles,
    /// What a palette flash turns black and white into.
    flash_black: Vec3,
    options: Options,
    flash_white: Vec3,
    bumpiness: f32,
    shadow_colour: Vec3,
    padding: u32,
    /// The light that the rig gives everywhere, which no shadow takes away.
    ambient: Vec3,
    spare: u32,
    lights: [PointLight; MAX_LIGHTS],
    shadows: [ShadowRecord; MAX_SHADOWS],
}

/// The adapter's copy of a lightmap, and what changes with each frame.
pub struct Baked {
    pub lightmap: Arc<Lightmap>,
    pub luxels: Luxels,
    pub charts: Charts,
    pub materials: Materials,
    pub palette_errors: wgpu::TextureView,
    pub shadows: Shadows,
    pub decals: Decals,
    pub record: SyncedBuffer<LightingRecord>,
    lights: Vec<PointLight>,
    objects: ObjectLights,
    /// The time of the last frame, in tics.
    time: Option<f64>,
}

impl Baked {
    pub fn new(gpu: &Gpu, colours: &Colours, lightmap: Arc<Lightmap>) -> Result<Self, RenderError> {
        let luxels = Luxels::new(gpu, &lightmap)?;
        Ok(Self {
            charts: Charts::new(gpu, &lightmap, &luxels.first_tiles),
            luxels,
            materials: Materials::new(gpu)?,
            palette_errors: gamut::palette_errors(gpu, colours),
            shadows: Shadows::new(gpu),
            decals: Decals::new(gpu),
            record: SyncedBuffer::uniform(gpu, "lighting"),
            lights: Vec::new(),
            objects: ObjectLights::default(),
            time: None,
            lightmap,
        })
    }

    /// Takes up a lightmap that [has the same layout](Lightmap::has_layout_of).
    pub fn relight(&mut self, gpu: &Gpu, lightmap: Arc<Lightmap>) -> Result<(), RenderError> {
        self.luxels = Luxels::new(gpu, &lightmap)?;
        self.charts.relight(&lightmap);
        self.shadows.forget_lights();
        (self.objects, self.lightmap) = (ObjectLights::default(), lightmap);
        Ok(())
    }

    /// Works out the light of a frame, once its main view has been culled.
    pub fn light_frame(
        &mut self,
        scene: &Scene,
        surfaces: &Surfaces,
        mesh: &Mesh,
        store: &mut IndexedStore,
        camera: &PitchedCamera,
        culler: &Culler,
    ) -> DecalRanges {
        /// After a gap of more seconds than this, nothing is blended with the last frame.
        const LONGEST_FRAME: f32 = 1.0;

        let settings = BakedLighting::of(scene).map(|it| it.settings).unwrap_or_default();
        let tics = self.time.replace(scene.smooth_time()).map(|then| scene.smooth_time() - then);
        let seconds = tics.map(|tics| tics as f32 / engine_core::tick::TICS_PER_SECOND as f32);
        let elapsed = seconds.filter(|seconds| (0.0..=LONGEST_FRAME).contains(seconds));
        let lightmap = &*self.lightmap;
        let context = FrameContext { scene, surfaces, mesh, lightmap, camera, culler, elapsed };

        // A large map's sprites do not fit in the cache, so one pass finds both kinds.
        let (mut casters, mut carriers) = (Vec::new(), Vec::new());
        let may_reach = |group: &SpriteGroup| {
            let bounds = Bounds { low: group.low.as_vec3a(), high: group.high.as_vec3a() };
            (group.glows || may_have_caster(group, camera))
                && culler.may_show(bounds.grown(lightmap.rig.shadows.distance))
        };
        for (_, sprite) in scene.sprites_where(may_reach) {
            casters.extend(is_caster(sprite, camera).then_some(sprite));
            carriers.extend(sprite.glow.is_some().then_some(sprite));
        }
        self.shadows.update(context, &settings.shadows, store, &casters);
        self.lights = lights::gather(context, &carriers);
        self.objects.begin_frame(elapsed);

        let (mut record, shadows) =
            (LightingRecord::new(context, &settings), &self.shadows.records);
        record.lights[..self.lights.len()].copy_from_slice(&self.lights);
        record.shadows[..shadows.len()].copy_from_slice(shadows);
        self.record.write(0, &[record]);

        self.decals.clear();
        DecalRanges {
            shadows: self.decals.add_shadows(context, &self.shadows.projectors),
            lights: self.decals.add_lights(context, &self.lights),
            coronas: self.lights.len() as u32,
            shadow_lines: if settings.shadows.debug { shadows.len() as u32 } else { 0 },
        }
    }

    /// The light on a cutout, if it is a piece of one of the scene's sprites.
    pub fn light_on(
        &mut self,
        scene: &Scene,
        surfaces: &Surfaces,
        camera: &PitchedCamera,
        cutout: &Cutout,
    ) -> Option<SpriteLight> {
        let (lightmap, styles, carried) = (&*self.lightmap, &self.record[0].styles, &self.lights);
        let around = Surroundings { scene, surfaces, camera, lightmap, styles, carried };
        Some(self.objects.light_on(&around, &scene.sprites[cutout.sprite?], cutout))
    }

    /// Sends what has changed, and the textures that the frame has added to `store`.
    pub fn upload(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        surfaces: &Surfaces,
        mesh: &Mesh,
        store: &IndexedStore,
    ) -> Result<(), RenderError> {
        self.charts.update(scene.level, surfaces, mesh, &self.lightmap);
        self.materials.update(gpu, scene, store)?;
        self.charts.records.upload(gpu)?;
        self.shadows.atlas.upload(gpu)?;
        self.decals.upload(gpu, mesh)?;
        self.record.upload(gpu)
    }
}

impl LightingRecord {
    fn new(FrameContext { scene, lightmap, .. }: FrameContext, settings: &BakedSettings) -> Self {
        let (colours, rig) = (scene.colours(), &lightmap.rig);
        let flashed = |colour| {
            let palette = colours.palette(scene.effects.flash.into());
            Vec3::from(palette[usize::from(colours.nearest(colour))].map(f32::from)) / 255.0
        };
        let mut options = Options::empty();
        options.set(Options::FILTERED, settings.filtering);
        options.set(Options::ONLY_LIGHT, settings.only_light);
        options.set(Options::FOLLOWS_SECTORS, rig.is_automatic());
        Self {
            styles: Styles::new(scene, rig),
            flash_black: flashed([0; 3]),
            flash_white: flashed([255; 3]),
            options,
            bumpiness: settings.bumpiness,
            shadow_colour: rig.shadows.colour.into(),
            ambient: rig.ambient().into(),
            ..Self::zeroed()
        }
    }
}
