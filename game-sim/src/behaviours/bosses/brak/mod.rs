//! Brak Eggman, the last boss. His states hold his attacks, and he takes a plain boss's turn.

mod napalm;
mod sniper;
mod walk;

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::Thing;
use engine_core::math::{Fixed, FixedVec2};
use engine_core::world::{ObjectFlags, ObjectId, TypeId};

use super::defeat::{ANY_HEIGHT, flee};
use super::parts::{RIGHT, lift_off};
use crate::actions::{self, call, take_aim};
use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{sounds, states, types};
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, audio, combat, objects, physics};

/// The thing argument with his options, and its bits.
const OPTIONS: usize = 6;
const FALLS_IN_PLACE: i32 = 1;
const HAS_BARRIER: i32 = 2;

/// His gun's muzzle, in units.
const GUN_AHEAD: i32 = 64;
const GUN_RIGHT: i32 = 32;
const GUN_HEIGHT: i32 = 144;

/// His last explosion throws him up, and away from the map's origin.
const BLAST_RISE: Fixed = Fixed::from_int(12);
const BLAST_SPEED: Fixed = Fixed::from_int(14);

const BRAK: Behaviour = Behaviour {
    set_up: raise_barrier,
    after_boss_think: burn_out,
    movement: Movement { has_half_gravity: true, ..PLAIN_MOVEMENT },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::CYBRAKDEMON], &BRAK);
    rules.action("A_BrakFireShot", fire);
    napalm::register(rules);
    sniper::register(rules);
    walk::register(rules);
}

fn raise_barrier(game: &mut Game, id: ObjectId, thing: &Thing) {
    let (kind, scale) = (types::CYBRAKDEMON_ELECTRIC_BARRIER, game[id].scale * 2);
    if thing.args[OPTIONS] & HAS_BARRIER != 0
        && let Some(barrier) = objects::spawn_scaled(game, kind, game[id].position, scale)
    {
        (game[barrier].target, game[barrier].angle) = (Some(id), thing.facing());
    }
}

fn fire(game: &mut Game, id: ObjectId, args @ [kind, _]: [i32; 2]) {
    let Some(prey) = take_aim(game, id, args) else { return };
    let brak = &game[id];
    let offset = FixedVec2::polar(brak.angle, brak.scaled(GUN_AHEAD))
        + FixedVec2::polar(brak.angle + RIGHT, brak.scaled(GUN_RIGHT));
    let muzzle = actions::muzzle(game, id, GUN_HEIGHT) + offset.extend(Fixed::ZERO);
    combat::shoot(game, id, TypeId(kind as u32), muzzle, game[prey].position);
    actions::reload(game, id);
}

#[doc(alias = "P_DoCybrakdemonDeath")]
pub(super) fn blow_up(game: &mut Game, id: ObjectId) {
    let flags = &mut game[id].flags;
    flags.insert(ObjectFlags::NO_CLIP);
    flags.remove(ObjectFlags::SPECIAL | ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP_HEIGHT);
    audio::play_sound(game, sounds::BEDIE2, None);
    objects::spawn_on(game, id, types::CYBRAKDEMON_VILE_EXPLOSION);
    lift_off(&mut game[id]);
    game[id].set_rise(BLAST_RISE);
    audio::play_sound(game, sounds::BGXPLD, Some(id));
    if objects::thing_arg(game, id, OPTIONS).is_some_and(|options| options & FALLS_IN_PLACE == 0) {
        physics::launch(game, id, game[id].xy().angle(), BLAST_SPEED);
    }
}

/// His wreck goes on exploding until a pit takes it.
fn burn_out(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    flee(game, id)?;
    if game[id].health != 0 {
        return Continue(());
    }
    if game[id].tics % 2 == 0 {
        call(game, "A_BossScream", id, [ANY_HEIGHT, 0]);
    }
    if physics::is_in_death_pit(game, id) {
        objects::remove_object(game, id);
        return Break(());
    }
    let brak = &game[id];
    if !brak.momentum.z.is_zero() && brak.position.z + brak.momentum.z <= brak.floor {
        audio::play_sound(game, sounds::BEFALL, Some(id));
        if game[id].state != states::CYBRAKDEMON_DIE8 {
            objects::set_state(game, id, states::CYBRAKDEMON_DIE8);
        }
    }
    Continue(())
}
