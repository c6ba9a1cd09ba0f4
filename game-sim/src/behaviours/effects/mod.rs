//! Smoke, sparks, debris, overlays and other objects that are only seen.

mod arrow;
mod debris;
mod overlay;

use std::ops::ControlFlow::Continue;

use engine_core::math::Fixed;

use super::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, Movement, Rules};

pub(crate) use self::overlay::move_overlays;

/// It is still seen in a bottomless pit.
const EXPLOSION: Behaviour = Behaviour {
    movement: Movement { fall_in_pit: |_, _| Continue(()), ..PLAIN_MOVEMENT },
    ..PLAIN
};

const GHOST: Behaviour = Behaviour { fades_on_fuse: true, ..EXPLOSION };

pub(super) fn register(rules: &mut Rules) {
    arrow::register(rules);
    debris::register(rules);
    overlay::register(rules);
    rules.behaviour(&[types::EXPLODE], &EXPLOSION);
    rules.behaviour(&[types::GHOST], &GHOST);
    rules.action("A_ScoreRise", |game, id, _| {
        let speed = Fixed::from_raw(game.type_of(id).speed);
        game[id].set_rise(speed);
    });
}
