//! Objects that stay where their targets are, turned from them by their `move_direction`.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::math::{Angle, Fixed};
use engine_core::world::{Modes, Object, ObjectId, Status};

use crate::behaviours::PLAIN;
use crate::definitions::{Frame, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, actions, objects, physics};

/// A target that has both of these hides its overlays too.
const HIDDEN_WITH_OVERLAYS: Modes = Modes::JUST_ATTACKED.union(Modes::HIDDEN);

const OVERLAY: Behaviour = Behaviour { scenery_think: queue, ..PLAIN };

pub(super) fn register(rules: &mut Rules) {
    rules.behaviour(&[types::OVERLAY], &OVERLAY);
    rules.action("A_OverlayThink", follow_now);
}

/// It waits to move until everything else has.
#[doc(alias = "P_AddOverlay")]
fn queue(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    if objects::target_of(game, id).is_none() {
        objects::remove_object(game, id);
        return Break(());
    }
    game.overlays.push(id);
    Continue(())
}

/// Brings each overlay to its target, and removes those that have lost theirs.
#[doc(alias = "P_RunOverlays")]
pub(crate) fn move_overlays(game: &mut Game) {
    let mut overlays = std::mem::take(&mut game.overlays);
    for id in overlays.drain(..) {
        match game.world.get(id).and_then(|overlay| overlay.target) {
            Some(target) if game.world.contains(target) => follow(game, id, target),
            Some(_) => objects::remove_object(game, id),
            None => {}
        }
    }
    // Its room is used again.
    game.overlays = overlays;
}

fn face_with(game: &mut Game, id: ObjectId, target: ObjectId) {
    game[id].angle =
        objects::drawn_angle(game, target) + Angle::from_raw(game[id].move_direction as u32);
}

/// The second argument of an overlay's state is its height, unless that times an animation.
fn follow(game: &mut Game, id: ObjectId, target: ObjectId) {
    let state = &game.definitions.states[game[id].state];
    let lift = if state.frame.contains(Frame::ANIMATE) { 0 } else { state.args[1] };
    let Object { mut position, radius, height, scale, modes, status, .. } = game[target];
    face_with(game, id, target);
    let overlay = &mut game[id];
    (overlay.radius, overlay.height, overlay.scale, overlay.goal_scale) =
        (radius, height, scale, scale);
    overlay.status.set(Status::FLIPPED, status.contains(Status::FLIPPED));
    if modes.contains(HIDDEN_WITH_OVERLAYS) {
        overlay.modes.insert(HIDDEN_WITH_OVERLAYS);
    } else if overlay.modes.contains(Modes::JUST_ATTACKED) {
        overlay.modes.remove(HIDDEN_WITH_OVERLAYS);
    }
    position.z += overlay.upwards(overlay.scaled(lift));
    objects::move_to(game, id, position);
    physics::check_in_place(game, id);
}

/// The low half of the second argument is its height, and a high half makes that negative.
fn follow_now(game: &mut Game, id: ObjectId, [_, lift]: [i32; 2]) {
    let Some(target) = objects::target_of(game, id) else { return };
    let (is_below, units) = actions::unsigned_halves(lift);
    let lift = Fixed::from_int(if is_below == 0 { units } else { -units });
    let z = match game[id].is_flipped() {
        true => game[target].top() - game.type_of(id).height - lift,
        false => game[target].position.z + lift,
    };
    objects::move_to(game, id, game[target].xy().extend(z));
    face_with(game, id, target);
    (game[id].status, game[id].momentum) = (game[target].status, game[target].momentum);
}
