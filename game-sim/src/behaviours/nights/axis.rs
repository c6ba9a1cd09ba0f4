//! The circles and lines of a NiGHTS course, which a minecart's track also follows.
//!
//! `threshold` is the mare that one belongs to, and health is its number in that mare.

use engine_core::level::Thing;
use engine_core::math::Fixed;
use engine_core::world::{Modes, ObjectId};

use crate::Game;
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};

pub(super) const LAST_MARE: i32 = 7;

/// A circle that is flown the other way round.
const INVERTED: Modes = Modes::AMBUSH;

const CIRCLE: Behaviour = Behaviour { set_up: set_up_circle, ..PLAIN };
const TRANSFER: Behaviour = Behaviour { set_up: number, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::AXIS], &CIRCLE);
    rules.behaviour(&[types::AXISTRANSFER, types::AXISTRANSFERLINE], &TRANSFER);
}

fn number(game: &mut Game, id: ObjectId, thing: &Thing) {
    let axis = &mut game[id];
    (axis.threshold, axis.health) = (thing.args[0].min(LAST_MARE), thing.args[1]);
    axis.modes.insert(Modes::AXIS);
}

fn set_up_circle(game: &mut Game, id: ObjectId, thing: &Thing) {
    number(game, id, thing);
    game[id].radius = Fixed::from_int(thing.args[2].wrapping_abs());
    if thing.args[3] != 0 {
        game[id].modes.insert(INVERTED);
    }
}
