//! The Egg Slimer's goop, which lies where it lands.

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::{Angle, FixedVec2, FixedVec3};
use engine_core::world::{ObjectId, TypeId};

use crate::actions::play_own;
use crate::behaviours::bosses::parts::{SECOND, enter};
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, objects};

pub(super) const DIRECTIONS: i32 = 8;
const LIFE: i32 = 10 * SECOND;

/// In units.
const SPOUT_HEIGHT: i32 = 24;
const OUTWARD_SPEED: i32 = 3;
const UPWARD_SPEED: i32 = 4;

const GOOP: Behaviour =
    Behaviour { movement: Movement { z_moved: splat, ..PLAIN_MOVEMENT }, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::GOOP], &GOOP);
}

/// Throws a blob of the type in `pain_chance`, an eighth of a turn on from the last.
pub(super) fn spit(game: &mut Game, id: ObjectId) -> Option<ObjectId> {
    let (kind, boss) = (TypeId(game.type_of(id).pain_chance as u32), &mut game[id]);
    boss.move_direction = boss.move_direction.wrapping_add(1).rem_euclid(DIRECTIONS);
    let heading = Angle::DEG_45 * boss.move_direction;
    let throw =
        FixedVec2::polar(heading, boss.scaled(OUTWARD_SPEED)).extend(boss.scaled(UPWARD_SPEED));
    let spout = boss.xy().extend(boss.top() + boss.scaled(SPOUT_HEIGHT));
    let blob = objects::spawn(game, kind, spout)?;
    (game[blob].momentum, game[blob].fuse) = (throw, LIFE);
    Some(blob)
}

fn splat(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].position.z > game[id].floor || game[id].momentum.z.is_zero() {
        return Continue(());
    }
    enter(game, id, |kind| kind.melee_state);
    let blob = &mut game[id];
    (blob.momentum, blob.position.z) = (FixedVec3::ZERO, blob.floor);
    play_own(game, id, |kind| kind.pain_sound);
    game.remains(id)
}
