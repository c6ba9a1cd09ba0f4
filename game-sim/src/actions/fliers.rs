//! The actions of enemies that fly, bounce or circle another.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Modes, ObjectId, TypeId};

use super::Entry;
use super::chase::keep_prey;
use crate::{Game, audio, objects};

pub(super) const ACTIONS: &[Entry] = &[
    ("JETCHASE", |game, id, _| _ = jet_after_prey(game, id)),
    ("JETBTHINK", fly_and_bomb),
    ("JETGTHINK", fly_and_shoot),
    ("BOSS2POGOSFX", pogo),
    ("UNIDUSBALL", orbit),
];

/// How high a jet keeps above the ground or the water, and above its prey, in units.
const CLEARANCE: i32 = 32;
const ABOVE_PREY: i32 = 64;

/// A pogo bounces at prey that is this near, in units.
const POGO_RANGE: i32 = 256;

/// Speeds up towards a point above the prey, and gives that prey. One in ambush keeps its place.
fn jet_after_prey(game: &mut Game, id: ObjectId) -> Option<ObjectId> {
    game[id].reaction_time = game[id].reaction_time.max(1) - 1;
    let Some(prey) = keep_prey(game, id) else {
        game[id].momentum = FixedVec3::ZERO;
        return None;
    };
    objects::face(game, id, prey);
    if game[id].modes.contains(Modes::AMBUSH) {
        return Some(prey);
    }
    // The air has no friction, so only this stops it from swinging ever wider.
    if game.world.random.chance(Fixed::ONE / 32) {
        game[id].momentum = game[id].momentum * Fixed::HALF;
    }
    let (speed, prey_z) = (Fixed::from_raw(game.type_of(id).speed), game[prey].position.z);
    let jet = &mut game[id];
    let ground = if jet.water_top < jet.top() { jet.floor.max(jet.water_top) } else { jet.floor };
    let cruise = (prey_z + jet.scaled(ABOVE_PREY)).max(ground + jet.scaled(CLEARANCE));
    jet.thrust(jet.angle, speed * jet.scale / 4);
    jet.momentum.z += if jet.position.z < cruise { jet.scale / 2 } else { -jet.scale / 2 };
    Some(prey)
}

/// The type holds the bomb as its raise state.
fn fly_and_bomb(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let Some(prey) = jet_after_prey(game, id) else { return };
    let offset = game[prey].position - game[id].position;
    let is_over = offset.xy().approx_length() < game[id].radius + game[prey].radius;
    if is_over && offset.z.is_negative() && game[id].reaction_time == 0 {
        game[id].reaction_time = TICS_PER_SECOND as i32;
        audio::play_sound(game, game.type_of(id).attack_sound, Some(id));
        let kind = TypeId(game.type_of(id).raise_state.0);
        if let Some(bomb) =
            objects::spawn_from(game, id, FixedVec3::from_int(0, 0, -CLEARANCE), kind)
        {
            game[bomb].target = Some(id);
        }
    }
}

fn fly_and_shoot(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let is_ready = jet_after_prey(game, id).is_some() && game[id].reaction_time == 0;
    if is_ready && game.world.random.chance(Fixed::ONE / 8) {
        objects::set_state(game, id, game.type_of(id).missile_state);
    }
}

/// Bounces at prey that is near, at its type's speed, and otherwise any way at all.
fn pogo(game: &mut Game, id: ObjectId, [rise, idle_speed]: [i32; 2]) {
    let Some(prey) = keep_prey(game, id) else { return };
    let offset = game[prey].xy() - game[id].xy();
    let (angle, speed) = if offset.approx_length() < game[id].scaled(POGO_RANGE) {
        (offset.angle(), game.type_of(id).speed)
    } else {
        (Angle::from_raw(u32::from(game.world.random.byte()) << 24), idle_speed)
    };
    audio::play_sound(game, game.type_of(id).active_sound, Some(id));
    let boss = &mut game[id];
    (boss.angle, boss.reaction_time) = (angle, 1);
    boss.launch(angle, Fixed::from_raw(speed) * boss.scale);
    boss.set_rise(Fixed::from_raw(rise));
}

/// Circles its target at the distance in its threshold, until it is thrown. The type holds the
/// degrees in a tic as its speed, and the speed of the throw as its damage.
fn orbit(game: &mut Game, id: ObjectId, [release, _]: [i32; 2]) {
    let step = Angle::from_degrees(Fixed::from_raw(game.type_of(id).speed));
    let throw = Fixed::from_raw(game.type_of(id).damage) * game[id].scale;
    if game[id].move_count != 0 {
        if game[id].momentum.xy().approx_length() < throw / 2 {
            objects::explode_missile(game, id);
        }
        return;
    }
    let Some(owner) = objects::target_of(game, id).filter(|&owner| game[owner].is_alive()) else {
        return objects::remove_object(game, id);
    };
    let turned = step.raw().wrapping_mul(game.world.time);
    let bearing = Angle::from_raw(turned.wrapping_add(game[id].move_direction as u32));
    let place = game[owner].xy() + FixedVec2::polar(bearing, Fixed::from_raw(game[id].threshold));
    game[id].position.z = objects::middle(game, owner).z - game[id].height / 2;
    game.world.place(id, place);

    let is_due = match release {
        // As it comes between its owner and the owner's prey.
        1 => objects::target_of(game, owner).is_some_and(|prey| {
            let error = bearing - (game[prey].xy() - game[owner].xy()).angle();
            error.signed().unsigned_abs() / 3 < step.signed().unsigned_abs() / 2
        }),
        // As its owner's charge ends.
        2 => {
            let charges = game[owner].modes.contains(Modes::SKULL_FLY);
            std::mem::replace(&mut game[id].extra[0], charges.into()) != 0 && !charges
        }
        _ => false,
    };
    if is_due {
        game[id].move_count = 1;
        game[id].launch(bearing, throw);
    }
}
