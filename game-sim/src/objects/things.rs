//! Spawning the things that a map places.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use engine_core::level::{self, Level, Thing, ThingFlags, ThingId};
use engine_core::math::{Angle, Fixed};
use engine_core::table::Id;
use engine_core::world::{Modes, ObjectFlags, ObjectId, TypeId};

use super::patterns::PATTERNS;
use super::placement::{set_scale, turn_over};
use super::spawn::{Height, spawn_at};
use super::states::{set_state_silently, state_after};
use crate::Game;
use crate::definitions::Definitions;
use crate::definitions::types;
use crate::state::Census;

/// The editor numbers of NiGHTS axes and transfers.
const TRACK: RangeInclusive<u16> = 1700..=1702;

const MAX_SHARD_PLACES: usize = 64;

/// Whether a thing only marks a place: a start, a slope's vertex, an editor's camera or a light.
fn is_marker(number: u16) -> bool {
    matches!(number, 0..=35 | 750 | 3328 | 9876 | 9881 | 9890)
}

impl Definitions {
    /// The editor numbers of a level's things that do not do all they should, with what is missing.
    pub fn unsupported_things(&self, level: &Level) -> Vec<(u16, String)> {
        if level.game != level::Game::Srb2 {
            return Vec::new();
        }
        let numbers = BTreeSet::from_iter(level.things.iter().map(|thing| thing.kind));
        let objects =
            numbers.into_iter().filter(|&kind| !is_marker(kind) && !PATTERNS.contains(&kind));
        let unknown = objects.filter(|&number| self.type_of_thing(number).is_none());
        unknown.map(|number| (number, "no object type has this number".to_owned())).collect()
    }
}

#[doc(alias = "P_SpawnMapThings")]
pub(crate) fn spawn_things(game: &mut Game) {
    game.census = Census::new(&game.world.level);
    game.specials.stage_failed = game.is_special_stage();
    game.overlays.clear();
    let level = &game.world.level;
    if level.game != level::Game::Srb2 {
        return;
    }
    // A NiGHTS track comes first, since other things look for it as they spawn.
    let (track, others): (Vec<_>, Vec<_>) =
        level.things.ids().partition(|&id| TRACK.contains(&level.things[id].kind));
    let mut kinds = HashMap::new();
    let mut shards = Vec::new();
    for id in track.into_iter().chain(others) {
        let number = game.world.level.things[id].kind;
        if let Some(spawner) = game.content.tables.rules.thing_spawner(number) {
            spawner(game, id);
        } else if !is_marker(number) {
            match *kinds.entry(number).or_insert_with(|| type_of_thing(game, number)) {
                types::EMERHUNT => shards.push(id),
                kind => _ = place_thing(game, id, kind),
            }
        }
    }
    hide_shards(game, shards);
}

/// Adds a thing to the level that is being played, and spawns it.
pub(crate) fn add_thing(game: &mut Game, thing: Thing) {
    let spawner = game.content.tables.rules.thing_spawner(thing.kind);
    let id = game.world.level.things.push(thing);
    game.thing_objects.push(None);
    match spawner {
        Some(spawner) => spawner(game, id),
        None => _ = spawn_map_thing(game, id),
    }
}

fn type_of_thing(game: &Game, number: u16) -> TypeId {
    game.definitions.type_of_thing(number).unwrap_or(types::UNKNOWN)
}

/// An emerald hunt has a shard in three of the places that the map offers.
#[doc(alias = "P_SpawnEmeraldHunt")]
fn hide_shards(game: &mut Game, mut places: Vec<ThingId>) {
    places.truncate(MAX_SHARD_PLACES);
    for number in 0..places.len().min(game.census.shards.len()) {
        let choice = game.world.random.below(places.len() as i32);
        let thing = &game.world.level.things[places.swap_remove(choice as usize)];
        let (point, height) = (thing.position, thing_height(game, thing, types::EMERHUNT));
        if let Some(shard) = spawn_at(game, types::EMERHUNT, point, height) {
            set_state_silently(game, shard, state_after(game[shard].state, number as i32));
            game.census.shards[number] = Some(shard);
        }
    }
}

/// Spawns a thing's object, or whatever this game has in its place.
#[doc(alias = "P_SpawnMapThing")]
pub(crate) fn spawn_map_thing(game: &mut Game, id: ThingId) -> Option<ObjectId> {
    place_thing(game, id, type_of_thing(game, game.world.level.things[id].kind))
}

fn place_thing(game: &mut Game, id: ThingId, kind: TypeId) -> Option<ObjectId> {
    let thing = game.world.level.things[id].clone();
    let kind = if game.is_record_attack() { in_record_attack(kind, &thing)? } else { kind };
    let kind = (game.behaviour_of(kind).place)(game, kind, &thing)?;
    let object = spawn_at(game, kind, thing.position, thing_height(game, &thing, kind))?;
    if set_up_from_thing(game, object, id, &thing) {
        game.thing_objects[id.index()] = Some(object);
    }
    game.world.contains(object).then_some(object)
}

/// A run against the clock has no star posts, and points in place of lives.
fn in_record_attack(kind: TypeId, thing: &Thing) -> Option<TypeId> {
    match kind {
        types::STARPOST => None,
        types::_1UP_BOX if thing.args[2] != 0 => Some(types::SCORE10K_BOX),
        types::_1UP_BOX => Some(types::SCORE1K_BOX),
        _ => Some(kind),
    }
}

/// How high a thing puts an object of a type.
#[doc(alias = "P_GetMapThingSpawnHeight")]
pub(crate) fn thing_height(game: &Game, thing: &Thing, kind: TypeId) -> Height {
    let behaviour = game.behaviour_of(kind);
    let hangs = thing.flags.contains(ThingFlags::FLIP)
        != game.definitions.types[kind].flags.contains(ObjectFlags::SPAWN_CEILING);
    let height = if thing.height == 0 { behaviour.default_height } else { thing.height.into() };
    let floats = behaviour.floats_unless.is_some_and(|arg| thing.args[arg] == 0);
    let lift = if floats { behaviour.float_height } else { 0 };
    if height + lift == 0 && !thing.flags.contains(ThingFlags::ABSOLUTE_HEIGHT) {
        return if hangs { Height::OnCeiling } else { Height::OnFloor };
    }
    if matches!(kind, types::AXIS | types::AXISTRANSFER | types::AXISTRANSFERLINE) {
        return Height::OnFloor;
    }
    Height::At(height_in_sector(game, thing, kind, [height, lift].map(Fixed::from_int), hangs))
}

/// The underside of an object that is `height` from a thing's floor or ceiling, and `lift` further
/// at the thing's scale.
#[doc(alias = "P_GetMobjSpawnHeight")]
pub(crate) fn height_in_sector(
    game: &Game,
    thing: &Thing,
    kind: TypeId,
    [height, lift]: [Fixed; 2],
    hangs: bool,
) -> Fixed {
    let (level, point) = (&game.world.level, thing.position);
    let base = match hangs {
        _ if thing.flags.contains(ThingFlags::ABSOLUTE_HEIGHT) => height,
        true => level.ceiling_at(level.sector_at(point), point) - height,
        false => level.floor_at(level.sector_at(point), point) + height,
    };
    match hangs {
        true => base - thing.scale * (lift + game.definitions.types[kind].height),
        false => base + thing.scale * lift,
    }
}

/// Gives a new object all that its thing says, and says whether that went well.
#[doc(alias = "P_SpawnMobjFromMapThing")]
pub(super) fn set_up_from_thing(
    game: &mut Game,
    id: ObjectId,
    thing_id: ThingId,
    thing: &Thing,
) -> bool {
    set_scale(game, id, game[id].scale * thing.scale);
    let object = &mut game[id];
    (object.thing, object.goal_scale) = (Some(thing_id), object.goal_scale * thing.scale);
    object.look.scale = thing.sprite_scale;

    let is_scripted = game.hook(|hooks, game| hooks.thing_spawn(game, id, thing_id));
    let behaviour = game.behaviour(id);
    if !is_scripted {
        if !game.world.contains(id) || !(behaviour.can_set_up)(game, thing) {
            return false;
        }
        (behaviour.set_up)(game, id, thing);
        (behaviour.set_up_by_flags)(game, id, thing);
    }
    if is_scripted || !behaviour.keeps_angle {
        game[id].angle = thing.facing();
    }
    take_thing_flags(game, id, thing);
    game.world.contains(id)
}

fn take_thing_flags(game: &mut Game, id: ObjectId, thing: &Thing) {
    if thing.flags.contains(ThingFlags::FLIP) {
        turn_over(game, id);
    }
    let is_binary = game.world.level.binary;
    let object = &mut game[id];
    let tilt = |degrees: i16| Angle::from_degrees(Fixed::from_int(degrees.into()));
    object.look.model_tilt = [thing.pitch, thing.roll].map(tilt);
    // For these, the flag is part of another option.
    let means_more = matches!(
        object.kind,
        types::NIGHTSBUMPER
            | types::AXIS
            | types::AXISTRANSFER
            | types::AXISTRANSFERLINE
            | types::STARPOST
    ) || thing.flags.contains(ThingFlags::SPECIAL)
        && object.flags.contains(ObjectFlags::PUSHABLE);
    if is_binary && thing.flags.contains(ThingFlags::AMBUSH) && !means_more {
        object.modes.insert(Modes::AMBUSH);
    }
    if object.flags.contains(ObjectFlags::NIGHTS_ITEM) {
        object.modes.insert(Modes::HIDDEN);
    }
    object.skip_interpolation();
}

/// The thing that placed an object.
pub(crate) fn thing_of(game: &Game, id: ObjectId) -> Option<&Thing> {
    Some(&game.world.level.things[game[id].thing?])
}

/// An argument of the thing that placed an object, if one did.
pub(crate) fn thing_arg(game: &Game, id: ObjectId, arg: usize) -> Option<i32> {
    Some(thing_of(game, id)?.args[arg])
}

/// The object that a thing has spawned, if that is still there.
pub(crate) fn object_of_thing(game: &Game, thing: ThingId) -> Option<ObjectId> {
    game.thing_objects[thing.index()].filter(|&id| game.world.contains(id))
}
