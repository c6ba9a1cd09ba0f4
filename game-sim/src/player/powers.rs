//! Shields, timed powers and air.

use engine_core::level::SectorEffects;
use engine_core::math::{Fixed, FixedVec3};
use engine_core::tick::{Blow, Harm, TICS_PER_SECOND};
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use super::{Player, PlayerFlags};
use crate::Game;
use crate::definitions::{sounds, states, types};

/// How long a player is immune after a hit, counted from the end of the knock-back.
pub(super) const FLASHING_TICS: u16 = 105;

/// How long a breath lasts, in tics.
const AIR_IN_WATER: u16 = 1051;
const AIR_IN_SPACE: u16 = 403;

/// How far an armageddon shield's blast reaches, in units.
const BLAST_RANGE: i32 = 1536;

/// The palette that the blast shows, and for how many tics.
const BLAST_FLASH: (u8, u8) = (4, 10);

/// A player's timers, in tics. Each counts down to 0.
#[derive(Clone, Debug, Default)]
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
    unused: [u16; Self::COUNT],
}

impl Powers {
    /// The bit of [`Powers::no_control`] that is not part of the time.
    pub(crate) const MAY_JUMP: u16 = 1 << 15;

    /// How many SRB2 has.
    pub(crate) const COUNT: usize = 30;
}

/// A shield, in SRB2's numbering (`SH_`): a kind in the low bits, and what it wards off above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    pub(crate) fn wards_off(self, harm: Harm) -> bool {
        let bit = match harm {
            Harm::FIRE => 10,
            Harm::WATER => 11,
            Harm::ELECTRIC => 12,
            Harm::SPIKE => 13,
            _ => return false,
        };
        self.0 >> bit & 1 != 0
    }

    /// Electric shields draw rings in.
    pub(crate) fn attracts(self) -> bool {
        self.wards_off(Harm::ELECTRIC)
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

    pub(super) fn apply_stasis(&mut self) {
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

impl Game {
    pub(super) fn run_down_powers(&mut self, id: PlayerId) {
        let (player, body) = self.parts(id);
        let Powers { invincibility, speed_shoes, flight, gravity_boots, flashing, .. } =
            &mut player.powers;
        let sparkles = *invincibility % 4 == 1;
        for timer in [invincibility, speed_shoes, flight, gravity_boots] {
            // Scripts give a power for good by setting its timer to the top.
            if *timer != u16::MAX {
                *timer = timer.saturating_sub(1);
            }
        }
        if (1..FLASHING_TICS).contains(flashing) {
            *flashing -= 1;
            body.modes.set(Modes::HIDDEN, *flashing % 2 == 1);
        }
        if *flashing == 0 {
            player.loss_time = (player.loss_time - 1).max(0);
        }
        player.flash.1 = player.flash.1.saturating_sub(1);
        if sparkles {
            self.spawn_from(self[id].object, FixedVec3::ZERO, types::IVSP);
        }
        self.use_air(id);
    }

    fn use_air(&mut self, id: PlayerId) {
        let in_space = self[id].powers.space_air > 0
            && self.feels(self[id].object, SectorEffects::OUTER_SPACE);
        let (player, body) = self.parts(id);
        let (powers, body_id) = (&mut player.powers, player.object);
        let needs_air = !player.shield.wards_off(Harm::WATER);
        powers.air = match powers.air {
            _ if !(needs_air && body.is_underwater()) => 0,
            0 => AIR_IN_WATER,
            air => air - u16::from(player.exiting == 0),
        };
        powers.space_air = if needs_air && in_space { powers.space_air - 1 } else { 0 };

        let left = u32::from(powers.air.max(powers.space_air));
        if left == 1 {
            let harm = if powers.air == 1 { Harm::DROWNED } else { Harm::SUFFOCATED };
            self.damage(body_id, Blow::of(harm));
        } else if left % (2 * TICS_PER_SECOND) == TICS_PER_SECOND + 1 && left < 12 * TICS_PER_SECOND
        {
            self.play(sounds::WTRDNG, Some(body_id));
        }
    }

    pub(super) fn hold_breath_in_space(&mut self, id: PlayerId) {
        let player = &mut self[id];
        if player.powers.space_air == 0 && !player.shield.wards_off(Harm::WATER) {
            player.powers.space_air = AIR_IN_SPACE;
        }
    }

    /// Takes the air from a full-grown bubble, and says whether it did.
    pub(crate) fn breathe(&mut self, id: PlayerId, bubble: ObjectId) -> bool {
        if self[id].powers.air == 0 || self[bubble].state != self.type_of(bubble).raise_state {
            return false;
        }
        let (player, body) = self.parts(id);
        player.reset();
        (player.powers.air, body.momentum) = (AIR_IN_WATER, FixedVec3::ZERO);
        self.set_pose(id, states::PLAY_GASP);
        self.play(sounds::GASP, Some(self[id].object));
        true
    }

    pub(crate) fn detonate_shield(&mut self, id: PlayerId) {
        let body = self[id].object;
        (self[id].shield, self[id].flash) = (Shield::NONE, BLAST_FLASH);
        self.play(sounds::BKPOOF, Some(body));
        let (centre, range) = (self[body].position, self[body].scaled(BLAST_RANGE));
        let victims = self.objects_where(|game, other| {
            let offset = game[other].position - centre;
            let distance = offset.approx_length();
            game[other].flags.intersects(ObjectFlags::HOSTILE)
                && (Fixed::ZERO..range).contains(&distance)
        });
        for victim in victims {
            self.damage(victim, Blow { harm: Harm::NUKE, ..Blow::by(body) });
        }
    }
}
