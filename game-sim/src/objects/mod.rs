//! The life of an object: spawning, states, damage and removal.

mod body;
mod damage;
mod patterns;
mod player_states;
mod skin_frames;
mod spawn;
mod states;
mod targets;
mod things;

pub(crate) use self::body::{
    ControlDirection, can_damage, control_direction, fits_spin_gaps, is_in_pain, is_two_d,
    leave_rock, reset_player, set_player_state, set_pose, spin_height, standing_height,
    turn_controls, turn_player,
};
pub(crate) use self::damage::{damage_object, explode_missile, kill_object};
pub(crate) use self::skin_frames::{
    animation_length, has_animation, nearest_animation, shown_animation,
};
pub(crate) use self::spawn::{
    Height, check_room, dye, finish_spawn, insert_body, remove_object, run_waiting_spawn_actions,
    set_flags, set_scale, spawn, spawn_at, spawn_from, spawn_ghost, stick_to, turn_over,
};
pub(crate) use self::states::{advance_state, run_state_action, set_state, show_state};
pub(crate) use self::targets::{face, linked, middle, target_of};
pub(crate) use self::things::spawn_things;
