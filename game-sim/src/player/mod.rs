//! The player: input, movement, abilities and health.

mod abilities;
mod blocks;
mod body;
mod bot;
mod brake;
mod carry;
mod demo;
pub(crate) mod drops;
mod earthquake;
mod exit;
mod facing;
mod follow;
mod hurt;
mod jump;
mod keys;
mod knock_back;
mod landing;
mod life;
pub(crate) mod nights;
mod placing;
mod pose;
mod powers;
mod ring_spill;
mod running;
mod running_2d;
mod sectors;
mod skid;
mod spawn;
mod speed_pad;
mod steering;
mod teeter;
mod think;
mod throwing;
mod trail;
mod weapons;

use engine_core::world::PlayerId;

use crate::definitions::SoundId;
use crate::{Game, audio};

pub(crate) use self::abilities::bounce::bounce;
pub(crate) use self::abilities::hammer::twin_spin_burst;
pub(crate) use self::abilities::homing::{Aim, nearest_enemy};
pub(crate) use self::abilities::roll::throw_spin_dust;
pub(crate) use self::abilities::telekinesis::move_enemies;
pub(crate) use self::abilities::wall::meet_wall;
pub(crate) use self::blocks::{bust_with_pushable, is_in_quicksand, runs_on_water};
pub(crate) use self::body::{move_body, move_vertically};
pub(crate) use self::bot::{add_bot, build_bot_input, respawn_sidekick};
pub(crate) use self::carry::{carry_player, register as register_rides};
pub(crate) use self::demo::{DEMO_PLAYER, keep_to_demo_path, note_demo_input};
pub(crate) use self::earthquake::earthquake;
pub(crate) use self::follow::{dismiss_follower, move_follower, move_jet_fume, move_tails};
pub(crate) use self::hurt::{hurt_player, one_of_four, ring_loss_sound};
pub(crate) use self::jump::{Jump, answer_jump_button, is_in_jump_flip_sector, take_off};
pub(crate) use self::keys::{limit_diagonal, turning_strafes};
pub(crate) use self::knock_back::knock_back;
pub(crate) use self::landing::land_player;
pub(crate) use self::life::{corpse_think, explode_within, kill_player};
pub(crate) use self::placing::{run_placing, start_placing, stop_placing};
pub(crate) use self::powers::*;
pub(crate) use self::ring_spill::spill_rings;
pub(crate) use self::sectors::apply_sector;
pub(crate) use self::skid::raise_skid_dust;
pub(crate) use self::spawn::{change_skin, spawn_player};
pub(crate) use self::steering::{is_curled, steer};
pub(crate) use self::think::{finish_player, player_think};
pub(crate) use self::trail::{leave_thok_trail, leave_trail};

pub use crate::state::{
    Ability, Buttons, Camera, Carrier, Checkpoint, ControlStyle, Input, Life, Player, PlayerFlags,
    Pose, Powers, Shield, SkinFlags, SpinAbility, Stats,
};

/// Plays a sound from a player's object.
fn sound(game: &mut Game, id: PlayerId, sound: SoundId) {
    audio::play_sound(game, sound, Some(game[id].object));
}
