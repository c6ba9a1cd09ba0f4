//! The gas jet, which throws players and pushables upwards on the first tics of each puff.

use std::ops::ControlFlow::{self, Break};

use engine_core::math::Fixed;
use engine_core::world::{Modes, ObjectFlags, ObjectId, Status};

use crate::behaviours::plain::read_ambush;
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{states, types};
use crate::game::{Behaviour, Movement, Rules};
use crate::state::Pose;
use crate::{Game, actions, objects};

const GAS_JET: Behaviour = Behaviour {
    set_up: read_ambush,
    touched_by: throw,
    movement: Movement { ignores_slopes: true, ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::STEAM], &GAS_JET);
    rules.action("A_SetSolidSteam", start_puff);
    rules.action("A_UnsetSolidSteam", end_puff);
}

/// It is silent if it is set to ambush.
fn start_puff(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    game[id].flags = (game[id].flags - ObjectFlags::NO_CLIP) | ObjectFlags::SPECIAL;
    if !game[id].modes.contains(Modes::AMBUSH) {
        match game.world.random.chance(Fixed::ratio(1, 8)) {
            true => actions::play_own(game, id, |kind| kind.death_sound),
            false => actions::play_own(game, id, |kind| kind.pain_sound),
        }
    }
    // The least move makes it look for what stands in it.
    let jet = &mut game[id];
    jet.momentum.z += jet.upwards(Fixed::EPSILON) * jet.scale;
}

fn end_puff(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    game[id].flags = (game[id].flags - ObjectFlags::SPECIAL) | ObjectFlags::NO_CLIP;
}

fn throw(game: &mut Game, jet: ObjectId, id: ObjectId) -> ControlFlow<()> {
    let player = game[id].player;
    let is_hurt = player.is_some() && game[id].state == game.type_of(id).pain_state;
    if is_hurt || game[jet].state != states::STEAM1 {
        return Break(());
    }
    let speed = Fixed::from_raw(game.type_of(jet).mass) * (game[jet].scale * game[id].scale).sqrt();
    game[id].momentum.z = game[jet].upwards(speed);
    game[id].status.insert(Status::SPRUNG);
    if let Some(player) = player {
        objects::reset_player(game, player);
        if game[player].pose != Pose::Fall {
            objects::set_player_state(game, player, states::PLAY_FALL);
        }
    }
    Break(())
}
