//! The player: input, movement, abilities and health.

mod abilities;
mod blocks;
mod body;
mod bot;
mod brake;
mod carry;
mod chains;
mod earthquake;
mod exit;
mod facing;
mod follow;
mod hurt;
mod jump;
mod landing;
mod life;
mod pose;
mod powers;
mod rides;
mod running;
mod running_2d;
mod sectors;
mod shield_orb;
mod skid;
mod steering;
mod teeter;
mod think;
mod trail;
mod weapons;

use engine_core::world::PlayerId;

use crate::definitions::SoundId;
use crate::{Game, audio};

pub(crate) use self::abilities::bounce::bounce;
pub(crate) use self::abilities::hammer::twin_spin_burst;
pub(crate) use self::abilities::homing::{Aim, nearest_enemy, spawn_lock_on};
pub(crate) use self::abilities::roll::throw_spin_dust;
pub(crate) use self::abilities::telekinesis::move_enemies;
pub(crate) use self::abilities::wall::meet_wall;
pub(crate) use self::blocks::{bust_with_pushable, is_in_quicksand, runs_on_water};
pub(crate) use self::body::{move_body, move_vertically};
pub(crate) use self::carry::carry_player;
pub(crate) use self::chains::catch_chain;
pub(crate) use self::earthquake::earthquake;
pub(crate) use self::hurt::{hurt_player, knock_back, spill_rings};
pub(crate) use self::jump::{Jump, answer_jump_button, is_in_jump_flip_sector, take_off};
pub(crate) use self::landing::land_player;
pub(crate) use self::life::{change_skin, kill_player, spawn_player};
pub(crate) use self::powers::{
    breathe, bubble_bounce, detonate_shield, is_in_space, nuke_enemies, remove_shield, set_power,
    spawn_shield_orb, switch_shield,
};
pub(crate) use self::rides::{blow_upwards, fan_reaches};
pub(crate) use self::sectors::apply_sector;
pub(crate) use self::shield_orb::move_shield;
pub(crate) use self::skid::raise_skid_dust;
pub(crate) use self::steering::{is_curled, steer};
pub(crate) use self::think::{finish_player, player_think};
pub(crate) use self::trail::{leave_thok_trail, leave_trail};

pub use crate::state::{
    Ability, Buttons, Camera, Carrier, Checkpoint, Input, Life, Player, PlayerFlags, Pose, Powers,
    Shield, SkinFlags, SpinAbility, Stats,
};

/// Plays a sound from a player's object.
fn sound(game: &mut Game, id: PlayerId, sound: SoundId) {
    audio::play_sound(game, sound, Some(game[id].object));
}
