//! Spawning the things that a map places.

use std::collections::{BTreeSet, HashMap};

use engine_core::level::{self, Level, Thing, ThingFlags, ThingId};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::table::Id;
use engine_core::world::{ObjectFlags, ObjectId, TypeId};

use super::patterns::{is_pattern, spawn_pattern};
use super::spawn::{Height, set_scale, spawn_at, turn_over};
use crate::Game;
use crate::definitions::Definitions;
use crate::definitions::types;

/// The thing that becomes an ordinary ring outside team games, and its twin.
const TEAM_RINGS: [u16; 2] = [308, 309];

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
        let objects = numbers.into_iter().filter(|&kind| !is_marker(kind) && !is_pattern(kind));
        let unknown = objects.filter(|&number| self.type_of_thing(number).is_none());
        unknown.map(|number| (number, "no object type has this number".to_owned())).collect()
    }
}

#[doc(alias = "P_SpawnMapThings")]
pub(crate) fn spawn_things(game: &mut Game) {
    if game.world.level.game != level::Game::Srb2 {
        return;
    }
    let mut kinds = HashMap::from(TEAM_RINGS.map(|number| (number, Some(types::RING))));
    for id in game.world.level.things.ids() {
        let number = game.world.level.things[id].kind;
        if is_pattern(number) {
            spawn_pattern(game, id);
        } else if !is_marker(number)
            && let Some(kind) =
                *kinds.entry(number).or_insert_with(|| game.definitions.type_of_thing(number))
            && game.behaviour_of(kind).is_placed
        {
            let thing = &game.world.level.things[id];
            let lift = lift(game, kind, thing);
            let height = thing_height(game, thing, kind, lift);
            spawn_thing(game, id, kind, thing.position, height);
        }
    }
}

/// Where a thing puts an object, `lift` further from its floor or ceiling than it says.
pub(super) fn thing_height(game: &Game, thing: &Thing, kind: TypeId, lift: Fixed) -> Height {
    let (level, kind) = (&game.world.level, &game.definitions.types[kind]);
    let hangs =
        thing.flags.contains(ThingFlags::FLIP) != kind.flags.contains(ObjectFlags::SPAWN_CEILING);
    let (height, lift) = (Fixed::from_int(thing.height.into()), lift * thing.scale);
    let sector = level.sector_at(thing.position);
    if thing.flags.contains(ThingFlags::ABSOLUTE_HEIGHT) {
        Height::At(if hangs { height - lift - kind.height * thing.scale } else { height + lift })
    } else if (height + lift).is_zero() {
        if hangs { Height::OnCeiling } else { Height::OnFloor }
    } else if hangs {
        let top = level.ceiling_at(sector, thing.position) - height - lift;
        Height::At(top - kind.height * thing.scale)
    } else {
        Height::At(level.floor_at(sector, thing.position) + height + lift)
    }
}

pub(super) fn spawn_thing(
    game: &mut Game,
    thing_id: ThingId,
    kind: TypeId,
    point: FixedVec2,
    height: Height,
) -> Option<ObjectId> {
    let id = spawn_at(game, kind, point, height)?;
    let thing = game.world.level.things[thing_id].clone();
    set_scale(game, id, game[id].scale * thing.scale);
    let object = &mut game[id];
    (object.thing, object.goal_scale) = (Some(thing_id), object.scale);
    object.look.scale = thing.sprite_scale;
    if height == Height::OnCeiling {
        object.position.z = object.ceiling - object.height;
    }

    let handled = game.hook(|hooks, game| hooks.thing_spawn(game, id, thing_id));
    game.world.get_mut(id)?.angle = Angle::from_degrees(Fixed::from_int(thing.angle.into()));
    game.thing_objects[thing_id.index()] = Some(id);
    if thing.flags.contains(ThingFlags::FLIP) {
        turn_over(game, id);
    }
    if !handled {
        (game.behaviour(id).set_up)(game, id, &thing);
    }
    game.world.get_mut(id)?.skip_interpolation();
    Some(id)
}

/// How far some types float above where the editor puts them.
fn lift(game: &Game, id: TypeId, thing: &Thing) -> Fixed {
    let kind = &game.definitions.types[id];
    let is_side_spring =
        kind.flags.contains(ObjectFlags::SPRING) && kind.mass == 0 && kind.height > Fixed::ONE;
    let (units, unless) = match game.behaviour_of(id).floats_unless {
        Some(arg) => (24, thing.args[arg]),
        _ if is_side_spring => (16, thing.args[0]),
        _ => (0, 0),
    };
    Fixed::from_int(if unless == 0 { units } else { 0 })
}
