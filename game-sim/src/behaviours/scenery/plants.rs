//! Plants that are built of several flat parts, and those that come in two sizes.

use std::ops::ControlFlow::Continue;

use engine_core::level::Thing;
use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectId, TypeId};

use crate::behaviours::PLAIN;
use crate::definitions::{states, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

const EAST: FixedVec3 = FixedVec3::from_int(1, 0, 0);
const NORTH: FixedVec3 = FixedVec3::from_int(0, 1, 0);

const FLOWER_OFFSET: FixedVec3 = FixedVec3::from_int(0, 0, 112);
const PETAL_SPIN: Angle = Angle::from_degrees(Fixed::from_int(3));

const DOUBLING: Behaviour = Behaviour { set_up: double_if_asked, ..PLAIN };
const TECHNO_TREE: Behaviour = Behaviour { set_up: grow_techno_tree, ..PLAIN };
const HAUNTED_TREE: Behaviour = Behaviour { set_up: grow_haunted_tree, ..PLAIN };
const FERN: Behaviour = Behaviour { set_up: grow_fern, ..PLAIN };
const PALM: Behaviour = Behaviour { set_up: grow_palm, ..PLAIN };
const TUTORIAL_PLANT: Behaviour = Behaviour { set_up: grow_tutorial_plant, ..PLAIN };
const PETAL: Behaviour = Behaviour {
    scenery_think: |game, id| {
        game[id].angle += PETAL_SPIN;
        Continue(())
    },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::KELP, types::DSZSTALAGMITE, types::DSZ2STALAGMITE], &DOUBLING);
    rules.behaviour(&[types::THZTREE], &TECHNO_TREE);
    rules.behaviour(&[types::HHZTREE_TOP], &HAUNTED_TREE);
    rules.behaviour(&[types::BIGFERN], &FERN);
    rules.behaviour(&[types::SSZTREE, types::SSZTREE2], &PALM);
    rules.behaviour(&[types::TUTORIALPLANT], &TUTORIAL_PLANT);
    rules.behaviour(&[types::TUTORIALFLOWER], &PETAL);
}

fn double_if_asked(game: &mut Game, id: ObjectId, thing: &Thing) {
    if thing.args[0] != 0 {
        objects::set_scale_and_goal(game, id, game[id].scale * 2);
    }
}

fn sprout(
    game: &mut Game,
    id: ObjectId,
    kind: TypeId,
    offset: FixedVec3,
    angle: Angle,
) -> Option<ObjectId> {
    let part = objects::spawn_from(game, id, offset, kind)?;
    game[part].angle = angle;
    Some(part)
}

/// Angles evenly spaced round a circle.
fn spaced(count: i32) -> impl Iterator<Item = Angle> {
    (0..count).map(move |index| Angle::from_degrees(Fixed::from_int(index * 360 / count)))
}

fn grow_techno_tree(game: &mut Game, id: ObjectId, thing: &Thing) {
    let twist = Angle::from_degrees(Fixed::from_int(i32::from(thing.angle) % 113));
    for (offset, sixteenths) in [(EAST, 1), (NORTH, 7), (-EAST, 12)] {
        sprout(game, id, types::THZTREEBRANCH, offset, twist + Angle::DEG_22_5 * sixteenths);
    }
}

fn grow_haunted_tree(game: &mut Game, id: ObjectId, thing: &Thing) {
    let twist = Angle::from_raw(thing.facing().raw() % Angle::DEG_90.raw());
    for (offset, quarters) in [EAST, NORTH, -EAST, -NORTH].into_iter().zip(0..) {
        let angle = twist + Angle::DEG_90 * quarters;
        if let Some(leaf) = sprout(game, id, types::HHZTREE_PART, offset, angle) {
            objects::set_state(game, leaf, game.type_of(leaf).see_state);
        }
    }
}

fn grow_fern(game: &mut Game, id: ObjectId, thing: &Thing) {
    for eighths in 0..8 {
        let angle = thing.facing() + Angle::DEG_45 * eighths;
        let offset = FixedVec2::polar(angle, Fixed::ONE).extend(Fixed::ZERO);
        sprout(game, id, types::BIGFERNLEAF, offset, angle);
    }
}

fn grow_palm(game: &mut Game, id: ObjectId, _: &Thing) {
    let is_first = game[id].kind == types::SSZTREE;
    let frond = if is_first { types::SSZTREE_BRANCH } else { types::SSZTREE2_BRANCH };
    for angle in spaced(5) {
        sprout(game, id, frond, FixedVec3::ZERO, game[id].angle + angle);
    }
}

/// The thing's argument is the stage of its growth.
fn grow_tutorial_plant(game: &mut Game, id: ObjectId, thing: &Thing) {
    for (count, kind, offset, first_stage) in [
        (6, types::TUTORIALLEAF, FixedVec3::ZERO, states::TUTORIALLEAF1),
        (3, types::TUTORIALFLOWER, FLOWER_OFFSET, states::TUTORIALFLOWER1),
        (1, types::TUTORIALFLOWERF, FLOWER_OFFSET, states::TUTORIALFLOWERF1),
    ] {
        for angle in spaced(count) {
            if let Some(part) = sprout(game, id, kind, offset, game[id].angle + angle) {
                objects::set_state(game, part, objects::state_after(first_stage, thing.args[0]));
            }
        }
    }
}
