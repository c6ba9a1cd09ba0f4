//! Shields and timed powers.

use std::hash::Hash;

use bitflags::bitflags;
use engine_core::tick::DamageType;

use super::Player;
use super::carrier::Carrier;
use crate::definitions::{damage_types, types};

/// A player's powers (`pw_`). Most are timers, which count down to 0 unless they are at the top.
#[derive(Clone, Debug, Default, Hash)]
#[non_exhaustive]
pub struct Powers {
    /// Cannot be hurt, and destroys enemies by touch.
    pub invincibility: u16,
    /// Runs faster.
    pub speed_shoes: u16,
    /// Cannot be hurt again yet.
    pub flashing: u16,
    /// Can stay aloft.
    pub flight: u16,
    /// Air left underwater; 0 when breathing.
    pub air: u16,
    /// Air left in space; 0 when breathing.
    pub space_air: u16,
    /// Falls upwards.
    pub gravity_boots: u16,
    /// Counts up from 1 while the player is super.
    pub super_form: u16,
    /// The extra life jingle is playing.
    pub(crate) extra_life: u16,
    /// Is pushing against something.
    pub(crate) pushing: u16,
    /// Keeps the facing that a spring gave it, or twirls if [`Powers::TWIRLS`] is set in it.
    pub(crate) just_sprung: u16,
    /// Does not brake by itself.
    pub(crate) no_auto_brake: u16,
    /// Infinity, automatic, bounce, scatter, grenade, explosion and rail rings held.
    pub(crate) ammo: [u16; 7],
    /// The bits of the power stones held.
    pub(crate) emeralds: u16,
    /// NiGHTS loops reach further.
    pub(crate) super_loop: u16,
    /// A NiGHTS helper draws rings in.
    pub(crate) helper: u16,
    /// A NiGHTS link does not run out.
    pub(crate) link_freeze: u16,
    /// Cannot steer, nor jump unless [`Powers::MAY_JUMP`] is set in it.
    pub(crate) no_control: u16,
    /// A colour that replaces all of its own; 0 is none.
    pub(crate) dye: u16,
    /// It left a slope in this tic: 1, or 2 from a half-pipe.
    pub(crate) just_launched: u16,
    /// Does not catch hold of handles, nor of anything if [`Powers::NO_LATCH`] is set in it.
    pub(crate) ignore_latch: u16,
    /// What its present move breaks and hurts.
    pub(crate) strong: Strong,
    /// The number of the pose that [`Strong::ANIMATION`] lasts for; 0 until that is known.
    pub(crate) strong_pose: u8,
}

impl Powers {
    /// The bit of some timers that is an option, and not part of the time.
    pub(crate) const OPTION: u16 = 1 << 15;
    pub(crate) const MAY_JUMP: u16 = Self::OPTION;
    pub(crate) const TWIRLS: u16 = Self::OPTION;
    pub(crate) const NO_LATCH: u16 = Self::OPTION;

    /// How many SRB2 has.
    pub(crate) const COUNT: usize = 30;

    /// Whether it may be picked up, or catch hold of a rope, a chain or a vehicle.
    pub(crate) fn can_latch(&self) -> bool {
        self.ignore_latch & Self::NO_LATCH == 0
    }

    fn numbered(&mut self, number: usize) -> Option<&mut u16> {
        Some(match number {
            0 => &mut self.invincibility,
            1 => &mut self.speed_shoes,
            2 => &mut self.flashing,
            5 => &mut self.flight,
            6 => &mut self.air,
            7 => &mut self.space_air,
            8 => &mut self.extra_life,
            9 => &mut self.pushing,
            10 => &mut self.just_sprung,
            11 => &mut self.no_auto_brake,
            12 => &mut self.super_form,
            13 => &mut self.gravity_boots,
            14..=20 => &mut self.ammo[number - 14],
            21 => &mut self.emeralds,
            22 => &mut self.super_loop,
            23 => &mut self.helper,
            24 => &mut self.link_freeze,
            25 => &mut self.no_control,
            26 => &mut self.dye,
            27 => &mut self.just_launched,
            28 => &mut self.ignore_latch,
            _ => return None,
        })
    }
}

bitflags! {
    /// What a move breaks and hurts (`STR_`).
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Strong: u16 {
        /// All of it ends with the present pose.
        const ANIMATION = 1;
        /// Hurts what is in front.
        const PUNCH = 1 << 1;
        /// Hurts what is behind.
        const TAIL = 1 << 2;
        /// Hurts what it falls on.
        const STOMP = 1 << 3;
        /// Hurts what it rises into.
        const UPPER = 1 << 4;
        /// Cannot be hurt.
        const GUARD = 1 << 5;
        /// Does not rebound from enemies.
        const HEAVY = 1 << 6;
        /// All of it ends with dash mode.
        const DASH = 1 << 7;
        /// Breaks blocks beside it.
        const WALL = 1 << 8;
        /// Breaks blocks under it.
        const FLOOR = 1 << 9;
        /// Breaks blocks over it.
        const CEILING = 1 << 10;
        /// Is thrown further by springs.
        const SPRING = 1 << 11;
        /// Breaks spikes.
        const SPIKE = 1 << 12;

        const ATTACK = Self::PUNCH.bits() | Self::TAIL.bits() | Self::STOMP.bits()
            | Self::UPPER.bits();
        const BUST = Self::WALL.bits() | Self::FLOOR.bits() | Self::CEILING.bits();
        const FLY = Self::ANIMATION.bits() | Self::UPPER.bits();
        const GLIDE = Self::ANIMATION.bits() | Self::PUNCH.bits();
        const TWIN_SPIN = Self::ANIMATION.bits() | Self::ATTACK.bits() | Self::BUST.bits()
            | Self::SPRING.bits() | Self::SPIKE.bits();
        const MELEE = Self::GLIDE.bits() | Self::HEAVY.bits() | Self::WALL.bits()
            | Self::FLOOR.bits() | Self::SPRING.bits() | Self::SPIKE.bits();
        const BOUNCE = Self::ANIMATION.bits() | Self::STOMP.bits() | Self::FLOOR.bits();
        const METAL = Self::DASH.bits() | Self::SPIKE.bits();

        const _ = !0;
    }
}

/// A shield, in SRB2's numbering (`SH_`): a kind in the low bits, and what it wards off above.
/// A fire flower is worn under any other shield.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shield(pub u16);

impl Shield {
    /// No shield.
    pub const NONE: Self = Self(0);
    /// Only takes a hit.
    pub const PITY: Self = Self(1);
    /// Gives a second jump.
    pub const WHIRLWIND: Self = Self(2);
    /// Can be spent to destroy the enemies around.
    pub const ARMAGEDDON: Self = Self(3);
    /// Only takes a hit, and is pink.
    pub const PINK: Self = Self(4);
    /// Wards off fire, and gives a burst forwards.
    pub const FLAME: Self = Self(0x401);
    /// Wards off water, and gives a bounce.
    pub const BUBBLE: Self = Self(0x801);
    /// Wards off fire and water, and gives a stomp.
    pub const ELEMENTAL: Self = Self(0xC01);
    /// Draws rings in, and gives a dash at an enemy.
    pub const ATTRACTION: Self = Self(0x1001);
    /// Draws rings in, and gives a second jump.
    pub const THUNDER: Self = Self(0x1002);
    /// Takes one hit, and as many more as its low byte says.
    pub const FORCE: Self = Self(1 << 8);
    /// Throws fireballs.
    pub const FIRE_FLOWER: Self = Self(1 << 9);

    /// The shield without any fire flower.
    pub(crate) fn outer(self) -> Self {
        Self(self.0 & !Self::FIRE_FLOWER.0)
    }

    /// The fire flower alone, if there is one.
    pub(crate) fn inner(self) -> Self {
        Self(self.0 & Self::FIRE_FLOWER.0)
    }

    pub(crate) fn has_fire_flower(self) -> bool {
        self.inner() == Self::FIRE_FLOWER
    }

    pub(crate) fn is_force(self) -> bool {
        self.0 & Self::FORCE.0 != 0
    }

    /// The hits that a force shield takes before its last.
    pub(crate) fn spare_hits(self) -> u16 {
        self.0 & 0xFF
    }

    /// The outer shield, without its count of hits.
    pub(crate) fn kind(self) -> Self {
        if self.is_force() { Self::FORCE } else { self.outer() }
    }

    /// Whether it makes its wearer immune to an element.
    pub(crate) fn wards_off(self, damage_type: DamageType) -> bool {
        let bit = match damage_type {
            damage_types::FIRE => 10,
            damage_types::WATER => 11,
            damage_types::ELECTRIC => 12,
            damage_types::SPIKE => 13,
            _ => return false,
        };
        self.0 >> bit & 1 != 0
    }

    /// Electric shields draw rings in.
    pub(crate) fn attracts(self) -> bool {
        self.wards_off(damage_types::ELECTRIC)
    }

    /// What is left of it after a hit.
    pub(crate) fn weakened(self) -> Self {
        if self.is_force() && self.spare_hits() > 0 {
            Self(self.0 - 1)
        } else if self.outer() != Self::NONE {
            self.inner()
        } else {
            Self::NONE
        }
    }
}

impl Player {
    const SHIELD_POWER: usize = 3;
    const CARRY_POWER: usize = 4;
    const STRONG_POWER: usize = 29;

    /// Whether any of its moves throws hearts. Such a player cannot wear a pink shield.
    pub(crate) fn throws_hearts(&self) -> bool {
        [self.stats.rev_item, self.stats.spin_item, self.stats.thok_item].contains(&types::LHRT)
    }

    /// Whether it is in its super form.
    pub fn is_super(&self) -> bool {
        self.powers.super_form != 0
    }

    /// Whether this is what has hold of it.
    pub fn is_carried_by(&self, carrier: Carrier) -> bool {
        self.carrier == Some(carrier)
    }

    /// A power, by its `pw_` number.
    pub(crate) fn power(&self, number: usize) -> u16 {
        match number {
            Self::SHIELD_POWER => self.shield.0,
            Self::CARRY_POWER => self.carrier.map_or(0, Carrier::number),
            Self::STRONG_POWER => self.powers.strong.bits(),
            _ => self.powers.clone().numbered(number).map_or(0, |power| *power),
        }
    }

    /// Sets a power by its `pw_` number, and does nothing more.
    pub(crate) fn set_power(&mut self, number: usize, value: u16) {
        match number {
            Self::SHIELD_POWER => self.shield = Shield(value),
            Self::CARRY_POWER => self.carrier = Carrier::from_number(value),
            Self::STRONG_POWER => self.powers.strong = Strong::from_bits_retain(value),
            _ => self.powers.numbered(number).into_iter().for_each(|power| *power = value),
        }
    }
}
