//! Jetty-Syns, which hover over a player and bomb or shoot. With their option they stay put.
//!
//! The reaction time is the wait until the next attack.

use engine_core::math::{Fixed, FixedVec3};
use engine_core::tick::TICS_PER_SECOND;
use engine_core::world::{Object, ObjectId};

use super::parts::{self, ammunition, enter, hover_surface, look_round, thrust_ahead};
use crate::behaviours::PLAIN;
use crate::behaviours::plain::read_ambush;
use crate::definitions::{states, types};
use crate::game::{Behaviour, Rules};
use crate::objects::{distance_to, offset_to};
use crate::{Game, actions, combat, objects};

/// The height that it keeps over the ground and over its prey, in units.
const CLEARANCE: i32 = 32;
/// Beyond this many units it would rather have another prey.
const RANGE: i32 = 3072;
/// How hard it climbs or sinks to enter a sector, in units per tic.
const SWERVE: i32 = 5;
const BRAKE_CHANCE: Fixed = Fixed::from_raw(1 << 11);

/// How far below a bomber its prey must be, in units.
const LEAST_DROP: i32 = 40;
const SHOT_CHANCE: Fixed = Fixed::from_raw(1 << 13);
/// A gunner does not shoot at what is nearer, in units.
const LEAST_SHOT_RANGE: i32 = 64;
const SECOND: i32 = TICS_PER_SECOND as i32;

const JETTY_SYN: Behaviour = Behaviour { set_up: read_ambush, default_height: 33, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::JETTBOMBER, types::JETTGUNNER], &JETTY_SYN);
    rules.action("A_JetChase", chase);
    rules.action("A_JetbThink", |game, id, args| patrol(game, id, args, bomber_attack));
    rules.action("A_JetgThink", |game, id, args| patrol(game, id, args, gunner_attack));
    rules.action("A_JetgShoot", shoot_when_ready);
    rules.action("A_ShootBullet", |game, id, _| {
        let Some(prey) = objects::target_of(game, id) else { return };
        if offset_to(game, id, prey).approx_length() <= shot_range(game, id) {
            shoot(game, id);
        }
    });
}

fn chase(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    if parts::has_option(game, id) {
        return;
    }
    parts::count_down(&mut game[id].reaction_time);
    let brakes = game.world.random.chance(BRAKE_CHANCE);
    let jetty = &mut game[id];
    if brakes {
        jetty.momentum = jetty.momentum / 2;
    }
    if is_too_low(jetty) {
        jetty.momentum.z = -jetty.momentum.z / 2;
    }
    match actions::prey_of(game, id) {
        Some(prey) => pursue(game, id, prey),
        None if look_round(game, id) => {}
        None => parts::halt(game, id),
    }
}

/// Whether it is near the ground, with room to be higher.
fn is_too_low(jetty: &Object) -> bool {
    let lowest = hover_surface(jetty) + jetty.scaled(CLEARANCE);
    jetty.position.z < lowest && lowest + jetty.height <= jetty.ceiling
}

fn pursue(game: &mut Game, id: ObjectId, prey: ObjectId) {
    match game[prey].is_alive() {
        true => parts::count_down(&mut game[id].threshold),
        false => game[id].threshold = 0,
    }
    objects::face(game, id, prey);
    let range = game[id].scaled(RANGE);
    if offset_to(game, id, prey).approx_length() > range
        && actions::target_player(game, id, range, true)
    {
        return;
    }
    let (thrust, head) = (Fixed::from_raw(game.type_of(id).speed / 4), game[prey].top());
    thrust_ahead(game, id, thrust * game[id].scale);
    let jetty = &mut game[id];
    let lift = Fixed::HALF * jetty.scale;
    let is_low = jetty.position.z < head + jetty.scaled(CLEARANCE);
    jetty.momentum.z += if is_low { lift } else { -lift };
}

/// Attacks if there is a target, and keeps clear of floors and ceilings.
fn patrol(
    game: &mut Game,
    id: ObjectId,
    args: [i32; 2],
    attack: fn(&mut Game, ObjectId, [i32; 2]),
) {
    if objects::target_of(game, id).is_some() {
        attack(game, id, args);
    } else if is_too_low(&game[id]) {
        game[id].position.z = hover_surface(&game[id]) + game[id].scaled(CLEARANCE);
    }
    if !game.world.contains(id) {
        return;
    }
    if actions::prey_of(game, id).is_some() {
        swerve(game, id);
    } else if !look_round(game, id) {
        enter(game, id, |kind| kind.spawn_state);
    }
}

fn swerve(game: &mut Game, id: ObjectId) {
    let ahead = parts::sector_ahead(game, id);
    let (floor, ceiling) = (ahead.floor.height, ahead.ceiling.height);
    let jetty = &mut game[id];
    if ceiling < jetty.top() {
        jetty.momentum.z -= jetty.scaled(SWERVE);
    } else if floor > jetty.position.z {
        jetty.momentum.z += jetty.scaled(SWERVE);
    }
}

fn bomber_attack(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    if !actions::call(game, "A_JetChase", id, args) || !can_bomb(game, id) {
        return;
    }
    actions::play_own(game, id, |kind| kind.attack_sound);
    let below = game[id].position - FixedVec3::from_int(0, 0, CLEARANCE) * game[id].scale;
    if let Some(bomb) = objects::spawn(game, ammunition(game, id), below) {
        game[bomb].target = Some(id);
        objects::set_scale_and_goal(game, bomb, game[id].scale);
        game[id].reaction_time = SECOND;
    }
}

fn can_bomb(game: &Game, id: ObjectId) -> bool {
    let bomber = &game[id];
    game.type_of(id).raise_state != states::NULL
        && bomber.reaction_time == 0
        && bomber.position.z > bomber.floor + bomber.scaled(CLEARANCE)
        && is_over_prey(game, id)
        && objects::target_of(game, id).is_some_and(|prey| game[prey].position.z >= bomber.floor)
}

#[doc(alias = "P_JetbCheckMeleeRange")]
pub(crate) fn is_over_prey(game: &Game, id: ObjectId) -> bool {
    objects::target_of(game, id).is_some_and(|prey| {
        parts::is_over(game, id, prey, (game[id].radius + game[prey].radius) * 2, LEAST_DROP)
    })
}

fn gunner_attack(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    if game.world.random.chance(SHOT_CHANCE) && game[id].reaction_time == 0 {
        enter(game, id, |kind| kind.missile_state);
    } else {
        actions::call(game, "A_JetChase", id, args);
    }
}

/// The type's reaction time is half the seconds between shots.
fn shoot_when_ready(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    let Some(prey) = objects::target_of(game, id) else { return };
    let range = game[id].scaled(LEAST_SHOT_RANGE)..=shot_range(game, id);
    if game[id].reaction_time == 0 && range.contains(&distance_to(game, id, prey)) {
        shoot(game, id);
        game[id].reaction_time = game.type_of(id).reaction_time.wrapping_mul(2 * SECOND);
    }
}

fn shot_range(game: &Game, id: ObjectId) -> Fixed {
    game[id].scaled(game.type_of(id).pain_chance)
}

fn shoot(game: &mut Game, id: ObjectId) {
    if parts::face_target(game, id)
        && let Some(prey) = objects::target_of(game, id)
    {
        combat::shoot_at(game, id, prey, ammunition(game, id));
        actions::play_own(game, id, |kind| kind.attack_sound);
    }
}
