//! The Bumblebore, a bee that drops on a player drill first, and sticks in the ground.
//!
//! Its move factor counts the tics for which it has been over its prey.

use std::ops::ControlFlow;

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::world::{ObjectFlags, ObjectId};

use super::parts::{self, enter};
use crate::behaviours::PLAIN;
use crate::behaviours::plain::read_ambush;
use crate::definitions::{states, types};
use crate::game::{Behaviour, Rules};
use crate::objects::offset_to;
use crate::{Game, actions};

const AIM_RADIUS: Fixed = Fixed::from_int(32);
const AIM_TICS: Fixed = Fixed::from_raw(4);
/// It wriggles for this many tics before it comes loose.
const WRIGGLE_TICS: i32 = 35;

const BUMBLEBORE: Behaviour = Behaviour { set_up: read_ambush, think, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::BUMBLEBORE], &BUMBLEBORE);
}

fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    match game[id].state {
        states::BUMBLEBORE_FLY1 | states::BUMBLEBORE_FLY2 => take_aim(game, id),
        states::BUMBLEBORE_RAISE | states::BUMBLEBORE_FALL2 => drill(game, id),
        states::BUMBLEBORE_STUCK2 if game[id].tics < WRIGGLE_TICS => wriggle(game, id),
        _ => {}
    }
    ControlFlow::Continue(())
}

fn take_aim(game: &mut Game, id: ObjectId) {
    let Some(prey) = parts::target_or_rest(game, id) else { return };
    let middle = |of: ObjectId| game[of].position.z + (game[of].height >> 1);
    let is_over = game[id].upwards(middle(id) - middle(prey)).is_positive()
        && offset_to(game, id, prey).xy().length() <= AIM_RADIUS;
    let bee = &mut game[id];
    if !is_over {
        return bee.move_factor = Fixed::ZERO;
    }
    (bee.momentum.x, bee.momentum.y) = (bee.momentum.x >> 1, bee.momentum.y >> 1);
    bee.move_factor += Fixed::EPSILON;
    if bee.move_factor == AIM_TICS {
        bee.momentum = FixedVec3::ZERO;
        bee.flags = (bee.flags | ObjectFlags::PAIN) - ObjectFlags::NO_GRAVITY;
        actions::play_own(game, id, |kind| kind.see_sound);
        enter(game, id, |kind| kind.melee_state);
    }
}

fn drill(game: &mut Game, id: ObjectId) {
    let bee = &mut game[id];
    if bee.is_grounded() {
        bee.momentum = FixedVec3::ZERO;
        bee.flags = (bee.flags | ObjectFlags::NO_GRAVITY) - ObjectFlags::PAIN;
        parts::silence(game, id);
        actions::play_own(game, id, |kind| kind.attack_sound);
        enter(game, id, |kind| kind.pain_state);
    } else {
        bee.angle += Angle::DEG_22_5;
        wriggle(game, id);
    }
}

fn wriggle(game: &mut Game, id: ObjectId) {
    let frame = game.definitions.states[game[id].state].frame.bits();
    game[id].look.frame = frame.wrapping_add(u32::from(game[id].tics & 2 != 0));
}
