//! The lights of a lightmap that is already baked, restated so that they mean what they did.

use engine_core::lit2::{Entity, Lit2};

use super::Lights;
use super::vocabulary::Class;
use crate::lightmap::bake::is_marked_automatic;

/// What version 1 lit a map with if it had no light of its own. Its sun could be aimed.
const AUTOMATIC_RIG: [(&str, &str); 4] =
    [("_sunlight", "115"), ("_sunlight_color", "1 0.92 0.72"), ("light", "232"), ("_addmin", "1")];
const AUTOMATIC_MANGLE: &str = "215 -52 0";

/// The keys that version 1 read. It passed over any other.
const KEYS_OF_VERSION_1: &str = "classname origin light wait delay angle mangle style target \
    targetname spawnflags index _addmin _anglescale _bounce _bouncecolorscale _bouncescale _color \
    _deviance _dirt _dirtdebug _dirtdepth _dirtgain _dirtscale _dist _extra _forcedscale _gamma \
    _gate _lightmapscale _minlight _minlight_color _range _samples _shadow_color _shadow_distance \
    _shadow_mangle _soft _softangle _sun_mangle _sunlight _sunlight2 _sunlight2_color \
    _sunlight_color _sunlight_penumbra _sunsamples";

impl Lights {
    /// These lights, as they go with a lightmap that has no companion to say how it was baked.
    pub fn restated_for(mut self, lit2: &Lit2) -> Self {
        const PLACE: &str = "the lightmap";

        if is_marked_automatic(lit2) {
            self.set(PLACE, "_autolight", "1");
        } else {
            self.restate_rig_of_version_1(PLACE);
        }
        self
    }

    fn restate_rig_of_version_1(&mut self, place: &str) {
        let world = |key| self.of_class(Class::World).filter_map(|(_, it)| it.get(key)).last();
        let is_set = |key| {
            world(key).is_some_and(|value| value.trim().parse() != Ok(0.0_f32) && !value.is_empty())
        };
        let is_lit = ["light", "_minlight", "_sunlight", "_sunlight2"].into_iter().any(is_set);
        if !is_lit && self.of_class(Class::Lamp).next().is_none() {
            let mangle = world("_sun_mangle").unwrap_or(AUTOMATIC_MANGLE).to_owned();
            self.set(place, "_sun_mangle", &mangle);
            AUTOMATIC_RIG.iter().for_each(|(key, value)| self.set(place, key, value));
            self.is_in_proportion = true;
        }
        self.set(place, "_autolight", "0");
    }

    pub(in crate::lightmap) fn restate_version_1(&mut self, place: &str) {
        for (_, entity) in &mut self.entities {
            let keys = Vec::from_iter(entity.iter().map(|(key, _)| key.to_owned()));
            let unread =
                keys.iter().filter(|key| !KEYS_OF_VERSION_1.split(' ').any(|it| it == *key));
            unread.for_each(|key| _ = entity.remove(key));
        }
        self.restate_rig_of_version_1(place);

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
