//! Flickies that fly, flutter and swim.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{ObjectFlags, ObjectId};

use super::home::{AIMLESS, home_of};
use super::steer::{aim_in_flight, is_circling};
use crate::definitions::sprites;
use crate::game::Rules;
use crate::{Game, actions, objects, physics};

/// How far a flier keeps from the floor and the ceiling, and how far it bobs, in units.
const CLEARANCE: i32 = 24;
const BOB_HEIGHT: i32 = 8;
const BOB_TICS: i32 = 36;
const SOAR_TICS: i32 = 144;
const DEFAULT_LOOK_AHEAD: Fixed = Fixed::from_int(16);

/// The puffin's frames for gliding and for climbing.
const GLIDING: u32 = 1;
const CLIMBING: u32 = 3;

/// In units.
const FLUTTER_SPEED: i32 = 2;

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_FlickyFly", |game, id, args| {
        fly(game, id, args, (Angle::degrees(10) * (game[id].fuse % BOB_TICS)).cos());
    });
    rules.action("A_FlickySoar", soar);
    rules.action("A_FlickyFlutter", flutter);
    rules.action("A_FlickyCoast", coast);
}

/// The arguments are the speed, and over what distance it makes up a small difference in height.
fn fly(game: &mut Game, id: ObjectId, [speed, look_ahead]: [i32; 2], bob: Fixed) {
    let speed = Fixed::from_raw(speed) * game[id].scale;
    game[id].flags.insert(ObjectFlags::NO_GRAVITY);
    if !aim_in_flight(game, id) {
        return;
    }
    let climb = cruising_height(game, id) + bob * BOB_HEIGHT - game[id].position.z;
    let near = if look_ahead == 0 { DEFAULT_LOOK_AHEAD } else { Fixed::from_raw(look_ahead) };
    let target = objects::target_of(game, id).filter(|_| climb.abs() > near);
    let run = target.map_or(near, |target| (game[target].xy() - game[id].xy()).approx_length());
    let is_level = home_of(game, id).is_some_and(|home| home.flags.contains(AIMLESS));
    let pitch = if is_level { Angle::ZERO } else { FixedVec2::new(run, climb).angle() };
    physics::launch(game, id, game[id].angle, pitch.cos() * speed);
    game[id].momentum.z = pitch.sin() * speed;
}

/// Level with the target that it circles, or else just off the ground.
fn cruising_height(game: &Game, id: ObjectId) -> Fixed {
    let flicky = &game[id];
    let Some(target) = objects::target_of(game, id).filter(|_| is_circling(flicky)) else {
        let ground = if flicky.is_flipped() { flicky.ceiling } else { flicky.floor };
        return ground + flicky.upwards(Fixed::from_int(CLEARANCE));
    };
    let level = game[target].position.z + (game[target].height - flicky.height) / 2;
    let highest = flicky.ceiling - flicky.scaled(CLEARANCE) - flicky.height;
    if level > highest { highest } else { level.max(flicky.floor + flicky.scaled(CLEARANCE)) }
}

fn soar(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    let phase = (Angle::degrees(1) * (game[id].fuse % SOAR_TICS * 5)).signed() / 2;
    fly(game, id, args, Fixed::ONE - Angle::from_raw(phase as u32).cos().abs() * 2);
    if let Some(flicky) = game.world.get_mut(id)
        && flicky.rise().is_positive()
        && (flicky.look.sprite, flicky.look.frame) == (sprites::FL10, GLIDING)
    {
        flicky.look.frame = CLIMBING;
    }
}

/// A chicken flaps forwards as it sinks. The arguments are those of `A_FlickyCheck`.
fn flutter(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    if actions::call(game, "A_FlickyCheck", id, args) && aim_in_flight(game, id) {
        physics::launch(game, id, game[id].angle, game[id].scaled(FLUTTER_SPEED));
        let flicky = &mut game[id];
        if flicky.rise() < -Fixed::HALF {
            flicky.momentum.z = -flicky.upwards(flicky.scale) / 2;
        }
    }
}

/// A swimmer slows between strokes, and below a speed enters a state.
fn coast(game: &mut Game, id: ObjectId, [slowest, state]: [i32; 2]) {
    let flicky = &mut game[id];
    if !flicky.is_underwater() {
        flicky.flags.remove(ObjectFlags::NO_GRAVITY);
        objects::set_state(game, id, game.type_of(id).spawn_state);
        return;
    }
    flicky.momentum = flicky.momentum * 11 / 12;
    if flicky.momentum.approx_length() < Fixed::from_raw(slowest) {
        actions::go_to(game, id, state);
    }
}
