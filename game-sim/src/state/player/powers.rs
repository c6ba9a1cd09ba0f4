//! Shields and timed powers.

use std::hash::Hash;

use engine_core::tick::DamageType;

use super::Player;
use super::flags::PlayerFlags;
use crate::definitions::damage_types;

/// How long a player is immune after a hit, counted from the end of the knock-back.
pub(crate) const FLASHING_TICS: u16 = 105;

/// How long invincibility and speed shoes last.
pub(crate) const POWER_TICS: u16 = 700;

/// Rings cannot be collected until the flashing timer is down to this.
pub(crate) const RECOVERED: u16 = 78;

/// A player's timers, in tics. Each counts down to 0.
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
    /// Cannot steer, nor jump unless [`Powers::MAY_JUMP`] is set in it.
    pub(crate) no_control: u16,
    /// SRB2's other powers by their `pw_` numbers, for scripts to use.
    pub(crate) unused: [u16; Self::COUNT],
}

impl Powers {
    /// The bit of [`Powers::no_control`] that is not part of the time.
    pub(crate) const MAY_JUMP: u16 = 1 << 15;

    /// How many SRB2 has.
    pub(crate) const COUNT: usize = 30;
}

/// A shield, in SRB2's numbering (`SH_`): a kind in the low bits, and what it wards off above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shield(pub u16);

impl Shield {
    /// No shield.
    pub const NONE: Self = Self(0);
    /// Gives a second jump.
    pub const WHIRLWIND: Self = Self(2);
    /// Can be spent to destroy the enemies around.
    pub const ARMAGEDDON: Self = Self(3);
    /// Wards off fire, and gives a burst forwards.
    pub const FLAME: Self = Self(0x401);
    /// Wards off water, and gives a stomp.
    pub const BUBBLE: Self = Self(0x801);
    /// Wards off fire and water, and gives a stomp.
    pub const ELEMENTAL: Self = Self(0xC01);
    /// Draws rings in, and gives a dash at an enemy.
    pub const ATTRACTION: Self = Self(0x1001);
    /// Draws rings in, and gives a second jump.
    pub const THUNDER: Self = Self(0x1002);
    /// Takes one hit, and as many more as its low byte says.
    pub const FORCE: Self = Self(1 << 8);

    /// The shield without its count of hits.
    pub(crate) fn kind(self) -> Self {
        if self.0 & Self::FORCE.0 != 0 { Self::FORCE } else { self }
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
        if self.kind() == Self::FORCE && self != Self::FORCE {
            Self(self.0 - 1)
        } else {
            Self::NONE
        }
    }
}

impl Player {
    pub(crate) fn can_collect(&self) -> bool {
        !(RECOVERED + 1..=FLASHING_TICS).contains(&self.powers.flashing)
    }

    /// A power, by its `pw_` number.
    pub(crate) fn power(&mut self, number: usize) -> &mut u16 {
        let powers = &mut self.powers;
        match number {
            0 => &mut powers.invincibility,
            1 => &mut powers.speed_shoes,
            2 => &mut powers.flashing,
            3 => &mut self.shield.0,
            5 => &mut powers.flight,
            6 => &mut powers.air,
            7 => &mut powers.space_air,
            13 => &mut powers.gravity_boots,
            25 => &mut powers.no_control,
            _ => &mut powers.unused[number],
        }
    }

    pub(crate) fn apply_stasis(&mut self) {
        let timer = &mut self.powers.no_control;
        if *timer & !Powers::MAY_JUMP == 0 {
            *timer = 0;
            return;
        }
        self.flags.insert(PlayerFlags::NO_STEERING);
        if *timer & Powers::MAY_JUMP == 0 {
            self.flags.insert(PlayerFlags::NO_JUMPING);
        }
        *timer -= 1;
    }
}
