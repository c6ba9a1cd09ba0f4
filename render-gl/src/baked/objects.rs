//! The light on objects. Each has a probe of the light round it, which is taken again when it moves.

use engine_core::render::surfaces::{Facing, Flat};
use engine_core::render::{Brightness, Cutout, Scene, Sprite, SpriteFlags, SpriteShape, Surfaces};
use glam::{Vec2, Vec3A};

use super::lights::PointLight;
use super::styles::Styles;
use crate::QuickMap;
use crate::camera::PitchedCamera;
use crate::lightmap::Lightmap;
use crate::lightmap::blocker::Kinds;
use crate::lightmap::probe::{Irradiance, Probe};
use crate::lightmap::survey::{self, Owner};

/// The seconds in which an object's light goes most of the way to that of its surroundings.
const EASING: f32 = 0.12;
/// A probe serves until its object has moved by this share of its distance from the eye.
const PROBE_DRIFT: f32 = 1.0 / 64.0;
/// An object that has not been drawn for this many frames is forgotten.
const MEMORY: u64 = 1024;
/// However dark or bright a mapper's lights make it, an object's colours can still be made out.
const DARKEST: f32 = 0.15;
const BRIGHTEST: f32 = 1.3;
/// Light from one side makes that edge of a picture this much brighter, and the other as much
/// darker. Light from the front or the back changes all of it by the second share.
const SIDE_LIGHT: f32 = 0.45;
const FRONT_LIGHT: f32 = 0.12;
/// An object is in the air when it is this many units above the ground.
const AIRBORNE: f64 = 4.0;

/// The light on a picture.
#[derive(Clone, Copy)]
pub struct SpriteLight {
    /// One leaves it as it is.
    pub colour: Vec3A,
    /// How much brighter its last column is than its middle, and its last row.
    pub slope: Vec2,
}

/// What the light on objects is worked out from.
pub struct Surroundings<'a> {
    pub scene: &'a Scene<'a>,
    pub surfaces: &'a Surfaces,
    pub camera: &'a PitchedCamera,
    pub lightmap: &'a Lightmap,
    pub styles: &'a Styles,
    pub carried: &'a [PointLight],
}

#[derive(Default)]
pub struct ObjectLights {
    objects: QuickMap<u64, LitObject>,
    frame: u64,
    /// The share of the last frame's light that is left in this one.
    kept: f32,
}

struct LitObject {
    probe: Probe,
    probed_at: Vec3A,
    /// What it was last drawn with: the factor on sector light, and then all other baked light.
    shown: [Irradiance; 2],
    frame: u64,
}

impl ObjectLights {
    pub fn begin_frame(&mut self, elapsed: Option<f32>) {
        self.frame += 1;
        self.kept = elapsed.map_or(0.0, |seconds| (-seconds / EASING).exp());
        if self.frame.is_multiple_of(MEMORY) {
            self.objects.retain(|_, object| object.frame + MEMORY > self.frame);
        }
    }

    /// The light on `cutout`, which is a piece of `sprite`.
    pub fn light_on(
        &mut self,
        around: &Surroundings,
        sprite: &Sprite,
        cutout: &Cutout,
    ) -> SpriteLight {
        if sprite.brightness == Brightness::Full {
            return SpriteLight { colour: Vec3A::ONE, slope: Vec2::ZERO };
        }
        let middle = sprite.position.as_vec3a() + Vec3A::Z * sprite.height as f32 / 2.0;
        let [daylight, mut light] = self.baked_light(around, sprite, middle);
        let sector_light = sector_light(around.scene, cutout);
        light.colour += daylight.colour * sector_light;
        light.direction += daylight.direction * sector_light;
        for lamp in around.carried {
            let colour = lamp.at(middle);
            if colour != Vec3A::ZERO
                && around.lightmap.survey.tracer.is_clear(middle, lamp.position())
            {
                light.add(colour, (lamp.position() - middle).normalize_or_zero());
            }
        }

        let (level, most) = (&around.camera.level, light.colour.max_element().max(1e-3));
        let lean = (light.direction / most).clamp_length_max(1.0);
        let [right, ahead] =
            [level.right(), level.forward].map(|way| way.as_vec2().dot(lean.truncate()));
        let colour = light.colour * (BRIGHTEST / most).min(1.0) * (1.0 - FRONT_LIGHT * ahead);
        // The automatic rig goes by the classic light of each piece, which has seen to the rest.
        let colour = match sprite.brightness {
            _ if around.lightmap.rig.is_automatic() => colour.max(Vec3A::ZERO),
            Brightness::Semi => colour.midpoint(colour.max(Vec3A::ONE)),
            Brightness::Dark => Vec3A::ZERO,
            _ => colour.max(Vec3A::splat(DARKEST)),
        };
        let flips = Vec2::new(cutout.u.per_x as f32, cutout.v.per_y as f32).signum();
        let slope = Vec2::new(right, -0.5 * lean.z) * flips * SIDE_LIGHT;
        SpriteLight {
            colour,
            slope: if sprite.shape == SpriteShape::Floor { Vec2::ZERO } else { slope },
        }
    }

    fn baked_light(
        &mut self,
        around: &Surroundings,
        sprite: &Sprite,
        middle: Vec3A,
    ) -> [Irradiance; 2] {
        let probe = || {
            // A prop stands inside its own cards.
            let is_prop = around.lightmap.survey.things.baked_parts(sprite).shadow;
            around
                .lightmap
                .probe(middle, if is_prop { Kinds::all() - Kinds::CARD } else { Kinds::all() })
        };
        if sprite.identity == 0 {
            return around.read(&probe(), sprite);
        }
        let new =
            || LitObject { probe: probe(), probed_at: middle, shown: Default::default(), frame: 0 };
        let object = self.objects.entry(sprite.identity).or_insert_with(new);
        if object.frame != self.frame {
            if object.probed_at.distance(middle) > PROBE_DRIFT * around.camera.eye.distance(middle)
            {
                (object.probe, object.probed_at) = (probe(), middle);
            }
            let (now, was_drawn) =
                (around.read(&object.probe, sprite), object.frame + 1 == self.frame);
            let kept = if was_drawn { self.kept } else { 0.0 };
            object.shown = [0, 1].map(|part| now[part].lerp(object.shown[part], kept));
            object.frame = self.frame;
        }
        object.shown
    }
}

impl Surroundings<'_> {
    /// A probe's light at this moment.
    fn read(&self, probe: &Probe, sprite: &Sprite) -> [Irradiance; 2] {
        let mut light = Irradiance::default();
        for (style, part) in &probe.styles {
            light.colour += part.colour * self.styles.factor(*style);
            light.direction += part.direction * self.styles.factor(*style);
        }
        if !self.lightmap.rig.is_automatic() {
            let (change, bounce) = self.ground_light(sprite).unwrap_or((1.0, Vec3A::ZERO));
            light = Irradiance {
                colour: light.colour.max(bounce) * change,
                direction: light.direction * change,
            };
        }
        [probe.daylight, light]
    }

    /// The factor by which the sector light under an object has changed since it was baked, and the
    /// least light that bounces give there.
    fn ground_light(&self, sprite: &Sprite) -> Option<(f32, Vec3A)> {
        /// Of the light on the ground, no more than this share is taken to have bounced.
        const BOUNCED: f32 = 0.5;

        let (lightmap, flat) = (self.lightmap, ground(self.surfaces, sprite));
        let number = *lightmap.survey.first_charts.get(&Owner::of_flat(sprite.sector, flat))?;
        let chart = &lightmap.survey.charts[number];
        let place = Some(chart.axes.place(sprite.position.as_vec3a()))
            .filter(|_| lightmap.rig.bounce.count > 0);
        let steady = place.and_then(|place| lightmap.read(number, place)?.find(|it| it.style == 0));
        let bounce = steady.map_or(Vec3A::ZERO, |it| Vec3A::from(it.rgb) * BOUNCED / 128.0);
        let allowed_for = if lightmap.rig.is_in_proportion { 1.0 } else { chart.brightness };
        Some((survey::brightness(self.scene.level, flat.shade) / allowed_for, bounce))
    }
}

/// How bright a piece of a sprite is in classic lighting. Fog takes no light away.
fn sector_light(scene: &Scene, cutout: &Cutout) -> f32 {
    let (start, end) = match cutout.colormap.map(|id| scene.level.colormaps[id]) {
        Some(colormap) if colormap.fade[..3] != [0; 3] => return 1.0,
        Some(colormap) => (f32::from(colormap.fade_start), f32::from(colormap.fade_end)),
        None => (0.0, 32.0),
    };
    1.0 - ((f32::from(cutout.light_row) - start) / (end - start).max(1e-3)).clamp(0.0, 1.0)
}

/// The highest flat under the middle of an object.
fn ground<'a>(surfaces: &'a Surfaces, sprite: &Sprite) -> &'a Flat {
    let (sector, place) = (surfaces.sector(sprite.sector), sprite.position.truncate());
    let is_below = |flat: &&Flat| {
        let is_solid = flat.facing == Facing::Up && flat.blend.is_opaque();
        is_solid && flat.height.at(place) < sprite.position.z + sprite.height / 2.0
    };
    let highest = |a: &&Flat, b: &&Flat| a.height.at(place).total_cmp(&b.height.at(place));
    let flats = sector.fof_flats.iter().filter(is_below).chain([&sector.floor]);
    flats.max_by(highest).unwrap_or(&sector.floor)
}

/// A cast shadow is too short and too slanted to show what an object is over, so one in the air
/// keeps the round shadow.
#[inline]
pub fn keeps_drop_shadow(surfaces: &Surfaces, sprite: &Sprite) -> bool {
    let is_airborne = || {
        // On a slope, an object stands on the highest corner of its box.
        let height = ground(surfaces, sprite).height;
        let highest = height.at(sprite.position.truncate())
            + height.slope.abs().element_sum() * sprite.radius;
        sprite.position.z - highest > AIRBORNE
    };
    sprite.shadow_scale != 0.0 && sprite.flags.contains(SpriteFlags::MARKS_LANDING) && is_airborne()
}
