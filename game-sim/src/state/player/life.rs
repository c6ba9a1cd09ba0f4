//! Life, death and star posts.

use std::hash::Hash;

use engine_core::math::{Angle, Fixed, FixedVec3};

use super::Player;
use super::flags::PlayerFlags;
use super::pose::Pose;

/// The flags that are the choice of whoever plays.
const SETTINGS: PlayerFlags = PlayerFlags::FLIP_CAMERA
    .union(PlayerFlags::ANALOG)
    .union(PlayerFlags::FACES_MOVEMENT)
    .union(PlayerFlags::AUTO_BRAKE)
    .union(PlayerFlags::GOD_MODE)
    .union(PlayerFlags::NO_CLIP)
    .union(PlayerFlags::INVISIBLE);

/// What a player has to drill with in NiGHTS flight, at first.
const DRILL_METER: i32 = 800;

/// Whether a player is alive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Life {
    /// Alive.
    #[default]
    Alive,
    /// Dead, and falling out of view.
    Dead,
    /// About to respawn, at the start of the next tic.
    Reborn,
}

/// Where a player respawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The star post's number, from 1.
    pub number: i32,
    /// The place.
    pub position: FixedVec3,
    /// The facing.
    pub angle: Angle,
    /// The level's clock when the post was touched.
    pub time: u32,
    /// The player's scale, which is negative if it was upside down.
    pub(crate) scale: Fixed,
}

impl Player {
    /// Forgets all that does not outlast a life or a level.
    #[doc(alias = "G_PlayerReborn")]
    pub(crate) fn renew(&mut self) {
        let old = std::mem::take(self);
        let Self { skin, colour, lives, score, tokens, checkpoint, stats, camera, session, .. } =
            old;
        *self = Self {
            skin,
            colour,
            lives,
            score,
            tokens,
            checkpoint,
            stats,
            camera,
            session,
            ..Self::default()
        };
        (self.is_in_game, self.pose) = (true, Pose::Idle);
        // A button that is held through the start must be pressed again.
        let held = PlayerFlags::SPIN_HELD | PlayerFlags::ATTACK_HELD | PlayerFlags::JUMP_HELD;
        self.flags = (old.flags & SETTINGS) | held;
        self.records.continues = old.records.continues;
        self.moves.last_side_hit = -1;
        self.nights.drill_meter = DRILL_METER;
    }
}
