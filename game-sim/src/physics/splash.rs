//! What happens when a player or a pushable passes through the surface of water.

use std::array;

use engine_core::math::{Fixed, FixedVec3};
use engine_core::world::{Object, ObjectId, Status};

use crate::definitions::{sounds, types};
use crate::state::PlayerFlags;
use crate::{Game, audio, objects};

/// The factor on the upward speed of an object that leaves water.
const SURFACING_BOOST: Fixed = Fixed::ratio(780, 457);

/// The fastest that a rolling player skips off water, in units per tic.
const SKIP_LIMIT: i32 = 6;

const MAX_BUBBLES: i32 = 128;

pub(super) struct Crossing {
    /// How tall the object counts as.
    pub height: Fixed,
    pub is_goo: bool,
    /// Whether a shield's dive keeps its speed.
    pub is_pounding: bool,
}

pub(super) fn cross_surface(game: &mut Game, id: ObjectId, crossing: Crossing) {
    let object = &mut game[id];
    let (speed, is_rising) = (object.momentum.z, object.rise().is_positive());
    object.momentum.z = match (crossing.is_goo, is_rising) {
        (true, true) => speed - speed / 8,
        (true, false) if !crossing.is_pounding => speed >> 1,
        (false, true) if !object.is_underwater() => speed * SURFACING_BOOST,
        _ => speed,
    };

    let was_above = !former_clearance(object, crossing.height >> 1).is_negative();
    if object.rise().is_negative() {
        if was_above {
            spawn_splash(game, id);
        }
        skip(game, id);
    } else if object.rise().is_positive() && !was_above && !object.is_underwater() {
        spawn_splash(game, id);
    }

    let sound = match game[id].status.contains(Status::LAVA) {
        _ if crossing.is_goo => sounds::GHIT,
        true => sounds::SPLASH,
        false => sounds::SPLISH,
    };
    audio::play_sound(game, sound, Some(id));
    let bubbles = (game[id].momentum.z.abs() / game[id].scale).raw() >> 15;
    (0..bubbles.min(MAX_BUBBLES)).for_each(|_| spawn_bubble(game, id));
}

/// How far above the surface a point this far up the object was, one move ago.
fn former_clearance(object: &Object, up: Fixed) -> Fixed {
    up - object.rise()
        + match object.is_flipped() {
            true => object.water_bottom - object.top(),
            false => object.position.z - object.water_top,
        }
}

/// A player who rolls on to water at a shallow angle skips like a stone.
fn skip(game: &mut Game, id: ObjectId) {
    let Some(player) = game[id].player else { return };
    let (player, body) = game.parts(player);
    if player.flags & (PlayerFlags::SPINNING | PlayerFlags::JUMPED) == PlayerFlags::SPINNING
        && player.speed / 2 > body.momentum.z.abs()
        && former_clearance(body, body.height).is_positive()
    {
        body.momentum.z = body.upwards((-body.rise() / 2).min(body.scaled(SKIP_LIMIT)));
    }
}

fn spawn_splash(game: &mut Game, id: ObjectId) {
    let object = &game[id];
    let (is_flipped, scale) = (object.is_flipped(), object.scale);
    let kind = if object.status.contains(Status::LAVA) { types::LAVASPLISH } else { types::SPLISH };
    let z = match is_flipped {
        true => object.water_bottom - game.definitions.types[kind].height * scale,
        false => object.water_top,
    };
    let Some(splash) = objects::spawn(game, kind, game[id].xy().extend(z)) else { return };
    if is_flipped {
        objects::turn_over(game, splash);
    }
    objects::set_scale_and_goal(game, splash, scale);
}

fn spawn_bubble(game: &mut Game, id: ObjectId) {
    let [choices, x, y, z]: [i32; 4] = array::from_fn(|_| i32::from(game.world.random.byte()));
    let kind = if choices & 3 == 0 { types::MEDIUMBUBBLE } else { types::SMALLBUBBLE };
    let across = |eighths: i32, bit: i32| {
        Fixed::from(if choices & bit == 0 { -eighths } else { eighths }) / 8
    };
    let offset = FixedVec3::new(across(x, 0x80), across(y, 0x40), Fixed::from(z) / 4);
    let Object { position, scale, .. } = game[id];
    let Some(bubble) = objects::spawn(game, kind, position + offset * scale) else { return };
    let is_sinking = game[id].rise().is_negative();
    game[bubble].momentum.z = if is_sinking { game[id].momentum.z >> 4 } else { Fixed::ZERO };
    objects::set_scale_and_goal(game, bubble, scale);
}
