//! Metal Sonic's energy balls, of the type in his `speed`. `extra[0]` is the [`Pattern`], and
//! `threshold` counts two steps for each volley: one to fire and one to wind up again.

use engine_core::math::{Angle, Fixed};
use engine_core::world::{Object, ObjectId, TypeId};
use smallvec::{SmallVec, smallvec};

use crate::actions::{call, play_own};
use crate::behaviours::bosses::parts::{SECOND, enter, enter_next_state, silence, speed_of};
use crate::definitions::{sounds, types};
use crate::{Game, audio, combat, objects, physics};

/// The `move_direction` of this attack.
const VOLLEYS: i32 = 1;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pattern {
    Single,
    Triple,
    Fan,
    /// Columns, twice as fast.
    Rapid,
    Column,
}

/// The other balls of a fan or a column, in steps from the first.
const PLACES: [i32; 4] = [-2, -1, 1, 2];
const FAN_STEP: Angle = Angle::from_raw(1 << 26);

const BALL_TICS: i32 = 3 * SECOND;
const WARNING_TICS: i32 = SECOND / 2;

impl Pattern {
    fn of(metal: &Object) -> Self {
        let all = [Self::Single, Self::Triple, Self::Fan, Self::Rapid, Self::Column];
        all[metal.extra[0].clamp(0, Self::Column as i32) as usize]
    }

    /// The tics of winding up. The pause after firing is half as long.
    fn wind_up(self) -> i32 {
        if self == Self::Rapid { SECOND / 8 } else { SECOND / 4 }
    }
}

/// His health decides what he will fire, and how often.
pub(super) fn load(metal: &mut Object) {
    let (pattern, volleys) = match metal.health {
        7 => (Pattern::Column, 1),
        6 => (Pattern::Triple, 3),
        5 => (Pattern::Fan, 1),
        4 => (Pattern::Rapid, 5),
        _ => (Pattern::Single, 1),
    };
    (metal.extra[0], metal.threshold) = (pattern as i32, 2 * volleys);
}

pub(super) fn choose(metal: &mut Object) {
    metal.move_direction = VOLLEYS;
}

pub(super) fn is_chosen(metal: &Object) -> bool {
    metal.move_direction == VOLLEYS
}

pub(super) fn go_on(game: &mut Game, id: ObjectId, prey: ObjectId) {
    let wind_up = Pattern::of(&game[id]).wind_up();
    if game[id].threshold % 2 == 0 {
        play_own(game, id, |kind| kind.see_sound);
        enter(game, id, |kind| kind.missile_state);
        game[id].reaction_time = wind_up / 2;
        call(game, "A_FaceTarget", id, [0, 0]);
        for ball in fire(game, id, prey, TypeId(game.type_of(id).speed as u32), 1) {
            game[ball].fuse = BALL_TICS;
        }
    } else {
        enter_next_state(game, id);
        game[id].reaction_time = wind_up;
    }
    game[id].threshold = game[id].threshold.wrapping_sub(1);
}

/// Towards the end of a charge, sparks show what is coming: they fly the same paths in reverse, to
/// the same rhythm.
pub(super) fn warn(game: &mut Game, id: ObjectId, prey: ObjectId) {
    let (pattern, tics_left) = (Pattern::of(&game[id]), game[id].fuse.wrapping_sub(WARNING_TICS));
    let period = pattern.wind_up() * 3 / 2;
    if tics_left <= 0 || tics_left % period != 0 || tics_left / period > game[id].threshold / 2 {
        return;
    }
    for (index, id) in fire(game, id, prey, types::MSGATHER, 2).into_iter().enumerate() {
        silence(game, id);
        let spark = &mut game[id];
        (spark.fuse, spark.goal_scale) = (WARNING_TICS, spark.scale / 2);
        // The rest of a column shrinks at the usual speed.
        if index == 0 || pattern == Pattern::Fan {
            spark.scale_speed = (spark.scale - spark.goal_scale) / WARNING_TICS;
        }
        let start = spark.position + spark.momentum * WARNING_TICS;
        spark.momentum = -spark.momentum;
        objects::move_to(game, id, start);
    }
    audio::play_sound(game, sounds::S3KB3, Some(id));
}

/// Fires one volley. A column's aims are `spacing` of a ball's heights apart.
fn fire(
    game: &mut Game,
    id: ObjectId,
    prey: ObjectId,
    kind: TypeId,
    spacing: i32,
) -> SmallVec<[ObjectId; 5]> {
    let Some(first) = shoot(game, id, prey, kind) else { return SmallVec::new() };
    let mut balls = smallvec![first];
    match Pattern::of(&game[id]) {
        Pattern::Single | Pattern::Triple => {}
        Pattern::Fan => {
            balls = fan_out(game, first);
        }
        Pattern::Rapid | Pattern::Column => {
            for place in PLACES {
                let rise = game[first].height * spacing * place;
                game[prey].position.z += rise;
                balls.extend(shoot(game, id, prey, kind));
                game[prey].position.z -= rise;
            }
        }
    }
    balls
}

/// Balls that come five at a time are half the size.
fn shoot(game: &mut Game, id: ObjectId, prey: ObjectId, kind: TypeId) -> Option<ObjectId> {
    let ball = combat::shoot_at(game, id, prey, kind)?;
    if Pattern::of(&game[id]) >= Pattern::Fan {
        objects::set_scale_and_goal(game, ball, Fixed::HALF);
    }
    let half_height = game[ball].height / 2;
    game[ball].position.z -= half_height;
    Some(ball)
}

/// Returns the first ball and its copies, all at their type's speed.
fn fan_out(game: &mut Game, first: ObjectId) -> SmallVec<[ObjectId; 5]> {
    let Object { kind, position, momentum, angle, scale, .. } = game[first];
    let mut balls: SmallVec<_> = smallvec![first];
    for place in PLACES {
        let Some(ball) = objects::spawn_scaled(game, kind, position, scale) else { continue };
        (game[ball].angle, game[ball].momentum.z) = (angle + FAN_STEP * place, momentum.z);
        balls.push(ball);
    }
    for &ball in &balls {
        physics::launch(game, ball, game[ball].angle, speed_of(game, ball));
    }
    balls
}
