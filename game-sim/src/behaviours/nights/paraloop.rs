//! A flier who crosses its own trail closes a loop, which gathers what is inside it.
//!
//! The trail is made of markers. Each has the flier as its target, and its date as its fuse.

use std::ops::ControlFlow::{self, Break};

use engine_core::math::{Angle, Fixed, FixedVec3};
use engine_core::tick::{Damage, TICS_PER_SECOND};
use engine_core::world::{Modes, ObjectFlags, ObjectId, PlayerId};

use crate::actions::Paraloop;
use crate::behaviours::{PLAIN, items};
use crate::definitions::{sounds, states, types};
use crate::game::{Behaviour, Rules};
use crate::player::nights;
use crate::{Game, audio, objects};

const SMALLEST_RADIUS: Fixed = Fixed::from_int(30);
/// The loop is shown as this many rings of as many sparkles.
const RINGS: i32 = 16;
/// A hidden item that shows only in bonus time.
const BONUS_ONLY: Modes = Modes::STRONG_BOX;

const MARKER: Behaviour = Behaviour { scenery_think: age, touch: close_loop, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::NIGHTSLOOPHELPER], &MARKER);
}

fn age(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    game[id].tics = game[id].tics.wrapping_sub(1);
    if game[id].tics <= 0 {
        objects::remove_object(game, id);
    }
    Break(())
}

fn close_loop(game: &mut Game, marker: ObjectId, player: PlayerId) {
    let body = game[player].object;
    let is_old = game[marker].fuse < game[body].fuse.wrapping_sub(TICS_PER_SECOND as i32);
    if !is_old || game[marker].target != Some(body) {
        return;
    }
    let centre = take_up_trail(game, marker, body);
    let is_super = game[player].powers.super_loop != 0;
    let radius = (game[marker].position - centre).approx_length() * if is_super { 2 } else { 1 };
    objects::remove_object(game, marker);
    if radius < SMALLEST_RADIUS {
        return;
    }
    let kind = types::NIGHTSPARKLE;
    let state = if is_super { game.definitions.types[kind].see_state } else { states::NULL };
    for tilt in (0..RINGS).map(|ring| Angle::DEG_22_5 * ring) {
        Paraloop { centre, radius, count: RINGS, kind, state, tilt, bursts: false }.spawn(game);
    }
    audio::play_sound(game, sounds::PRLOOP, Some(body));
    // What a victim throws out is gathered too.
    let mut next = 0;
    while let Some(&id) = game.world.thinkers().get(next) {
        if game.world.get(id).is_some_and(|it| (it.position - centre).approx_length() <= radius) {
            gather(game, id, player);
        }
        next += 1;
    }
}

/// Ends the trail, and gives the middle of the part that has been laid since `marker`.
fn take_up_trail(game: &mut Game, marker: ObjectId, body: ObjectId) -> FixedVec3 {
    let trail = objects::thinkers(game).filter(|(_, piece)| piece.target == Some(body));
    let (mut sum, mut count) = ([0_i64; 3], 0);
    for id in Vec::from_iter(trail.map(|(id, _)| id)) {
        let (FixedVec3 { x, y, z }, kind) = (game[id].position, game[id].kind);
        if kind == types::NIGHTSPARKLE {
            game[id].tics = 1;
        } else if kind == types::NIGHTSLOOPHELPER {
            if game[id].fuse >= game[marker].fuse {
                sum.iter_mut()
                    .zip([x, y, z])
                    .for_each(|(sum, part)| *sum += i64::from(part.to_int()));
                count += 1;
            }
            if id != marker {
                objects::remove_object(game, id);
            }
        }
    }
    let [x, y, z] = sum.map(|sum| (sum / count.max(1)) as i32);
    FixedVec3::from_int(x, y, z)
}

fn gather(game: &mut Game, id: ObjectId, player: PlayerId) {
    let (body, item) = (game[player].object, &game[id]);
    let is_secret = item.flags.contains(ObjectFlags::NIGHTS_ITEM);
    if item.flags.contains(ObjectFlags::SHOOTABLE) {
        objects::damage_object(game, id, Damage::by(body));
    } else if is_secret && item.modes.contains(BONUS_ONLY) && !game[player].nights.is_bonus_time {
        // It stays hidden.
    } else if is_secret && !item.flags.contains(ObjectFlags::SPECIAL) && item.health != 0 {
        let item = &mut game[id];
        item.modes.remove(Modes::HIDDEN);
        item.flags = (item.flags | ObjectFlags::SPECIAL) - ObjectFlags::NIGHTS_ITEM;
        audio::play_sound(game, sounds::HIDDEN, Some(body));
    } else if nights::is_loop_item(item.kind) || items::is_emblem_for_loop(game, id, player) {
        nights::pull_in(&mut game[id], body);
    }
}
