//! What a player gains in a level: rings, score, lives, star posts and the exit; and what it keeps
//! for good: records, emblems and unlockables.

mod exit;
mod kills;
mod mares;
mod records;
mod score;
mod secrets;
mod sphere_race;
mod star_posts;
mod time_limit;

pub(crate) use self::exit::*;
pub(crate) use self::kills::*;
pub(crate) use self::mares::*;
pub(crate) use self::records::*;
pub(crate) use self::score::*;
pub(crate) use self::secrets::*;
pub(crate) use self::sphere_race::{run_sphere_race, start_sphere_race};
pub(crate) use self::star_posts::*;
pub(crate) use self::time_limit::*;
