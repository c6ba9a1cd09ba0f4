//! The hooks that a script can add a function to.

use strum::{EnumCount, EnumIter, EnumString, IntoStaticStr};

/// The hooks that are called, under SRB2's names. Those for one object type come first.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, EnumCount, EnumIter, EnumString, IntoStaticStr,
)]
pub(crate) enum Hook {
    MobjSpawn,
    MapThingSpawn,
    MobjThinker,
    BossThinker,
    BossDeath,
    MobjFuse,
    MobjCollide,
    MobjMoveCollide,
    MobjLineCollide,
    MobjMoveBlocked,
    TouchSpecial,
    ShouldDamage,
    MobjDamage,
    MobjDeath,
    MobjRemoved,
    FollowMobj,

    AddonLoaded,
    MapChange,
    MapLoad,
    PlayerJoin,
    PlayerQuit,
    PlayerSpawn,
    PlayerCmd,
    BotTiccmd,
    #[strum(serialize = "BotAI")]
    BotAi,
    BotRespawn,
    PreThinkFrame,
    SpinSpecial,
    JumpSpinSpecial,
    JumpSpecial,
    AbilitySpecial,
    ShieldSpecial,
    ShieldSpawn,
    PlayerCanDamage,
    PlayerHeight,
    PlayerCanEnterSpinGaps,
    PlayerThink,
    LinedefExecute,
    ThinkFrame,
    PostThinkFrame,
    IntermissionThinker,
    MusicChange,
    ShouldJingleContinue,
    KeyDown,
    KeyUp,
    GameQuit,
    #[strum(serialize = "HUD")]
    Hud,
}

impl Hook {
    pub fn is_for_a_type(self) -> bool {
        self <= Self::FollowMobj
    }
}
