//! Hanging from the end of a chain.

use engine_core::math::Fixed;
use engine_core::world::{ObjectId, PlayerId};

use crate::definitions::states;
use crate::state::{Buttons, Carrier, PlayerFlags};
use crate::{Game, objects};

/// For how many tics a player who has let go cannot catch hold again.
const CLEARING_TICS: u16 = 8;

/// A player leaves a chain at this many times its speed.
const THROW: Fixed = Fixed::from_int(2);

/// Only a player who is not rising catches hold.
pub(crate) fn catch_chain(game: &mut Game, id: PlayerId, handle: ObjectId) {
    let (player, body) = game.parts(id);
    if player.carrier.is_none() && player.powers.flashing == 0 && !body.rise().is_positive() {
        player.reset();
        player.carrier = Some(Carrier::Chain);
        body.tracer = Some(handle);
        objects::set_pose(game, id, states::PLAY_ROLL);
    }
}

pub(super) fn hang_from_chain(game: &mut Game, id: PlayerId, handle: ObjectId) {
    let is_gone = !game.world.contains(handle);
    let (player, body) = game.parts(id);
    let (jumps, was_held) = (player.input.holds(Buttons::JUMP), player.is(PlayerFlags::JUMP_HELD));
    player.flags.set(PlayerFlags::JUMP_HELD, jumps);
    if is_gone || jumps && !was_held {
        (player.carrier, player.powers.flashing) = (None, CLEARING_TICS);
        player.flags.insert(PlayerFlags::JUMPED);
        body.momentum = body.momentum * THROW;
        objects::set_pose(game, id, states::PLAY_JUMP);
    }
}

/// Sets the momentum that brings a player to where its chain has just swung.
pub(super) fn keep_up_with_chain(game: &mut Game, id: PlayerId) {
    if let (Some(Carrier::Chain), Some(handle)) = (game[id].carrier, game.body(id).tracer)
        && let Some(handle) = game.world.get(handle)
    {
        let middle = handle.xy().extend(handle.position.z + handle.height / 2);
        let (_, body) = game.parts(id);
        body.momentum = middle - body.xy().extend(body.position.z + body.height / 2);
    }
}
