//! What a player gains in a level: rings, score, lives, star posts and the exit.

mod exit;
mod kills;
mod score;
mod star_posts;
mod time_limit;

pub(crate) use self::exit::*;
pub(crate) use self::kills::*;
pub(crate) use self::score::*;
pub(crate) use self::star_posts::*;
pub(crate) use self::time_limit::*;
