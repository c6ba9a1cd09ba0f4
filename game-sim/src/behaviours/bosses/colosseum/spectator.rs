//! The Egg Robos who watch from the stands, and knock back any player who comes near.
//!
//! One keeps its seat in `custom_values`, the height at which it hovers in `threshold`, and its
//! facing in `move_direction`. `move_count` puts it a few tics out of step with the others.

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, Object, ObjectId, PlayerId};

use crate::actions::play_own;
use crate::behaviours::PLAIN;
use crate::behaviours::bosses::jets::Jets;
use crate::behaviours::bosses::parts::{
    LEFT, RIGHT, SECOND, count_down, enter, is_in, knock_up_speed, lift_off, living_players,
    part_of_turn, speed_of, stored_angle,
};
use crate::definitions::{colours, states, types};
use crate::game::{Behaviour, Rules};
use crate::state::{PlayerFlags, Quake};
use crate::{Game, audio, objects, physics};

const IS_SEATED: Modes = Modes::STRONG_BOX;
const PHASES: i32 = 13;

/// In units.
const HOVER_HEIGHT: i32 = 10;
const BOB_HEIGHT: i32 = 8;
const SWAY: i32 = 250;
/// How far it leaves its seat. It notices players twice as far away.
const REACH: i32 = 96;
/// One that flies off is removed this far beyond the ceiling.
const OUT_OF_SIGHT: Fixed = Fixed::from_int(1000);

/// Eight degrees.
const BOB_SPEED: Angle = Angle::from_raw(0x016C_16C1 << 2);

const SHOVE: Quake = Quake::new(SECOND as u32 / 2, Fixed::from_int(9));

const SPECTATOR: Behaviour = Behaviour { spawn, think, touch: shove, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::EGGROBO1], &SPECTATOR);
}

fn spawn(game: &mut Game, id: ObjectId) {
    let choices = game.definitions.colours.entries().len() as i32 - i32::from(colours::RUBY);
    game[id].move_count = game.world.random.below(PHASES);
    game[id].look.colour = colours::RUBY + game.world.random.below(choices) as u16;
}

#[doc(alias = "P_EggRobo1Think")]
fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if !game[id].modes.contains(IS_SEATED) {
        take_seat(&mut game[id]);
        Jets::Spectator.light(game, id);
    }
    if is_in(game, id, |kind| kind.death_state) {
        fly_off(game, id);
        return game.remains(id);
    }
    let (seat, time) = (seat(game, id), game.world.time as i32);
    let robot = &mut game[id];
    let phase = BOB_SPEED * time.wrapping_add(robot.move_count);
    robot.position.z = Fixed::from_raw(robot.threshold) + phase.sin() * robot.scaled(BOB_HEIGHT);
    if is_in(game, id, |kind| kind.melee_state) {
        return Continue(());
    }
    if !is_in(game, id, |kind| kind.spawn_state) {
        return_to(game, id, seat);
    } else if let Some(intruder) = find_intruder(game, id, seat) {
        confront(game, id, seat, intruder);
    } else {
        cheer(&mut game[id], phase);
        return_to(game, id, seat);
    }
    Continue(())
}

fn take_seat(robot: &mut Object) {
    let ground = if robot.is_flipped() { robot.ceiling - robot.height } else { robot.floor };
    robot.threshold = (ground + robot.upwards(robot.scaled(HOVER_HEIGHT))).raw();
    robot.custom_values = [robot.position.x.raw(), robot.position.y.raw()];
    robot.move_direction = robot.angle.signed();
    robot.modes.insert(IS_SEATED);
}

/// The thing's first argument makes the seat sway, first to the right (1) or to the left (2).
fn seat(game: &Game, id: ObjectId) -> FixedVec2 {
    let robot = &game[id];
    let [x, y] = robot.custom_values.map(Fixed::from_raw);
    let side = match objects::thing_arg(game, id, 0) {
        None | Some(0) => return FixedVec2::new(x, y),
        Some(2) => LEFT,
        Some(_) => RIGHT,
    };
    let phase = Angle::degrees(1) * game.world.time as i32 / 4;
    let sway = phase.sin() * robot.scaled(SWAY);
    FixedVec2::new(x, y) + FixedVec2::polar(stored_angle(robot) + side, sway)
}

/// Targets the nearest unhurt player at its own height, and returns one who is too near.
fn find_intruder(game: &mut Game, id: ObjectId, seat: FixedVec2) -> Option<ObjectId> {
    let (robot, margin) = (&game[id], game[id].scaled(BOB_HEIGHT));
    let candidates = living_players(game).filter(|&body| {
        game[body].position.z <= robot.top() + margin
            && game[body].top() >= robot.position.z - margin
            && !game[body].player.is_some_and(|player| objects::is_in_pain(game, player))
    });
    let distance =
        |body: ObjectId| (game[body].xy() + game[body].momentum.xy() - seat).approx_length();
    let nearest = candidates.min_by_key(|&body| distance(body))?;
    let is_near = distance(nearest) < robot.scaled(2 * REACH);
    game[id].target = Some(nearest);
    is_near.then_some(nearest)
}

fn is_at(robot: &Object, seat: FixedVec2) -> bool {
    (robot.xy() - seat).approx_length() < robot.scale
}

/// A sixteenth of the way from a robot to its seat.
fn towards(robot: &Object, seat: FixedVec2) -> FixedVec2 {
    (robot.xy() >> 4) * 15 + (seat >> 4)
}

fn confront(game: &mut Game, id: ObjectId, seat: FixedVec2, intruder: ObjectId) {
    game[id].look.frame = 3 + (game.world.time >> 1 & 1);
    objects::face(game, id, intruder);
    if is_at(&game[id], seat) {
        play_own(game, id, |kind| kind.see_sound);
    }
    let robot = &game[id];
    let point = towards(robot, seat) + FixedVec2::polar(robot.angle, robot.scaled(REACH) >> 4);
    physics::teleport(game, id, point.extend(robot.position.z));
}

/// It turns back to the arena, and its arms follow its bobbing.
fn cheer(robot: &mut Object, phase: Angle) {
    robot.angle += part_of_turn(robot.angle, stored_angle(robot), 8);
    robot.look.frame = match phase.cos() {
        climb if climb.abs() < Fixed::HALF => 0,
        climb if climb.is_positive() => 1,
        _ => 2,
    };
}

fn return_to(game: &mut Game, id: ObjectId, seat: FixedVec2) {
    let robot = &game[id];
    let point = if is_at(robot, seat) { seat } else { towards(robot, seat) };
    physics::teleport(game, id, point.extend(robot.position.z));
}

fn fly_off(game: &mut Game, id: ObjectId) {
    let robot = &mut game[id];
    if robot.move_count != 0 {
        if count_down(&mut robot.move_count) {
            play_own(game, id, |kind| kind.death_sound);
        }
        return;
    }
    robot.momentum.z += robot.upwards(robot.scale);
    let is_gone = match robot.momentum.z {
        climb if climb.is_positive() => robot.position.z + climb > robot.ceiling + OUT_OF_SIGHT,
        climb => robot.top() + climb < robot.floor - OUT_OF_SIGHT,
    };
    if is_gone {
        objects::remove_object(game, id);
    }
}

/// It sends a player back into the arena, stunned but unhurt.
fn shove(game: &mut Game, id: ObjectId, player: PlayerId) {
    if is_in(game, id, |kind| kind.death_state) || objects::is_in_pain(game, player) {
        return;
    }
    enter(game, id, |kind| kind.melee_state);
    let (heading, body) = (stored_angle(&game[id]), game[player].object);
    game[id].angle = heading;
    game[id].momentum.set_xy(FixedVec2::ZERO);

    objects::set_player_state(game, player, states::PLAY_STUN);
    game[player].flags.remove(PlayerFlags::BRAKE_ARMED);
    objects::reset_player(game, player);
    game[player].draw_angle = heading + Angle::DEG_180;
    physics::launch(game, body, heading, speed_of(game, id) * 3 * (game[id].scale / 2));
    let victim = &mut game[body];
    lift_off(victim);
    victim.set_rise(knock_up_speed(victim));
    if !game[player].is_sidekick() {
        game.quake = SHOVE;
    }
    audio::play_sound(game, game.type_of(id).attack_sound, Some(body));
}
