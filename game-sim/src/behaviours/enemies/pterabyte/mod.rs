//! The Pterabyte, which circles with its flock, swoops on a player and carries them off.
//!
//! Its tracer is a waypoint that does the circling, and the waypoint's tracer is the spawner.

mod ride;

use std::ops::ControlFlow;

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectId, PlayerId};

use super::parts::{self, launch_ahead};
use crate::behaviours::attacks::strike_enemy;
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{states, types};
use crate::game::{Behaviour, Movement, Rules};
use crate::objects::{distance_to, offset_to, thing_arg, tracer_of};
use crate::state::Carrier;
use crate::{Game, actions, objects};

/// The places in `extra` of its phase, and of its upward acceleration in a swoop.
const PHASE: usize = 0;
const LIFT: usize = 1;

const CIRCLING: i32 = 0;
const SWOOPING: i32 = 1;
const RETURNING: i32 = 2;
/// Added to the phase while it leaves alone a player that it has dropped.
const RESTING: i32 = 4;

const FLOCK_RADIUS: Fixed = Fixed::from_int(280);
const SIGHT: Fixed = Fixed::from_int(256);
const LONGEST_SWOOP: Fixed = Fixed::from_int(450);

const PTERABYTE: Behaviour = Behaviour {
    think,
    touch_enemy: touch,

    movement: Movement { be_hit: Some(ride::grab), ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::PTERABYTE], &PTERABYTE);
    rules.rides.set(Carrier::Pterabyte, ride::RIDE);
    rules.action("A_SpawnPterabytes", spawn_flock);
    rules.action("A_PterabyteHover", move_waypoint);
}

/// The thing's first argument is their number.
fn spawn_flock(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let count = thing_arg(game, id, 0).map_or(1, |count| count.max(1) & 0xFF);
    let spacing = Angle::from_degrees(Fixed::from(360) / count.max(1));
    let mut angle = Angle::ZERO;
    for _ in 0..count {
        let place = FixedVec2::polar(angle, FLOCK_RADIUS).extend(Fixed::ZERO);
        let Some(waypoint) = objects::spawn_from(game, id, place, types::PTERABYTEWAYPOINT) else {
            continue;
        };
        let heading = angle + Angle::DEG_90;
        (game[waypoint].angle, game[waypoint].tracer) = (heading, Some(id));
        if let Some(bird) = objects::spawn_on(game, waypoint, types::PTERABYTE) {
            (game[bird].angle, game[bird].tracer) = (heading, Some(waypoint));
            game[bird].extra[PHASE] = CIRCLING;
            angle += spacing;
        } else {
            objects::remove_object(game, waypoint);
        }
    }
}

fn move_waypoint(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    launch_ahead(game, id, speed_of(game, id));
    let waypoint = &mut game[id];
    waypoint.angle += Angle::degrees(1);
    waypoint.position.z += parts::advance_wave(&mut waypoint.extra[0], 3);
}

fn speed_of(game: &Game, id: ObjectId) -> Fixed {
    Fixed::from_raw(game.type_of(id).speed)
}

/// It never hurts its prey, who cannot hurt it in a swoop.
fn touch(game: &mut Game, id: ObjectId, player: PlayerId) {
    let is_prey = game[id].target == Some(game[player].object);
    if !is_prey {
        (PLAIN.touch_enemy)(game, id, player);
    } else if objects::can_damage(game, player, id) && game[id].extra[PHASE] != SWOOPING {
        strike_enemy(game, id, player);
    }
}

fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let bird = &mut game[id];
    if bird.extra[PHASE] & RESTING != 0 {
        if ride::timer(bird) == 0 {
            (bird.target, bird.extra[PHASE]) = (None, bird.extra[PHASE] % RESTING);
        } else {
            ride::set_timer(bird, ride::timer(bird).wrapping_sub(1));
        }
    }
    match bird.extra[PHASE] & (RESTING - 1) {
        CIRCLING => circle(game, id),
        SWOOPING => swoop(game, id),
        _ => fly_home(game, id),
    }
    ControlFlow::Continue(())
}

fn circle(game: &mut Game, id: ObjectId) {
    if !actions::call(game, "A_CapeChase", id, [1, 0]) || objects::target_of(game, id).is_some() {
        return;
    }
    let seen = actions::look_for_player(game, id, SIGHT, true);
    if let Some(prey) = seen.filter(|&prey| can_swoop_on(game, id, prey)) {
        game[id].target = Some(prey);
        dive(game, id, prey);
    }
}

fn height_over(game: &Game, id: ObjectId, prey: ObjectId) -> Fixed {
    game[id].position.z - game[prey].top()
}

fn can_swoop_on(game: &Game, id: ObjectId, prey: ObjectId) -> bool {
    game[prey].player.is_some_and(|player| game[player].powers.flashing == 0)
        && game[id].upwards(height_over(game, id, prey)).is_positive()
        && offset_to(game, id, prey).xy().length() <= LONGEST_SWOOP
}

/// Starts on a parabola whose lowest point is its prey's head. The move count is the tics of each
/// half of that, and the reaction time counts them down.
fn dive(game: &mut Game, id: ObjectId, prey: ObjectId) {
    let (way, drop) = (offset_to(game, id, prey).xy(), height_over(game, id, prey));
    let speed = speed_of(game, id) * 3;
    objects::set_state(game, id, states::PTERABYTE_SWOOPDOWN);
    actions::play_own(game, id, |kind| kind.attack_sound);
    let (bird, tics) = (&mut game[id], way.length() / speed);
    bird.angle = way.angle();
    bird.momentum = FixedVec2::polar(bird.angle, speed).extend(drop / tics * -2);
    bird.extra[PHASE] += SWOOPING - CIRCLING;
    bird.extra[LIFT] = (-(bird.momentum.z / tics)).raw();
    (bird.move_count, bird.reaction_time) = (tics.to_int(), tics.to_int());
}

fn swoop(game: &mut Game, id: ObjectId) {
    let bird = &mut game[id];
    bird.reaction_time = bird.reaction_time.wrapping_sub(1);
    bird.momentum.z += Fixed::from_raw(bird.extra[LIFT]);
    match (bird.reaction_time, bird.state) {
        (0, states::PTERABYTE_SWOOPDOWN) => {
            objects::set_state(game, id, states::PTERABYTE_SWOOPUP);
            game[id].reaction_time = game[id].move_count;
        }
        (0, states::PTERABYTE_SWOOPUP) => {
            objects::set_state(game, id, states::PTERABYTE_FLY1);
            let caught = objects::target_of(game, id).filter(|&prey| game[prey].tracer == Some(id));
            (game[id].target, game[id].momentum) = (caught, FixedVec3::ZERO);
            game[id].extra[PHASE] += RETURNING - SWOOPING;
        }
        _ => {}
    }
}

fn fly_home(game: &mut Game, id: ObjectId) {
    let speed = speed_of(game, id);
    actions::call(game, "A_HomingChase", id, [(speed * 2).raw(), 1]);
    if tracer_of(game, id).is_some_and(|waypoint| distance_to(game, id, waypoint) <= speed) {
        game[id].extra[PHASE] -= RETURNING - CIRCLING;
        game[id].momentum = FixedVec3::ZERO;
    }
}
