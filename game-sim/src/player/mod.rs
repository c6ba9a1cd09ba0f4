//! The player: input, movement, abilities and health.

mod blocks;
mod body;
mod bot;
mod carry;
mod chains;
mod climb;
mod control;
mod effects;
mod flight;
mod follow;
mod hurt;
mod jump;
mod life;
mod pose;
mod powers;
mod rides;
mod shield_moves;
mod shield_orb;
mod spin;
mod thrust;

pub(crate) use self::blocks::{bust_with_pushable, is_in_quicksand};
pub(crate) use self::body::{land_player, move_body};
pub(crate) use self::carry::carry_player;
pub(crate) use self::chains::catch_chain;
pub(crate) use self::climb::grab_wall;
pub(crate) use self::control::player_think;
pub(crate) use self::effects::finish_player;
pub(crate) use self::hurt::{hurt_player, knock_back, spill_rings};
pub(crate) use self::jump::{jump_from_ground, leave_trail};
pub(crate) use self::life::{change_skin, kill_player, spawn_player};
pub(crate) use self::pose::set_player_state;
pub(crate) use self::powers::{
    breathe, bubble_bounce, detonate_shield, is_in_space, nuke_enemies, remove_shield, set_power,
    spawn_shield_orb, switch_shield,
};
pub(crate) use self::rides::{blow_upwards, fan_reaches};
pub(crate) use self::shield_moves::homing_prey;
pub(crate) use self::shield_orb::move_shield;

pub use crate::state::{
    Ability, Buttons, Camera, Carrier, Checkpoint, Input, Life, Player, PlayerFlags, Pose, Powers,
    Shield, SkinFlags, SpinAbility, Stats,
};
