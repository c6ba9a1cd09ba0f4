//! Boosters: springs that lie on the ground, and are drawn as four sides and four rollers.

use engine_core::level::Thing;
use engine_core::math::{Angle, Fixed, FixedVec2};
use engine_core::world::{ObjectId, StateId};

use crate::behaviours::PLAIN;
use crate::definitions::{states, types};
use crate::game::{Behaviour, Rules};
use crate::{Game, objects};

/// In units from the middle: to the ends, to the sides, and to a roller along each axis.
const HALF_LENGTH: i32 = 26;
const HALF_WIDTH: i32 = 21;
const ROLLER_OFFSET: i32 = 13;

/// The states of an end, the left side, the right side and a roller.
type Looks = [StateId; 4];

const YELLOW: Looks = [
    states::YELLOWBOOSTERSEG_FACE,
    states::YELLOWBOOSTERSEG_LEFT,
    states::YELLOWBOOSTERSEG_RIGHT,
    states::YELLOWBOOSTERROLLER,
];
const RED: Looks = [
    states::REDBOOSTERSEG_FACE,
    states::REDBOOSTERSEG_LEFT,
    states::REDBOOSTERSEG_RIGHT,
    states::REDBOOSTERROLLER,
];

pub(super) fn register(rules: &mut Rules) {
    const BOOSTER: Behaviour = Behaviour { set_up, ..PLAIN };
    rules.behaviour(&[types::YELLOWBOOSTER, types::REDBOOSTER], &BOOSTER);
}

fn set_up(game: &mut Game, id: ObjectId, thing: &Thing) {
    let [end, left, right, roller] = if game[id].kind == types::REDBOOSTER { RED } else { YELLOW };
    let facing = thing.facing();
    let [ahead, aside] =
        [facing, facing + Angle::DEG_90].map(|it| FixedVec2::polar(it, Fixed::ONE));
    let sides = [
        (ahead * HALF_LENGTH, facing - Angle::DEG_90, end),
        (-ahead * HALF_LENGTH, facing + Angle::DEG_90, end),
        (aside * HALF_WIDTH, facing, left),
        (-aside * HALF_WIDTH, facing, right),
    ];
    let rollers = [ahead + aside, ahead - aside, -ahead - aside, aside - ahead]
        .map(|corner| (corner * ROLLER_OFFSET, facing, roller));
    for (kind, parts) in [(types::BOOSTERSEG, sides), (types::BOOSTERROLLER, rollers)] {
        for (offset, angle, state) in parts {
            if let Some(part) = objects::spawn_from(game, id, offset.extend(Fixed::ZERO), kind) {
                game[part].angle = angle;
                objects::set_state(game, part, state);
            }
        }
    }
}
