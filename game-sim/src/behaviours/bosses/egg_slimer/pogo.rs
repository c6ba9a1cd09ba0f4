//! The Egg Slimer's pinch phase. `reaction_time` is set while this bounce has not sprayed yet.
//!
//! The stick is an object of the type in the boss's `missile_state`, and lasts for one bounce.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::tick::Damage;
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId, TypeId};

use super::goop;
use crate::actions::{self, play_own};
use crate::behaviours::PLAIN;
use crate::behaviours::bosses::parts::{SECOND, is_in, speed_of, stay_in};
use crate::definitions::{states, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, audio, objects, physics};

/// In units: how near the floor it springs again, and how near its prey it aims.
const STICK_REACH: i32 = 8;
const PLAIN_AIMING_RANGE: i32 = 256;
const POUNCING_RANGE: i32 = 512;

const STICK: Behaviour = Behaviour { think: follow_rider, touch: stomp, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::EGGMOBILE2_POGO], &STICK);
    rules.action("A_Boss2Pogo", |game, id, _| fly(game, id));
    rules.action("A_Boss2PogoSFX", bounce);
    rules.action("A_Boss2PogoTarget", bounce_on_stick);
}

fn stick_type(game: &Game, id: ObjectId) -> TypeId {
    TypeId(game.type_of(id).missile_state.0)
}

/// Whether it is in the state that a stomp puts it in.
pub(super) fn is_gloating(game: &Game, id: ObjectId) -> bool {
    game[id].state == game.definitions.types[stick_type(game, id)].raise_state
}

/// It sprays all round at the top of a bounce, and springs again at the bottom.
fn fly(game: &mut Game, id: ObjectId) {
    let boss = &game[id];
    if boss.position.z <= boss.floor + boss.scaled(STICK_REACH) && !boss.momentum.z.is_positive() {
        stay_in(game, id, |kind| kind.raise_state);
    } else if boss.momentum.z.is_negative() && boss.reaction_time != 0 {
        (0..goop::DIRECTIONS).for_each(|_| _ = goop::spit(game, id));
        play_own(game, id, |kind| kind.attack_sound);
        game[id].reaction_time = 0;
        game[id].modes.insert(Modes::JUST_ATTACKED);
    }
}

/// The arguments are the upward speed, and the factor on its speed while its prey is far away.
fn bounce(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    let [rise, factor] = args.map(Fixed::from_raw);
    let Some(prey) = actions::prey_of(game, id) else {
        actions::target_player(game, id, Fixed::ZERO, true);
        return;
    };
    if objects::distance_to(game, id, prey) < game[id].scaled(PLAIN_AIMING_RANGE) {
        objects::face(game, id, prey);
        physics::launch(game, id, game[id].angle, speed_of(game, id) * game[id].scale);
    } else {
        wander(game, id, prey, Angle::ZERO, factor);
    }
    game[id].momentum.z = rise * game[id].scale;
    spring(game, id);
}

/// [`bounce`], but it pounces on near prey, and backs away after a hit on either side.
fn bounce_on_stick(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    let [rise, factor] = args.map(Fixed::from_raw);
    let Some(prey) = choose_prey(game, id) else { return };
    let retreats = flashing(game, prey) > SECOND || game[id].modes.contains(Modes::FRET);
    if !retreats && is_in_range(game, id, prey) {
        pounce(game, id, prey, rise + (rise >> 2));
    } else {
        game[id].momentum.z = rise * game[id].scale;
        wander(game, id, prey, if retreats { Angle::DEG_180 } else { Angle::ZERO }, factor);
    }
    game[id].position.z += Fixed::EPSILON;
    spring(game, id);
    if game.type_of(id).missile_state != states::NULL {
        let kind = stick_type(game, id);
        let foot = game[id].xy().extend(game[id].position.z - game.definitions.types[kind].height);
        if let Some(stick) = objects::spawn(game, kind, foot) {
            game[stick].target = Some(id);
        }
    }
}

fn spring(game: &mut Game, id: ObjectId) {
    play_own(game, id, |kind| kind.active_sound);
    game[id].reaction_time = 1;
}

fn flashing(game: &Game, prey: ObjectId) -> i32 {
    game[prey].player.map_or(0, |player| game[player].powers.flashing.into())
}

fn is_in_range(game: &Game, id: ObjectId, prey: ObjectId) -> bool {
    objects::distance_to(game, id, prey) < game[id].scaled(POUNCING_RANGE)
}

/// It keeps prey that it can pounce on, and otherwise prefers a player who is near.
fn choose_prey(game: &mut Game, id: ObjectId) -> Option<ObjectId> {
    let is_suitable = |prey| flashing(game, prey) == 0 && is_in_range(game, id, prey);
    let has_prey = actions::prey_of(game, id).is_some_and(is_suitable)
        || actions::target_player(game, id, Fixed::from_int(POUNCING_RANGE), true)
        || actions::target_player(game, id, Fixed::ZERO, true);
    objects::target_of(game, id).filter(|_| has_prey)
}

/// Faces its prey, with an error too small to see, and sets off at a turn from that.
fn wander(game: &mut Game, id: ObjectId, prey: ObjectId, turn: Angle, factor: Fixed) {
    let error = Angle::from_raw(game.world.random.byte().into());
    let error = if game.world.random.chance(Fixed::HALF) { -error } else { error };
    game[id].angle = objects::angle_to(game, id, prey) + error;
    physics::launch(game, id, game[id].angle + turn, speed_of(game, id) * factor * game[id].scale);
}

/// Jumps so as to come down on its prey's head.
fn pounce(game: &mut Game, id: ObjectId, prey: ObjectId, rise: Fixed) {
    physics::apply_gravity(game, id);
    let (gravity, rise) = (game[id].momentum.z, rise * game[id].scale);
    let height =
        game[prey].player.map_or(game[prey].height, |it| objects::standing_height(game, it));
    let climb = (height >> 1) + game[prey].floor - game[id].floor;
    let tics = ((-rise - (rise * rise + climb).sqrt()) / gravity) << 1;
    game[id].momentum.z = rise;
    objects::face(game, id, prey);
    physics::launch(game, id, game[id].angle, objects::distance_to(game, id, prey) / tics);
}

fn rider_of(game: &Game, id: ObjectId) -> Option<ObjectId> {
    objects::target_of(game, id).filter(|&rider| game[rider].health != 0)
}

fn follow_rider(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let is_airborne = |&rider: &ObjectId| {
        !is_in(game, rider, |kind| kind.spawn_state) && !is_in(game, rider, |kind| kind.raise_state)
    };
    let Some(rider) = rider_of(game, id).filter(is_airborne) else {
        objects::remove_object(game, id);
        return Break(());
    };
    physics::teleport(game, id, game[rider].xy().extend(game[rider].position.z - game[id].height));
    Continue(())
}

/// A stick that comes down on a player hurts, and its rider hangs in the air to gloat.
fn stomp(game: &mut Game, id: ObjectId, player: PlayerId) {
    let is_falling = |&rider: &ObjectId| game[rider].momentum.z.is_negative();
    let Some(rider) = rider_of(game, id).filter(is_falling) else { return };
    let damage = Damage { source: Some(rider), ..Damage::by(id) };
    objects::damage_object(game, game[player].object, damage);
    game[rider].momentum = FixedVec3::ZERO;
    game[rider].flags.insert(ObjectFlags::NO_GRAVITY);
    objects::set_state(game, rider, game.type_of(id).raise_state);
    audio::play_sound(game, game.type_of(id).active_sound, Some(rider));
    objects::remove_object(game, id);
}
