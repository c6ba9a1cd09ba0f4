//! The moves that bosses and the egg capsule start, which no line describes.

use engine_core::level::{Level, PlaneKind, SectorId, Tag};
use engine_core::math::Fixed;

use super::platform::send_platforms;
use super::trip::{Goal, Move};
use super::{floors_around, next_floor};
use crate::Game;
use crate::game::Special;
use crate::state::thinkers::executors::Cause;

/// The tags of a binary map's capsule: its button, its body and its walls.
const BUTTON: Tag = 680;
const BODY: Tag = 681;
const WALLS: Tag = 682;

/// The highest floor around a sector that has no neighbours.
const NO_FLOOR: Fixed = Fixed::from_int(-500);

/// Brings the capsule up from under the ground.
pub(crate) fn raise_capsule(game: &mut Game) {
    let highest = |level: &Level, sector| floors_around(level, sector).max().unwrap_or(NO_FLOOR);
    send_platforms(game, BUTTON, Fixed::ONE, highest);
    send_platforms(game, BODY, Fixed::ONE, |level, sector| next_floor(level, sector, true));
    send_platforms(game, WALLS, Fixed::ONE, highest);
}

pub(crate) fn open_capsule(game: &mut Game) {
    send_platforms(game, BUTTON, Fixed::from_int(-2), next_floor_down);
    Move::instant(BODY, &[PlaneKind::Floor], Goal::NextFloorUp).run(game, Cause::default());
    Move::at(WALLS, &[PlaneKind::Ceiling], Goal::LowestCeilingAround, Fixed::from_int(4))
        .run(game, Cause::default());
}

pub(crate) fn collapse_bridge(game: &mut Game, tag: Tag) {
    send_platforms(game, tag, Fixed::from_int(-16), next_floor_down);
}

pub(crate) fn raise_ceiling_to_highest(game: &mut Game, tag: Tag) {
    Move::at(tag, &[PlaneKind::Ceiling], Goal::HighestCeilingAround, Fixed::ONE)
        .run(game, Cause::default());
}

fn next_floor_down(level: &Level, sector: SectorId) -> Fixed {
    next_floor(level, sector, false)
}
