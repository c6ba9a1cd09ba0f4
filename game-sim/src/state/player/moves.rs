//! Questions about the move that a player is making.

use std::hash::Hash;

use engine_core::math::Fixed;
use engine_core::world::{Object, StateId};

use super::Player;
use super::carrier::{Carrier, Conveyance};
use super::flags::PlayerFlags;
use super::input::Buttons;
use super::pose::Pose;
use super::stats::{Ability, SkinFlags};
use crate::definitions::states;

/// The timers of abilities.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Moves {
    /// Extra jumps made, or else [`Moves::FLOATING`] and what follows it.
    pub second_jump: u8,
    /// Tics left of a homing attack.
    pub homing: u8,
    /// Counts up while it runs fast, to just past [`Moves::DASH_MODE`].
    pub dash_mode: u32,
    /// Tics left of a skid.
    pub skid_tics: u32,
    /// The side of the wall that it climbs.
    pub last_side_hit: i16,
}

impl Moves {
    pub const FLOATING: u8 = 1;
    pub const HAS_FLOATED: u8 = 2;

    /// The count from which dash mode is on.
    pub const DASH_MODE: u32 = 105;
}

impl Player {
    /// Whether it steers relative to the camera, and turns only by moving.
    pub(crate) fn steers_by_camera(&self) -> bool {
        self.is(PlayerFlags::ANALOG) && !self.is(PlayerFlags::FACES_MOVEMENT)
    }

    /// The flags that a jump sets.
    #[doc(alias = "P_GetJumpFlags")]
    pub(crate) fn jump_flags(&self) -> PlayerFlags {
        if self.stats.has(SkinFlags::NO_JUMP_DAMAGE) {
            PlayerFlags::JUMPED | PlayerFlags::NO_JUMP_DAMAGE
        } else {
            PlayerFlags::JUMPED
        }
    }

    /// Ends any jump, spin, ability or ride. `objects::reset_player` also lets go of a rock.
    pub(crate) fn reset(&mut self) {
        self.flags.remove(PlayerFlags::MOVES);
        self.carrier.take_if(|carrier| !carrier.outlasts_reset());
        self.conveyance = Conveyance::None;
        (self.powers.flight, self.tics_gliding, self.climbing) = (0, 0, 0);
        (self.moves.second_jump, self.moves.homing, self.moves.skid_tics) = (0, 0, 0);
    }

    /// Whether it is being knocked back.
    pub fn is_in_pain(&self) -> bool {
        self.pose == Pose::Pain && self.powers.flashing > 0 && !self.is(PlayerFlags::SLIDING)
    }

    /// Whether it is in a jump that hurts what it hits.
    pub(crate) fn jump_hurts(&self) -> bool {
        self.is(PlayerFlags::JUMPED) && !self.is(PlayerFlags::NO_JUMP_DAMAGE)
    }

    /// Whether it stands on something. Goo holds up all but one who bounces.
    pub(crate) fn stands(&self, body: &Object) -> bool {
        body.reaches_ground() && (!body.is_in_goo() || self.is(PlayerFlags::BOUNCING))
    }

    /// Whether it has something to jump from.
    pub(crate) fn is_supported(&self) -> bool {
        self.on_ground || self.climbing > 0 || self.carrier.is_some()
    }

    pub(crate) fn presses_spin(&self) -> bool {
        self.input.holds(Buttons::SPIN) && !self.is(PlayerFlags::SPIN_HELD)
    }

    pub(crate) fn repeats_ability(&self) -> bool {
        self.stats.has(SkinFlags::MULTI_ABILITY)
    }

    pub(crate) fn has_ability_left(&self) -> bool {
        !self.is(PlayerFlags::THOKKED) || self.repeats_ability()
    }

    /// Spends the ability, and ends the moves that it `replaces`.
    pub(crate) fn use_ability(&mut self, replaces: PlayerFlags) {
        self.flags = (self.flags - replaces) | PlayerFlags::THOKKED;
    }

    /// Whether its glide has gone on along the ground.
    pub(crate) fn slides_on_belly(&self) -> bool {
        self.is(PlayerFlags::GLIDING) && self.moves.skid_tics > 0
    }

    /// The third skin, which is Knuckles in SRB2, reloads faster.
    #[doc(alias = "P_SetWeaponDelay")]
    pub(crate) fn set_weapon_delay(&mut self, tics: i32) {
        self.weapons.delay = if self.skin == 2 { tics * 2 / 3 } else { tics };
    }

    /// Spinning under its own momentum, and not thrown.
    pub(crate) fn is_rolling(&self) -> bool {
        self.is(PlayerFlags::SPINNING) && !self.is(PlayerFlags::THOKKED)
    }

    pub(crate) fn is_flying(&self) -> bool {
        self.pose == Pose::Ability && self.stats.ability == Ability::Fly
    }

    pub(crate) fn is_floating(&self) -> bool {
        matches!(self.stats.ability, Ability::Float | Ability::SlowFall)
            && self.moves.second_jump == Moves::FLOATING
    }

    pub(crate) fn is_in_nights(&self) -> bool {
        self.is_carried_by(Carrier::Nights)
    }

    pub(crate) fn is_in_dash_mode(&self) -> bool {
        self.stats.has(SkinFlags::DASH_MODE) && self.moves.dash_mode >= Moves::DASH_MODE
    }

    /// Whether it is super or wears speed shoes.
    pub(crate) fn is_boosted(&self) -> bool {
        self.is_super() || self.powers.speed_shoes > 0
    }

    /// Whether it glows, with its object in `state`.
    #[doc(alias = "P_PlayerFullbright")]
    pub(crate) fn is_fullbright(&self, state: StateId) -> bool {
        let is_transforming =
            (states::PLAY_NIGHTS_TRANS1.0..states::PLAY_NIGHTS_TRANS6.0).contains(&state.0);
        let flies_super = self.is_in_nights()
            && self.stats.has(SkinFlags::SUPER)
            && !self.stats.has(SkinFlags::NO_NIGHTS_SUPER);
        self.is_super() || flies_super && (self.exiting > 0 || !is_transforming)
    }

    /// Whether its move keeps it low, with its object in `state`.
    pub(crate) fn is_low(&self, state: StateId) -> bool {
        let is_curled = self.is(PlayerFlags::JUMPED)
            && !self.stats.has(SkinFlags::NO_JUMP_SPIN)
            && matches!(self.pose, Pose::Jump | Pose::Roll);
        let is_prone = match state {
            states::PLAY_GLIDE_LANDING => self.stats.ability == Ability::Glide,
            states::PLAY_DASH => self.is_in_dash_mode() && self.stats.has(SkinFlags::MACHINE),
            _ => false,
        };
        let low = PlayerFlags::SPINNING | PlayerFlags::SLIDING | PlayerFlags::GLIDING;
        self.flags.intersects(low) || is_curled || is_prone
    }

    /// Whether it is fast and light enough to run on water that is level with its feet.
    pub(crate) fn skims_water(&self, body: &Object) -> bool {
        let is_able = self.is_super()
            || self.stats.has(SkinFlags::RUN_ON_WATER)
            || self.moves.dash_mode >= Moves::DASH_MODE;
        is_able
            && self.carrier.is_none()
            && self.moves.homing == 0
            && !self.flags.intersects(PlayerFlags::SPINNING | PlayerFlags::SLIDING)
            && self.speed > self.run_speed(body)
    }

    /// The speed from which it runs, at its scale.
    pub(crate) fn run_speed(&self, body: &Object) -> Fixed {
        self.stats.run_speed * body.scale
    }

    /// What gravity is divided by, unless it has no effect.
    pub(crate) fn gravity_divisor(&self) -> Option<i32> {
        let is_light = self.is_flying() || self.is(PlayerFlags::GLIDING);
        (self.climbing == 0 && !self.is_in_nights()).then_some(if is_light { 3 } else { 1 })
    }
}
