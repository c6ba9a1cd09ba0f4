//! Baked lighting on the graphics adapter.
//!
//! It uses the same geometry and the same passes as classic lighting, with other shaders. The
//! backdrop holds the number of the nearest surface in place of a palette index, and **resolve**
//! then textures and lights each pixel once, in true colour.

mod charts;
mod glows;
mod materials;
mod objects;
mod ribbon;
mod styles;

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use engine_core::render::{RenderError, Scene, Sprite, Surfaces};
use glam::{Vec3, Vec4};

pub use self::charts::Charts;
#[cfg(test)]
pub use self::charts::{ChartRecord, TileRecord};
use self::glows::GlowRecord;
pub use self::glows::MAX_GLOWS;
use self::materials::Materials;
use self::objects::ObjectLights;
pub use self::ribbon::RIBBON_WIDTH;
use self::styles::Styles;
use crate::art::Art;
use crate::gpu::Gpu;
use crate::lighting::{BakedLighting, BakedSettings};
use crate::lightmap::Lightmap;
use crate::memory::Mirror;
use crate::mesh::Mesh;
use crate::moment::Moment;
use crate::shadow::Shadows;
use crate::tilt::{Bins, Tilt};

/// All that the shaders need to know about one frame's light, other than its shadows.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Ambience {
    colours: [Vec4; 256],
    styles: Styles,
    bins: Bins,
    glows: [GlowRecord; MAX_GLOWS],
    /// What a palette flash turns black and white into.
    flash_black: Vec3,
    filtering: u32,
    flash_white: Vec3,
    bumpiness: f32,
    shadow_colour: Vec3,
    /// How many of the shadows show the line from their light.
    debug_lines: u32,
    /// The light that the rig gives everywhere, which no shadow takes away.
    ambient: Vec3,
    /// Whether that and the sun are in proportion to sector light.
    follows_sectors: u32,
    only_light: u32,
    padding: [u32; 3],
}

/// The adapter's copy of a lightmap, and what changes with each frame.
pub struct Baked {
    pub lightmap: Arc<Lightmap>,
    pub charts: Charts,
    pub materials: Materials,
    pub shadows: Shadows,
    pub ambience: Mirror<Ambience>,
    objects: ObjectLights,
    /// The scene's sprites, less the drop shadows that cast ones replace.
    sprites: Vec<Sprite>,
    /// The time of the last frame, in tics.
    time: Option<f64>,
}

impl Baked {
    pub fn new(gpu: &Gpu, lightmap: Arc<Lightmap>) -> Self {
        Self {
            charts: Charts::new(gpu, &lightmap),
            materials: Materials::new(gpu),
            shadows: Shadows::new(gpu),
            ambience: Mirror::new(gpu, "ambience"),
            objects: ObjectLights::default(),
            sprites: Vec::new(),
            time: None,
            lightmap,
        }
    }

    /// Catches up with a scene, once `mesh` has.
    pub fn update(
        &mut self,
        scene: &Scene,
        surfaces: &Surfaces,
        mesh: &Mesh,
        art: &mut Art,
        tilt: &Tilt,
    ) {
        /// After a gap of more seconds than this, nothing is blended with the last frame.
        const LONGEST_FRAME: f32 = 1.0;

        let settings =
            BakedLighting::of(scene).map(|lighting| lighting.settings).unwrap_or_default();
        let tics = self.time.replace(scene.smooth_time()).map(|then| scene.smooth_time() - then);
        let seconds = tics.map(|tics| tics as f32 / engine_core::tick::TICS_PER_SECOND as f32);
        let elapsed = seconds.filter(|seconds| (0.0..=LONGEST_FRAME).contains(seconds));
        let moment = Moment { scene, surfaces, mesh, lightmap: &self.lightmap, tilt, elapsed };

        let mut ambience = Ambience::new(moment, &settings);
        self.charts.update(moment);
        self.materials.update(scene, art);
        self.shadows.update(moment, &settings.shadows, art, &mut ambience.bins);
        let glows = glows::gather(moment, &mut ambience.bins);
        ambience.glows[..glows.len()].copy_from_slice(&glows);
        ambience.debug_lines =
            if settings.shadows.debug { self.shadows.records.len() as u32 } else { 0 };
        self.objects.update(moment, &ambience.styles, &glows);
        self.ambience.write(0, &[ambience]);

        self.sprites.clear();
        self.sprites.extend(
            scene.sprites.iter().map(|sprite| objects::without_drop_shadow(moment, sprite)),
        );
    }

    /// The sprites to place in place of the scene's, in the same order.
    pub fn sprites(&self) -> &[Sprite] {
        &self.sprites
    }

    /// The light on one of those sprites, where 1 leaves it as it is.
    pub fn light_on(&self, sprite: usize) -> Vec3 {
        self.objects.light_on(sprite)
    }

    pub fn upload(&mut self, gpu: &Gpu) -> Result<(), RenderError> {
        self.charts.upload(gpu)?;
        self.materials.upload(gpu)?;
        self.shadows.upload(gpu)?;
        self.ambience.upload(gpu)
    }
}

impl Ambience {
    fn new(Moment { scene, lightmap, .. }: Moment, settings: &BakedSettings) -> Self {
        let (colours, rig) = (scene.colours(), &lightmap.rig);
        let unit = |colour: [u8; 3]| Vec3::from(colour.map(f32::from)) / 255.0;
        let flashed = |colour| {
            unit(colours.palette(scene.effects.flash.into())[usize::from(colours.nearest(colour))])
        };
        let is_flashing = scene.effects.flash != 0;
        Self {
            colours: colours.palette(0).map(|colour| unit(colour).extend(1.0)),
            styles: Styles::new(scene, rig),
            flash_black: if is_flashing { flashed([0; 3]) } else { Vec3::ZERO },
            flash_white: if is_flashing { flashed([255; 3]) } else { Vec3::ONE },
            filtering: settings.filtering.into(),
            bumpiness: settings.bumpiness,
            shadow_colour: rig.shadows.colour.into(),
            ambient: rig.ambient().into(),
            follows_sectors: rig.automatic.into(),
            only_light: settings.only_light.into(),
            ..Self::zeroed()
        }
    }
}
