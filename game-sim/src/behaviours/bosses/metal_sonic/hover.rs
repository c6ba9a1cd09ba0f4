//! Metal Sonic between attacks. A dodge takes him backwards along a curve, turning by
//! `move_direction` each tic. The less health he has, the faster, longer and straighter it is.

use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{Modes, Object, ObjectFlags, ObjectId, StateId};

use super::watch_nearest;
use crate::actions::play_own;
use crate::behaviours::PLAIN_MOVEMENT;
use crate::behaviours::bosses::parts::{
    LEFT, SECOND, count_down, enter_next_state, hits_taken, is_in, stored_angle,
};
use crate::definitions::{sounds, states};
use crate::game::{CollisionResult, Movement};
use crate::{Game, audio, objects, physics};

const SAW_MISSILE: Modes = Modes::CLASSIC_PUSH;

/// He keeps between these distances from his prey.
const NEAREST: Fixed = Fixed::from_int(64);
const FURTHEST: Fixed = Fixed::from_int(180);
const DRAG: Fixed = Fixed::ratio(3, 8);
const RETREAT: Fixed = Fixed::from_int(4);

/// A dodge's speed and tics at full health, and what they gain as that is lost.
const DODGE_SPEED: Fixed = Fixed::from_int(20);
const EXTRA_DODGE_SPEED: Fixed = Fixed::from_int(40);
const DODGE_TICS: i32 = 6;
const EXTRA_DODGE_TICS: i32 = 24;

/// The most walls that one tic of a dodge bounces off.
const MAX_BOUNCES: usize = 16;

/// With this many tics of a stun left, he spins as fast as his dodge turned.
const SPIN_TICS: Fixed = Fixed::from_int(24);

pub(super) const MOVEMENT: Movement =
    Movement { be_intercepted: Some(notice_missile), ..PLAIN_MOVEMENT };

fn notice_missile(game: &mut Game, id: ObjectId, other: ObjectId) -> Option<CollisionResult> {
    let is_threat = game[other].flags.contains(ObjectFlags::MISSILE)
        && game[other].target != Some(id)
        && is_in(game, id, |kind| kind.spawn_state);
    if is_threat && game[id].is_level_with(&game[other]) {
        game[id].modes.insert(SAW_MISSILE);
    }
    is_threat.then_some(CollisionResult::Pass)
}

pub(super) fn circle(game: &mut Game, id: ObjectId, prey: ObjectId) {
    let (prey, _) = watch_nearest(game, id, prey);
    let is_attacked = game[id].modes.contains(SAW_MISSILE)
        || game[prey].player.is_some_and(|player| objects::can_damage(game, player, id))
            && is_about_to_hit(&game[prey], &game[id]);
    if is_attacked {
        game[id].modes.remove(SAW_MISSILE | Modes::INVERT_AIMABLE);
        start_dodge(game, id);
    } else {
        game[id].modes.insert(Modes::INVERT_AIMABLE);
        keep_distance(game, id, prey);
    }
}

/// He looks two tics ahead.
fn is_about_to_hit(attacker: &Object, metal: &Object) -> bool {
    let (gap, lead) = (attacker.position - metal.position, attacker.momentum * 2);
    let reach = attacker.radius + metal.radius;
    gap.x.abs() <= reach + lead.x.abs()
        && gap.y.abs() <= reach + lead.y.abs()
        && (-attacker.height..=metal.height).contains(&(gap.z + lead.z))
}

/// At the right distance he sways from side to side. The faster he goes, the higher he flies.
fn keep_distance(game: &mut Game, id: ObjectId, prey: ObjectId) {
    let is_homing = game[prey].player.is_some_and(|player| game[player].moves.homing != 0);
    let (turn, push) = match objects::distance_to(game, id, prey) {
        distance if distance < NEAREST && !is_homing => (Angle::ZERO, -RETREAT),
        distance if distance > FURTHEST => (Angle::ZERO, Fixed::ONE),
        _ => (LEFT, (Angle::degrees(1) * game.world.time as i32).cos() >> 1),
    };
    physics::thrust(game, id, game[id].momentum.xy().angle(), -DRAG);
    physics::thrust(game, id, game[id].angle + turn, push);
    let momentum = &mut game[id].momentum;
    momentum.z += momentum.xy().approx_length() / 12;
}

/// A number of hits as a share of all but the last.
fn share_of_fight(game: &Game, id: ObjectId, hits: i32) -> Fixed {
    Fixed::from_int(hits) / (Fixed::from_int(game.type_of(id).health) - Fixed::ONE)
}

/// His state while he dodges is in his type's `pain_chance`.
fn start_dodge(game: &mut Game, id: ObjectId) {
    let wear = share_of_fight(game, id, hits_taken(game, id));
    let turn = Angle::DEG_11_25 - Angle::from_degrees(Angle::DEG_11_25.to_fixed_degrees() * wear);
    let turn = if game.world.random.chance(Fixed::HALF) { -turn } else { turn };
    game[id].move_direction = turn.signed();
    game[id].threshold = DODGE_TICS + (wear * EXTRA_DODGE_TICS).to_int();
    play_own(game, id, |kind| kind.active_sound);
    let state = StateId(game.type_of(id).pain_chance as u32);
    if state != states::NULL {
        objects::set_state(game, id, state);
    }
}

pub(super) fn dodge(game: &mut Game, id: ObjectId) {
    let wear = Fixed::from_int(hits_taken(game, id)) / Fixed::from_int(game.type_of(id).health);
    if let Some(ghost) = objects::spawn_ghost(game, id) {
        game[ghost].look.is_colourised = false;
    }
    let heading = game[id].angle + stored_angle(&game[id]);
    game[id].angle = heading;
    physics::launch(game, id, heading, -(DODGE_SPEED + EXTRA_DODGE_SPEED * wear));
    for bounces in 0.. {
        let has_moved = physics::try_move_by(game, id, game[id].momentum.xy());
        if has_moved || bounces == MAX_BOUNCES || !game.world.contains(id) {
            break;
        }
        audio::play_sound(game, sounds::MSPOGO, Some(id));
        physics::bounce(game, id);
        game[id].angle = (-game[id].momentum.xy()).angle();
    }
    game[id].momentum.set_xy(FixedVec2::ZERO);
    if count_down(&mut game[id].threshold) {
        stun(game, id);
    }
}

/// For three seconds at first, and two by the end.
fn stun(game: &mut Game, id: ObjectId) {
    let freshness = share_of_fight(game, id, game[id].health.wrapping_sub(1));
    game[id].reaction_time = 2 * SECOND + (freshness * SECOND).to_int();
    game[id].flags |= ObjectFlags::SPECIAL | ObjectFlags::SHOOTABLE;
    enter_next_state(game, id);
}

/// He goes on turning as he dodged, ever more slowly.
pub(super) fn spin_stunned(game: &mut Game, id: ObjectId) {
    let metal = &mut game[id];
    let (turn, rate) = (stored_angle(metal), Fixed::from_int(metal.reaction_time) / SPIN_TICS);
    let scaled = |turn: Angle| Angle::from_degrees(turn.to_fixed_degrees() * rate);
    metal.angle += if turn > Angle::DEG_180 { -scaled(-turn) } else { scaled(turn) };
    if count_down(&mut metal.reaction_time) {
        enter_next_state(game, id);
    }
}
