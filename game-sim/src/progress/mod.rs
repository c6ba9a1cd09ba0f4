//! What a player gains in a level: rings, score, lives, star posts and the exit.

mod exit;
mod score;
mod star_posts;

pub(crate) use self::exit::{count_down_exit, finish_level, start_exit};
pub(crate) use self::score::{give_lives, give_rings, give_score, score_kill};
pub(crate) use self::star_posts::{light_star_posts, touch_star_post};
