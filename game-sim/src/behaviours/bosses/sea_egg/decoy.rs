//! The Sea Egg's inflatable decoys, of the type in its `mass`. Their tracer is the real boss, and
//! their target the mouth of their pipe. Each rises and dives once.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{Modes, Object, ObjectId, PlayerId, TypeId};

use super::pipes::{self, DEPTH};
use super::{IN_PIPE, is_hurrying};
use crate::actions::{call, play_own};
use crate::behaviours::PLAIN;
use crate::behaviours::attacks::break_glide;
use crate::behaviours::bosses::defeat::shed;
use crate::behaviours::bosses::parts::{
    SECOND, count_down, enter, is_in, random_heading, speed_of, stored_angle,
};
use crate::definitions::{sounds, states, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, audio, objects, physics};

const COUNT: usize = 2;

/// The bits of `move_count`.
const BOSS_IS_UP: i32 = 1;
const IS_UP: i32 = 2;

const HAS_RISEN: Modes = Modes::AMBUSH;

/// A popped decoy shrinks to one part in this many, and veers anew every few tics.
const SHRINKAGE: i32 = 8;
const VEERING_TICS: i32 = 5;
const VEER: Angle = Angle::degrees(20);

const DECOY: Behaviour = Behaviour {
    spawn: |game, id| game[id].modes.insert(Modes::INVERT_AIMABLE),
    dead_think: deflate,
    touch: repel,
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::FAKEMOBILE], &DECOY);
    rules.action("A_Boss3Path", |game, id, _| imitate(game, id));
}

fn decoy_type(game: &Game, boss: ObjectId) -> TypeId {
    TypeId(game.type_of(boss).mass as u32)
}

fn decoys_of(game: &Game, boss: ObjectId) -> Vec<ObjectId> {
    let all = objects::of_type(game, decoy_type(game, boss));
    all.filter(|&decoy| game[decoy].tracer == Some(boss)).take(COUNT).collect()
}

/// Sends new decoys to pipes that the boss neither has left nor is going to.
pub(super) fn replace_all(game: &mut Game, boss: ObjectId, last_pipe: i32) {
    decoys_of(game, boss).into_iter().for_each(|old| objects::remove_object(game, old));
    let mut taken = vec![last_pipe, game[boss].threshold];
    for _ in 0..COUNT {
        let pipe = pipes::pick(game, &taken);
        taken.push(pipe);
        let Object { position, angle, move_factor, custom_values: [tag, _], .. } = game[boss];
        let Some(id) = objects::spawn(game, decoy_type(game, boss), position) else { continue };
        let decoy = &mut game[id];
        (decoy.angle, decoy.tracer) = (angle, Some(boss));
        (decoy.threshold, decoy.move_factor, decoy.custom_values[0]) = (pipe, move_factor, tag);
    }
}

fn imitate(game: &mut Game, id: ObjectId) {
    let boss = objects::tracer_of(game, id);
    if boss.is_some_and(|boss| game[boss].health != 0 && game[boss].move_count != 0) {
        game[id].move_count |= BOSS_IS_UP;
    } else if game[id].move_count & BOSS_IS_UP != 0 {
        game[id].move_count = 0;
    }
    if game[id].move_count & IS_UP != 0 {
        game[id].momentum = FixedVec3::ZERO;
        let Some(boss) = boss else { return };
        game[id].target = game[boss].target;
        if call(game, "A_FaceTarget", id, [0, 0]) && is_in(game, boss, |kind| kind.missile_state) {
            enter(game, id, |kind| kind.missile_state);
        }
    } else if game[id].threshold >= 0 {
        travel(game, id, boss.is_some_and(|boss| is_hurrying(game, boss)));
    }
}

fn travel(game: &mut Game, id: ObjectId, hurries: bool) {
    if !game[id].modes.contains(IN_PIPE) {
        game[id].target = pipes::mouth(game, id);
    }
    let Some(mouth) = objects::target_of(game, id) else { return };
    if !pipes::approach(game, id, mouth, hurries) {
        return;
    }
    let decoy = &mut game[id];
    if decoy.move_factor.is_zero() {
        (decoy.move_count, decoy.move_factor) = (decoy.move_count | IS_UP, DEPTH);
        decoy.modes.remove(IN_PIPE);
    } else if !decoy.modes.contains(IN_PIPE) {
        decoy.modes.insert(IN_PIPE);
        decoy.move_factor = DEPTH;
    } else if !decoy.modes.contains(HAS_RISEN) {
        decoy.modes.insert(HAS_RISEN);
        decoy.move_factor = Fixed::ZERO;
    } else {
        objects::remove_object(game, id);
    }
}

/// A player bounces straight off, as fast as it came.
fn repel(game: &mut Game, id: ObjectId, player: PlayerId) {
    let body = game[player].object;
    let (out, course) = (objects::offset_to(game, id, body).xy(), game[body].momentum.xy());
    let is_leaving = out.approx_length() > (out - course).approx_length();
    let heading = if is_leaving { out + course } else { out }.angle();
    game[body].launch(heading, course.approx_length());
    game[body].momentum.z = -game[body].momentum.z;
    break_glide(game, player);
    game[player].moves.homing = 0;
    audio::play_sound(game, game.type_of(id).pain_sound, Some(body));
}

/// The decoys burst when the boss does.
pub(super) fn pop_all(game: &mut Game, boss: ObjectId, damage: Damage) {
    for (index, id) in decoys_of(game, boss).into_iter().enumerate() {
        if game[id].is_alive() {
            objects::kill_object(game, id, damage);
        }
        let (speed, heading) = (speed_of(game, id), random_heading(game));
        let decoy = &mut game[id];
        decoy.goal_scale = decoy.scale / SHRINKAGE;
        decoy.scale_speed = (decoy.scale - decoy.goal_scale) / (2 * SECOND);
        (decoy.momentum.z, decoy.angle) = (speed, heading);
        shed(game, id, FixedVec3::ZERO, states::BOSSSEBH2);
        if index == 0 {
            play_own(game, id, |kind| kind.death_sound);
        }
    }
}

/// It flies about like a burst balloon, by a climb in `move_factor` and a turn in `move_direction`.
fn deflate(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].scale == game[id].goal_scale {
        if game[id].fuse == 0 {
            audio::play_sound(game, sounds::S3K77, Some(id));
            game[id].modes.insert(Modes::HIDDEN);
            game[id].fuse = SECOND;
        }
        return Break(());
    }
    if game[id].reaction_time == 0 {
        let [climbs, turns_left] = [(); 2].map(|()| game.world.random.chance(Fixed::HALF));
        let decoy = &mut game[id];
        decoy.move_factor = if climbs { Fixed::ONE } else { -Fixed::ONE };
        decoy.move_direction = if turns_left { VEER } else { -VEER }.signed();
        decoy.reaction_time = VEERING_TICS;
    }
    let decoy = &mut game[id];
    decoy.momentum.z += decoy.move_factor;
    decoy.angle += stored_angle(decoy);
    count_down(&mut decoy.reaction_time);
    physics::launch(game, id, game[id].angle, -speed_of(game, id));
    Continue(())
}
