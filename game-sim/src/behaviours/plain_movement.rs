//! How an object moves and collides by its flags alone.

use engine_core::world::{ObjectFlags, ObjectId, PlayerId};

use super::items::attack_monitor;
use crate::game::{CollisionResult, Movement};
use crate::{Game, objects, physics};

pub(crate) const PLAIN_MOVEMENT: Movement = Movement {
    collide,
    land: |_, _, _| {},
    catch_wall: |_, _, _| false,
    rebound: None,
    comes_to_rest: false,
    takes_steps: true,
};

fn collide(game: &mut Game, id: ObjectId, player: PlayerId) -> Option<CollisionResult> {
    let (body, flags) = (game[player].object, game[id].flags);
    if flags.contains(ObjectFlags::SPRING) {
        return Some(physics::collide_with_spring(game, body, id));
    }
    let is_broken = flags.contains(ObjectFlags::MONITOR) && objects::can_damage(game, player, id);
    is_broken.then(|| attack_monitor(game, body, id))
}
