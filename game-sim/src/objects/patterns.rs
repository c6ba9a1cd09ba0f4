//! Things that place a whole row or circle of rings.

use std::ops::RangeInclusive;

use engine_core::level::{Thing, ThingFlags, ThingId};
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectId, TypeId};

use super::spawn::spawn;
use super::things::{height_in_sector, set_up_from_thing};
use crate::Game;
use crate::definitions::types::{BLUESPHERE, NULL, RING};

/// Their editor numbers. The last two take their shapes from arguments, which only UDMF has.
pub(crate) const PATTERNS: RangeInclusive<u16> = 600..=611;

/// The most items in a pattern whose size the map chooses.
const MAX_ITEMS: i32 = 1024;

/// Lengths are in whole units.
enum Shape {
    Row {
        along: i32,
        up: i32,
    },
    /// Upright, in the plane of the thing's angle.
    Circle {
        radius: i32,
    },
}

fn shape_and_count(thing: &Thing) -> (Shape, i32) {
    let [count, first, second, ..] = thing.args;
    match thing.kind {
        600 => (Shape::Row { along: 0, up: 64 }, 5),
        601 => (Shape::Row { along: 0, up: 128 }, 5),
        602 => (Shape::Row { along: 64, up: 64 }, 5),
        603 => (Shape::Row { along: 64, up: 64 }, 10),
        604 | 606 | 608 => (Shape::Circle { radius: 96 }, 8),
        605 | 607 | 609 => (Shape::Circle { radius: 192 }, 16),
        610 => (Shape::Row { along: first, up: second }, count),
        _ => (Shape::Circle { radius: first }, count),
    }
}

/// Spawns a pattern's items, and returns them.
#[doc(alias = "P_SpawnItemPattern")]
pub(crate) fn spawn_pattern(game: &mut Game, id: ThingId) -> Vec<ObjectId> {
    let thing = game.world.level.things[id].clone();
    let (shape, count) = shape_and_count(&thing);
    if count > MAX_ITEMS {
        game.report_over_budget(format!("thing {id} gets only {MAX_ITEMS} of its {count} items"));
    }
    let (count, mut kinds) = (count.min(MAX_ITEMS), pattern_items(game, &thing));
    for kind in &mut kinds {
        *kind = (game.behaviour_of(*kind).place)(game, *kind, &thing).unwrap_or(NULL);
    }
    let Some(&first) = kinds.first() else { return Vec::new() };
    let is_row = matches!(shape, Shape::Row { .. });
    let hangs = is_row && thing.flags.contains(ThingFlags::FLIP);
    let height = [Fixed::from_int(thing.height.into()), Fixed::ZERO];
    let origin = thing.position.extend(height_in_sector(game, &thing, first, height, hangs));

    let items = (0..count).zip(kinds.iter().cycle()).filter_map(|(index, &kind)| {
        let item = spawn(game, kind, origin + shape.offset(&thing, index, count))?;
        set_up_from_thing(game, item, id, &thing);
        let object = game.world.get_mut(item)?;
        if !is_row {
            object.position.z -= object.height / 2;
        }
        object.thing = None;
        object.skip_interpolation();
        Some(item)
    });
    items.collect()
}

impl Shape {
    fn offset(&self, thing: &Thing, index: i32, count: i32) -> FixedVec3 {
        match *self {
            Self::Row { along, up } => {
                let upwards = if thing.flags.contains(ThingFlags::FLIP) { -1 } else { 1 };
                let step = FixedVec2::polar(thing.facing(), Fixed::from_int(along));
                step.extend(Fixed::from_int(up) * upwards) * Fixed::from_int(index + 1)
            }
            Self::Circle { radius } => {
                let turn = Angle::from_step((8192 * index / count) as u32);
                let spoke = FixedVec2::polar(turn, Fixed::from_int(radius));
                FixedVec2::polar(thing.facing(), spoke.x).extend(spoke.y)
            }
        }
    }
}

/// The types that a pattern takes in turn.
fn pattern_items(game: &Game, thing: &Thing) -> Vec<TypeId> {
    match (thing.kind, &thing.strings[0]) {
        (606 | 607, _) => vec![BLUESPHERE],
        (608 | 609, _) => vec![RING, BLUESPHERE],
        (610 | 611, _) if game.world.level.binary => Vec::new(),
        (610 | 611, Some(names)) => (names.split_whitespace())
            .map(|name| game.definitions.object_type(name).unwrap_or(NULL))
            .collect(),
        _ => vec![RING],
    }
}
