//! Fang's bombs.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, ObjectFlags, ObjectId, TypeId};

use super::HAS_SHOWERED;
use crate::actions::{DustRing, call, muzzle};
use crate::behaviours::PLAIN;
use crate::behaviours::bosses::parts::{SECOND, is_in_pinch, speed_of};
use crate::definitions::{damage_types, types};
use crate::game::{Behaviour, Rules};
use crate::state::Quake;
use crate::{Game, combat, objects, physics};

/// The actions' second argument adds to this many units.
const HAND_HEIGHT: i32 = 48;

/// In a shower one bomb goes straight up, and the others all round at a pitch, in degrees.
const SHOWER_RING: i32 = 8;
const SHOWER_PITCH: i32 = 80;
const STEEP_PITCH: i32 = 85;

/// A blast reaches this many of the bomb's radii.
const BLAST_RADII: i32 = 7;
const SHAKE_RADII: i32 = 20;
const SHAKE: i32 = 9;

const BOMB: Behaviour =
    Behaviour { spawn: |game, id| game[id].modes.insert(Modes::EXPLOSION), ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::FBOMB], &BOMB);
    rules.action("A_Boss5PinchShot", toss);
    rules.action("A_Boss5MakeItRain", shower);
    rules.action("A_Boss5BombExplode", explode);
}

/// In the pinch phase, throws a bomb straight up.
fn toss(game: &mut Game, id: ObjectId, [kind, height]: [i32; 2]) {
    if !is_in_pinch(game, id) {
        return;
    }
    let hand = muzzle(game, id, height.wrapping_add(HAND_HEIGHT));
    if let Some(bomb) = combat::shoot(game, id, TypeId(kind as u32), hand, hand) {
        game[bomb].momentum = FixedVec2::ZERO.extend(game[id].upwards(speed_of(game, bomb)) / 2);
    }
}

/// Only the first bomb starts at the height that is asked for. The ring starts at his feet.
fn shower(game: &mut Game, id: ObjectId, [kind, height]: [i32; 2]) {
    let height = height.wrapping_add(HAND_HEIGHT) << 16;
    game[id].modes.insert(HAS_SHOWERED);
    call(game, "A_TrapShot", id, [kind, height + 90]);
    for index in 0..SHOWER_RING {
        let pitch = if height == 0 && index % 2 == 0 { STEEP_PITCH } else { SHOWER_PITCH };
        game[id].angle += Angle::DEG_45;
        call(game, "A_TrapShot", id, [kind, pitch]);
    }
    game[id].extra[1] = 0;
}

/// The argument is the type of the dust.
fn explode(game: &mut Game, id: ObjectId, [dust, _]: [i32; 2]) {
    game[id].flags = ObjectFlags::NO_CLIP | ObjectFlags::NO_GRAVITY | ObjectFlags::NO_BLOCKMAP;
    game[id].modes = Modes::EXPLOSION;
    let (radius, scale) = (game[id].radius, game[id].scale);
    if let thrower @ Some(_) = objects::target_of(game, id) {
        physics::radius_attack(game, id, thrower, radius * BLAST_RADII, damage_types::PLAIN, true);
    }
    let (kind, first_size) = (TypeId(dust as u32), Fixed::ONE);
    let (top, middle) = (game[id].xy().extend(game[id].top()), objects::middle(game, id));
    DustRing { kind, count: 4, speed: Fixed::ZERO, first_size }.spawn(game, top, scale);
    DustRing { kind, count: 6, speed: Fixed::ONE, first_size }.spawn(game, middle, scale);
    let quake = Quake::new(SECOND as u32 / 6, scale * SHAKE);
    game.quake = quake.around(game[id].position, radius * SHAKE_RADII);
}
