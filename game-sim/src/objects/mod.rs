//! The life of an object: spawning, states, damage and removal.

mod body;
mod damage;
mod patterns;
mod spawn;
mod states;
mod targets;
mod things;

pub(crate) use self::body::{is_two_d, set_pose, standing_height, turn_player};
pub(crate) use self::damage::{can_damage, damage_object, explode_missile, kill_object};
pub(crate) use self::spawn::{
    Height, check_room, dye, finish_spawn, insert_body, remove_object, run_waiting_spawn_actions,
    set_flags, set_scale, spawn, spawn_at, spawn_from, spawn_ghost, stick_to, turn_over,
};
pub(crate) use self::states::{advance_state, run_state_action, set_state, show_state};
pub(crate) use self::targets::{face, linked, middle, target_of};
pub(crate) use self::things::spawn_things;
