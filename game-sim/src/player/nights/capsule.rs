//! A player pays spheres into a mare's capsule, until it bursts or they run out.
//!
//! The capsule's health is the spheres that it still wants, and its reaction time is the slot of
//! the player that it holds, from 1. Its second extra value counts the tics of the visit.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::{Angle, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{Object, ObjectFlags, ObjectId, PlayerId};

use super::{notify, show_bonus_spheres};
use crate::definitions::{animations, sounds, states, types};
use crate::player::sound;
use crate::specials::FlightEvent;
use crate::state::{Notice, PlayerFlags, Pose, SkinFlags};
use crate::{Game, audio, objects, progress, specials};

const PULL_SPEED: Fixed = Fixed::from_int(3);
/// A visit lasts this long and a tic more for each sphere, up to the second figure.
const SHORTEST_VISIT: i32 = 40;
const LONGEST_VISIT: i32 = 60;
const BURST_FLASH: (u16, u16) = (1, 8);
/// How many colours of Ideya there are, and so how many fit round a player.
const IDEYAS: i32 = 5;
const UNSET: i32 = -1;

/// How the spheres of one visit are handed over. It is kept in the capsule's spare fields.
struct Payment {
    first_tic: i32,
    tics: i32,
    period: i32,
    instalment: i32,
    /// The capsule's health when it is done.
    remainder: i32,
}

impl Payment {
    fn plan(capsule: &Object, spheres: i32) -> Self {
        let (first_tic, count) = (capsule.extra[1], spheres.min(capsule.health));
        let length = count.saturating_add(SHORTEST_VISIT).min(LONGEST_VISIT);
        let tics = length.wrapping_sub(first_tic).max(1);
        Self {
            first_tic,
            tics,
            period: tics.checked_div(count).unwrap_or(i16::MAX.into()).max(1),
            instalment: (count.saturating_add(tics - 1) / tics).max(1),
            remainder: capsule.health.wrapping_sub(count),
        }
    }

    fn read(capsule: &Object) -> Option<Self> {
        let ([instalment, period], first_tic) = (capsule.custom_values, capsule.last_look);
        let (tics, remainder) = (capsule.extra[0], capsule.move_count);
        (first_tic >= 0).then_some(Self { first_tic, tics, period, instalment, remainder })
    }

    fn write(&self, capsule: &mut Object) {
        (capsule.custom_values, capsule.last_look) =
            ([self.instalment, self.period], self.first_tic);
        (capsule.extra[0], capsule.move_count) = (self.tics, self.remainder);
    }
}

/// Makes a capsule ready for a visit.
pub(crate) fn reset_capsule(capsule: &mut Object) {
    (capsule.extra, capsule.custom_values) = ([UNSET; 2], [UNSET; 2]);
    (capsule.reaction_time, capsule.move_count, capsule.last_look) = (0, UNSET, UNSET);
}

/// Finds the mare's capsule, and breaks if that holds the player.
pub(super) fn attend(game: &mut Game, id: PlayerId) -> ControlFlow<()> {
    let flight = &game[id].nights;
    match flight.capsule.filter(|&it| game.world.contains(it)) {
        Some(capsule) if game[capsule].reaction_time == id.0 as i32 + 1 => {
            visit(game, id, capsule);
            return Break(());
        }
        None if !flight.is_bonus_time => {
            let is_ours = |&it: &ObjectId| game[it].threshold == flight.mare.number.into();
            game[id].nights.capsule =
                objects::of_type(game, types::EGGCAPSULE).filter(is_ours).last();
        }
        _ => {}
    }
    Continue(())
}

/// In a special stage, the player at the capsule pays with everyone's spheres.
pub(crate) fn pool_spheres(game: &mut Game, id: PlayerId) {
    if game.is_special_stage() {
        for other in game.player_ids().filter(|&other| other != id) {
            let share = game[other].spheres.max(0);
            game[other].spheres -= share;
            game[id].spheres = game[id].spheres.saturating_add(share);
        }
    }
}

#[doc(alias = "P_DoNiGHTSCapsule")]
fn visit(game: &mut Game, id: PlayerId, capsule: ObjectId) {
    game[capsule].extra[1] = game[capsule].extra[1].wrapping_add(1);
    let is_inside = draw_in(game, id, capsule);
    pose(game, id);
    pool_spheres(game, id);
    if game[capsule].extra[1] <= 0 && game[capsule].is_alive() {
        let has_enough = game[id].spheres >= game[capsule].health;
        specials::run_flight_triggers(
            game,
            id,
            FlightEvent::Capsule { is_entering: true, has_enough },
        );
    }
    if is_inside {
        pay(game, id, capsule);
    } else if game[capsule].last_look > UNSET {
        (game[capsule].last_look, game[capsule].extra[1]) = (UNSET, UNSET);
    }
}

/// Moves the player in along each axis apart, and says whether it has arrived.
fn draw_in(game: &mut Game, id: PlayerId, capsule: ObjectId) -> bool {
    let (body, seat) = (game[id].object, &game[capsule]);
    let goal = seat.position + FixedVec2::ZERO.extend(seat.height / 3);
    let approach = |from: Fixed, to: Fixed| match (to - from).abs() <= PULL_SPEED {
        true => (to, Fixed::ZERO),
        false => (from, if from < to { PULL_SPEED } else { -PULL_SPEED }),
    };
    let from = game[body].position;
    let [x, y, z] = [approach(from.x, goal.x), approach(from.y, goal.y), approach(from.z, goal.z)];
    game[body].momentum = FixedVec3::new(x.1, y.1, z.1);
    objects::move_to(game, body, FixedVec3::new(x.0, y.0, z.0));
    game[body].position == goal
}

fn pose(game: &mut Game, id: PlayerId) {
    let (player, body) = game.parts(id);
    if !player.is_in_nights() {
        if !player.is(PlayerFlags::SPINNING) {
            player.flags.insert(PlayerFlags::JUMPED);
        }
        if player.pose != Pose::Roll {
            objects::set_player_state(game, id, states::PLAY_ROLL);
        }
    } else if !body.momentum.is_zero() {
        objects::set_pose(game, id, states::PLAY_NIGHTS_PULL);
    } else if body.state != states::PLAY_NIGHTS_ATTACK {
        sound(game, id, sounds::SPIN);
        objects::set_player_state(game, id, states::PLAY_NIGHTS_ATTACK);
    }
    let (player, body) = game.parts(id);
    if !player.stats.has(SkinFlags::NO_NIGHTS_ROTATION) {
        let tumbles =
            body.state == states::PLAY_NIGHTS_PULL && body.look.animation == animations::NPUL;
        body.look.roll = if tumbles { body.look.roll - Angle::degrees(30) } else { Angle::ZERO };
    }
}

fn pay(game: &mut Game, id: PlayerId, capsule: ObjectId) {
    let (spheres, wanted) = (game[id].spheres, game[capsule].health);
    let payment =
        Payment::read(&game[capsule]).unwrap_or_else(|| Payment::plan(&game[capsule], spheres));
    payment.write(&mut game[capsule]);
    let elapsed = game[capsule].extra[1].wrapping_sub(payment.first_tic);
    if elapsed >= payment.tics {
        return settle(game, id, capsule);
    }
    if elapsed.checked_rem(payment.period) == Some(0) && spheres > 0 && wanted > 0 {
        // Spheres that have come since the plan was made are paid too.
        let is_paid_up = wanted <= payment.remainder;
        let remainder =
            payment.remainder.saturating_sub(if is_paid_up { spheres } else { 0 }).max(0);
        let sum = payment.instalment.min(wanted - remainder).max(0);
        (game[id].spheres, game[capsule].health) = ((spheres - sum).max(0), wanted - sum);
    }
    if elapsed % 2 == 0 {
        let [z, y, x] = [(); 3].map(|()| game.world.random.signed() / 2);
        let position = objects::middle(game, capsule) + FixedVec3::from_int(x, y, z);
        if let Some(blast) = objects::spawn(game, types::SONIC3KBOSSEXPLODE, position) {
            audio::play_sound(game, sounds::S3KB4, Some(blast));
        }
    }
}

fn settle(game: &mut Game, id: PlayerId, capsule: ObjectId) {
    if game[capsule].is_alive() {
        let sum = game[id].spheres.min(game[capsule].health);
        game[id].spheres -= sum;
        game[capsule].health = game[capsule].health.wrapping_sub(sum);
    }
    let has_enough = !game[capsule].is_alive();
    if has_enough {
        burst(game, id, capsule);
    } else {
        sound(game, id, sounds::LOSE);
        notify(game, id, Notice::MORE_SPHERES);
        reset_capsule(&mut game[capsule]);
    }
    specials::run_flight_triggers(
        game,
        id,
        FlightEvent::Capsule { is_entering: false, has_enough },
    );
}

/// Bonus time begins, and the time that is left is worth points.
fn burst(game: &mut Game, id: PlayerId, capsule: ObjectId) {
    let shell = &mut game[capsule];
    shell.flags.remove(ObjectFlags::NO_GRAVITY);
    (shell.momentum.z, shell.reaction_time) = (Fixed::from_int(5), 0);
    let (mare, is_stage) = (game[id].nights.mare.number, game.is_special_stage());
    for other in game.player_ids() {
        if game[other].nights.mare.number != mare {
            continue;
        }
        game[other].nights.capsule = None;
        if game[id].exiting == 0 {
            let player = &mut game[other];
            (player.nights.is_bonus_time, player.flash) = (true, BURST_FLASH);
            player.nights.finishing_tics = player.nights.tics_left;
            notify(game, other, Notice::BONUS_TIME);
        }
        if other == id || !is_stage {
            progress::give_score(game, other, game[other].nights.time_bonus() as i32);
        }
    }
    if !is_stage {
        release_ideya(game, id);
    } else if game[id].is_in_nights()
        && let Some(emerald) = progress::show_emerald(game, id)
    {
        game[emerald].health = progress::stage_emerald(game).into();
    }
    sound(game, id, sounds::NGDONE);
    show_bonus_spheres(game, true);
}

/// The mare's Ideya joins any that circles the player already. Its health is its number.
fn release_ideya(game: &mut Game, id: PlayerId) {
    let Some(ideya) = progress::spawn_prize(game, id) else { return };
    let (body, mare) = (game[id].object, i32::from(game[id].nights.mare.number));
    (game[ideya].health, game[ideya].extra[1]) = (mare + 1, mare / IDEYAS);
    let first = game.type_of(ideya).missile_state;
    objects::set_state(game, ideya, objects::state_after(first, (mare + 1) % IDEYAS));
    if let Some(earlier) = objects::tracer_of(game, body) {
        game[ideya].chain[0] = Some(earlier);
        trail_ideya(game, ideya, earlier);
    }
    game[body].tracer = Some(ideya);
}

/// Puts an Ideya a fifth of a turn behind another. Its first extra value is its place.
pub(crate) fn trail_ideya(game: &mut Game, ideya: ObjectId, leader: ObjectId) {
    let (gap, lead) = ((Angle::degrees(1) * 72).raw(), game[leader].extra[0]);
    let place = lead.wrapping_sub(gap as i32);
    let nudge = if place > lead { gap.checked_div(place as u32).unwrap_or(0) } else { 0 };
    game[ideya].extra[0] = place.wrapping_sub(nudge as i32);
}
