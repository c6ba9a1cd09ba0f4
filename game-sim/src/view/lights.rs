//! The light that an object carries, and the way that its shadow falls.

use engine_core::level::{Level, ThingId};
use engine_core::lit2::Entity;
use engine_core::render::{Glow, Sprite, SpriteFlags};
use engine_core::table::{Id, Revision};
use engine_core::world::{ObjectFlags, ObjectId};
use glam::{DVec2, DVec3};

use crate::Game;
use crate::definitions::MAX_REACH;

/// The objects that cast a silhouette, besides players.
const CASTERS: ObjectFlags = ObjectFlags::HOSTILE
    .union(ObjectFlags::MONITOR)
    .union(ObjectFlags::SPRING)
    .union(ObjectFlags::PUSHABLE);

/// Remembers which of a level's things have fields. Few do, and they are slow to look up.
#[derive(Debug, Default)]
pub(super) struct Lights {
    things: Revision,
    has_fields: Vec<bool>,
}

impl Lights {
    /// Gives a sprite the light and the shadow of its type, and then what its thing's fields say.
    #[inline]
    pub(super) fn add_lights(&mut self, sprite: &mut Sprite, game: &Game, id: ObjectId) {
        let object = &game[id];
        let glow = game.definitions.glow_of(game.type_of(id), object.look.sprite);
        sprite.glow = glow.map(|glow| fitted(glow, sprite, object.scale.to_f64()));
        let casts = object.player.is_some() || object.flags.intersects(CASTERS);
        sprite.flags.set(SpriteFlags::CASTS_SHADOW, casts && sprite.blend.is_opaque());
        sprite.flags.set(SpriteFlags::MARKS_LANDING, object.position.z > object.floor);

        let things = &game.world.level.things;
        if std::mem::replace(&mut self.things, things.revision()) != self.things {
            self.has_fields.clear();
            self.has_fields.extend(things.iter().map(|thing| thing.fields != Entity::default()));
        }
        let has_fields = |thing: &ThingId| self.has_fields.get(thing.index()) == Some(&true);
        if let Some(thing) = object.thing.filter(has_fields) {
            apply_fields(sprite, &things[thing].fields);
        }
    }
}

/// A type's light, on an object of this scale that may be upside down.
pub(super) fn fitted(mut glow: Glow, sprite: &Sprite, scale: f64) -> Glow {
    let sign = if sprite.flags.contains(SpriteFlags::FLIP_Y) { -1.0 } else { 1.0 };
    glow.offset *= DVec2::new(1.0, sign) * scale;
    glow
}

fn apply_fields(sprite: &mut Sprite, fields: &Entity) {
    if let Some([reach]) = numbers(fields, "_glow") {
        sprite.glow = Some(glow(fields, reach.clamp(0.0, MAX_REACH)));
    }
    apply_shadow_fields(sprite, fields);
}

pub(super) fn apply_shadow_fields(sprite: &mut Sprite, fields: &Entity) {
    if let Some([on]) = numbers(fields, "_shadow") {
        sprite.flags.set(SpriteFlags::CASTS_SHADOW, on > 0.0);
        sprite.flags.set(SpriteFlags::CASTS_NO_SHADOW, on <= 0.0);
    }
    sprite.shadow_direction = numbers(fields, "_shadow_mangle").map(|[yaw, pitch, _]| {
        let [yaw, pitch] = [yaw, pitch].map(|degrees| DVec2::from_angle(degrees.to_radians()));
        DVec3::from((yaw * pitch.x, pitch.y))
    });
}

fn glow(fields: &Entity, reach: f64) -> Glow {
    let colour = |key| numbers::<3>(fields, key).map(|colour| colour.map(|part| part as u8));
    let mut glow = Glow::new(colour("_glow_color").unwrap_or([255; 3]), reach);
    glow.offset = numbers(fields, "_glow_offset").map_or(glow.offset, DVec2::from);
    glow.corona_colour = colour("_corona_color").unwrap_or(glow.colour);
    if let Some([radius]) = numbers(fields, "_corona") {
        glow.corona_radius = radius.clamp(0.0, MAX_REACH);
    }
    glow
}

/// The first fields of things that are misspelt, or do not hold the numbers that they should.
pub(crate) fn faults_in_fields(level: &Level) -> Vec<String> {
    const LISTED: usize = 10;

    let faults = level.things.entries().flat_map(|(id, thing)| {
        let fault = move |(key, _)| Some((key, fault_in(&thing.fields, key)?));
        let faults = thing.fields.iter().filter_map(fault);
        faults.map(move |(key, fault)| format!("thing {id}: `{key:.40}` {fault}"))
    });
    faults.take(LISTED).collect()
}

fn fault_in(fields: &Entity, key: &str) -> Option<&'static str> {
    match key {
        "_shadow" | "_glow" | "_corona" if numbers::<1>(fields, key).is_none() => {
            Some("needs a number")
        }
        "_glow_offset" if numbers::<2>(fields, key).is_none() => Some("needs two numbers"),
        "_glow_color" | "_corona_color" if numbers::<3>(fields, key).is_none() => {
            Some("needs three numbers, with spaces between them")
        }
        "_glow_offset" | "_glow_color" | "_corona" | "_corona_color" => {
            fields.get("_glow").is_none().then_some("has no effect without `_glow`")
        }
        "_glow" => None,
        _ => (key.starts_with("_glow") || key.starts_with("_corona")).then_some("means nothing"),
    }
}

fn numbers<const N: usize>(fields: &Entity, key: &str) -> Option<[f64; N]> {
    let words = fields.get(key)?.split_whitespace();
    let numbers = words.map(|word| word.parse().ok().filter(|number: &f64| number.is_finite()));
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}
