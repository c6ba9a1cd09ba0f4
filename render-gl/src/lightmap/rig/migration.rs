//! The lights of a version 1 companion, restated so that they mean what they did.

use engine_core::lit2::Entity;

use super::Lights;
use super::vocabulary::Class;

/// What version 1 lit a map with if it had no light of its own. Its sun could be aimed.
const AUTOMATIC_RIG: [(&str, &str); 4] =
    [("_sunlight", "115"), ("_sunlight_color", "1 0.92 0.72"), ("light", "232"), ("_addmin", "1")];
const AUTOMATIC_MANGLE: &str = "215 -52 0";

impl Lights {
    pub(in crate::lightmap) fn restate_version_1(&mut self, place: &str) {
        let world = |key| self.of_class(Class::World).filter_map(|(_, it)| it.get(key)).last();
        let is_set = |key| {
            world(key).is_some_and(|value| value.trim().parse() != Ok(0.0_f32) && !value.is_empty())
        };
        let is_lit = ["light", "_minlight", "_sunlight", "_sunlight2"].into_iter().any(is_set);
        if !is_lit && self.of_class(Class::Lamp).next().is_none() {
            let mangle = world("_sun_mangle").unwrap_or(AUTOMATIC_MANGLE).to_owned();
            self.set(place, "_sun_mangle", &mangle);
            AUTOMATIC_RIG.iter().for_each(|(key, value)| self.set(place, key, value));
        }
        self.set(place, "_autolight", "0");

        // A lamp with a style had no switch, though a spot could aim at it.
        let mut targets = Vec::new();
        for (place, lamp) in self.entities.iter_mut().filter(|(_, it)| Class::of(it) == Class::Lamp)
        {
            let has_style = lamp
                .get("style")
                .is_some_and(|it| it.trim().parse().is_ok_and(|it: f32| it >= 1.0));
            if let Some(name) = has_style.then(|| lamp.remove("targetname")).flatten() {
                let mut target = Entity::default();
                target.set("targetname", &name);
                target.set("origin", lamp.get("origin").unwrap_or_default());
                targets.push((place.clone(), target));
            }
        }
        self.entities.extend(targets);
    }

    /// The checksum that version 1 had for a map's own lights, in which no colour was signed.
    pub(in crate::lightmap) fn checksum_of_version_1(&self) -> u32 {
        let mut lights = self.clone();
        lights.entities.iter_mut().for_each(|(_, entity)| _ = entity.remove("_signed_color"));
        lights.checksum()
    }
}
