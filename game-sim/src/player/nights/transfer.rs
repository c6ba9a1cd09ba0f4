//! Passing from one piece of a track to the next.
//!
//! A flier is on the circle of the axis that is its target, or on a straight between two transfers.
//! Either way it has a transfer behind it and one ahead. It passes one by crossing the line from
//! there to an axis.

use engine_core::level::Face;
use engine_core::math::Fixed;
use engine_core::world::{ObjectId, PlayerId};

use super::track;
use crate::definitions::types;
use crate::state::PlayerFlags;
use crate::{Game, objects};

pub(super) const ON_STRAIGHT: PlayerFlags = PlayerFlags::TRANSFER_TO_CLOSEST;
const FIRST_AXIS: i32 = 1;

struct Transfer {
    id: ObjectId,
    mare: i32,
    number: i32,
    is_ahead: bool,
    /// Whether it is an end of a straight.
    is_straight: bool,
    /// Whether it is the mare's last, standing in for a number that the mare lacks.
    closes_loop: bool,
}

/// The two ends of the straight that a player was last on.
pub(super) fn straight(game: &Game, id: PlayerId) -> Option<[ObjectId; 2]> {
    let [start, end] = game[id].nights.axes.map(|end| end.filter(|&it| game.world.contains(it)));
    Some([start?, end?])
}

/// Changes the player's piece of track, if its next move passes a transfer. `speed` is along the
/// track, and so is negative backwards.
#[doc(alias = "P_NightsTransferPoints")]
pub(super) fn pass_transfer(game: &mut Game, id: PlayerId, axis: ObjectId, speed: Fixed) {
    let Some(transfer) = nearer_transfer(game, id, axis) else {
        return game.warn("a NiGHTS mare's axes and transfers do not make a circuit".into());
    };
    let Some(pivot) = transfer.pivot(game, game[id].is(ON_STRAIGHT)) else { return };
    let (start, body) = (game[pivot].xy(), game.body(id));
    let side = |point| Face::of_line(start, game[transfer.id].xy() - start, point);
    let heads_for_it = if transfer.is_ahead { speed.is_positive() } else { speed.is_negative() };
    if heads_for_it && side(body.xy()) != side(body.xy() + body.momentum.xy()) {
        transfer.pass(game, id, game[axis].health);
    }
}

fn nearer_transfer(game: &Game, id: PlayerId, axis: ObjectId) -> Option<Transfer> {
    let (mare, number) = (game[axis].threshold, game[axis].health);
    let [behind, ahead] = match game[id].is(ON_STRAIGHT) {
        true => straight(game, id)?.map(|end| game[end].health),
        false => [number, number.wrapping_add(1)],
    };
    let behind = Transfer::find(game, mare, behind, false)?;
    let ahead = Transfer::find(game, mare, ahead, true)?;
    let distance = |it: &Transfer| {
        objects::offset_to(game, game[id].object, it.id).xy().approx_length().to_int()
    };
    Some(if distance(&behind) < distance(&ahead) { behind } else { ahead })
}

impl Transfer {
    fn find(game: &Game, mare: i32, number: i32, is_ahead: bool) -> Option<Self> {
        let kinds = [types::AXISTRANSFER, types::AXISTRANSFERLINE];
        let all = || track::parts(game, mare).filter(|(_, part)| kinds.contains(&part.kind));
        let exact = all().filter(|(_, part)| part.health == number).last();
        let last = || all().min_by_key(|(_, part)| std::cmp::Reverse(part.health));
        let (id, part) = exact.or_else(last)?;
        let is_straight = part.kind == types::AXISTRANSFERLINE;
        let closes_loop = exact.is_none();
        Some(Self { id, mare, number: part.health, is_ahead, is_straight, closes_loop })
    }

    fn axis(&self, game: &Game, number: i32) -> Option<ObjectId> {
        track::find(game, types::AXIS, self.mare, number)
    }

    /// The axis that its line is drawn from.
    fn pivot(&self, game: &Game, is_on_straight: bool) -> Option<ObjectId> {
        let number = match (self.closes_loop, self.is_straight) {
            (true, true) if !self.is_ahead => self.number.wrapping_sub(2),
            (true, _) => FIRST_AXIS,
            (false, true) if is_on_straight != self.is_ahead => self.number.wrapping_sub(1),
            (false, _) => self.number,
        };
        self.axis(game, number).or_else(|| self.axis(game, FIRST_AXIS).filter(|_| self.is_ahead))
    }

    fn pass(&self, game: &mut Game, id: PlayerId, present_axis: i32) {
        if self.is_straight {
            game[id].flags.toggle(ON_STRAIGHT);
            if game[id].is(ON_STRAIGHT) {
                return self.enter_straight(game, id);
            }
        }
        let goes_up = if self.is_straight { self.is_ahead } else { present_axis < self.number };
        let wraps = self.closes_loop || self.is_ahead && self.axis(game, self.number).is_none();
        let number = match (goes_up, wraps) {
            (true, false) => self.number,
            (true, true) if self.is_ahead => FIRST_AXIS,
            _ => self.number.wrapping_sub(1),
        };
        let (mare, body) = (i32::from(game[id].nights.mare.number), game[id].object);
        game[body].target = track::nearest_axis(game, game[body].xy(), |axis| {
            (axis.threshold, axis.health) == (mare, number)
        });
    }

    fn enter_straight(&self, game: &mut Game, id: PlayerId) {
        let far_number = self.number.wrapping_add(if self.is_ahead { 1 } else { -1 });
        let (near, far) =
            (Some(self.id), track::find(game, types::AXISTRANSFERLINE, self.mare, far_number));
        game[id].nights.axes = if self.is_ahead { [near, far] } else { [far, near] };
    }
}
