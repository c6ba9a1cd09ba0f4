//! The Crushstacean and the Banpyura, crabs that walk sideways with a claw or a spring.
//!
//! A crab and its claw are each other's tracers. The crab's option is set while it walks left.

use engine_core::math::{Angle, FixedVec2};
use engine_core::tick::Damage;
use engine_core::world::{Modes, Object, ObjectId, StateId, TypeId};

use super::parts::{self, enter, state_named};
use crate::behaviours::PLAIN;
use crate::behaviours::plain::read_ambush;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::objects::{angle_to, tracer_of};
use crate::physics::Ledges;
use crate::{Game, actions, objects, physics};

const CRUSHSTACEAN: Behaviour = Behaviour {
    spawn: |game, id| grow_claw(game, id, types::CRUSHCLAW),
    set_up: read_ambush,
    death: |game, id, damage| {
        if let Some(claw) = tracer_of(game, id) {
            super::crush_claw::remove_chain(game, claw);
        }
        lose_claw(game, id, damage);
    },
    ..PLAIN
};

const BANPYURA: Behaviour = Behaviour {
    spawn: |game, id| grow_claw(game, id, types::BANPSPRING),
    death: lose_claw,
    ..CRUSHSTACEAN
};

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::CRUSHSTACEAN], &CRUSHSTACEAN);
    rules.behaviour(&[types::BANPYURA], &BANPYURA);
    rules.action("A_CrushstaceanWalk", walk);
    rules.action("A_CrushstaceanPunch", punch);
}

/// The direction in which a crab walks.
pub(super) fn heading(crab: &Object) -> Angle {
    crab.angle + if crab.modes.contains(Modes::AMBUSH) { Angle::DEG_90 } else { Angle::DEG_270 }
}

/// It starts in the middle of its beat.
fn grow_claw(game: &mut Game, id: ObjectId, kind: TypeId) {
    if let Some(claw) = objects::spawn_on(game, id, kind) {
        (game[claw].angle, game[claw].tracer) = (heading(&game[id]), Some(id));
        game[id].tracer = Some(claw);
    }
    game[id].reaction_time >>= 1;
}

fn lose_claw(game: &mut Game, id: ObjectId, damage: Damage) {
    if let Some(claw) = tracer_of(game, id) {
        parts::silence(game, claw);
        if game[claw].is_alive() {
            objects::kill_object(game, claw, damage);
        }
    }
}

fn state_or_first(game: &Game, id: ObjectId, arg: i32) -> StateId {
    if arg == 0 { game.type_of(id).spawn_state } else { state_named(arg) }
}

/// The arguments are the length of a step, and the state for turning back.
fn walk(game: &mut Game, id: ObjectId, [stride, pause]: [i32; 2]) {
    let stride = if stride == 0 { game.type_of(id).speed } else { stride };
    let crab = &mut game[id];
    let goal = crab.xy() + FixedVec2::polar(heading(crab), crab.scaled(stride));
    let left = crab.reaction_time.wrapping_sub(1);
    crab.reaction_time = left;
    let has_moved = physics::try_move(game, id, goal, Ledges::Avoid);
    if has_moved {
        game[id].reaction_time = left.wrapping_sub(1);
    }
    if (!has_moved || left <= 0) && game.world.contains(id) {
        game[id].modes.toggle(Modes::AMBUSH);
        game[id].target = None;
        objects::set_state(game, id, state_or_first(game, id, pause));
        parts::reset_reaction(game, id);
    }
}

/// The second argument is the state for a crab that has lost its target.
fn punch(game: &mut Game, id: ObjectId, [_, idle]: [i32; 2]) {
    let Some(claw) = tracer_of(game, id) else { return };
    let Some(prey) = objects::target_of(game, id) else {
        objects::set_state(game, id, state_or_first(game, id, idle));
        return;
    };
    game[claw].angle = angle_to(game, id, prey);
    enter(game, claw, |kind| kind.missile_state);
    game[claw].extra = [0; 2];
    actions::play_own(game, id, |kind| kind.attack_sound);
}
