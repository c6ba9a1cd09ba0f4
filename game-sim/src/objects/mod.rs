//! The life of an object: spawning, states, damage and removal.

mod animation;
mod body;
mod damage;
mod ghost;
mod patterns;
mod placement;
mod player_states;
mod search;
mod skin_frames;
mod spawn;
mod states;
mod targets;
mod things;
mod touch;

pub(crate) use self::body::*;
pub(crate) use self::damage::*;
pub(crate) use self::ghost::{make_trail_ball, spawn_ghost};
pub(crate) use self::patterns::{PATTERNS, spawn_pattern};
pub(crate) use self::placement::*;
pub(crate) use self::search::*;
pub(crate) use self::skin_frames::*;
pub(crate) use self::spawn::*;
pub(crate) use self::states::*;
pub(crate) use self::targets::*;
pub(crate) use self::things::*;
pub(crate) use self::touch::*;
