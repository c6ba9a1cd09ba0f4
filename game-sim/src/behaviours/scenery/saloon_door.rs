//! A pair of sprung doors, which a minecart pushes open.
//!
//! A leaf's tracer is the middle of the doorway. `extra` holds the leaf's angle when shut and how
//! fast it is swinging, both in fixed-point degrees.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectId, TypeId};

use crate::behaviours::hazards::cart_of;
use crate::behaviours::plain::read_ambush;
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::CollisionResult::{self, Pass};
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, audio, objects, physics};

const OPENS_ON_FOOT: Modes = Modes::AMBUSH;

const LEAF_WIDTH: Fixed = Fixed::from_int(96);
const WIDEST_OPENING: Angle = Angle::from_raw(Angle::DEG_90.raw() - Angle::degrees(2).raw());
const HARDEST_PUSH: Fixed = Fixed::from_int(16);

const DOORWAY: Behaviour = Behaviour {
    set_up: read_ambush,
    movement: Movement {
        be_hit: Some(|game, id, other| opener(game, id, other).map(|_| Pass)),
        ..PLAIN_MOVEMENT
    },
    ..PLAIN
};
const LEAF: Behaviour = Behaviour {
    think: swing,
    movement: Movement { be_hit: Some(be_pushed), ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_SaloonDoorSpawn", hang_leaves);
    rules.behaviour(&[types::SALOONDOORCENTER], &DOORWAY);
    rules.behaviour(&[types::SALOONDOOR], &LEAF);
}

fn hang_leaves(game: &mut Game, id: ObjectId, [kind, distance]: [i32; 2]) {
    let (angle, options) = (game[id].angle, game[id].modes & OPENS_ON_FOOT);
    let offset = (FixedVec2::polar(angle, Fixed::ONE) * distance).extend(Fixed::ZERO);
    for (offset, shut) in [(offset, angle + Angle::DEG_180), (-offset, angle)] {
        let Some(new) = objects::spawn_from(game, id, offset, TypeId(kind as u32)) else { return };
        let leaf = &mut game[new];
        (leaf.angle, leaf.extra, leaf.tracer) =
            (shut, [shut.to_fixed_degrees().raw(), 0], Some(id));
        leaf.modes |= options;
    }
}

/// What opens a door when an object meets it: a player's cart, or else perhaps the player.
fn opener(game: &Game, id: ObjectId, other: ObjectId) -> Option<ObjectId> {
    let on_foot = game[id].modes.contains(OPENS_ON_FOOT) && game[id].is_level_with(&game[other]);
    cart_of(game, game[other].player?).or(on_foot.then_some(other))
}

fn be_pushed(game: &mut Game, id: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let momentum = game[opener(game, id, other)?].momentum.xy();
    let push = (momentum.angle() - game[id].angle).sin() * momentum.hypot().min(HARDEST_PUSH);
    audio::play_sound(game, game.type_of(id).active_sound, Some(other));
    game[id].extra[1] = game[id].extra[1].wrapping_add((push * 2 / 3).raw());
    Some(Pass)
}

/// A damped spring pulls the leaf shut, and it loses half its speed against the stop.
fn swing(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let Some(doorway) = objects::tracer_of(game, id) else {
        objects::remove_object(game, id);
        return Break(());
    };
    let (middle, leaf) = (game[doorway].position, &mut game[id]);
    let [shut, speed] = leaf.extra.map(Fixed::from_raw);
    let shut = Angle::from_degrees(shut);
    let mut ajar = (leaf.angle - shut).to_fixed_degrees();
    if ajar > Fixed::from_int(180) {
        ajar -= Fixed::from_int(360);
    }
    let mut speed = (speed - ajar / 32) * 8 / 9;
    let mut opening = leaf.angle + Angle::from_degrees(speed) - shut;
    if opening.abs() > WIDEST_OPENING {
        opening = if opening < Angle::DEG_180 { WIDEST_OPENING } else { -WIDEST_OPENING };
        speed = speed / 2;
    }
    (leaf.angle, leaf.extra[1]) = (shut + opening, speed.raw());

    let offset = FixedVec2::polar(leaf.angle, LEAF_WIDTH / 2) - FixedVec2::polar(shut, LEAF_WIDTH);
    physics::teleport(game, id, middle + offset.extend(Fixed::ZERO));
    Continue(())
}
