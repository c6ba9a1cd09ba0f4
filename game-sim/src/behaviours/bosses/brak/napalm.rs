//! Brak's big napalm bomb, which bounces until its fuse runs out or it comes to rest.

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::FixedVec3;
use engine_core::world::ObjectId;

use crate::behaviours::bosses::parts::enter;
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, physics};

const BOMB: Behaviour = Behaviour {
    spawn: |game, id| game[id].fuse = game.type_of(id).pain_chance,
    fuse: |game, id| {
        enter(game, id, |kind| kind.death_state);
        Continue(())
    },
    movement: Movement { wall_bounce: |momentum| momentum / 2, hit_ground, ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::CYBRAKDEMON_NAPALM_BOMB_LARGE], &BOMB);
}

fn hit_ground(game: &mut Game, id: ObjectId, momentum: &mut FixedVec3) -> ControlFlow<()> {
    let was_moving = !momentum.z.is_zero();
    physics::missile_hits_ground(game, id, momentum)?;
    if was_moving && momentum.is_zero() && game[id].fuse != 0 {
        game[id].fuse = 1;
    }
    Continue(())
}
