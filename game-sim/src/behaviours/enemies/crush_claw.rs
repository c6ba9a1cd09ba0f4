//! A crab's claw, which aims at its prey and shoots out on a chain.
//!
//! The links of the chain follow from the claw by their targets. The first is the anchor, which
//! stays at the crab and holds the direction. Each keeps its resting height in its move factor.

use std::ops::ControlFlow;

use engine_core::math::{Angle, FixedVec2};
use engine_core::world::{ObjectId, StateId};

use super::crushstacean::heading;
use super::parts::{self, enter, is_in, state_named};
use crate::behaviours::PLAIN;
use crate::definitions::{sounds, states, types};
use crate::game::{Behaviour, Rules};
use crate::objects::{angle_to, distance_to, follow_links, offset_to, tracer_of};
use crate::physics::Ledges;
use crate::{Game, actions, audio, objects, physics};

/// The places in `extra` of its speed outwards, and of its distance from the anchor, in units.
pub(super) const SPEED: usize = 0;
const REACH: usize = 1;

const LINKS: i32 = 5;
const LAUNCH_SPEED: i32 = 32;
const FULL_REACH: i32 = 256;
const HOME_REACH: i32 = 16;
/// Within this many units a crab punches without waiting for its aim.
const HASTY_RANGE: i32 = 333;

const CLAW: Behaviour = Behaviour { think: rattle_chain, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::CRUSHCLAW], &CLAW);
    rules.action("A_CrushclawAim", aim);
    rules.action("A_CrushclawLaunch", travel);
}

/// One part in `lag` of a turn, which is first limited to a sixteenth of a circle.
fn eased(turn: Angle, lag: i32) -> Angle {
    let limit = Angle::DEG_22_5.signed();
    Angle::from_raw((turn.signed().clamp(-limit, limit) / lag) as u32)
}

/// The arguments are its distance from the crab and its height, in units.
fn aim(game: &mut Game, id: ObjectId, [reach, height]: [i32; 2]) {
    let Some(crab) = tracer_of(game, id) else { return objects::remove_object(game, id) };
    if objects::target_of(game, crab).is_none() {
        actions::target_player(game, crab, game[crab].scaled(game.type_of(id).speed), true);
    }
    let prey = objects::target_of(game, crab);
    let wanted = prey.map_or(heading(&game[crab]), |prey| angle_to(game, crab, prey));
    let turn = eased(wanted - game[id].angle, 5);
    game[id].angle += turn;
    let arm = FixedVec2::polar(game[id].angle, game[crab].scaled(reach));
    physics::teleport(game, id, game[crab].position + arm.extend(game[crab].scaled(height)));

    let Some(prey) = objects::target_of(game, crab) else { return };
    let can_punch = game.type_of(crab).missile_state != states::NULL
        && !is_in(game, crab, |kind| kind.missile_state);
    let is_aimed = turn + Angle::degrees(1) < Angle::degrees(2);
    if can_punch && (is_aimed || distance_to(game, crab, prey) < game[crab].scaled(HASTY_RANGE)) {
        enter(game, crab, |kind| kind.missile_state);
    }
}

/// The first argument is set for the way back, and the second is the state at the end.
fn travel(game: &mut Game, id: ObjectId, [returns, next]: [i32; 2]) {
    let Some(crab) = tracer_of(game, id) else {
        remove_chain(game, id);
        return objects::remove_object(game, id);
    };
    let (returns, next) = (returns != 0, state_named(next));
    accelerate(game, id, returns);
    let Some(anchor) = objects::target_of(game, id).or_else(|| make_chain(game, id, crab)) else {
        return;
    };
    if !returns && let Some(prey) = objects::target_of(game, crab) {
        let turn = eased(angle_to(game, anchor, prey) - game[anchor].angle, 7);
        game[anchor].angle += turn;
        game[id].angle = game[anchor].angle;
    }
    let reach = game[id].extra[REACH].wrapping_add(game[id].extra[SPEED]);
    game[id].extra[REACH] = reach;
    let goal = game[anchor].xy() + FixedVec2::polar(game[anchor].angle, game[id].scaled(reach));
    let has_moved = physics::try_move(game, id, goal, Ledges::Cross);
    if !game.world.contains(id) {
        return;
    }
    if has_moved || returns {
        game[id].position.z = game[anchor].position.z;
    }
    if returns && reach < HOME_REACH {
        come_home(game, id, crab);
        stop(game, id, next);
    } else if !returns && !has_moved {
        game[id].extra[REACH] = offset_to(game, anchor, id).xy().hypot().to_int();
        stop(game, id, next);
        audio::play_sound(game, sounds::S3K49, Some(id));
    } else if !returns && reach > FULL_REACH {
        stop(game, id, next);
        audio::play_sound(game, sounds::S3K64, Some(id));
    }
    stretch_chain(game, id);
}

/// It slows to a crawl on the way out, and gains speed on the way back.
fn accelerate(game: &mut Game, id: ObjectId, returns: bool) {
    game[id].extra[SPEED] = match game[id].extra[SPEED] {
        0 => {
            actions::play_own(game, id, |kind| kind.active_sound);
            if returns { -1 } else { LAUNCH_SPEED }
        }
        1 => 1,
        speed => speed.wrapping_sub(1),
    };
}

fn stop(game: &mut Game, id: ObjectId, next: StateId) {
    game[id].extra[SPEED] = 0;
    objects::set_state(game, id, next);
    parts::silence(game, id);
}

fn come_home(game: &mut Game, id: ObjectId, crab: ObjectId) {
    remove_chain(game, id);
    game[id].extra[REACH] = 0;
    game[id].angle = angle_to(game, crab, id);
    (game[id].target, game[crab].target) = (None, None);
    objects::set_state(game, crab, game.definitions.states[game[crab].state].next);
}

/// Returns the anchor.
fn make_chain(game: &mut Game, id: ObjectId, crab: ObjectId) -> Option<ObjectId> {
    let (kind, mut last) = (parts::ammunition(game, id), id);
    for _ in 0..LINKS {
        if let Some(link) = objects::spawn_on(game, id, kind) {
            game[last].target = Some(link);
            last = link;
        }
    }
    let anchor = objects::target_of(game, id)?;
    if let Some(prey) = objects::target_of(game, crab) {
        game[anchor].angle = angle_to(game, anchor, prey);
    }
    Some(anchor)
}

pub(super) fn remove_chain(game: &mut Game, id: ObjectId) {
    for link in follow_links(game, id, objects::target_of) {
        objects::remove_object(game, link);
    }
}

fn stretch_chain(game: &mut Game, id: ObjectId) {
    let mut chain = follow_links(game, id, objects::target_of);
    let Some(anchor) = chain.next() else { return };
    let spacing = offset_to(game, anchor, id) / LINKS;
    let mut position = game[anchor].position;
    for link in chain {
        position += spacing;
        physics::teleport(game, link, position);
        game[link].move_factor = game[link].position.z;
    }
}

/// At full stretch the links shake up and down, less and less.
fn rattle_chain(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if game[id].state == states::CRUSHCLAW_STAY {
        let tics = i32::from(game[id].tics as i8);
        let mut shake = game[id].scaled(if tics % 2 == 0 { -tics } else { tics });
        for link in follow_links(game, id, objects::target_of).skip(1) {
            game[link].position.z = game[link].move_factor + shake;
            shake = -shake;
        }
    }
    ControlFlow::Continue(())
}
