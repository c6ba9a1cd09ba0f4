//! The countdown over a player who is running out of air. Its `threshold` times its blinking.

use std::ops::ControlFlow::{self, Break, Continue};

use engine_core::world::{Modes, ObjectId, PlayerId, Status};

use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::state::PlayerFlags;
use crate::{Game, objects};

/// The blink counts down from the first of these to the last, and is dark from the second.
const BLINK: [i32; 3] = [40, 35, 30];

/// Its gap from the player's head, in units, the right way up and upside down.
const GAP: i32 = 8;
const FLIPPED_GAP: i32 = 16;

pub(super) fn register(rules: &mut Rules) {
    const NUMBER: Behaviour = Behaviour { scenery_think: think, ..PLAIN };
    rules.behaviour(&[types::DROWNNUMBERS], &NUMBER);
}

fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let is_holding_breath =
        |&it: &PlayerId| game[it].powers.air != 0 || game[it].powers.space_air != 0;
    let Some(player) = objects::target_player(game, id).filter(is_holding_breath) else {
        objects::remove_object(game, id);
        return Break(());
    };
    objects::set_scale(game, id, game.body(player).scale);
    let body = game.body(player);
    let z = match body.is_flipped() {
        true => body.position.z - body.scaled(FLIPPED_GAP) - game[id].height,
        false => body.top() + body.scaled(GAP),
    };
    let (position, goal_scale) = (body.xy().extend(z), body.goal_scale);
    if body.is_flipped() && game[player].is(PlayerFlags::FLIP_CAMERA) {
        game[id].status.insert(Status::FLIPPED);
    }
    objects::move_to(game, id, position);

    let (number, [start, dark, end]) = (&mut game[id], BLINK);
    number.goal_scale = goal_scale;
    number.modes.set(Modes::HIDDEN, number.threshold <= dark);
    number.threshold = if number.threshold <= end { start } else { number.threshold } - 1;
    Continue(())
}
