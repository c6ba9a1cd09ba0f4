//! A map's lights as text, gathered from its things and its sidecar.

use std::fmt;

use engine_core::level::{Level, LightKind, Thing};
use engine_core::lit2::{Entity, EntityFile};
use engine_core::math::Fixed;

use super::keys::Entry;
use super::vocabulary::{Class, unknown_keys};
use crate::lightmap::BakeError;
use crate::lightmap::survey::place_of;

/// Everything that a mapper has said about a map's lights, in the form of a `.ent` file. That is
/// also how it displays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lights {
    pub(crate) entities: Vec<Entry>,
    /// Whether they were baked in proportion to sector light, as version 1's automatic rig was.
    pub(super) is_in_proportion: bool,
    warnings: Vec<String>,
}

impl Lights {
    /// The lights and lightmap scales in a level's own things, sectors and sides.
    pub fn of_level(level: &Level) -> Self {
        let mut lights = Self::default();
        let mut has_world = false;
        for (id, thing) in level.things.entries() {
            let entity = match thing.light_kind() {
                Some(LightKind::World) if !std::mem::replace(&mut has_world, true) => world(thing),
                Some(LightKind::World) => continue,
                Some(kind) => lamp(level, thing, kind),
                None if thing.fields.get("targetname").is_some() => placed(level, thing, "target"),
                None => continue,
            };
            let place = format!("{}, thing {}", level.name, id.0);
            let unknown = unknown_keys(&entity).into_iter();
            lights.warnings.extend(unknown.map(|(_, warning)| format!("{place}: {warning}")));
            lights.entities.push((place, entity));
        }
        let sectors = level.sectors.entries().map(|(id, one)| ("sector", id.0, one.lightmap_scale));
        let sides = level.sides.entries().map(|(id, one)| ("sidedef", id.0, one.lightmap_scale));
        for (class, index, scale) in sectors.chain(sides).filter(|entry| entry.2 != Fixed::ZERO) {
            let mut entity = Entity::default();
            entity.set("classname", class);
            entity.set("index", &index.to_string());
            entity.set("_lightmapscale", &scale.to_f64().to_string());
            lights.entities.push((format!("{}, {class} {index}", level.name), entity));
        }
        lights
    }

    /// Adds the entities of the `.ent` file called `name`.
    pub fn add_file(&mut self, name: &str, text: &[u8]) -> Result<(), BakeError> {
        let file = EntityFile::parse(text)
            .map_err(|fault| BakeError::Syntax { file: name.into(), fault })?;
        for block in file.blocks() {
            for (key, warning) in unknown_keys(&block.entity) {
                let line = block.line_of(key).unwrap_or(block.line);
                self.warnings.push(format!("{name}: line {line}: {warning}"));
            }
            self.entities.push((format!("{name}: line {}", block.line), block.entity.clone()));
        }
        Ok(())
    }

    /// The keys and classes that mean nothing, each with its place.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Overrides a key of the worldspawn. `place` names the source of the value in messages.
    pub fn set(&mut self, place: &str, key: &str, value: &str) {
        let mut entity = Entity::default();
        entity.set("classname", "worldspawn");
        entity.set(key, value);
        self.entities.push((place.into(), entity));
    }

    /// Whether there is a lamp or a worldspawn, by which a mapper asks for baked lighting.
    pub fn are_wanted(&self) -> bool {
        self.of_class(Class::Lamp).chain(self.of_class(Class::World)).next().is_some()
    }

    pub(super) fn of_class(&self, class: Class) -> impl Iterator<Item = &Entry> {
        self.entities.iter().filter(move |(_, entity)| Class::of(entity) == class)
    }

    /// A checksum of every key and value.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(self.to_string().as_bytes())
    }
}

impl fmt::Display for Lights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (_, entity) in &self.entities {
            writeln!(f, "{{")?;
            entity
                .iter()
                .try_for_each(|(key, value)| writeln!(f, "{}", Entity::spell_field(key, value)))?;
            writeln!(f, "}}")?;
        }
        Ok(())
    }
}

fn world(thing: &Thing) -> Entity {
    let mut entity = thing.fields.clone();
    entity.set("classname", "worldspawn");
    if thing.kind != 0 && thing.pitch != 0 {
        fill_in(&mut entity, "_sun_mangle", mangle(thing));
    }
    entity
}

fn lamp(level: &Level, thing: &Thing, kind: LightKind) -> Entity {
    let mut entity = placed(level, thing, "light");
    if let Some(angle) = thing.fields.get("_spotangle") {
        entity.set("angle", angle);
    }
    if kind == LightKind::Spot && entity.get("target").is_none() {
        fill_in(&mut entity, "mangle", mangle(thing));
    }
    if thing.kind != 0 && entity.get("light").is_none() && thing.args[3] > 0 {
        fill_in_zdray(&mut entity, thing.args, kind);
    }
    entity
}

/// ZDRay's lights have a colour, a cone and half their reach in their arguments.
fn fill_in_zdray(
    entity: &mut Entity,
    [first, second, third, radius, ..]: [i32; 10],
    kind: LightKind,
) {
    fill_in(entity, "light", 256);
    fill_in(entity, "wait", 128.0 / f64::from(radius));
    let mut colour = [first, second, third];
    if kind == LightKind::Spot {
        colour = [16, 8, 0].map(|shift| first >> shift & 0xFF);
        fill_in(entity, "_softangle", 2 * i64::from(second));
        fill_in(entity, "angle", 2 * i64::from(third));
    }
    let spell = |least: i32| {
        let [red, green, blue] = colour.map(|channel| f64::from(channel.clamp(least, 255)) / 255.0);
        format!("{red} {green} {blue}")
    };
    // A `_color` cannot be negative, and black means white.
    if entity.get("_color").is_none() && (colour == [0; 3] || colour.iter().any(|&it| it < 0)) {
        fill_in(entity, "_signed_color", spell(-255));
    }
    fill_in(entity, "_color", spell(0));
}

fn placed(level: &Level, thing: &Thing, class: &str) -> Entity {
    let (mut entity, place) = (thing.fields.clone(), place_of(level, thing));
    entity.set("classname", class);
    entity.set("origin", &format!("{} {} {}", place.x, place.y, place.z));
    entity
}

/// A thing's pitch is positive downwards, and a mangle's upwards.
fn mangle(thing: &Thing) -> String {
    format!("{} {} 0", thing.angle, -i32::from(thing.pitch))
}

fn fill_in(entity: &mut Entity, key: &str, value: impl ToString) {
    if entity.get(key).is_none() {
        entity.set(key, &value.to_string());
    }
}
