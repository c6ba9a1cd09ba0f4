//! Functions on what players collect, and on missiles that split.

use super::objects::with_room;
use super::players::Spawned;
use super::prelude::*;
use crate::{combat, progress};

pub(super) const FUNCTIONS: &[Binding] = functions! { |game| Changes;
    P_GivePlayerSpheres(player: PlayerId, count: i32) => progress::give_spheres(game, player, count);
    P_DoNightsScore(player: Spawned) => progress::score_link(game, player.0);
    P_SpawnAlteredDirectionMissile(
        source: ObjectId, kind: TypeId, x: Fixed, y: Fixed, z: Fixed, _degrees: Value
    ) => {
        // SRB2 turns it by its fifth argument, and not its sixth.
        combat::split_missile(with_room(game)?, source, kind, FixedVec3::new(x, y, z), z.raw())
    };
};
