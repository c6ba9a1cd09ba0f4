//! The four flat pictures that make up a cart.
//!
//! Each keeps its units to the right and ahead in `extra`, and its turn in degrees as its custom
//! value.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectId, StateId};

use crate::definitions::{Frame, states, types};
use crate::{Game, objects, physics};

const SIDES: [(StateId, [i32; 2], i32); 4] = [
    (states::MINECARTSEG_FRONT, [0, 24], -90),
    (states::MINECARTSEG_BACK, [0, -24], -90),
    (states::MINECARTSEG_LEFT, [-18, 0], 0),
    (states::MINECARTSEG_RIGHT, [18, 0], 0),
];

/// Puts the sides round a cart or a spawner, first making them if it has none.
#[doc(alias = "P_HandleMinecartSegments")]
pub(super) fn arrange(game: &mut Game, id: ObjectId) {
    if objects::tracer_of(game, id).is_none() {
        build(game, id);
    }
    let (centre, angle) = (game[id].position, game[id].angle);
    let ahead = FixedVec2::polar(angle, Fixed::ONE);
    let right = FixedVec2::new(ahead.y, -ahead.x);
    for side in objects::follow_links(game, id, objects::tracer_of) {
        let ([across, along], turn) = (game[side].extra, game[side].custom_values[0]);
        physics::teleport(
            game,
            side,
            centre + (right * across + ahead * along).extend(Fixed::ZERO),
        );
        let is_hidden = game[id].modes.contains(Modes::HIDDEN);
        game[side].angle = angle + Angle::from_degrees(Fixed::from_int(turn));
        game[side].modes.set(Modes::HIDDEN, is_hidden);
    }
}

/// Only a real cart's wheels turn.
fn build(game: &mut Game, id: ObjectId) {
    let mut last = id;
    for (state, offset, turn) in SIDES {
        let Some(side) = objects::spawn(game, types::MINECARTSEG, game[id].position) else {
            continue;
        };
        objects::set_state(game, side, state);
        (game[side].extra, game[side].custom_values[0]) = (offset, turn);
        if game[id].kind != types::MINECART {
            game[side].look.frame &= !Frame::ANIMATE.bits();
        }
        game[std::mem::replace(&mut last, side)].tracer = Some(side);
    }
}
