//! The Hive Elemental, which sends out bees. A bee's tracer is its hive.
//!
//! A hive's reaction time is set while it sleeps.

use engine_core::level::Thing;
use engine_core::math::{Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectFlags, ObjectId};

use super::parts::{self, state_named, type_named};
use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::objects::tracer_of;
use crate::{Game, actions, objects};

/// The place in `extra` of the number of bees that it may still send.
const BEES: usize = 0;
const USUAL_BEES: i32 = 5;
const BEES_PER_HIT: i32 = 3;

const HIVE: Behaviour = Behaviour {
    spawn: |game, id| add_bees(game, id, USUAL_BEES),
    set_up: read_bees,
    pain: |game, id| {
        (PLAIN.pain)(game, id);
        add_bees(game, id, BEES_PER_HIT);
    },
    ..PLAIN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::HIVEELEMENTAL], &HIVE);
    rules.action("A_WhoCaresIfYourSonIsABee", send_bee);
    rules.action("A_ParentTriesToSleep", wake_or_sleep);
    rules.action("A_CryingToMomma", report_death);
}

fn add_bees(game: &mut Game, id: ObjectId, count: i32) {
    game[id].extra[BEES] = game[id].extra[BEES].wrapping_add(count);
}

fn read_bees(game: &mut Game, id: ObjectId, thing: &Thing) {
    if thing.args[0] != 0 {
        game[id].extra[BEES] = thing.args[0];
    }
}

/// The first argument's halves are the bee's type and its upward speed. The second's are how far
/// ahead and how high it appears.
fn send_bee(game: &mut Game, id: ObjectId, args: [i32; 2]) {
    let [(kind, rise), (ahead, height)] = args.map(actions::unsigned_halves);
    if !parts::face_target(game, id) {
        return;
    }
    parts::count_down(&mut game[id].extra[BEES]);
    actions::play_own(game, id, |kind| kind.attack_sound);
    let door = FixedVec2::polar(game[id].angle, game[id].scaled(ahead)).extend(Fixed::from(height));
    if let Some(bee) = objects::spawn_from(game, id, door, type_named(kind)) {
        let prey = game[id].target;
        let bee = &mut game[bee];
        bee.momentum.z += bee.upwards(Fixed::from(rise)) * bee.scale;
        (bee.tracer, bee.target) = (Some(id), prey);
    }
}

/// The first argument is the state for a hive that has a bee to send.
fn wake_or_sleep(game: &mut Game, id: ObjectId, [awake, _]: [i32; 2]) {
    if game[id].extra[BEES] != 0 {
        actions::play_own(game, id, |kind| kind.see_sound);
        game[id].reaction_time = 0;
        objects::set_state(game, id, state_named(awake));
    } else if game[id].reaction_time == 0 {
        game[id].reaction_time = 1;
        actions::play_own(game, id, |kind| kind.active_sound);
    }
}

/// A bee's death lets its hive send another.
fn report_death(game: &mut Game, id: ObjectId, _: [i32; 2]) {
    if let Some(hive) = tracer_of(game, id) {
        add_bees(game, hive, 1);
    }
    game[id].momentum = FixedVec3::ZERO;
    game[id].flags = ObjectFlags::NO_BLOCKMAP | ObjectFlags::NO_CLIP_THING;
    game.world.relink(id);
}
