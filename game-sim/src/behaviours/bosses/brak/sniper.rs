//! Brak's line-of-sight attack, after Doom's arch-vile. A reticle follows the victim, who has until
//! the shot to get out of sight. The reticle's target is the shooter, and its tracer the victim.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::tick::Damage;
use engine_core::world::{Modes, ObjectFlags, ObjectId, Status, TypeId};
use smallvec::{SmallVec, smallvec};

use crate::actions::{call, take_aim, unsigned_halves};
use crate::behaviours::bosses::parts::{
    above_feet, beside, living_players, play_numbered, sound_numbered, type_numbered,
};
use crate::definitions::{damage_types, sounds, types};
use crate::game::Rules;
use crate::{Game, audio, objects, physics};

/// In units: how far from its victim a reticle stays, and how fast a hit throws the victim up.
const STAND_OFF: i32 = 24;
const KNOCK_UP: i32 = 10;

const BLAST_RANGE: Fixed = Fixed::from_int(70);
const USUAL_DOTS: i32 = 8;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_VileTarget", mark_victims);
    rules.action("A_VileFire", follow_victim);
    rules.action("A_VileAttack", fire);
}

/// The target, or with a choice other than 0 every player.
fn victims(game: &Game, prey: ObjectId, choice: i32) -> SmallVec<[ObjectId; 2]> {
    if choice == 0 { smallvec![prey] } else { living_players(game).collect() }
}

/// The arguments are the type of the reticles, and the choice of victims. The reticle on the target
/// becomes the tracer.
fn mark_victims(game: &mut Game, id: ObjectId, args @ [kind, choice]: [i32; 2]) {
    let Some(prey) = take_aim(game, id, args) else { return };
    let kind = type_numbered(game, kind).unwrap_or(types::CYBRAKDEMON_TARGET_RETICULE);
    for victim in victims(game, prey, choice) {
        let marked = &game[victim];
        let z = above_feet(marked, Fixed::ZERO, game.definitions.types[kind].height);
        let Some(reticle) = objects::spawn_scaled(game, kind, marked.xy().extend(z), marked.scale)
        else {
            continue;
        };
        if game[victim].is_flipped() {
            objects::turn_over(game, reticle);
        }
        if victim == prey {
            game[id].tracer = Some(reticle);
        }
        (game[reticle].target, game[reticle].tracer) = (Some(id), Some(victim));
        call(game, "A_VileFire", reticle, spawn_action_args(game, kind).unwrap_or(args));
    }
}

/// In SRB2 an action that is called with no arguments gets those of the last one to run.
fn spawn_action_args(game: &Game, kind: TypeId) -> Option<[i32; 2]> {
    let kind = &game.definitions.types[kind];
    let state = &game.definitions.states[kind.spawn_state];
    state.action.filter(|_| kind.flags.contains(ObjectFlags::RUN_SPAWN_ACTION)).map(|_| state.args)
}

/// The arguments are a sound, and the count and type of the dots that lead back to the shooter.
fn follow_victim(game: &mut Game, id: ObjectId, [sound, dots]: [i32; 2]) {
    let ends = objects::target_of(game, id).zip(objects::tracer_of(game, id));
    let Some((shooter, victim)) = ends.filter(|&(from, to)| game.world.can_see(from, to)) else {
        return;
    };
    objects::set_scale_and_goal(game, id, game[victim].scale);
    let is_flipped = game[victim].is_flipped();
    game[id].status.set(Status::FLIPPED, is_flipped);
    game[id].modes.set(Modes::FLIP, is_flipped);
    let point = beside(&game[victim], Angle::ZERO, game[id].scaled(STAND_OFF));
    objects::move_to(
        game,
        id,
        point.extend(above_feet(&game[victim], Fixed::ZERO, game[id].height)),
    );
    play_numbered(game, sound, Some(id));
    if let (count, kind @ 1..) = unsigned_halves(dots) {
        let count = if count == 0 { USUAL_DOTS } else { count & 0xFFFF };
        draw_dots(game, id, shooter, TypeId(kind as u32), count);
    }
}

fn draw_dots(game: &mut Game, id: ObjectId, shooter: ObjectId, kind: TypeId, count: i32) {
    let [from, to] = [id, shooter].map(|end| {
        game[end].position + FixedVec2::ZERO.extend(game[end].height / 2 * game[end].scale)
    });
    let step = (to - from) / count;
    for index in 1..=count {
        objects::spawn(game, kind, from + step * index);
    }
}

/// The arguments are a sound, and the choice of victims with the type of an explosion.
fn fire(game: &mut Game, id: ObjectId, args @ [sound, options]: [i32; 2]) {
    let Some(prey) = take_aim(game, id, args) else { return };
    let sound = sound_numbered(game, sound).unwrap_or(sounds::BRAKRX);
    let (choice, explosion) = unsigned_halves(options);
    for victim in victims(game, prey, choice) {
        if !game.world.can_see(id, victim) {
            continue;
        }
        audio::play_sound(game, sound, Some(id));
        objects::damage_object(game, victim, Damage::by(id));
        let lift = game[victim].upwards(game[id].scaled(KNOCK_UP));
        game[victim].momentum.z += lift;
        if let Some(kind) = type_numbered(game, explosion) {
            objects::spawn(game, kind, game[victim].position);
        }
        if victim == prey {
            blow_up_reticle(game, id, prey);
        }
    }
}

/// It goes off between the shooter and the victim.
fn blow_up_reticle(game: &mut Game, id: ObjectId, victim: ObjectId) {
    let Some(reticle) = objects::tracer_of(game, id) else { return };
    let point =
        game[victim].xy() - FixedVec2::polar(game[id].angle, game[reticle].scaled(STAND_OFF));
    physics::teleport(game, reticle, point.extend(game[reticle].position.z));
    physics::radius_attack(game, reticle, Some(id), BLAST_RANGE, damage_types::PLAIN, true);
}
