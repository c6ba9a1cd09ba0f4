//! How an object moves and collides by its flags alone.

use std::ops::ControlFlow::Continue;

use engine_core::world::{ObjectFlags, ObjectId, PlayerId};

use super::gadgets::launch_from_spring;
use super::items::attack_monitor;
use crate::game::{CollisionResult, Movement};
use crate::{Game, objects, physics, player};

pub(crate) const PLAIN_MOVEMENT: Movement = Movement {
    intercept: None,
    be_intercepted: None,
    hit: None,
    be_hit: None,
    charges_through: false,
    be_shot: None,
    strike: physics::strike,
    collide,
    launch: launch_from_spring,
    feel_blast: |_, _, _, _| {},

    stands_on: None,
    skims_water: false,
    bust_blocks: player::bust_with_pushable,
    blocked: |_, _| {},
    catch_wall: |_, _, _| false,
    wall_bounce: |momentum| momentum * physics::BOUNCE_DAMPING,
    bounced: |_, _| {},
    stop: physics::stop_at_wall,
    after_block: |_, _| {},
    has_friction: |_, _| true,
    rolls: false,

    fall_in_pit: physics::fall_in_pit,
    z_moved: |_, _| Continue(()),
    scenery_z_moved: |_, _| Continue(()),
    comes_to_rest: false,
    float: |game, id| _ = physics::float_towards_target(game, id),
    ignores_slopes: false,
    hit_ground: physics::missile_hits_ground,
    rebound: None,
    hit_ceiling: physics::missile_hits_ceiling,
    land: |_, _, _| {},

    has_half_gravity: false,
    turn_over: |_, _| {},
    submerged: |_, _| {},
};

fn collide(game: &mut Game, id: ObjectId, player: PlayerId) -> Option<CollisionResult> {
    let (body, flags) = (game[player].object, game[id].flags);
    if flags.contains(ObjectFlags::SPRING) {
        return Some(physics::collide_with_spring(game, body, id));
    }
    let is_broken = flags.contains(ObjectFlags::MONITOR)
        && (!flags.contains(ObjectFlags::SOLID) || objects::can_damage(game, player, id));
    is_broken.then(|| attack_monitor(game, player, id))
}
