//! The light on objects. Each takes it from the ground beneath, and eases from one light to the
//! next as it passes over a ledge or into a shadow.

use engine_core::level::Level;
use engine_core::render::surfaces::{Facing, Flat};
use engine_core::render::{Brightness, Shade, Sprite, SpriteFlags, Surfaces};
use glam::Vec3;

use super::lights::PointLight;
use super::styles::Styles;
use crate::QuickMap;
use crate::lightmap::Lightmap;
use crate::lightmap::survey::{self, Owner};

/// The seconds in which an object's light goes most of the way to that of its surroundings.
const EASING: f32 = 0.12;
/// However dark or bright it is there, an object's colours can still be made out.
const DARKEST: f32 = 0.15;
const BRIGHTEST: f32 = 1.3;
/// An object is in the air when it is this many units above the ground.
const AIRBORNE: f64 = 4.0;

#[derive(Default)]
pub struct ObjectLights {
    /// By each sprite's place in the scene, once it has been asked for.
    lights: QuickMap<usize, Vec3>,
    /// The baked light that each object was drawn with, in the last frame and in this one.
    previous: QuickMap<u64, Vec3>,
    current: QuickMap<u64, Vec3>,
    /// The share of the last frame's light that is left in this one.
    kept: f32,
}

impl ObjectLights {
    pub fn begin_frame(&mut self, elapsed: Option<f32>) {
        std::mem::swap(&mut self.previous, &mut self.current);
        self.current.clear();
        self.lights.clear();
        self.kept = elapsed.map_or(0.0, |seconds| (-seconds / EASING).exp());
    }

    /// The light on `sprite`, which is the scene's at `index`. Only those in sight are asked for.
    pub fn light_on(
        &mut self,
        index: usize,
        sprite: &Sprite,
        carried: &[PointLight],
        surroundings: impl FnOnce() -> Vec3,
    ) -> Vec3 {
        *self.lights.entry(index).or_insert_with(|| {
            if sprite.brightness == Brightness::Full {
                return Vec3::ONE;
            }
            let (here, before) = (surroundings(), self.previous.get(&sprite.identity));
            let mut light = before.map_or(here, |&then| here.lerp(then, self.kept));
            self.current.extend((sprite.identity != 0).then_some((sprite.identity, light)));
            let middle = sprite.position.as_vec3() + Vec3::Z * sprite.height as f32 / 2.0;
            light += carried.iter().map(|lamp| lamp.at(middle)).sum::<Vec3>();
            light = (light * (BRIGHTEST / light.max_element()).min(1.0)).max(Vec3::splat(DARKEST));
            match sprite.brightness {
                Brightness::Semi => light.midpoint(light.max(Vec3::ONE)),
                Brightness::Dark => Vec3::ZERO,
                _ => light,
            }
        })
    }
}

/// The highest flat under the middle of an object.
fn ground<'a>(surfaces: &'a Surfaces, sprite: &Sprite) -> &'a Flat {
    let (sector, place) = (surfaces.sector(sprite.sector), sprite.position.truncate());
    let is_below = |flat: &&Flat| {
        let is_solid = flat.facing == Facing::Up && flat.blend.is_opaque();
        is_solid && flat.height.at(place) < sprite.position.z + sprite.height / 2.0
    };
    let highest = |a: &&Flat, b: &&Flat| a.height.at(place).total_cmp(&b.height.at(place));
    sector
        .fof_flats
        .iter()
        .filter(is_below)
        .chain([&sector.floor])
        .max_by(highest)
        .unwrap_or(&sector.floor)
}

/// The baked light where an object is.
pub fn surroundings(
    level: &Level,
    surfaces: &Surfaces,
    lightmap: &Lightmap,
    styles: &Styles,
    sprite: &Sprite,
) -> Vec3 {
    let (place, middle) = (sprite.position.truncate(), sprite.position.z + sprite.height / 2.0);
    let bands = surfaces.sector(sprite.sector).lights.bands();
    let band = bands.take_while(|band| band.top.at(place) > middle).last();
    let shade = band.map(|band| Shade::new(band.light.into(), 0, band.colormap));
    let brightness = survey::brightness(level, shade.unwrap_or_default());

    let baked = || {
        let number = *lightmap
            .survey
            .first_charts
            .get(&Owner::of_flat(sprite.sector, ground(surfaces, sprite)))?;
        let chart = &lightmap.survey.charts[number];
        let readings = lightmap.read(number, chart.axes.place(sprite.position.as_vec3a()))?;
        let sum: Vec3 = readings.map(|reading| reading.rgb * styles.factor(reading.style)).sum();
        Some(sum * 2.0 / 255.0 / chart.brightness)
    };
    baked().unwrap_or(Vec3::ONE) * brightness
}

/// A cast shadow is too short and too slanted to show where a jump will land, so a player in
/// the air keeps the round one too.
pub fn keeps_drop_shadow(surfaces: &Surfaces, sprite: &Sprite) -> bool {
    let altitude =
        || sprite.position.z - ground(surfaces, sprite).height.at(sprite.position.truncate());
    sprite.flags.contains(SpriteFlags::MARKS_LANDING) && altitude() > AIRBORNE
}
