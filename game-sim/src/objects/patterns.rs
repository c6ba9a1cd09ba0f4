//! Things that place a whole row or circle of rings.

use engine_core::level::{Thing, ThingFlags, ThingId};
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::TypeId;

use super::spawn::Height;
use super::things::{spawn_thing, thing_height};
use crate::Game;
use crate::definitions::types::{BLUESPHERE, RING};

/// The most items in a pattern whose size the map chooses.
const MOST_ITEMS: i32 = 1024;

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

pub(super) fn is_pattern(number: u16) -> bool {
    (600..=611).contains(&number)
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

pub(super) fn spawn_pattern(game: &mut Game, id: ThingId) {
    let thing = game.world.level.things[id].clone();
    let (shape, count) = shape_and_count(&thing);
    if count > MOST_ITEMS {
        game.report_over_budget(format!("thing {id} gets only {MOST_ITEMS} of its {count} items"));
    }
    let (count, kinds) = (count.min(MOST_ITEMS), pattern_items(game, &thing));
    let Some(&first) = kinds.first() else { return };
    let (level, point) = (&game.world.level, thing.position);
    let base = match thing_height(game, &thing, first, Fixed::ZERO) {
        Height::At(z) => z,
        Height::OnFloor => level.floor_at(level.sector_at(point), point),
        Height::OnCeiling => {
            level.ceiling_at(level.sector_at(point), point)
                - game.definitions.types[first].height * thing.scale
        }
    };
    let angle = Angle::from_degrees(Fixed::from_int(thing.angle.into()));
    let upwards = if thing.flags.contains(ThingFlags::FLIP) { -1 } else { 1 };

    for (index, &kind) in (0..count).zip(kinds.iter().cycle()) {
        let (offset, rise) = match shape {
            Shape::Row { along, up } => {
                let steps = Fixed::from_int(index + 1);
                let step = FixedVec2::polar(angle, Fixed::from_int(along));
                (step * steps, steps * up * upwards)
            }
            Shape::Circle { radius } => {
                let turn = Angle::from_step((8192 * index / count) as u32);
                let spoke = FixedVec2::polar(turn, Fixed::from_int(radius));
                let half_height = game.definitions.types[kind].height * thing.scale / 2;
                (FixedVec2::polar(angle, spoke.x), spoke.y - half_height)
            }
        };
        spawn_thing(game, id, kind, point + offset, Height::At(base + rise));
    }
}

/// The types that a pattern takes in turn.
fn pattern_items(game: &Game, thing: &Thing) -> Vec<TypeId> {
    match (thing.kind, &thing.strings[0]) {
        (606 | 607, _) => vec![BLUESPHERE],
        (608 | 609, _) => vec![RING, BLUESPHERE],
        (610 | 611, Some(names)) => (names.split_whitespace())
            .filter_map(|name| game.definitions.types.find(name.split_once('_')?.1))
            .collect(),
        _ => vec![RING],
    }
}
