//! The arguments of binary things that follow from their types' flags, which only the game knows.

use std::collections::HashMap;

use engine_core::level::{Thing, ThingFlags};
use engine_core::world::ObjectFlags;

use crate::Game;
use crate::definitions::ObjectType;

/// How much each step of a boss's parameter changes the tags of its executors.
const PARAMETER_STRIDE: i32 = -100;

/// The executors for a boss's defeat, the defeat of all bosses, and its last phase.
const BOSS_TAGS: [i32; 3] = [-4, -3, -2];

/// What a booster has for a pain chance.
const BOOSTER: i32 = 3;

/// Fills in the arguments that loading has left at 0.
#[doc(alias = "P_ConvertBinaryThingTypes")]
pub(crate) fn complete_binary_things(game: &mut Game) {
    if !game.world.level.binary {
        return;
    }
    let mut kinds = HashMap::new();
    for id in game.world.level.things.ids() {
        let (thing, definitions) = (&game.world.level.things[id], &game.definitions);
        let kind =
            *kinds.entry(thing.kind).or_insert_with(|| definitions.type_of_thing(thing.kind));
        let by_flags = kind.map(|kind| args_by_flags(thing, &definitions.types[kind]));
        for (place, arg) in by_flags.into_iter().flatten().enumerate().filter(|it| it.1 != 0) {
            if game.world.level.things[id].args[place] == 0 {
                game.world.level.things[id].args[place] = arg;
            }
        }
    }
}

fn args_by_flags(thing: &Thing, kind: &ObjectType) -> [i32; 5] {
    let [extra, special, ambush] = [ThingFlags::EXTRA, ThingFlags::SPECIAL, ThingFlags::AMBUSH]
        .map(|flag| i32::from(thing.flags.contains(flag)));
    let (angle, parameter) = (i32::from(thing.angle), i32::from(thing.parameter));
    if kind.flags.contains(ObjectFlags::MONITOR) {
        let tag = if extra == 1 && angle & 0x4000 != 0 { angle & 0x3FFF } else { 0 };
        let respawn = if special == 1 { 2 } else { ambush };
        [tag, if kind.speed == 0 { 0 } else { respawn }, 0, 0, 0]
    } else if kind.flags.contains(ObjectFlags::SPRING) && kind.pain_chance == BOOSTER {
        [ambush, 0, 0, 0, 0]
    } else if kind.flags.intersects(ObjectFlags::PUSHABLE | ObjectFlags::NIGHTS_ITEM) {
        [special | ambush << 1, 0, 0, 0, 0]
    } else if kind.flags.contains(ObjectFlags::BOSS) {
        let [dead, all_dead, pinch] = BOSS_TAGS.map(|tag| tag + parameter * PARAMETER_STRIDE);
        [parameter, special, dead, all_dead, pinch]
    } else {
        [0; 5]
    }
}
