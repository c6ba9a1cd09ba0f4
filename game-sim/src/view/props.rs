//! The scenery that stays where a map puts it, which a light compiler can bake in.

use std::collections::{BTreeSet, HashMap};

use engine_core::graphics::Assets;
use engine_core::level::{self, FofFlags, Level, Thing, ThingFlags};
use engine_core::math::{Fixed, FixedVec2};
use engine_core::render::{Prop, Sprite, SpriteFlags};
use engine_core::world::ObjectFlags;

use super::lights;
use super::sprites::apply_frame;
use crate::definitions::sprites;
use crate::definitions::{Definitions, Frame, ObjectType};

/// The actions that leave their object where it is.
const STILL_ACTIONS: [&str; 2] = ["FLAMEPARTICLE", "SCREAM"];

impl Definitions {
    /// The things of a level, as loaded, whose objects never move or go away.
    ///
    /// It goes by their types alone. No hook is asked.
    pub fn props(&self, level: &Level, assets: &Assets) -> Vec<Prop> {
        let mut types = HashMap::new();
        let things = level.things.iter().filter(|_| level.game == level::Game::Srb2);
        let props = things.filter_map(|thing| {
            let find = || self.type_of_thing(thing.kind).map(|id| &self.types[id]);
            let kind =
                types.entry(thing.kind).or_insert_with(|| find().filter(|it| self.is_fixed(it)));
            self.prop(level, assets, thing, (*kind)?)
        });
        props.collect()
    }

    fn is_fixed(&self, kind: &ObjectType) -> bool {
        use ObjectFlags as Flags;

        let interactive = Flags::SPECIAL | Flags::SHOOTABLE | Flags::PUSHABLE | Flags::HOSTILE;
        let gadget = Flags::MISSILE | Flags::SPRING | Flags::MONITOR | Flags::NO_SECTOR;
        let is_scenery = kind.flags.intersects(Flags::SCENERY | Flags::NO_THINK | Flags::SOLID);
        let (mut id, mut reached) = (kind.spawn_state, BTreeSet::new());
        while reached.insert(id) {
            let state = &self.states[id];
            let acts =
                state.action.is_some_and(|it| !STILL_ACTIONS.contains(&self.actions.name(it)));
            if acts || state.sprite == sprites::NULL || state.sprite == sprites::PLAY {
                return false;
            }
            id = if state.tics == -1 { id } else { state.next };
        }
        (is_scenery || self.glow_of(kind, self.states[id].sprite).is_some())
            && !kind.flags.intersects(interactive | gadget)
    }

    fn prop(
        &self,
        level: &Level,
        assets: &Assets,
        thing: &Thing,
        kind: &ObjectType,
    ) -> Option<Prop> {
        let state = &self.states[kind.spawn_state];
        let pictures = assets.sprite_or_stand_in(self.sprites.name(state.sprite));
        let position = thing.position.extend(resting_height(level, thing, kind)?).to_f64();
        let (sector, scale) = (level.sector_at(thing.position), thing.scale.to_f64());

        let mut sprite = Sprite::new(position, sector, pictures, state.frame.field(Frame::NUMBER));
        (sprite.radius, sprite.height) =
            (kind.radius.to_f64() * scale, kind.height.to_f64() * scale);
        (sprite.scale, sprite.angle) = (thing.sprite_scale.to_f64() * scale, thing.facing());
        apply_frame(&mut sprite, state.frame, thing.flags.contains(ThingFlags::FLIP));
        sprite.blend.level = state.frame.field(Frame::TRANSPARENCY);
        sprite.glow = self.glow_of(kind, state.sprite).map(|it| lights::fitted(it, &sprite, scale));
        sprite.flags.insert(SpriteFlags::CASTS_SHADOW);
        lights::apply_shadow_fields(&mut sprite, &thing.fields);
        // A light in the thing's own fields is carried, in place of its type's.
        sprite.glow.take_if(|_| thing.fields.get("_glow").is_some());
        Some(Prop::new(thing.kind, sprite))
    }
}

/// Where an object's feet come to rest, unless that depends on something that can move.
fn resting_height(level: &Level, thing: &Thing, kind: &ObjectType) -> Option<Fixed> {
    let is_flipped = thing.flags.contains(ThingFlags::FLIP);
    let hangs = is_flipped != kind.flags.contains(ObjectFlags::SPAWN_CEILING);
    let (place, tallness) = (thing.position, kind.height * thing.scale);
    let (sector, height) =
        (&level.sectors[level.sector_at(place)], Fixed::from_int(thing.height.into()));
    let base = if hangs { &sector.ceiling } else { &sector.floor };
    let anchor = match (thing.flags.contains(ThingFlags::ABSOLUTE_HEIGHT), hangs) {
        (true, _) => height,
        (false, true) => level.height_at(base, place) - height,
        (false, false) => level.height_at(base, place) + height,
    };
    let feet = if hangs { anchor - tallness } else { anchor };
    if kind.flags.intersects(ObjectFlags::NO_GRAVITY | ObjectFlags::NO_THINK) {
        Some(feet).filter(|_| !base.movable)
    } else if is_flipped {
        Some(feet).filter(|_| !base.movable && height.is_zero())
    } else {
        landing(level, place, feet + tallness / 2)
    }
}

/// The highest solid surface under a point, if it stays put.
fn landing(level: &Level, place: FixedVec2, z: Fixed) -> Option<Fixed> {
    let sector = level.sector_at(place);
    let solid = level.fofs_in(sector).filter(|(_, fof)| fof.flags.contains(FofFlags::BLOCK_OTHERS));
    let tops =
        solid.map(|(_, fof)| level.fof_top(fof)).filter(|top| level.height_at(top, place) <= z);
    let planes = tops.chain([&level.sectors[sector].floor]);
    let highest = planes.max_by_key(|plane| level.height_at(plane, place))?;
    (!highest.movable).then(|| level.height_at(highest, place))
}
