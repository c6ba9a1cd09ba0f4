//! The points at which scripts can watch the game and overrule it.

use super::MusicRequest;
use crate::level::{LineId, SectorId, ThingId};
use crate::math::Fixed;
use crate::world::{ObjectId, PlayerId};

/// One hit, as the damage hooks see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    /// What touched the victim, such as a missile.
    pub inflictor: Option<ObjectId>,
    /// Who is to blame.
    pub source: Option<ObjectId>,
    /// The health that it takes.
    pub amount: i32,
    /// Its element or manner.
    pub kind: DamageType,
}

impl Damage {
    /// One point of damage from the level itself.
    pub fn of(kind: DamageType) -> Self {
        Self { inflictor: None, source: None, amount: 1, kind }
    }

    /// One point of plain damage from an object.
    pub fn by(attacker: ObjectId) -> Self {
        Self {
            inflictor: Some(attacker),
            source: Some(attacker),
            ..Self::of(DamageType::default())
        }
    }
}

/// SRB2's `DMG_` number, where 0 is plain. Scripts may use numbers of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DamageType(pub u8);

/// A listener to the hook points of a game `G`. Each method names its SRB2 hook.
///
/// A hook gets the whole game and may call anything on it, including whatever calls hooks. That is
/// why the listener is only borrowed: it keeps its own state in cells, and holds none of them
/// borrowed while it calls the game.
///
/// A `bool` result of `true` skips what the engine would have done. An `Option<bool>` answers a
/// question, or with `None` leaves it to the engine.
#[allow(unused_variables, reason = "the default methods name their arguments for the reader")]
pub trait Hooks<G> {
    /// `MapChange`: the map with this name is about to load.
    fn map_change(&self, game: &mut G, map: &str) {}

    /// `MapLoad`: the warm-up tics are over.
    fn map_load(&self, game: &mut G) {}

    /// `MobjSpawn`: before the type's own set-up.
    fn spawn(&self, game: &mut G, object: ObjectId) -> bool {
        false
    }

    /// `MapThingSpawn`: before the type reads the thing's arguments.
    fn thing_spawn(&self, game: &mut G, object: ObjectId, thing: ThingId) -> bool {
        false
    }

    /// `PlayerJoin`: the player has joined a game in progress, and has not spawned yet.
    fn player_join(&self, game: &mut G, player: PlayerId) {}

    /// `PlayerQuit`: the player is about to leave.
    fn player_quit(&self, game: &mut G, player: PlayerId) {}

    /// `PlayerSpawn`: the player has a new object.
    fn player_spawn(&self, game: &mut G, player: PlayerId) {}

    /// `PreThinkFrame`: the tic's input is latched, and may be changed.
    fn pre_think_frame(&self, game: &mut G) {}

    /// `SpinSpecial`: on every tic that spin is held.
    fn spin_special(&self, game: &mut G, player: PlayerId) -> bool {
        false
    }

    /// `JumpSpinSpecial`: spin is held after a jump.
    fn jump_spin_special(&self, game: &mut G, player: PlayerId) -> bool {
        false
    }

    /// `JumpSpecial`: on every tic that jump is held.
    fn jump_special(&self, game: &mut G, player: PlayerId) -> bool {
        false
    }

    /// `AbilitySpecial`: jump is pressed again after a jump.
    fn ability_special(&self, game: &mut G, player: PlayerId) -> bool {
        false
    }

    /// `ShieldSpecial`: spin is pressed after a jump, to use a shield.
    fn shield_special(&self, game: &mut G, player: PlayerId) -> bool {
        false
    }

    /// `ShieldSpawn`: the player's shield has changed, and is about to get its orb.
    fn shield_spawn(&self, game: &mut G, player: PlayerId) -> bool {
        false
    }

    /// `PlayerCanDamage`: does running into this enemy or monitor break it?
    fn can_damage(&self, game: &mut G, player: PlayerId, object: ObjectId) -> Option<bool> {
        None
    }

    /// `PlayerHeight`: how tall is the player in this tic?
    fn player_height(&self, game: &mut G, player: PlayerId) -> Option<Fixed> {
        None
    }

    /// `PlayerCanEnterSpinGaps`: may the player enter a gap that is too low to stand in?
    fn can_enter_spin_gaps(&self, game: &mut G, player: PlayerId) -> Option<bool> {
        None
    }

    /// `MusicChange`: the music with this name is about to start.
    fn music_change(&self, game: &mut G, name: &str, loops: bool) -> bool {
        false
    }

    /// The same with all of the request, which it may edit.
    fn music_request(&self, game: &mut G, request: &mut MusicRequest) -> bool {
        self.music_change(game, &request.name, request.loops)
    }

    /// `ShouldJingleContinue`: is a script's jingle still wanted, when the music is restored?
    fn should_jingle_continue(&self, game: &mut G, player: PlayerId, name: &str) -> bool {
        false
    }

    /// `PlayerThink`: the player has been steered, and has not yet moved.
    fn player_think(&self, game: &mut G, player: PlayerId) {}

    /// `MobjThinker`: near the start of an object's turn. A player's turn cannot be skipped.
    fn thinker(&self, game: &mut G, object: ObjectId) -> bool {
        false
    }

    /// `BossThinker`: in place of a boss's own behaviour.
    fn boss_thinker(&self, game: &mut G, object: ObjectId) -> bool {
        false
    }

    /// `BossDeath`: a boss's death action has run.
    fn boss_death(&self, game: &mut G, object: ObjectId) -> bool {
        false
    }

    /// `MobjFuse`: the fuse has just run out.
    fn fuse(&self, game: &mut G, object: ObjectId) -> bool {
        false
    }

    /// Whether [`Hooks::collide`] and [`Hooks::move_collide`] are wanted. If not, objects that pass
    /// through everything need not look for what they overlap.
    fn hears_collisions(&self, game: &G) -> bool {
        true
    }

    /// `MobjCollide`: does `object` block `mover`, which overlaps it when seen from above?
    fn collide(&self, game: &mut G, object: ObjectId, mover: ObjectId) -> Option<bool> {
        None
    }

    /// `MobjMoveCollide`: the same question for the mover, if [`Hooks::collide`] left it open.
    fn move_collide(&self, game: &mut G, mover: ObjectId, object: ObjectId) -> Option<bool> {
        None
    }

    /// `MobjLineCollide`: does `line`, which crosses the mover's box, block it?
    fn line_collide(&self, game: &mut G, mover: ObjectId, line: LineId) -> Option<bool> {
        None
    }

    /// `MobjMoveBlocked`: before the mover stops, slides, bounces or explodes.
    fn move_blocked(
        &self,
        game: &mut G,
        mover: ObjectId,
        obstacle: Option<ObjectId>,
        line: Option<LineId>,
    ) -> bool {
        false
    }

    /// `TouchSpecial`: a living player has touched a living special object.
    fn touch_special(&self, game: &mut G, special: ObjectId, toucher: ObjectId) -> bool {
        false
    }

    /// `ShouldDamage`: does the damage apply, whatever protects the victim?
    fn should_damage(&self, game: &mut G, victim: ObjectId, damage: Damage) -> Option<bool> {
        None
    }

    /// `MobjDamage`: damage is about to be done to a player, an enemy or a boss.
    fn damage(&self, game: &mut G, victim: ObjectId, damage: Damage) -> bool {
        false
    }

    /// `MobjDeath`: the victim's health is 0, and it has not yet entered its death state.
    fn death(&self, game: &mut G, victim: ObjectId, damage: Damage) -> bool {
        false
    }

    /// `MobjRemoved`: the object is still whole.
    fn removed(&self, game: &mut G, object: ObjectId) {}

    /// `LinedefExecute`: an executor has reached a line that names a script function.
    fn line_execute(
        &self,
        game: &mut G,
        line: LineId,
        object: Option<ObjectId>,
        sector: Option<SectorId>,
    ) {
    }

    /// `FollowMobj`: before the follower is moved to its player.
    fn follow(&self, game: &mut G, player: PlayerId, follower: ObjectId) -> bool {
        false
    }

    /// `BotTiccmd`: before a bot decides on its input. Returning `true` replaces that.
    fn bot_input(&self, game: &mut G, player: PlayerId) -> bool {
        false
    }

    /// `BotAI`: the bits of the keys that a bot holds, if a script decides them.
    fn bot_ai(&self, game: &mut G, leader: ObjectId, bot: ObjectId) -> Option<u8> {
        None
    }

    /// `BotRespawn`: whether a bot comes back to its leader, if a script decides that.
    fn bot_respawn(&self, game: &mut G, leader: ObjectId, bot: ObjectId) -> Option<bool> {
        None
    }

    /// `ThinkFrame`: everything has moved, and the clock has not.
    fn think_frame(&self, game: &mut G) {}

    /// `PostThinkFrame`: the tic is over.
    fn post_think_frame(&self, game: &mut G) {}

    /// `IntermissionThinker`: a tic passes while a level's results are shown.
    fn intermission_think(&self, game: &mut G) {}
}
