//! The big floating mine, which is pushed about, and explodes soon after a bump or a hit.
//!
//! Its tracer is who set it off.

use std::ops::ControlFlow;

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::tick::{Damage, DamageType};
use engine_core::world::{ObjectFlags, ObjectId, PlayerId, Status, TypeId};

use super::crush_claw;
use super::parts::enter;
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{sounds, types};
use crate::game::{Behaviour, CollisionResult, Movement, Rules};
use crate::objects::{offset_to, tracer_of};
use crate::state::Quake;
use crate::{Game, actions, audio, objects, physics};

/// The place in `extra` of the phase of its bobbing, in degrees.
const BOB: usize = 0;

const BLAST_RADIUS: Fixed = Fixed::from_int(192);
/// Its blast does not spare the kin of whoever set it off.
const HURTS_KIN: DamageType = DamageType(0x40);
const SHAKE: Quake = Quake::new(11, Fixed::from_int(8));
/// How many fireballs fly out, and how far from it they start, in units.
const FIREBALLS: usize = 16;
const FIREBALL_SPREAD: i32 = 64;
/// A blow moves it at this speed, divided by the distance that it comes from.
const KNOCKBACK: i32 = 512;

const MINE: Behaviour = Behaviour {
    spawn: |game, id| game[id].extra[BOB] = game[id].xy().hypot().to_int(),
    think: bob,
    touch_enemy: touch,
    death: be_knocked_away,
    movement: Movement { be_hit: Some(be_hit), ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::BIGMINE], &MINE);
    rules.action("A_MineExplode", explode);
    rules.action("A_MineRange", |game, id, [range, _]| {
        let is_near = |prey| offset_to(game, id, prey).approx_length().to_int() < range;
        if objects::target_of(game, id).is_some_and(is_near) {
            enter(game, id, |kind| kind.melee_state);
        }
    });
}

fn bob(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let mine = &mut game[id];
    let phase = mine.extra[BOB].wrapping_add(3) % 360;
    mine.extra[BOB] = phase;
    mine.position.z += Angle::from_step((phase * 8192 / 360) as u32).sin();
    game.world.relink(id);
    ControlFlow::Continue(())
}

/// It takes some of a mover's speed, and sends that back slowly.
fn be_bumped(game: &mut Game, id: ObjectId, mover: ObjectId) {
    let momentum = game[mover].momentum;
    game[id].momentum = momentum / 3;
    game[mover].momentum = momentum / -8;
    actions::play_own(game, id, |kind| kind.active_sound);
}

fn touch(game: &mut Game, id: ObjectId, player: PlayerId) {
    be_bumped(game, id, game[player].object);
    game[id].flags.remove(ObjectFlags::SPECIAL);
    game[id].tracer = Some(game[player].object);
    game[player].moves.homing = 0;
}

/// Another mine that moves sets it off, and so does a crab's punch.
fn be_hit(game: &mut Game, id: ObjectId, mover: ObjectId) -> Option<CollisionResult> {
    let claw_speed = game[mover].extra[crush_claw::SPEED];
    let (is_claw, is_moving) = match game[mover].kind {
        types::BIGMINE => (false, !game[mover].momentum.xy().is_zero()),
        types::CRUSHCLAW => (true, claw_speed > 0),
        _ => return None,
    };
    let is_set_off = game[id].state >= game.type_of(id).melee_state;
    if !is_moving || is_set_off || !game[id].is_level_with(&game[mover]) {
        return Some(CollisionResult::Pass);
    }
    if is_claw {
        let (heading, speed) = (game[mover].angle, game[mover].scaled(claw_speed) * 2 / 3);
        physics::launch(game, id, heading, speed);
        actions::play_own(game, id, |kind| kind.active_sound);
    } else {
        be_bumped(game, id, mover);
    }
    enter(game, id, |kind| kind.melee_state);
    game[id].tracer = match tracer_of(game, mover) {
        Some(crab) if is_claw => game[crab].target,
        None if is_claw => game[id].tracer,
        culprit => culprit,
    };
    Some(if is_claw { CollisionResult::Refuse } else { CollisionResult::Pass })
}

fn be_knocked_away(game: &mut Game, id: ObjectId, damage: Damage) {
    if let Some(inflictor) = damage.inflictor {
        let away = offset_to(game, inflictor, id);
        let range = away.hypot();
        game[id].momentum = away / range / range * KNOCKBACK;
    }
    game[id].tracer = damage.source.or(game[id].tracer);
}

fn explode(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    actions::call(game, "A_Scream", id, args);
    game[id].flags = ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP;
    game.quake = SHAKE;
    physics::radius_attack(game, id, tracer_of(game, id), BLAST_RADIUS, HURTS_KIN, true);
    if !game.world.contains(id) {
        return;
    }
    physics::check_water(game, id);
    let (kind, sound) = match game[id].is_underwater() {
        true => (types::UWEXPLODE, sounds::S3K57),
        false => (types::SONIC3KBOSSEXPLODE, sounds::S3K4E),
    };
    audio::play_sound(game, sound, Some(id));
    objects::spawn(game, kind, game[id].position);
    for _ in 0..FIREBALLS {
        throw_fireball(game, id, kind);
    }
    let mine = &game[id];
    if mine.water_top != Fixed::MAX {
        let splash =
            if mine.status.contains(Status::LAVA) { types::LAVASPLISH } else { types::SPLISH };
        objects::spawn(game, splash, mine.xy().extend(mine.water_top));
    }
}

/// In the air they only go up, and then fall.
fn throw_fireball(game: &mut Game, id: ObjectId, kind: TypeId) {
    let lowest = if game[id].is_underwater() { -FIREBALL_SPREAD } else { 0 };
    let [z, y, x] = [lowest, -FIREBALL_SPREAD, -FIREBALL_SPREAD]
        .map(|least| game.world.random.between(least, FIREBALL_SPREAD));
    let position = game[id].position + FixedVec2::from_int(x, y).extend(Fixed::from(z));
    let Some(fireball) = objects::spawn(game, kind, position) else { return };
    let (away, surface) = (offset_to(game, id, fireball), game[id].water_top);
    let fireball = &mut game[fireball];
    fireball.momentum = away / away.approx_length() * 3;
    if surface == Fixed::MAX || fireball.top() > surface {
        fireball.flags.remove(ObjectFlags::NO_GRAVITY);
    }
}
