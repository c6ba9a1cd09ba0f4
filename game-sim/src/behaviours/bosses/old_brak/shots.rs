//! The old Brak's weapons: cannonballs, goop that holds a player still, and missiles to ride.

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Object, ObjectFlags, ObjectId, PlayerId, TypeId};

use crate::actions::{call, take_aim};
use crate::behaviours::bosses::parts::{
    LEFT, RIGHT, SECOND, beside, enter, play_numbered, silence,
};
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{sounds, states, types};
use crate::game::CollisionResult::{self, Pass, Refuse};
use crate::game::{Behaviour, Movement, Rules};
use crate::state::{Carrier, PlayerFlags};
use crate::{Game, audio, combat, objects, physics};

const CANNON_PERIOD: u32 = 16;
/// `A_LobShot`'s second argument: from 80 units up, for two seconds.
const CANNON_ARC: i32 = (80 << 16) + 2 * SECOND;

/// His guns are a little more than two thirds of the way out, and two thirds of the way up.
const THREE_HALVES: Fixed = Fixed::ratio(3, 2);
const GUN_OFFSET: Fixed = Fixed::from_int(4);

/// Missiles aim this many units over their target's feet.
const AIM_HEIGHT: i32 = 16;

/// With no more health than this, he may fire missiles at a player who is stuck.
const DESPERATE: i32 = 2;

const GOOP: Behaviour =
    Behaviour { touch: trap, movement: Movement { strike: stick, ..PLAIN_MOVEMENT }, ..PLAIN };
const MISSILE: Behaviour =
    Behaviour { movement: Movement { strike: hit_or_carry, ..PLAIN_MOVEMENT }, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::BLACKEGGMAN_GOOPFIRE], &GOOP);
    rules.behaviour(&[types::BLACKEGGMAN_MISSILE], &MISSILE);
    rules.action("A_Boss7FireMissiles", fire_missiles);
    rules.action("A_GoopSplat", |game, id, _| {
        game[id].flags = ObjectFlags::SPECIAL;
        game.world.relink(id);
    });
}

/// Counts a tic of a volley, and says whether that goes on.
fn keeps_firing(game: &mut Game, id: ObjectId) -> bool {
    let tics_left = game[id].move_count;
    game[id].move_count = tics_left.wrapping_sub(1);
    if tics_left <= 0 {
        enter(game, id, |kind| kind.spawn_state);
    }
    tics_left > 0
}

pub(super) fn lob_cannonballs(game: &mut Game, id: ObjectId) {
    if keeps_firing(game, id) && game.world.time.is_multiple_of(CANNON_PERIOD) {
        call(game, "A_LobShot", id, [types::CANNONBALL.0 as i32, CANNON_ARC]);
        audio::play_sound(game, sounds::BEGOOP, None);
    }
}

fn gun(brak: &Object, side: Angle, offset: Fixed) -> FixedVec3 {
    beside(brak, side, brak.radius / THREE_HALVES + offset)
        .extend(brak.position.z + brak.height / THREE_HALVES)
}

pub(super) fn spray_goop(game: &mut Game, id: ObjectId, prey: ObjectId) {
    if !keeps_firing(game, id) {
        return;
    }
    call(game, "A_FaceTarget", id, [0, 0]);
    let (muzzle, goal) = (gun(&game[id], RIGHT, GUN_OFFSET), game[prey].position);
    if let Some(goop) = combat::shoot(game, id, types::BLACKEGGMAN_GOOPFIRE, muzzle, goal) {
        silence(game, goop);
    }
    if game.world.time % 2 == 1 {
        audio::play_sound(game, sounds::BESHOT, None);
    }
}

/// A pair from his guns, and another from half-way up. The arguments are their type and a sound.
fn fire_missiles(game: &mut Game, id: ObjectId, args @ [kind, sound]: [i32; 2]) {
    let Some(prey) = take_aim(game, id, args) else {
        enter(game, id, |kind| kind.spawn_state);
        return;
    };
    play_numbered(game, sound, None);
    let goal = game[prey].position + FixedVec2::ZERO.extend(game[id].scaled(AIM_HEIGHT));
    let upper = [RIGHT, LEFT].map(|side| gun(&game[id], side, GUN_OFFSET * game[id].scale));
    let lower = upper.map(|muzzle| muzzle.xy().extend(objects::middle(game, id).z));
    for muzzle in upper.into_iter().chain(lower) {
        combat::shoot(game, id, TypeId(kind as u32), muzzle, goal);
    }
}

/// Flying goop does no harm, but drops at its victim's feet.
fn stick(game: &mut Game, id: ObjectId, victim: ObjectId) -> CollisionResult {
    if !game[victim].flags.contains(ObjectFlags::SHOOTABLE) {
        return Pass;
    }
    let point = game[victim].xy();
    game.world.place(id, point);
    Refuse
}

/// If Brak is still shooting, he stops to attack the player who is stuck.
fn trap(game: &mut Game, id: ObjectId, player: PlayerId) {
    if game[player].powers.flashing != 0 || !game[player].powers.can_latch() {
        return;
    }
    let (victim, body) = game.parts(player);
    (victim.carrier, body.tracer) = (Some(Carrier::Goop), Some(id));
    body.momentum.set_xy(FixedVec2::ZERO);
    let climb = body.momentum.z;
    if !climb.is_zero() {
        game[id].momentum.z = climb;
    }
    objects::reset_player(game, player);

    let is_shooting = |&brak: &ObjectId| game[brak].state == states::BLACKEGG_SHOOT1;
    let Some(brak) = objects::target_of(game, id).filter(is_shooting) else { return };
    if game[brak].health <= DESPERATE && game.world.random.chance(Fixed::HALF) {
        enter(game, brak, |kind| kind.missile_state);
    } else {
        enter(game, brak, |kind| kind.raise_state);
    }
}

/// A missile hurts Brak once it is not his own. A player who jumps at one takes it over, and is
/// safe from the others.
fn hit_or_carry(game: &mut Game, id: ObjectId, victim: ObjectId) -> CollisionResult {
    if game[victim].kind == types::BLACKEGGMAN {
        if !(states::BLACKEGG_PAIN1..=states::BLACKEGG_PAIN35).contains(&game[victim].state) {
            enter(game, victim, |kind| kind.pain_state);
        }
        return Refuse;
    }
    let is_shootable = game[victim].flags.contains(ObjectFlags::SHOOTABLE);
    let Some(player) = game[victim].player.filter(|_| is_shootable) else {
        return physics::strike(game, id, victim);
    };
    let (powers, has_jumped) = (&game[player].powers, game[player].is(PlayerFlags::JUMPED));
    let is_free = powers.flashing == 0 && powers.ignore_latch == 0;
    if has_jumped && is_free && game[victim].tracer != Some(id) {
        mount(game, id, player);
        Pass
    } else if has_jumped || game[player].is_carried_by(Carrier::Generic) {
        Refuse
    } else {
        physics::strike(game, id, victim)
    }
}

fn mount(game: &mut Game, id: ObjectId, player: PlayerId) {
    let (rider, body) = game.parts(player);
    (rider.carrier, body.tracer) = (Some(Carrier::Generic), Some(id));
    rider.flags.remove(PlayerFlags::ANY_JUMP);
    let (owner, missile) = (rider.object, &mut game[id]);
    // Without a tracer it stops homing.
    (missile.target, missile.tracer, missile.momentum.z) = (Some(owner), None, Fixed::ZERO);
    objects::turn_player(game, player, game[id].angle);
}
