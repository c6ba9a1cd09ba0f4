//! The Metal Sonic who races. He stands at the start until a line special sets him going.

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::{Fixed, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{ObjectFlags, ObjectId};

use super::SKIN;
use crate::behaviours::bosses::parts::SECOND;
use crate::behaviours::bosses::turn::DEATH_GRAVITY;
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT, npc};
use crate::definitions::types;
use crate::game::{Behaviour, CollisionResult, Movement, Rules};
use crate::{Game, objects, player};

const DYING_TICS: i32 = 3 * SECOND;
const DEATH_RISE: Fixed = Fixed::from_int(14);
const EXPLOSION_PERIOD: i32 = 8;

const RACER: Behaviour = Behaviour {
    shadow: Some(Fixed::ONE),
    spawn: |game, id| npc::wear_skin(game, id, SKIN),
    set_up: |game, id, thing| {
        if thing.args[0] != 0 {
            npc::make_double(game, id);
        }
    },
    death: die,
    dead_think: fall,
    movement: Movement {
        intercept: Some(run_over),
        fall_in_pit: |_, _| Continue(()),
        ..PLAIN_MOVEMENT
    },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::METALSONIC_RACE], &RACER);
}

/// He destroys the missiles and enemies in his way.
fn run_over(game: &mut Game, id: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let (victim, flags) = (&game[other], game[other].flags);
    let is_breakable = match flags.intersects(ObjectFlags::HOSTILE) {
        true => victim.is_alive() && flags.contains(ObjectFlags::SHOOTABLE),
        false if flags.contains(ObjectFlags::MISSILE) => true,
        false => return None,
    };
    if is_breakable && victim.is_level_with(&game[id]) {
        objects::kill_object(game, other, Damage::by(id));
    }
    Some(CollisionResult::Pass)
}

/// He dies as a player does.
fn die(game: &mut Game, id: ObjectId, _: Damage) {
    let metal = &mut game[id];
    (metal.fuse, metal.momentum) = (DYING_TICS, FixedVec3::ZERO);
    metal.set_rise(DEATH_RISE);
    metal.flags.remove(ObjectFlags::NO_GRAVITY);
    metal.flags |= ObjectFlags::NO_CLIP | ObjectFlags::NO_CLIP_THING;
}

fn fall(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].fuse % EXPLOSION_PERIOD == 0 {
        player::explode_within(game, id);
    }
    let metal = &mut game[id];
    metal.momentum.z += metal.upwards(-DEATH_GRAVITY) * metal.scale;
    Continue(())
}
