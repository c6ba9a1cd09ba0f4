//! The Skim, which glides over the surface of water and drops mines.

use std::ops::ControlFlow;

use engine_core::math::Fixed;
use engine_core::world::{ObjectFlags, ObjectId, Status};

use super::parts::{self, ammunition};
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, Movement, Rules};
use crate::objects::distance_to;
use crate::{Game, actions, objects, physics};

/// How far below it its prey must be, in units.
const LEAST_DROP: i32 = 24;
/// From less than this many units over the surface it settles at once.
const SETTLING_HEIGHT: i32 = 24;
/// How far under it a mine appears, in units.
const MINE_DEPTH: i32 = 12;

const SKIM: Behaviour = Behaviour {
    think: keep_to_surface,
    movement: Movement { skims_water: true, z_moved: stop_at_surface, ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::SKIM], &SKIM);
    rules.action("A_SkimChase", chase);
    rules.action("A_DropMine", drop_mine);
}

fn keep_to_surface(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    physics::check_water(game, id);
    let rise = Fixed::from(game.type_of(id).speed) * game[id].scale;
    let skim = &mut game[id];
    let (z, surface) = (skim.position.z, skim.water_top);
    skim.flags.set(ObjectFlags::NO_GRAVITY, z <= surface);
    if z < surface && surface - z > rise {
        skim.momentum.z = rise;
    } else if z < surface || z - surface < skim.scaled(SETTLING_HEIGHT) {
        skim.position.z = surface;
    }
    ControlFlow::Continue(())
}

/// It stops as it rises through the surface.
fn stop_at_surface(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let skim = &mut game[id];
    if skim.position.z > skim.water_top && skim.position.z - skim.momentum.z <= skim.water_top {
        (skim.position.z, skim.momentum.z) = (skim.water_top, Fixed::ZERO);
        skim.flags.insert(ObjectFlags::NO_GRAVITY);
    }
    ControlFlow::Continue(())
}

/// Its first state is this one, so without prey it only looks.
fn chase(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    if actions::prey_of(game, id).is_some() {
        return actions::chase(game, id, can_mine, true);
    }
    actions::cool_down(game, id);
    actions::turn_to_walk(game, id);
    parts::look_round(game, id);
}

#[doc(alias = "P_SkimCheckMeleeRange")]
pub(crate) fn can_mine(game: &Game, id: ObjectId) -> bool {
    objects::target_of(game, id).is_some_and(|prey| {
        let reach = game[id].scaled(actions::MELEE_REACH) + game[prey].radius;
        parts::is_over(game, id, prey, reach, LEAST_DROP)
    })
}

/// The first argument raises the mine. The second's low half, if it is set, is a range in which
/// the target must be, or with a high half the tracer.
fn drop_mine(game: &mut Game, id: ObjectId, [height, condition]: [i32; 2]) {
    let (by_tracer, range) = actions::unsigned_halves(condition);
    let is_near = |prey| {
        distance_to(game, id, prey).to_int() <= (Fixed::from_raw(range) * game[id].scale).raw()
    };
    if range != 0 && !objects::linked(game, id, by_tracer != 0).is_some_and(is_near) {
        return;
    }
    let (skim, kind) = (&game[id], ammunition(game, id));

    let lift = (Fixed::from(height) - Fixed::from(MINE_DEPTH)) * skim.scale;
    let z = match skim.is_flipped() {
        true => skim.top() - game.definitions.types[kind].height - lift,
        false => skim.position.z + lift,
    };
    let (flip, speed) = (skim.status & Status::FLIPPED, skim.momentum.z + skim.platform_speed);
    if let Some(mine) = objects::spawn(game, kind, skim.xy().extend(z)) {
        game[mine].status |= flip;
        game[mine].momentum.z = speed;
    }
    actions::play_own(game, id, |kind| kind.attack_sound);
}
