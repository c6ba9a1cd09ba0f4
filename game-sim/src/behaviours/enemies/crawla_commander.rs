//! The Crawla Commander, which hovers and charges until it is hit, and then hops on a pogo spring.
//!
//! The reaction time runs down to the next charge, `threshold` is set during one, and the fuse
//! times the recoil from a hit.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Modes, Object, ObjectId};

use super::parts::{
    self, enter, hover_surface, is_in, launch_ahead, look_round, thrust_ahead, type_named,
};
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::objects::distance_to;
use crate::state::PlayerFlags;
use crate::{Game, actions, combat, objects, physics};

// Distances are in units, and speeds in units per tic.
const RECOIL_TICS: i32 = 17;
const RECOIL_SPEED: i32 = 5;
const DODGE_RANGE: i32 = 64;
const DODGE_SPEED: i32 = 20;
const CHARGE_RANGE: i32 = 512;
const CHARGE_SPEED: i32 = 40;
/// A charge stops when the prey is further than this. Nearer, hops are short.
const CLOSE_RANGE: i32 = 256;
/// The least wait between charges, and the end of it that is spent in pursuit.
const CHARGE_INTERVAL: i32 = 105;
const PURSUIT_TICS: i32 = 70;
const TOP_SPEED: i32 = 20;
const HIGHEST_LEDGE: i32 = 128;
const SHOT_CHANCE: Fixed = Fixed::from_raw(1 << 9);

const COMMANDER: Behaviour = Behaviour {
    default_height: 33,
    death: |game, id, _| game[id].momentum = FixedVec3::ZERO,
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::CRAWLACOMMANDER], &COMMANDER);
    rules.action("A_CrawlaCommanderThink", think);
}

/// The arguments are the type of a missile to fire once it is hurt, and the speed of a hop.
fn think(game: &mut Game, id: ObjectId, [missile, hop_speed]: [i32; 2]) {
    let hovers = game[id].health > 1 || game[id].fuse != 0;
    recover(game, id);
    if hovers {
        hover(&mut game[id]);
    }
    let Some(prey) = objects::target_of(game, id) else {
        if !look_round(game, id) && !is_in(game, id, |kind| kind.spawn_state) {
            enter(game, id, |kind| kind.spawn_state);
        }
        return;
    };
    if is_threatened(game, id, prey, hovers) {
        return back_off(game, id, DODGE_SPEED);
    }
    if missile != 0 && game[id].health < 2 && game.world.random.chance(SHOT_CHANCE) {
        combat::shoot_at(game, id, prey, type_named(missile));
    }
    attack(game, id, prey, hovers);
    if !hovers && game[id].position.z <= game[id].floor {
        hop(game, id, prey, Fixed::from_raw(hop_speed));
    }
    climb_ledge(game, id);
}

fn recover(game: &mut Game, id: ObjectId) {
    if game[id].fuse == 0 && game[id].modes.contains(Modes::FRET) {
        actions::play_own(game, id, |kind| kind.pain_sound);
        (game[id].fuse, game[id].momentum.z) = (RECOIL_TICS, Fixed::ZERO);
        back_off(game, id, RECOIL_SPEED);
    }
    let commander = &mut game[id];
    commander.reaction_time -= i32::from(commander.reaction_time > 0);
    // The fuse must not run out, which would end the object.
    if commander.fuse < 2 {
        commander.fuse = 0;
        commander.modes.remove(Modes::FRET);
    }
}

fn back_off(game: &mut Game, id: ObjectId, speed: i32) {
    physics::launch(game, id, game[id].angle + Angle::DEG_180, game[id].scaled(speed));
}

fn hover(commander: &mut Object) {
    let is_within =
        |units| commander.position.z < hover_surface(commander) + commander.scaled(units);
    let lift = match (is_within(16), is_within(32)) {
        (true, _) => Fixed::ONE,
        (_, true) => Fixed::HALF,
        _ => Fixed::from_raw(16),
    };
    commander.momentum.z += lift * commander.scale;
}

/// Whether a jumping or spinning player is near. It does not care just after a charge.
fn is_threatened(game: &Game, id: ObjectId, prey: ObjectId, hovers: bool) -> bool {
    let attacks = PlayerFlags::JUMPED | PlayerFlags::SPINNING;
    let range = game[id].scaled(if hovers { 2 * DODGE_RANGE } else { DODGE_RANGE });
    game[prey].player.is_some_and(|player| game[player].flags.intersects(attacks))
        && (!hovers || game[id].reaction_time <= PURSUIT_TICS)
        && distance_to(game, id, prey) < range
}

fn attack(game: &mut Game, id: ObjectId, prey: ObjectId, hovers: bool) {
    let range = distance_to(game, id, prey);
    objects::face(game, id, prey);
    if game[id].threshold != 0 && range > game[id].scaled(CLOSE_RANGE) {
        game[id].momentum.set_xy(FixedVec2::ZERO);
    }
    match game[id].reaction_time {
        0 => {
            if hovers && range < game[id].scaled(CHARGE_RANGE) {
                charge(game, id);
            }
            game[id].reaction_time = CHARGE_INTERVAL + i32::from(game.world.random.byte() >> 2);
        }
        ..=PURSUIT_TICS if range > game[prey].radius - game[id].scale => pursue(game, id, hovers),
        _ => {}
    }
    if game[id].health == 1 {
        thrust_ahead(game, id, Fixed::EPSILON);
    }
}

fn charge(game: &mut Game, id: ObjectId) {
    if !game[id].modes.contains(Modes::FRET) {
        launch_ahead(game, id, game[id].scaled(CHARGE_SPEED));
        game[id].threshold = 1;
        actions::play_own(game, id, |kind| kind.attack_sound);
    }
}

fn pursue(game: &mut Game, id: ObjectId, hovers: bool) {
    let [left, right] = [(); 2].map(|()| Angle::from_raw(game.world.random.byte().into()) << 10);
    game[id].threshold = 0;
    game[id].angle += left - right;
    if hovers {
        thrust_ahead(game, id, game[id].scaled(2));
        let (velocity, limit) = (game[id].momentum.xy(), game[id].scaled(TOP_SPEED));
        if velocity.approx_length() > limit {
            physics::launch(game, id, velocity.angle(), (velocity.approx_length() + limit) >> 1);
        }
    }
}

fn hop(game: &mut Game, id: ObjectId, prey: ObjectId, speed: Fixed) {
    actions::play_own(game, id, |kind| kind.active_sound);
    objects::face(game, id, prey);
    let scale = game[id].scale;
    let forwards = if distance_to(game, id, prey) < scale * CLOSE_RANGE {
        speed / 8 * scale
    } else {
        let error = Angle::from_raw(game.world.random.byte().into());
        let error = if game.world.random.chance(Fixed::HALF) { -error } else { error };
        game[id].angle += error;
        speed * scale / (Fixed::ONE + Fixed::HALF)
    };
    launch_ahead(game, id, forwards);
    game[id].momentum.z = speed * scale;
}

fn climb_ledge(game: &mut Game, id: ObjectId) {
    let rise = parts::sector_ahead(game, id).floor.height - game[id].position.z;
    if rise.is_positive() && rise < game[id].scaled(HIGHEST_LEDGE) {
        game[id].momentum.z += rise / 4;
    }
}
