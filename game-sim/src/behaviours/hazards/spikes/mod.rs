//! Spikes that stand on a floor or stick out of a wall. Some go in and out by their fuse.

mod shards;
mod stab;

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::level::Thing;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{ObjectFlags, ObjectId};

use crate::behaviours::{PLAIN, PLAIN_MOVEMENT};
use crate::definitions::{Frame, types};
use crate::game::{Behaviour, Movement, Rules};
use crate::{Game, objects, physics};

/// The bits of a thing's third argument.
const STARTS_RETRACTED: i32 = 1;
const INTANGIBLE: i32 = 2;

const MOVEMENT: Movement = Movement {
    be_intercepted: Some(shards::be_smashed),
    z_moved: shards::vanish_on_landing,
    ..PLAIN_MOVEMENT
};

const SPIKE: Behaviour = Behaviour {
    set_up: |game, id, thing| set_up(game, id, thing, ObjectFlags::NO_GRAVITY),
    fuse: go_in_or_out,
    enter_death_state: shards::shatter_upright,
    movement: Movement { hit: Some(stab::rise_into), be_hit: Some(stab::be_landed_on), ..MOVEMENT },
    ..PLAIN
};

/// Its tracer is its base.
const WALL_SPIKE: Behaviour = Behaviour {
    set_up: set_up_on_wall,
    fuse: go_in_or_out,
    enter_death_state: shards::shatter_on_wall,
    movement: Movement { hit: Some(stab::jut_into), be_hit: Some(stab::be_run_into), ..MOVEMENT },
    ..PLAIN
};

const BASE: Behaviour = Behaviour { think: copy_spike, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.action("A_SpikeRetract", retract);
    rules.behaviour(&[types::SPIKE], &SPIKE);
    rules.behaviour(&[types::WALLSPIKE], &WALL_SPIKE);
    rules.behaviour(&[types::WALLSPIKEBASE], &BASE);
}

/// A tangible spike also loses the flags in `loses`.
fn set_up(game: &mut Game, id: ObjectId, thing: &Thing, loses: ObjectFlags) {
    let [period, delay, options, ..] = thing.args;
    if period != 0 {
        game[id].flags.remove(ObjectFlags::SCENERY);
        game[id].fuse = delay;
    }
    if options & STARTS_RETRACTED != 0 {
        objects::set_state(game, id, game.type_of(id).melee_state);
    }
    if options & INTANGIBLE == 0 {
        let loses = loses | ObjectFlags::NO_BLOCKMAP | ObjectFlags::NO_CLIP_HEIGHT;
        objects::set_flags(game, id, (game[id].flags - loses) | ObjectFlags::SOLID);
    }
}

fn set_up_on_wall(game: &mut Game, id: ObjectId, thing: &Thing) {
    set_up(game, id, thing, ObjectFlags::empty());
    let spike = &game[id];
    let (scale, goal_scale) = (spike.scale, spike.goal_scale);
    let root =
        spike.position - FixedVec2::polar(thing.facing(), spike.radius - scale).extend(Fixed::ZERO);
    let Some(base_id) = objects::spawn_scaled(game, types::WALLSPIKEBASE, root, scale) else {
        return objects::remove_object(game, id);
    };
    let base = &mut game[base_id];
    (base.angle, base.goal_scale) = (thing.facing() + Angle::DEG_90, goal_scale);
    base.target = Some(id);
    game[id].tracer = Some(base_id);
}

fn go_in_or_out(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    objects::set_state(game, id, game.definitions.states[game[id].state].next);
    game[id].fuse = objects::thing_arg(game, id, 0).unwrap_or(game.type_of(id).speed);
    Continue(())
}

fn retract(game: &mut Game, id: ObjectId, [is_out, _]: [i32; 2]) {
    let (flags, is_out) = (&mut game[id].flags, is_out != 0);
    if flags.contains(ObjectFlags::NO_BLOCKMAP) {
        return;
    }
    flags.set(ObjectFlags::SOLID, is_out);
    flags.set(ObjectFlags::NO_CLIP_THING, !is_out);
    if is_out {
        physics::check_in_place(game, id);
    }
}

/// A base shows the frame of the spike that is its target, and goes when that does.
fn copy_spike(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let Some(spike) = objects::target_of(game, id) else {
        objects::remove_object(game, id);
        return Break(());
    };
    let number = Frame::NUMBER.bits();
    game[id].look.frame = game[id].look.frame & !number | game[spike].look.frame & number;
    Continue(())
}
