//! The three arms of spiked balls. The boss's tracer is the first ball of the first arm, whose own
//! tracer is that of the next. The rest of an arm is chained to its first ball.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::ObjectId;

use crate::behaviours::PLAIN;
use crate::definitions::{sounds, types};
use crate::game::{Behaviour, Rules};
use crate::physics::Ledges;
use crate::{Game, audio, objects, physics};

const ARMS: i32 = 3;
const ARM_SPACING: Angle = Angle::from_raw(u32::MAX / ARMS as u32);

/// The gaps between one arm's balls.
const LINKS: i32 = 9;

const GROUND_CLEARANCE: Fixed = Fixed::from_int(8);

/// From the boss: to the first ball, and on to each next.
const INNER_RADIUS: Fixed = Fixed::from_int(172);
const LINK_LENGTH: Fixed = Fixed::from_int(124);

/// In flight: from the boss to the ball that it holds, and from the arena's middle to the far one.
const HELD_RADIUS: Fixed = Fixed::from_int(112);
const ARENA_RADIUS: Fixed = Fixed::from_int(LINKS * 132);

const BALL: Behaviour = Behaviour { shadow: Some(Fixed::ONE), ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::EGGMOBILE4_MACE], &BALL);
}

fn ball_height(game: &Game) -> Fixed {
    game.definitions.types[types::EGGMOBILE4_MACE].height
}

pub(super) fn build(game: &mut Game, id: ObjectId) {
    let mut hub = objects::middle(game, id);
    hub.z -= ball_height(game) / 2;
    let mut holder = id;
    for _ in 0..ARMS {
        let Some(first) = objects::spawn(game, types::EGGMOBILE4_MACE, hub) else { continue };
        (game[holder].tracer, game[first].target) = (Some(first), Some(id));
        holder = first;
        let mut last = first;
        for _ in 0..LINKS {
            let Some(ball) = objects::spawn(game, types::EGGMOBILE4_MACE, hub) else { continue };
            objects::join_chain(game, last, ball);
            last = ball;
        }
    }
}

/// Every ball, with the direction of its arm and its place along that.
fn balls(game: &Game, id: ObjectId, angle: Angle) -> Vec<(ObjectId, Angle, i32)> {
    let arms = objects::follow_links(game, id, objects::tracer_of).zip(0..);
    let balls = arms.flat_map(|(first, arm)| {
        let rest = objects::follow_links(game, first, objects::next_in_chain);
        let heading = angle + ARM_SPACING * arm;
        [first].into_iter().chain(rest).zip(0..).map(move |(ball, place)| (ball, heading, place))
    });
    balls.collect()
}

/// Turns the arms by some degrees, with a swish as each passes.
pub(super) fn swing(game: &mut Game, id: ObjectId, speed: Fixed) {
    let (before, turn) = (Fixed::from_raw(game[id].move_count), Fixed::from_int(360));
    let after = Fixed::from_raw((before + speed + turn).raw() % turn.raw());
    game[id].move_count = after.raw();
    let is_coming = |degrees: Fixed| degrees.to_int() % 120 >= 60;
    if is_coming(before) && !is_coming(after) {
        audio::play_sound(game, sounds::MSWING, None);
    }
}

pub(super) fn angle(game: &Game, id: ObjectId) -> Angle {
    Angle::from_degrees(Fixed::from_raw(game[id].move_count))
}

/// Lays the arms straight out from the cage, whose `lift` raises their inner ends.
#[doc(alias = "P_Boss4MoveSpikeballs")]
pub(super) fn spread(game: &mut Game, id: ObjectId, angle: Angle, lift: Fixed) {
    let ground = game[id].water_top + GROUND_CLEARANCE;
    for (ball, heading, place) in balls(game, id, angle) {
        let point = game[id].xy() + FixedVec2::polar(heading, INNER_RADIUS + LINK_LENGTH * place);
        let share = Fixed::from_int(LINKS - place) / Fixed::from_int(LINKS);
        physics::teleport(game, ball, point.extend(ground + lift * share));
    }
}

/// How high the flying boss would hold the arms.
pub(super) fn held_height(game: &Game, id: ObjectId) -> Fixed {
    let boss = &game[id];
    boss.position.z - boss.water_top - ball_height(game) - boss.height / 2
}

pub(super) fn is_high_enough_to_drag(game: &Game, id: ObjectId) -> bool {
    held_height(game, id) >= GROUND_CLEARANCE
}

/// Stretches the arms from the flying boss to the arena's rim. The first ball is now the far one.
#[doc(alias = "P_Boss4PinchSpikeballs")]
pub(super) fn drag(game: &mut Game, id: ObjectId) {
    let (hub, ground) = (game[id].xy(), game[id].water_top + GROUND_CLEARANCE);
    let middle = objects::thing_of(game, id).map_or(hub, |thing| thing.position);
    let rise = held_height(game, id) / LINKS;
    for (ball, heading, place) in balls(game, id, angle(game, id)) {
        let span = middle + FixedVec2::polar(heading, ARENA_RADIUS) - hub;
        let out = span / LINKS * (LINKS - place);
        game[ball].position.z = ground + rise * place;
        let goal = hub + FixedVec2::polar(heading, HELD_RADIUS) + out;
        physics::try_move(game, ball, goal, Ledges::Cross);
        if !game.world.contains(ball) {
            break;
        }
    }
}

#[doc(alias = "P_Boss4PopSpikeballs")]
pub(super) fn destroy(game: &mut Game, id: ObjectId) {
    let balls = balls(game, id, Angle::ZERO);
    game[id].tracer = None;
    for (ball, ..) in balls {
        game[ball].tracer = None;
        if game[ball].health != 0 {
            objects::destroy(game, ball);
        }
    }
}
