//! A ring of sparks that spreads over the ground. Each spark is chained to the next, and more
//! appear between them as the ring grows.

use engine_core::math::{Angle, Fixed};
use engine_core::world::{Object, ObjectId, TypeId};

use super::parts::{enter_next_state, speed_of};
use crate::game::Rules;
use crate::{Game, audio, objects, physics};

pub(super) const USUAL_SPARKS: i32 = 24;

/// Neighbours whose speeds differ by more than this many units are no longer joined.
const TEARING_SPEED: i32 = 12;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_Shockwave", |game, id, [kind, count]| {
        send_out(game, id, TypeId(kind as u32), if count == 0 { USUAL_SPARKS } else { count });
    });
    rules.action("A_Boss3ShockThink", |game, id, _| keep_ring_closed(game, id));
}

pub(super) fn send_out(game: &mut Game, id: ObjectId, kind: TypeId, count: i32) {
    let spacing = Angle::from_degrees(Fixed::from_int(360) / count);
    let mut sparks = Vec::new();
    for index in 0..count {
        let Some(spark) = objects::spawn(game, kind, game[id].position) else { break };
        (game[spark].target, game[spark].fuse) = (Some(id), game.type_of(spark).pain_chance);
        // Neighbours flicker out of step.
        if index % 2 == 0 {
            enter_next_state(game, spark);
        }
        physics::thrust(game, spark, spacing * index, speed_of(game, spark));
        sparks.push(spark);
    }
    for (&spark, &next) in sparks.iter().zip(sparks.iter().cycle().skip(1)) {
        game[spark].chain[0] = Some(next).filter(|&next| next != spark);
    }
    audio::play_sound(game, game.definitions.types[kind].see_sound, Some(id));
}

fn keep_ring_closed(game: &mut Game, id: ObjectId) {
    let course = game[id].momentum.xy();
    if !course.is_zero() {
        game[id].angle = course.angle() + Angle::DEG_90;
    }
    let Some(next) = objects::next_in_chain(game, id) else { return };
    if (game[next].momentum.xy() - course).length() > game[id].scaled(TEARING_SPEED) {
        game[id].chain[0] = None;
    } else if objects::offset_to(game, id, next).xy().length() > game[id].radius * 2 {
        fill_gap(game, id, next);
    }
}

fn fill_gap(game: &mut Game, id: ObjectId, next: ObjectId) {
    let Object { kind, position, momentum, angle, target, fuse, .. } = game[id];
    let Object { scale, goal_scale, scale_speed, .. } = game[id];
    let midway = (position >> 1) + (game[next].position >> 1);
    let Some(new) = objects::spawn_scaled(game, kind, midway, scale) else { return };
    let halfway = ((momentum + game[next].momentum) >> 1, (angle + game[next].angle) >> 1);
    let spark = &mut game[new];
    (spark.momentum, spark.angle) = halfway;
    (spark.target, spark.fuse) = (target, fuse);
    (spark.goal_scale, spark.scale_speed) = (goal_scale, scale_speed);
    spark.chain[0] = Some(next);
    game[id].chain[0] = Some(new);
}
