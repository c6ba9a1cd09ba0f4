//! Objects that stay where their targets are.

use engine_core::world::ObjectId;

use crate::behaviours::PLAIN;
use crate::definitions::Frame;
use crate::game::Behaviour;
use crate::{Game, objects};

pub(crate) const OVERLAY: Behaviour =
    Behaviour { spawn: |game, id| game.overlays.push(id), ..PLAIN };

/// Brings each overlay to its target, and removes those that have lost theirs.
pub(crate) fn move_overlays(game: &mut Game) {
    let mut overlays = std::mem::take(&mut game.overlays);
    overlays.retain(|&id| game.world.contains(id));
    for &id in &overlays {
        match game[id].target.filter(|&target| game.world.contains(target)) {
            Some(target) => {
                objects::stick_to(game, id, target);
                lift_overlay(game, id);
            }
            None => objects::remove_object(game, id),
        }
    }
    game.overlays.append(&mut overlays);
}

/// The second argument of an overlay's state is its height, unless that times an animation.
fn lift_overlay(game: &mut Game, id: ObjectId) {
    let state = &game.definitions.states[game[id].state];
    let units = if state.frame.contains(Frame::ANIMATE) { 0 } else { state.args[1] };
    let overlay = &mut game[id];
    overlay.position.z += overlay.upwards(overlay.scaled(units));
}
