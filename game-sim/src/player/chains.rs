//! Hanging from the end of a chain.

use engine_core::math::Fixed;
use engine_core::world::{ObjectId, PlayerId};

use super::{Buttons, Carrier, PlayerFlags};
use crate::Game;
use crate::definitions::states;

/// For how many tics a player who has let go cannot catch hold again.
const CLEARING_TICS: u16 = 8;

/// A player leaves a chain at this many times its speed.
const THROW: Fixed = Fixed::from_int(2);

impl Game {
    /// Only a player who is not rising catches hold.
    pub(crate) fn catch_chain(&mut self, id: PlayerId, handle: ObjectId) {
        let (player, body) = self.parts(id);
        if player.carrier.is_none() && player.powers.flashing == 0 && !body.rise().is_positive() {
            player.reset();
            player.carrier = Some(Carrier::Chain(handle));
            self.set_pose(id, states::PLAY_ROLL);
        }
    }

    pub(super) fn hang_from_chain(&mut self, id: PlayerId, handle: ObjectId) {
        let is_gone = !self.world.contains(handle);
        let (player, body) = self.parts(id);
        let (jumps, was_held) =
            (player.input.holds(Buttons::JUMP), player.is(PlayerFlags::JUMP_HELD));
        player.flags.set(PlayerFlags::JUMP_HELD, jumps);
        if is_gone || jumps && !was_held {
            (player.carrier, player.powers.flashing) = (None, CLEARING_TICS);
            player.flags.insert(PlayerFlags::JUMPED);
            body.momentum = body.momentum * THROW;
            self.set_pose(id, states::PLAY_JUMP);
        }
    }

    /// Sets the momentum that brings a player to where its chain has just swung.
    pub(super) fn keep_up_with_chain(&mut self, id: PlayerId) {
        if let Some(Carrier::Chain(handle)) = self[id].carrier
            && let Some(handle) = self.world.get(handle)
        {
            let middle = handle.xy().extend(handle.position.z + handle.height / 2);
            let (_, body) = self.parts(id);
            body.momentum = middle - body.xy().extend(body.position.z + body.height / 2);
        }
    }
}
