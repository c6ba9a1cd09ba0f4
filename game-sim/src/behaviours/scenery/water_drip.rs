//! Water that gathers on a ceiling, and the drops that fall from it.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::Fixed;
use engine_core::world::{ObjectFlags, ObjectId, PlayerId};

use super::play_one_of;
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::types;
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, objects, physics};

/// The thing's argument adds to this.
const FIRST_WAIT: i32 = 105;

/// A drop bursts this many units below the top of a player's box.
const HEAD_DEPTH: i32 = 8;

const DRIP: Behaviour = Behaviour {
    set_up: |game, id, thing| game[id].tics = FIRST_WAIT.wrapping_add(thing.args[0]),
    ..PLAIN
};
const DROP: Behaviour = Behaviour {
    scenery_think: burst_on_landing,
    touch: burst_on_head,
    movement: Movement { has_half_gravity: true, ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::WATERDRIP], &DRIP);
    rules.behaviour(&[types::WATERDROP], &DROP);
}

fn burst_on_landing(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    physics::scenery_check_water(game, id);
    let drop = &mut game[id];
    let is_in_water = !drop.is_flipped() && drop.position.z <= drop.water_top;
    if !drop.is_alive() || !(drop.reaches_ground() || is_in_water) {
        return Continue(());
    }
    drop.health = 0;
    burst(game, id);
    Break(())
}

fn burst_on_head(game: &mut Game, id: ObjectId, player: PlayerId) {
    if game[id].state == game.type_of(id).spawn_state {
        let (head, drop) = (game.body(player).top(), &mut game[id]);
        (drop.position.z, drop.momentum.z) = (head - drop.scaled(HEAD_DEPTH), Fixed::ZERO);
        drop.flags.insert(ObjectFlags::NO_GRAVITY);
        burst(game, id);
    }
}

/// The type's mass is how many sounds it has.
fn burst(game: &mut Game, id: ObjectId) {
    objects::set_state(game, id, game.type_of(id).death_state);
    play_one_of(game, id, game.type_of(id).death_sound, game.type_of(id).mass);
}
