//! Objects that can be pushed.

use std::ops::ControlFlow::{self, Break};

use engine_core::level::Thing;
use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, ObjectFlags, ObjectId};

use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{colours, types};
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, objects, physics, specials};

/// A cannonball that would bounce more slowly than this, in units per tic, lies still.
const SLOWEST_BOUNCE: i32 = 3;

pub(super) fn register(rules: &mut Rules) {
    const RETURNING: Behaviour = Behaviour { pushable_think: think_and_return, ..PLAIN };
    const STATUE: Behaviour = Behaviour { set_up: gild, ..PLAIN };
    const CANNONBALL: Behaviour = Behaviour {
        rolls_downhill: true,
        movement: Movement { rolls: true, rebound: Some(thud), ..PLAIN_MOVEMENT },
        ..PLAIN
    };
    rules.behaviour(&[types::GARGOYLE, types::SNOWMAN], &RETURNING);
    rules.behaviour(&[types::EGGSTATUE], &STATUE);
    rules.behaviour(&[types::CANNONBALLDECOR], &CANNONBALL);
}

pub(crate) fn set_up_pushable(game: &mut Game, id: ObjectId, thing: &Thing) {
    let object = &mut game[id];
    match thing.args[0] {
        1 => {
            object.modes.insert(Modes::SLIDE_PUSH);
            object.flags.insert(ObjectFlags::BOUNCE);
        }
        2 => object.flags.remove(ObjectFlags::PUSHABLE),
        3 => object.modes.insert(Modes::CLASSIC_PUSH),
        _ => {}
    }
}

#[doc(alias = "P_PushableThinker")]
pub(crate) fn think_pushable(game: &mut Game, id: ObjectId) {
    specials::trigger_by_object(game, id);
    // The try in place is how it notices that its floor has gone.
    if game[id].flags.contains(ObjectFlags::PUSHABLE) && game[id].momentum.xy().is_zero() {
        physics::try_move_by(game, id, FixedVec2::ZERO);
    }
}

/// When its fuse ends, a new one takes its place where the map put it.
fn think_and_return(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let flow = (PLAIN.pushable_think)(game, id);
    let Some(thing) = objects::thing_of(game, id).filter(|_| game[id].fuse == 1) else {
        return flow;
    };
    let level = &game.world.level;
    let z = match thing.height {
        0 => level.sectors[level.sector_at(thing.position)].floor.height,
        height => Fixed::from_int(height.into()),
    };
    if let Some(new) = objects::spawn(game, game[id].kind, thing.position.extend(z)) {
        objects::set_flags(game, new, game[id].flags | ObjectFlags::PUSHABLE);
        (game[new].thing, game[new].modes) = (game[id].thing, game[id].modes);
    }
    objects::remove_object(game, id);
    Break(())
}

fn gild(game: &mut Game, id: ObjectId, thing: &Thing) {
    if thing.args[1] != 0 {
        objects::dye(game, id, colours::GOLD);
    }
}

fn thud(game: &mut Game, id: ObjectId, momentum: &mut FixedVec3) {
    physics::rebound(game, id, momentum);
    momentum.z = momentum.z / 2;
    if momentum.z.abs() < game[id].scaled(SLOWEST_BOUNCE) {
        momentum.z = Fixed::ZERO;
    }
}
