//! Star posts. A post's health is its number.

use engine_core::math::FixedVec3;
use engine_core::world::{Modes, ObjectId, PlayerId};

use crate::definitions::types;
use crate::state::Checkpoint;
use crate::{Game, audio, objects};

const HIGHEST_NUMBER: i32 = 1365;

/// Has a player respawn where it is now, or else at the post, unless it has passed a later one.
#[doc(alias = "P_TouchStarPost")]
pub(crate) fn touch_star_post(game: &mut Game, id: PlayerId, post_id: ObjectId, snaps: bool) {
    let (post, body) = (&game[post_id], game.body(id));
    let (number, last) = (post.health, game[id].checkpoint.map_or(0, |last| last.number));
    if game[id].is_sidekick() || number <= last || number > HIGHEST_NUMBER {
        return;
    }
    let point = if snaps { post.xy() } else { body.xy() };
    let hangs = post.modes.contains(Modes::FLIP);
    let z = post.position.z.to_int() + if hangs { post.height.to_int() } else { 0 };
    game[id].checkpoint = Some(Checkpoint {
        number,
        position: FixedVec3::from_int(point.x.to_int(), point.y.to_int(), z),
        angle: post.angle,
        time: game.world.time,
        scale: if hangs { -body.goal_scale } else { body.goal_scale },
    });
    audio::play_sound(game, game.type_of(post_id).pain_sound, Some(game[id].object));
    light_star_posts(game, number);
    objects::for_each_of_type(game, types::STARPOST, |game, post| {
        if game[post].health == number {
            objects::set_state(game, post, game.type_of(post).pain_state);
        }
    });
}

#[doc(alias = "P_ClearStarPost")]
pub(crate) fn light_star_posts(game: &mut Game, up_to: i32) {
    objects::for_each_of_type(game, types::STARPOST, |game, post| {
        if game[post].health <= up_to {
            objects::set_state(game, post, game.type_of(post).see_state);
        }
    });
}
