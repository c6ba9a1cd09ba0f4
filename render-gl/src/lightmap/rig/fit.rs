//! Fitting a rig to a level: all that cannot be known from the keys alone.

use engine_core::lit2::Entity;
use glam::Vec3A;

use super::automatic::liquid_lamp;
use super::index::LampIndex;
use super::template::Target;
use super::{Lamp, Lights, Rig};
use crate::geometry::{Bounds, clearance};
use crate::lightmap::blocker::Kinds;
use crate::lightmap::survey::{PropLight, Survey};
use crate::lightmap::tracer::Tracer;

/// Lamps past this many in all are left out. Each copy counts, and each point of an area light.
const MAX_LAMPS: usize = 500_000;
/// A lamp that is on a surface, or up to this many units into it, is moved just in front of it.
const FLUSH: f32 = 0.5;
const CLEAR: f32 = 0.25;
/// A prop's light is as strong as a carried one.
const PROP_LIGHT: f32 = 384.0;
/// The automatic rig's sun casts objects' shadows if it has this share of the dome's light.
const LEAST_CASTING_SUN: f32 = 0.3;

impl Rig {
    /// Works out the daylight and copies the lamps. Gives warnings for the mapper.
    pub(crate) fn fit(&mut self, survey: &Survey) -> Vec<String> {
        let mut warnings = self.scales.misplaced(survey);
        if let Some(keys) = self.automatic {
            let daylight = *self.daylight.insert(keys.under(survey));
            let casts = daylight.sun.intensity >= LEAST_CASTING_SUN * daylight.dome.intensity;
            self.sun = casts.then_some(daylight.sun).or(self.sun);
        }
        for entity in self.liquid_lamps(survey) {
            self.add_lamp(&Default::default(), &("the automatic rig".into(), entity))
                .expect("its keys are sound");
        }
        for template in &self.templates {
            if self.lamps.len() > MAX_LAMPS {
                break;
            }
            let copies = template.copies(survey);
            let missing = copies.is_empty().then(|| match &template.target {
                Target::Surface(copies) => {
                    format!("no lit surface has the texture {}", copies.texture)
                }
                Target::Thing(kind, _) => format!("the map has no thing of type {kind}"),
            });
            warnings.extend(missing.map(|missing| format!("{}: {missing}", template.place)));
            self.shining.extend(
                copies.iter().filter(|it| it.adds()).filter_map(|it| Some((it.surface?, it.style))),
            );
            self.lamps.extend(copies);
        }
        let props = Vec::from_iter(survey.things.lights.iter().filter_map(|it| self.prop_lamp(it)));
        self.lamps.extend(props);
        self.lamps
            .iter_mut()
            .for_each(|it| it.position = clear_of_surfaces(&survey.tracer, it.position));
        self.add_images(&survey.tracer);
        let mut points = 0;
        let excess = self.lamps.iter().position(|lamp| {
            points += lamp.point_count() as usize;
            points > MAX_LAMPS
        });
        if let Some(first) = excess {
            warnings.push(format!(
                "lamps, their copies and their samples are over {MAX_LAMPS}; the rest are left out"
            ));
            self.lamps.truncate(first);
        }
        self.index = LampIndex::new(&self.lamps);
        warnings
    }

    /// The editor numbers of the things that it copies lamps onto.
    pub(crate) fn lit_kinds(&self) -> impl Iterator<Item = u16> {
        self.templates.iter().filter_map(|template| match template.target {
            Target::Thing(kind, _) => Some(kind),
            Target::Surface(_) => None,
        })
    }

    /// What it adds by itself to a level, as entities that would ask for just that.
    pub fn automatic_lights(&self, survey: &Survey) -> Lights {
        let mut lights = Lights::default();
        if let Some(keys) = self.automatic {
            let mut world = Entity::default();
            world.set("classname", "worldspawn");
            world.set("_autolight", "1");
            keys.under(survey).keys().iter().for_each(|(key, value)| world.set(key, value));
            let entities = [world].into_iter().chain(self.liquid_lamps(survey));
            lights.entities.extend(entities.map(|entity| (String::new(), entity)));
        }
        lights
    }

    /// The lamps for the bright liquids that the mapper has given none, in order of name.
    fn liquid_lamps(&self, survey: &Survey) -> Vec<Entity> {
        let is_taken = |name: &String| {
            let mut targets = self.templates.iter().map(|template| &template.target);
            targets.any(|it| matches!(it, Target::Surface(copies) if copies.texture == *name))
        };
        let shining = survey.materials.values().filter(|it| it.shines && self.has_automatic_glows);
        let mut free = Vec::from_iter(shining.filter(|it| !it.names.iter().any(is_taken)));
        free.sort_by_key(|it| (&it.names, it.albedo.to_array().map(f32::to_bits)));
        free.dedup_by_key(|it| &it.names);
        free.into_iter().map(liquid_lamp).collect()
    }

    fn prop_lamp(
        &self,
        &PropLight { kind, position, glow, brightness }: &PropLight,
    ) -> Option<Lamp> {
        let is_wanted = !glow.is_automatic || self.has_automatic_glows;
        // By day a torch should not outshine its wall.
        let share = if glow.is_automatic { 0.85 - 0.55 * brightness } else { 1.0 };
        let colour = Vec3A::from(glow.colour.map(f32::from)) / 255.0;
        let lamp = Lamp::fading(position, PROP_LIGHT * share, colour, glow.radius as f32);
        (is_wanted && glow.radius > 0.0 && !self.lit_kinds().any(|it| it == kind)).then_some(lamp)
    }

    /// Adds each lamp again, where it seems to be when seen through each portal that it reaches.
    fn add_images(&mut self, tracer: &Tracer) {
        let originals = self.lamps.len();
        for (number, passage) in (0..).zip(&tracer.passages) {
            let back = passage.transform.inverse();
            for index in 0..originals {
                let lamp = self.lamps[index];
                let reaches = passage.exit.distance_to(lamp.position) < lamp.reach();
                if reaches && self.lamps.len() <= MAX_LAMPS {
                    self.lamps.push(Lamp {
                        position: back.transform_point3a(lamp.position),
                        axis: lamp.axis.map(|axis| back.transform_vector3a(axis)),
                        passage: Some(number),
                        ..lamp
                    });
                }
            }
        }
    }
}

fn clear_of_surfaces(tracer: &Tracer, position: Vec3A) -> Vec3A {
    let near = tracer.within(Bounds::around([position]).grown(FLUSH));
    near.filter(|blocker| blocker.kind == Kinds::SOLID).fold(position, |position, blocker| {
        let distance = clearance(blocker.plane, position);
        let touches = (-FLUSH..CLEAR).contains(&distance) && blocker.is_across_from(position);
        position + blocker.normal() * if touches { CLEAR - distance } else { 0.0 }
    })
}
