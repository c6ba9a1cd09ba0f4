//! What a survey keeps of a level's things and scenery.

use std::collections::{BTreeMap, BTreeSet};

use engine_core::graphics::{Assets, SpriteId};
use engine_core::level::{Level, Thing, ThingFlags};
use engine_core::math::Fixed;
use engine_core::render::{
    Brightness, Glow, Prop, Shade, Sprite, SpriteFlags, SpriteShape, Surfaces,
};
use glam::{DVec3, IVec2, Vec3A};

use super::blockers::{blocks_light, is_matter};
use super::brightness;
use crate::QuickMap;

/// What of a prop is in the lightmap.
#[derive(Clone, Copy, Debug, Default)]
pub struct BakedParts {
    pub shadow: bool,
    pub light: bool,
}

/// The light of a prop.
pub struct PropLight {
    pub kind: u16,
    pub position: Vec3A,
    pub glow: Glow,
    /// How bright the sector light is there.
    pub brightness: f32,
}

#[derive(Default)]
pub struct Things {
    /// Where the things of each editor number are.
    pub places: BTreeMap<u16, Vec<Vec3A>>,
    pub lights: Vec<PropLight>,
    /// The editor numbers of the props that are baked in.
    pub baked_kinds: BTreeSet<u16>,
    baked: QuickMap<(IVec2, SpriteId), BakedParts>,
}

impl Things {
    pub fn new(level: &Level, surfaces: &Surfaces, props: &[Prop]) -> Self {
        let mut things = Self::default();
        for thing in level.things.iter() {
            things.places.entry(thing.kind).or_default().push(place_of(level, thing).as_vec3a());
        }
        for &Prop { kind, ref sprite, .. } in props {
            let parts =
                BakedParts { shadow: has_baked_shadow(sprite), light: sprite.glow.is_some() };
            if parts.shadow || parts.light {
                things.baked.insert(key(sprite), parts);
                things.baked_kinds.insert(kind);
            }
            things.lights.extend(sprite.glow.map(|glow| {
                let position = sprite.position + DVec3::Z * (sprite.height / 2.0 + glow.offset.y);
                let band = surfaces.sector(sprite.sector).lights.bands();
                let band = band.take_while(|it| it.top.at(position.truncate()) > position.z).last();
                let shade = band.map(|band| Shade::new(band.light.into(), 0, band.colormap));
                let brightness = brightness(level, shade.unwrap_or_default());
                PropLight { kind, position: position.as_vec3a(), glow, brightness }
            }));
        }
        things
    }

    /// What is baked of the prop that `sprite` shows, if it is one and is still in its place.
    #[inline]
    pub fn baked_parts(&self, sprite: &Sprite) -> BakedParts {
        self.baked.get(&key(sprite)).copied().unwrap_or_default()
    }

    /// A checksum of where the things of one editor number are.
    pub fn checksum(&self, kind: u16) -> u32 {
        let places = self.places.get(&kind).into_iter().flatten();
        let parts = places.flat_map(|place| place.round().as_ivec3().to_array());
        crc32fast::hash(&Vec::from_iter(parts.flat_map(i32::to_le_bytes)))
    }
}

/// A checksum of a level's textures, sky and weather, of what is see-through, and of the props that
/// would be baked.
pub fn checksum_of_scenery(level: &Level, assets: &Assets, props: &[Prop]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(level.header.weather as u32);
    let flats = level.sectors.iter().flat_map(|it| [it.floor.texture, it.ceiling.texture]);
    let parts = level.sides.iter().flat_map(|it| [&it.upper, &it.middle, &it.lower]);
    for texture in flats.chain(parts.filter_map(|part| part.texture)).chain([level.sky]) {
        hasher.update(assets.texture_name(texture).as_bytes());
    }
    let fofs = level.fofs.iter().map(|fof| is_matter(fof) && !blocks_light(level, fof));
    let lines = level.lines.iter().map(|line| line.alpha < Fixed::ONE);
    let polyobjects = level.polyobjects.iter().map(|it| it.translucency > 0);
    for (place, _) in (0_u32..).zip(fofs.chain(lines).chain(polyobjects)).filter(|it| it.1) {
        hasher.update(&place.to_le_bytes());
    }
    let baked = props.iter().filter(|it| has_baked_shadow(&it.sprite) || it.sprite.glow.is_some());
    for Prop { kind, sprite, .. } in baked {
        hasher.update(&kind.to_le_bytes());
        hasher.update(&(256.0 * sprite.scale.y).round().to_le_bytes());
    }
    hasher.finalize()
}

fn key(sprite: &Sprite) -> (IVec2, SpriteId) {
    (sprite.position.truncate().round().as_ivec2(), sprite.sprite)
}

/// What shines itself casts none, since its own lamp is inside it.
pub fn has_baked_shadow(sprite: &Sprite) -> bool {
    sprite.flags.contains(SpriteFlags::CASTS_SHADOW)
        && sprite.shadow_direction.is_none()
        && sprite.shape != SpriteShape::Floor
        && sprite.blend.is_opaque()
        && sprite.brightness != Brightness::Full
        && sprite.glow.is_none()
}

pub fn place_of(level: &Level, thing: &Thing) -> DVec3 {
    let (sector, height) = (level.sector_at(thing.position), f64::from(thing.height));
    thing.position.to_f64().extend(if thing.flags.contains(ThingFlags::ABSOLUTE_HEIGHT) {
        height
    } else if thing.flags.contains(ThingFlags::FLIP) {
        level.ceiling_at(sector, thing.position).to_f64() - height
    } else {
        level.floor_at(sector, thing.position).to_f64() + height
    })
}
