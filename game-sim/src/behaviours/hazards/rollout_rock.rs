//! A floating boulder that a player stands on and rolls along, and the spot that renews it.
//!
//! A rock's tracer is its rider, and it is pushable while it has none. `reaction_time` is its frame,
//! `move_factor` how far it has rolled in that frame, and `threshold` the tics until it can splash.
//! `move_count` is 1 once it has moved, after which it expires if it is left alone.

use engine_core::math::Fixed;
use engine_core::tick::Damage;
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, PlayerId, Status, TypeId};

use crate::behaviours::plain::read_ambush;
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{colours, sounds, states, types};
use crate::game::CollisionResult::{self, Pass};
use crate::game::{Behaviour, Movement, Ride, Rules};
use crate::state::{Carrier, Pose};
use crate::{Game, actions, audio, objects, physics};

const SINKS: Modes = Modes::AMBUSH;
const STEERED: Modes = Modes::STRONG_BOX;

const TWO_PI: Fixed = Fixed::from_raw(2 * Fixed::ratio(22, 7).raw());
const BLINKING_TICS: i32 = 70;
const LEAST_TICS_BETWEEN_SPLASHES: i32 = 8;

const SPAWNER: Behaviour = Behaviour { set_up: read_ambush, ..PLAIN };
const ROCK: Behaviour = Behaviour {
    shadow: Some(Fixed::ONE),
    movement: Movement { hit: Some(roll_into), be_hit: Some(be_boarded), ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_RolloutSpawn", renew);
    rules.action("A_RolloutRock", roll);
    rules.behaviour(&[types::ROLLOUTSPAWN], &SPAWNER);
    rules.behaviour(&[types::ROLLOUTROCK], &ROCK);
    rules.rides.set(Carrier::Rollout, Ride { after_think: hold_rider, ..Ride::NONE });
}

/// Makes a new rock once the last one, its target, is gone or out of range.
fn renew(game: &mut Game, id: ObjectId, [range, kind]: [i32; 2]) {
    let last = objects::target_of(game, id);
    if last.is_some_and(|rock| objects::distance_to(game, id, rock).raw() <= range) {
        return;
    }
    let rock = objects::spawn(game, TypeId(kind as u32), game[id].position);
    game[id].target = rock;
    let Some(rock) = rock else { return };
    let (modes, status) = (game[id].modes, game[id].status);
    game[rock].modes |= modes & (SINKS | Modes::FLIP) | Modes::SLIDE_PUSH;
    game[rock].status |= status & Status::FLIPPED;
    if game[rock].modes.contains(SINKS) {
        objects::dye(game, rock, colours::SUPERRUST3);
    }
}

/// The arguments are the share of its speed that it keeps each tic, and its buoyancy.
fn roll(game: &mut Game, id: ObjectId, [drag, buoyancy]: [i32; 2]) {
    match objects::tracer_of(game, id).filter(|&rider| game[rider].health != 0) {
        None => game[id].flags.insert(ObjectFlags::PUSHABLE),
        Some(rider) => {
            let is_flipped = game[rider].is_flipped();
            game[id].modes.set(Modes::FLIP, is_flipped);
            game[id].status.set(Status::FLIPPED, is_flipped);
        }
    }
    if game[id].status.contains(Status::JUST_HIT_FLOOR) {
        actions::play_own(game, id, |kind| kind.pain_sound);
    }
    let kind = game.type_of(id);
    let (top_speed, frames, lifetime) = (kind.speed, kind.reaction_time as u8, kind.pain_chance);
    let rock = &mut game[id];
    let top_speed = Fixed::from_raw(top_speed) * rock.scale;
    rock.friction = Fixed::ONE;
    rock.threshold = rock.threshold.wrapping_sub(i32::from(rock.threshold != 0));
    if is_wet(rock) && !rock.modes.contains(SINKS) {
        float(game, id, Fixed::from_raw(buoyancy), top_speed);
    }
    slow_down(&mut game[id], top_speed, Fixed::from_raw(drag));
    stop_or_turn(&mut game[id], i32::from(frames).max(1));
    age(&mut game[id], lifetime);
}

fn is_wet(rock: &Object) -> bool {
    rock.status.intersects(Status::TOUCHING_WATER | Status::UNDERWATER)
}

fn float(game: &mut Game, id: ObjectId, buoyancy: Fixed, top_speed: Fixed) {
    let rock = &mut game[id];
    // SRB2 keeps the direction in a byte, so water fires an upside-down rock at the ceiling.
    let (up, before) = (if rock.is_flipped() { 255 } else { 1 }, rock.momentum.z);
    rock.momentum.z = before * buoyancy + buoyancy * rock.scale * up;
    if (before * up).is_negative() && !(rock.momentum.z * up).is_negative() && rock.threshold == 0 {
        let slack = top_speed - rock.momentum.xy().approx_length();
        rock.threshold = slack.to_int().max(LEAST_TICS_BETWEEN_SPLASHES);
        let sound = if rock.is_underwater() { sounds::SPLASH } else { sounds::SPLISH };
        audio::play_sound(game, sound, Some(id));
    }
}

fn slow_down(rock: &mut Object, top_speed: Fixed, drag: Fixed) {
    let mut momentum = rock.momentum.xy();
    if momentum.approx_length() > top_speed {
        momentum = momentum / momentum.approx_length() * top_speed;
    }
    rock.momentum.set_xy(if rock.is_grounded() || is_wet(rock) {
        momentum * drag
    } else {
        momentum
    });
}

fn stop_or_turn(rock: &mut Object, frames: i32) {
    let speed = rock.momentum.xy().approx_length();
    let is_steered = rock.modes.contains(STEERED) && !rock.flags.contains(ObjectFlags::PUSHABLE);
    if speed > rock.scale {
        (rock.move_count, rock.angle) = (1, rock.momentum.xy().angle());
        rock.move_factor += speed;
        if rock.move_factor > TWO_PI * rock.radius / frames {
            rock.reaction_time = rock.reaction_time.wrapping_add(1) % frames;
            rock.move_factor = Fixed::ZERO;
        }
    } else if speed < rock.scale && !is_steered {
        (rock.momentum.x, rock.momentum.y) = (Fixed::ZERO, Fixed::ZERO);
    }
    rock.look.frame = (rock.reaction_time % frames) as u32;
}

fn age(rock: &mut Object, lifetime: i32) {
    if rock.move_count != 1 || !rock.flags.contains(ObjectFlags::PUSHABLE) {
        rock.fuse = lifetime;
    } else if rock.fuse < BLINKING_TICS {
        rock.modes.toggle(Modes::HIDDEN);
    }
}

/// A player who comes down near the top of a free rock stands on it.
fn be_boarded(game: &mut Game, id: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let (rock, body) = (&game[id], &game[other]);
    let player = body.player.filter(|_| body.health != 0)?;
    if let Some(carrier) = game[player].carrier {
        return (carrier == Carrier::Rollout).then_some(Pass);
    }
    let gap =
        if body.is_flipped() { rock.position.z - body.top() } else { body.position.z - rock.top() };
    let boards = rock.flags.contains(ObjectFlags::PUSHABLE)
        && game[player].powers.can_latch()
        && !body.rise().is_positive()
        && gap.abs() < rock.height >> 2;
    boards.then(|| board(game, id, player))
}

fn board(game: &mut Game, id: ObjectId, player: PlayerId) -> CollisionResult {
    let (body, rock) = (game[player].object, &mut game[id]);
    rock.flags.remove(ObjectFlags::PUSHABLE);
    rock.modes.remove(Modes::HIDDEN);
    rock.tracer = Some(body);
    objects::reset_player(game, player);
    objects::set_player_state(game, player, states::PLAY_WALK);
    (game[player].carrier, game[body].tracer) = (Some(Carrier::Rollout), Some(id));
    if !game[id].is_grounded() {
        let fall = game[body].momentum.z;
        game[id].momentum.z += fall;
    }
    Pass
}

/// A rock fires springs, pops monitors for its rider, and trades speeds with another rock.
fn roll_into(game: &mut Game, id: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let (rock, obstacle) = (&game[id], &game[other]);
    if !rock.is_level_with(obstacle) || obstacle.health == 0 || rock.tracer == Some(other) {
        return Some(Pass);
    }
    if obstacle.flags.contains(ObjectFlags::SPRING) {
        physics::fire_spring(game, other, id);
        return Some(Pass);
    }
    if obstacle.flags.contains(ObjectFlags::MONITOR | ObjectFlags::SHOOTABLE)
        && !rock.flags.contains(ObjectFlags::PUSHABLE)
    {
        let source = objects::tracer_of(game, id);
        objects::kill_object(game, other, Damage { source, ..Damage::by(id) });
        return Some(Pass);
    }
    let (own, theirs) = (rock.momentum.xy(), obstacle.momentum.xy());
    if obstacle.kind == rock.kind && !(own.is_zero() && theirs.is_zero()) {
        game[id].momentum.set_xy(theirs);
        game[other].momentum.set_xy(own);
        actions::play_own(game, other, |kind| kind.pain_sound);
    }
    None
}

/// The rider's controls push the rock, and the rider walks on top of it.
fn hold_rider(game: &mut Game, player: PlayerId, id: ObjectId) {
    let (body, input) = (game[player].object, game[player].input);
    // Walking against the roll is quickest.
    let hurry = objects::control_direction(game, player) as i32;
    let step_tics = game.definitions.states[game[body].state].tics.wrapping_sub(hurry) as u8;
    game[id].modes.set(STEERED, input.steers());
    if input.steers() {
        let heading = match objects::is_two_d(game, player) {
            true => game[body].angle,
            false => input.heading() + input.direction(),
        };
        game[id].move_direction = heading.signed();
        physics::thrust(game, id, heading, game[id].scale >> 1);
    }

    game[body].momentum = game[id].momentum.xy().extend(Fixed::ZERO);
    if game[player].pose == Pose::Idle && !game[body].momentum.is_zero() {
        objects::set_player_state(game, player, states::PLAY_WALK);
    }
    if game[player].pose == Pose::Walk {
        game[body].tics = game[body].tics.min(step_tics.into());
    }
    let rise = if game[body].is_flipped() { -game[body].height } else { game[id].height };
    physics::teleport(game, body, game[id].xy().extend(game[id].position.z + rise));
}
