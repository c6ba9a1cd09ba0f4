//! The parts of a player that belong to one feature of SRB2's. Scripts read and write them all,
//! whether or not the engine has that feature's rules.

use std::hash::Hash;

use engine_core::math::{Angle, Fixed};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{ObjectId, PlayerId};

/// An object that a player sees from for a time.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct CutAway {
    pub object: Option<ObjectId>,
    pub tics: i32,
    /// How far up it looks from there.
    pub pitch: Angle,
}

impl CutAway {
    pub fn eye(&self) -> Option<ObjectId> {
        self.object.filter(|_| self.tics > 0)
    }
}

/// How the first-person view bobs, rolls and widens.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct ViewMotion {
    pub height: Fixed,
    pub height_change: Fixed,
    pub bob: Fixed,
    pub roll: Angle,
    pub extra_fov: Fixed,
}

/// What is counted over a whole game.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Records {
    pub continues: i8,
    pub got_continue: u8,
    pub record_score: u32,
    pub monitors_broken: i16,
    pub total_rings: i16,
    pub laps: u8,
    pub times_hit: u8,
}

#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Nights {
    /// Its place round the axis, now and in the last tic.
    pub angle: [Angle; 2],
    pub axes: [Option<ObjectId>; 2],
    pub capsule: Option<ObjectId>,
    pub drone: Option<ObjectId>,
    pub old_scale: Fixed,
    pub fly_angle: i32,
    pub second_fly_angle: i32,
    pub bumper_tics: u32,
    pub drill_tics: u32,
    pub drill_meter: i32,
    pub drill_delay: u8,
    pub link: i32,
    pub link_tics: u32,
    pub longest_link: i32,
    pub tics_left: u32,
    pub is_bonus_time: bool,
    pub mare: Mare,
    pub last_mare: Mare,
    /// The sums over all mares.
    pub total: Mare,
    pub mare_began_at: u32,
    pub lap_began_at: u32,
    pub starting_tics: u32,
    pub lap_starting_tics: u32,
    pub finishing_tics: u32,
    pub last_mare_tics: u32,
    pub finishing_spheres: i16,
    pub finishing_rings: i16,
    pub text: u8,
    pub text_tics: u8,
}

impl Nights {
    /// The points for the time that was left when the capsule opened.
    pub fn time_bonus(&self) -> u32 {
        const POINTS_PER_SECOND: u32 = 100;
        (self.finishing_tics / TICS_PER_SECOND).wrapping_mul(POINTS_PER_SECOND)
    }
}

/// What the screen tells a flier, in SRB2's numbering (`NTV_`).
pub(crate) struct Notice;

impl Notice {
    pub const NONE: u8 = 0;
    pub const GET_SPHERES: u8 = 1;
    pub const MORE_SPHERES: u8 = 2;
    pub const BONUS_TIME: u8 = 3;
    pub const MARE_ENDED: u8 = 4;
}

/// One course of a NiGHTS level.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Mare {
    pub number: u8,
    pub lap: u8,
    pub bonus_lap: u8,
    pub score: u32,
}

/// For the game types in which players throw rings.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Weapons {
    pub current: i32,
    pub held: i32,
    pub delay: i32,
    pub toss_delay: i32,
    pub ammo_removed: u16,
    pub ammo_removed_tics: u32,
    pub ammo_removed_weapon: i32,
    pub pity: i8,
    pub flags_held: u16,
}

/// Who is playing, and since when.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Session {
    /// A bot's. The first player's is a console variable.
    pub name: Option<Box<str>>,
    pub team: i32,
    pub is_out_of_coop: bool,
    pub bot: u8,
    pub bot_leader: Option<PlayerId>,
    pub is_blocked: bool,
    pub last_buttons: u16,
    pub unlocked_skins: u32,
    pub tics_joined: u32,
    pub tics_gone: u32,
    pub tics_idle: u32,
}
