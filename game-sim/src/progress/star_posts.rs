//! Star posts.

use engine_core::math::{Fixed, FixedVec3};
use engine_core::world::{Modes, ObjectId, PlayerId};

use crate::definitions::types;
use crate::state::Checkpoint;
use crate::{Game, audio, objects};

/// A star post's health is its number.
pub(crate) fn touch_star_post(game: &mut Game, id: PlayerId, post_id: ObjectId) {
    let post = &game[post_id];
    if game[id].checkpoint.is_some_and(|last| last.number >= post.health) {
        return;
    }
    let point = if post.modes.contains(Modes::AMBUSH) { post.xy() } else { game.body(id).xy() };
    let number = post.health;
    game[id].checkpoint = Some(Checkpoint {
        number,
        position: FixedVec3::from_int(point.x.to_int(), point.y.to_int(), post.position.z.to_int()),
        angle: post.angle,
        time: game.world.time,
        scale: if post.modes.contains(Modes::FLIP) { -Fixed::ONE } else { Fixed::ONE },
    });
    light_star_posts(game, number);
    audio::play_sound(game, game.type_of(post_id).pain_sound, Some(post_id));
    objects::set_state(game, post_id, game.type_of(post_id).pain_state);
}

pub(crate) fn light_star_posts(game: &mut Game, up_to: i32) {
    let passed =
        game.objects_where(|game, id| game[id].kind == types::STARPOST && game[id].health <= up_to);
    passed
        .into_iter()
        .for_each(|post| _ = objects::set_state(game, post, game.type_of(post).see_state));
}
