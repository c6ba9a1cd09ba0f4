//! The light on objects. Each takes it from the ground beneath, and eases from one light to the
//! next as it passes over a ledge or into a shadow.

use std::collections::HashMap;

use engine_core::render::surfaces::{Facing, Flat};
use engine_core::render::{Brightness, Shade, Sprite, SpriteFlags};
use glam::Vec3;

use super::Styles;
use super::glows::GlowRecord;
use crate::lightmap::survey::{self, Owner};
use crate::moment::Moment;

/// The seconds in which an object's light goes most of the way to that of its surroundings.
const EASING: f32 = 0.12;
/// However dark or bright it is there, an object's colours can still be made out.
const DARKEST: f32 = 0.15;
const BRIGHTEST: f32 = 1.3;
/// An object is in the air when it is this many units above the ground.
const AIRBORNE: f64 = 4.0;

#[derive(Default)]
pub struct ObjectLights {
    /// For each of the scene's sprites.
    lights: Vec<Vec3>,
    /// The baked light that each object was last drawn with.
    remembered: HashMap<u64, Vec3>,
}

impl ObjectLights {
    pub fn update(&mut self, moment: Moment, styles: &Styles, glows: &[GlowRecord]) {
        let before = std::mem::take(&mut self.remembered);
        let kept = moment.elapsed.map_or(0.0, |seconds| (-seconds / EASING).exp());
        self.lights.clear();
        for sprite in moment.scene.sprites {
            let mut light = Vec3::ONE;
            if sprite.brightness != Brightness::Full {
                let here = surroundings(moment, styles, sprite);
                light = before.get(&sprite.identity).map_or(here, |&then| here.lerp(then, kept));
                self.remembered.extend((sprite.identity != 0).then_some((sprite.identity, light)));
                let middle = sprite.position.as_vec3() + Vec3::Z * sprite.height as f32 / 2.0;
                light += glows.iter().map(|glow| glow.at(middle)).sum::<Vec3>();
                light =
                    (light * (BRIGHTEST / light.max_element()).min(1.0)).max(Vec3::splat(DARKEST));
            }
            self.lights.push(match sprite.brightness {
                Brightness::Semi => light.midpoint(light.max(Vec3::ONE)),
                Brightness::Dark => Vec3::ZERO,
                _ => light,
            });
        }
    }

    pub fn light_on(&self, sprite: usize) -> Vec3 {
        self.lights[sprite]
    }
}

/// The highest flat under the middle of an object.
fn ground<'a>(moment: Moment<'a>, sprite: &Sprite) -> &'a Flat {
    let (sector, place) = (moment.surfaces.sector(sprite.sector), sprite.position.truncate());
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

fn surroundings(moment: Moment, styles: &Styles, sprite: &Sprite) -> Vec3 {
    let Moment { scene, surfaces, lightmap, .. } = moment;
    let (place, middle) = (sprite.position.truncate(), sprite.position.z + sprite.height / 2.0);
    let bands = surfaces.sector(sprite.sector).lights.bands();
    let band = bands.take_while(|band| band.top.at(place) > middle).last();
    let shade = band.map(|band| Shade::new(band.light.into(), 0, band.colormap));
    let brightness = survey::brightness(scene.level, shade.unwrap_or_default());

    let baked = || {
        let number = *lightmap
            .survey
            .first_charts
            .get(&Owner::of_flat(sprite.sector, ground(moment, sprite)))?;
        let chart = &lightmap.survey.charts[number];
        let readings = lightmap.read(number, chart.axes.place(sprite.position.as_vec3a()))?;
        let sum: Vec3 =
            readings.map(|reading| reading.rgb * styles.0[usize::from(reading.style)]).sum();
        Some(sum * 2.0 / 255.0 / chart.brightness)
    };
    baked().unwrap_or(Vec3::ONE) * brightness
}

/// A cast shadow is too short and too slanted to show where a jump will land, so a player in
/// the air keeps the round one too.
pub fn without_drop_shadow(moment: Moment, sprite: &Sprite) -> Sprite {
    let altitude =
        || sprite.position.z - ground(moment, sprite).height.at(sprite.position.truncate());
    let mut shown = *sprite;
    if !(sprite.flags.contains(SpriteFlags::MARKS_LANDING) && altitude() > AIRBORNE) {
        shown.shadow_scale = 0.0;
    }
    shown
}
