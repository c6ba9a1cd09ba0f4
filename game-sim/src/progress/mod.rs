//! What a player gains in a level: rings, score, lives, star posts and the exit.

mod exit;
mod kills;
mod mares;
mod score;
mod sphere_race;
mod star_posts;
mod time_limit;

pub(crate) use self::exit::*;
pub(crate) use self::kills::LINK_TICS;
pub(crate) use self::kills::*;
pub(crate) use self::mares::*;
pub(crate) use self::score::*;
pub(crate) use self::sphere_race::{run_sphere_race, start_sphere_race};
pub(crate) use self::star_posts::*;
pub(crate) use self::time_limit::*;
