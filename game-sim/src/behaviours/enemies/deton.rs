//! The Deton, a flying bomb that homes in on its tracer.
//!
//! The reaction time counts down to its launch, and the move direction is its angle of climb.

use engine_core::math::{Angle, Fixed, FixedVec2};

use engine_core::world::{ObjectFlags, ObjectId};

use super::parts;
use crate::behaviours::PLAIN;
use crate::definitions::{SoundId, damage_types, sounds, types};
use crate::game::{Behaviour, Rules};
use crate::objects::{distance_to, offset_to, tracer_of};
use crate::{Game, actions, audio, objects, physics};

/// Its reaction time once it is in flight.
const LAUNCHED: i32 = -42;
/// Its speed, as a share of its target's.
const PACE: Fixed = Fixed::from_raw(3 << 14);
/// The tics between beeps are the distance in steps of this many units.
const BEEP_STEP: i32 = 64;
const BLAST_RADIUS: Fixed = Fixed::from_int(96);

/// Each puff of the explosion: the bound on its speed in eighths, its signs, and its sound.
const PUFFS: [(u8, [i32; 2], SoundId); 4] = [
    (32, [1, 1], sounds::POP),
    (64, [1, -1], sounds::DMPAIN),
    (128, [-1, 1], sounds::POP),
    (96, [-1, -1], sounds::CYBDTH),
];

const DETON: Behaviour = Behaviour {
    spawn: |game, id| game[id].move_direction = 0,
    default_height: 33,
    explode,
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::DETON], &DETON);
    rules.action("A_DetonChase", chase);
}

fn chase(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let prey = tracer_of(game, id);
    game[id].threshold = prey.is_some_and(|prey| game[prey].is_alive()).into();
    let Some(prey) = prey.filter(|&prey| game[prey].flags.contains(ObjectFlags::SHOOTABLE)) else {
        return match actions::look_for_player(game, id, Fixed::ZERO, true) {
            Some(found) => game[id].tracer = Some(found),
            None => parts::halt(game, id),
        };
    };
    let (way, range) = (offset_to(game, id, prey), distance_to(game, id, prey));
    let climb = FixedVec2::new(range, way.z).angle();
    (game[id].angle, game[id].move_direction) = (way.xy().angle(), climb.signed());

    if range < game[id].radius + game[prey].radius && game[id].is_level_with(&game[prey]) {
        objects::explode_missile(game, id);
    } else if way.approx_length() > game[id].scaled(game.type_of(id).pain_chance) {
        game[id].tracer = None;
    } else if count_to_launch(game, id) {
        fly(game, id, climb);
        beep(game, id, prey);
    }
}

/// Says whether it is in flight.
fn count_to_launch(game: &mut Game, id: ObjectId) -> bool {
    match game[id].reaction_time {
        0 => {
            parts::reset_reaction(game, id);
            return false;
        }
        1 => {
            game[id].reaction_time = LAUNCHED;
            actions::play_own(game, id, |kind| kind.see_sound);
        }
        2.. => game[id].reaction_time -= 1,
        _ => {}
    }
    game[id].reaction_time == LAUNCHED
}

/// Its speed follows from its target, whom it saw first, and not from its tracer.
fn fly(game: &mut Game, id: ObjectId, climb: Angle) {
    let Some(rival) = objects::target_of(game, id) else { return };
    let speed = match game[rival].player {
        Some(player) => game[player].stats.normal_speed,
        None => Fixed::from_raw(game.type_of(rival).speed),
    };
    let FixedVec2 { x: forwards, y: upwards } = FixedVec2::polar(climb, speed * PACE);
    game[id].momentum = FixedVec2::polar(game[id].angle, forwards).extend(upwards);
}

fn beep(game: &mut Game, id: ObjectId, prey: ObjectId) {
    let way = offset_to(game, id, prey);
    let range = FixedVec2::new(way.x, FixedVec2::new(way.y, way.z).approx_length()).approx_length();
    if game.world.time.is_multiple_of((range.to_int() / BEEP_STEP).max(1) as u32) {
        audio::play_sound(game, sounds::DETON, Some(id));
    }
}

fn explode(game: &mut Game, id: ObjectId) {
    physics::radius_attack(game, id, Some(id), BLAST_RADIUS, damage_types::PLAIN, true);
    for (limit, signs, sound) in PUFFS {
        let Some(puff) = objects::spawn(game, types::EXPLODE, game[id].position) else { continue };
        objects::set_scale_and_goal(game, puff, game[id].scale);
        game[puff].goal_scale = game[id].goal_scale;
        let eighth = game[puff].scale >> 3;
        let [x, y] =
            signs.map(|sign| eighth * (sign * i32::from(game.world.random.byte() % limit)));
        game[puff].momentum += FixedVec2::new(x, y).extend(Fixed::ZERO);
        audio::play_sound(game, sound, Some(puff));
    }
}
