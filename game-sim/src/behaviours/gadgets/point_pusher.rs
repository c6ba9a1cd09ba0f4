//! A point that pushes players away or pulls them in, less the further off they are.

use std::ops::ControlFlow::{self, Continue};

use engine_core::math::{Bounds, Fixed, FixedVec2, FixedVec3};
use engine_core::world::{ObjectFlags, ObjectId, PlayerId, Status};
use smallvec::SmallVec;

use crate::behaviours::PLAIN;
use crate::definitions::types;
use crate::game::{Behaviour, Rules};
use crate::state::Carrier;
use crate::{Game, objects};

/// The share of the push that a player's controls still allow for after each tic.
const CARRY_DECAY: Fixed = Fixed::from_raw(0xE800);

#[derive(Clone, Copy)]
struct Field {
    radius: Fixed,
    /// In 256ths of a unit per tic, at the point. A negative one pulls.
    strength: i32,
    ignores_height: bool,
    pushes_vertically: bool,
    /// Whether other pushers leave alone what this one has reached.
    is_exclusive: bool,
}

pub(super) fn register(rules: &mut Rules) {
    const POINT_PUSHER: Behaviour = Behaviour { think, ..PLAIN };
    rules.behaviour(&[types::PUSH], &POINT_PUSHER);
}

fn think(game: &mut Game, id: ObjectId) -> ControlFlow<()> {
    let Some(&[radius, strength, options, ..]) = objects::thing_of(game, id).map(|it| &it.args)
    else {
        return Continue(());
    };
    let field = Field {
        radius: Fixed::from(radius),
        strength,
        ignores_height: options & 1 != 0,
        pushes_vertically: options & 2 != 0,
        is_exclusive: options & 4 == 0,
    };
    for cell in game.world.cells_under(Bounds::square(game[id].xy(), field.radius)).by_column() {
        // An object that is out of bounds to the field hides the rest of its cell.
        let objects: SmallVec<[ObjectId; 16]> = game.world.objects_in(cell).collect();
        _ = objects.into_iter().all(|other| reach(game, id, field, other));
    }
    Continue(())
}

fn reach(game: &mut Game, point: ObjectId, field: Field, id: ObjectId) -> bool {
    let object = &game[id];
    let is_hanging = object.player.is_some_and(|player| game[player].is_carried_by(Carrier::Rope));
    if is_hanging || object.status.contains(Status::PUSHED) {
        return false;
    }
    let is_free = !object.flags.intersects(ObjectFlags::NO_GRAVITY | ObjectFlags::NO_CLIP);
    if let Some(player) = object.player.filter(|_| is_free) {
        if !field.ignores_height
            && (object.position.z - game[point].position.z).abs() > field.radius
        {
            return false;
        }
        push(game, point, field, player);
    }
    if field.is_exclusive {
        game[id].status.insert(Status::PUSHED);
    }
    true
}

fn push(game: &mut Game, point: ObjectId, field: Field, id: PlayerId) {
    let offset = game[point].position - game.body(id).position;
    let distance =
        if field.ignores_height { offset.xy().approx_length() } else { offset.approx_length() };
    let speed =
        Fixed::from_raw(field.strength.wrapping_abs().wrapping_sub(distance.to_int() >> 1) << 8);
    if !speed.is_positive() || !game.world.can_see(game[id].object, point) {
        return;
    }
    let pull: FixedVec3 = match field.pushes_vertically {
        true => offset / distance * speed,
        false => FixedVec2::polar(offset.xy().angle(), speed).extend(Fixed::ZERO),
    };
    let force = if field.strength > 0 { -pull } else { pull };
    let (player, body) = game.parts(id);
    body.momentum += force;
    player.conveyed = (player.conveyed + force.xy()) * CARRY_DECAY;
}
